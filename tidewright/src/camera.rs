//! The orbit camera.

use std::ops::RangeInclusive;

use glam::camera::rh::{proj::directx::perspective_infinite_reverse, view::look_at_mat4};
use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use crate::content::Coast;
use crate::noise::lerp;

const VERTICAL_FIELD_DEGREES: f32 = 48.0;
const NEAR_PLANE_M: f32 = 0.1;
const EYE_CLEARANCE_M: f32 = 0.75;

/// Where the player looks from. The camera is no part of the simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The point on the beach that is looked at, as x and z.
    pub target: Vec2,
    /// From the target to the eye.
    pub distance_m: f32,
    /// Degrees; 0 faces the sea and 90 faces along +x.
    pub yaw: f32,
    /// Degrees above the horizontal.
    pub pitch: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: vec2(0.0, 2.5), distance_m: 15.0, yaw: 0.0, pitch: 19.0 }
    }
}

impl Orbit {
    /// The distances allowed.
    pub const DISTANCE_M: RangeInclusive<f32> = 1.0..=70.0;
    /// The pitches allowed.
    pub const PITCH: RangeInclusive<f32> = 0.0..=90.0;
    /// How far from the origin the target may go along each axis.
    pub const TARGET_M: RangeInclusive<f32> = -30.0..=30.0;

    /// The horizontal direction of view, as x and z.
    pub fn ahead(&self) -> Vec2 {
        let (sin, cos) = self.yaw.to_radians().sin_cos();
        vec2(sin, cos)
    }

    /// This orbit within its limits.
    pub fn clamped(self) -> Self {
        let clamp =
            |value: f32, range: RangeInclusive<f32>| value.clamp(*range.start(), *range.end());
        Self {
            target: self.target.map(|axis| clamp(axis, Self::TARGET_M)),
            distance_m: clamp(self.distance_m, Self::DISTANCE_M),
            yaw: self.yaw,
            pitch: clamp(self.pitch, Self::PITCH),
        }
    }

    /// The orbit that is `share` of the way to another.
    pub fn toward(self, goal: Self, share: f32) -> Self {
        Self {
            target: self.target.lerp(goal.target, share),
            distance_m: lerp(self.distance_m, goal.distance_m, share),
            yaw: lerp(self.yaw, goal.yaw, share),
            pitch: lerp(self.pitch, goal.pitch, share),
        }
    }

    /// The view of a picture `aspect` times as wide as it is high. The eye keeps clear of the
    /// untouched ground and of a sea at `sea_level_m`.
    pub fn view(&self, coast: &Coast, sea_level_m: f32, aspect: f32) -> View {
        let [eye, target] = self.ends(coast, sea_level_m, 0.0);
        View::new(eye, target, aspect)
    }

    /// The eye and the point that it looks at, which is `lift_m` higher than usual.
    pub(crate) fn ends(&self, coast: &Coast, sea_level_m: f32, lift_m: f32) -> [Vec3; 2] {
        let floor = |point| coast.height_m(point).max(sea_level_m);
        let target = vec3(self.target.x, floor(self.target) + 0.4 + lift_m, self.target.y);
        // Looking straight down would leave "up" undefined.
        let (rise, run) = self.pitch.min(89.9).to_radians().sin_cos();
        let under_eye = self.target - self.ahead() * run * self.distance_m;
        let height = (target.y + rise * self.distance_m).max(floor(under_eye) + EYE_CLEARANCE_M);
        [vec3(under_eye.x, height, under_eye.y), target]
    }
}

/// A camera's matrices for one frame.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Where the eye is.
    pub eye: Vec3,
    /// Right-handed, looking along -z.
    pub view_from_world: Mat4,
    /// Reversed depth with no far plane.
    pub clip_from_view: Mat4,
}

impl View {
    pub(crate) fn new(eye: Vec3, target: Vec3, aspect: f32) -> Self {
        let field = VERTICAL_FIELD_DEGREES.to_radians();
        Self {
            eye,
            view_from_world: look_at_mat4(eye, target, Vec3::Y),
            clip_from_view: perspective_infinite_reverse(field, aspect, NEAR_PLANE_M),
        }
    }

    /// Both matrices together.
    pub fn clip_from_world(&self) -> Mat4 {
        self.clip_from_view * self.view_from_world
    }

    /// The unit vector from the eye through a point of the picture, given from (0, 0) at the top
    /// left to (1, 1) at the bottom right.
    pub fn ray(&self, picture: Vec2) -> Vec3 {
        let zoom = vec2(self.clip_from_view.x_axis.x, -self.clip_from_view.y_axis.y);
        let in_view = ((picture * 2.0 - 1.0) / zoom).extend(-1.0);
        self.view_from_world.transpose().transform_vector3(in_view).normalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Beach;

    #[test]
    fn a_ray_returns_to_its_pixel() {
        let orbit = Orbit { yaw: 40.0, ..Orbit::default() };
        let view = orbit.view(&Coast::new(Beach::Plain, 1), 0.0, 1.6);
        let clip = view.clip_from_world().project_point3(view.eye + 9.0 * view.ray(vec2(0.2, 0.9)));
        assert!(clip.truncate().abs_diff_eq(vec2(-0.6, -0.8), 1e-4), "{clip}");
    }

    #[test]
    fn the_eye_stays_out_of_the_dunes() {
        let coast = Coast::new(Beach::Vellamar, 1);
        let orbit = Orbit { target: vec2(0.0, -20.0), pitch: 0.0, ..Orbit::default() };
        let eye = orbit.view(&coast, 0.0, 1.0).eye;
        assert!(eye.y > coast.height_m(vec2(eye.x, eye.z)) + 0.7);
    }
}
