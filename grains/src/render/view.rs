//! The camera, and what the shaders are told of it.

use bytemuck::{Pod, Zeroable};
use glam::{DVec4, Mat4, Vec4Swizzles};
use sandfield::{Fraction, Seconds, TICKS_PER_SECOND};

use crate::error::{Error, within};
use crate::pool::Pool;
use crate::ring::Window;

/// A perspective camera with square pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Projection times view.
    pub clip_from_world: Mat4,
    /// The viewport's height in pixels.
    pub height: u32,
    /// How far the picture is behind the last tick: up to 0.1 s. On a fast display, give the time
    /// until the next tick is due, and particles move on every frame.
    pub lag: Seconds,
    /// The time over which motion streaks: up to 0.1 s, 1/60 s by default.
    pub shutter: Seconds,
    /// Particles fainter than this are thinned out, and the rest drawn stronger to make up for
    /// them: 0.12 by default. Higher is cheaper and grainier; 0 draws them all.
    pub faintest: Fraction,
    /// How strong a shadow the sand casts, for ground that is sand too: 0.5 by default, and 0 for none.
    pub shadow: Fraction,
}

impl View {
    /// A view of the last tick, with the default streaks, thinning and shadows.
    pub fn new(clip_from_world: Mat4, height: u32) -> Self {
        let (lag, shutter) = (Seconds(0.0), Seconds(1.0 / 60.0));
        Self {
            clip_from_world,
            height,
            lag,
            shutter,
            faintest: Fraction(0.12),
            shadow: Fraction(0.5),
        }
    }
}

/// `GrainView` of `shaders/draw/sprite.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct ViewWords {
    pub clip_from_world: [f32; 16],
    pub eye: [f32; 3],
    pub pixel_m: f32,
    pub origin_m: [f32; 2],
    pub cell_m: f32,
    pub lag_s: f32,
    pub shutter_s: f32,
    pub faintest: f32,
    pub first_mote: u32,
    pub clock_s: f32,
    pub motes: [u32; 4],
    pub grains: [u32; 4],
    pub shadow: f32,
    padding: [f32; 3],
}

impl ViewWords {
    pub fn new(view: &View, pool: &Pool) -> Result<Self, Error> {
        let matrix = view.clip_from_world.as_dmat4();
        // The eye is the one point with no x, y or w in clip space.
        let eye = matrix.inverse() * DVec4::Z;
        let eye = (eye.xyz() / eye.w).as_vec3();
        if !eye.is_finite() {
            return Err(Error::BadCamera);
        }
        let height = within("viewport height in pixels", view.height, 1.0..=65536.0)?;
        let (grains, motes) = (pool.grains.window(0), pool.motes.window(pool.grains.capacity));
        let words = |window: Window| [window.base, window.capacity, window.start, window.length];
        Ok(Self {
            clip_from_world: view.clip_from_world.to_cols_array(),
            eye: eye.into(),
            pixel_m: (2.0 / (height * matrix.row(1).xyz().length())) as f32,
            origin_m: pool.grid.origin().into(),
            cell_m: pool.grid.cell().0 as f32,
            lag_s: within("lag in seconds", view.lag.0, 0.0..=0.1)? as f32,
            shutter_s: within("shutter in seconds", view.shutter.0, 0.0..=0.1)? as f32,
            faintest: within("faintest opacity", view.faintest.0, 0.0..=1.0)? as f32,
            first_mote: motes.base,
            clock_s: pool.clock as f32 / TICKS_PER_SECOND as f32,
            motes: words(motes),
            grains: words(grains),
            shadow: within("shadow", view.shadow.0, 0.0..=1.0)? as f32,
            padding: [0.0; 3],
        })
    }

    /// The slots of both windows.
    pub fn slots(&self) -> u32 {
        self.grains[3] + self.motes[3]
    }
}
