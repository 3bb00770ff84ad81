//! The sea on command, and the waves that drive the beach's seaward edge.

use std::ops::RangeInclusive;

use glam::{Vec2, vec2};
use sandfield::{Edge, Field, Side};
use seafield::{Bed, Metres, MetresPerSecond, Sea, Seconds, Swell, Wind};
use serde::{Deserialize, Serialize};

use super::World;
use super::rules::Rules;
use crate::Result;
use crate::clock::{self, TICK_RATE};
use crate::command::Milli;
use crate::content::{BEACH_SIDE_M, Coast, SeaState, TIDES};
use crate::noise::{lerp, smoothstep};

const EDGE_SAMPLES: usize = 96;
/// The most that a resting sea's level and swell change in a tick, however the day is scrubbed.
const RESTING_STEP: [f32; 2] = [0.0012, 0.003];
const GREAT_WAVE_S: f32 = 18.0;
pub(super) const GREAT_WAVE_M: f32 = 1.4;

/// A change that a script or a player has asked for.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Order {
    from: SeaState,
    to: SeaState,
    ticks: u32,
    elapsed: u32,
}

/// A sandbox's sea. It rests until it is given an order.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Steering {
    state: SeaState,
    order: Option<Order>,
    /// The ticks since a great wave was sent.
    great_wave: Option<u32>,
}

impl Steering {
    pub fn new(state: SeaState) -> Self {
        Self { state, order: None, great_wave: None }
    }

    pub fn state(&self) -> SeaState {
        self.state
    }

    pub fn steer(&mut self, level: Option<Milli>, swell: Option<Milli>, over: u32) {
        let within = |value: Milli, range: RangeInclusive<f32>| {
            value.get().clamp(*range.start(), *range.end())
        };
        let bound_for = self.order.map_or(self.state, |order| order.to);
        let to = SeaState {
            level_m: level.map_or(bound_for.level_m, |level| within(level, SeaState::LEVEL_M)),
            swell: swell.map_or(bound_for.swell, |swell| within(swell, SeaState::SWELL)),
        };
        self.order = Some(Order { from: self.state, to, ticks: over.max(1), elapsed: 0 });
    }

    pub fn send_great_wave(&mut self) {
        self.great_wave.get_or_insert(0);
    }

    /// The level and swell that it has been told to reach.
    pub fn order(&self) -> Option<SeaState> {
        self.order.map(|order| order.to)
    }

    pub fn has_great_wave(&self) -> bool {
        self.great_wave.is_some()
    }

    pub fn rest(&mut self) {
        self.order = None;
    }

    pub fn advance(&mut self, resting: SeaState) {
        self.great_wave = self
            .great_wave
            .filter(|&ticks| ticks < clock::ticks(GREAT_WAVE_S))
            .map(|ticks| ticks + 1);
        let ease = |from: f32, to: f32, most: f32| from + (to - from).clamp(-most, most);
        self.state = match &mut self.order {
            Some(Order { from, to, ticks, elapsed }) => {
                *elapsed = elapsed.saturating_add(1);
                let share = smoothstep(0.0, *ticks as f32, *elapsed as f32);
                SeaState {
                    level_m: lerp(from.level_m, to.level_m, share),
                    swell: lerp(from.swell, to.swell, share),
                }
            }
            None => SeaState {
                level_m: ease(self.state.level_m, resting.level_m, RESTING_STEP[0]),
                swell: ease(self.state.swell, resting.swell, RESTING_STEP[1]),
            },
        };
    }

    /// What a great wave adds to the level and the swell: the sea draws back, heaps up and sinks.
    fn great_wave(&self) -> SeaState {
        let time_s = self.great_wave.map_or(0.0, clock::seconds);
        let hump = |[rises, tops, ends]: [f32; 3]| {
            smoothstep(rises, tops, time_s) * smoothstep(ends, tops, time_s)
        };
        SeaState {
            level_m: GREAT_WAVE_M * hump([4.0, 6.5, 14.0]) - 0.3 * hump([0.0, 3.5, 6.0]),
            swell: 2.0 * hump([3.0, 6.5, 11.0]),
        }
    }
}

/// What a level and a swell mean in waves and wind. A great wave's `heap` brings no wind.
fn weather(SeaState { level_m, swell }: SeaState, heap: SeaState, seed: u32) -> seafield::SeaState {
    let calm = seafield::SeaState::CALM;
    let height = Metres(0.4 * (swell + heap.swell));
    seafield::SeaState {
        level: Metres(level_m + heap.level_m),
        swell: Swell { height, period: Seconds(4.2), ..calm.swell },
        wind: Wind { speed: MetresPerSecond(4.0 * swell.sqrt() + 2.8 * swell), ..calm.wind },
        surge: Metres(0.08 * swell),
        seed,
    }
}

fn bed(height_m: impl Fn(Vec2) -> f32) -> Result<Bed> {
    let [min, max] = [vec2(-160.0, -40.0), vec2(160.0, 200.0)];
    Ok(Bed::from_fn(min, max, Metres(2.0), |point| Metres(height_m(point)))?)
}

/// A sea with no waves, over a bed of the same size as every beach's.
pub(crate) fn blank_waves() -> Result<Sea> {
    let calm = SeaState { level_m: 0.0, swell: 0.0 };
    Ok(Sea::new(bed(|_| -1.0)?, weather(calm, calm, 0))?)
}

pub(super) fn chart_waves(coast: &Coast, state: SeaState, seed: u32) -> Result<Sea> {
    let bed = bed(|point| coast.surface_m(point))?;
    let mut waves = Sea::new(bed, weather(state, SeaState::default(), seed))?;
    let greatest = &TIDES[TIDES.len() - 1];
    waves.chart_tides(Metres(greatest.low_m), Metres(greatest.high_m))?;
    Ok(waves)
}

/// Moves the waves to the end of the field's next tick. They depend on the rules and the tick alone.
pub(super) fn drive_edge(rules: &Rules, waves: &mut Sea, field: &mut Field) -> Result<()> {
    let heap = match rules {
        Rules::Sandbox { sea, .. } => sea.great_wave(),
        Rules::Novena(_) => SeaState::default(),
    };
    let state = weather(rules.sea(), heap, waves.state().seed);
    waves.cut_to(state, Seconds((field.ticks() + 1) as f64 / f64::from(TICK_RATE)))?;
    let half = BEACH_SIDE_M / 2.0;
    let mut edge = vec![0; EDGE_SAMPLES];
    waves.edge(vec2(-half, half), vec2(half, half), &mut edge);
    Ok(field
        .set_edge(Side::HighZ, Edge::Sea { level: super::metres(state.level.0), waves: edge })?)
}

impl World {
    /// The sea's level and swell now, without a great wave's.
    pub fn sea(&self) -> SeaState {
        self.rules.sea()
    }

    /// The level and swell that a sandbox's sea has been told to reach, unless it is at rest.
    pub fn sea_order(&self) -> Option<SeaState> {
        let Rules::Sandbox { sea, .. } = &self.rules else { return None };
        sea.order()
    }

    /// Whether a great wave is on its way. Another cannot be sent until it has gone.
    pub fn has_great_wave(&self) -> bool {
        matches!(&self.rules, Rules::Sandbox { sea, .. } if sea.has_great_wave())
    }

    /// Whether moving water wears the sand. A sandbox's resting sea takes nothing.
    pub fn erodes(&self) -> bool {
        self.rules.novena().is_some()
            || self.sea_order().is_some()
            || self.has_great_wave()
            || !self.setup.beach.is_sheltered()
    }
}
