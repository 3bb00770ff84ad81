//! The course of a tide: ebb, flood and verdict.
//!
//! Phases change by tick count alone. The verdict compares the Remembrance of two named ticks, so
//! it does not matter when those figures arrive.

use serde::Serialize;

use super::{Answer, World};
use crate::content::{Grade, SeaState, Sun, Tide};
use crate::{Result, clock};

/// Where the tide has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// This is not the Novena.
    Untimed,
    /// Time to build.
    Ebb {
        /// The ticks until the flood.
        left: u32,
    },
    /// The sea comes and goes.
    Flood {
        /// The ticks until it has gone.
        left: u32,
    },
    /// The flood has passed.
    Over,
}

/// How a tide went.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// Whether both objectives were met.
    pub passed: bool,
    /// The Remembrance after the flood, as a share of that before it.
    pub kept: f32,
    /// The letter earned.
    pub grade: Grade,
    /// The Remembrance after the flood.
    pub remembrance: f32,
}

#[derive(Default)]
enum Count {
    #[default]
    NotYet,
    Asked(Answer<f32>),
    Known(f32),
}

impl Count {
    fn known(&self) -> Option<f32> {
        if let Self::Known(remembrance) = *self { Some(remembrance) } else { None }
    }
}

pub(super) struct Novena {
    pub tide: &'static Tide,
    phase: Phase,
    elapsed: u32,
    /// The Remembrance as the flood began, and as it ended.
    counts: [Count; 2],
}

impl Novena {
    pub fn new(tide: &'static Tide) -> Self {
        Self {
            tide,
            phase: Phase::Ebb { left: clock::ticks(tide.ebb_s) },
            elapsed: 0,
            counts: Default::default(),
        }
    }

    pub fn begin(&mut self, tide: &'static Tide) {
        if self.phase == Phase::Over {
            *self = Self::new(tide);
        }
    }

    pub fn call_tide(&mut self) {
        if let Phase::Ebb { left } = &mut self.phase {
            *left = 0;
        }
    }

    pub fn sea(&self) -> SeaState {
        self.tide.sea(match self.phase {
            Phase::Flood { left } => 1.0 - clock::seconds(left) / self.tide.flood_s,
            _ => 0.0,
        })
    }

    pub fn sun(&self) -> Sun {
        self.tide
            .sun_at((clock::seconds(self.elapsed) / (self.tide.ebb_s + self.tide.flood_s)).min(1.0))
    }

    /// Moves on a tick, and says which of the counts is now due.
    fn advance(&mut self) -> Option<usize> {
        self.elapsed = self.elapsed.saturating_add(1);
        let (phase, due) = match self.phase {
            Phase::Ebb { left: 0 | 1 } => {
                (Phase::Flood { left: clock::ticks(self.tide.flood_s) - 1 }, Some(0))
            }
            Phase::Ebb { left } => (Phase::Ebb { left: left - 1 }, None),
            Phase::Flood { left: 0 | 1 } => (Phase::Over, Some(1)),
            Phase::Flood { left } => (Phase::Flood { left: left - 1 }, None),
            other => (other, None),
        };
        self.phase = phase;
        due
    }
}

impl World {
    pub(super) fn advance_novena(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        if let Some(due) = self.novena.as_mut().and_then(Novena::advance) {
            let asked = Count::Asked(self.remembrance(encoder)?);
            if let Some(novena) = &mut self.novena {
                novena.counts[due] = asked;
            }
        }
        Ok(())
    }

    /// Takes in the counts that have come back from the GPU, for [`kept`](Self::kept) and
    /// [`verdict`](Self::verdict).
    pub fn collect(&mut self) -> Result<()> {
        for count in self.novena.iter_mut().flat_map(|novena| &mut novena.counts) {
            if let Count::Asked(answer) = count
                && let Some(remembrance) = answer.try_take()?
            {
                *count = Count::Known(remembrance);
            }
        }
        Ok(())
    }

    /// The tide that is being played, or that the world was set up with.
    pub fn tide(&self) -> &'static Tide {
        self.novena.as_ref().map_or(self.setup.tide, |novena| novena.tide)
    }

    /// Where the tide has got to.
    pub fn phase(&self) -> Phase {
        self.novena.as_ref().map_or(Phase::Untimed, |novena| novena.phase)
    }

    /// How high the tide will come, in the Novena.
    pub fn high_water_m(&self) -> Option<f32> {
        self.novena.as_ref().map(|novena| novena.tide.high_m)
    }

    /// `remembrance` as a share of what stood when the flood began, once that is known.
    pub fn kept(&self, remembrance: f32) -> Option<f32> {
        let before = self.novena.as_ref()?.counts[0].known()?;
        Some(share_kept(before, remembrance))
    }

    /// How the tide went, once it is over and counted.
    pub fn verdict(&self) -> Option<Verdict> {
        let novena = self.novena.as_ref()?;
        Some(judge(novena.tide, novena.counts[0].known()?, novena.counts[1].known()?))
    }
}

/// Where nothing stood, nothing is kept.
fn share_kept(before: f32, after: f32) -> f32 {
    if before < 0.5 { 0.0 } else { after / before }
}

fn judge(tide: &Tide, before: f32, remembrance: f32) -> Verdict {
    let kept = share_kept(before, remembrance);
    let passed = tide.objectives_met(remembrance, kept) == [true; 2];
    Verdict { passed, kept, grade: tide.grade(remembrance, kept), remembrance }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::TIDES;

    #[test]
    fn a_tide_is_passed_only_by_building_enough_and_keeping_it() {
        let passed = [(0.0, 0.0), (300.0, 300.0), (900.0, 400.0), (400.0, 330.0)]
            .map(|(before, after)| judge(&TIDES[0], before, after).passed);
        assert_eq!(passed, [false, false, false, true]);
        assert_eq!(judge(&TIDES[0], 0.0, 0.0).kept, 0.0);
    }

    #[test]
    fn an_uncalled_tide_comes_on_time_and_only_then_can_the_next_begin() {
        let mut novena = Novena::new(&TIDES[0]);
        novena.begin(&TIDES[1]);
        let counts: Vec<_> =
            (1..=20_000).filter_map(|tick| Some((tick, novena.advance()?))).collect();
        assert_eq!(counts, [(170 * 60, 0), ((170 + 62) * 60 - 1, 1)]);
        novena.begin(&TIDES[1]);
        assert_eq!((novena.tide.number, novena.phase), (2, Phase::Ebb { left: 170 * 60 }));
    }
}
