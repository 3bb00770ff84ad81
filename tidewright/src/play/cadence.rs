//! Spaces out a question whose answer nobody would see change on every frame.

const PERIOD_TICKS: u64 = 3;

/// Comes round twenty times a second, or on every third frame while no ticks pass.
#[derive(Default)]
pub struct Cadence {
    last_tick: Option<u64>,
    waited: u64,
}

impl Cadence {
    /// Call it once a frame, with the world's tick.
    pub fn is_due(&mut self, tick: u64) -> bool {
        let passed = |last: u64| last.abs_diff(tick).max(1);
        self.waited += self.last_tick.replace(tick).map_or(PERIOD_TICKS, passed);
        let is_due = self.waited >= PERIOD_TICKS;
        self.waited %= PERIOD_TICKS;
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_begin_at_once_and_then_skip_frames_unless_those_are_slow() {
        let mut cadence = Cadence::default();
        let due = [0, 1, 2, 3, 3, 3, 6, 9].map(|tick| u8::from(cadence.is_due(tick)));
        assert_eq!(due, [1, 0, 0, 1, 0, 0, 1, 1]);
    }
}
