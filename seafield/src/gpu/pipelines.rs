//! The renderer's pipelines: the mesh, the shading, and the copy into the caller's pass.

use glam::Vec3;
use wgpu::{BindGroupLayout, CompareFunction, TextureFormat};

use super::resources;
use super::settings::{Detail, Lighting, Target};
use crate::wgsl;

pub const MESH_COLOURS: [TextureFormat; 2] = [TextureFormat::Rgba16Float, TextureFormat::Rg16Float];
pub const MESH_DEPTH: TextureFormat = TextureFormat::Depth32Float;

const COMMON: &str =
    concat!(include_str!("../../shaders/field.wgsl"), include_str!("../../shaders/frame.wgsl"));

pub fn mesh_source() -> String {
    [wgsl::WAVES, COMMON, include_str!("../../shaders/mesh.wgsl")].concat()
}

pub fn shade_source(hooks: &str, detail: &Detail) -> String {
    let Detail { anisotropy, reflection_steps, .. } = detail;
    let constants = format!(
        "const SEA_ANISOTROPY = {anisotropy}.0; const SEA_REFLECTION_STEPS = {reflection_steps}u;\n"
    );
    let own = [
        include_str!("../../shaders/ripples.wgsl"),
        include_str!("../../shaders/foam.wgsl"),
        include_str!("../../shaders/screen.wgsl"),
        include_str!("../../shaders/water.wgsl"),
        include_str!("../../shaders/shade.wgsl"),
        include_str!("../../shaders/compose.wgsl"),
    ];
    [hooks, wgsl::PIXEL, wgsl::WAVES, COMMON, &constants, &own.concat()].concat()
}

pub fn mesh(device: &wgpu::Device, frame: &BindGroupLayout) -> wgpu::RenderPipeline {
    let label = "seafield.mesh";
    let module = &resources::shader(device, label, &mesh_source());
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: Some(&resources::pipeline_layout(device, label, &[None, Some(frame)])),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vec3>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x3],
            })],
        },
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(depth_state(MESH_DEPTH, CompareFunction::Greater)),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &MESH_COLOURS.map(|format| Some(format.into())),
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Sorts the tiles, shades the wet ones, and copies the dry.
pub fn shade(
    device: &wgpu::Device,
    [frame, scene]: [&BindGroupLayout; 2],
    lighting: Lighting<'_>,
    detail: &Detail,
) -> [wgpu::ComputePipeline; 3] {
    let label = "seafield.shade";
    let layout =
        resources::pipeline_layout(device, label, &[lighting.layout, Some(frame), Some(scene)]);
    let module = resources::shader(device, label, &shade_source(lighting.wgsl, detail));
    resources::kernels(device, &layout, &module, ["sea_sort", "sea_shade_wet", "sea_copy_dry"])
}

pub fn present(
    device: &wgpu::Device,
    shaded: &BindGroupLayout,
    target: Target,
) -> wgpu::RenderPipeline {
    let label = "seafield.present";
    let module = &resources::shader(device, label, include_str!("../../shaders/present.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: Some(&resources::pipeline_layout(device, label, &[Some(shaded)])),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: target.depth.map(|format| depth_state(format, CompareFunction::Always)),
        multisample: wgpu::MultisampleState { count: target.sample_count, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(target.depth.map_or("colour_only", |_| "colour_and_depth")),
            compilation_options: Default::default(),
            targets: &[Some(target.colour.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

fn depth_state(format: TextureFormat, compare: CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(true),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}
