//! Draws the toys, and the crabs and gulls, which live here because nothing depends on them.

mod creatures;
mod figure;
mod models;

use std::f32::consts::TAU;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use sandfield::gpu::{self as short, READ, STORAGE_USAGE, Uploader, WRITE};
use wgpu::{BindingResource, BindingType, BufferUsages, CommandEncoder};

use self::figure::{CORNERS, Figure};
use super::parts::{self, Bindings, COLOUR, DEPTH, Depth, Drawing, Kernel, Start};
use crate::World;
use crate::camera::View;
use crate::clock::TICK_RATE;
use crate::content::{Beach, MOST_TOYS, TOYS};
use crate::gpu::Gpu;

const CRABS: u32 = 11;
const GULLS: u32 = 7;
/// The sizes of `Stage::lamps`, `Pose` and `Creature` in `shaders/toys`.
const LAMPS_BYTES: u64 = 128;
const POSE_BYTES: u64 = 64;
const CREATURE_BYTES: u64 = 64;
/// The last pose is that of the pail that pours.
const POURER: u32 = MOST_TOYS as u32 + CRABS + GULLS;
const STAGE_BYTES: u64 = size_of::<Cue>() as u64 + LAMPS_BYTES + POSE_BYTES * (POURER as u64 + 1);
/// How long that pail takes to tip.
const TIPPING_S: f32 = 0.12;
const SHADOW_TEXELS: u32 = 1024;
/// Where the scene's bind group has the stage.
const STAGE_BINDING: u32 = 14;
/// Creatures take no longer a step than this, however long they have gone unwatched.
const LONGEST_STEP_S: f32 = 0.1;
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

fn drawing_shader() -> String {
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
    tool: Vec2,
    step_s: f32,
    sea_level_m: f32,
    cell_m: f32,
    steps: u32,
    lip: [f32; 4],
    heading: Vec2,
    tipped: f32,
    padding: f32,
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
    stage: Stage,
    cue: Cue,
    uploader: Uploader,
    followed_tick: Option<u64>,
    /// The beach for experiments has none.
    has_life: bool,
    shelf: wgpu::Buffer,
    creatures: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    move_creatures: Kernel,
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
        let mut add = |build: &dyn Fn(&mut Figure)| {
            let first = all.indices.len() as u32;
            build(&mut all);
            first..all.indices.len() as u32
        };
        let mut figures: Vec<_> =
            TOYS.iter().map(|spec| add(&|figure| models::build(spec.toy, figure))).collect();
        figures.extend([add(&creatures::crab), add(&creatures::gull), add(&models::pourer)]);

        let shelf = TOYS
            .each_ref()
            .map(|toy| [toy.size_m, toy.fall_degrees.to_radians(), toy.fall_lift, 0.0]);
        let shelf = parts::buffer(device, label, &shelf, BufferUsages::STORAGE);
        let creatures =
            short::buffer(device, label, CREATURE_BYTES * u64::from(CRABS + GULLS), STORAGE_USAGE);
        let layout = short::layout(device, label, &[READ, READ, WRITE, WRITE, parts::UNFILTERED]);
        let moving = parts::shader(device, label, &moving_shader());
        let moving_layout = parts::pipeline_layout(device, label, &[&layout]);
        let kernel = |(entry, workgroups)| Kernel {
            pipeline: parts::compute_pipeline(device, &moving, entry, Some(&moving_layout)),
            groups: Vec::new(),
            workgroups: [workgroups, 1],
        };
        let kernels = [
            ("move_creatures", 1),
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
        let ([shade, cast], [move_creatures, pose_toys, pose_pourer]) = short::both(
            || short::each([shaded, (None, "place_shadow", None)], drawing),
            || short::each(kernels, kernel),
        );
        let stage_alone = [(STAGE_BINDING, stage.buffer.as_entire_binding())];
        Self {
            cue: Cue::default(),
            uploader: Uploader::new(device),
            followed_tick: None,
            has_life: false,
            shelf,
            layout,
            move_creatures,
            pose_toys,
            pose_pourer,
            corners: parts::buffer(device, label, &all.corners, BufferUsages::VERTEX),
            indices: parts::buffer(device, label, &all.indices, BufferUsages::INDEX),
            figures,
            cast_group: parts::bind_group(
                device,
                label,
                &cast.get_bind_group_layout(0),
                stage_alone,
            ),
            cast,
            shade,
            scene: scene.group.clone(),
            stage,
            creatures,
        }
    }

    /// Follows a world's toys from now on, among creatures that have only just arrived.
    pub fn turn_to(&mut self, gpu: &Gpu, world: &World, surface: &sandfield::Surface) {
        let buffers = [&self.shelf, &world.toys.states, &self.stage.buffer, &self.creatures];
        let resources = buffers.into_iter().map(wgpu::Buffer::as_entire_binding);
        let resources = resources.chain([parts::view(surface.heights())]);
        let group = short::bind(&gpu.device, "tidewright.toys", &self.layout, resources);
        for kernel in [&mut self.move_creatures, &mut self.pose_toys, &mut self.pose_pourer] {
            kernel.groups = vec![group.clone()];
        }
        for buffer in [&self.stage.buffer, &self.creatures] {
            gpu.queue.write_buffer(buffer, 0, &vec![0; buffer.size() as usize]);
        }
        self.cue = Cue { cell_m: world.field().grid().cell().0 as f32, ..Cue::default() };
        (self.followed_tick, self.has_life) = (None, world.setup().beach != Beach::Plain);
    }

    /// Lets the wind blow and the creatures move, for the ticks since the last call.
    pub fn follow(&mut self, encoder: &mut CommandEncoder, world: &World) {
        let ticks = self
            .followed_tick
            .replace(world.ticks())
            .map_or(1, |last| world.ticks().abs_diff(last));
        if ticks == 0 {
            return;
        }
        let step_s = (ticks as f32 / TICK_RATE as f32).min(LONGEST_STEP_S);
        let wind = Vec2::from_angle(VEER_RADIANS).rotate(world.waves().wind());
        let poured = world.air.poured;
        let is_pouring = poured.is_some_and(|(tick, _)| world.ticks().abs_diff(tick) <= 2);
        let tipping = ticks as f32 / TICK_RATE as f32 / TIPPING_S;
        self.cue = Cue {
            lip: poured.map_or([0.0; 4], |(_, lip)| lip),
            tipped: (self.cue.tipped + if is_pouring { tipping } else { -tipping }).clamp(0.0, 1.0),
            time_s: (world.ticks() % u64::from(600 * TICK_RATE)) as f32 / TICK_RATE as f32,
            wind_run_m: (self.cue.wind_run_m + wind.length() * step_s) % WIND_PERIOD_M,
            wind,
            tool: world.worked_within(ticks).unwrap_or(Vec2::splat(1e3)),
            step_s,
            sea_level_m: world.sea().level_m,
            steps: self.cue.steps.wrapping_add(1),
            ..self.cue
        };
        if self.has_life {
            self.send_cue(encoder);
            parts::compute(encoder, "tidewright.life", std::slice::from_ref(&self.move_creatures));
        }
    }

    /// Poses the toys, finds the lanterns and draws the shadows, which must precede all shading.
    pub fn prepare(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &World,
        view: &View,
        to_light: Vec3,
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
        self.send_cue(encoder);
        encoder.clear_buffer(&self.stage.buffer, size_of::<Cue>() as u64, Some(LAMPS_BYTES));
        let mut pass = short::begin(encoder, "tidewright.poses");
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
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, world: &World) {
        pass.set_pipeline(&self.shade);
        pass.set_bind_group(0, &self.scene, &[]);
        self.draw_figures(pass, world);
    }

    fn send_cue(&mut self, encoder: &mut CommandEncoder) {
        self.uploader.write(encoder, &self.stage.buffer, 0, &[self.cue]);
        self.uploader.finish(encoder);
    }

    fn draw_figures(&self, pass: &mut wgpu::RenderPass, world: &World) {
        pass.set_vertex_buffer(0, self.corners.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        let mut draw = |figure: usize, first: u32, count: u32| {
            pass.draw_indexed(self.figures[figure].clone(), 0, first..first + count);
        };
        world.toys.placed().for_each(|(slot, toy)| draw(toy as usize, slot as u32, 1));
        if self.has_life {
            draw(TOYS.len(), MOST_TOYS as u32, CRABS);
            draw(TOYS.len() + 1, MOST_TOYS as u32 + CRABS, GULLS);
        }
        if self.cue.tipped > 0.0 {
            draw(TOYS.len() + 2, POURER, 1);
        }
    }
}

#[cfg(test)]
mod tests;
