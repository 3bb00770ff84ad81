//! The textures and buffers that every pass shares.

use wgpu::{BindingResource, BufferUsages, TextureDimension, TextureFormat, TextureUsages};

use crate::uniforms::{Air, Frame, SKY_LIGHT_BYTES};

// `air.wgsl` states the first three too.
pub(crate) const TRANSMITTANCE_SIZE: [u32; 3] = [256, 64, 1];
pub(crate) const SCATTERING_SIZE: [u32; 3] = [64, 32, 1];
pub(crate) const SKY_VIEW_SIZE: [u32; 3] = [40, 64, 4];
pub(crate) const DOME_SIZE: u32 = 192;
pub(crate) const WEATHER_SIZE: u32 = 512;
pub(crate) const VOLUME_SIZE: u32 = 64;
const DOME_LEVELS: usize = 5;

/// What a pass can read, numbered as in `bindings.wgsl`.
#[derive(Clone, Copy)]
pub(crate) enum Input {
    Air,
    Frame,
    Clamped,
    Tiled,
    Transmittance,
    Scattering,
    SkyView,
    Weather,
    VolumeNoise,
    ClearDome,
    /// The domes share one binding: a pass picks one.
    CloudyDome,
}

impl Input {
    /// What `clouds` in `clouds.wgsl` reads.
    pub const CLOUDS: [Self; 7] = [
        Self::Air,
        Self::Frame,
        Self::Clamped,
        Self::Tiled,
        Self::Transmittance,
        Self::SkyView,
        Self::Weather,
    ];
}

#[derive(Clone, Debug)]
pub(crate) struct Tables {
    pub air: wgpu::Buffer,
    pub frame: wgpu::Buffer,
    pub light: wgpu::Buffer,
    clamped: wgpu::Sampler,
    pub tiled: wgpu::Sampler,
    pub transmittance: wgpu::TextureView,
    pub scattering: wgpu::TextureView,
    pub sky_view: wgpu::TextureView,
    pub weather: wgpu::TextureView,
    pub volume_noise: wgpu::TextureView,
    pub clear_dome: wgpu::TextureView,
    pub cloudy_dome: wgpu::TextureView,
    pub coarse_dome: wgpu::TextureView,
    pub cloudy_levels: [wgpu::TextureView; DOME_LEVELS],
}

impl Tables {
    pub fn new(device: &wgpu::Device) -> Self {
        let sampler = |address_mode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("skylut"),
                address_mode_u: address_mode,
                address_mode_v: address_mode,
                address_mode_w: address_mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            })
        };
        let noise = |label, size, dimension| {
            let format = TextureFormat::Rgba8Unorm;
            create(device, &wgpu::TextureDescriptor { dimension, format, ..table(label, size) })
        };
        let dome = table("skylut.dome", [DOME_SIZE, DOME_SIZE, 1]);
        let mip_level_count = DOME_LEVELS as u32;
        let cloudy_dome = create(device, &wgpu::TextureDescriptor { mip_level_count, ..dome });
        let written = BufferUsages::STORAGE
            | BufferUsages::UNIFORM
            | BufferUsages::COPY_SRC
            | BufferUsages::COPY_DST;
        Self {
            air: uniform::<Air>(device, "skylut.air"),
            frame: uniform::<Frame>(device, "skylut.frame"),
            light: buffer(device, "skylut.light", SKY_LIGHT_BYTES, written),
            clamped: sampler(wgpu::AddressMode::ClampToEdge),
            tiled: sampler(wgpu::AddressMode::Repeat),
            transmittance: create(device, &table("skylut.transmittance", TRANSMITTANCE_SIZE)),
            scattering: create(device, &table("skylut.scattering", SCATTERING_SIZE)),
            sky_view: create(device, &table("skylut.sky_view", SKY_VIEW_SIZE)),
            weather: noise("skylut.weather", [WEATHER_SIZE, WEATHER_SIZE, 1], TextureDimension::D2),
            volume_noise: noise("skylut.volume_noise", [VOLUME_SIZE; 3], TextureDimension::D3),
            clear_dome: create(device, &dome),
            cloudy_levels: std::array::from_fn(|level| {
                cloudy_dome.texture().create_view(&wgpu::TextureViewDescriptor {
                    base_mip_level: level as u32,
                    mip_level_count: Some(1),
                    ..Default::default()
                })
            }),
            cloudy_dome,
            coarse_dome: create(device, &table("skylut.dome", [DOME_SIZE / 8, DOME_SIZE / 8, 1])),
        }
    }

    /// Binds `inputs` where `bindings.wgsl` has them, and a pass's `own` resources from 10 on.
    pub fn bind(
        &self,
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        inputs: &[Input],
        own: &[BindingResource],
    ) -> wgpu::BindGroup {
        let shared = inputs.iter().map(|&input| self.input(input));
        let entries: Vec<_> = shared
            .chain((10..).zip(own.iter().cloned()))
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let label = Some("skylut");
        device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries: &entries })
    }

    fn input(&self, input: Input) -> (u32, BindingResource<'_>) {
        use BindingResource::{Sampler, TextureView};
        match input {
            Input::Air => (0, self.air.as_entire_binding()),
            Input::Frame => (1, self.frame.as_entire_binding()),
            Input::Clamped => (2, Sampler(&self.clamped)),
            Input::Tiled => (3, Sampler(&self.tiled)),
            Input::Transmittance => (4, TextureView(&self.transmittance)),
            Input::Scattering => (5, TextureView(&self.scattering)),
            Input::SkyView => (6, TextureView(&self.sky_view)),
            Input::Weather => (7, TextureView(&self.weather)),
            Input::VolumeNoise => (8, TextureView(&self.volume_noise)),
            Input::ClearDome => (9, TextureView(&self.clear_dome)),
            Input::CloudyDome => (9, TextureView(&self.cloudy_levels[0])),
        }
    }
}

/// A half-float texture that one pass writes and others sample.
pub(crate) fn table(label: &str, size: [u32; 3]) -> wgpu::TextureDescriptor<'_> {
    let [width, height, depth_or_array_layers] = size;
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: TextureFormat::Rgba16Float,
        usage: TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

pub(crate) fn create(device: &wgpu::Device, table: &wgpu::TextureDescriptor) -> wgpu::TextureView {
    device.create_texture(table).create_view(&Default::default())
}

pub(crate) fn uniform<T>(device: &wgpu::Device, label: &str) -> wgpu::Buffer {
    buffer(device, label, size_of::<T>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST)
}

pub(crate) fn buffer(
    device: &wgpu::Device,
    label: &str,
    size: u64,
    usage: BufferUsages,
) -> wgpu::Buffer {
    let label = Some(label);
    device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
}
