//! Rocks. One set of planes gives both the mesh that is drawn and the bed that water meets.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::noise::Random;

const FACES: usize = 19;

/// A convex rock: the points `p` for which `face · (p - centre) <= 1` on every face.
pub(crate) struct Boulder {
    pub centre: Vec3,
    pub radius_m: f32,
    faces: [Vec3; FACES],
}

impl Boulder {
    pub fn new(centre: Vec3, radius_m: f32, height_m: f32, random: &mut Random) -> Self {
        let turn = random.between(0.0, std::f32::consts::TAU);
        let size = Vec3::new(radius_m, height_m, radius_m * random.between(0.7, 1.0));
        let faces = std::array::from_fn(|index| {
            // A jittered spiral over the top and sides; the last face closes the buried base.
            let up = 0.97 - 1.25 * (index as f32 + random.between(0.0, 0.9)) / FACES as f32;
            let up = if index == FACES - 1 { -1.0 } else { up };
            let angle = turn + index as f32 * 2.4 + random.between(-0.4, 0.4);
            let out = (1.0 - up * up).sqrt();
            let normal = Vec3::new(out * libm::cosf(angle), up, out * libm::sinf(angle));
            normal / (size * random.between(0.66, 1.0))
        });
        Self { centre, radius_m, faces }
    }

    /// How far the surface lies from the centre along a unit vector, with edges worn round.
    pub fn reach_m(&self, direction: Vec3) -> f32 {
        const SHARPNESS: i32 = 70;
        let nearness = |face: &Vec3| f64::from(face.dot(direction).max(0.0)).powi(SHARPNESS);
        self.faces.iter().map(nearness).sum::<f64>().powf(-1.0 / f64::from(SHARPNESS)) as f32
    }

    /// The height of the rock's core over a point. The core is a little smaller than the rock, so
    /// that the gridded ground stays hidden inside the mesh.
    pub fn core_top_m(&self, point: Vec2) -> Option<f32> {
        let offset = point - self.centre.xz();
        if offset.length_squared() > 2.0 * self.radius_m * self.radius_m {
            return None;
        }
        let core = (0.93 - 0.2 / self.radius_m).max(0.0);
        let (mut top, mut bottom) = (f32::MAX, f32::MIN);
        for face in &self.faces {
            let height = (core - face.xz().dot(offset)) / face.y;
            if face.y > 0.0 { top = top.min(height) } else { bottom = bottom.max(height) }
        }
        (top > bottom).then_some(self.centre.y + top)
    }
}
