//! Where on the beach the pointer is.
//!
//! Only the GPU knows the ground as it is now, and its answer comes a frame or two late. So the
//! pointer is followed at once over the untouched beach, lifted to the height of the last answer.
//! A stroke keeps the lift that it began with, and so does not creep as the ground changes.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::content::{BEACH_SIDE_M, Coast};

const FARTHEST_M: f32 = 160.0;
/// Tools stop short of the simulated square's edge, where changes fade into the scenery.
pub const REACH_M: f32 = BEACH_SIDE_M / 2.0 - 1.0;

/// Where a ray first meets the untouched beach raised by `lift_m`.
pub fn meet(coast: &Coast, lift_m: f32, origin: Vec3, direction: Vec3) -> Option<Vec3> {
    let clearance = |along: f32| {
        let point = origin + direction * along;
        point.y - lift_m - coast.height_m(point.xz())
    };
    // From inside the raised surface, as beside a tall tower, the ray meets it on its way out.
    let is_above = clearance(0.0) > 0.0;
    let has_crossed = |along| (clearance(along) > 0.0) != is_above;
    let (mut before, mut after) = (0.0, 0.0);
    while !has_crossed(after) {
        (before, after) = (after, after + (0.5 * clearance(after).abs()).max(0.25));
        if after > FARTHEST_M {
            return None;
        }
    }
    for _ in 0..14 {
        let middle = 0.5 * (before + after);
        if has_crossed(middle) { after = middle } else { before = middle }
    }
    Some(origin + direction * after)
}

pub fn within_reach(point: Vec2) -> Vec2 {
    point.clamp(Vec2::splat(-REACH_M), Vec2::splat(REACH_M))
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;
    use crate::content::Beach;

    #[test]
    fn a_ray_meets_the_lifted_slope_and_misses_the_sky() {
        let (coast, eye) = (Coast::new(Beach::Plain, 1), vec3(0.0, 6.0, -10.0));
        let point = vec3(3.0, 1.0 - 4.0 / 20.0, 4.0);
        let met = meet(&coast, 1.0, eye, (point - eye).normalize());
        assert!(met.is_some_and(|met| met.distance(point) < 1e-3), "{met:?}");
        assert_eq!(meet(&coast, 0.0, eye, Vec3::Z), None);
    }
}
