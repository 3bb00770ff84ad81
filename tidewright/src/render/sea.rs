//! Draws the sea, and the simulated water on the beach, over the opaque scene.

use glam::Vec2;
use seafield::{
    Detail, GpuSea, Lighting, Metres, RendererDescriptor, SeaRenderer, Seconds, Shore,
    ShoreDescriptor, Water,
};
use wgpu::{CommandEncoder, TextureView};

use super::parts::{Bindings, COLOUR, DEPTH};
use super::scene;
use crate::camera::View;
use crate::clock::TICK_RATE;
use crate::content::BEACH_SIDE_M;
use crate::gpu::Gpu;
use crate::{Result, World};

/// How far in from the -x, -z, +x and +z sides the open sea fades into the simulated water.
const BANDS: [Metres; 4] = [Metres(6.0), Metres(0.0), Metres(6.0), Metres(6.0)];

pub fn hooks() -> String {
    scene::link(&[include_str!("../../shaders/sea.wgsl")])
}

pub struct SeaView {
    gpu: Gpu,
    waves: GpuSea,
    shore: Shore,
    renderer: SeaRenderer,
    /// The tick that the foam has reached.
    followed: u64,
}

/// Follows the water of a field's surface.
pub fn shore(gpu: &Gpu, surface: &sandfield::Surface) -> Result<Shore> {
    let (heights, flow, size) = (surface.heights(), surface.flow(), Vec2::splat(BEACH_SIDE_M));
    let shore = ShoreDescriptor { heights, flow, origin: -size / 2.0, size, bands: BANDS };
    Ok(Shore::new(&gpu.device, &shore)?)
}

impl SeaView {
    pub fn new(gpu: &Gpu, shore: Shore, light: &wgpu::BindGroupLayout) -> Result<Self> {
        let Gpu { device, queue, .. } = gpu;
        let waves = GpuSea::new(device, queue, &crate::world::blank_waves()?);
        let descriptor = RendererDescriptor {
            sea: &waves,
            shore: Some(&shore),
            lighting: Lighting { wgsl: &hooks(), layout: Some(light) },
            target: seafield::Target { colour: COLOUR, depth: Some(DEPTH), sample_count: 1 },
            detail: if gpu.quality().is_modest { Detail::LOW } else { Detail::HIGH },
        };
        let renderer = SeaRenderer::new(device, queue, &descriptor)?;
        Ok(Self { gpu: gpu.clone(), waves, shore, renderer, followed: 0 })
    }

    pub fn turn_to(&mut self, world: &World) {
        self.shore.clear(&self.gpu.queue);
        self.followed = world.ticks();
    }

    pub fn set_scene(&mut self, colour: &TextureView, depth: &TextureView) -> Result<()> {
        Ok(self.renderer.set_scene(&self.gpu.device, colour, depth)?)
    }

    /// Where there is foam and surf.
    pub fn marks(&self) -> &TextureView {
        self.shore.marks()
    }

    /// Moves the foam on to the world's present tick. The field's surface must be up to date.
    pub fn follow(&mut self, encoder: &mut CommandEncoder, world: &World) {
        let ticks =
            world.ticks().saturating_sub(std::mem::replace(&mut self.followed, world.ticks()));
        self.shore.step(&self.gpu.queue, encoder, Seconds(ticks as f64 / f64::from(TICK_RATE)));
    }

    /// Call it once the opaque scene has been drawn.
    pub fn prepare(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &World,
        view: &View,
        light: &Bindings,
    ) -> Result<()> {
        self.waves.update(&self.gpu.queue, world.waves())?;
        let view = seafield::View {
            view_from_world: view.view_from_world,
            clip_from_view: view.clip_from_view,
        };
        Ok(self.renderer.prepare(
            &self.gpu.queue,
            encoder,
            world.waves(),
            &view,
            &Water::CLEAR,
            Some(&light.group),
        )?)
    }

    /// Draws the water over the scene, which the pass must hold.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.renderer.draw(pass);
    }
}
