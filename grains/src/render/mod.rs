//! Draws a pool in the caller's pass, with the caller's light.

mod sprites;
mod view;

use sandfield::gpu;

pub(crate) use sprites::Sprites;
use sprites::{Layouts, SLOTS_A_GROUP};
pub use view::View;
pub(crate) use view::ViewWords;

use crate::error::Error;
use crate::kernels::compile;
use crate::pool::Pool;
use crate::wgsl;

/// The attachments of the pass that a [`Renderer`] draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The one colour attachment, which must be blendable. Its alpha gathers their coverage, so it
    /// may be a layer of its own.
    pub colour: wgpu::TextureFormat,
    /// The depth attachment, if any: reversed-Z, tested and never written.
    pub depth: Option<wgpu::TextureFormat>,
    /// The samples in a pixel.
    pub sample_count: u32,
}

/// Your scene's light and ground, as WGSL that defines three functions:
///
/// ```wgsl
/// // Toward the sun; its light after shadows; the sky's light on a level surface.
/// // A white matte surface that faces the sun shows `beam + sky`.
/// fn grain_light(position: vec3f) -> GrainLight { return GrainLight(direction, beam, sky); }
/// // The albedo of sand whose moisture is from 0 to 1.
/// fn grain_sand_colour(moisture: f32) -> vec3f
/// // The height of the ground or water at (x, z), against which particles fade.
/// fn grain_ground_height_m(point: vec2f) -> f32
/// ```
///
/// They run in the vertex stage. Other names that start with `grain_`, `Grain` or `GRAIN_` are taken.
#[derive(Clone, Copy, Debug)]
pub struct Hooks<'a> {
    /// The functions, and any bindings that they need, in group 0.
    pub wgsl: &'a str,
    /// The layout of that group.
    pub layout: &'a wgpu::BindGroupLayout,
}

/// Draws the particles of any pool on its device as soft, lit streaks.
pub struct Renderer {
    mark: wgpu::ComputePipeline,
    gather: wgpu::ComputePipeline,
    draw: wgpu::RenderPipeline,
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Renderer").finish_non_exhaustive()
    }
}

impl Renderer {
    /// Compiles the pipelines. A fault in the hooks is reported by wgpu, as for any shader of yours.
    pub fn new(device: &wgpu::Device, target: Target, hooks: Hooks) -> Self {
        let layouts = Layouts::new(device);
        let listing = [&layouts.list_out, &layouts.list_in];
        let [mark, gather] = compile(device, wgsl::LIST, &listing, &[], ["mark", "gather"]);
        let (source, groups) = ([hooks.wgsl, wgsl::DRAW].concat(), [hooks.layout, &layouts.draw]);
        let module = gpu::shader(device, "grains.draw", &source);
        let layout = gpu::pipeline_layout(device, "grains.draw", &groups);
        let draw = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("grains.draw"),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("grain_vertex"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some("grain_fragment"),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: target.colour,
                    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            depth_stencil: target.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            primitive: Default::default(),
            multisample: wgpu::MultisampleState {
                count: target.sample_count,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        });
        Self { mark, gather, draw }
    }

    /// Lists the particles that a view can see. Call it after the frame's ticks, before [`draw`](Self::draw).
    ///
    /// It returns whether there may be any. If not, nothing was recorded and the pass can be skipped.
    pub fn prepare(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pool: &mut Pool,
        view: &View,
    ) -> Result<bool, Error> {
        let words = ViewWords::new(view, pool)?;
        let sprites = &mut pool.sprites;
        sprites.listed = words.slots() > 0;
        if sprites.listed {
            pool.uploader.write(encoder, &sprites.view, 0, &[words]);
            pool.uploader.finish(encoder);
            encoder.clear_buffer(&sprites.counts, 0, None);
            let mut pass = gpu::begin(encoder, "grains.list");
            pass.set_bind_group(0, &sprites.list_out, &[]);
            pass.set_bind_group(1, &sprites.list_in, &[]);
            for kernel in [&self.mark, &self.gather] {
                gpu::dispatch(&mut pass, kernel, [words.slots().div_ceil(SLOTS_A_GROUP), 1]);
            }
        }
        Ok(sprites.listed)
    }

    /// Blends the listed particles over what is opaque. It sets bind groups 0, to `hooks`, and 1.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, pool: &Pool, hooks: &wgpu::BindGroup) {
        if pool.sprites.listed {
            pass.set_pipeline(&self.draw);
            pass.set_bind_group(0, hooks, &[]);
            pass.set_bind_group(1, &pool.sprites.draw, &[]);
            pass.draw_indirect(&pool.sprites.arguments, 0);
        }
    }
}
