//! The lie of the land: what the tide can reach, what holds water, and where plants can grow.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::chart::{Chart, FINE, Mesh};
use crate::content::{Beach, Coast, LivingTide};
use crate::noise::smoothstep;

const PLOTS: Mesh = Mesh { side: FINE.side / 2 };
/// Ground that has moved by more than this is the player's work.
const WORKED_M: f32 = 0.15;
/// A hollow holds a pool from this depth.
const HOLLOW_M: f32 = 0.1;
/// Nothing lower keeps the sea out.
const RIPPLE_M: f32 = 0.02;
/// Nothing takes root in less sand.
const SOIL_M: f32 = 0.1;

/// The beach before anything was built on it.
#[derive(Clone)]
pub(crate) struct Untouched {
    plots: Arc<[sandfield::Column]>,
}

impl Untouched {
    pub fn new(coast: &Coast, level_m: f32) -> Self {
        let plots = PLOTS.nodes().map(|node| coast.untouched(PLOTS.place(node), level_m));
        Self { plots: plots.collect() }
    }

    pub fn column(&self, point: Vec2) -> sandfield::Column {
        self.plots[PLOTS.index_at(point)]
    }
}

/// Half a metre square of the beach.
#[derive(Clone, Copy)]
pub(super) struct Plot {
    /// The lowest sea that covers it, over whatever is in its way.
    pub sill_m: f32,
    /// Whether nothing is in its way, so that the sea comes as far up it as it can.
    is_open: bool,
    /// Whether its water is a pool's, even while the tide is over it.
    pub is_basin: bool,
    /// About 1 on good land.
    pub fertility: f32,
}

impl Plot {
    /// Whether a sea at this level gets to it.
    pub fn is_reached_by(&self, level_m: f32) -> bool {
        self.is_open || self.sill_m <= level_m
    }
}

/// It follows from the chart alone.
pub(super) struct Lie {
    plots: Vec<Plot>,
    pub high_water_m: f32,
}

/// Floods the beach from its seaward edge.
fn sills_m(tops_m: &[f32]) -> Vec<f32> {
    let mut sills_m = vec![f32::MAX; PLOTS.count()];
    let edge = PLOTS.count() - PLOTS.side as usize..PLOTS.count();
    sills_m[edge.clone()].copy_from_slice(&tops_m[edge.clone()]);
    let mut reached: VecDeque<_> = edge.collect();
    while let Some(from) = reached.pop_front() {
        for step in [IVec2::NEG_Y, IVec2::X, IVec2::NEG_X, IVec2::Y] {
            let to = PLOTS.index(PLOTS.node(from) + step);
            let sill_m = sills_m[from].max(tops_m[to]);
            if sill_m < sills_m[to] {
                sills_m[to] = sill_m;
                reached.push_back(to);
            }
        }
    }
    sills_m
}

impl Lie {
    pub fn new(chart: &Chart, untouched: &Untouched, beach: Beach) -> Self {
        let [low_m, high_m] = [LivingTide::LOW, LivingTide::HIGH].map(|at| at.sea(beach).level_m);
        // The highest of its nodes, so that no wall is missed.
        let top_m = |plot: IVec2| {
            let nodes = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
            let heights_m = nodes.map(|node| chart.node_ground_m(FINE.index(2 * plot + node)));
            heights_m.into_iter().fold(f32::MIN, f32::max)
        };
        let tops_m: Vec<_> = PLOTS.nodes().map(top_m).collect();
        let sills_m = sills_m(&tops_m);
        let plot = |index: usize| {
            let (sill_m, top_m, before) = (sills_m[index], tops_m[index], untouched.plots[index]);
            let before_m = before.ground().0 as f32;
            let is_dug = top_m < before_m - WORKED_M && before_m > low_m;
            let is_hollow = top_m < sill_m - HOLLOW_M && sill_m > low_m;
            let is_barren =
                sill_m < high_m || top_m > before_m + WORKED_M || before.sand.0 < SOIL_M.into();
            // Most wrack is left in the middle of the bay, which draws glims to where castles stand.
            let middle = smoothstep(18.0, 5.0, PLOTS.place(PLOTS.node(index)).x.abs());
            let strand = smoothstep(0.6, 0.25, before_m - high_m) * (0.35 + 1.1 * middle);
            let dunes = 0.35 * smoothstep(0.7, 1.3, before_m - high_m);
            let fertility = if is_barren { 0.0 } else { 0.25 + strand.max(dunes) };
            Plot {
                sill_m,
                is_open: sill_m < top_m + RIPPLE_M && top_m < before_m + WORKED_M,
                is_basin: is_dug || is_hollow,
                fertility,
            }
        };
        Self { plots: (0..PLOTS.count()).map(plot).collect(), high_water_m: high_m }
    }

    pub fn plot(&self, point: Vec2) -> Plot {
        self.plots[PLOTS.index_at(point)]
    }
}
