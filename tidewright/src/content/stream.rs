//! A stream, and the valley that it has cut.

use glam::Vec2;

use crate::noise::smoothstep;

/// Fresh water that rises on the beach and winds down to the sea.
#[derive(Clone, Copy, Debug)]
pub struct Stream {
    /// Where it rises.
    pub spring: Vec2,
    /// How much water it gives.
    pub flow_m3_s: f32,
}

impl Stream {
    /// The distance from the middle of its bed.
    fn offset_m(&self, point: Vec2) -> f32 {
        let down_m = point.y - self.spring.y;
        let aside_m = point.x - self.spring.x - 1.6 * libm::sinf(0.3 * down_m.max(0.0));
        Vec2::new(aside_m, down_m.min(0.0)).length()
    }

    /// It spreads out and is lost below low water.
    fn presence(point: Vec2) -> f32 {
        smoothstep(13.0, 4.0, point.y)
    }

    /// How far its bed and its valley lie below the beach.
    pub(super) fn cut_m(&self, point: Vec2) -> f32 {
        let offset_m = self.offset_m(point);
        Self::presence(point)
            * (0.2 * smoothstep(1.7, 0.2, offset_m) + 0.22 * smoothstep(6.0, 1.0, offset_m))
    }

    /// The share of the beach's usual depth of sand that it has left. A hard floor keeps it from
    /// cutting a gorge.
    pub(super) fn sand_left(&self, point: Vec2) -> f32 {
        1.0 - Self::presence(point)
            * (1.0 - 0.01 - 0.99 * smoothstep(0.7, 4.5, self.offset_m(point)))
    }

    /// How wet it keeps the ground, from 0 to 1.
    pub(crate) fn damp(&self, point: Vec2) -> f32 {
        smoothstep(3.2, 0.6, self.offset_m(point))
    }

    /// The depth of its water when play begins.
    pub(crate) fn water_m(&self, point: Vec2) -> f32 {
        Self::presence(point) * 0.1 * smoothstep(1.0, 0.3, self.offset_m(point))
    }
}
