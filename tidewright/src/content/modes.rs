//! The ways to play.

use std::ops::RangeInclusive;

/// The sea as the rules set it.
#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// No clock and a finite pail; the sea stays where it is told.
    #[default]
    SlackWater,
    /// As Slack Water, with a bottomless pail that never dries.
    EndlessSand,
    /// Timed and scored tides.
    Novena,
}

impl Mode {
    /// Each mode with its name in scripts.
    pub const NAMED: [(&str, Self); 3] = [
        ("slack-water", Self::SlackWater),
        ("endless-sand", Self::EndlessSand),
        ("novena", Self::Novena),
    ];
}
