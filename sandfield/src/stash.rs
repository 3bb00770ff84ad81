//! A field's whole state, set aside on the GPU.

use wgpu::{BufferUsages, CommandEncoder};

use crate::config::Scale;
use crate::error::Error;
use crate::field::{Field, History};
use crate::gpu;
use crate::patch::Mark;
use crate::query::Pending;
use crate::snapshot::Snapshot;

/// What a [`Snapshot`] holds, left on the GPU: 32 bytes a cell. It is ready in the encoder's order,
/// so returning to it never waits for a read-back.
pub struct Stash {
    scale: Scale,
    /// The planes, then the ledger.
    parts: [wgpu::Buffer; 5],
    history: History,
    mark: Mark,
}

impl Field {
    /// Sets a copy of the whole state aside.
    pub fn stash(&mut self, encoder: &mut CommandEncoder) -> Stash {
        self.flush(encoder);
        let parts = self.state_ranges().map(|(source, range)| {
            let (bytes, usage) =
                (range.end - range.start, BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
            let copy = gpu::buffer(self.solver.device(), "sandfield.stash", bytes, usage);
            encoder.copy_buffer_to_buffer(source, range.start, &copy, 0, bytes);
            copy
        });
        Stash { scale: self.scale, parts, history: self.history.clone(), mark: self.mark() }
    }

    /// As [`restore`](Self::restore), from a stash made on the same device.
    pub fn unstash(&mut self, encoder: &mut CommandEncoder, stash: &Stash) -> Result<(), Error> {
        if stash.scale != self.scale {
            return Err(Error::OtherGrid("stash"));
        }
        for ((target, range), part) in self.state_ranges().into_iter().zip(&stash.parts) {
            encoder.copy_buffer_to_buffer(part, 0, target, range.start, None);
        }
        self.adopt(&stash.history);
        self.replaced_in = self.next_epoch();
        Ok(())
    }

    /// Copies a stash out.
    pub fn snapshot_of(&self, encoder: &mut CommandEncoder, stash: &Stash) -> Pending<Snapshot> {
        let sources = stash.parts.each_ref().map(|part| (part, 0..part.size()));
        let decode = Snapshot::decoder(stash.scale, stash.history.clone(), stash.mark);
        self.read_back(encoder, &sources, decode)
    }
}
