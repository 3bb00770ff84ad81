//! The program's own render pass, which uses the sea's WGSL modules.

use seafield::glam::Mat4;
use seafield::{GpuSea, wgpu, wgsl};
use wgpu::util::DeviceExt;

use crate::shapes;

pub const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// Draws the sky, the island and the buoys.
pub fn draw(
    device: &wgpu::Device,
    pass: &mut wgpu::RenderPass<'_>,
    sea: &GpuSea,
    clip_from_world: Mat4,
    world_from_buoy: Mat4,
) {
    let source = [wgsl::WAVES, wgsl::PIXEL, wgsl::DAYLIGHT, include_str!("scene.wgsl")].concat();
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let buffer = |contents: &[u8], usage| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    };
    let matrices = [clip_from_world, clip_from_world.inverse(), world_from_buoy];
    let uniforms = buffer(bytemuck::cast_slice(&matrices), wgpu::BufferUsages::UNIFORM);
    let begin = |vertex, fragment, buffers: &[_], bound: &[wgpu::BindingResource]| {
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(COLOUR.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let entries = (0..).zip(bound).map(|(binding, resource)| wgpu::BindGroupEntry {
            binding,
            resource: resource.clone(),
        });
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        });
        (pipeline, group)
    };
    let vertices = Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<shapes::Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3],
    });
    let sky = begin("backdrop", "sky", &[], &[uniforms.as_entire_binding()]);
    let chart = wgpu::BindingResource::TextureView(sea.chart());
    let bound = [uniforms.as_entire_binding(), sea.waves().as_entire_binding(), chart];
    let solid = begin("solid", "lit", &[vertices], &bound);

    pass.set_pipeline(&sky.0);
    pass.set_bind_group(0, &sky.1, &[]);
    pass.draw(0..3, 0..1);
    pass.set_pipeline(&solid.0);
    pass.set_bind_group(0, &solid.1, &[]);
    for (shape, instances) in [(shapes::island(), 0..1), (shapes::buoy(), 1..8)] {
        pass.set_vertex_buffer(
            0,
            buffer(bytemuck::cast_slice(&shape), wgpu::BufferUsages::VERTEX).slice(..),
        );
        pass.draw(0..shape.len() as u32, instances);
    }
}
