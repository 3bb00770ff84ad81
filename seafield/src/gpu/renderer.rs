//! Draws the sea over a finished scene.

use glam::{UVec2, Vec2, Vec3};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, ShaderStages, TextureFormat, TextureUsages};

use super::frame::Frame;
use super::resources::{self, FILTERED, MUTABLE, SAMPLER, STORAGE, UNFILTERED, both};
use super::settings::{Detail, Lighting, RendererDescriptor, View, Water};
use super::shore::ShoreMaps;
use super::sorting::Sorting;
use super::{patches, pipelines, tiles};
use crate::error::Error;
use crate::sea::Sea;

/// The shaded picture's colour and depth.
const SHADED: [TextureFormat; 2] = [TextureFormat::Rgba16Float, TextureFormat::R32Float];

/// Draws a [`Sea`], and a [`Shore`](crate::Shore) if there is one, over a scene of opaque things.
///
/// Draw the scene with its sky, then call [`Self::prepare`], then [`Self::draw`] in a pass on the
/// same textures, or on others that hold the same picture.
///
/// ```no_run
/// use seafield::*;
/// # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, sea: &Sea, view: View, target: Target,
/// #     [colour, depth]: [&wgpu::TextureView; 2], encoder: &mut wgpu::CommandEncoder,
/// #     pass: &wgpu::RenderPassDescriptor) -> Result<(), Error> {
/// let mut gpu_sea = GpuSea::new(device, queue, sea);
/// let (lighting, detail) = (Lighting::DAYLIGHT, Detail::HIGH);
/// let descriptor = RendererDescriptor { sea: &gpu_sea, shore: None, lighting, target, detail };
/// let mut renderer = SeaRenderer::new(device, queue, &descriptor)?;
/// renderer.set_scene(device, colour, depth)?;
///
/// // Each frame, once the scene is in `colour` and `depth`:
/// gpu_sea.update(queue, sea)?;
/// renderer.prepare(queue, encoder, sea, &view, &Water::CLEAR, None)?;
/// renderer.draw(&mut encoder.begin_render_pass(pass));
/// # Ok(())
/// # }
/// ```
pub struct SeaRenderer {
    detail: Detail,
    frame: wgpu::Buffer,
    group: wgpu::BindGroup,
    chart: wgpu::BindGroup,
    group_layout: wgpu::BindGroupLayout,
    scene_layout: wgpu::BindGroupLayout,
    shaded_layout: wgpu::BindGroupLayout,
    meshes: [wgpu::RenderPipeline; 2],
    shade: pipelines::Shading,
    present: wgpu::RenderPipeline,
    indices: wgpu::Buffer,
    patch_buffer: wgpu::Buffer,
    patches: Vec<Vec3>,
    /// With its bands, and without.
    shore_bounds: [[Vec2; 2]; 2],
    scene: Option<Scene>,
}

/// What depends on the size of the picture.
struct Scene {
    pixels: Vec2,
    mesh_colours: [wgpu::TextureView; 2],
    mesh_depth: wgpu::TextureView,
    group: wgpu::BindGroup,
    shaded: wgpu::BindGroup,
    sorting: Sorting,
}

impl std::fmt::Debug for SeaRenderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("SeaRenderer").finish_non_exhaustive()
    }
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
            resources::buffer(device, "seafield.frame", size_of::<Frame>(), BufferUsages::STORAGE);
        let clamped = resources::sampler(device, wgpu::AddressMode::ClampToEdge);
        let tiled = resources::sampler(device, wgpu::AddressMode::Repeat);
        let types =
            [&[STORAGE; 3][..], &[SAMPLER; 2], &[FILTERED; 2], &[UNFILTERED], &[FILTERED; 4]]
                .concat();
        let group_layout = resources::layout(
            device,
            "seafield.frame",
            ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE,
            &types,
        );
        let [colour, depth] = SHADED.map(resources::written);
        let scene_types = [
            FILTERED, UNFILTERED, UNFILTERED, UNFILTERED, UNFILTERED, colour, depth, MUTABLE,
            STORAGE, MUTABLE,
        ];
        let scene_layout =
            resources::layout(device, "seafield.scene", ShaderStages::COMPUTE, &scene_types);
        let shaded_layout = resources::layout(
            device,
            "seafield.shaded",
            ShaderStages::VERTEX_FRAGMENT,
            &[UNFILTERED; 2],
        );
        let chart_layout = resources::layout(
            device,
            "seafield.chart",
            ShaderStages::VERTEX,
            &[resources::UNFILTERED_LAYERS],
        );
        // The shading takes longest, and is compiled here so that its faults reach the caller's scope.
        let (shade, ((meshes, present), (ripples, foam))) = both(
            || pipelines::shade(device, [&group_layout, &scene_layout], lighting, &detail),
            || {
                let present = || pipelines::present(device, &shaded_layout, target);
                both(
                    || both(|| pipelines::meshes(device, [&chart_layout, &group_layout]), present),
                    || both(|| tiles::ripples(device, queue), || tiles::foam(device, queue)),
                )
            },
        );
        let ShoreMaps { field, heights, flow, surface, marks, drift, .. } = &shore;
        let textures = [&ripples, &foam, heights, flow, surface, marks, drift];
        let bound = [&frame, sea.waves(), field].map(wgpu::Buffer::as_entire_binding);
        let bound = (bound.into_iter())
            .chain([&clamped, &tiled].map(BindingResource::Sampler))
            .chain(textures.map(BindingResource::TextureView));
        let patch_bytes = patches::MOST_PATCHES * size_of::<Vec3>();
        Ok(Self {
            detail,
            group: resources::bind_group(device, "seafield.frame", &group_layout, bound),
            chart: resources::bind_group(
                device,
                "seafield.chart",
                &chart_layout,
                [BindingResource::TextureView(sea.chart())],
            ),
            meshes,
            shade,
            present,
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
            shore_bounds: [shore.bounds, shore.inner_bounds],
            scene: None,
            frame,
            group_layout,
            scene_layout,
            shaded_layout,
        })
    }

    /// Names the textures that hold the scene, and sizes the renderer's own to match (28 bytes a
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
        let (mesh_colours, mesh_depth) =
            (pipelines::MESH_COLOURS.map(buffer), buffer(pipelines::MESH_DEPTH));
        let shaded = SHADED.map(|format| {
            resources::texture(device, label, size, format, TextureUsages::STORAGE_BINDING)
        });
        let bound = [
            colour,
            depth,
            &mesh_depth,
            &mesh_colours[0],
            &mesh_colours[1],
            &shaded[0],
            &shaded[1],
        ];
        let sorting = Sorting::new(device, size);
        let bound = bound.map(BindingResource::TextureView).into_iter().chain(sorting.bindings());
        let group = resources::bind_group(device, label, &self.scene_layout, bound);
        let shaded = resources::bind_group(
            device,
            label,
            &self.shaded_layout,
            shaded.each_ref().map(BindingResource::TextureView),
        );
        self.scene = Some(Scene {
            shaded,
            sorting,
            pixels: UVec2::from(size).as_vec2(),
            mesh_colours,
            mesh_depth,
            group,
        });
        Ok(())
    }

    /// Changes the lighting, which compiles the shading again.
    pub fn set_lighting(&mut self, device: &wgpu::Device, lighting: Lighting<'_>) {
        let layouts = [&self.group_layout, &self.scene_layout];
        self.shade = pipelines::shade(device, layouts, lighting, &self.detail);
    }

    /// Records the passes that find the surface at each pixel and shade it, so the scene must have
    /// been drawn by then. One view can be prepared for each submission.
    ///
    /// `sea` must be as it was last given to [`GpuSea::update`](crate::GpuSea::update). `light` is
    /// the bind group for the lighting's layout, if it has one.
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
        light: Option<&wgpu::BindGroup>,
    ) -> Result<(), Error> {
        let Some(scene) = &self.scene else { return Ok(()) };
        let frame = Frame::new(sea, view, water, &self.detail, scene.pixels)?;
        let inner = patches::choose(&mut self.patches, &frame, sea, self.shore_bounds) as u32;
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
        pass.set_bind_group(0, &self.chart, &[]);
        pass.set_bind_group(1, &self.group, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.patch_buffer.slice(..));
        for (mesh, patches) in self.meshes.iter().zip([0..inner, inner..self.patches.len() as u32])
        {
            pass.set_pipeline(mesh);
            pass.draw_indexed(0..self.indices.size() as u32 / 2, 0, patches);
        }
        drop(pass);

        self.encode_shading(queue, encoder, scene, light);
        Ok(())
    }

    fn encode_shading(
        &self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        light: Option<&wgpu::BindGroup>,
    ) {
        let begin = |encoder: &mut wgpu::CommandEncoder, label| {
            let descriptor =
                wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes: None };
            let mut pass = encoder.begin_compute_pass(&descriptor).forget_lifetime();
            pass.set_bind_group(0, light, &[]);
            pass.set_bind_group(1, &self.group, &[]);
            pass.set_bind_group(2, &scene.group, &[]);
            pass
        };
        scene.sorting.sort(queue, begin(encoder, "seafield.sort"), &self.shade.sort);
        scene.sorting.publish(encoder);
        let mut pass = begin(encoder, "seafield.shade");
        for (kind, kernel) in self.shade.kinds.iter().enumerate() {
            pass.set_pipeline(kernel);
            scene.sorting.dispatch(&mut pass, kind);
        }
    }

    /// Draws the prepared water in a pass that holds the scene, which is usually on the scene's own
    /// textures. Dry parts of the picture are left alone. This sets bind group 0 and vertex buffer 0.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(scene) = &self.scene else { return };
        pass.set_pipeline(&self.present);
        pass.set_bind_group(0, &scene.shaded, &[]);
        scene.sorting.draw(pass);
    }
}
