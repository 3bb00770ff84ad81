//! The [`Runner`]'s calls that wait for the GPU, as a desktop makes them.

use pollster::block_on;

use super::runner::Progress;
use super::{Report, Runner};
use crate::command::Command;
use crate::gpu::Gpu;
use crate::script::Script;
use crate::world::{Answer, Audit, State};
use crate::{Result, World};

impl Runner {
    /// Takes over a world, and counts its sand.
    pub fn new(gpu: &Gpu, world: World, fps: Option<u32>) -> Result<Self> {
        block_on(Self::open(gpu, world, fps))
    }

    /// Plays a script's steps, telling `progress` the tick count as it goes.
    pub fn play(&mut self, script: &Script, progress: Progress) -> Result<Report> {
        block_on(self.perform(script, progress))
    }

    /// Runs one tick.
    pub fn tick(&mut self, commands: &[Command], progress: Progress) -> Result<()> {
        block_on(self.advance(commands, progress))
    }

    /// Counts and hashes everything, and waits for the answer.
    pub fn audit(&mut self) -> Result<Audit> {
        block_on(self.count())
    }

    /// Captures the world, and waits for it.
    pub fn state(&mut self) -> Result<State> {
        block_on(self.capture())
    }

    /// Asks about the world as it is after the last tick, and waits for the answer.
    pub fn ask<T: 'static>(
        &mut self,
        question: impl FnOnce(&mut World, &mut wgpu::CommandEncoder) -> Result<Answer<T>>,
    ) -> Result<T> {
        block_on(self.learn(question))
    }
}
