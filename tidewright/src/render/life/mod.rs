//! Draws the Living Shore: glims, the animals among them, and what grows or is left there. It is
//! made only for a world that has glims.

mod actor;
mod animals;
mod costume;
mod jelly;
mod larder;
mod leavings;
mod manner;
mod role;
mod signs;
mod staging;
mod troupe;

use std::ops::Range;

use sandfield::gpu::{self as short, READ, STORAGE_USAGE, WRITE};
use wgpu::{BindGroup, BufferUsages, CommandEncoder, RenderPass, RenderPipeline, TextureView};

use self::larder::{Larder, MOST_MORSELS};
use self::role::{GLIMS, Goal, JELLIES, Playbill, Role, THINGS, Thing};
use self::troupe::{MOST_ACTORS, Troupe};
use super::Shot;
use super::figure::{CORNERS, Figure};
use super::parts::{self, Bindings, COLOUR, Depth, Drawing, Kernel, Start};
use super::sighting::Moment;
use super::toys::Stage;
use crate::World;
use crate::gpu::Gpu;

const LABEL: &str = "tidewright.life";
const MOST_SPOTS: usize = MOST_ACTORS + MOST_MORSELS;
/// An actor has its body, its trims and a sign, and one has the two marks of the chosen.
const MOST_ROLES: usize = (2 + jelly::TRIMS.len()) * MOST_ACTORS + 2 + MOST_MORSELS;
/// The size of `Spot` in `life/spot.wgsl`.
const SPOT_BYTES: usize = 32;
const WORKGROUP: usize = 64;

fn walking_shader() -> String {
    let own = concat!(
        include_str!("../../../shaders/life/spot.wgsl"),
        include_str!("../../../shaders/life/walk.wgsl"),
    );
    [sandfield::wgsl::SAMPLE, own].concat()
}

fn drawing_shader() -> String {
    super::toys::drawing_shader()
        + concat!(
            include_str!("../../../shaders/life/spot.wgsl"),
            include_str!("../../../shaders/life/role.wgsl"),
            include_str!("../../../shaders/life/face.wgsl"),
            include_str!("../../../shaders/life/glim.wgsl"),
            include_str!("../../../shaders/life/things.wgsl"),
            include_str!("../../../shaders/life/pool.wgsl"),
        )
}

/// A pipeline with both of its bind groups.
struct Painter(RenderPipeline, [BindGroup; 2]);

impl Painter {
    fn begin(&self, pass: &mut RenderPass) {
        pass.set_pipeline(&self.0);
        (0..).zip(&self.1).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
    }
}

pub struct LifeView {
    troupe: Troupe,
    larder: Larder,
    goals: Vec<Goal>,
    playbill: Playbill,
    queue: wgpu::Queue,
    goal_buffer: wgpu::Buffer,
    role_buffer: wgpu::Buffer,
    walk: Kernel,
    corners: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// The indices of each model in the playbill, and then of the pool.
    figures: Vec<Range<u32>>,
    /// Of glims, and of things.
    shade: [Painter; 2],
    cast: [Painter; 2],
    pools: Painter,
    depth_layout: wgpu::BindGroupLayout,
    /// The depth of the ground that the pools lie on.
    ground: Option<BindGroup>,
    #[cfg(test)]
    spots: wgpu::Buffer,
}

impl LifeView {
    pub fn new(gpu: &Gpu, scene: &Bindings, stage: &Stage, surface: &sandfield::Surface) -> Self {
        let device = &gpu.device;
        let mut all = Figure::default();
        let glim = |model: usize| all.add(|it| jelly::glim(it, model as u8 / 2, model % 2 == 1));
        let mut figures: Vec<_> = (0..GLIMS).map(glim).collect();
        figures.extend(jelly::TRIMS.map(|(_, build)| all.add(build)));
        figures.extend(THINGS.iter().map(|build| all.add(build)));
        figures.push(all.add(jelly::pool));

        let buffer = |bytes: usize| short::buffer(device, LABEL, bytes as u64, STORAGE_USAGE);
        let goal_buffer = buffer(MOST_SPOTS * size_of::<Goal>());
        let role_buffer = buffer(MOST_ROLES * size_of::<Role>());
        let spots = buffer(MOST_SPOTS * SPOT_BYTES);
        let own = [&role_buffer, &spots].map(|buffer| (READ, buffer.as_entire_binding()));
        let own = Bindings::new(device, LABEL, own.into());
        let lit = parts::pipeline_layout(device, LABEL, &[&scene.layout, &own.layout]);
        let module = &parts::shader(device, LABEL, &drawing_shader());
        let depth_layout = parts::layout(device, LABEL, [parts::UNFILTERED]);
        let pooled =
            parts::pipeline_layout(device, LABEL, &[&scene.layout, &own.layout, &depth_layout]);
        let painter = |(layout, vertex, fragment, cull, depth)| {
            let vertices = Some(CORNERS);
            let pipeline =
                Drawing { module, layout, vertex, fragment, vertices, cull, depth }.build(device);
            let groups = if layout.is_some() {
                [scene.group.clone(), own.group.clone()]
            } else {
                let own = pipeline.get_bind_group_layout(1);
                let buffers = [&role_buffer, &spots].map(wgpu::Buffer::as_entire_binding);
                [stage.casting_group(device, &pipeline), short::bind(device, LABEL, &own, buffers)]
            };
            Painter(pipeline, groups)
        };
        let (inside, solid) = (Some(wgpu::Face::Front), Depth::Solid);
        let painters = [
            (Some(&lit), "place_glim", Some(("shade_glim", COLOUR.into())), inside, solid),
            (Some(&lit), "place_thing", Some(("shade_thing", COLOUR.into())), None, solid),
            (Some(&pooled), "place_pool", Some(("shade_pool", tinting())), None, Depth::Absent),
            (None, "place_glim_shadow", None, inside, solid),
            (None, "place_thing_shadow", None, None, solid),
        ];
        let layout = short::layout(device, LABEL, &[READ, WRITE, parts::UNFILTERED]);
        let ([glims, things, pools, glim_shadows, thing_shadows], pipeline) = short::both(
            || short::each(painters, painter),
            || parts::kernel(device, &walking_shader(), "walk", &[&layout]),
        );
        let heights = parts::view(surface.heights());
        let walked = [goal_buffer.as_entire_binding(), spots.as_entire_binding(), heights];
        let groups = vec![short::bind(device, LABEL, &layout, walked)];
        Self {
            troupe: Troupe::default(),
            larder: Larder::default(),
            goals: Vec::new(),
            playbill: Playbill::default(),
            queue: gpu.queue.clone(),
            walk: Kernel { pipeline, groups, workgroups: [0, 1] },
            corners: parts::buffer(device, LABEL, &all.corners, BufferUsages::VERTEX),
            indices: parts::buffer(device, LABEL, &all.indices, BufferUsages::INDEX),
            shade: [glims, things],
            cast: [glim_shadows, thing_shadows],
            goal_buffer,
            role_buffer,
            figures,
            pools,
            depth_layout,
            ground: None,
            #[cfg(test)]
            spots,
        }
    }

    /// Forgets the world that it has followed.
    pub fn forget(&mut self) {
        (self.troupe, self.larder) = Default::default();
    }

    pub fn set_depth(&mut self, device: &wgpu::Device, depth: &TextureView) {
        self.ground = Some(short::bind(device, LABEL, &self.depth_layout, [parts::view(depth)]));
    }

    /// Moves everything on to `moment`, and finds where it stands. Submit `encoder` before the next call.
    pub fn follow(&mut self, encoder: &mut CommandEncoder, world: &World, moment: &Moment) {
        self.goals.clear();
        self.troupe.follow(moment, &mut self.goals);
        self.larder.follow(world.life(), moment, &mut self.goals);
        let cell_m = world.field().grid().cell().0 as f32;
        self.goals.iter_mut().for_each(|goal| goal.cell_m = cell_m);
        self.goals.resize(self.goals.len().next_multiple_of(WORKGROUP), Goal::default());
        self.queue.write_buffer(&self.goal_buffer, 0, bytemuck::cast_slice(&self.goals));
        self.walk.workgroups[0] = (self.goals.len() / WORKGROUP) as u32;
        parts::compute(encoder, LABEL, std::slice::from_ref(&self.walk));
    }

    /// Gives out the roles for a shot.
    pub fn prepare(&mut self, shot: &Shot) {
        self.playbill.0.iter_mut().for_each(Vec::clear);
        self.troupe.bill(shot, &mut self.playbill);
        self.larder.bill(shot, &mut self.playbill);
        self.queue.write_buffer(
            &self.role_buffer,
            0,
            bytemuck::cast_slice(&self.playbill.0.concat()),
        );
    }

    pub fn draw_shadows(&self, pass: &mut RenderPass) {
        self.draw_models(pass, &self.cast, JELLIES + Thing::Heart as usize);
    }

    /// Tints the ground, and so goes before all that stands on it.
    pub fn draw_pools(&self, encoder: &mut CommandEncoder, colour: &TextureView) {
        let pass = &mut parts::begin_pass(encoder, LABEL, Some(colour), None, Start::Keep);
        let glims = self.playbill.0[..GLIMS].iter().map(Vec::len).sum::<usize>();
        self.bind_meshes(pass);
        self.pools.begin(pass);
        pass.set_bind_group(2, self.ground.as_ref(), &[]);
        pass.draw_indexed(self.figures[self.playbill.0.len()].clone(), 0, 0..glims as u32);
    }

    pub fn draw(&self, pass: &mut RenderPass) {
        self.draw_models(pass, &self.shade, self.playbill.0.len());
    }

    fn bind_meshes(&self, pass: &mut RenderPass) {
        pass.set_vertex_buffer(0, self.corners.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    fn draw_models(&self, pass: &mut RenderPass, painters: &[Painter; 2], models: usize) {
        self.bind_meshes(pass);
        let mut first = 0;
        for (painter, models) in painters.iter().zip([0..JELLIES, JELLIES..models]) {
            painter.begin(pass);
            for model in models.filter(|&model| !self.playbill.0[model].is_empty()) {
                let last = first + self.playbill.0[model].len() as u32;
                pass.draw_indexed(self.figures[model].clone(), 0, first..last);
                first = last;
            }
        }
    }
}

/// Dims the scene's light by alpha, adds to it, and leaves its facts alone.
fn tinting() -> wgpu::ColorTargetState {
    let tint = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::One,
        dst_factor: wgpu::BlendFactor::SrcAlpha,
        operation: wgpu::BlendOperation::Add,
    };
    let blend = Some(wgpu::BlendState { color: tint, alpha: tint });
    wgpu::ColorTargetState { format: COLOUR, blend, write_mask: wgpu::ColorWrites::COLOR }
}

#[cfg(test)]
mod tests;
