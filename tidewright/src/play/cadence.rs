//! Spaces out a question whose answer nobody would see change on every frame.

const PERIOD_TICKS: u64 = 3;

/// Comes round twenty times a second, or on every third frame while no ticks pass. `TURN` is the
/// frame that it starts on, so that questions can fall on different frames.
#[derive(Default)]
pub struct Cadence<const TURN: u64> {
    last_tick: Option<u64>,
    waited: u64,
}

impl<const TURN: u64> Cadence<TURN> {
    /// Call it once a frame, with the world's tick.
    pub fn is_due(&mut self, tick: u64) -> bool {
        let passed = |last: u64| last.abs_diff(tick).max(1);
        self.waited += self.last_tick.replace(tick).map_or(PERIOD_TICKS + TURN, passed);
        let is_due = self.waited >= PERIOD_TICKS;
        self.waited %= PERIOD_TICKS;
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_begin_at_once_and_then_take_turns_unless_frames_are_slow() {
        let (mut first, mut second) = (Cadence::<0>::default(), Cadence::<1>::default());
        let due = [0, 1, 2, 3, 3, 3, 6, 9].map(|tick| [first.is_due(tick), second.is_due(tick)]);
        let due = due.map(|due| due.map(u8::from));
        assert_eq!(due, [[1, 1], [0, 0], [0, 1], [1, 0], [0, 0], [0, 1], [1, 1], [1, 1]]);
    }
}
