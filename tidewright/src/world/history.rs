//! Going back: undo, redo, and retrying a tide. None of it waits for the GPU, or takes any time.

use sandfield::{Field, Undo};
use wgpu::CommandEncoder;

use super::rules::Rules;
use super::{Errands, Phase, World, toys};
use crate::Result;

/// How many presses can be undone, on grids of up to 2048².
pub const UNDO_DEPTH: usize = 50;
/// A step's room. Up to 512² it never needs so much, and from 1024² the ground alone may need more.
const STEP_BYTES: u64 = 4_000_000;
/// What all the steps may take at 1024². Only grains in flight are ever dropped to keep to it.
const BUDGET_BYTES: u64 = 256_000_000;
/// The grains of the latest steps are kept on any grid.
const LEAST_GRAIN_BYTES: u64 = 8 << 20;
/// The most cells in all the steps together, which is what limits the depth on the finest grids.
const MOST_CELLS: usize = 1 << 28;

/// All of a moment but the field and the rules.
pub(super) struct Trappings {
    pub grains: grains::Stash,
    pub toys: toys::Stash,
    pub errands: Errands,
}

/// The world as a tide's briefing ended.
pub(super) struct TideStart {
    pub field: sandfield::Stash,
    pub trappings: Trappings,
    pub rules: Rules,
}

pub(super) fn empty_undo(field: &mut Field) -> Result<Undo<Trappings>> {
    let depth = UNDO_DEPTH.min(MOST_CELLS / field.grid().cell_count());
    Ok(Undo::new(field, depth, STEP_BYTES)?)
}

impl World {
    /// Whether [`Command::Undo`](crate::Command::Undo) would do anything. In the Novena, only the
    /// present ebb's work can be undone.
    pub fn can_undo(&self) -> bool {
        self.undo.steps()[0] > 0
    }

    /// Whether [`Command::Redo`](crate::Command::Redo) would do anything.
    pub fn can_redo(&self) -> bool {
        self.undo.steps()[1] > 0
    }

    /// The memory that undo and redo hold, in bytes. The steps are in main memory.
    pub fn undo_bytes(&self) -> u64 {
        let beside = |step: &Trappings| step.grains.bytes() + toys::Stash::BYTES;
        self.undo.bytes() + self.undo.own().map(beside).sum::<u64>()
    }

    pub(super) fn allows_undo(&self) -> bool {
        matches!(self.phase(), Phase::Untimed | Phase::Ebb { .. })
    }

    pub(super) fn checkpoint(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        if self.allows_undo() {
            let now = self.trappings(encoder)?;
            self.undo.checkpoint(encoder, &mut self.field, now)?;
            self.keep_to_budget();
        }
        Ok(())
    }

    /// Undoes or redoes.
    pub(super) fn step(&mut self, encoder: &mut CommandEncoder, is_back: bool) -> Result<()> {
        let now = self.trappings(encoder)?;
        let go = if is_back { Undo::undo } else { Undo::redo };
        if let Some(then) = go(&mut self.undo, encoder, &mut self.field, now)? {
            self.put_back(encoder, &then)?;
            self.keep_to_budget();
        }
        Ok(())
    }

    pub(super) fn keep_tide_start(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        let (trappings, field) = (self.trappings(encoder)?, self.field.stash(encoder));
        self.tide_start = Some(TideStart { field, trappings, rules: self.rules.clone() });
        Ok(())
    }

    pub(super) fn retry(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        let Some(start) = self.tide_start.take() else { return Ok(()) };
        self.field.unstash(encoder, &start.field)?;
        self.put_back(encoder, &start.trappings)?;
        self.rules = start.rules;
        self.undo.forget_all();
        self.follow_rules()
    }

    fn trappings(&mut self, encoder: &mut CommandEncoder) -> Result<Trappings> {
        // A step notes the sea's level, which a field that has not yet ticked has not been told.
        self.follow_rules()?;
        Ok(Trappings {
            grains: self.air.pool.stash(encoder, &mut self.field),
            toys: self.toys.stash(encoder, &mut self.field),
            errands: self.errands.clone(),
        })
    }

    fn put_back(&mut self, encoder: &mut CommandEncoder, trappings: &Trappings) -> Result<()> {
        self.toys.unstash(encoder, &mut self.field, &trappings.toys);
        self.errands.clone_from(&trappings.errands);
        Ok(self.air.pool.unstash(encoder, &mut self.field, &trappings.grains)?)
    }

    /// Drops the oldest steps' grains. Their sand goes to the pail, should those steps be reached.
    fn keep_to_budget(&mut self) {
        let mut held: u64 = self.undo.own().map(|step| step.grains.bytes()).sum();
        let taken = self.undo.most_bytes() + self.undo.own().count() as u64 * toys::Stash::BYTES;
        let room = BUDGET_BYTES.saturating_sub(taken).max(LEAST_GRAIN_BYTES);
        for step in self.undo.own_mut().filter(|step| step.grains.bytes() > 0) {
            if held > room {
                held -= std::mem::take(&mut step.grains).bytes();
                step.errands.empty_air = true;
            }
        }
    }
}
