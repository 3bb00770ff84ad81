//! Short forms of wgpu's calls, for kernels of your own that run beside the solver's.
//!
//! Nothing else needs them. They check nothing, so wgpu reports a mistake as it would for the long
//! form. [`wgsl::EXCHANGE`](crate::wgsl::EXCHANGE) has a whole kernel that is built with them.

use bytemuck::Pod;
use wgpu::util::{DeviceExt, StagingBelt};
use wgpu::{BindingType, BufferBindingType, BufferUsages, WasmNotSend, WasmNotSync};

/// For a storage buffer that is also copied both ways.
pub const STORAGE_USAGE: BufferUsages =
    BufferUsages::STORAGE.union(BufferUsages::COPY_SRC).union(BufferUsages::COPY_DST);
/// For a uniform buffer that an [`Uploader`] fills.
pub const UNIFORM_USAGE: BufferUsages = BufferUsages::UNIFORM.union(BufferUsages::COPY_DST);

/// `var<uniform>`.
pub const UNIFORM: BindingType = buffer_binding(BufferBindingType::Uniform, false);
pub(crate) const SLIDING_UNIFORM: BindingType = buffer_binding(BufferBindingType::Uniform, true);
/// `var<storage, read>`.
pub const READ: BindingType = buffer_binding(BufferBindingType::Storage { read_only: true }, false);
/// `var<storage, read_write>`.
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

/// As [`layout`], for other stages. A binding that is written stays visible to compute alone.
pub fn layout_in(
    visibility: wgpu::ShaderStages,
    device: &wgpu::Device,
    label: &str,
    bindings: &[BindingType],
) -> wgpu::BindGroupLayout {
    let entry = |(binding, &ty)| {
        let is_written = matches!(ty, WRITE | BindingType::StorageTexture { .. });
        let visibility = if is_written { wgpu::ShaderStages::COMPUTE } else { visibility };
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
    };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

/// A bind group, with its resources numbered in order.
pub fn bind<'a>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    bind_numbered(device, label, layout, (0..).zip(resources))
}

/// As [`bind`], with the number of each binding given.
pub fn bind_numbered<'a>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    bindings: impl IntoIterator<Item = (u32, wgpu::BindingResource<'a>)>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = bindings.into_iter().map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &entries,
    })
}

/// As [`bind`], for whole buffers.
pub fn bind_buffers(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    buffers: &[&wgpu::Buffer],
) -> wgpu::BindGroup {
    bind(device, label, layout, buffers.iter().map(|buffer| buffer.as_entire_binding()))
}

/// A buffer of `size` zero bytes.
pub fn buffer(device: &wgpu::Device, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}

/// A buffer that starts with `contents`.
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

/// A buffer to copy `contents` from. Being mappable, it needs no second buffer to fill it.
pub(crate) fn staged<T: Pod>(device: &wgpu::Device, contents: &[T]) -> wgpu::Buffer {
    buffer_of(
        device,
        "sandfield.restore",
        contents,
        BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC,
    )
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

/// Compiles WGSL.
pub fn shader(device: &wgpu::Device, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

/// A pipeline layout, with its groups numbered in order.
pub fn pipeline_layout(
    device: &wgpu::Device,
    label: &str,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some(label),
        bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
        immediate_size: 0,
    })
}

/// A compute pipeline that is labelled with its entry point. With no `layout`, it has the shader's.
pub fn kernel(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    entry: &str,
    layout: Option<&wgpu::PipelineLayout>,
    compilation_options: wgpu::PipelineCompilationOptions,
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry),
        layout,
        module,
        entry_point: Some(entry),
        compilation_options,
        cache: None,
    })
}

/// Does one job here while another thread does a second, which shortens the wait for a driver's
/// compiler. A browser's device cannot cross threads, so there they are done in turn.
pub fn both<A, B: WasmNotSend>(
    here: impl FnOnce() -> A,
    there: impl FnOnce() -> B + WasmNotSend,
) -> (A, B) {
    #[cfg(target_family = "wasm")]
    return (here(), there());
    #[cfg(not(target_family = "wasm"))]
    std::thread::scope(|scope| {
        let there = scope.spawn(there);
        (here(), there.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// As [`both`], for one job on each of a few items. The first is done here.
pub fn each<T: WasmNotSend, U: WasmNotSend, const N: usize>(
    items: [T; N],
    job: impl Fn(T) -> U + WasmNotSync,
) -> [U; N] {
    #[cfg(target_family = "wasm")]
    return items.map(job);
    #[cfg(not(target_family = "wasm"))]
    std::thread::scope(|scope| {
        let (job, mut is_first) = (&job, true);
        let begun = items.map(|item| match std::mem::take(&mut is_first) {
            true => Err(item),
            false => Ok(scope.spawn(move || job(item))),
        });
        begun.map(|begun| match begun {
            Err(first) => job(first),
            Ok(other) => other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        })
    })
}

/// Begins a compute pass.
pub fn begin<'a>(encoder: &'a mut wgpu::CommandEncoder, label: &str) -> wgpu::ComputePass<'a> {
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
        label: Some(label),
        timestamp_writes: None,
    })
}

/// Runs a pipeline over a rectangle of workgroups.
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
#[derive(Debug)]
pub struct Uploader(StagingBelt);

impl Uploader {
    /// It grows to the most that is in flight at once, and then creates nothing.
    pub fn new(device: &wgpu::Device) -> Self {
        Self::of(device, 4096)
    }

    /// One whose buffers hold at least so many bytes each.
    pub(crate) fn of(device: &wgpu::Device, bytes: u64) -> Self {
        Self(StagingBelt::new(device.clone(), bytes))
    }

    /// Records a write at `offset` bytes. That and the length must be multiples of 4 bytes.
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

    /// Call it after the last [`write`](Self::write), and before the encoder is submitted.
    pub fn finish(&mut self, encoder: &wgpu::CommandEncoder) {
        self.0.finish_and_recall_on_submit(encoder);
    }
}
