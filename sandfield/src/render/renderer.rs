//! Draws a terrain's mesh into the caller's pass.

use wgpu::TextureFormat;

use super::mesh::{INSTANCES, Tiles};
use super::terrain::Terrain;
use super::wgsl;
use crate::gpu;

/// The attachments of the pass that a [`Renderer`] draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// It is given linear light. With `None`, only depth is drawn.
    pub colour: Option<TextureFormat>,
    /// Reversed: clear it to 0.
    pub depth: TextureFormat,
    /// Samples in each pixel.
    pub sample_count: u32,
}

impl Target {
    /// For shading each pixel once, in a pass of your own. Walls take triangles of a few pixels,
    /// which a fragment shader shades several times over.
    pub const DEPTH_ONLY: Self =
        Self { colour: None, depth: TextureFormat::Depth32Float, sample_count: 1 };
}

/// Draws a [`Terrain`] as sand in the plain daylight of its [`View`](super::View). It draws no water.
pub struct Renderer {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    tiles: Tiles,
}

impl Renderer {
    /// Builds the pipeline.
    pub fn new(terrain: &Terrain, target: Target) -> Self {
        let (device, label) = (&terrain.device, "sandfield.ground");
        let (types, resources): (Vec<_>, Vec<_>) = terrain.bindings().into_iter().unzip();
        let layout = gpu::layout_in(wgpu::ShaderStages::VERTEX_FRAGMENT, device, label, &types);
        let module = &gpu::shader(device, label, &wgsl::drawing());
        let targets = [target.colour.map(Into::into)];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: Some(&gpu::pipeline_layout(device, label, &[&layout])),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(INSTANCES)],
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: target.depth,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: target.sample_count,
                ..Default::default()
            },
            fragment: target.colour.map(|_| wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        });
        let group = gpu::bind(device, label, &layout, resources);
        Self { pipeline, group, tiles: terrain.tiles.clone() }
    }

    /// Draws the view that the terrain last prepared, in seven indirect draws. It sets bind group 0.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        self.tiles.draw(pass);
    }
}
