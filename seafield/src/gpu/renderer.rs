//! Draws the sea over a finished scene.

use glam::{UVec2, Vec2, Vec3};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, ShaderStages, TextureFormat, TextureUsages};

use super::frame::Frame;
use super::resources::{self, FILTERED, SAMPLER, STORAGE, UNFILTERED, UNIFORM};
use super::settings::{Detail, Lighting, RendererDescriptor, Target, View, Water};
use super::shore::ShoreMaps;
use super::{patches, tiles};
use crate::error::Error;
use crate::sea::Sea;
use crate::wgsl;

const COMMON: &str =
    concat!(include_str!("../../shaders/field.wgsl"), include_str!("../../shaders/frame.wgsl"));
const MESH_COLOUR: TextureFormat = TextureFormat::Rgba16Float;
const MESH_DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub(super) fn mesh_source() -> String {
    [wgsl::WAVES, COMMON, include_str!("../../shaders/mesh.wgsl")].concat()
}

pub(super) fn shade_source(hooks: &str, detail: &Detail) -> String {
    let anisotropy = format!("const SEA_ANISOTROPY = {}.0;\n", detail.anisotropy);
    let own = [
        include_str!("../../shaders/detail.wgsl"),
        include_str!("../../shaders/screen.wgsl"),
        include_str!("../../shaders/water.wgsl"),
        include_str!("../../shaders/shade.wgsl"),
    ];
    [hooks, wgsl::PIXEL, wgsl::WAVES, COMMON, &anisotropy, &own.concat()].concat()
}

/// Draws a [`Sea`], and a [`Shore`](crate::Shore) if there is one, over a scene of opaque things.
///
/// Draw the scene with its sky, then call [`Self::prepare`], then [`Self::draw`] in a pass on a
/// second target. That pass covers every pixel, so nothing needs copying or clearing.
pub struct SeaRenderer {
    detail: Detail,
    target: Target,
    frame: wgpu::Buffer,
    group: wgpu::BindGroup,
    group_layout: wgpu::BindGroupLayout,
    scene_layout: wgpu::BindGroupLayout,
    mesh: wgpu::RenderPipeline,
    shade: wgpu::RenderPipeline,
    indices: wgpu::Buffer,
    patch_buffer: wgpu::Buffer,
    patches: Vec<Vec3>,
    shore_bounds: [Vec2; 2],
    scene: Option<Scene>,
}

/// What depends on the size of the picture.
struct Scene {
    pixels: Vec2,
    mesh_colours: [wgpu::TextureView; 2],
    mesh_depth: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl SeaRenderer {
    /// Builds the pipelines and makes the ripple and foam textures. Call [`Self::set_scene`] next.
    ///
    /// # Errors
    /// If the detail is out of range. A mistake in the lighting's WGSL is reported by the device.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        descriptor: &RendererDescriptor<'_>,
    ) -> Result<Self, Error> {
        let &RendererDescriptor { sea, shore, lighting, target, detail } = descriptor;
        detail.check()?;
        let shore = shore.map_or_else(|| ShoreMaps::none(device), |shore| shore.maps.clone());
        let frame =
            resources::buffer(device, "seafield.frame", size_of::<Frame>(), BufferUsages::UNIFORM);
        let clamped = resources::sampler(device, wgpu::AddressMode::ClampToEdge, 1);
        let tiled = resources::sampler(device, wgpu::AddressMode::Repeat, detail.anisotropy);
        let (ripples, foam) = (tiles::ripples(device, queue), tiles::foam(device, queue));
        let (types, bound): (Vec<_>, Vec<_>) = [
            (UNIFORM, frame.as_entire_binding()),
            (UNIFORM, sea.waves().as_entire_binding()),
            (STORAGE, sea.chart().as_entire_binding()),
            (UNIFORM, shore.field.as_entire_binding()),
            (SAMPLER, BindingResource::Sampler(&clamped)),
            (SAMPLER, BindingResource::Sampler(&tiled)),
            (FILTERED, BindingResource::TextureView(&ripples)),
            (FILTERED, BindingResource::TextureView(&foam)),
            (UNFILTERED, BindingResource::TextureView(&shore.heights)),
            (FILTERED, BindingResource::TextureView(&shore.flow)),
            (FILTERED, BindingResource::TextureView(&shore.surface)),
            (FILTERED, BindingResource::TextureView(&shore.marks)),
            (FILTERED, BindingResource::TextureView(&shore.drift)),
        ]
        .into_iter()
        .unzip();
        let group_layout =
            resources::layout(device, "seafield.frame", ShaderStages::VERTEX_FRAGMENT, &types);
        let scene_types = [FILTERED, UNFILTERED, UNFILTERED, UNFILTERED, UNFILTERED];
        let scene_layout =
            resources::layout(device, "seafield.scene", ShaderStages::FRAGMENT, &scene_types);
        let patch_bytes = patches::MOST_PATCHES * size_of::<Vec3>();
        Ok(Self {
            detail,
            target,
            group: resources::bind_group(device, "seafield.frame", &group_layout, bound),
            mesh: mesh_pipeline(device, &group_layout),
            shade: shade_pipeline(
                device,
                [&group_layout, &scene_layout],
                lighting,
                target,
                &detail,
            ),
            indices: device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("seafield.indices"),
                contents: bytemuck::cast_slice(&patches::indices()),
                usage: BufferUsages::INDEX,
            }),
            patch_buffer: resources::buffer(
                device,
                "seafield.patches",
                patch_bytes,
                BufferUsages::VERTEX,
            ),
            patches: Vec::new(),
            shore_bounds: shore.bounds,
            scene: None,
            frame,
            group_layout,
            scene_layout,
        })
    }

    /// Names the textures that hold the scene, and sizes the renderer's own to match (20 bytes a
    /// pixel). Call it again when they are replaced. Until it is called, nothing is drawn.
    ///
    /// # Errors
    /// Unless both are single-sampled, readable and of one size, the colour is filterable, and the
    /// depth has no stencil.
    pub fn set_scene(
        &mut self,
        device: &wgpu::Device,
        colour: &wgpu::TextureView,
        depth: &wgpu::TextureView,
    ) -> Result<(), Error> {
        let size = resources::readable("colour", colour, "filterable", resources::is_filterable)?;
        let is_depth =
            |format: TextureFormat| format.has_depth_aspect() && !format.has_stencil_aspect();
        if resources::readable("depth", depth, "a depth format without stencil", is_depth)? != size
        {
            return Err(Error::UnsuitableTexture {
                name: "depth",
                needed: "the same size as colour",
            });
        }
        let label = "seafield.scene";
        let buffer = |format| {
            resources::texture(device, label, size, format, TextureUsages::RENDER_ATTACHMENT)
        };
        let (mesh_colours, mesh_depth) = ([MESH_COLOUR; 2].map(buffer), buffer(MESH_DEPTH));
        let bound = [colour, depth, &mesh_depth, &mesh_colours[0], &mesh_colours[1]];
        let group = resources::bind_group(
            device,
            label,
            &self.scene_layout,
            bound.map(BindingResource::TextureView),
        );
        self.scene =
            Some(Scene { pixels: UVec2::from(size).as_vec2(), mesh_colours, mesh_depth, group });
        Ok(())
    }

    /// Changes the lighting, which compiles one shader.
    pub fn set_lighting(&mut self, device: &wgpu::Device, lighting: Lighting<'_>) {
        let layouts = [&self.group_layout, &self.scene_layout];
        self.shade = shade_pipeline(device, layouts, lighting, self.target, &self.detail);
    }

    /// Records the pass that finds the surface at each pixel. `sea` must be as it was last given to
    /// [`GpuSea::update`](crate::GpuSea::update). One view can be prepared for each submission.
    ///
    /// # Errors
    /// If the view is not finite, or is not a reversed-Z perspective.
    pub fn prepare(
        &mut self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        sea: &Sea,
        view: &View,
        water: &Water,
    ) -> Result<(), Error> {
        let Some(scene) = &self.scene else { return Ok(()) };
        let frame = Frame::new(sea, view, water, &self.detail, scene.pixels)?;
        patches::choose(&mut self.patches, &frame, sea, self.shore_bounds);
        queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(&frame));
        queue.write_buffer(&self.patch_buffer, 0, bytemuck::cast_slice(&self.patches));

        let colours = scene.mesh_colours.each_ref().map(|view| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("seafield.mesh"),
            color_attachments: &colours,
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &scene.mesh_depth,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.mesh);
        pass.set_bind_group(1, &self.group, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.patch_buffer.slice(..));
        pass.draw_indexed(0..self.indices.size() as u32 / 2, 0, 0..self.patches.len() as u32);
        Ok(())
    }

    /// Draws the scene with the sea on it. The pass's attachments must be the scene's size, and not
    /// the scene's own textures. Set the lighting's bind group, if any, at index 0 first; this
    /// sets groups 1 and 2.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(scene) = &self.scene else { return };
        pass.set_pipeline(&self.shade);
        pass.set_bind_group(1, &self.group, &[]);
        pass.set_bind_group(2, &scene.group, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn depth_state(format: TextureFormat, compare: wgpu::CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(true),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

fn mesh_pipeline(device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> wgpu::RenderPipeline {
    let label = "seafield.mesh";
    let module = &resources::shader(device, label, &mesh_source());
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: Some(&resources::pipeline_layout(device, label, &[None, Some(layout)])),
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
        depth_stencil: Some(depth_state(MESH_DEPTH, wgpu::CompareFunction::Greater)),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(MESH_COLOUR.into()), Some(MESH_COLOUR.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

fn shade_pipeline(
    device: &wgpu::Device,
    [frame, scene]: [&wgpu::BindGroupLayout; 2],
    lighting: Lighting<'_>,
    target: Target,
    detail: &Detail,
) -> wgpu::RenderPipeline {
    let label = "seafield.shade";
    let module = &resources::shader(device, label, &shade_source(lighting.wgsl, detail));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: Some(&resources::pipeline_layout(
            device,
            label,
            &[lighting.layout, Some(frame), Some(scene)],
        )),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("sea_whole_screen"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: target
            .depth
            .map(|format| depth_state(format, wgpu::CompareFunction::Always)),
        multisample: wgpu::MultisampleState { count: target.sample_count, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(target.depth.map_or("sea_colour_only", |_| "sea_colour_and_depth")),
            compilation_options: Default::default(),
            targets: &[Some(target.colour.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}
