//! The grains in flight, set aside.

use sandfield::{Field, Grid, Pending, Stowed};
use wgpu::CommandEncoder;

use crate::error::Error;
use crate::pool::Pool;
use crate::ring::Ring;
use crate::snapshot::Snapshot;

/// What a [`Snapshot`] holds, [stowed](Stowed), so that returning to it never waits for a read-back.
///
/// The default is that of an idle pool, and fits any pool.
#[derive(Clone, Debug, Default)]
pub struct Stash {
    ring: Ring,
    /// Unless the pool was idle.
    grid: Option<Grid>,
    window: Stowed,
}

impl Stash {
    /// The memory that it takes: 32 bytes for each grain emitted within a lifetime.
    pub fn bytes(&self) -> u64 {
        self.window.bytes()
    }
}

impl Pool {
    /// Sets a copy of the grains in flight aside. For an idle pool, that costs nothing.
    pub fn stash(&self, encoder: &mut CommandEncoder, field: &mut Field) -> Stash {
        let grid = (!self.is_idle()).then_some(self.grid);
        Stash { ring: self.grains.clone(), grid, window: field.stow(encoder, &self.window()) }
    }

    /// As [`restore`](Self::restore), from a stash made on the same device.
    pub fn unstash(
        &mut self,
        encoder: &mut CommandEncoder,
        field: &mut Field,
        stash: &Stash,
    ) -> Result<(), Error> {
        self.check_fit(stash.grid, &stash.ring)?;
        self.empty_for(encoder, &stash.ring);
        let targets = self.window().into_iter().map(|(slots, bytes)| (slots, bytes.start));
        field.unstow(encoder, &stash.window, &targets.collect::<Vec<_>>());
        Ok(())
    }

    /// Copies a stash out.
    pub fn snapshot_of(
        &self,
        encoder: &mut CommandEncoder,
        field: &Field,
        stash: &Stash,
    ) -> Pending<Snapshot> {
        let decode = Snapshot::decoder(stash.grid.unwrap_or(self.grid), stash.ring.clone());
        field.read_stowed(encoder, &stash.window, decode)
    }
}
