//! What a watcher's commands are held to. A command that is refused changes nothing.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::words::GLIM;
use crate::{Context, Id, Name, Refusal, Setting, name, seconds, ticks};

/// The most characters in the name of a glim or a species.
pub const LONGEST_NAME: usize = 20;

const WAIT: Name = name!("wait");

/// The wait before something can be done again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cooldown {
    began: u64,
    ends: u64,
}

impl Cooldown {
    /// The whole seconds that are left at a tick, rounded up.
    pub fn left_s(self, tick: u64) -> u32 {
        seconds(self.ends.saturating_sub(tick)).ceil() as u32
    }

    /// The share of it that is left, from 1 to 0.
    pub fn left(self, tick: u64) -> f32 {
        self.ends.saturating_sub(tick) as f32 / self.ends.saturating_sub(self.began).max(1) as f32
    }

    /// The setting that says how long a module's wait is.
    pub(super) fn setting(between: &str, range: [f32; 3]) -> Setting {
        Setting::number(WAIT, &format!("Seconds between {between}"), range)
    }

    /// Begins the wait, unless the last is not over. It comes after a command's other checks.
    pub(super) fn begin(&mut self, context: &Context) -> Result<(), Refusal> {
        let began = context.tick();
        match self.left_s(began) {
            0 => *self = Self { began, ends: began + ticks(context.setting(WAIT)) },
            seconds => return Err(Refusal::TooSoon { seconds }),
        }
        Ok(())
    }
}

pub fn living_glim(context: &Context, id: Id) -> Result<(), Refusal> {
    match context.body(id).filter(|body| !body.is_gone) {
        None => Err(Refusal::Gone),
        Some(body) if body.kind == GLIM => Ok(()),
        Some(body) => Err(Refusal::Invalid(format!("a {} is not a glim", body.kind))),
    }
}

pub fn in_habitat(context: &Context, at: Vec2) -> Result<Vec2, Refusal> {
    let is_inside = at.cmpge(Vec2::ZERO).all() && at.cmple(context.size()).all();
    let outside = || Refusal::Invalid("that place is beyond the shore".into());
    is_inside.then(|| context.inside(at)).ok_or_else(outside)
}

/// A name as it was typed, on one line and without spare spaces.
pub fn tidy_name(typed: &str) -> Result<String, Refusal> {
    let words: Vec<_> = typed.trim_start_matches('\u{feff}').split_whitespace().collect();
    let name = words.join(" ");
    // These would turn round the rest of any sentence that the name stood in.
    let steers = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match name.chars().count() {
        0 => Err(Refusal::Invalid("a name is needed".into())),
        found if found > LONGEST_NAME => Err(too_many("letters in a name", found, LONGEST_NAME)),
        _ if name.chars().any(|letter| letter.is_control() || steers(letter)) => {
            Err(Refusal::Invalid("a name cannot hold control characters".into()))
        }
        _ => Ok(name),
    }
}

pub fn too_many(what: &str, found: usize, limit: usize) -> Refusal {
    let [found, limit] = [found, limit].map(|count| count.try_into().unwrap_or(u32::MAX));
    Refusal::TooMany { what: what.into(), found, limit }
}
