//! The owner of the tables.

use bytemuck::bytes_of;
use glam::Vec3;
use wgpu::{BindingResource, BindingType};

use crate::atmosphere::Atmosphere;
use crate::bake::{Bake, Rebuilt};
use crate::conditions::Conditions;
use crate::error::InputError;
use crate::tables::Tables;
use crate::uniforms::{Air, Frame, Known, SKY_LIGHT_BYTES};

/// An atmosphere's lookup tables, and the bind group through which shaders read its light.
///
/// It holds about 3 MB of textures. Shaders see black until the first [`update`](Self::update).
pub struct Sky {
    pub(crate) tables: Tables,
    bake: Bake,
    layout: wgpu::BindGroupLayout,
    bind_group: wgpu::BindGroup,
    atmosphere: Atmosphere,
    /// What the tables were last built from.
    baked: Option<(Atmosphere, Frame)>,
    /// Compiled by the first export, as most programs never make one.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) panorama: std::sync::OnceLock<wgpu::ComputePipeline>,
}

impl Sky {
    /// Makes the textures and pipelines. The device needs no features beyond WebGPU's defaults.
    pub fn new(device: &wgpu::Device, atmosphere: Atmosphere) -> Result<Self, InputError> {
        atmosphere.validate()?;
        let tables = Tables::new(device);
        let (layout, bind_group) = share(device, &tables);
        let bake = Bake::new(device, &tables);
        Ok(Self {
            tables,
            bake,
            layout,
            bind_group,
            atmosphere,
            baked: None,
            #[cfg(not(target_arch = "wasm32"))]
            panorama: Default::default(),
        })
    }

    /// The atmosphere in use.
    pub fn atmosphere(&self) -> &Atmosphere {
        &self.atmosphere
    }

    /// Changes the atmosphere from the next update on. Bind groups stay valid.
    pub fn set_atmosphere(&mut self, atmosphere: Atmosphere) -> Result<(), InputError> {
        atmosphere.validate()?;
        self.atmosphere = atmosphere;
        Ok(())
    }

    /// Records the passes that bring the tables up to date, and only those.
    ///
    /// Call it before anything in `encoder` reads the sky, and submit `encoder` before the next
    /// call: the conditions go through `queue`, so a submission sees only the latest.
    pub fn update(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        conditions: &Conditions,
    ) -> Result<Rebuilt, InputError> {
        let frame = Frame::new(&self.atmosphere, &conditions.checked()?);
        let kept = self.baked.filter(|(air, _)| *air == self.atmosphere).map(|(_, frame)| frame);
        let stale = Rebuilt {
            noise: self.baked.is_none(),
            atmosphere: kept.is_none(),
            sky_view: kept.is_none_or(|old| old.sky_view_inputs() != frame.sky_view_inputs()),
            lighting: kept.is_none_or(|old| old.lighting_inputs() != frame.lighting_inputs()),
        };
        if stale.atmosphere {
            queue.write_buffer(&self.tables.air, 0, bytes_of(&Air::new(&self.atmosphere)));
        }
        if kept != Some(frame) {
            queue.write_buffer(&self.tables.frame, 0, bytes_of(&frame));
        }
        if stale.lighting {
            queue.write_buffer(
                &self.tables.light,
                0,
                bytes_of(&Known::new(&self.atmosphere, &frame)),
            );
        }
        self.bake.encode(encoder, stale);
        self.baked = Some((self.atmosphere, frame));
        Ok(stale)
    }

    /// The factor from cd/m² to the values that shaders see, as of the last update (1 before it).
    ///
    /// Multiply your own physical lights by it.
    pub fn exposure(&self) -> f32 {
        self.frame().map_or(1.0, |frame| frame.exposure)
    }

    /// The unit vector towards the key light as of the last update (up before it): what
    /// `sky_light_direction()` returns, and where shadows should come from.
    ///
    /// It jumps from the sun to the moon when the sun is 1° below the horizon and neither lights
    /// the ground. It can point below the horizon; the light's colour is then black.
    pub fn light_direction(&self) -> Vec3 {
        self.frame().map_or(Vec3::Y, |frame| frame.key.direction)
    }

    /// The layout of [`bind_group`](Self::bind_group), visible to every shader stage.
    ///
    /// It takes one uniform buffer, one sampler and three textures from a stage's limits.
    pub fn bind_group_layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// What [`wgsl::LIGHTING`](crate::wgsl::LIGHTING) reads. Set it at the index `SKY_GROUP`.
    pub fn bind_group(&self) -> &wgpu::BindGroup {
        &self.bind_group
    }

    /// The type and the resource of each binding in [`bind_group`](Self::bind_group), from 0 on.
    ///
    /// When bind groups run short, build one of your own that starts with these.
    pub fn bindings(&self) -> [(BindingType, BindingResource<'_>); 5] {
        bindings(&self.tables)
    }

    pub(crate) fn frame(&self) -> Option<&Frame> {
        self.baked.as_ref().map(|(_, frame)| frame)
    }
}

impl std::fmt::Debug for Sky {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sky").field("atmosphere", &self.atmosphere).finish_non_exhaustive()
    }
}

/// The bindings of `shared/lighting.wgsl`.
fn bindings(tables: &Tables) -> [(BindingType, BindingResource<'_>); 5] {
    let uniform = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: wgpu::BufferSize::new(SKY_LIGHT_BYTES),
    };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let texture = BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    [
        (uniform, tables.light.as_entire_binding()),
        (sampler, BindingResource::Sampler(&tables.tiled)),
        (texture, BindingResource::TextureView(&tables.clear_dome)),
        (texture, BindingResource::TextureView(&tables.cloudy_dome)),
        (texture, BindingResource::TextureView(&tables.weather)),
    ]
}

fn share(device: &wgpu::Device, tables: &Tables) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE;
    let (slots, entries): (Vec<_>, Vec<_>) = (0..)
        .zip(bindings(tables))
        .map(|(binding, (ty, resource))| {
            let slot = wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            (slot, wgpu::BindGroupEntry { binding, resource })
        })
        .unzip();
    let label = Some("skylut.lighting");
    let layout = device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &slots });
    let group = wgpu::BindGroupDescriptor { label, layout: &layout, entries: &entries };
    let bind_group = device.create_bind_group(&group);
    (layout, bind_group)
}
