//! A field and the land round it, kept ready to draw.

use glam::Vec2;
use wgpu::{AddressMode, BindingResource, BindingType, TextureView, TextureViewDimension};

use super::bake::{self, Kernel, Maps, Sources, Workgroups};
use super::chart::{Chart, Landscape, Untouched};
use super::detail;
use super::mesh::Tiles;
use super::view::{SandView, View};
use crate::error::Error;
use crate::gpu::{self, UNIFORM_USAGE, Uploader};
use crate::surface::Surface;

/// The baked maps and the mesh of a field and its [`Landscape`], as one surface with no seam.
///
/// It takes 28 bytes for each texel and 8 MB besides. There is a texel for each cell, up to 2048
/// along a side, and a margin of up to 256 all round.
pub struct Terrain {
    pub(super) device: wgpu::Device,
    pub(super) tiles: Tiles,
    chart: Chart,
    maps: Maps,
    skin: TextureView,
    details: TextureView,
    clamped: wgpu::Sampler,
    repeating: wgpu::Sampler,
    kernels: Vec<Kernel>,
    listing: wgpu::Buffer,
    view: SandView,
    uniform: wgpu::Buffer,
    uploader: Uploader,
}

impl Terrain {
    /// How many of the [`bindings`](Self::bindings) are enough for shadows. They hold one texture.
    pub const LIGHT_BINDINGS: usize = 3;

    /// Surveys the landscape and makes the sand's textures, on every core. From now on it follows
    /// `surface`.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        surface: &Surface,
        landscape: &Landscape,
    ) -> Result<Self, Error> {
        let chart = Chart::new(surface.grid(), landscape.reach)?;
        let maps = Maps::new(device, &chart);
        let view = SandView::new(&chart);
        let uniform = gpu::buffer_of(device, "sandfield.view", &[view], UNIFORM_USAGE);
        let clamped = sampler(device, AddressMode::ClampToEdge, wgpu::MipmapFilterMode::Nearest);
        let tiles = Tiles::new(device, chart.tiles().element_product());
        let listing = bake::listing(device, &chart);
        let sources = Sources {
            view: &uniform,
            listing: &listing,
            field_heights: surface.heights(),
            clamped: &clamped,
        };
        let (kernels, details) = gpu::both(
            || bake::kernels(device, &chart, &sources, &maps, &tiles),
            || detail::texture(device, queue),
        );
        let mut terrain = Self {
            device: device.clone(),
            skin: surface.skin().clone(),
            repeating: sampler(device, AddressMode::Repeat, wgpu::MipmapFilterMode::Linear),
            uploader: Uploader::new(device),
            chart,
            kernels,
            details,
            tiles,
            maps,
            listing,
            clamped,
            view,
            uniform,
        };
        terrain.set_ground(queue, landscape.ground)?;
        Ok(terrain)
    }

    /// Surveys another [`Landscape::ground`], as far as the first reached. Bind groups stay valid.
    pub fn set_ground(
        &mut self,
        queue: &wgpu::Queue,
        ground: &(dyn Fn(Vec2) -> Untouched + Sync),
    ) -> Result<(), Error> {
        self.maps.lay(queue, &self.chart.survey(ground)?);
        self.view = SandView::new(&self.chart);
        Ok(())
    }

    /// Bakes what has changed in the surface or the sun, and chooses the triangles for a view. A
    /// slow change of light waits its turn, for up to 32 calls.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
    ) -> Result<(), Error> {
        self.view = self.view.next(view)?;
        self.uploader.write(encoder, &self.uniform, 0, &[self.view]);
        self.uploader.finish(encoder);
        encoder.clear_buffer(&self.listing, 0, Some(bake::DISPATCHES_BYTES));
        let mut pass = gpu::begin(encoder, "sandfield.bake");
        for kernel in &self.kernels {
            pass.set_bind_group(0, &kernel.group, &[]);
            pass.set_pipeline(&kernel.pipeline);
            match kernel.workgroups {
                Workgroups::Fixed(size) => pass.dispatch_workgroups(size.x, size.y, 1),
                Workgroups::Listed(at) => pass.dispatch_workgroups_indirect(&self.listing, at),
            }
        }
        Ok(())
    }

    /// What [`wgsl::TERRAIN`](super::wgsl::TERRAIN) declares, in order, for a bind group of your own.
    pub fn bindings(&self) -> [(BindingType, BindingResource<'_>); 8] {
        let texture = |view, filterable, view_dimension| {
            let sample_type = wgpu::TextureSampleType::Float { filterable };
            let ty = BindingType::Texture { sample_type, view_dimension, multisampled: false };
            (ty, BindingResource::TextureView(view))
        };
        let filtering = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        [
            (gpu::UNIFORM, self.uniform.as_entire_binding()),
            (filtering, BindingResource::Sampler(&self.clamped)),
            texture(&self.maps.light, true, TextureViewDimension::D2),
            texture(&self.maps.heights, false, TextureViewDimension::D2),
            texture(&self.maps.shape, true, TextureViewDimension::D2),
            texture(&self.skin, true, TextureViewDimension::D2),
            texture(&self.details, true, TextureViewDimension::D2Array),
            (filtering, BindingResource::Sampler(&self.repeating)),
        ]
    }
}

fn sampler(
    device: &wgpu::Device,
    address_mode: AddressMode,
    mipmap_filter: wgpu::MipmapFilterMode,
) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("sandfield.linear"),
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter,
        ..Default::default()
    })
}
