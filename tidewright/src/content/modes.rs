//! The ways to play.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The sea as the rules set it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeaState {
    /// Mean level above the datum.
    pub level_m: f32,
    /// Wave height as a multiple of an ordinary day's.
    pub swell: f32,
}

impl SeaState {
    /// The levels that may be asked for.
    pub const LEVEL_M: RangeInclusive<f32> = -3.0..=3.0;
    /// The swells that may be asked for.
    pub const SWELL: RangeInclusive<f32> = 0.0..=3.0;
}

/// A set of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// No clock, a finite pail, and two soft tides a day.
    #[default]
    SlackWater,
    /// No clock, no tide, and a bottomless pail that never dries.
    EndlessSand,
    /// Timed and scored tides.
    Novena,
    /// A finite pail, a tide every six minutes, and glims.
    LivingShore,
}

impl Mode {
    /// Each mode with its name in scripts.
    pub const NAMED: [(&str, Self); 4] = [
        ("slack-water", Self::SlackWater),
        ("endless-sand", Self::EndlessSand),
        ("novena", Self::Novena),
        ("living-shore", Self::LivingShore),
    ];
}

/// How fast a sandbox's day passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    /// The sun stands still.
    #[default]
    Held,
    /// A day in 25 minutes.
    Slow,
    /// A day in 12 minutes.
    Steady,
    /// A day in 5 minutes.
    Fast,
}

impl Pace {
    /// Each pace with its name in scripts.
    pub const NAMED: [(&str, Self); 4] = [
        ("held", Self::Held),
        ("slow", Self::Slow),
        ("steady", Self::Steady),
        ("fast", Self::Fast),
    ];

    /// The minutes that a day takes, unless it is held.
    pub fn minutes_a_day(self) -> Option<u32> {
        [None, Some(25), Some(12), Some(5)][self as usize]
    }
}
