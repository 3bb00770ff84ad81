//! Shorthand for the wgpu objects that the passes share.

use wgpu::{BindingResource, BindingType, TextureFormat, TextureUsages};

use crate::error::Error;

pub const STORAGE: BindingType =
    buffer_binding(wgpu::BufferBindingType::Storage { read_only: true });
pub const MUTABLE: BindingType =
    buffer_binding(wgpu::BufferBindingType::Storage { read_only: false });
pub const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub const FILTERED: BindingType = texture_binding(true);
pub const UNFILTERED: BindingType = texture_binding(false);

pub const UNFILTERED_LAYERS: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: false },
    view_dimension: wgpu::TextureViewDimension::D2Array,
    multisampled: false,
};

pub const fn written(format: TextureFormat) -> BindingType {
    BindingType::StorageTexture {
        access: wgpu::StorageTextureAccess::WriteOnly,
        format,
        view_dimension: wgpu::TextureViewDimension::D2,
    }
}

const fn buffer_binding(ty: wgpu::BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

const fn texture_binding(filterable: bool) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

pub fn layout(
    device: &wgpu::Device,
    label: &str,
    visibility: wgpu::ShaderStages,
    types: &[BindingType],
) -> wgpu::BindGroupLayout {
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

pub fn bind_group<'a>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &entries,
    })
}

pub fn pipeline_layout(
    device: &wgpu::Device,
    label: &str,
    groups: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some(label),
        bind_group_layouts: groups,
        immediate_size: 0,
    })
}

pub fn shader(device: &wgpu::Device, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

/// Does one job here while another core does a second. A browser's device cannot cross threads.
pub fn both<A, B: wgpu::WasmNotSend>(
    here: impl FnOnce() -> A,
    there: impl FnOnce() -> B + wgpu::WasmNotSend,
) -> (A, B) {
    #[cfg(target_family = "wasm")]
    return (here(), there());
    #[cfg(not(target_family = "wasm"))]
    {
        let mut second = None;
        let first = rayon::in_place_scope(|scope| {
            scope.spawn(|_| second = Some(there()));
            here()
        });
        (first, second.expect("a scope waits for its jobs"))
    }
}

pub fn kernels<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    entry_points: [&str; N],
) -> [wgpu::ComputePipeline; N] {
    entry_points.map(|entry_point| kernel(device, layout, module, entry_point, &[]))
}

pub fn kernel(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    entry_point: &str,
    constants: &[(&str, f64)],
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(&format!("seafield.{entry_point}")),
        layout: Some(layout),
        module,
        entry_point: Some(entry_point),
        compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
        cache: None,
    })
}

/// A zeroed buffer that the queue can write.
pub fn buffer(
    device: &wgpu::Device,
    label: &str,
    size: usize,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

pub fn texture_descriptor(
    label: &str,
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

/// A zeroed texture that shaders can read.
pub fn texture(
    device: &wgpu::Device,
    label: &str,
    size: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&texture_descriptor(label, size, format, usage));
    texture.create_view(&Default::default())
}

pub fn sampler(device: &wgpu::Device, address_mode: wgpu::AddressMode) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("seafield.linear"),
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,

        ..Default::default()
    })
}

/// Checks that a shader can read a caller's texture, and gives its size.
pub fn readable(
    name: &'static str,
    view: &wgpu::TextureView,
    needed: &'static str,
    accepts: impl Fn(TextureFormat) -> bool,
) -> Result<[u32; 2], Error> {
    let texture = view.texture();
    if !texture.usage().contains(TextureUsages::TEXTURE_BINDING) || texture.sample_count() != 1 {
        return Err(Error::UnsuitableTexture {
            name,
            needed: "single-sampled, with TEXTURE_BINDING",
        });
    }
    if !accepts(texture.format()) {
        return Err(Error::UnsuitableTexture { name, needed });
    }
    Ok([texture.width(), texture.height()])
}

pub fn is_filterable(format: TextureFormat) -> bool {
    format.sample_type(None, None) == Some(wgpu::TextureSampleType::Float { filterable: true })
}
