//! Short forms of the wgpu calls that every pass makes.

use bytemuck::Pod;
use wgpu::util::{DeviceExt, StagingBelt};
use wgpu::{BindingType, BufferBindingType, BufferUsages};

pub const STORAGE_USAGE: BufferUsages =
    BufferUsages::STORAGE.union(BufferUsages::COPY_SRC).union(BufferUsages::COPY_DST);
pub const UNIFORM_USAGE: BufferUsages = BufferUsages::UNIFORM.union(BufferUsages::COPY_DST);

pub const UNIFORM: BindingType = buffer_binding(BufferBindingType::Uniform, false);
pub const SLIDING_UNIFORM: BindingType = buffer_binding(BufferBindingType::Uniform, true);
pub const READ: BindingType = buffer_binding(BufferBindingType::Storage { read_only: true }, false);
pub const WRITE: BindingType =
    buffer_binding(BufferBindingType::Storage { read_only: false }, false);

const fn buffer_binding(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

/// A layout for compute, with its bindings numbered in order.
pub fn layout(
    device: &wgpu::Device,
    label: &str,
    bindings: &[BindingType],
) -> wgpu::BindGroupLayout {
    layout_in(wgpu::ShaderStages::COMPUTE, device, label, bindings)
}

pub fn layout_in(
    visibility: wgpu::ShaderStages,
    device: &wgpu::Device,
    label: &str,
    bindings: &[BindingType],
) -> wgpu::BindGroupLayout {
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

pub fn bind<'a>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &entries,
    })
}

pub fn bind_buffers(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    buffers: &[&wgpu::Buffer],
) -> wgpu::BindGroup {
    bind(device, label, layout, buffers.iter().map(|buffer| buffer.as_entire_binding()))
}

pub fn buffer(device: &wgpu::Device, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}

pub fn buffer_of<T: Pod>(
    device: &wgpu::Device,
    label: &str,
    contents: &[T],
    usage: BufferUsages,
) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(contents);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some(label),
        contents,
        usage,
    })
}

/// A texture that shaders can read, and that has `usage` besides.
pub fn describe_texture(
    label: &str,
    size: impl Into<[u32; 2]>,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    let [width, height] = size.into();
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

pub fn shader(device: &wgpu::Device, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

pub fn begin<'a>(encoder: &'a mut wgpu::CommandEncoder, label: &str) -> wgpu::ComputePass<'a> {
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
        label: Some(label),
        timestamp_writes: None,
    })
}

pub fn dispatch(
    pass: &mut wgpu::ComputePass,
    pipeline: &wgpu::ComputePipeline,
    groups: impl Into<[u32; 2]>,
) {
    let [x, y] = groups.into();
    pass.set_pipeline(pipeline);
    pass.dispatch_workgroups(x, y, 1);
}

/// Writes to buffers in the encoder's order, which `Queue::write_buffer` would not keep when one
/// encoder holds several ticks.
pub struct Uploader(StagingBelt);

impl Uploader {
    pub fn new(device: &wgpu::Device) -> Self {
        Self(StagingBelt::new(device.clone(), 4096))
    }

    pub fn write<T: Pod>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Buffer,
        offset: u64,
        values: &[T],
    ) {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        if let Some(size) = wgpu::BufferSize::new(bytes.len() as u64) {
            self.0.write_buffer(encoder, target, offset, size).copy_from_slice(bytes);
        }
    }

    /// Must follow the last `write` of each public call, since the caller may submit at any time.
    pub fn finish(&mut self, encoder: &wgpu::CommandEncoder) {
        self.0.finish_and_recall_on_submit(encoder);
    }
}
