//! The open sea: it follows the rules' level and swell, and drives the beach's seaward edge.

use std::ops::RangeInclusive;

use glam::vec2;
use sandfield::{Edge, Field, Side};
use seafield::{Bed, Metres, MetresPerSecond, Sea, Seconds, Swell, Wind};

use crate::Result;
use crate::clock::TICK_RATE;
use crate::command::Milli;
use crate::content::{BEACH_SIDE_M, Coast, SeaState, TIDES};
use crate::noise::{lerp, smoothstep};

const EDGE_SAMPLES: usize = 96;

/// A change that a script or a player has asked for.
struct Change {
    from: SeaState,
    to: SeaState,
    ticks: u32,
    elapsed: u32,
}

pub(super) struct Tides {
    waves: Sea,
    state: SeaState,
    change: Change,
}

/// What a level and a swell mean in waves and wind.
fn weather(SeaState { level_m, swell }: SeaState, seed: u32) -> seafield::SeaState {
    let calm = seafield::SeaState::CALM;
    seafield::SeaState {
        level: Metres(level_m),
        swell: Swell { height: Metres(0.4 * swell), period: Seconds(4.2), ..calm.swell },
        wind: Wind { speed: MetresPerSecond(4.0 * swell.sqrt() + 2.8 * swell), ..calm.wind },
        surge: Metres(0.08 * swell),
        seed,
    }
}

impl Tides {
    pub fn new(coast: &Coast, state: SeaState, seed: u32) -> Result<Self> {
        let bed = Bed::from_fn(vec2(-160.0, -40.0), vec2(160.0, 200.0), Metres(2.0), |point| {
            Metres(coast.surface_m(point))
        })?;
        let mut waves = Sea::new(bed, weather(state, seed))?;
        waves.chart_tides(Metres(TIDES[0].low_m), Metres(TIDES[TIDES.len() - 1].high_m))?;
        Ok(Self { waves, state, change: Change { from: state, to: state, ticks: 1, elapsed: 1 } })
    }

    pub fn state(&self) -> SeaState {
        self.state
    }

    pub fn waves(&self) -> &Sea {
        &self.waves
    }

    pub fn steer(&mut self, level: Option<Milli>, swell: Option<Milli>, over: u32) {
        let within = |value: Milli, range: RangeInclusive<f32>| {
            value.get().clamp(*range.start(), *range.end())
        };
        let to = SeaState {
            level_m: level.map_or(self.change.to.level_m, |level| within(level, SeaState::LEVEL_M)),
            swell: swell.map_or(self.change.to.swell, |swell| within(swell, SeaState::SWELL)),
        };
        self.change = Change { from: self.state, to, ticks: over.max(1), elapsed: 0 };
    }

    /// Moves to the end of the field's next tick. A `tide` overrules any steering.
    pub fn advance(&mut self, tide: Option<SeaState>, field: &mut Field) -> Result<()> {
        let Change { from, to, ticks, elapsed } = &mut self.change;
        *elapsed = elapsed.saturating_add(1);
        let share = smoothstep(0.0, *ticks as f32, *elapsed as f32);
        let steered = SeaState {
            level_m: lerp(from.level_m, to.level_m, share),
            swell: lerp(from.swell, to.swell, share),
        };
        self.state = tide.unwrap_or(steered);

        let time = Seconds((field.ticks() + 1) as f64 / f64::from(TICK_RATE));
        self.waves.cut_to(weather(self.state, self.waves.state().seed), time)?;
        let half = BEACH_SIDE_M / 2.0;
        let mut waves = vec![0; EDGE_SAMPLES];
        self.waves.edge(vec2(-half, half), vec2(half, half), &mut waves);
        Ok(field
            .set_edge(Side::HighZ, Edge::Sea { level: super::metres(self.state.level_m), waves })?)
    }
}
