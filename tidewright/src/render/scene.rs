//! The one bind group that lights everything: the sky, the frame and the baked ground.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3};
use sandfield::render::{Terrain, wgsl};

use super::parts::{self, Bindings, FILTERED, SAMPLER, UNIFORM};

/// `Frame` of `frame.wgsl`, where the fields are described.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Frame {
    pub clip_from_world: Mat4,
    pub world_from_clip: Mat4,
    pub eye: Vec3,
    pub pixel_m: f32,
    pub light_direction: Vec3,
    pub sea_level_m: f32,
    pub time_s: f32,
    pub ornament_time_s: f32,
    pub jitter: Vec2,
    pub sun_direction: Vec3,
    pub night: f32,
    pub glitter: f32,
    pub padding: [f32; 3],
}

/// `own` after the WGSL that reads the scene's bind group at index 0: `frame`, and the
/// functions named `sky_`, `light_`, `facts_`, `sand_` and `ground_`.
pub fn link(own: &[&str]) -> String {
    let scene = concat!(
        include_str!("../../shaders/frame.wgsl"),
        include_str!("../../shaders/facts.wgsl"),
        include_str!("../../shaders/scene.wgsl"),
        include_str!("../../shaders/ground/sample.wgsl"),
        include_str!("../../shaders/toys/stage.wgsl"),
        include_str!("../../shaders/toys/light.wgsl"),
    );
    [skylut::wgsl::LIGHTING, wgsl::TERRAIN, wgsl::MATERIAL, scene, &own.concat()].concat()
}

/// The bind group, in two lengths.
pub struct Scene {
    /// Everything.
    pub whole: Bindings,
    /// Only the light, in four textures: enough for `sky_`, `light_` and `ground_sunlight`.
    pub light: Bindings,
}

impl Scene {
    /// The layout of [`light`](Self::light), which can be had before there is a terrain.
    pub fn light_layout(device: &wgpu::Device, sky: &skylut::Sky) -> wgpu::BindGroupLayout {
        let terrain: [_; Terrain::LIGHT_BINDINGS] = [UNIFORM, SAMPLER, FILTERED];
        let types = sky.bindings().map(|(ty, _)| ty).into_iter().chain([UNIFORM]).chain(terrain);
        parts::layout(device, "tidewright.light", types)
    }

    pub fn new(
        device: &wgpu::Device,
        sky: &skylut::Sky,
        frame: &wgpu::Buffer,
        terrain: &Terrain,
        stage: &super::toys::Stage,
    ) -> Self {
        let mut bindings = sky.bindings().to_vec();
        bindings.push((UNIFORM, frame.as_entire_binding()));
        let short = bindings.len() + Terrain::LIGHT_BINDINGS;
        bindings.extend(terrain.bindings());
        let light = Bindings::new(device, "tidewright.light", bindings[..short].to_vec());
        bindings.extend(stage.bindings());
        Self { whole: Bindings::new(device, "tidewright.scene", bindings), light }
    }
}
