//! The program's own render pass, which reads the snow through `sandfield::wgsl::SAMPLE`.

use std::sync::Arc;

use anyhow::{Context, Result};
use sandfield::glam::camera::rh::{
    proj::directx::perspective_infinite_reverse, view::look_at_mat4,
};
use sandfield::glam::{Vec3, vec3};
use sandfield::{Grid, Surface, gpu, wgpu, wgsl};
use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
use winit::window::Window;

use crate::dozer::Dozer;

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// As many as `PARTS` of `snow.wgsl` has, with 36 vertices each.
const PART_VERTICES: u32 = 9 * 36;

pub struct Screen {
    pub device: wgpu::Device,
    queue: wgpu::Queue,
    window: Arc<Window>,
    canvas: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// `None` while the canvas needs configuring.
    depth: Option<wgpu::TextureView>,
    pipeline: wgpu::RenderPipeline,
    scene: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl Screen {
    pub fn new(
        window: Arc<Window>,
        canvas: wgpu::Surface<'static>,
        adapter: &wgpu::Adapter,
        (device, queue): (wgpu::Device, wgpu::Queue),
        snow: &Surface,
    ) -> Result<Self> {
        let mut config = canvas.get_default_config(adapter, 0, 0).context("no way to present")?;
        config.format = config.format.add_srgb_suffix();
        let module =
            &gpu::shader(&device, "snow", &[wgsl::SAMPLE, include_str!("snow.wgsl")].concat());
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(config.format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let scene = gpu::buffer(&device, "scene", 96, gpu::UNIFORM_USAGE);
        let resources =
            [scene.as_entire_binding(), wgpu::BindingResource::TextureView(snow.heights())];
        let group = gpu::bind(&device, "scene", &pipeline.get_bind_group_layout(0), resources);
        Ok(Self { device, queue, window, canvas, config, depth: None, pipeline, scene, group })
    }

    /// Draws after what `encoder` holds, and submits it even if the window cannot be drawn to.
    pub fn show(&mut self, mut encoder: wgpu::CommandEncoder, grid: Grid, dozer: &Dozer) {
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.max(1));
        let depth = self.depth.take().filter(|_| size == [self.config.width, self.config.height]);
        let depth = depth.unwrap_or_else(|| {
            [self.config.width, self.config.height] = size;
            self.canvas.configure(&self.device, &self.config);
            let depth =
                gpu::describe_texture("depth", size, DEPTH, wgpu::TextureUsages::RENDER_ATTACHMENT);
            self.device.create_texture(&depth).create_view(&Default::default())
        });
        self.window.request_redraw();
        let (Success(frame) | Suboptimal(frame)) = self.canvas.get_current_texture() else {
            self.queue.submit([encoder.finish()]);
            return;
        };

        let target = 0.7 * vec3(dozer.at.x, 0.0, dozer.at.y);
        let camera = perspective_infinite_reverse(0.7, size[0] as f32 / size[1] as f32, 0.1)
            * look_at_mat4(target + vec3(0.0, 9.0, 10.0), target, Vec3::Y);
        let field = [grid.origin().x, grid.origin().y, grid.cell().0 as f32, 0.0];
        let pose = [dozer.at.x, dozer.at.y, dozer.heading, dozer.lift];
        let scene = [&camera.to_cols_array()[..], &field, &pose].concat();
        self.queue.write_buffer(&self.scene, 0, bytemuck::cast_slice(&scene));

        let load = wgpu::LoadOp::Clear(wgpu::Color { r: 0.6, g: 0.68, b: 0.8, a: 1.0 });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, ..Default::default() },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..PART_VERTICES, 0..1);
        pass.draw(0..6 * grid.cell_count() as u32, 1..2);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        self.depth = Some(depth);
    }
}
