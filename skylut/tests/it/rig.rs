//! One sky for all the tests, and ways to look at it.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use bytemuck::{Pod, Zeroable};
use half::f16;
use skylut::glam::camera::rh::{proj::directx, view};
use skylut::glam::{Vec3, Vec3A};
use skylut::wgpu::{self, TextureFormat};
use skylut::*;
use testkit::gpu;

const MAX_QUERIES: usize = 4096;

/// The side of a drawn picture in pixels.
pub const SIDE: u32 = 128;

/// What `probe.wgsl` found for one query.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Reading {
    pub radiance: Vec3,
    pub shadow: f32,
    pub ambient: Vec3,
    pub exposure: f32,
    pub reflection: Vec3A,
    pub hazed_white: Vec3A,
    pub light_direction: Vec3A,
    pub light_colour: Vec3A,
}

pub struct Rig {
    pub sky: Sky,
    pub background: Background,
    probe: wgpu::ComputePipeline,
    probe_group: wgpu::BindGroup,
    queries: wgpu::Buffer,
    readings: wgpu::Buffer,
}

/// The shared sky in clear air. Software adapters take seconds to compile another.
pub fn rig() -> MutexGuard<'static, Rig> {
    static RIG: LazyLock<Mutex<Rig>> = LazyLock::new(|| Mutex::new(Rig::new()));
    let mut rig = RIG.lock().unwrap_or_else(PoisonError::into_inner);
    rig.sky.set_atmosphere(Atmosphere::EARTH_CLEAR).unwrap();
    rig
}

pub fn towards(elevation: f32, azimuth: f32) -> Vec3 {
    direction(Degrees(elevation), Degrees(azimuth))
}

/// The sun alone at azimuth 90°, with no filter.
pub fn bare(sun_elevation: f32) -> Conditions {
    let fair = Conditions::new(towards(sun_elevation, 90.0));
    Conditions { moon: None, clouds: Clouds::NONE, graduated_filter: 0.0, ..fair }
}

pub fn luminance(colour: impl Into<Vec3>) -> f32 {
    colour.into().dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// Directions spread evenly over the sphere.
pub fn sphere(count: usize) -> Vec<Vec3> {
    let height = |i: usize| 1.0 - (2 * i + 1) as f32 / count as f32;
    (0..count).map(|i| towards(height(i).asin().to_degrees(), i as f32 * 137.507_77)).collect()
}

#[track_caller]
pub fn assert_close(found: impl Into<Vec3>, expected: impl Into<Vec3>, tolerance: f32) {
    let (found, expected) = (found.into(), expected.into());
    let close = (found - expected).abs().cmple(expected.abs() * tolerance).all();
    assert!(close, "{found} is not within {tolerance} of {expected}");
}

impl Rig {
    fn new() -> Self {
        let device = &gpu().device;
        let sky = Sky::new(device, Atmosphere::EARTH_CLEAR).unwrap();
        let depth = Some(TextureFormat::Depth32Float);
        let target = Target { colour: TextureFormat::Rgba16Float, depth, sample_count: 1 };
        let [queries, readings] = [16, size_of::<Reading>()].map(|bytes| {
            use wgpu::BufferUsages as Usage;
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: (bytes * MAX_QUERIES) as u64,
                usage: Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[0, 1].map(|binding| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Storage { read_only: false },
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }),
        });
        let entries = &[(0, &queries), (1, &readings)].map(|(binding, buffer)| {
            wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() }
        });
        let probe_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries,
        });
        let source =
            wgpu::ShaderSource::Wgsl([wgsl::LIGHTING, include_str!("probe.wgsl")].concat().into());
        let probe = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&layout), Some(sky.bind_group_layout())],
                ..Default::default()
            })),
            module: &device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let background = Background::new(device, &sky, target);
        Self { sky, background, probe, probe_group, queries, readings }
    }

    pub fn try_set(&mut self, conditions: Conditions) -> Result<Rebuilt, InputError> {
        gpu().run(|encoder| self.sky.update(&gpu().queue, encoder, &conditions))
    }

    pub fn set(&mut self, conditions: Conditions) -> &mut Self {
        self.try_set(conditions).unwrap();
        self
    }

    /// `amount` is both the roughness and the distance in km.
    pub fn read(&self, places: &[Vec3], amount: f32) -> Vec<Reading> {
        let queries: Vec<_> = places.iter().map(|place| place.extend(amount)).collect();
        gpu().queue.write_buffer(&self.queries, 0, bytemuck::cast_slice(&queries));
        gpu().run(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.probe);
            pass.set_bind_group(0, &self.probe_group, &[]);
            pass.set_bind_group(1, self.sky.bind_group(), &[]);
            pass.dispatch_workgroups(places.len().div_ceil(64) as u32, 1, 1);
        });
        gpu().read_buffer(&self.readings)[..places.len()].to_vec()
    }

    pub fn at(&self, place: Vec3) -> Reading {
        self.read(&[place], 0.0)[0]
    }

    pub fn export(&self, width: u32, contents: Contents) -> Panorama {
        self.sky.export(&gpu().device, &gpu().queue, width, contents).unwrap()
    }

    pub fn draw(&self, forward: Vec3, field_degrees: f32) -> Vec<Vec3> {
        self.draw_behind(forward, field_degrees, 0.0)
    }

    /// The background, drawn over black with the depth buffer cleared to `depth`.
    pub fn draw_behind(&self, forward: Vec3, field_degrees: f32, depth: f32) -> Vec<Vec3> {
        let up = if forward.y.abs() > 0.999 { Vec3::X } else { Vec3::Y };
        let camera = directx::perspective_infinite_reverse(field_degrees.to_radians(), 1.0, 0.1)
            * view::look_to_mat4(Vec3::new(30.0, 5.0, -20.0), forward, up);
        let [colour, depths] =
            [TextureFormat::Rgba16Float, TextureFormat::Depth32Float].map(|format| {
                let texture = gpu().device.create_texture(&wgpu::TextureDescriptor {
                    label: None,
                    size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
                    mip_level_count: 1,
                    sample_count: 1,
                    dimension: wgpu::TextureDimension::D2,
                    format,
                    usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                    view_formats: &[],
                });
                texture.create_view(&Default::default())
            });
        gpu().run(|encoder| {
            self.background.prepare(&gpu().queue, encoder, &View::new(camera, SIDE, SIDE)).unwrap();
            let depth_ops =
                wgpu::Operations { load: wgpu::LoadOp::Clear(depth), ..Default::default() };
            self.background.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &colour,
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &depths,
                    depth_ops: Some(depth_ops),
                    stencil_ops: None,
                }),
                ..Default::default()
            }));
        });
        let pixels = gpu().read_texture::<[f16; 4]>(colour.texture());
        pixels.iter().map(|pixel| Vec3::from_slice(&pixel.map(f32::from))).collect()
    }
}
