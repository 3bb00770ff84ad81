//! A sandbox's clock.

use serde::{Deserialize, Serialize};

use super::World;
use super::rules::Rules;
use crate::clock::TICK_RATE;
use crate::command::Milli;
use crate::content::Pace;

/// A day has this many parts, so that a tick at each pace is a whole number of them.
const PARTS: u32 = 1_080_000;
const PARTS_AN_HOUR: u32 = PARTS / 24;

/// The time of day, and how fast it passes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Day {
    parts: u32,
    /// How fast it passes.
    pub pace: Pace,
}

impl Day {
    /// A day that is held at an hour.
    pub(super) fn at(hour: Milli) -> Self {
        Self { parts: hour.0.rem_euclid(24_000) as u32 * (PARTS_AN_HOUR / 1000), pace: Pace::Held }
    }

    /// From 0 to 24.
    pub fn hour(&self) -> f32 {
        (self.parts % PARTS) as f32 / PARTS_AN_HOUR as f32
    }

    pub(super) fn advance(&mut self) {
        let step =
            self.pace.minutes_a_day().map_or(0, |minutes| PARTS / (minutes * 60 * TICK_RATE));
        self.parts = (self.parts % PARTS + step) % PARTS;
    }
}

impl World {
    /// The time of day, outside the Novena.
    pub fn day(&self) -> Option<Day> {
        if let Rules::Sandbox { day, .. } = self.rules { Some(day) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_takes_its_stated_minutes_and_comes_round_exactly() {
        for (pace, minutes) in [(Pace::Slow, 25), (Pace::Steady, 12), (Pace::Fast, 5)] {
            let mut day = Day { pace, ..Day::at(9.5.into()) };
            for half_day in [21.5, 9.5] {
                (0..minutes * 30 * TICK_RATE).for_each(|_| day.advance());
                assert_eq!(day.hour(), half_day, "{pace:?}");
            }
        }
    }
}
