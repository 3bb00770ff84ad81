//! Undo and redo for a field that never stands still.

use std::collections::VecDeque;

use wgpu::CommandEncoder;

use crate::account::{AccountWords, MOST_ACCOUNTS};
use crate::error::{Error, check_range};
use crate::field::Field;
use crate::gpu::{self, STORAGE_USAGE};
use crate::ledger::LEDGER_OFFSET;
use crate::patch::Mark;
use crate::stow::Stowed;

/// As in `shaders/undo.wgsl`: a block's side, the bytes of its heading, and those before the first.
const BLOCK: u32 = 16;
const HEADING_BYTES: u64 = 28;
pub(crate) const PREAMBLE_BYTES: u64 = 144;
/// How many blocks one of its workgroups takes.
const BLOCKS_A_GROUP: u32 = 8;
/// The most bits that a cell's ground can differ by, and that all five of its values can.
const GROUND_BITS: u64 = 30;
const CELL_BITS: u64 = 2 * GROUND_BITS + 3 * 16;
const ACCOUNT_BYTES: u64 = (MOST_ACCOUNTS * size_of::<AccountWords>()) as u64;
/// Once a sea has risen or fallen by 5 cm, the water of an earlier state no longer suits it.
const SEA_TOLERANCE: u32 = 52_429;

struct Step<T> {
    /// The accounts, then the record that leads to the step beneath.
    stowed: Stowed,
    sea_level: i32,
    own: T,
}

struct Stack<T> {
    group: wgpu::BindGroup,
    steps: VecDeque<Step<T>>,
}

/// Which of the two stacks.
#[derive(Clone, Copy)]
enum Way {
    Back,
    Forward,
}

/// A field's earlier states, each with a `T` of your own. Nothing waits for a read-back, so a step takes
/// effect in the encoder's order and is the same on every GPU.
///
/// A step brings back the ground and the accounts exactly, whatever waves and weather have done
/// since. Moisture and packing are exact too while a step fits its room, and otherwise lose low bits.
/// The tick count goes on and the sea keeps its surface. Other water returns to a millimetre, unless
/// the sea's level has moved; the ledger books the difference as poured and drained.
///
/// Restoring the field, or opening an account, forgets every step.
pub struct Undo<T> {
    kernels: [wgpu::ComputePipeline; 3],
    record: wgpu::Buffer,
    stacks: [Stack<T>; 2],
    /// The most steps that have been held at once.
    most_held: usize,
    most_steps: usize,
    top_bytes: u64,
    /// The field's life, and its number of accounts, that the steps belong to.
    since: (Mark, usize),
}

impl<T> Undo<T> {
    /// Room for `most_steps` steps, 1 to 4096, of about `step_bytes` each.
    ///
    /// A step is [stowed](Stowed), and takes at least 3.9 bytes a cell and never more than 13.7.
    /// Besides, this takes 32 bytes a cell of the GPU's memory, and the room of a few steps.
    pub fn new(field: &mut Field, most_steps: usize, step_bytes: u64) -> Result<Self, Error> {
        check_range("steps of undo", most_steps as f64, 1.0, 4096.0)?;
        let since = (field.mark(), field.history.account_names.len());
        let (device, label) = (field.solver.device(), "sandfield.undo");
        let bytes_at = |bits: u64| {
            let block = HEADING_BYTES + bits * u64::from(BLOCK * BLOCK / 8);
            PREAMBLE_BYTES + u64::from(blocks(field)) * block
        };
        let room = step_bytes.min(device.limits().max_storage_buffer_binding_size) & !3;
        let room = room.clamp(bytes_at(GROUND_BITS), bytes_at(CELL_BITS));
        let record = gpu::buffer(device, label, room, STORAGE_USAGE);
        let layout = &field.solver.0.layouts.undo;
        let plane_bytes = field.buffers.strata.size();
        let stacks = [(); 2].map(|()| {
            let [columns, skins] =
                [(); 2].map(|()| gpu::buffer(device, label, plane_bytes, STORAGE_USAGE));
            let group = gpu::bind_buffers(device, label, layout, &[&columns, &skins, &record]);
            Stack { group, steps: VecDeque::new() }
        });
        // A checkpoint, its undo and one more can be on their way to main memory at once.
        field.porter.make_room(3 * room);
        Ok(Self {
            kernels: field.solver.0.undo().clone(),
            record,
            stacks,
            most_held: 0,
            most_steps,
            top_bytes: 4 * plane_bytes,
            since,
        })
    }

    /// Keeps the field as it is, for [`undo`](Self::undo) to return to. What could be redone is
    /// forgotten, and so is the oldest step if there is no room.
    pub fn checkpoint(
        &mut self,
        encoder: &mut CommandEncoder,
        field: &mut Field,
        own: T,
    ) -> Result<(), Error> {
        self.follow(field)?;
        self.forget_redo();
        let steps = &mut self.stacks[Way::Back as usize].steps;
        if steps.len() == self.most_steps {
            steps.pop_front();
        }
        self.push(encoder, field, Way::Back, own);
        self.most_held = self.most_held.max(self.held());
        Ok(())
    }

    /// Returns to the last checkpoint and gives back its `T`, if there is one. The field as it is,
    /// and `own`, are kept for [`redo`](Self::redo).
    pub fn undo(
        &mut self,
        encoder: &mut CommandEncoder,
        field: &mut Field,
        own: T,
    ) -> Result<Option<T>, Error> {
        self.go(encoder, field, [Way::Back, Way::Forward], own)
    }

    /// Returns to what stood at the last [`undo`](Self::undo), likewise.
    pub fn redo(
        &mut self,
        encoder: &mut CommandEncoder,
        field: &mut Field,
        own: T,
    ) -> Result<Option<T>, Error> {
        self.go(encoder, field, [Way::Forward, Way::Back], own)
    }

    /// How many steps can be undone, and how many redone.
    pub fn steps(&self) -> [usize; 2] {
        self.stacks.each_ref().map(|stack| stack.steps.len())
    }

    /// Your own part of every step: those to undo, oldest first, then those to redo.
    pub fn own(&self) -> impl Iterator<Item = &T> {
        self.stacks.iter().flat_map(|stack| &stack.steps).map(|step| &step.own)
    }

    /// As [`own`](Self::own).
    pub fn own_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.stacks.iter_mut().flat_map(|stack| &mut stack.steps).map(|step| &mut step.own)
    }

    /// Forgets what could be redone.
    pub fn forget_redo(&mut self) {
        self.forget(Way::Forward);
    }

    /// Forgets every step.
    pub fn forget_all(&mut self) {
        self.forget(Way::Back);
        self.forget(Way::Forward);
    }

    /// The memory that it takes now, the GPU's and the CPU's together, in bytes.
    pub fn bytes(&self) -> u64 {
        self.bytes_with(self.held())
    }

    /// The most that [`bytes`](Self::bytes) has been, even in the middle of a call.
    pub fn most_bytes(&self) -> u64 {
        self.bytes_with(self.most_held)
    }

    fn held(&self) -> usize {
        self.steps().iter().sum()
    }

    fn bytes_with(&self, steps: usize) -> u64 {
        self.top_bytes + self.record.size() + steps as u64 * (ACCOUNT_BYTES + self.record.size())
    }

    fn forget(&mut self, way: Way) {
        self.stacks[way as usize].steps.clear();
    }

    /// A step of another life would bring back sand that this one does not have.
    fn follow(&mut self, field: &mut Field) -> Result<(), Error> {
        let (mark, accounts) = self.since;
        if !mark.is_of(field) {
            return Err(Error::OtherField);
        }
        if field.all_changed_since(mark) || accounts != field.history.account_names.len() {
            self.forget_all();
        }
        self.since = (field.mark(), field.history.account_names.len());
        Ok(())
    }

    fn go(
        &mut self,
        encoder: &mut CommandEncoder,
        field: &mut Field,
        [from, onto]: [Way; 2],
        own: T,
    ) -> Result<Option<T>, Error> {
        self.follow(field)?;
        let Some(step) = self.stacks[from as usize].steps.pop_back() else { return Ok(None) };
        self.push(encoder, field, onto, own);
        self.most_held = self.most_held.max(self.held() + 1);

        let books = field.buffers.books.clone();
        field.unstow(encoder, &step.stowed, &[(&books, LEDGER_OFFSET), (&self.record, 0)]);
        let level = field.sea_level();
        let has_moved = level.abs_diff(step.sea_level) > SEA_TOLERANCE;
        field.uploader.write(encoder, &self.record, 0, &[level, has_moved.into()]);
        self.run(encoder, field, from, &self.kernels[2..]);
        field.rewritten();
        Ok(Some(step.own))
    }

    fn push(&mut self, encoder: &mut CommandEncoder, field: &mut Field, onto: Way, own: T) {
        encoder.clear_buffer(&self.record, 0, None);
        self.run(encoder, field, onto, &self.kernels[..2]);
        let books = field.buffers.books.clone();
        let accounts = (&books, LEDGER_OFFSET..LEDGER_OFFSET + ACCOUNT_BYTES);
        let stowed = field.stow(encoder, &[accounts, (&self.record, 0..self.record.size())]);
        let step = Step { stowed, sea_level: field.sea_level(), own };
        self.stacks[onto as usize].steps.push_back(step);
    }

    fn run(
        &self,
        encoder: &mut CommandEncoder,
        field: &mut Field,
        way: Way,
        kernels: &[wgpu::ComputePipeline],
    ) {
        let mut pass = field.begin(encoder, "sandfield.undo");
        pass.set_bind_group(1, &self.stacks[way as usize].group, &[]);
        for kernel in kernels {
            gpu::dispatch(&mut pass, kernel, [blocks(field).div_ceil(BLOCKS_A_GROUP), 1]);
        }
    }
}

fn blocks(field: &Field) -> u32 {
    ((field.grid().size() + (BLOCK - 1)) / BLOCK).element_product()
}
