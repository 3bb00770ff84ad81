//! The Living Shore's tide, which keeps its own time whatever the sun does.

use serde::{Deserialize, Serialize};

use super::{Beach, SeaState};
use crate::clock::TICK_RATE;

/// How far low water is under a beach's resting sea, and high water above low.
const FALL_M: f32 = 0.19;
const RANGE_M: f32 = 0.7;

/// A moment of the tide, counted in ticks from low water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LivingTide(u32);

impl LivingTide {
    /// From one low water to the next: two tides to a steady day.
    pub const TICKS: u32 = 6 * 60 * TICK_RATE;
    /// When it is furthest out.
    pub const LOW: Self = Self(0);
    /// When it is furthest in.
    pub const HIGH: Self = Self(Self::TICKS / 2);

    /// The moment so many ticks later.
    pub fn after(self, ticks: u64) -> Self {
        Self(((u64::from(self.0) + ticks) % u64::from(Self::TICKS)) as u32)
    }

    /// The ticks from it to the next such moment.
    pub fn until(self, moment: Self) -> u32 {
        (moment.0 + Self::TICKS - self.0 % Self::TICKS) % Self::TICKS
    }

    /// The sea on a beach. It is out for longer than it is in.
    pub fn sea(self, beach: Beach) -> SeaState {
        let sine = libm::sinf(std::f32::consts::PI * self.0 as f32 / Self::TICKS as f32).abs();
        let (risen, resting) = (sine * sine * sine, beach.resting_sea());
        SeaState { level_m: resting.level_m - FALL_M + RANGE_M * risen, ..resting }
    }

    /// The highest that it will be within so many ticks.
    pub fn highest_m(self, beach: Beach, ticks: u32) -> f32 {
        let [now, then] = [self, self.after(ticks.min(self.until(Self::HIGH)).into())];
        now.sea(beach).level_m.max(then.sea(beach).level_m)
    }
}
