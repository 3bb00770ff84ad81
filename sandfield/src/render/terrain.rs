//! A field and the land round it, kept ready to draw.

use wgpu::{AddressMode, BindingResource, BindingType, TextureView, TextureViewDimension};

use super::bake::{self, Kernel, Maps, Sources, Workgroups};
use super::chart::{Chart, Landscape};
use super::detail;
use super::mesh::Tiles;
use super::view::{SandView, View};
use crate::error::Error;
use crate::field::Field;
use crate::gpu::{self, UNIFORM_USAGE, Uploader};
use crate::surface::Surface;

/// The baked maps and the mesh of a field and its [`Landscape`], as one surface with no seam.
///
/// It takes 32 bytes for each texel and 8 MB besides. There is a texel for each cell, up to 2048
/// along a side, and a margin of up to 256 all round.
pub struct Terrain {
    pub(super) device: wgpu::Device,
    pub(super) tiles: Tiles,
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
    /// `surface`, which must be of `field`'s grid.
    pub fn new(
        queue: &wgpu::Queue,
        field: &Field,
        surface: &Surface,
        landscape: &Landscape,
    ) -> Result<Self, Error> {
        if field.grid() != surface.grid {
            return Err(Error::OtherGrid("surface"));
        }
        let device = field.solver().device();
        let chart = Chart::new(field.grid(), landscape.reach)?;
        let maps = Maps::new(device, queue, chart.size(), &chart.survey(landscape)?);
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
        Ok(Self {
            kernels: bake::kernels(device, &chart, &sources, &maps, &tiles),
            device: device.clone(),
            skin: surface.skin().clone(),
            details: detail::texture(device, queue),
            repeating: sampler(device, AddressMode::Repeat, wgpu::MipmapFilterMode::Linear),
            uploader: Uploader::new(device),
            tiles,
            maps,
            listing,
            clamped,
            view,
            uniform,
        })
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
