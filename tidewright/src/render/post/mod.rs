//! From scene light to the finished picture: the look, anti-aliasing, the lens and the film.

mod chain;
mod controls;
mod pipelines;

use std::collections::HashMap;

use wgpu::{CommandEncoder, TextureView};

use self::chain::{Chain, Passes, Route};
pub use self::controls::Controls;
use self::pipelines::Pipelines;
use super::Look;
use super::parts::{self, Bindings, Depth, Drawing, Start};
use super::shutter::{Joining, Sample};
use crate::gpu::Gpu;

const PRESENT: &str = include_str!("../../../shaders/post/present.wgsl");

pub struct Post {
    gpu: Gpu,
    pipelines: Pipelines,
    present: wgpu::RenderPipeline,
}

/// The post passes for one size of scene, and what they remember of the last frame.
pub struct Darkroom {
    chain: Chain,
    routes: HashMap<Route, Passes>,
    developed: wgpu::BindGroup,
    is_odd: bool,
}

/// One frame's passes.
pub struct Plan<'a> {
    /// Whether [`join`](Self::join) takes in the air's layer. If not, `develop` lays it on top.
    pub takes_air: bool,
    passes: &'a Passes,
}

impl Post {
    /// The output takes sRGB-encoded values, so `format` must not encode them again.
    pub fn new(gpu: &Gpu, scene: &Bindings, format: wgpu::TextureFormat) -> Self {
        let present = Drawing {
            module: &parts::shader(&gpu.device, "tidewright.present", PRESENT),
            layout: None,
            vertex: "cover",
            fragment: Some(("present", format.into())),
            vertices: None,
            cull: None,
            depth: Depth::Absent,
        };
        let present = present.build(&gpu.device);
        Self { gpu: gpu.clone(), pipelines: Pipelines::new(gpu, scene), present }
    }

    /// Compiles off the frame the two looks that are one step from `look`, which is as far as a
    /// player can go at once. A modest machine has no core to spare for that.
    pub fn foresee_neighbours(&mut self, look: Look) {
        if !self.gpu.quality().is_modest {
            look.neighbours().into_iter().for_each(|look| self.pipelines.foresee(look));
        }
    }

    /// `scene` is its colour, its depth and the layer of what is in the air.
    pub fn darkroom(&self, scene: [&TextureView; 3]) -> Darkroom {
        let chain = Chain::new(&self.gpu.device, scene);
        let bindings = [
            parts::view(&chain.developed),
            wgpu::BindingResource::Sampler(&self.pipelines.clamped),
        ];
        let layout = self.present.get_bind_group_layout(0);
        let developed =
            parts::bind_group(&self.gpu.device, "tidewright.present", &layout, (0..).zip(bindings));
        Darkroom { chain, routes: HashMap::new(), developed, is_odd: false }
    }

    pub fn plan<'a>(
        &mut self,
        darkroom: &'a mut Darkroom,
        look: Look,
        sample: &Sample,
        controls: &Controls,
    ) -> Plan<'a> {
        self.gpu.queue.write_buffer(&self.pipelines.controls, 0, bytemuck::bytes_of(controls));
        darkroom.is_odd ^= true;
        let route = Route {
            look,
            is_still: matches!(sample.joining, Joining::Averages),
            is_defocused: sample.blur_pixels > 0.0,
            has_shafts: controls.shafts > 0.0,
            is_odd: darkroom.is_odd,
        };
        // A turn of the camera can bring the sun into view, and must not have to make anything.
        if !darkroom.routes.contains_key(&route) {
            for [is_odd, has_shafts] in [[false; 2], [false, true], [true, false], [true; 2]] {
                let route = Route { is_odd, has_shafts, ..route };
                darkroom.routes.insert(route, darkroom.chain.passes(&mut self.pipelines, route));
            }
        }
        Plan { takes_air: route.is_painted(), passes: &darkroom.routes[&route] }
    }

    /// Stretches the last picture that was developed over `output`.
    pub fn present(&self, encoder: &mut CommandEncoder, darkroom: &Darkroom, output: &TextureView) {
        let mut pass =
            parts::begin_pass(encoder, "tidewright.present", Some(output), None, Start::Clear);
        pass.set_pipeline(&self.present);
        pass.set_bind_group(0, &darkroom.developed, &[]);
        pass.draw(0..3, 0..1);
    }
}

impl Darkroom {
    /// The last picture that was developed, as `Rgba8Unorm`.
    pub fn picture(&self) -> &wgpu::Texture {
        self.chain.developed.texture()
    }
}

impl Plan<'_> {
    /// Paints the scene in the look, and joins it to the frames before.
    pub fn join(&self, encoder: &mut CommandEncoder) {
        parts::compute(encoder, "tidewright.join", &self.passes.join);
    }

    /// Adds bloom and shafts, and makes the display's colours.
    pub fn develop(&self, encoder: &mut CommandEncoder) {
        parts::compute(encoder, "tidewright.develop", &self.passes.develop);
    }
}

#[cfg(test)]
mod tests {
    use testkit::{Shader, assert_layout};

    use super::*;

    #[test]
    fn shaders_are_valid_and_match_rust() {
        Shader::validate("present", PRESENT);
        for look in Look::all() {
            Shader::validate(look.id(), &pipelines::look_shader(look));
        }
        assert_layout!(
            Shader::validate("post", &pipelines::common_shader()),
            "Controls",
            Controls {
                last_from_clip,
                jitter_pixels,
                sun_uv,
                share,
                ticks,
                blur_pixels,
                focus_depth,
                near_m,
                exposure,
                sky_exposure,
                night,
                bloom,
                shafts,
                grain,
                time_s,
                liveliness
            }
        );
    }
}
