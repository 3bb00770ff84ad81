//! Draws the toys, the crabs and the gulls.

mod creatures;
mod models;
mod poses;

use std::f32::consts::TAU;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use sandfield::gpu::{self as short, READ, STORAGE_USAGE, Uploader, WRITE};
use wgpu::{BindingResource, BindingType, BufferUsages, CommandEncoder};

use self::poses::{CRABS, Creatures, GULLS};
use super::figure::{CORNERS, Figure};
use super::parts::{self, Bindings, COLOUR, DEPTH, Depth, Drawing, Kernel, Start};
use super::sighting::{LONGEST_STEP_S, Moment};
use crate::World;
use crate::camera::View;
use crate::clock::TICK_RATE;
use crate::content::{MOST_TOYS, TOYS};
use crate::gpu::Gpu;

/// The sizes of `Stage::lamps` and `Pose` in `shaders/toys`.
const LAMPS_BYTES: u64 = 128;
const POSE_BYTES: u64 = 64;
/// The last pose is that of the pail that pours.
const POURER: u32 = (MOST_TOYS + CRABS + GULLS) as u32;
const STAGE_BYTES: u64 = size_of::<Cue>() as u64 + LAMPS_BYTES + POSE_BYTES * (POURER as u64 + 1);
/// How long that pail takes to tip.
const TIPPING_S: f32 = 0.12;
const SHADOW_TEXELS: u32 = 1024;
/// Where the scene's bind group has the stage.
const STAGE_BINDING: u32 = 14;
/// The dunes turn the sea's wind along the shore, which also shows a flag to the usual camera.
const VEER_RADIANS: f32 = 0.9;
/// Everything that the wind moves is back where it was after this much of it.
const WIND_PERIOD_M: f32 = 4.0 * TAU;

fn moving_shader() -> String {
    let own = concat!(
        include_str!("../../../shaders/toys/toy.wgsl"),
        include_str!("../../../shaders/toys/stage.wgsl"),
        include_str!("../../../shaders/toys/pose.wgsl"),
        include_str!("../../../shaders/toys/life.wgsl"),
        include_str!("../../../shaders/toys/pourer.wgsl"),
    );
    [sandfield::wgsl::SAMPLE, own].concat()
}

pub fn drawing_shader() -> String {
    super::scene::link(&[
        include_str!("../../../shaders/ground/shade.wgsl"),
        include_str!("../../../shaders/toys/draw.wgsl"),
    ])
}

/// `Cue` of `toys/stage.wgsl`, where the fields are described.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Cue {
    across: Vec3,
    focus_m: f32,
    up: Vec3,
    shadow_texel: f32,
    to_light: Vec3,
    time_s: f32,
    focus: Vec3,
    wind_run_m: f32,
    wind: Vec2,
    heading: Vec2,
    lip: [f32; 4],
    cell_m: f32,
    tipped: f32,
    padding: [f32; 2],
}

/// What the rest of the scene needs of the toys: their shadows and their lanterns.
pub struct Stage {
    buffer: wgpu::Buffer,
    shadows: wgpu::TextureView,
    shadow_test: wgpu::Sampler,
}

impl Stage {
    pub fn new(gpu: &Gpu) -> Self {
        let (device, label) = (&gpu.device, "tidewright.stage");
        let attached = wgpu::TextureUsages::RENDER_ATTACHMENT;
        Self {
            buffer: short::buffer(device, label, STAGE_BYTES, STORAGE_USAGE),
            shadows: parts::texture(device, label, [SHADOW_TEXELS; 2], DEPTH, attached),
            shadow_test: device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(label),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..Default::default()
            }),
        }
    }

    /// The first bind group of a pipeline that draws into the shadow map.
    pub fn casting_group(
        &self,
        device: &wgpu::Device,
        cast: &wgpu::RenderPipeline,
    ) -> wgpu::BindGroup {
        let alone = [(STAGE_BINDING, self.buffer.as_entire_binding())];
        parts::bind_group(device, "tidewright.stage", &cast.get_bind_group_layout(0), alone)
    }

    /// The bindings of `toys/light.wgsl`.
    pub fn bindings(&self) -> [(BindingType, BindingResource<'_>); 3] {
        let depths = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        [
            (READ, self.buffer.as_entire_binding()),
            (depths, parts::view(&self.shadows)),
            (comparison, BindingResource::Sampler(&self.shadow_test)),
        ]
    }
}

pub struct ToysView {
    pub stage: Stage,
    cue: Cue,
    uploader: Uploader,
    followed_tick: Option<u64>,
    /// Whether anything lives here, and so casts a shadow.
    has_life: bool,
    creatures: Creatures,
    /// How many crabs and gulls there are.
    counts: [u32; 2],
    shelf: wgpu::Buffer,
    creature_buffer: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    pose_creatures: Kernel,
    pose_toys: Kernel,
    pose_pourer: Kernel,
    corners: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// The indices of each toy, then of the crab, the gull and the pail that pours.
    figures: Vec<Range<u32>>,
    cast: wgpu::RenderPipeline,
    cast_group: wgpu::BindGroup,
    shade: wgpu::RenderPipeline,
    scene: wgpu::BindGroup,
}

impl ToysView {
    pub fn new(gpu: &Gpu, stage: Stage, scene: &Bindings) -> Self {
        let (device, label) = (&gpu.device, "tidewright.toys");
        let mut all = Figure::default();
        let mut figures: Vec<_> =
            TOYS.iter().map(|spec| all.add(|figure| models::build(spec.toy, figure))).collect();
        figures.extend([
            all.add(creatures::crab),
            all.add(creatures::gull),
            all.add(models::pourer),
        ]);

        let shelf = TOYS
            .each_ref()
            .map(|toy| [toy.size_m, toy.fall_degrees.to_radians(), toy.fall_lift, 0.0]);
        let shelf = parts::buffer(device, label, &shelf, BufferUsages::STORAGE);
        let creature_buffer =
            short::buffer(device, label, size_of::<Creatures>() as u64, STORAGE_USAGE);
        let layout = short::layout(device, label, &[READ, READ, WRITE, READ, parts::UNFILTERED]);
        let moving = parts::shader(device, label, &moving_shader());
        let moving_layout = parts::pipeline_layout(device, label, &[&layout]);
        let kernel = |(entry, workgroups)| Kernel {
            pipeline: parts::compute_pipeline(device, &moving, entry, Some(&moving_layout)),
            groups: Vec::new(),
            workgroups: [workgroups, 1],
        };
        let kernels = [
            ("pose_creatures", 1),
            ("pose_toys", MOST_TOYS.div_ceil(64) as u32),
            ("pose_pourer", 1),
        ];

        let module = &parts::shader(device, label, &drawing_shader());
        let drawing = |(layout, vertex, fragment)| {
            let (vertices, depth) = (Some(CORNERS), Depth::Solid);
            Drawing { module, layout, vertex, fragment, vertices, cull: None, depth }.build(device)
        };
        let lit = parts::pipeline_layout(device, label, &[&scene.layout]);
        let shaded = (Some(&lit), "place_figure", Some(("shade_figure", COLOUR.into())));
        let ([shade, cast], [pose_creatures, pose_toys, pose_pourer]) = short::both(
            || short::each([shaded, (None, "place_shadow", None)], drawing),
            || short::each(kernels, kernel),
        );
        Self {
            cue: Cue::default(),
            uploader: Uploader::new(device),
            followed_tick: None,
            has_life: false,
            creatures: Creatures::default(),
            counts: [0; 2],
            shelf,
            layout,
            pose_creatures,
            pose_toys,
            pose_pourer,
            corners: parts::buffer(device, label, &all.corners, BufferUsages::VERTEX),
            indices: parts::buffer(device, label, &all.indices, BufferUsages::INDEX),
            figures,
            cast_group: stage.casting_group(device, &cast),
            cast,
            shade,
            scene: scene.group.clone(),
            stage,
            creature_buffer,
        }
    }

    /// Follows a world's toys from now on.
    pub fn turn_to(&mut self, gpu: &Gpu, world: &World, surface: &sandfield::Surface) {
        let buffers = [&self.shelf, &world.toys.states, &self.stage.buffer, &self.creature_buffer];
        let resources = buffers.into_iter().map(wgpu::Buffer::as_entire_binding);
        let resources = resources.chain([parts::view(surface.heights())]);
        let group = short::bind(&gpu.device, "tidewright.toys", &self.layout, resources);
        for kernel in [&mut self.pose_creatures, &mut self.pose_toys, &mut self.pose_pourer] {
            kernel.groups = vec![group.clone()];
        }
        gpu.queue.write_buffer(&self.stage.buffer, 0, &vec![0; STAGE_BYTES as usize]);
        self.cue = Cue { cell_m: world.field().grid().cell().0 as f32, ..Cue::default() };
        (self.followed_tick, self.creatures) = Default::default();
    }

    /// Lets the wind blow and the creatures move, up to `moment`.
    pub fn follow(&mut self, world: &World, moment: &Moment) {
        let wind = Vec2::from_angle(VEER_RADIANS).rotate(world.waves().wind());
        self.counts = poses::follow(&mut self.creatures, moment, wind);
        self.has_life = !moment.sightings.is_empty() || world.life().has_glims();
        let ticks = self
            .followed_tick
            .replace(world.ticks())
            .map_or(1, |last| world.ticks().abs_diff(last));
        if ticks == 0 {
            return;
        }
        let step_s = (ticks as f32 / TICK_RATE as f32).min(LONGEST_STEP_S);
        let poured = world.air.poured;
        let is_pouring = poured.is_some_and(|(tick, _)| world.ticks().abs_diff(tick) <= 2);
        let tipping = ticks as f32 / TICK_RATE as f32 / TIPPING_S;
        self.cue = Cue {
            lip: poured.map_or([0.0; 4], |(_, lip)| lip),
            tipped: (self.cue.tipped + if is_pouring { tipping } else { -tipping }).clamp(0.0, 1.0),
            time_s: (world.ticks() % u64::from(600 * TICK_RATE)) as f32 / TICK_RATE as f32,
            wind_run_m: (self.cue.wind_run_m + wind.length() * step_s) % WIND_PERIOD_M,
            wind,
            ..self.cue
        };
    }

    /// Poses the toys, finds the lanterns and draws the shadows, which must precede all shading.
    /// `cast_more` may add to those shadows.
    pub fn prepare(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &World,
        view: &View,
        to_light: Vec3,
        cast_more: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        let has_toys = world.toys.placed().next().is_some();
        let is_empty = !has_toys && !self.has_life && self.cue.tipped == 0.0;
        if is_empty && self.cue.shadow_texel == 0.0 {
            return;
        }
        // The shadows are finest a little short of where the camera looks.
        let ahead = view.ray(Vec2::new(0.5, 0.6));
        let above_m = view.eye.y - world.coast().height_m(Vec2::new(view.eye.x, view.eye.z));
        let distance_m = (above_m / (-ahead.y).max(0.1)).clamp(1.0, 60.0);
        let across = to_light.cross(Vec3::Y).normalize_or(Vec3::X);
        self.cue = Cue {
            across,
            up: across.cross(to_light),
            to_light,
            focus: view.eye + ahead * distance_m,
            heading: Vec2::new(ahead.x, ahead.z),
            focus_m: 0.5 * distance_m + 0.5,
            shadow_texel: if is_empty { 0.0 } else { 1.0 / SHADOW_TEXELS as f32 },
            ..self.cue
        };
        self.uploader.write(encoder, &self.stage.buffer, 0, &[self.cue]);
        self.uploader.write(encoder, &self.creature_buffer, 0, &self.creatures);
        self.uploader.finish(encoder);
        encoder.clear_buffer(&self.stage.buffer, size_of::<Cue>() as u64, Some(LAMPS_BYTES));
        let mut pass = short::begin(encoder, "tidewright.poses");
        if self.has_life {
            self.pose_creatures.run(&mut pass);
        }
        if has_toys {
            self.pose_toys.run(&mut pass);
        }
        if self.cue.tipped > 0.0 {
            self.pose_pourer.run(&mut pass);
        }
        drop(pass);
        let shadows = Some(&self.stage.shadows);
        let mut pass =
            parts::begin_pass(encoder, "tidewright.toy_shadows", None, shadows, Start::Clear);
        pass.set_pipeline(&self.cast);
        pass.set_bind_group(0, &self.cast_group, &[]);
        self.draw_figures(&mut pass, world);
        cast_more(&mut pass);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, world: &World) {
        pass.set_pipeline(&self.shade);
        pass.set_bind_group(0, &self.scene, &[]);
        self.draw_figures(pass, world);
    }

    fn draw_figures(&self, pass: &mut wgpu::RenderPass, world: &World) {
        pass.set_vertex_buffer(0, self.corners.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        let mut draw = |figure: usize, first: u32, count: u32| {
            pass.draw_indexed(self.figures[figure].clone(), 0, first..first + count);
        };
        world.toys.placed().for_each(|(slot, toy)| draw(toy as usize, slot as u32, 1));
        if self.has_life {
            draw(TOYS.len(), MOST_TOYS as u32, self.counts[0]);
            draw(TOYS.len() + 1, (MOST_TOYS + CRABS) as u32, self.counts[1]);
        }
        if self.cue.tipped > 0.0 {
            draw(TOYS.len() + 2, POURER, 1);
        }
    }
}

#[cfg(test)]
mod tests;
