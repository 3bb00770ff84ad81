//! What keeps the camera out of castles.

use glam::{IVec2, Vec2};

use crate::World;
use crate::life::{FINE, Mesh};

/// The eye keeps this far above all that is this near, and climbs toward it at `RAMP`.
const CLEARANCE_M: f32 = 0.35;
const RAMP: f32 = 3.0;
const LOOKED_ROUND: i32 = 8;

/// The height of the highest ground at or beside a point.
pub fn top_m(world: &World, point: Vec2) -> f32 {
    floor_m(world, point) - CLEARANCE_M
}

/// The lowest that an eye may be over a point. It has no steps, so the camera glides.
pub fn floor_m(world: &World, point: Vec2) -> f32 {
    let (chart, corner) = (world.life().chart(), FINE.node_at(point) - LOOKED_ROUND);
    let floor = |node: IVec2| {
        let beyond_m = (FINE.place(node).distance(point) - CLEARANCE_M).max(0.0);
        chart.node_ground_m(FINE.index(node)) + CLEARANCE_M - RAMP * beyond_m
    };
    let near = Mesh { side: 2 * LOOKED_ROUND + 1 }.nodes().map(|node| corner + node);
    near.filter(|&node| FINE.holds(node)).map(floor).fold(f32::MIN, f32::max)
}
