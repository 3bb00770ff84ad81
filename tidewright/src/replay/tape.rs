//! Commands and the ticks between them, as compact text.
//!
//! A line that starts with `{` or `"` is one command, in JSON. Any other line holds words: `+N` lets
//! N ticks pass; `X,Z` lets one pass, then gives the last command that has a place again, moved by
//! so many millimetres; and `grid=N` carries the beach over to another grid.

use std::ops::RangeInclusive;

use glam::IVec2;

use crate::command::{Adorning, Cast, Command, Milli, Spot, Stroke};
use crate::world::GRID;

/// One thing that a tape asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Give a command.
    Give(Command),
    /// Let so many ticks pass.
    Pass(u32),
    /// Carry the beach over to a grid of so many cells.
    Grid(u32),
}

/// A tape that has been checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Tape {
    text: String,
    ticks: u64,
}

/// A place on a tape. The default is its start.
#[derive(Clone, Default)]
pub struct Head {
    offset: usize,
    placed: Option<Command>,
    /// Whether a moved command's tick has passed, and it has yet to be given.
    owes_placed: bool,
}

impl Tape {
    /// Checks every word. An error names the line within the tape.
    pub fn new(text: &str) -> Result<Self, String> {
        let (mut head, mut ticks) = (Head::default(), 0);
        loop {
            match head.read(text) {
                Ok(None) => return Ok(Self { text: text.into(), ticks }),
                Ok(Some(Cue::Pass(passed))) => ticks += u64::from(passed),
                Ok(Some(_)) => {}
                Err(cause) => {
                    let line = text[..head.offset].lines().count();
                    return Err(format!("in line {line} of this tape, {cause}"));
                }
            }
        }
    }

    /// How many ticks it plays for.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// What comes next at `head`, which moves on.
    pub fn next(&self, head: &mut Head) -> Option<Cue> {
        head.read(&self.text).ok()?
    }
}

impl Head {
    fn read(&mut self, text: &str) -> Result<Option<Cue>, String> {
        if std::mem::take(&mut self.owes_placed) {
            return Ok(self.placed.map(Cue::Give));
        }
        let rest = text.get(self.offset..).unwrap_or_default().trim_start();
        let is_command = rest.starts_with(['{', '"']);
        let ends = |letter: char| if is_command { letter == '\n' } else { letter.is_whitespace() };
        let Some(word) = rest.split(ends).next().filter(|word| !word.is_empty()) else {
            return Ok(None);
        };
        self.offset = text.len() - rest.len() + word.len();
        if is_command {
            let command = serde_json::from_str(word)
                .map_err(|cause| format!("there is no such command ({cause})"))?;
            check_command(&command)?;
            self.placed = place(&command).map(|_| command).or(self.placed);
            return Ok(Some(Cue::Give(command)));
        }
        let cue = self.read_word(word).ok_or_else(|| {
            let shown: String = word.chars().take(20).flat_map(char::escape_debug).collect();
            format!("`{shown}` makes no sense")
        })?;
        self.placed.iter().try_for_each(check_command).map(|()| Some(cue))
    }

    fn read_word(&mut self, word: &str) -> Option<Cue> {
        if let Some((x, z)) = word.split_once(',') {
            let step = IVec2::new(x.parse().ok()?, z.parse().ok()?);
            (self.placed, self.owes_placed) = (Some(moved(self.placed?, step)), true);
            Some(Cue::Pass(1))
        } else if let Some(cells) = word.strip_prefix("grid=") {
            cells.parse().ok().filter(|cells| GRID.contains(cells)).map(Cue::Grid)
        } else {
            word.strip_prefix('+')?.parse().ok().map(Cue::Pass)
        }
    }
}

/// Where a command that is given tick after tick has got to, in millimetres.
pub(super) fn place(command: &Command) -> Option<IVec2> {
    match *command {
        Command::Stroke(Stroke { to: Spot(x, z), .. })
        | Command::Scoop { at: Spot(x, z), .. }
        | Command::Adorn(Adorning::Move { to: Spot(x, z), .. }) => Some(IVec2::new(x.0, z.0)),
        _ => None,
    }
}

/// The command that follows on from one that has a [`place`].
pub(super) fn moved(mut command: Command, step: IVec2) -> Command {
    if let Command::Stroke(stroke) = &mut command {
        stroke.from = stroke.to;
    }
    if let Command::Stroke(Stroke { to: Spot(x, z), .. })
    | Command::Scoop { at: Spot(x, z), .. }
    | Command::Adorn(Adorning::Move { to: Spot(x, z), .. }) = &mut command
    {
        (x.0, z.0) = (x.0.saturating_add(step.x), z.0.saturating_add(step.y));
    }
    command
}

/// Refuses figures far beyond any that the game gives, which only a damaged file holds.
pub(crate) fn check_command(command: &Command) -> Result<(), String> {
    let within = |what: &str, values: &[Milli], range: RangeInclusive<f32>| {
        let (least, most) = (range.start(), range.end());
        let stray = values.iter().map(|value| value.get()).find(|value| !range.contains(value));
        stray.map_or(Ok(()), |value| {
            Err(format!("a {what} of {value} m is not from {least} to {most}"))
        })
    };
    let (Spot(x, z), Spot(other_x, other_z), sizes, height) = match *command {
        Command::Stroke(Stroke { from, to, radius, anchor: base, .. })
        | Command::Merlon { from, to, radius, base } => (from, to, [radius; 2], base),
        Command::TurnOut { cast: Cast { radius, height, .. }, at, base, .. } => {
            (at, at, [radius, height], base)
        }
        Command::Scoop { cast, at } => (at, at, [cast.radius, cast.height], Milli(0)),
        Command::Refill(cast) => {
            (Spot::default(), Spot::default(), [cast.radius, cast.height], Milli(0))
        }
        _ => return Ok(()),
    };
    within("position", &[x, z, other_x, other_z, height], -100.0..=100.0)?;
    within("size", &sizes, 0.01..=10.0)
}
