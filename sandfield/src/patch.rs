//! The tiles that changed between two states: a mirror on the CPU, at the cost of what moved.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use crate::column::CellWords;
use crate::error::{Error, check_count};
use crate::field::{Field, History};
use crate::gpu::{self, STORAGE_USAGE};
use crate::grid::TILE;
use crate::ledger::LedgerWords;
use crate::query::{Job, Pending, Query};
use crate::snapshot::Snapshot;

/// The most tiles in a patch: about four million cells. Beyond that, take a snapshot.
pub const MOST_PATCH_TILES: usize = 18_000;

/// A moment in a field's life, from which to collect what has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    field: u64,
    state: u64,
    pub(crate) epoch: u32,
}

impl Mark {
    /// For a state that was read or made on the CPU.
    pub(crate) fn of_no_field(state: u64) -> Self {
        Self { field: state, state, epoch: 0 }
    }

    pub(crate) fn is_of(&self, field: &Field) -> bool {
        self.field == field.identity
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct TileRecord {
    name: u32,
    cells: [[CellWords; TILE as usize]; TILE as usize],
}

/// What turns one state into another: the 15 x 15 tiles that differ, at 7 kB each, and the ledger.
#[derive(Clone)]
pub struct Patch {
    from_state: u64,
    to: Mark,
    tiles: Vec<TileRecord>,
    ledger: Box<LedgerWords>,
    history: History,
}

impl Patch {
    /// The moment that this leads to, from which the next patch can start.
    pub fn mark(&self) -> Mark {
        self.to
    }

    /// How many tiles it holds.
    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// The memory that it takes, in bytes.
    pub fn bytes(&self) -> usize {
        size_of_val(self.tiles.as_slice()) + size_of::<LedgerWords>()
    }
}

impl Snapshot {
    /// Brings this snapshot to where a patch leads, and returns the patch that undoes that.
    pub fn apply(&mut self, patch: &Patch) -> Result<Patch, Error> {
        if patch.from_state != self.history.state {
            return Err(Error::OtherState);
        }
        let grid = self.grid();
        let mut tiles = patch.tiles.clone();
        for tile in &mut tiles {
            let corner = UVec2::new(tile.name & 0xffff, tile.name >> 16) * TILE;
            for (z, row) in (corner.y..grid.size().y).zip(&mut tile.cells) {
                for (x, cell) in (corner.x..grid.size().x).zip(row) {
                    let index = grid.index_of(UVec2::new(x, z));
                    let arriving = std::mem::replace(cell, self.planes.get(index));
                    self.planes.set(index, arriving);
                }
            }
        }
        Ok(Patch {
            from_state: patch.history.state,
            to: std::mem::replace(&mut self.mark, patch.to),
            tiles,
            ledger: std::mem::replace(&mut self.ledger, patch.ledger.clone()),
            history: std::mem::replace(&mut self.history, patch.history.clone()),
        })
    }
}

impl Field {
    /// This moment.
    pub fn mark(&mut self) -> Mark {
        Mark { field: self.identity, state: self.history.state, epoch: self.next_epoch() }
    }

    /// Whether the tiles' stamps cannot tell what has changed since a mark.
    pub(crate) fn all_changed_since(&self, mark: Mark) -> bool {
        !mark.is_of(self) || self.replaced_in.wrapping_sub(mark.epoch).cast_signed() >= 0
    }

    /// Copies out the tiles that have changed since a mark.
    ///
    /// Room is set aside for `most_tiles`, up to [`MOST_PATCH_TILES`]. If more have changed, the
    /// answer is [`Error::TooMany`], with their number.
    pub fn patch(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        since: Mark,
        most_tiles: usize,
    ) -> Result<Pending<Patch>, Error> {
        let tiles = self.scale.grid.tiles();
        let room = most_tiles.min(tiles.element_product() as usize);
        check_count("tiles in a patch", room, MOST_PATCH_TILES)?;
        let size = (4 + room * size_of::<TileRecord>()) as u64;
        let records = gpu::buffer(&self.solver.0.device, "sandfield.patch", size, STORAGE_USAGE);
        let group = self.desk.group_with(&self.solver.0, None, Some(&records));
        let query = Query {
            count: room as u32,
            since: since.epoch,
            everything: self.all_changed_since(since).into(),
            ..Query::default()
        };
        self.run_job(
            encoder,
            Job {
                kernel: |kernels| &kernels.gather,
                groups: tiles.into(),
                query,
                bindings: Some(&group),
            },
        );

        let (history, to) = (self.history.clone(), self.mark());
        Ok(self.read_back(encoder, &[(&records, 0..size), self.ledger_range()], move |parts| {
            let (count, records) = parts[0].split_at(4);
            let count = bytemuck::pod_read_unaligned::<u32>(count) as usize;
            check_count("changed tiles", count, room)?;
            let tiles = bytemuck::pod_collect_to_vec(&records[..count * size_of::<TileRecord>()]);
            Ok(Patch {
                from_state: since.state,
                to,
                tiles,
                ledger: Box::new(bytemuck::pod_read_unaligned(parts[1])),
                history,
            })
        }))
    }

    /// Brings this field to where a patch leads, writing only its tiles.
    ///
    /// The field must be in the state that the patch starts from: any other would break the total.
    pub fn apply(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        patch: &Patch,
    ) -> Result<(), Error> {
        if patch.from_state != self.history.state {
            return Err(Error::OtherState);
        }
        if !patch.tiles.is_empty() {
            let records = gpu::buffer_of(
                &self.solver.0.device,
                "sandfield.patch",
                &patch.tiles,
                STORAGE_USAGE,
            );
            let group = self.desk.group_with(&self.solver.0, Some(&records), None);
            let groups = [patch.tiles.len() as u32, 1];
            self.run_job(
                encoder,
                Job {
                    kernel: |kernels| &kernels.scatter,
                    groups,
                    query: Query::default(),
                    bindings: Some(&group),
                },
            );
        }
        self.restore_books(encoder, &patch.ledger, &patch.history);
        Ok(())
    }
}
