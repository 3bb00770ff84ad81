//! Writes down a world's commands as it is given them.

use serde::{Deserialize, Serialize};

use super::PHYSICS;
use super::tape::{moved, place};
use crate::camera::Orbit;
use crate::command::Command;
use crate::content::{Beach, Mode};
use crate::world::Setup;
use crate::{clock, script};

/// A script's limit, less room for its heading and for the longest command.
const MOST_BYTES: usize = script::MOST_BYTES as usize - 2048;
const LINE_BYTES: usize = 90;

/// Every command since a world began, as a [tape](super::Tape). It stops where a script would pass
/// its limits: after six hours, or about two of unbroken and frantic strokes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// The oldest physics that any of it was played under.
    physics: u32,
    first_grid: u32,
    ticks: u64,
    is_cut_short: bool,
    /// The ticks since the last word.
    idle: u32,
    /// The last command that has a place.
    placed: Option<Command>,
    text: String,
}

impl Recording {
    pub(crate) fn new(grid: u32) -> Self {
        Self {
            physics: PHYSICS,
            first_grid: grid,
            ticks: 0,
            is_cut_short: false,
            idle: 0,
            placed: None,
            text: String::new(),
        }
    }

    /// The ticks that it covers, those that a retry took back included.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether the game has outgrown a script, so that this is only its beginning.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// A scene script that plays it all again, in a world that was set up so.
    pub fn to_script(&self, setup: &Setup, camera: &Orbit) -> String {
        fn name<T: PartialEq>(named: &[(&'static str, T)], wanted: T) -> &'static str {
            named.iter().find(|(_, choice)| *choice == wanted).map_or("", |(name, _)| name)
        }
        let (mode, beach) = (name(&Mode::NAMED, setup.mode), name(&Beach::NAMED, setup.beach));
        let Self { physics, first_grid, idle, text, .. } = self;
        let Orbit { target, distance_m, yaw, pitch } = camera;
        let lines = [
            self.is_cut_short.then(|| "# The game went on for longer than a script can.".into()),
            Some(format!("physics = {physics}\ngrid = {first_grid}\nmode = \"{mode}\"")),
            (setup.mode == Mode::Novena).then(|| format!("tide = {}", setup.tide.number)),
            Some(format!("beach = \"{beach}\"\nseed = {}", setup.seed)),
            setup.hour.map(|hour| format!("hour = {hour}")),
            Some(format!(
                "camera = {{ target = {target:.2}, distance = {distance_m:.2}, yaw = {:.1}, pitch = {pitch:.1} }}",
                yaw % 360.0
            )),
            setup.heightmap.map(|map| format!("heightmap = '{}'", map.embedded())),
            Some(format!("\n[[step]]\ntape = '''\n{text}+{idle}\n'''\n")),
        ];
        lines.into_iter().flatten().collect::<Vec<String>>().join("\n")
    }

    /// Whether it is within its limits and can be quoted in a script, as any that was made here is.
    pub(crate) fn is_sound(&self) -> bool {
        self.text.len() <= script::MOST_BYTES as usize
            && !self.text.contains("'''")
            && self.ticks.max(self.idle.into()) <= clock::ticks(script::MOST_SECONDS).into()
    }

    pub(crate) fn tick(&mut self) {
        self.is_cut_short |= self.ticks >= clock::ticks(script::MOST_SECONDS).into();
        if !self.is_cut_short {
            (self.ticks, self.idle) = (self.ticks + 1, self.idle + 1);
        }
    }

    pub(crate) fn command(&mut self, command: Command) {
        let step = self.placed.filter(|_| self.idle > 0).and_then(|last| {
            let step = place(&command)?.wrapping_sub(place(&last)?);
            (moved(last, step) == command).then_some(step)
        });
        self.placed = place(&command).map(|_| command).or(self.placed);
        match step {
            Some(step) => self.write(&format!("{},{}", step.x, step.y), 1),
            None => self.write(&serde_json::to_string(&command).expect("numbers and names"), 0),
        }
    }

    pub(crate) fn change_grid(&mut self, cells: u32) {
        self.write(&format!("grid={cells}"), 0);
    }

    /// Appends the idle ticks, but for those that the word implies, and then the word.
    fn write(&mut self, word: &str, implied_ticks: u32) {
        self.is_cut_short |= self.text.len() > MOST_BYTES;
        if self.is_cut_short {
            return;
        }
        let idle = std::mem::take(&mut self.idle) - implied_ticks;
        if idle > 0 {
            self.text += &format!("+{idle} ");
        }
        let is_command = word.starts_with(['{', '"']);
        let column = self.text.bytes().rev().take_while(|&byte| byte != b'\n').count();
        if column > if is_command { 0 } else { LINE_BYTES } {
            self.text.pop();
            self.text.push('\n');
        }
        self.text.extend([word, if is_command { "\n" } else { " " }]);
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::command::{Milli, Spot, Stroke};
    use crate::content::Tool;
    use crate::replay::{Cue, Head};
    use crate::script::{Script, Step};

    /// A hand that never rests, and moves at up to 20 m/s.
    fn scribble(tick: u32) -> Vec<Command> {
        let at = |tick: u32| {
            let swing = |rate: f64| Milli((9000.0 * (f64::from(tick) * rate).sin()) as i32);
            Spot(swing(0.031), swing(0.023))
        };
        let (tool, radius) = (Tool::Shovel, Milli(500 + (tick / 120 % 7) as i32));
        let (from, to) = (at(tick), at(tick + 1));
        let stroke = Stroke { tool, from, to, radius, force: Milli(700), anchor: Milli(0) };
        let press = tick.is_multiple_of(120).then_some(Command::Checkpoint);
        press.into_iter().chain((tick % 500 != 9).then_some(Command::Stroke(stroke))).collect()
    }

    fn record(minutes: u32) -> (Recording, Script) {
        let mut recording = Recording::new(64);
        for tick in 0..minutes * 3600 {
            scribble(tick).into_iter().for_each(|command| recording.command(command));
            recording.tick();
        }
        let text = recording.to_script(&Setup::default(), &Orbit::default());
        (recording, Script::parse(Path::new("replay.toml"), text.as_bytes()).unwrap())
    }

    #[test]
    fn an_hour_of_scribbling_fits_a_script_and_reads_back_the_same() {
        let (recording, script) = record(60);
        assert!(!recording.is_cut_short());
        let [Step::Tape(tape)] = &script.steps[..] else { panic!("one tape") };
        let (mut head, mut given, mut tick) = (Head::default(), Vec::new(), 0);
        while let Some(cue) = tape.next(&mut head) {
            match cue {
                Cue::Give(command) => given.push(command),
                Cue::Pass(ticks) => (0..ticks).for_each(|_| {
                    assert_eq!(std::mem::take(&mut given), scribble(tick), "tick {tick}");
                    tick += 1;
                }),
                Cue::Grid(_) => panic!("no change of grid"),
            }
        }
        assert_eq!((tick, script.ticks()), (216_000, 216_000));
    }

    #[test]
    fn a_game_that_outgrows_a_script_keeps_its_beginning() {
        let (recording, script) = record(180);
        assert!(recording.is_cut_short() && recording.is_sound());
        assert!((216_000..3 * 216_000).contains(&script.ticks()));
    }
}
