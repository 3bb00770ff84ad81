//! The renderer's pipelines: the mesh, the shading, and the copy into the caller's pass.

use glam::Vec3;
use wgpu::{BindGroupLayout, CompareFunction, TextureFormat};

use super::frame::OCTAVES;
use super::resources::{self, both};
use super::settings::{Detail, Lighting, Target};
use super::sorting::{self, KINDS};
use super::tiles::RIPPLES_PER_TILE;
use crate::wgsl;

pub const MESH_COLOURS: [TextureFormat; 2] = [TextureFormat::Rgba16Float, TextureFormat::Rg16Float];
pub const MESH_DEPTH: TextureFormat = TextureFormat::Depth32Float;

const COMMON: &str =
    concat!(include_str!("../../shaders/field.wgsl"), include_str!("../../shaders/frame.wgsl"));

const KINDS_SOURCE: &str = include_str!("../../shaders/kinds.wgsl");

pub fn mesh_source() -> String {
    [wgsl::WAVES, COMMON, include_str!("../../shaders/mesh.wgsl")].concat()
}

pub fn shade_source(hooks: &str, detail: &Detail) -> String {
    let Detail { anisotropy, reflection_steps, .. } = detail;
    let constants = format!(
        "const SEA_ANISOTROPY = {anisotropy}.0; const SEA_REFLECTION_STEPS = {reflection_steps}u;\n"
    );
    // As constants, the octaves' scales cost a pixel nothing.
    let waves_per_m =
        OCTAVES.map(|(wavelength_m, _)| format!("{:?}f", 1.0 / wavelength_m)).join(",");
    let scales = format!(
        "const SEA_WAVES_PER_M = array({waves_per_m}); const SEA_RIPPLES_PER_TILE = {RIPPLES_PER_TILE:?};\n"
    );
    let own = [
        KINDS_SOURCE,
        include_str!("../../shaders/ripples.wgsl"),
        include_str!("../../shaders/foam.wgsl"),
        include_str!("../../shaders/screen.wgsl"),
        include_str!("../../shaders/water.wgsl"),
        include_str!("../../shaders/shade.wgsl"),
        include_str!("../../shaders/sort.wgsl"),
        include_str!("../../shaders/compose.wgsl"),
    ];
    [hooks, wgsl::PIXEL, wgsl::WAVES, COMMON, &constants, &scales, &own.concat()].concat()
}

/// For patches of simulated water alone, and for those with waves.
pub fn meshes(device: &wgpu::Device, groups: [&BindGroupLayout; 2]) -> [wgpu::RenderPipeline; 2] {
    let module = &resources::shader(device, "seafield.mesh", &mesh_source());
    both(|| mesh(device, groups, module, false), || mesh(device, groups, module, true)).into()
}

fn mesh(
    device: &wgpu::Device,
    groups: [&BindGroupLayout; 2],
    module: &wgpu::ShaderModule,
    has_waves: bool,
) -> wgpu::RenderPipeline {
    let label = "seafield.mesh";
    let (vertex, fragment, write_mask) = if has_waves {
        ("vertex", "fragment", wgpu::ColorWrites::ALL)
    } else {
        ("inner_vertex", "inner_fragment", wgpu::ColorWrites::empty())
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: Some(&resources::pipeline_layout(device, label, &groups.map(Some))),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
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
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &MESH_COLOURS
                .map(|format| Some(wgpu::ColorTargetState { format, blend: None, write_mask })),
        }),
        multiview_mask: None,
        cache: None,
    })
}

pub struct Shading {
    /// These survey the tiles, then sort them.
    pub sort: [wgpu::ComputePipeline; 2],
    /// One for each kind of tile.
    pub kinds: Vec<wgpu::ComputePipeline>,
}

pub fn shade(
    device: &wgpu::Device,
    [frame, scene]: [&BindGroupLayout; 2],
    lighting: Lighting<'_>,
    detail: &Detail,
) -> Shading {
    let label = "seafield.shade";
    let layout =
        resources::pipeline_layout(device, label, &[lighting.layout, Some(frame), Some(scene)]);
    let module = resources::shader(device, label, &shade_source(lighting.wgsl, detail));
    let (kinds, sort) = both(
        || kinds(device, &layout, &module, KINDS - 1),
        || resources::kernels(device, &layout, &module, ["sea_survey_tiles", "sea_sort_tiles"]),
    );
    Shading { sort, kinds }
}

/// The kernels of the kinds up to `last`, which alone is compiled on this thread.
fn kinds(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    last: usize,
) -> Vec<wgpu::ComputePipeline> {
    let constants = [("SEA_KIND", last as f64)];
    let (kernel, mut kernels) = both(
        || resources::kernel(device, layout, module, "sea_shade_tiles", &constants),
        || last.checked_sub(1).map_or_else(Vec::new, |last| kinds(device, layout, module, last)),
    );
    kernels.push(kernel);
    kernels
}

pub fn present(
    device: &wgpu::Device,
    shaded: &BindGroupLayout,
    target: Target,
) -> wgpu::RenderPipeline {
    let label = "seafield.present";
    let source = [KINDS_SOURCE, include_str!("../../shaders/present.wgsl")].concat();
    let module = &resources::shader(device, label, &source);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: Some(&resources::pipeline_layout(device, label, &[Some(shaded)])),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(sorting::RUNS)],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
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
