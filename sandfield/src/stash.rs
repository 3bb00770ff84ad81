//! A field's whole state, set aside.

use wgpu::CommandEncoder;

use crate::config::Scale;
use crate::error::Error;
use crate::field::{Field, History};
use crate::patch::Mark;
use crate::query::Pending;
use crate::snapshot::Snapshot;
use crate::stow::Stowed;

/// What a [`Snapshot`] holds, [stowed](Stowed): 32 bytes a cell. It is ready in the encoder's order,
/// so returning to it never waits for a read-back.
pub struct Stash {
    scale: Scale,
    /// The planes, then the ledger.
    parts: Stowed,
    history: History,
    mark: Mark,
}

impl Field {
    /// Sets a copy of the whole state aside.
    pub fn stash(&mut self, encoder: &mut CommandEncoder) -> Stash {
        self.flush(encoder);
        let ranges = self.state_ranges().map(|(source, range)| (source.clone(), range));
        let parts =
            self.stow(encoder, &ranges.each_ref().map(|(source, range)| (source, range.clone())));
        Stash { scale: self.scale, parts, history: self.history.clone(), mark: self.mark() }
    }

    /// As [`restore`](Self::restore), from a stash made on the same device.
    pub fn unstash(&mut self, encoder: &mut CommandEncoder, stash: &Stash) -> Result<(), Error> {
        if stash.scale != self.scale {
            return Err(Error::OtherGrid("stash"));
        }
        let targets = self.state_ranges().map(|(target, range)| (target.clone(), range.start));
        self.unstow(encoder, &stash.parts, &targets.each_ref().map(|(target, at)| (target, *at)));
        self.adopt(&stash.history);
        self.replaced_in = self.next_epoch();
        Ok(())
    }

    /// Copies a stash out.
    pub fn snapshot_of(&self, encoder: &mut CommandEncoder, stash: &Stash) -> Pending<Snapshot> {
        let decode = Snapshot::decoder(stash.scale, stash.history.clone(), stash.mark);
        self.read_stowed(encoder, &stash.parts, decode)
    }
}
