//! Where the ground is seen from, and how it is lit.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3};

use super::chart::Chart;
use crate::error::{Error, check_range};
use crate::units::Metres;

/// A sun that has moved further than this in a frame has jumped.
const JUMP_RADIANS: f32 = 0.02;

/// One frame's camera and light.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Right-handed, looking along -z.
    pub view_from_world: Mat4,
    /// A perspective with reversed depth: nearer is greater.
    pub clip_from_view: Mat4,
    /// The picture's height in pixels, which sets the level of detail.
    pub height: u32,
    /// Toward whatever casts the shadows, of any length.
    pub to_sun: Vec3,
    /// The linear colour of white paper that faces the sun, without the sky's light.
    pub sunlight: Vec3,
    /// The linear colour of level white paper in open shade.
    pub skylight: Vec3,
    /// Ground that lies wholly below this, as under a deep sea, is not drawn.
    pub lowest: Metres,
    /// Ground that lies wholly below this is seen only dimly, as through water, and is drawn coarsely.
    pub veiled: Metres,
    /// Whether every shadow must follow the sun at once, as for a photograph.
    pub is_still: bool,
}

impl View {
    /// A camera on a clear morning, whose light fits a target of 0 to 1.
    pub fn new(view_from_world: Mat4, clip_from_view: Mat4, height: u32) -> Self {
        Self {
            view_from_world,
            clip_from_view,
            height,
            to_sun: Vec3::new(-0.75, 0.6, 0.35),
            sunlight: Vec3::new(1.2, 1.12, 0.98),
            skylight: Vec3::new(0.18, 0.25, 0.38),
            lowest: Metres(-1e4),
            veiled: Metres(-1e4),
            is_still: false,
        }
    }
}

/// How the sun has moved since the last frame. `shape.wgsl` has the same numbers.
enum Motion {
    Still = 0,
    /// Each tile is lit afresh in its turn.
    Creeps = 1,
    /// Every tile is lit afresh at once.
    Jumped = 2,
}

/// `SandView` of `chart.wgsl`, where the fields are described.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct SandView {
    pub clip_from_world: Mat4,
    pub eye: Vec3,
    pub pixel_m: f32,
    pub to_sun: Vec3,
    pub lowest_m: f32,
    pub sunlight: Vec3,
    pub relight_turn: u32,
    pub skylight: Vec3,
    pub sun_motion: u32,
    pub texels: Vec2,
    pub centre_half_texels: Vec2,
    pub texel_m: Vec2,
    pub growth: Vec2,
    pub veiled_m: f32,
    padding: [f32; 3],
}

impl SandView {
    pub fn new(chart: &Chart) -> Self {
        Self {
            texels: chart.size().as_vec2(),
            centre_half_texels: chart.centre.as_vec2() / 2.0,
            texel_m: chart.texel_m,
            growth: chart.growth,
            ..Self::default()
        }
    }

    /// The frame after this one.
    pub fn next(self, view: &View) -> Result<Self, Error> {
        let clip_from_world = view.clip_from_view * view.view_from_world;
        let eye = view.view_from_world.inverse().w_axis.truncate();
        let pixel_m = 2.0 / (view.clip_from_view.y_axis.y.abs() * view.height as f32);
        let spread = clip_from_world.to_cols_array().map(f32::abs).iter().sum::<f32>();
        check_range("the view's matrices' size", (spread + eye.length()).into(), 0.0, 1e12)?;
        check_range("a pixel's angle in radians", pixel_m.into(), 1e-8, 100.0)?;
        check_range("the length of to_sun", view.to_sun.length().into(), 1e-12, 1e12)?;
        let light = view.sunlight.abs() + view.skylight.abs();
        check_range("the light's brightness", light.element_sum().into(), 0.0, 1e12)?;
        check_range("the lowest ground in metres", view.lowest.0, -1e6, 1e6)?;
        check_range("the veiled ground in metres", view.veiled.0, -1e6, 1e6)?;
        let to_sun = view.to_sun.normalize();
        let motion = match to_sun.distance(self.to_sun) {
            0.0 => Motion::Still,
            ..JUMP_RADIANS if !view.is_still => Motion::Creeps,
            _ => Motion::Jumped,
        };
        Ok(Self {
            clip_from_world,
            eye,
            pixel_m,
            to_sun,
            lowest_m: view.lowest.0 as f32,
            veiled_m: view.veiled.0 as f32,
            sunlight: view.sunlight,
            relight_turn: self.relight_turn.wrapping_add(1),
            skylight: view.skylight,
            sun_motion: motion as u32,
            ..self
        })
    }
}
