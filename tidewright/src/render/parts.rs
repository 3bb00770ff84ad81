//! The defaults that every pass here shares, on top of `sandfield::gpu`.

use sandfield::gpu;
pub use sandfield::gpu::{
    UNIFORM, bind_numbered as bind_group, buffer_of as buffer, describe_texture, pipeline_layout,
    shader,
};
use wgpu::{BindingResource, Device, TextureFormat, TextureUsages, TextureView};

/// Linear, pre-exposed scene light.
pub const COLOUR: TextureFormat = TextureFormat::Rgba16Float;
/// Reversed: cleared to 0, and greater is nearer.
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// A texture that shaders can read, and that has `usage` besides.
pub fn texture(
    device: &Device,
    label: &str,
    size: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureView {
    let texture = device.create_texture(&describe_texture(label, size, format, usage));
    texture.create_view(&Default::default())
}

pub fn linear_sampler(device: &Device) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("tidewright.linear"),
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    })
}

pub fn view(texture: &TextureView) -> BindingResource<'_> {
    BindingResource::TextureView(texture)
}

pub const SAMPLER: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub const FILTERED: wgpu::BindingType = sampled(true, wgpu::TextureViewDimension::D2);
pub const UNFILTERED: wgpu::BindingType = sampled(false, wgpu::TextureViewDimension::D2);

pub const fn sampled(
    filterable: bool,
    view_dimension: wgpu::TextureViewDimension,
) -> wgpu::BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable };
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// Numbers the bindings in order from 0, and shows each to every stage that may have it.
pub fn layout(
    device: &Device,
    label: &str,
    types: impl IntoIterator<Item = wgpu::BindingType>,
) -> wgpu::BindGroupLayout {
    let stages = wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE;
    gpu::layout_in(stages, device, label, &Vec::from_iter(types))
}

/// A bind group with its layout.
#[derive(Clone)]
pub struct Bindings {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
}

impl Bindings {
    /// Numbers the bindings in order from 0.
    pub fn new(
        device: &Device,
        label: &str,
        bindings: Vec<(wgpu::BindingType, BindingResource)>,
    ) -> Self {
        let layout = layout(device, label, bindings.iter().map(|&(ty, _)| ty));
        let resources = bindings.into_iter().map(|(_, resource)| resource);
        let group = gpu::bind(device, label, &layout, resources);
        Self { layout, group }
    }
}

/// With no `layout`, it is taken from the shader.
pub fn compute_pipeline(
    device: &Device,
    module: &wgpu::ShaderModule,
    entry: &str,
    layout: Option<&wgpu::PipelineLayout>,
) -> wgpu::ComputePipeline {
    gpu::kernel(device, module, entry, layout, Default::default())
}

/// Compiles one entry point of `source`.
pub fn kernel(
    device: &Device,
    source: &str,
    entry: &str,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::ComputePipeline {
    let layout = pipeline_layout(device, entry, groups);
    compute_pipeline(device, &shader(device, entry, source), entry, Some(&layout))
}

/// A compute pipeline, ready to run.
pub struct Kernel {
    pub pipeline: wgpu::ComputePipeline,
    pub groups: Vec<wgpu::BindGroup>,
    pub workgroups: [u32; 2],
}

impl Kernel {
    pub fn run(&self, pass: &mut wgpu::ComputePass) {
        (0..).zip(&self.groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        gpu::dispatch(pass, &self.pipeline, self.workgroups);
    }
}

/// Enough workgroups of 8 x 8 for a thread at each texel.
pub fn workgroups_over(view: &TextureView) -> [u32; 2] {
    [view.texture().width().div_ceil(8), view.texture().height().div_ceil(8)]
}

/// Runs kernels in order, in one pass.
pub fn compute(encoder: &mut wgpu::CommandEncoder, label: &str, kernels: &[Kernel]) {
    let mut pass = gpu::begin(encoder, label);
    kernels.iter().for_each(|kernel| kernel.run(&mut pass));
}

/// A render pipeline of triangles.
pub struct Drawing<'a> {
    pub module: &'a wgpu::ShaderModule,
    /// `None` takes the layout from the shader.
    pub layout: Option<&'a wgpu::PipelineLayout>,
    pub vertex: &'a str,
    /// The entry point and its target; `None` writes depth alone.
    pub fragment: Option<(&'a str, wgpu::ColorTargetState)>,
    pub vertices: Option<wgpu::VertexBufferLayout<'a>>,
    pub cull: Option<wgpu::Face>,
    pub depth: Depth,
}

/// What a pipeline does with the pass's depth.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// The pass has none.
    Absent,
    /// It draws over everything.
    Ignored,
    /// It hides, and is hidden.
    Solid,
}

impl Drawing<'_> {
    pub fn build(self, device: &Device) -> wgpu::RenderPipeline {
        let targets = [self.fragment.as_ref().map(|(_, target)| target.clone())];
        let is_solid = self.depth == Depth::Solid;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("tidewright.{}", self.vertex)),
            layout: self.layout,
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: &self.vertices.into_iter().map(Some).collect::<Vec<_>>(),
            },
            primitive: wgpu::PrimitiveState { cull_mode: self.cull, ..Default::default() },
            depth_stencil: (self.depth != Depth::Absent).then(|| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(is_solid),
                depth_compare: Some(if is_solid {
                    wgpu::CompareFunction::Greater
                } else {
                    wgpu::CompareFunction::Always
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: self.fragment.map(|(entry, _)| wgpu::FragmentState {
                module: self.module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Whether a pass starts from what its targets hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Clear,
    Keep,
    /// Clears the colour and keeps the depth.
    Layer,
}

pub fn begin_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    label: &str,
    colour: Option<&TextureView>,
    depth: Option<&TextureView>,
    start: Start,
) -> wgpu::RenderPass<'e> {
    fn operations<V: Default>(clears: bool) -> wgpu::Operations<V> {
        let load = if clears { wgpu::LoadOp::Clear(V::default()) } else { wgpu::LoadOp::Load };
        wgpu::Operations { load, store: wgpu::StoreOp::Store }
    }
    let colour = colour.map(|view| {
        Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: operations(start != Start::Keep),
        })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: colour.as_slice(),
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(operations(start == Start::Clear)),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
