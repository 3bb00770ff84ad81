//! Draws what is in the air, over the sand and the sea.

use grains::{Hooks, Pool, Target};
use sandfield::Fraction;

use super::parts::{Bindings, COLOUR, DEPTH};
use super::{Shot, scene};
use crate::Result;
use crate::gpu::Gpu;

pub struct GrainsView {
    renderer: grains::Renderer,
    faintest: Fraction,
}

impl GrainsView {
    pub fn new(gpu: &Gpu, scene: &Bindings) -> Self {
        let wgsl = &scene::link(&[include_str!("../../shaders/grains.wgsl")]);
        let target = Target { colour: COLOUR, depth: Some(DEPTH), sample_count: 1 };
        Self {
            renderer: grains::Renderer::new(
                &gpu.device,
                target,
                Hooks { wgsl, layout: &scene.layout },
            ),
            faintest: Fraction(if gpu.quality().is_modest { 0.25 } else { 0.12 }),
        }
    }

    pub fn prepare(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pool: &mut Pool,
        shot: &Shot,
    ) -> Result<()> {
        let view = grains::View::new(shot.view.clip_from_world(), shot.size[1]);
        self.renderer.prepare(
            encoder,
            pool,
            &grains::View { faintest: self.faintest, lag: sandfield::Seconds(shot.lag_s), ..view },
        )?;
        Ok(())
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pool: &Pool, scene: &Bindings) {
        self.renderer.draw(pass, pool, &scene.group);
    }
}
