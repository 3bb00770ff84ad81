//! Time that the glims live through while no sand is simulated.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::strand::DAY_TICKS;
use super::{Life, Outlook, TICKS_A_STEP};
use crate::content::LivingTide;

/// The longest absence that is lived through. The shore stands still for the rest.
pub const MOST_AWAY: Duration = Duration::from_secs(8 * 3600);
const STEPS_A_SECOND: u64 = shorelife::TICK_RATE as u64;

/// A time away from the shore, and how much of it has been lived.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Absence {
    /// The shore's tick when it began.
    pub since_tick: u64,
    away_s: u64,
    lived_steps: u32,
    owed_steps: u32,
}

fn steps(time: Duration) -> u32 {
    (time.as_secs_f64() * STEPS_A_SECOND as f64).round() as u32
}

impl Absence {
    fn new(since_tick: u64) -> Self {
        Self { since_tick, away_s: 0, lived_steps: 0, owed_steps: 0 }
    }

    /// Owes `away` more, and at most `limit` in all.
    fn lengthen(&mut self, away: Duration, limit: Duration) {
        self.away_s = self.away_s.saturating_add(away.as_secs());
        self.owed_steps = self.owed_steps.saturating_add(steps(away)).min(steps(limit));
    }

    /// How long the player was away.
    pub fn away(&self) -> Duration {
        Duration::from_secs(self.away_s)
    }

    /// How much of that the glims have lived.
    pub fn lived(&self) -> Duration {
        Duration::from_secs(u64::from(self.lived_steps) / STEPS_A_SECOND)
    }

    /// How much they have yet to.
    pub fn owed(&self) -> Duration {
        Duration::from_secs(self.owed_steps.into()) / STEPS_A_SECOND as u32
    }

    /// Whether they have caught up.
    pub fn is_over(&self) -> bool {
        self.owed_steps == 0
    }

    /// Counts off a step, and gives its sea and sun. They come round a whole number of times, so
    /// that they begin and end as the beach has them `now`.
    fn step(&mut self, now: Outlook) -> Option<Outlook> {
        self.owed_steps = self.owed_steps.checked_sub(1)?;
        self.lived_steps = self.lived_steps.saturating_add(1);
        let lived = u64::from(self.lived_steps);
        let all = lived + u64::from(self.owed_steps);
        let [tide_ticks, day_ticks] = [LivingTide::TICKS, DAY_TICKS].map(u64::from).map(|period| {
            let turns = (all * TICKS_A_STEP + period / 2) / period;
            turns * lived % all * period / all
        });
        Some(now.later(tide_ticks, day_ticks))
    }
}

impl Life {
    /// The time away that is being lived through, or that has yet to be told of.
    pub fn absence(&self) -> Option<Absence> {
        self.absence
    }

    /// Owes the glims a time `away`, on top of what they are still owed, up to [`MOST_AWAY`].
    pub fn come_back(&mut self, away: Duration) {
        if self.has_glims() {
            self.absence.get_or_insert(Absence::new(self.shore.ticks())).lengthen(away, MOST_AWAY);
            self.changes += 1;
        }
    }

    /// Lives what is owed, for as long as `goes_on` says.
    pub fn catch_up(&mut self, goes_on: impl FnMut() -> bool) {
        self.absence = self.absence.map(|absence| self.live_through(absence, goes_on));
    }

    /// Lets go of what has yet to be lived.
    pub fn stop_catching_up(&mut self) {
        self.absence.iter_mut().for_each(|absence| absence.owed_steps = 0);
        self.changes += 1;
    }

    /// Takes note that the player has read what they missed.
    pub fn end_absence(&mut self) {
        (self.absence, self.changes) = (None, self.changes + 1);
    }

    /// Lives a time at once, with tides and days but no sand.
    pub fn live(&mut self, time: Duration) {
        let mut absence = Absence::new(self.shore.ticks());
        absence.lengthen(time, time);
        self.live_through(absence, || true);
    }

    fn live_through(&mut self, mut absence: Absence, mut goes_on: impl FnMut() -> bool) -> Absence {
        while let Some(outlook) = absence.step(self.outlook) {
            self.tick(outlook);
            if !goes_on() {
                break;
            }
        }
        self.cut();
        absence
    }
}
