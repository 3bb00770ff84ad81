//! A mesh with triangles only where the beach needs them, and no cracks: a right-triangulated
//! irregular network (Evans, Kirkpatrick and Townsend).

use glam::{IVec2, UVec2, Vec2, Vec3, ivec2, uvec2};

use super::MOST_TRIANGLES;
use super::lattice::{Lattice, Sample};

/// How far a mesh may stray from the lattice, unless that would take too many triangles.
const TOLERANCE_M: f32 = 0.005;
/// The thickness of the block under the lowest ground: 3 mm in a print.
const PLINTH_M: f32 = 0.75;

/// Three points of a lattice, anticlockwise from above.
pub(super) type Triangle = [u32; 3];

/// Covers a lattice with triangles. `measure` gives two figures to follow to within the tolerance:
/// a height, and anything else that shows.
pub(super) fn surface(lattice: &Lattice, measure: impl Fn(&Sample) -> Vec2) -> Vec<Triangle> {
    let errors = errors(lattice, &lattice.samples.iter().map(measure).collect::<Vec<_>>());
    // Each point that is let in adds at most two triangles to the first two.
    let most_points = MOST_TRIANGLES / 2 - 1;
    let mut wanted: Vec<f32> =
        errors.iter().copied().filter(|&error| error > TOLERANCE_M).collect();
    let tolerance = match wanted.len().checked_sub(most_points + 1) {
        Some(rank) => *wanted.select_nth_unstable_by(rank, f32::total_cmp).1,
        None => TOLERANCE_M,
    };

    // The ends of each triangle's long side, and then its right angle.
    let side = lattice.squares;
    let [near, far] = [UVec2::ZERO, UVec2::splat(side)];
    let mut waiting = vec![[near, far, uvec2(side, 0)], [far, near, uvec2(0, side)]];
    let mut triangles = Vec::new();
    while let Some([a, b, corner]) = waiting.pop() {
        let middle = (a + b) / 2;
        if middle * 2 == a + b && errors[lattice.index(middle) as usize] > tolerance {
            waiting.extend([[corner, a, middle], [b, corner, middle]]);
        } else {
            triangles.push([a, b, corner].map(|place| lattice.index(place)));
        }
    }
    triangles
}

/// For each point, a bound on the error of leaving it out, and with it all the finer points that
/// depend on it.
fn errors(lattice: &Lattice, values: &[Vec2]) -> Vec<f32> {
    let side = lattice.squares as i32;
    let index = |place: IVec2| {
        let is_inside = place.min_element() >= 0 && place.max_element() <= side;
        is_inside.then(|| lattice.index(place.as_uvec2()) as usize)
    };
    let mut errors = vec![0.0; values.len()];
    let mut weigh = |place: IVec2, to_end: IVec2, to_finer: IVec2| {
        let [own, a, b] = [place, place + to_end, place - to_end].map(|at| index(at).unwrap_or(0));
        let finer = [to_finer, -to_finer, to_finer.perp(), -to_finer.perp()].into_iter();
        let finer = finer.filter_map(|step| Some(errors[index(place + step)?])).fold(0.0, f32::max);
        errors[own] = finer + (values[own] - values[a].midpoint(values[b])).abs().max_element();
    };
    for step in (0..side.ilog2()).map(|level| 1 << level) {
        let places = || (0..=side / step).flat_map(|z| (0..=side / step).map(move |x| ivec2(x, z)));
        // The middles of the sides of this size of square, and then their centres.
        for at in places().filter(|at| (at.x + at.y) % 2 == 1) {
            weigh(at * step, at % 2 * step, IVec2::splat(step / 2));
        }
        for at in places().filter(|at| at.x % 2 == 1 && at.y % 2 == 1) {
            let slant = if (at.x / 2 + at.y / 2) % 2 == 0 { 1 } else { -1 };
            weigh(at * step, ivec2(step, slant * step), ivec2(step, 0));
        }
    }
    errors
}

/// The edges that lie along the lattice's own.
pub(super) fn rim(lattice: &Lattice, surface: &[Triangle]) -> impl Iterator<Item = [u32; 2]> {
    surface.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).filter(|ends| {
        let [a, b] = ends.map(|end| lattice.place(end));
        (a.cmpeq(b) & (a % lattice.squares).cmpeq(UVec2::ZERO)).any()
    })
}

/// The sides and the bottom that close the ground's surface into a block, facing outward.
pub(super) fn plinth(lattice: &Lattice, ground: &[Triangle]) -> Vec<[Vec3; 3]> {
    let floor_m = floor_m(lattice);
    let close = |ends: [u32; 2]| {
        let [a, b] = ends.map(|end| lattice.position(end, lattice.at(end).ground_m));
        let [under_a, under_b] = [a, b].map(|top| top.with_y(floor_m));
        [[b, a, under_a], [b, under_a, under_b], [under_b, under_a, Vec3::Y * floor_m]]
    };
    rim(lattice, ground).flat_map(close).collect()
}

/// The height of the block's bottom.
pub(super) fn floor_m(lattice: &Lattice) -> f32 {
    lattice.samples.iter().map(|sample| sample.ground_m).fold(f32::MAX, f32::min) - PLINTH_M
}

/// The way that a triangle faces, as long as twice its area.
pub(super) fn facing([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::Random;

    #[test]
    fn the_roughest_ground_stays_within_the_limit_and_is_still_covered() {
        let mut random = Random(1);
        let sample = |_| Sample { ground_m: random.next(), ..Sample::default() };
        let samples = (0..1025 * 1025).map(sample).collect();
        let lattice =
            Lattice { squares: 1024, origin: Vec2::ZERO, extent_m: Vec2::splat(1024.0), samples };
        let triangles = surface(&lattice, |sample| Vec2::splat(sample.ground_m));
        assert!((MOST_TRIANGLES * 9 / 10..=MOST_TRIANGLES).contains(&triangles.len()));
        let area =
            |triangle: &Triangle| facing(triangle.map(|at| lattice.position(at, 0.0))).y / 2.0;
        assert_eq!(triangles.iter().map(area).sum::<f32>(), 1024.0 * 1024.0);
    }
}
