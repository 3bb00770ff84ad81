//! Lights a scene of your own: your shader, your render pass, and the sky drawn behind them.
//!
//! `cargo run -p skylut --example shore -- --out sheet.png`

#[path = "../common/mod.rs"]
mod common;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use half::f16;
use image::RgbImage;
use skylut::glam::camera::rh::{proj::directx, view};
use skylut::glam::{Mat4, Vec3};
use skylut::wgpu::util::DeviceExt;
use skylut::{Background, Degrees, Sky, Target, View, direction, wgpu};

const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SAND: Vec3 = Vec3::new(0.5, 0.4, 0.27);

/// Draws a shore at each of several sun elevations, two pictures to a row
#[derive(Parser)]
struct Args {
    /// The sun's heights above the horizon in degrees
    #[arg(long, value_delimiter = ',', default_value = "60,20,5,0,-4,-13")]
    #[arg(allow_hyphen_values = true)]
    sun_elevation: Vec<f32>,
    /// The .png file to write
    #[arg(long, default_value = "shore.png")]
    out: PathBuf,
    /// The width of each picture in pixels, rounded up to a multiple of 32
    #[arg(long, default_value_t = 800, value_parser = clap::value_parser!(u32).range(1..=3840))]
    width: u32,
    /// The camera's bearing in degrees; 90 looks out to sea
    #[arg(long, default_value_t = 90.0, allow_negative_numbers = true)]
    heading: f32,
    /// How far the camera looks up, in degrees
    #[arg(long, default_value_t = 8.0, allow_negative_numbers = true)]
    pitch: f32,
    #[command(flatten)]
    weather: common::Weather,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (device, queue) = common::open_device()?;
    // Rows of a read-back must be a multiple of 256 bytes.
    let width = args.width.next_multiple_of(32);
    let height = width * 9 / 16;
    let forward = direction(Degrees(args.pitch), Degrees(args.heading));
    let clip_from_world = directx::perspective_infinite_reverse(0.9, 16.0 / 9.0, 0.1)
        * view::look_to_mat4(Vec3::ZERO, forward, Vec3::Y);

    let mut sky = Sky::new(&device, args.weather.atmosphere())?;
    let target = Target { colour: COLOUR, depth: Some(DEPTH), sample_count: 1 };
    let background = Background::new(&device, &sky, target);
    let (shore, camera) = shore(&device, &sky, clip_from_world);
    let canvas = Canvas::new(&device, width, height);

    let count = args.sun_elevation.len() as u32;
    let mut sheet = RgbImage::new(width * count.min(2), height * count.div_ceil(2));
    for (index, &elevation) in (0..).zip(&args.sun_elevation) {
        let mut encoder = device.create_command_encoder(&Default::default());
        sky.update(&queue, &mut encoder, &args.weather.conditions(elevation, SAND))?;
        background.prepare(&queue, &mut encoder, &View::new(clip_from_world, width, height))?;

        let mut pass = canvas.begin(&mut encoder);
        pass.set_pipeline(&shore);
        pass.set_bind_group(0, sky.bind_group(), &[]);
        pass.set_bind_group(1, &camera, &[]);
        pass.draw(0..3, 0..1);
        background.draw(&mut pass);
        drop(pass);

        let picture = canvas.read(&device, &queue, encoder)?;
        let (x, y) = (index % 2 * width, index / 2 * height);
        image::imageops::replace(&mut sheet, &picture, x.into(), y.into());
    }
    sheet.save(&args.out).with_context(|| format!("writing {}", args.out.display()))
}

/// A pipeline of our own, with the sky's bind group at 0 and our camera at 1.
fn shore(
    device: &wgpu::Device,
    sky: &Sky,
    clip_from_world: Mat4,
) -> (wgpu::RenderPipeline, wgpu::BindGroup) {
    let source = [skylut::wgsl::LIGHTING, include_str!("shore.wgsl")].concat();
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("shore"),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let camera_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("camera"),
        entries: &[wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        }],
    });
    let matrix = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("camera"),
        contents: bytemuck::bytes_of(&clip_from_world.inverse()),
        usage: wgpu::BufferUsages::UNIFORM,
    });
    let camera = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("camera"),
        layout: &camera_layout,
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: matrix.as_entire_binding() }],
    });
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("shore"),
        layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(sky.bind_group_layout()), Some(&camera_layout)],
            ..Default::default()
        })),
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
            depth_compare: Some(wgpu::CompareFunction::Greater),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        primitive: Default::default(),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    (pipeline, camera)
}

/// Stands in for a window.
struct Canvas {
    colour: wgpu::TextureView,
    depth: wgpu::TextureView,
    staging: wgpu::Buffer,
}

impl Canvas {
    fn new(device: &wgpu::Device, width: u32, height: u32) -> Self {
        let [colour, depth] = [COLOUR, DEPTH].map(|format| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("canvas"),
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        });
        let staging = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("canvas"),
            size: u64::from(8 * width * height),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { colour, depth, staging }
    }

    fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.colour,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    fn read(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        mut encoder: wgpu::CommandEncoder,
    ) -> Result<RgbImage> {
        let texture = self.colour.texture();
        let bytes_per_row = Some(8 * texture.width());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let target = wgpu::TexelCopyBufferInfo { buffer: &self.staging, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), target, texture.size());
        encoder.map_buffer_on_submit(&self.staging, wgpu::MapMode::Read, .., |_| ());
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely())?;
        let pixels: Vec<[f16; 4]> =
            bytemuck::cast_slice(&self.staging.get_mapped_range(..)?).to_vec();
        self.staging.unmap();
        Ok(RgbImage::from_fn(texture.width(), texture.height(), |x, y| {
            let pixel = pixels[(y * texture.width() + x) as usize].map(f32::from);
            common::develop(Vec3::from_slice(&pixel), x, y)
        }))
    }
}
