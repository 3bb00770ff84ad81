//! The sea on the CPU: a bed, a state and a clock.

use std::ops::RangeInclusive;

use glam::Vec2;
use rayon::prelude::*;

use crate::bed::Bed;
use crate::chart::{Chart, chart};
use crate::error::{Error, within};
use crate::spectrum::{Carrier, SWELL_TRAINS, Spectrum};
use crate::state::SeaState;
use crate::units::{Metres, Seconds};
use crate::wave::Moment;

/// Charts are made at water levels this far apart, and blended.
const RUNG_M: f32 = 0.5;
/// Charts further than this from the present level are dropped.
const KEPT_RUNGS: i32 = 16;
const SHORTEST_CHANGE: f64 = 0.5;
const CLOCK: RangeInclusive<f64> = -1e9..=1e9;

/// Waves over a bed, at one instant.
///
/// The surface depends only on the bed, the state and the time, never on the steps that led there.
/// A swell with a new period, heading, spread or seed must first be charted over the bed, which
/// takes about 8 ms for each of its six trains on 128² nodes, shared among the cores; so must each
/// new half metre of tide (see [`Self::chart_tides`]). Every other call takes microseconds. Clones
/// share their charts.
#[derive(Clone)]
pub struct Sea {
    pub(crate) bed: Bed,
    state: SeaState,
    time: f64,
    /// The change in progress: what it began as, when, and how long it takes.
    change: Option<(Spectrum, f64, f64)>,
    library: Vec<(Carrier, i32, Chart)>,
    pub(crate) spectrum: Spectrum,
    pub(crate) moment: Moment,
    /// Each swell train's charts for the rungs below and above the level. A silent train has none.
    pub(crate) charts: [Option<[Chart; 2]>; SWELL_TRAINS],
    /// How far the level is from the lower rung to the upper.
    pub(crate) rung_blend: f32,
}

impl Sea {
    /// A sea at time zero.
    ///
    /// # Errors
    /// If a field of `state` is out of range.
    pub fn new(bed: Bed, state: SeaState) -> Result<Self, Error> {
        state.check()?;
        let spectrum = Spectrum::new(&state);
        let mut sea = Self {
            bed,
            state,
            time: 0.0,
            change: None,
            library: Vec::new(),
            spectrum,
            moment: Moment::new(&spectrum, 0.0),
            charts: Default::default(),
            rung_blend: 0.0,
        };
        sea.refresh();
        Ok(sea)
    }

    /// Moves the clock to `time`. In a fixed-step game, pass ticks over the tick rate.
    ///
    /// # Errors
    /// If `time` is NaN or beyond ±10⁹ s.
    pub fn set_time(&mut self, time: Seconds) -> Result<(), Error> {
        within("time", time.0, CLOCK)?;
        self.time = time.0;
        self.refresh();
        Ok(())
    }

    /// Starts a smooth change from the sea as it is now, even in the middle of another change.
    ///
    /// It takes `over` on the sea's clock, and at least half a second. Allow several wave periods
    /// for a new period, heading, spread or seed, and call this once for them, not every frame.
    ///
    /// # Errors
    /// If a field of `state` is out of range, or `over` is negative.
    pub fn change_to(&mut self, state: SeaState, over: Seconds) -> Result<(), Error> {
        state.check()?;
        within("the length of a change", over.0, 0.0..=1e9)?;
        self.change = Some((self.spectrum, self.time, over.0.max(SHORTEST_CHANGE)));
        self.state = state;
        Ok(())
    }

    /// Becomes `state` at `time`, with no blending: for a new scene, a loaded game, or a caller
    /// that eases the level, heights and wind speed itself on every tick.
    ///
    /// # Errors
    /// If a field of `state` or `time` is out of range.
    pub fn cut_to(&mut self, state: SeaState, time: Seconds) -> Result<(), Error> {
        state.check()?;
        within("time", time.0, CLOCK)?;
        (self.state, self.change) = (state, None);
        self.set_time(time)
    }

    /// Charts the present swell now for every level from `low` to `high`, so that no frame has to
    /// when the tide gets there. It changes no result.
    ///
    /// # Errors
    /// If either is more than 7 m from the present level.
    pub fn chart_tides(&mut self, low: Metres, high: Metres) -> Result<(), Error> {
        let level = f64::from(self.spectrum.level);
        within("low tide", low.0, level - 7.0..=level + 7.0)?;
        within("high tide", high.0, level - 7.0..=level + 7.0)?;
        let mut state = self.state;
        state.swell.height = Metres(1.0);
        let rungs = (low.0 / RUNG_M).floor() as i32..=(high.0 / RUNG_M).ceil() as i32;
        self.stock(&Spectrum::new(&state), rungs);
        Ok(())
    }

    /// The state that the sea has, or is changing to.
    pub fn state(&self) -> &SeaState {
        &self.state
    }

    /// The sea's clock.
    pub fn time(&self) -> Seconds {
        Seconds(self.time)
    }

    /// The still level now, without the surge.
    pub fn level(&self) -> Metres {
        Metres(self.spectrum.level)
    }

    /// The wind's velocity now, as (x, z) in m/s.
    pub fn wind(&self) -> Vec2 {
        self.spectrum.wind
    }

    /// The bed.
    pub fn bed(&self) -> &Bed {
        &self.bed
    }

    fn refresh(&mut self) {
        let target = Spectrum::new(&self.state);
        self.spectrum = self.change.map_or(target, |(from, start, length)| {
            from.toward(&target, ((self.time - start) / length).max(0.0) as f32)
        });
        self.moment = Moment::new(&self.spectrum, self.time);

        let (swell, rungs) = (self.spectrum.swell, self.spectrum.level / RUNG_M);
        let (below, above) = (rungs.floor() as i32, rungs.ceil() as i32);
        self.rung_blend = rungs - rungs.floor();
        self.library.retain(|(carrier, rung, _)| {
            let is_used = swell.iter().chain(&target.swell).any(|train| train.carrier == *carrier);
            is_used && (rung - below).abs() <= KEPT_RUNGS
        });
        self.stock(&{ self.spectrum }, below..=above);
        self.charts = swell.map(|train| {
            let [below, above] = [below, above].map(|rung| self.known(train.carrier, rung));
            Some([below?.clone(), above?.clone()]).filter(|_| train.amplitude > 0.0)
        });
    }

    fn known(&self, carrier: Carrier, rung: i32) -> Option<&Chart> {
        let known = self.library.iter().find(|entry| (entry.0, entry.1) == (carrier, rung));
        known.map(|entry| &entry.2)
    }

    /// Makes the charts that the library lacks for a spectrum's trains, on every core.
    fn stock(&mut self, spectrum: &Spectrum, rungs: RangeInclusive<i32>) {
        let trains = spectrum.swell.iter().filter(|train| train.amplitude > 0.0);
        let wanted = trains.flat_map(|train| rungs.clone().map(|rung| (train.carrier, rung)));
        let lacking: Vec<_> =
            wanted.filter(|&(carrier, rung)| self.known(carrier, rung).is_none()).collect();
        if !lacking.is_empty() {
            let bed = &self.bed;
            let make =
                |(carrier, rung)| (carrier, rung, chart(bed, &carrier, rung as f32 * RUNG_M));
            self.library.par_extend(lacking.into_par_iter().map(make));
        }
    }
}

impl std::fmt::Debug for Sea {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut sea = formatter.debug_struct("Sea");
        sea.field("bed", &self.bed).field("state", &self.state).field("time", &self.time);
        sea.finish_non_exhaustive()
    }
}
