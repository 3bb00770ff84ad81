//! The course of a tide: briefing, ebb, flood and verdict.
//!
//! Phases change by commands and tick counts alone. The verdict compares the tallies of three named
//! ticks, so it does not matter when those figures arrive.

use serde::{Deserialize, Serialize};

use super::World;
use super::count::Count;
use super::rules::Rules;
use crate::content::{Counts, Objective, Progress, SeaState, Sun, Tally, Tide, Verdict};
use crate::noise::lerp;
use crate::{Result, clock};

/// Where the tide has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// This is not the Novena.
    Untimed,
    /// The tide waits to be [begun](crate::Command::Begin), and no tool works.
    Briefing,
    /// Time to build.
    Ebb {
        /// The ticks until the flood, unless it waits to be called.
        left: Option<u32>,
    },
    /// The sea comes and goes.
    Flood {
        /// The ticks until it has gone.
        left: u32,
    },
    /// The flood has passed, and no tool works.
    Over,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Novena {
    pub tide: &'static Tide,
    pub phase: Phase,
    /// The ticks that the ebb has lasted.
    ebbed: u32,
    /// The tallies before the flood, at its top and after it, as far as they have been asked for.
    counts: Vec<Count>,
    /// The tides that have been passed, each with its three tallies.
    passed: Vec<(&'static Tide, [Tally; 3])>,
}

fn counts([before, top, after]: [Tally; 3]) -> Counts {
    Counts { before, top, after }
}

impl Novena {
    pub fn new(tide: &'static Tide) -> Self {
        Self { tide, phase: Phase::Briefing, ebbed: 0, counts: Vec::new(), passed: Vec::new() }
    }

    pub fn begin(&mut self, is_timed: bool) {
        if self.phase == Phase::Briefing {
            self.phase = Phase::Ebb { left: is_timed.then(|| clock::ticks(self.tide.ebb_s)) };
        }
    }

    pub fn call_tide(&mut self) {
        if let Phase::Ebb { left } = &mut self.phase {
            *left = Some(0);
        }
    }

    /// Goes on to the next tide's briefing, if this one is passed.
    pub fn go_on(&mut self) {
        if let Some((tallies, next)) = self.tallies().zip(self.tide.next())
            && self.tide.judge(&counts(tallies)).passed
        {
            self.passed.push((self.tide, tallies));
            *self = Self { passed: std::mem::take(&mut self.passed), ..Self::new(next) };
        }
    }

    pub fn advance(&mut self) {
        if matches!(self.phase, Phase::Ebb { .. }) {
            self.ebbed = self.ebbed.saturating_add(1);
        }
        self.phase = match self.phase {
            Phase::Ebb { left: Some(0 | 1) } => {
                Phase::Flood { left: clock::ticks(self.tide.flood_s) - 1 }
            }
            Phase::Ebb { left } => Phase::Ebb { left: left.map(|left| left - 1) },
            Phase::Flood { left: 0 | 1 } => Phase::Over,
            Phase::Flood { left } => Phase::Flood { left: left - 1 },
            other => other,
        };
    }

    /// The share of the flood that has passed.
    fn flooded(&self) -> f32 {
        match self.phase {
            Phase::Flood { left } => 1.0 - clock::seconds(left) / self.tide.flood_s,
            Phase::Over => 1.0,
            _ => 0.0,
        }
    }

    pub fn sea(&self) -> SeaState {
        self.tide.sea(self.flooded())
    }

    /// The flood takes the sun the rest of the way, however early or late it was called.
    pub fn sun(&self) -> Sun {
        let Tide { ebb_s, flood_s, .. } = *self.tide;
        let by_the_ebb = clock::seconds(self.ebbed).min(ebb_s) / (ebb_s + flood_s);
        self.tide.sun_at(lerp(by_the_ebb, 1.0, self.flooded()))
    }

    fn is_count_due(&self) -> bool {
        let due = match self.phase {
            Phase::Flood { .. } => 1 + usize::from(self.flooded() >= Tide::HIGH_WATER[1]),
            Phase::Over => 3,
            _ => 0,
        };
        self.counts.len() < due
    }

    fn tally(&self, index: usize) -> Option<Tally> {
        self.counts.get(index)?.get()
    }

    fn tallies(&self) -> Option<[Tally; 3]> {
        Some([self.tally(0)?, self.tally(1)?, self.tally(2)?])
    }
}

impl World {
    pub(super) fn count_if_due(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        if self.rules.novena().is_some_and(Novena::is_count_due) {
            let count = Count::asked(self.tally(encoder)?);
            if let Rules::Novena(novena) = &mut self.rules {
                novena.counts.push(count);
            }
        }
        Ok(())
    }

    /// The tide that is being played, or that the world was set up with.
    pub fn tide(&self) -> &'static Tide {
        self.rules.novena().map_or(self.setup.tide, |novena| novena.tide)
    }

    /// Where the tide has got to.
    pub fn phase(&self) -> Phase {
        self.rules.novena().map_or(Phase::Untimed, |novena| novena.phase)
    }

    /// How high the tide will come, in the Novena.
    pub fn high_water_m(&self) -> Option<f32> {
        self.rules.novena().map(|novena| novena.tide.high_m)
    }

    /// The height of untouched beach below which sand scores, in the Novena.
    pub fn reach_m(&self) -> Option<f32> {
        self.rules.novena().map(|novena| novena.tide.reach_m)
    }

    /// The tide's objectives, with a recent [`tally`](Self::tally) standing in for the counts that
    /// are still to come. Until the sea has come a ditch passes for a moat, and an objective that
    /// [awaits the flood](Objective::awaits_flood) has no figure.
    pub fn objectives(&self, now: Tally) -> Vec<Progress> {
        let Some(novena) = self.rules.novena() else { return Vec::new() };
        let hoped = Tally { moat_m: now.ditch_m, ..now };
        let counts = Counts {
            before: novena.tally(0).unwrap_or(now),
            top: novena.tally(1).unwrap_or(hoped),
            after: novena.tally(2).unwrap_or(now),
        };
        let progress = |objective: &Objective| match objective.progress(&counts) {
            Progress { text, .. } if objective.awaits_flood() && novena.counts.is_empty() => {
                Progress { text, figure: String::new(), share: 0.0, met: false }
            }
            progress => progress,
        };
        novena.tide.objectives.iter().map(progress).collect()
    }

    /// How the tide went, once it is over and counted.
    pub fn verdict(&self) -> Option<Verdict> {
        let novena = self.rules.novena()?;
        Some(novena.tide.judge(&counts(novena.tallies()?)))
    }

    /// The verdicts on the tides that have been left behind, and then this one's, if it is known.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let passed = self.rules.novena().into_iter().flat_map(|novena| &novena.passed);
        passed.map(|&(tide, tallies)| tide.judge(&counts(tallies))).chain(self.verdict()).collect()
    }

    /// Whether the flood is over but its verdict has yet to come back from the GPU. Whoever replays
    /// commands must wait for it, as the player did.
    pub fn awaits_verdict(&self) -> bool {
        self.phase() == Phase::Over && self.verdict().is_none()
    }

    /// Whether the ninth tide has been passed.
    pub fn is_won(&self) -> bool {
        self.tide().next().is_none() && self.verdict().is_some_and(|verdict| verdict.passed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::TIDES;

    /// Plays some ticks in which every tally is `remembrance`, and gives those that were counted.
    fn play(novena: &mut Novena, ticks: u32, remembrance: f32) -> Vec<u32> {
        let counted = |_: &u32| {
            novena.advance();
            let tally = Count::known(Tally { remembrance, packing: 0.8, ..Tally::default() });
            novena.is_count_due().then(|| novena.counts.push(tally)).is_some()
        };
        (1..=ticks).filter(counted).collect()
    }

    #[test]
    fn a_timed_tide_comes_by_itself_and_an_untimed_one_waits() {
        let (mut timed, mut untimed) = (Novena::new(&TIDES[0]), Novena::new(&TIDES[0]));
        assert_eq!(play(&mut timed, 20_000, 0.0), [0_u32; 0], "the briefing did not wait");
        timed.begin(true);
        untimed.begin(false);
        let [begins, top, ends] = play(&mut timed, 20_000, 0.0)[..] else { panic!("three counts") };
        assert_eq!([begins, ends], [170 * 60, (170 + 62) * 60 - 1]);
        assert!((top - begins).abs_diff(62 * 36) <= 1);
        assert_eq!(play(&mut untimed, 20_000, 0.0), [0_u32; 0]);
        untimed.call_tide();
        assert_eq!(play(&mut untimed, 1, 0.0), [1]);
    }

    #[test]
    fn only_a_passed_tide_leads_on() {
        let tides = [10.0, 1000.0].map(|remembrance| {
            let mut novena = Novena::new(&TIDES[0]);
            novena.go_on();
            novena.begin(true);
            play(&mut novena, 20_000, remembrance);
            novena.go_on();
            (novena.tide.number, novena.phase, novena.passed.len())
        });
        assert_eq!(tides, [(1, Phase::Over, 0), (2, Phase::Briefing, 1)]);
    }
}
