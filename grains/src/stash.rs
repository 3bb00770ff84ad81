//! The grains in flight, set aside on the GPU.

use sandfield::{Field, Grid, Pending, gpu};
use wgpu::{BufferUsages, CommandEncoder};

use crate::error::Error;
use crate::pool::{Pool, SLOT_BYTES};
use crate::ring::Ring;
use crate::snapshot::{Snapshot, window_bytes};

/// What a [`Snapshot`] holds, left on the GPU, so that returning to it never waits for a read-back.
///
/// The default is that of an idle pool, and fits any pool.
#[derive(Clone, Debug, Default)]
pub struct Stash {
    ring: Ring,
    /// The grid and the ring's window, unless the pool was idle.
    window: Option<(Grid, wgpu::Buffer)>,
}

impl Stash {
    /// The GPU memory that it takes: 32 bytes for each grain emitted within a lifetime.
    pub fn gpu_bytes(&self) -> u64 {
        self.window.as_ref().map_or(0, |(_, slots)| slots.size())
    }
}

impl Pool {
    /// Sets a copy of the grains in flight aside. For an idle pool, that costs nothing.
    pub fn stash(&self, encoder: &mut CommandEncoder) -> Stash {
        let window = (!self.is_idle()).then(|| {
            let size = u64::from(self.grains.window(0).length) * SLOT_BYTES;
            let usage = BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
            let slots = gpu::buffer(&self.kernels.device, "grains.stash", size, usage);
            let mut copied = 0;
            for bytes in window_bytes(&self.grains) {
                let length = bytes.end - bytes.start;
                encoder.copy_buffer_to_buffer(&self.particles, bytes.start, &slots, copied, length);
                copied += length;
            }
            (self.grid, slots)
        });
        Stash { ring: self.grains.clone(), window }
    }

    /// As [`restore`](Self::restore), from a stash made on the same device.
    pub fn unstash(&mut self, encoder: &mut CommandEncoder, stash: &Stash) -> Result<(), Error> {
        self.check_fit(stash.window.as_ref().map(|&(grid, _)| grid), &stash.ring)?;
        self.replace(encoder, &stash.ring, stash.window.as_ref().map(|(_, slots)| slots));
        Ok(())
    }

    /// Copies a stash out.
    pub fn snapshot_of(
        &self,
        encoder: &mut CommandEncoder,
        field: &Field,
        stash: &Stash,
    ) -> Pending<Snapshot> {
        let grid = stash.window.as_ref().map_or(self.grid, |&(grid, _)| grid);
        let source = stash.window.as_ref().map(|(_, slots)| (slots, 0..slots.size()));
        Snapshot::read_back(encoder, field, source.as_slice(), grid, stash.ring.clone())
    }
}
