//! Scene scripts: a beach, a camera and the steps to play there. `docs/scripts.md` is the reference.

mod adorn;
mod fields;
mod ground;
mod life;
mod path;
mod read;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::Vec2;

pub use self::adorn::AdornStep;
pub use self::life::WatchStep;
pub use self::path::Sweep;
use crate::camera::Orbit;
use crate::clock;
use crate::command::{Cast, Command};
use crate::content::{TIDES, Tide, Tool};
use crate::replay::Tape;
use crate::world::Setup;

/// The size of the largest script, not counting a heightmap that is written out in it.
pub const MOST_BYTES: u64 = 4 << 20;
/// The most steps in a script. A tape is one.
pub const MOST_STEPS: usize = 100_000;
/// The longest that a script may play: six hours.
pub const MOST_SECONDS: f32 = 21_600.0;
/// The longest that its `live` steps may be, together.
pub const MOST_LIVED: Duration = Duration::from_secs(48 * 3600);

/// A script that has been read and checked.
#[derive(Debug, Default, PartialEq)]
pub struct Script {
    /// The world to play in.
    pub setup: Setup,
    /// Cells along a side, unless the command line says.
    pub grid: Option<u32>,
    /// The version of the [physics](crate::replay::PHYSICS) that it was recorded under.
    pub physics: Option<u32>,
    /// Whether each flood waits to be called.
    pub is_untimed: bool,
    /// Where a picture is taken from.
    pub camera: Orbit,
    /// What to do, in order.
    pub steps: Vec<Step>,
}

/// One `[[step]]`.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Holds a tool down along a path.
    Use {
        /// Any tool but the mould and Adorn.
        tool: Tool,
        /// Where it goes.
        path: Sweep,
        /// How long it takes.
        ticks: u32,
        /// Its radius.
        radius_m: f32,
        /// Its force.
        force: f32,
        /// How far above the first point's ground an anchored tool works.
        height_m: f32,
        /// Whether a rampart has merlons.
        is_crenellated: bool,
    },
    /// Scoops until the mould is full, then turns it out.
    Mould {
        /// The shape and size.
        cast: Cast,
        /// Where to scoop; `None` fills it from the pail.
        fill_at: Option<Vec2>,
        /// Where to turn it out.
        at: Vec2,
        /// Degrees about the vertical.
        turn: f32,
    },
    /// Places, moves or removes a toy, in one tick.
    Adorn(AdornStep),
    /// Gives a command, then lets time pass.
    Wait {
        /// The command for the first tick.
        command: Option<Command>,
        /// How long it lasts.
        ticks: u32,
    },
    /// Measures the ground at a point.
    Probe(Vec2),
    /// Calls the tide, and goes on while it rises.
    CallTide,
    /// Calls the tide if it has not come, and plays it to its end.
    Flood,
    /// Undoes so many steps that used a tool, in no time.
    Undo(u32),
    /// Redoes so many.
    Redo(u32),
    /// Goes back to the tide's start, in no time.
    Retry,
    /// Plays recorded commands.
    Tape(Tape),
    /// Lets the glims live for a time, while the sand stands still.
    Live(Duration),
    /// Gives one of the watcher's commands, in no time.
    Watch(WatchStep),
}

impl Step {
    /// Whether it is something that one undo takes back.
    pub fn uses_tool(&self) -> bool {
        matches!(self, Self::Use { .. } | Self::Mould { .. } | Self::Adorn(_))
    }

    /// Whether it needs a tide that is not over, and so goes on to the next after one that is.
    pub fn opens_tide(&self) -> bool {
        self.uses_tool() || matches!(self, Self::CallTide | Self::Flood)
    }
}

/// Why a script cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    /// The file cannot be read.
    #[error("{}: {cause}", file.display())]
    Unreadable {
        /// The script.
        file: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The file is larger than [`MOST_BYTES`].
    #[error("{}: a script may be at most {} MiB", file.display(), MOST_BYTES >> 20)]
    TooLarge {
        /// The script.
        file: PathBuf,
    },
    /// Something in the file is wrong.
    #[error("{}:{line}: {cause}", file.display())]
    Invalid {
        /// The script.
        file: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
}

impl Script {
    /// Reads and checks a file.
    pub fn load(file: &Path) -> Result<Self, ScriptError> {
        Self::load_onto(file, None)
    }

    /// The same, for a game that goes on from a save: its setup overrides the script's.
    pub fn load_onto(file: &Path, saved: Option<Setup>) -> Result<Self, ScriptError> {
        let mut bytes = Vec::new();
        std::fs::File::open(file)
            .and_then(|opened| {
                opened.take(MOST_BYTES + ground::MOST_BYTES + 1).read_to_end(&mut bytes)
            })
            .map_err(|cause| ScriptError::Unreadable { file: file.into(), cause })?;
        Self::parse_onto(file, &bytes, saved)
    }

    /// About how many ticks it plays for.
    pub fn ticks(&self) -> u64 {
        let mut timetable = Timetable::new(self.setup.tide, self.is_untimed);
        self.steps.iter().for_each(|step| timetable.add(step));
        timetable.now
    }

    /// Checks a script's text. `file` names it in errors, and a heightmap is looked for beside it.
    pub fn parse(file: &Path, bytes: &[u8]) -> Result<Self, ScriptError> {
        Self::parse_onto(file, bytes, None)
    }

    fn parse_onto(file: &Path, bytes: &[u8], saved: Option<Setup>) -> Result<Self, ScriptError> {
        if crate::save::is_save(bytes) {
            let cause = "this is a save, not a script; go on from it with --load".into();
            return Err(ScriptError::Invalid { file: file.into(), line: 1, cause });
        }
        if bytes.len() as u64 > MOST_BYTES + ground::embedded_bytes(bytes) {
            return Err(ScriptError::TooLarge { file: file.into() });
        }
        let folder = file.parent().unwrap_or(file);
        read::script(bytes, folder, saved).map_err(|fields::Fault { offset, cause }| {
            let line = 1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count();
            ScriptError::Invalid { file: file.into(), line, cause }
        })
    }
}

/// Works out how long steps take, in their order, if every tide is passed. Only a mould in thin
/// sand takes longer.
pub(crate) struct Timetable {
    tide: &'static Tide,
    is_untimed: bool,
    flood_begins: u64,
    /// The tick on which the last step ends.
    pub now: u64,
}

impl Timetable {
    pub fn new(tide: &'static Tide, is_untimed: bool) -> Self {
        let mut timetable = Self { tide, is_untimed, flood_begins: 0, now: 0 };
        timetable.begin(tide);
        timetable
    }

    fn begin(&mut self, tide: &'static Tide) {
        let ebb = if self.is_untimed { u32::MAX } else { clock::ticks(tide.ebb_s) - 1 };
        (self.tide, self.flood_begins) = (tide, self.now + u64::from(ebb));
    }

    fn flood_ends(&self) -> u64 {
        self.flood_begins + u64::from(clock::ticks(self.tide.flood_s))
    }

    /// The tide in which a tool would next be used, unless the ninth is over.
    pub fn open_tide(&self) -> Option<&'static Tide> {
        if self.now < self.flood_ends() { Some(self.tide) } else { self.tide.next() }
    }

    pub fn add(&mut self, step: &Step) {
        if let Some(tide) = self.open_tide().filter(|&tide| step.opens_tide() && tide != self.tide)
        {
            self.begin(tide);
        }
        if matches!(step, Step::CallTide | Step::Flood) {
            self.flood_begins = self.flood_begins.min(self.now);
        }
        self.now += match step {
            Step::Use { ticks, .. } | Step::Wait { ticks, .. } => u64::from(*ticks),
            Step::Mould { fill_at: None, .. } => 3,
            Step::Mould { cast, .. } => u64::from(cast.fill_ticks()) + 2,
            Step::Probe(_) | Step::Undo(_) | Step::Redo(_) | Step::Retry => 0,
            Step::Live(_) | Step::Watch(_) => 0,
            Step::Tape(tape) => tape.ticks(),
            Step::Adorn(_) | Step::CallTide => 1,
            Step::Flood => self.flood_ends().saturating_sub(self.now),
        };
        match step {
            Step::Retry => self.begin(self.tide),
            // There is no telling which tide a tape ends in, so allow what the last does.
            Step::Tape(_) => self.begin(&TIDES[TIDES.len() - 1]),
            _ => {}
        }
    }
}
