//! What the caller tells the renderer.

use glam::{Mat4, Vec3};

use super::{GpuSea, Shore};
use crate::error::{Error, within};

/// What a [`SeaRenderer`](crate::SeaRenderer) is built from.
#[derive(Clone, Copy, Debug)]
pub struct RendererDescriptor<'a> {
    /// The waves.
    pub sea: &'a GpuSea,
    /// Simulated water, which replaces the waves over its rectangle.
    pub shore: Option<&'a Shore>,
    /// Where light comes from.
    pub lighting: Lighting<'a>,
    /// The pass that [`SeaRenderer::draw`](crate::SeaRenderer::draw) will be called in.
    pub target: Target,
    /// The trade of speed for quality.
    pub detail: Detail,
}

/// The caller's light, as WGSL.
#[derive(Clone, Copy, Debug)]
pub struct Lighting<'a> {
    /// Defines the five hooks below. [`wgsl::DAYLIGHT`](crate::wgsl::DAYLIGHT) describes each.
    /// They run in a compute shader, so they must sample textures at an explicit level.
    /// Other names must not begin with `sea_`, `Sea` or `SEA_`.
    ///
    /// ```wgsl
    /// fn sea_light_direction() -> vec3f
    /// fn sea_light_direct(position: vec3f) -> vec3f
    /// fn sea_light_ambient(position: vec3f) -> vec3f
    /// fn sea_light_sky(direction: vec3f, roughness: f32) -> vec3f
    /// fn sea_light_finish(pixel: SeaPixel) -> vec4f
    /// ```
    pub wgsl: &'a str,
    /// The layout of the hooks' bindings, which are in `@group(0)` and visible to compute. They may
    /// use up to four sampled textures within WebGPU's default limits.
    pub layout: Option<&'a wgpu::BindGroupLayout>,
}

impl Lighting<'static> {
    /// A fixed afternoon sun in a clear sky.
    pub const DAYLIGHT: Self = Self { wgsl: crate::wgsl::DAYLIGHT, layout: None };
}

/// The attachments of a render pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The colour format. The sea writes linear light.
    pub colour: wgpu::TextureFormat,
    /// The depth format, if the pass has one. It receives the scene's depth with the water's.
    pub depth: Option<wgpu::TextureFormat>,
    /// Samples to a pixel. The sea gives them all one value.
    pub sample_count: u32,
}

/// Quality settings. The default is [`Self::HIGH`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// 2 to 8. The mesh's cells are at most the distance over 16 times this; cost goes as its square.
    pub mesh: f32,
    /// 0 to 64 steps in the search for reflections of the scene. With 0, only the sky is reflected.
    pub reflection_steps: u32,
    /// 1 to 8 reads of each ripple and lace texture. More keeps them sharp at a glancing angle.
    pub anisotropy: u32,
}

impl Detail {
    /// For software adapters and weak GPUs.
    pub const LOW: Self = Self { mesh: 2.5, reflection_steps: 6, anisotropy: 1 };
    /// For any other.
    pub const HIGH: Self = Self { mesh: 4.0, reflection_steps: 10, anisotropy: 3 };

    pub(super) fn check(&self) -> Result<(), Error> {
        within("detail.mesh", self.mesh, 2.0..=8.0)?;
        within("detail.reflection_steps", self.reflection_steps, 0.0..=64.0)?;
        within("detail.anisotropy", self.anisotropy, 1.0..=8.0)
    }
}

impl Default for Detail {
    fn default() -> Self {
        Self::HIGH
    }
}

/// A perspective camera above the water, the same that drew the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Right-handed, looking along -z.
    pub view_from_world: Mat4,
    /// Reversed-Z, with depth from 1 at the near plane to 0. It may be jittered or off centre.
    pub clip_from_view: Mat4,
}

/// The colour of the water. Colours are linear RGB. The default is [`Self::CLEAR`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Water {
    /// The rate at which each colour is absorbed, per metre.
    pub absorption: Vec3,
    /// The rate at which light is scattered, per metre. More hides the bed sooner.
    pub murk: f32,
    /// The albedo of what scatters it, near the shore.
    pub shallow_colour: Vec3,
    /// The same in deep water.
    pub deep_colour: Vec3,
    /// The albedo of sand stirred up by the surf.
    pub silt_colour: Vec3,
}

impl Water {
    /// Turquoise over sand and deep blue beyond.
    pub const CLEAR: Self = Self {
        absorption: Vec3::new(0.42, 0.085, 0.06),
        murk: 0.3,
        shallow_colour: Vec3::new(0.015, 0.33, 0.38),
        deep_colour: Vec3::new(0.003, 0.045, 0.115),
        silt_colour: Vec3::new(0.5, 0.45, 0.32),
    };
}

impl Default for Water {
    fn default() -> Self {
        Self::CLEAR
    }
}
