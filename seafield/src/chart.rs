//! Charts one wave train's way over the bed, at one water level.
//!
//! The phase solves the eikonal equation |∇S| = k(depth), by fast marching (Sethian 1996), which
//! gives dispersion and refraction together and keeps the phase continuous. Energy flux is then
//! carried down the phase gradient, which gives shoaling, focusing and shelter.

use std::sync::Arc;

use glam::{DVec2, Vec4};

use crate::bed::Bed;
use crate::grid::{Front, Grid};
use crate::spectrum::Carrier;

/// For each node: the phase less the deep-water phase, the amplitude over the deep-water
/// amplitude, and the wavevector.
pub(crate) type Chart = Arc<[Vec4]>;

/// The least depth that waves feel, in cells. Anything shallower is finer than the grid, and land
/// needs some speed, so that swash can run up it.
const LEAST_DEPTH_CELLS: f32 = 0.08;
/// Rays cross at caustics, where diffraction would bound the height. This bounds it instead.
const GREATEST_FOCUS: f64 = 1.5;
/// Where two fronts meet they pass through each other, and must not pile up along the seam.
const GREATEST_GROWTH_PER_CELL: f64 = 1.1;
/// The share of a wave's energy that crosses a cell of land.
const KEPT_OVER_LAND: f64 = 0.67;

pub(crate) fn chart(bed: &Bed, carrier: &Carrier, level: f32) -> Chart {
    let solver = Solver::new(bed, carrier, level);
    let (phase, order) = solver.march();
    let gradients: Vec<DVec2> =
        (0..phase.len()).map(|node| solver.gradient(&phase, node)).collect();
    let flux = solver.carry_energy(&phase, &order);
    let node = |node: usize| {
        let Medium { wavenumber, shoaling, .. } = solver.media[node];
        let focus = solver.smoothed(&flux, node).sqrt().min(GREATEST_FOCUS);
        let wavevector = gradients[node].normalize_or(solver.deep.normalize()) * wavenumber;
        let lag = phase[node] - solver.deep_phase(node);
        Vec4::new(lag as f32, (shoaling * focus) as f32, wavevector.x as f32, wavevector.y as f32)
    };
    (0..phase.len()).map(node).collect()
}

/// What linear theory says of one depth.
#[derive(Clone, Copy)]
struct Medium {
    wavenumber: f64,
    /// Height over deep-water height.
    shoaling: f64,
    is_land: bool,
}

impl Medium {
    fn new(deep_wavenumber: f64, depth: f64, is_land: bool) -> Self {
        let target = deep_wavenumber * depth;
        if target > 8.0 {
            return Self { wavenumber: deep_wavenumber, shoaling: 1.0, is_land };
        }
        // Solves kd tanh(kd) = k₀d: Eckart's estimate, then Newton's method.
        let mut kd = target / libm::tanh(target).sqrt();
        for _ in 0..2 {
            let tanh = libm::tanh(kd);
            kd -= (kd * tanh - target) / (tanh + kd * (1.0 - tanh * tanh));
        }
        let tanh = target / kd;
        let shoaling = 1.0 / (tanh + kd * (1.0 - tanh * tanh)).sqrt();
        Self { wavenumber: kd / depth, shoaling, is_land }
    }
}

struct Solver {
    grid: Grid,
    cell: f64,
    /// The deep-water wavevector.
    deep: DVec2,
    media: Vec<Medium>,
    /// The axis across the side where the waves come in.
    entry_axis: usize,
}

impl Solver {
    fn new(bed: &Bed, carrier: &Carrier, level: f32) -> Self {
        let (grid, deep) = (bed.grid, carrier.wavevector.as_dvec2());
        let medium = |node: &Vec4| {
            let depth = (level - node.x).max(LEAST_DEPTH_CELLS * grid.cell);
            Medium::new(deep.length(), depth.into(), node.x > level)
        };
        let media = bed.nodes.iter().map(medium).collect();
        let mut solver = Self { grid, cell: grid.cell.into(), deep, media, entry_axis: 1 };
        // Of the two sides that face the waves, the one that is deep all along is the open sea.
        let openness = |axis: usize| {
            let side = (0..grid.len()).filter(|&node| solver.faces_waves(node, axis));
            let slowest = side.map(|node| solver.media[node].wavenumber).fold(0.0, f64::max);
            deep[axis].abs().sqrt().sqrt() / slowest
        };
        solver.entry_axis = usize::from(openness(1) >= openness(0));
        solver
    }

    fn deep_phase(&self, node: usize) -> f64 {
        self.deep.dot(self.grid.position(node).as_dvec2())
    }

    /// Whether `node` is on the side across `axis` that the deep-water wave meets first.
    fn faces_waves(&self, node: usize, axis: usize) -> bool {
        self.grid.neighbours(node)[axis][usize::from(self.deep[axis] < 0.0)].is_none()
    }

    /// The phase at every node, and the nodes in order of rising phase.
    fn march(&self) -> (Vec<f64>, Vec<usize>) {
        let mut front = Front::new(&self.grid);
        let is_entry = |&node: &usize| self.faces_waves(node, self.entry_axis);
        for node in (0..self.grid.len()).filter(is_entry) {
            front.offer(node, self.deep_phase(node));
        }
        let mut order = Vec::with_capacity(self.grid.len());
        while let Some(node) = front.settle() {
            order.push(node);
            for next in self.grid.neighbours(node).into_iter().flatten().flatten() {
                if !front.is_settled(next) && !is_entry(&next) {
                    front.offer(next, self.arrival(&front, next));
                }
            }
        }
        (front.values, order)
    }

    /// The phase at `node` that its settled neighbours imply.
    fn arrival(&self, front: &Front, node: usize) -> f64 {
        let upwind = self.grid.neighbours(node).map(|pair| {
            let settled = pair.into_iter().flatten().filter(|&other| front.is_settled(other));
            settled.min_by(|&a, &b| front.values[a].total_cmp(&front.values[b]))
        });
        // The wavenumber halfway to the neighbours makes the scheme second order on a slope.
        let own = self.media[node].wavenumber;
        let towards = upwind.iter().flatten().map(|&other| self.media[other].wavenumber - own);
        let step = (own + 0.5 * towards.sum::<f64>()).max(self.deep.length()) * self.cell;
        let phases = upwind.map(|other| other.map_or(f64::INFINITY, |other| front.values[other]));

        let gap = (phases[0] - phases[1]).abs();
        let inside = if gap < step {
            0.5 * (phases[0] + phases[1] + (2.0 * step * step - gap * gap).sqrt())
        } else {
            phases[0].min(phases[1]) + step
        };
        let flank = 1 - self.entry_axis;
        if !self.faces_waves(node, flank) {
            return inside;
        }
        // Beyond a flank the contours run straight on, so Snell's law holds along it.
        let across = self.deep[flank] * self.cell;
        inside.min(phases[self.entry_axis] + (step * step - across * across).max(0.0).sqrt())
    }

    fn gradient(&self, phase: &[f64], node: usize) -> DVec2 {
        DVec2::from(self.grid.neighbours(node).map(|[before, after]| {
            let span = f64::from(u8::from(before.is_some()) + u8::from(after.is_some()));
            (phase[after.unwrap_or(node)] - phase[before.unwrap_or(node)]) / (span * self.cell)
        }))
    }

    /// Energy flux per metre of crest, over its deep-water value.
    fn carry_energy(&self, phase: &[f64], order: &[usize]) -> Vec<f64> {
        let mut inflow = vec![DVec2::ZERO; phase.len()];
        // What would flow in if the flux upstream were 1.
        let mut intake = vec![1e-12; phase.len()];
        let mut flux = vec![0.0; phase.len()];
        let (entry, flank) = (self.entry_axis, 1 - self.entry_axis);
        for &node in order {
            let neighbours = self.grid.neighbours(node);
            // How much the phase rises to each neighbour; past the border it keeps its slope.
            let rises = neighbours.map(|[before, after]| {
                let rise = |other: Option<usize>| other.map(|other| phase[other] - phase[node]);
                let (before, after) = (rise(before), rise(after));
                [before.or(after.map(|r| -r)), after.or(before.map(|r| -r))]
                    .map(|rise| rise.unwrap_or(0.0).max(0.0))
            });
            let out = DVec2::from(rises.map(|[before, after]| before + after));
            let heading = out.normalize_or(DVec2::X);
            if self.faces_waves(node, entry) {
                inflow[node][entry] = self.deep.normalize()[entry].abs();
            }
            // Where a border lets waves in sideways, as much comes in as goes on.
            let fed_sideways = self.faces_waves(node, flank) || self.faces_waves(node, entry);
            flux[node] = if fed_sideways {
                inflow[node][entry] / heading[entry].max(1e-3)
            } else {
                let outlet = heading.element_sum().max(intake[node] / GREATEST_GROWTH_PER_CELL);
                inflow[node].element_sum() / outlet
            }
            .min(GREATEST_FOCUS * GREATEST_FOCUS);

            let kept = if self.media[node].is_land { KEPT_OVER_LAND } else { 1.0 };
            let per_rise = 1.0 / out.length().max(1e-12);
            for axis in 0..2 {
                for (next, rise) in neighbours[axis].into_iter().zip(rises[axis]) {
                    if let Some(next) = next {
                        inflow[next][axis] += kept * flux[node] * rise * per_rise;
                        intake[next] += rise * per_rise;
                    }
                }
            }
        }
        flux
    }

    /// The mean of a node and its neighbours, which softens the edges of shadows and caustics.
    fn smoothed(&self, values: &[f64], node: usize) -> f64 {
        let neighbours = self.grid.neighbours(node).into_iter().flatten();
        (values[node] + neighbours.map(|other| values[other.unwrap_or(node)]).sum::<f64>()) / 5.0
    }
}
