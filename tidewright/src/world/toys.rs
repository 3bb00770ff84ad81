//! The toys on the beach. They read the sand and the water on the GPU, and change neither.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec3, Vec3Swizzles, ivec2};
use sandfield::{Field, Pending, Solver, StateHash, Stowed, gpu};
use serde::Serialize;
use wgpu::CommandEncoder;

use super::{Answer, World};
use crate::command::{Adorning, Milli, Spot};
use crate::content::{BEACH_SIDE_M, MOST_TOYS, TOY_SIZE_M, TOYS, Toy};
use crate::gpu::Gpu;
use crate::noise::white;

const METRE: f32 = (1 << 20) as f32;
/// A toy that is further over than this, in 2^-12, has fallen.
const HALF_OVER: i32 = 1 << 11;

fn shader() -> String {
    let own = concat!(
        include_str!("../../shaders/toys/toy.wgsl"),
        include_str!("../../shaders/toys/step.wgsl")
    );
    [sandfield::wgsl::EXCHANGE, own].concat()
}

const LABEL: &str = "tidewright.toys";

fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    gpu::layout(device, LABEL, &[gpu::WRITE])
}

pub(crate) fn step_kernel(solver: &Solver) -> wgpu::ComputePipeline {
    let layouts = [&layout(solver.device()), solver.exchange_layout()];
    crate::render::kernel(solver.device(), &shader(), "step_toys", &layouts)
}

/// `Toy` of `toys/toy.wgsl`, where the fields are described.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct State {
    at: IVec2,
    velocity: IVec2,
    slope: IVec2,
    first_slope: IVec2,
    toward: IVec2,
    kind: u32,
    stance: u32,
    is_set: u32,
    size: i32,
    turn: i32,
    height: i32,
    afloat: i32,
    soaking: i32,
    fallen: i32,
    seed: u32,
}

impl State {
    fn toy(&self) -> Option<Toy> {
        Some(TOYS.get((self.kind as usize).checked_sub(1)?)?.toy)
    }

    /// The same toy, upright and about to be set down.
    fn lifted_to(self, Spot(x, z): Spot, turn: Milli) -> Self {
        let half = BEACH_SIDE_M / 2.0;
        let at = ivec2(fixed(x.get().clamp(-half, half)), fixed(z.get().clamp(-half, half)));
        let Self { kind, stance, size, seed, .. } = self;
        Self { at, turn: turn.0 % 360_000, kind, stance, size, seed, ..Self::default() }
    }
}

fn fixed(metres: f32) -> i32 {
    (metres * METRE) as i32
}

/// A toy on the beach.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Adornment {
    /// The number by which a command knows it.
    #[serde(skip)]
    pub slot: usize,
    /// Its name on the shelf.
    pub toy: &'static str,
    /// Where its foot is, as x, y and z.
    pub foot_m: [f32; 3],
    /// Its longest dimension.
    pub size_m: f32,
    /// Degrees about the vertical.
    pub turn: f32,
    /// How far the sand under it has tilted since it was set down, in degrees.
    pub lean: f32,
    /// Whether it has yet to go half over. A boat that has rights itself afloat, but does not count.
    pub standing: bool,
    /// Whether water holds it off the ground.
    pub afloat: bool,
}

impl Adornment {
    /// The one whose foot is nearest to `point`, if that is within its size or half a metre.
    pub fn nearest(toys: &[Self], point: glam::Vec2) -> Option<&Self> {
        let distance = |toy: &Self| Vec3::from(toy.foot_m).xz().distance(point);
        let near = toys.iter().filter(|toy| distance(toy) <= toy.size_m.max(0.5));
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

/// Every toy at one tick.
#[derive(Clone)]
pub(crate) struct Snapshot(Vec<State>);

impl Snapshot {
    fn decode(parts: &[&[u8]]) -> Result<Self, sandfield::Error> {
        Ok(Self(bytemuck::pod_collect_to_vec(&parts.concat())))
    }

    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, &'static str> {
        let states: Vec<State> = bytemuck::pod_collect_to_vec(bytes);
        let is_whole = size_of_val(states.as_slice()) == bytes.len() && states.len() <= MOST_TOYS;
        let are_known = states.iter().all(|state| state.kind as usize <= TOYS.len());
        (is_whole && are_known).then_some(Self(states)).ok_or("they are not toys of this game")
    }

    /// Leaves `hash` as it is when there are no toys.
    pub fn hash(&self, hash: StateHash) -> StateHash {
        let words = bytemuck::cast_slice::<_, u32>(&self.0);
        words.iter().fold(hash, |hash, &word| hash.with(word.into()))
    }

    fn adornments(&self) -> Vec<Adornment> {
        let describe = |(slot, state): (usize, &State)| {
            let shift = state.slope.wrapping_sub(state.first_slope).as_vec2() / 4096.0;
            Some(Adornment {
                slot,
                toy: state.toy()?.spec().name,
                foot_m: [state.at.x, state.height, state.at.y].map(|axis| axis as f32 / METRE),
                size_m: Milli::from(state.size as f32 / METRE).get(),
                turn: Milli(state.turn).get(),
                lean: libm::atanf(shift.length()).to_degrees(),
                standing: state.fallen < HALF_OVER,
                afloat: state.afloat > 0,
            })
        };
        self.0.iter().enumerate().filter_map(describe).collect()
    }
}

/// Every toy at one tick, set aside.
pub(super) struct Stash {
    states: Stowed,
    slots: Vec<State>,
}

impl Stash {
    /// The most that one takes.
    pub const BYTES: u64 = (MOST_TOYS * size_of::<State>()) as u64;

    pub fn snapshot(&self, encoder: &mut CommandEncoder, field: &Field) -> Pending<Snapshot> {
        field.read_stowed(encoder, &self.states, Snapshot::decode)
    }
}

pub(crate) struct Toys {
    pub states: wgpu::Buffer,
    /// Each slot as it was last written, up to the last that is in use. Only the GPU knows where
    /// a toy has got to since.
    slots: Vec<State>,
    uploader: gpu::Uploader,
    group: wgpu::BindGroup,
    step: wgpu::ComputePipeline,
}

impl Toys {
    pub fn new(Gpu { device, .. }: &Gpu, step: &wgpu::ComputePipeline) -> Self {
        let states = gpu::buffer(device, LABEL, Stash::BYTES, gpu::STORAGE_USAGE);
        Self {
            slots: Vec::new(),
            uploader: gpu::Uploader::new(device),
            group: gpu::bind_buffers(device, LABEL, &layout(device), &[&states]),
            step: step.clone(),
            states,
        }
    }

    /// The slots in use, and what is in each.
    pub fn placed(&self) -> impl Iterator<Item = (usize, Toy)> {
        self.slots.iter().enumerate().filter_map(|(slot, state)| Some((slot, state.toy()?)))
    }

    fn free_slot(&self) -> Option<usize> {
        (0..MOST_TOYS).find(|&slot| self.slots.get(slot).is_none_or(|state| state.kind == 0))
    }

    pub fn adorn(&mut self, encoder: &mut CommandEncoder, adorning: Adorning) {
        let in_use = |slot: usize| self.slots.get(slot).filter(|state| state.kind != 0);
        let change = match adorning {
            Adorning::Place { toy, at, size, turn } => self.free_slot().map(|slot| {
                let state = State {
                    kind: toy as u32 + 1,
                    stance: toy.spec().stance as u32,
                    size: fixed(size.get().clamp(*TOY_SIZE_M.start(), *TOY_SIZE_M.end())),
                    seed: (white(ivec2(at.0.0, at.1.0), 5) * u32::MAX as f32) as u32 ^ slot as u32,
                    ..State::default()
                };
                (slot, state.lifted_to(at, turn))
            }),
            Adorning::Move { slot, to, turn } => {
                in_use(slot).map(|state| (slot, state.lifted_to(to, turn)))
            }
            Adorning::Remove { slot } => in_use(slot).map(|_| (slot, State::default())),
        };
        let Some((slot, state)) = change else { return };
        self.slots.resize(self.slots.len().max(slot + 1), State::default());
        self.slots[slot] = state;
        while self.slots.pop_if(|state| state.kind == 0).is_some() {}
        self.uploader.write(encoder, &self.states, (slot * size_of::<State>()) as u64, &[state]);
        self.uploader.finish(encoder);
    }

    pub fn tick(&self, encoder: &mut CommandEncoder, field: &mut Field) {
        if !self.slots.is_empty() {
            field.observe(encoder, |pass| {
                pass.set_bind_group(0, &self.group, &[]);
                gpu::dispatch(pass, &self.step, [self.slots.len().div_ceil(64) as u32, 1]);
            });
        }
    }

    pub fn snapshot(&self, encoder: &mut CommandEncoder, field: &Field) -> Pending<Snapshot> {
        field.read_back(encoder, self.in_use().as_slice(), Snapshot::decode)
    }

    pub fn restore(&mut self, encoder: &mut CommandEncoder, snapshot: &Snapshot) {
        self.slots.clone_from(&snapshot.0);
        encoder.clear_buffer(&self.states, 0, None);
        self.uploader.write(encoder, &self.states, 0, &self.slots);
        self.uploader.finish(encoder);
    }

    pub(super) fn stash(&self, encoder: &mut CommandEncoder, field: &mut Field) -> Stash {
        Stash { states: field.stow(encoder, self.in_use().as_slice()), slots: self.slots.clone() }
    }

    pub(super) fn unstash(
        &mut self,
        encoder: &mut CommandEncoder,
        field: &mut Field,
        stash: &Stash,
    ) {
        self.slots.clone_from(&stash.slots);
        encoder.clear_buffer(&self.states, 0, None);
        field.unstow(encoder, &stash.states, &[(&self.states, 0)]);
    }

    fn in_use(&self) -> Option<(&wgpu::Buffer, std::ops::Range<u64>)> {
        let bytes = size_of_val(self.slots.as_slice()) as u64;
        (bytes > 0).then_some((&self.states, 0..bytes))
    }
}

impl World {
    /// The toys on the beach. The answer is the same on every GPU.
    pub fn adornments(&mut self, encoder: &mut CommandEncoder) -> Answer<Vec<Adornment>> {
        Answer::new(self.toys.snapshot(encoder, &self.field), |toys| toys.adornments())
    }

    /// The slot that the next toy will take, unless the beach is full.
    pub fn free_toy_slot(&self) -> Option<usize> {
        self.toys.free_slot()
    }
}

#[cfg(test)]
mod tests {
    use testkit::{Shader, assert_layout};

    use super::*;

    #[test]
    fn the_shader_is_valid_and_matches_rust() {
        assert_layout!(
            Shader::validate("toys", &shader()),
            "Toy",
            State {
                at,
                velocity,
                slope,
                first_slope,
                toward,
                kind,
                stance,
                is_set,
                size,
                turn,
                height,
                afloat,
                soaking,
                fallen,
                seed
            }
        );
        assert!(TOYS.iter().all(|row| row.toy.spec().name == row.name));
    }
}
