//! Turns wall time into whole ticks, which are the only time that the simulation knows.

use std::time::Duration;

/// Simulation ticks in a second.
pub const TICK_RATE: u32 = 60;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f32) -> u32 {
    (f64::from(seconds) * f64::from(TICK_RATE)).round() as u32
}

/// The length of a number of ticks.
pub fn seconds(ticks: u32) -> f32 {
    ticks as f32 / TICK_RATE as f32
}

/// Carries the part of a tick that each frame leaves over.
#[derive(Default)]
pub struct Clock {
    owed_ticks: f64,
}

impl Clock {
    /// How many ticks a frame that took `elapsed` should run.
    ///
    /// Time beyond `most` ticks is dropped: a slow machine plays in slow motion, where catching
    /// up would make each frame longer than the last.
    pub fn advance(&mut self, elapsed: Duration, most: u32) -> u32 {
        self.owed_ticks += elapsed.as_secs_f64() * f64::from(TICK_RATE);
        // Rounding, not flooring, keeps a 60 Hz display's jitter away from the tick boundary.
        let due = self.owed_ticks.round();
        self.owed_ticks -= due;
        (due as u32).min(most)
    }

    /// The seconds until the next tick is due.
    pub fn until_next_s(&self) -> f64 {
        (0.5 - self.owed_ticks) / f64::from(TICK_RATE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_frame_rate_gives_sixty_ticks_a_second() {
        for rate in [24, 30, 60, 144, 240] {
            let mut clock = Clock::default();
            let frame = Duration::from_secs(1) / rate;
            assert_eq!((0..rate * 10).map(|_| clock.advance(frame, 8)).sum::<u32>(), 600);
        }
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(Duration::from_secs(100), 8), 8);
        assert_eq!(clock.advance(Duration::from_secs(1) / 60, 8), 1);
    }
}
