//! Notices that the player has been away from a Living Shore, and catches it up between frames.

use std::time::Duration;

use web_time::Instant;

use super::Play;

/// A shorter gap between two frames is a stall.
const LEAST_AWAY: Duration = Duration::from_secs(60);
/// A frame gives catching up as long as its other work took, within these bounds.
const SLICE: [Duration; 2] = [Duration::from_millis(12), Duration::from_millis(50)];

/// When the player last had a beach in sight.
#[derive(Default)]
pub struct Attendance {
    /// In milliseconds since 1970. A pause has none, since it is no absence.
    pub seen_ms: Option<u64>,
    last_slice: Duration,
}

impl Play {
    /// Owes the shore the time since it was last seen: in a save, before the menu, or before the
    /// machine slept. A clock that has been set back owes nothing.
    pub(super) fn attend(&mut self) {
        let now_ms = crate::save::now_ms();
        let seen_ms = self.attendance.seen_ms.replace(now_ms).unwrap_or(now_ms);
        let away = Duration::from_millis(now_ms.saturating_sub(seen_ms));
        if away >= LEAST_AWAY {
            self.world.life_mut().come_back(away);
        }
    }

    pub(super) fn is_catching_up(&self) -> bool {
        self.world.life().absence().is_some_and(|absence| !absence.is_over())
    }

    /// Lives a slice of the time away, in a frame that came `elapsed` after the last.
    pub(super) fn catch_up(&mut self, elapsed: Duration) {
        let other_work = elapsed.saturating_sub(self.attendance.last_slice);
        let (slice, began) = (other_work.clamp(SLICE[0], SLICE[1]), Instant::now());
        self.world.life_mut().catch_up(|| began.elapsed() < slice);
        self.attendance.last_slice = began.elapsed();
    }
}
