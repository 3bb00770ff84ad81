//! How loud the simulated water is: probes across the beach, weighed by their nearness to the ear.

use glam::{Vec2, Vec3, vec2};
use sandfield::Column;

use super::signal::{Stereo, panned};
use crate::camera::View;
use crate::content::BEACH_SIDE_M;
use crate::noise::smoothstep;

/// Probes along the shore and across it. Waves are long and their fronts are thin.
const PROBES: [usize; 2] = [12, 48];
/// The distance at which water is half as powerful as it is underfoot.
const EARSHOT_M: f32 = 11.0;
/// Waves arrive aslant, and would blur into one roar. So the ear attends to the stretch of shore
/// that is looked at, this far to either side.
const FOCUS_M: f32 = 7.0;
/// The power at which each band is at about half its loudest.
const FULL: [f32; 3] = [2.8, 3.0, 3.5];

/// The probes. Each line of them is shifted, so that a front does not cross a whole row at once.
pub(super) fn points() -> impl Iterator<Item = Vec2> {
    let [along, across] = PROBES;
    (0..along * across).map(move |index| {
        let (line, row) = ((index / across) as f32, (index % across) as f32);
        let share =
            vec2((line + 0.5) / along as f32, (row + (line * 0.618).fract()) / across as f32);
        (share - 0.5) * BEACH_SIDE_M
    })
}

/// Where a point is heard, from -1 on the left to 1 on the right.
pub(super) fn pan(view: &View, point: Vec3) -> f32 {
    view.view_from_world.transform_point3(point).normalize_or_zero().x
}

/// The three bands at each ear, from 0 to 1, given what stands at the [`points`].
pub(super) fn loudness(columns: &[Column], view: &View) -> [Stereo; 3] {
    let focus_x = view.eye.x + FOCUS_M * view.ray(Vec2::splat(0.5)).x;
    let mut powers = [Stereo::ZERO; 3];
    for (index, (point, column)) in points().zip(columns).enumerate() {
        let seaward = columns.get(index + 2).filter(|_| index % PROBES[1] + 2 < PROBES[1]);
        let place = Vec3::new(point.x, column.surface().0 as f32, point.y);
        let falling = |distance_m: f32, half_m: f32| 1.0 / (1.0 + (distance_m / half_m).powi(2));
        let nearness =
            falling(place.distance(view.eye), EARSHOT_M) * falling(point.x - focus_x, FOCUS_M);
        let ears = panned(pan(view, place));
        for (sum, power) in powers.iter_mut().zip(power(column, seaward.unwrap_or(column))) {
            *sum += ears * ears * nearness * power;
        }
    }
    std::array::from_fn(|band| (powers[band] / (powers[band] + FULL[band])).powf(0.75))
}

/// A wave's front is where water runs into the water ahead of it. It is heard to break as it
/// passes knee-deep water, and to rush as it reaches the shallows, so each wave is heard apart from
/// the next. A thin sheet hisses whichever way it runs.
fn power(column: &Column, seaward: &Column) -> [f32; 3] {
    let flow = |column: &Column| column.velocity * f32::from(column.water.0 > 0.002);
    let depth_m = column.water.0 as f32;
    let front =
        (flow(column).y - flow(seaward).y).max(0.0).powi(2) * f32::from(seaward.water.0 > 0.002);
    let around = |middle_m: f32, spread_m| smoothstep(spread_m, 0.0, (depth_m - middle_m).abs());
    let (breaking, rushing) = (front * around(0.3, 0.17), front * around(0.09, 0.1));
    let sheet = smoothstep(0.002, 0.01, depth_m) * smoothstep(0.1, 0.03, depth_m);
    let hissing = sheet * flow(column).length_squared();
    [breaking + 0.05 * rushing, rushing + 0.05 * breaking, hissing + 0.4 * rushing]
}
