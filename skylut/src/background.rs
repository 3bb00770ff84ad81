//! The pass that draws the sky itself.

use bytemuck::bytes_of;
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4Swizzles};
use wgpu::BindingResource::TextureView;

use crate::error::{InputError, within};
use crate::kernel::{self, Kernel};
use crate::shaders;
use crate::sky::Sky;
use crate::tables::{self, Input};
use crate::uniforms::{Camera, padded};

/// The most texels that clouds are marched at: half of 4K each way.
const CLOUD_CAPACITY: UVec2 = UVec2::new(1920, 1080);

/// The attachments of the render pass that a [`Background`] draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The one colour attachment. Values are linear and pass 1, so `Rgba16Float` suits.
    pub colour: wgpu::TextureFormat,
    /// The depth attachment, if any. It must be reversed-Z, cleared to 0.
    pub depth: Option<wgpu::TextureFormat>,
    /// Samples for each pixel.
    pub sample_count: u32,
}

/// A perspective camera. Only where it looks matters: the sky is always seen from the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Projection times view.
    pub clip_from_world: Mat4,
    /// The viewport in pixels, 1 to 65,536 each way.
    pub size: UVec2,
    /// The clouds' resolution as a share of `size`, 0.05 to 1, and at most 1920 x 1080.
    /// Their cost goes with its square.
    pub cloud_scale: f32,
}

impl View {
    /// A view with clouds at half resolution.
    pub fn new(clip_from_world: Mat4, width: u32, height: u32) -> Self {
        Self { clip_from_world, size: UVec2::new(width, height), cloud_scale: 0.5 }
    }

    fn cloud_size(&self, capacity: UVec2) -> Vec2 {
        (self.size.as_vec2() * self.cloud_scale).ceil().max(Vec2::ONE).min(capacity.as_vec2())
    }

    fn camera(&self, capacity: UVec2) -> Result<Camera, InputError> {
        within("size.x", self.size.x as f32, 1.0..=65536.0)?;
        within("size.y", self.size.y as f32, 1.0..=65536.0)?;
        within("cloud_scale", self.cloud_scale, 0.05..=1.0)?;
        // Clip x, y and w are linear in a direction, whatever the depth convention.
        let [x, y, z] = [0, 1, 2].map(|column| self.clip_from_world.col(column).xyw());
        let device_from_ray = Mat3::from_cols(x, y, z);
        if !device_from_ray.determinant().is_normal() {
            return Err(InputError::NotAPerspective);
        }
        let ray_from_device = device_from_ray.inverse();
        let half_height =
            (ray_from_device * Vec3::Y).length() / (ray_from_device * Vec3::Z).length();
        let (size, cloud_size) = (self.size.as_vec2(), self.cloud_size(capacity));
        Ok(Camera {
            ray_from_device: padded(ray_from_device),
            cloud_size,
            pixel_angle: 2.0 * half_height / size.y,
            cloud_pixel_angle: 2.0 * half_height / cloud_size.y,
        })
    }
}

/// Draws sky, sun, moon, stars and clouds behind a scene, pre-exposed.
///
/// It serves one view a submission, and holds a picture of its clouds: 17 MB, until it is
/// [fitted](Self::fit).
#[derive(Debug)]
pub struct Background {
    camera: wgpu::Buffer,
    capacity: UVec2,
    clouds: Kernel,
    pipeline: wgpu::RenderPipeline,
    bind_group: wgpu::BindGroup,
}

impl Background {
    /// Makes the pipelines that draw `sky` into `target`.
    pub fn new(device: &wgpu::Device, sky: &Sky, target: Target) -> Self {
        let march = shaders::VIEW_CLOUDS.compute(device, "main");
        Self::bind(device, sky, (march, pipeline(device, target)), CLOUD_CAPACITY)
    }

    /// Keeps only the memory that a view of this size and cloud scale needs. A larger one then gets
    /// clouds no finer than this one's. It compiles nothing.
    pub fn fit(&mut self, device: &wgpu::Device, sky: &Sky, view: &View) {
        let capacity = view.cloud_size(CLOUD_CAPACITY).as_uvec2();
        // The march writes whole workgroups.
        let capacity = capacity.map(|texels| texels.next_multiple_of(8));
        let pipelines = (self.clouds.pipeline.clone(), self.pipeline.clone());
        *self = Self::bind(device, sky, pipelines, capacity);
    }

    fn bind(
        device: &wgpu::Device,
        Sky { tables, .. }: &Sky,
        (march, pipeline): (wgpu::ComputePipeline, wgpu::RenderPipeline),
        capacity: UVec2,
    ) -> Self {
        use Input::*;
        let camera = tables::uniform::<Camera>(device, "skylut.camera");
        let size = capacity.extend(1).to_array();
        let picture = tables::create(device, &tables::table("skylut.view_clouds", size));
        let own =
            [camera.as_entire_binding(), TextureView(&picture), tables.light.as_entire_binding()];
        let inputs = [&Input::CLOUDS[..], &[VolumeNoise, ClearDome]].concat();
        let clouds = Kernel::new(device, march, tables, &inputs, &own[..2]);
        let inputs = [Air, Frame, Clamped, Tiled, Transmittance, VolumeNoise, ClearDome];
        let bind_group = tables.bind(device, &pipeline.get_bind_group_layout(0), &inputs, &own);
        Self { camera, capacity, clouds, pipeline, bind_group }
    }

    /// Records the march of the clouds in `view`. Call it each frame, after [`Sky::update`] and
    /// before the render pass. Only the part of the view above the horizon costs anything.
    pub fn prepare(
        &self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
    ) -> Result<(), InputError> {
        let camera = view.camera(self.capacity)?;
        queue.write_buffer(&self.camera, 0, bytes_of(&camera));
        let [columns, rows] = camera.cloud_size.as_uvec2().to_array().map(|size| size.div_ceil(8));
        // A branch would not spare Mesa 22.3 the rows under the horizon. One more feeds the filter.
        let [across, up, ahead] = camera.ray_from_device.map(|column| column.y);
        let has_sky = |row: &u32| {
            across.abs() + up * (1.0 - 16.0 * *row as f32 / camera.cloud_size.y) + ahead > 0.0
        };
        let groups = [(0..=rows).rfind(has_sky).map_or(0, |row| rows.min(row + 2)), columns, 1];
        self.clouds.dispatch(&mut kernel::begin(encoder, "skylut.view_clouds"), groups);
        Ok(())
    }

    /// Draws on the far plane, and leaves its own pipeline and bind group 0 set.
    ///
    /// Draw it after opaque things: the depth test then skips every covered pixel.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn pipeline(device: &wgpu::Device, target: Target) -> wgpu::RenderPipeline {
    let module = &shaders::BACKGROUND.compile(device);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(shaders::BACKGROUND.label),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: target.depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(false),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: target.sample_count, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target.colour.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}
