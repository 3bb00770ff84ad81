//! Draws the campaign's marks: the high-water line, and the limit of the beach that scores.

use glam::{Vec2, vec2};
use wgpu::{BufferUsages, TextureView};

use super::parts::{self, Bindings, COLOUR, Depth, Drawing, Start};
use super::{Overlay, scene};
use crate::World;
use crate::content::{BEACH_SIDE_M, Coast};
use crate::gpu::Gpu;

const LABEL: &str = "tidewright.marks";
const BEACH_TEXELS: u32 = 128;

fn shader() -> String {
    scene::link(&[include_str!("../../shaders/marks.wgsl")])
}

pub struct Marks {
    gpu: Gpu,
    levels: wgpu::Buffer,
    beach: TextureView,
    groups: [wgpu::BindGroup; 2],
    depth_layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

impl Marks {
    pub fn new(gpu: &Gpu, scene: &Bindings) -> Self {
        let device = &gpu.device;
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let levels = parts::buffer(device, LABEL, &[0.0_f32; 4], usage);
        let (format, usage) = (wgpu::TextureFormat::Rgba32Float, wgpu::TextureUsages::COPY_DST);
        let beach = parts::texture(device, LABEL, [BEACH_TEXELS; 2], format, usage);
        let own = vec![
            (parts::UNIFORM, levels.as_entire_binding()),
            (parts::UNFILTERED, parts::view(&beach)),
        ];
        let own = Bindings::new(device, LABEL, own);
        let depth_layout = parts::layout(device, LABEL, [parts::UNFILTERED]);
        let layouts = [&scene.layout, &own.layout, &depth_layout];
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let drawing = Drawing {
            module: &parts::shader(device, LABEL, &shader()),
            layout: Some(&parts::pipeline_layout(device, LABEL, &layouts)),
            vertex: "cover_screen",
            fragment: Some(("draw_marks", wgpu::ColorTargetState { blend, ..COLOUR.into() })),
            vertices: None,
            cull: None,
            depth: Depth::Absent,
        };
        let (pipeline, groups) = (drawing.build(device), [scene.group.clone(), own.group]);
        Self { gpu: gpu.clone(), levels, beach, groups, depth_layout, pipeline }
    }

    pub fn turn_to(&self, coast: &Coast) {
        let (beach, texels) = (self.beach.texture(), survey(coast));
        let bytes_per_row = Some(BEACH_TEXELS * size_of_val(&texels[0]) as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let bytes = bytemuck::cast_slice(&texels);
        self.gpu.queue.write_texture(beach.as_image_copy(), bytes, layout, beach.size());
    }

    /// The group through which [`draw`](Self::draw) reads the scene's depth.
    pub fn over(&self, depth: &TextureView) -> wgpu::BindGroup {
        parts::bind_group(&self.gpu.device, LABEL, &self.depth_layout, [(0, parts::view(depth))])
    }

    /// Blends them into a premultiplied `layer`, so that they show in every look.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        (world, overlay): (&World, &Overlay),
        depth: &wgpu::BindGroup,
        layer: &TextureView,
    ) {
        let Some(high_water_m) = overlay.high_water_m else { return };
        let levels = [high_water_m, world.reach_m().unwrap_or(1e3)];
        self.gpu.queue.write_buffer(&self.levels, 0, bytemuck::bytes_of(&levels));
        let mut pass = parts::begin_pass(encoder, LABEL, Some(layer), None, Start::Keep);
        pass.set_pipeline(&self.pipeline);
        let groups = self.groups.iter().chain([depth]);
        (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        pass.draw(0..3, 0..1);
    }
}

/// The texture `beach` of `marks.wgsl`.
fn survey(coast: &Coast) -> Vec<[f32; 4]> {
    let texel_m = BEACH_SIDE_M / BEACH_TEXELS as f32;
    let texel = |n: u32| {
        let place = vec2((n % BEACH_TEXELS) as f32, (n / BEACH_TEXELS) as f32) + 0.5;
        let point = place * texel_m - BEACH_SIDE_M / 2.0;
        let [here, along, out] =
            [Vec2::ZERO, Vec2::X, Vec2::Y].map(|way| coast.surface_m(point + way * 0.05));
        [(along - here) / 0.05, (out - here) / 0.05, here, 0.0]
    };
    (0..BEACH_TEXELS * BEACH_TEXELS).map(texel).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shader_is_valid() {
        testkit::Shader::validate("marks", &super::shader());
    }
}
