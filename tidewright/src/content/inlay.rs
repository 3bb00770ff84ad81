//! Sets a heightmap into a beach's scenery.

use glam::Vec2;

use crate::heightmap::Heightmap;
use crate::noise::smoothstep;

/// How far from a heightmap's edge the scenery is still drawn toward it.
const SKIRT_M: f32 = 16.0;

/// How far a point is outside a heightmap; 0 within it.
pub(super) fn outside_m(map: Heightmap, point: Vec2) -> f32 {
    point.distance(point.clamp(-map.reach_m(), map.reach_m()))
}

/// The heightmap where it lies, and round it the scenery, eased to meet its edge.
pub(super) fn surface_m(map: Heightmap, point: Vec2, scenery_m: impl Fn(Vec2) -> f32) -> f32 {
    let outside_m = outside_m(map, point);
    if outside_m == 0.0 {
        return map.height_m(point);
    }
    if outside_m >= SKIRT_M {
        return scenery_m(point);
    }
    // The edge is blurred more with distance, or each bump on it would run out as a ridge.
    let edge = point.clamp(-map.reach_m(), map.reach_m());
    let along = (point - edge).perp();
    let taps = (-8..=8).map(|tap: i8| {
        f32::from(9 - tap.abs()) * map.height_m(edge + along * f32::from(tap) / 8.0)
    });
    let step_m = taps.sum::<f32>() / 81.0 - scenery_m(edge);
    scenery_m(point) + step_m * smoothstep(SKIRT_M, 0.0, outside_m)
}

/// How firmly sand must be packed to stand as steeply as the heightmap has it.
pub(super) fn packing(map: Heightmap, point: Vec2) -> f32 {
    let height_m = map.height_m(point);
    // A fine grid sees the slope from pixel to pixel, and a coarse one that over a stride.
    let steepness = [map.pixel_m(), 0.5].map(|run_m| {
        let rise = |axis: Vec2| {
            let [a, b] = [run_m, -run_m].map(|run| map.height_m(point + axis * run) - height_m);
            a.abs().max(b.abs())
        };
        Vec2::new(rise(Vec2::X), rise(Vec2::Y)).length() / run_m
    });
    smoothstep(0.35, 0.55, steepness[0].max(steepness[1]))
}
