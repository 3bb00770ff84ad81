//! Draws the glass and the heap with our own shader, then the grains in the same pass.

use anyhow::{Context, Result};
use grains::glam::camera::rh::{proj::directx::perspective_infinite_reverse, view::look_at_mat4};
use grains::glam::{Vec3, vec3};
use grains::sandfield::{self, Field, Fraction, Surface};
use grains::wgpu::util::DeviceExt;
use grains::{Hooks, Pool, Renderer, Target, View, wgpu};

/// A row is a multiple of 256 bytes, as a copy from a texture needs.
const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 768, height: 768, depth_or_array_layers: 1 };
const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const EYE: Vec3 = vec3(0.0, 1.7, 4.6);

pub struct Scene {
    pub neck: Vec3,
    /// The sand in the top of the glass.
    pub left_m3: f32,
    pub points: bool,
}

pub fn take(
    queue: &wgpu::Queue,
    field: &mut Field,
    pool: &mut Pool,
    scene: &Scene,
) -> Result<image::RgbaImage> {
    let (device, grid) = (&field.solver().device().clone(), field.grid());
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut surface = Surface::new(field)?;
    surface.update(&mut encoder, field)?;

    let clip_from_world =
        perspective_infinite_reverse(0.68, 1.0, 0.1) * look_at_mat4(EYE, scene.neck * 0.9, Vec3::Y);
    let uniforms: [&[f32]; 4] = [
        &clip_from_world.to_cols_array(),
        &clip_from_world.inverse().to_cols_array(),
        &EYE.extend(scene.left_m3).to_array(),
        &[grid.origin().x, grid.origin().y, grid.cell().0 as f32, scene.neck.y],
    ];
    let uniforms = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(&uniforms.concat()),
        usage: wgpu::BufferUsages::UNIFORM,
    });
    let (layout, group) = bindings(device, &uniforms, surface.heights(), pool.particles());

    let common = [sandfield::wgsl::SAMPLE, include_str!("scene.wgsl")].concat();
    let hooks = Hooks { wgsl: &[&common, include_str!("hooks.wgsl")].concat(), layout: &layout };
    let target = Target { colour: COLOUR, depth: Some(DEPTH), sample_count: 1 };
    let renderer = Renderer::new(device, target, hooks);
    // Against a dark room even faint grains show, and the table is not sand.
    let (faintest, shadow) = (Fraction(0.02), Fraction(0.0));
    let view = View { faintest, shadow, ..View::new(clip_from_world, SIZE.height) };
    renderer.prepare(&mut encoder, pool, &view)?;

    let [colour, depth] = [COLOUR, DEPTH].map(|format| attachment(device, format));
    let mut pass = begin(&mut encoder, &colour, &depth);
    let glass = [&common, include_str!("glass.wgsl")].concat();
    pass.set_bind_group(0, &group, &[]);
    pass.set_pipeline(&pipeline(device, &layout, &glass, wgpu::PrimitiveTopology::TriangleList));
    pass.draw(0..3, 0..1);
    if scene.points {
        let points = [grains::wgsl::PARTICLE, &common, include_str!("points.wgsl")].concat();
        pass.set_pipeline(&pipeline(device, &layout, &points, wgpu::PrimitiveTopology::PointList));
        pass.draw(0..pool.config().grains, 0..1);
    } else {
        renderer.draw(&mut pass, pool, &group);
    }
    drop(pass);
    download(device, queue, encoder, colour.texture())
}

fn bindings(
    device: &wgpu::Device,
    uniforms: &wgpu::Buffer,
    heights: &wgpu::TextureView,
    particles: &wgpu::Buffer,
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let buffer =
        |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let unfiltered = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: false },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let bound = [
        (buffer(wgpu::BufferBindingType::Uniform), uniforms.as_entire_binding()),
        (unfiltered, wgpu::BindingResource::TextureView(heights)),
        (
            buffer(wgpu::BufferBindingType::Storage { read_only: true }),
            particles.as_entire_binding(),
        ),
    ];
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let (slots, entries): (Vec<_>, Vec<_>) = (0..)
        .zip(bound)
        .map(|(binding, (ty, resource))| {
            let slot = wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            (slot, wgpu::BindGroupEntry { binding, resource })
        })
        .unzip();
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &slots,
    });
    let group = wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries };
    let group = device.create_bind_group(&group);
    (layout, group)
}

fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    source: &str,
    topology: wgpu::PrimitiveTopology,
) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(layout)],
        ..Default::default()
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(COLOUR.into())],
        }),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn attachment(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: SIZE,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// Clears both attachments to zero, which for reversed depth is the far plane.
fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colour: &wgpu::TextureView,
    depth: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: colour,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

fn download(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut encoder: wgpu::CommandEncoder,
    texture: &wgpu::Texture,
) -> Result<image::RgbaImage> {
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(4 * SIZE.width * SIZE.height),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.width), ..Default::default() };
    let target = wgpu::TexelCopyBufferInfo { buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), target, SIZE);
    encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let pixels = buffer.get_mapped_range(..)?.to_vec();
    image::RgbaImage::from_raw(SIZE.width, SIZE.height, pixels).context("too few pixels")
}
