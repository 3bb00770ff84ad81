//! A field's whole state, on the CPU.

mod bytes;
mod resample;

use std::ops::Range;

use glam::{UVec2, Vec2};
use rayon::prelude::*;

use crate::column::{CellWords, Column};
use crate::config::Scale;
use crate::error::Error;
use crate::field::{Field, History, new_state};
use crate::gpu;
use crate::grid::Grid;
use crate::ledger::{LEDGER_OFFSET, Ledger, LedgerWords};
use crate::patch::Mark;
use crate::query::{Corners, Pending};
use crate::units::Quanta;

/// Every cell's words, one plane for each member of `CellWords`, as the GPU keeps them.
#[derive(Clone, PartialEq)]
pub(crate) struct Planes(pub [Vec<[i32; 2]>; 4]);

/// How many cells a core takes at a time.
const CELLS_A_JOB: usize = 1 << 16;

impl Planes {
    /// A plane's copy, made on every core: the first touch of fresh memory costs more than the copying.
    pub fn copy_of(bytes: &[u8]) -> Vec<[i32; 2]> {
        let mut plane = vec![[0; 2]; bytes.len() / 8];
        let jobs = plane.par_chunks_mut(CELLS_A_JOB).zip(bytes.par_chunks(8 * CELLS_A_JOB));
        jobs.for_each(|(pairs, bytes)| bytemuck::cast_slice_mut(pairs).copy_from_slice(bytes));
        plane
    }

    /// A refusal names the first bad cell.
    pub fn encode(column: &(dyn Fn(UVec2) -> Column + Sync), scale: &Scale) -> Result<Self, Error> {
        let (size, width) = (scale.grid.size(), scale.grid.size().x as usize);
        let mut planes = Self(std::array::from_fn(|_| vec![[0; 2]; scale.grid.cell_count()]));
        let rows = planes.0.each_mut().map(|plane| plane.par_chunks_mut(width));
        let rows = <(_, _, _, _)>::from(rows).into_par_iter().zip(0..size.y);
        let fault = rows.find_map_first(|(rows, z)| {
            let mut rows = <[_; 4]>::from(rows);
            let encode = |x: u32| {
                let bad = |cause| Error::BadColumn { x, z, cause: Box::new(cause) };
                let words = CellWords::encode(&column(UVec2::new(x, z)), scale).map_err(bad)?;
                for (row, pair) in rows.iter_mut().zip(bytemuck::cast::<_, [[i32; 2]; 4]>(words)) {
                    row[x as usize] = pair;
                }
                Ok(())
            };
            (0..size.x).try_for_each(encode).err()
        });
        fault.map_or(Ok(()), Err)?;
        let faces = &mut planes.0[1];
        for row in (0..faces.len()).step_by(width) {
            let next_row = (row + width).min(faces.len() - width);
            for x in 0..width {
                for (axis, next) in [(0, row + (x + 1).min(width - 1)), (1, next_row + x)] {
                    let own = faces[row + x][axis];
                    faces[row + x][axis] = CellWords::shared_face(own, faces[next][axis]);
                }
            }
        }
        Ok(planes)
    }

    pub fn get(&self, index: usize) -> CellWords {
        bytemuck::cast(self.0.each_ref().map(|plane| plane[index]))
    }

    pub fn set(&mut self, index: usize, cell: CellWords) {
        for (plane, pair) in self.0.iter_mut().zip(bytemuck::cast::<_, [[i32; 2]; 4]>(cell)) {
            plane[index] = pair;
        }
    }
}

/// A field's whole state: cells, ledger and tick count, at 32 bytes a cell.
///
/// The material, the weather and the edges are settings, and are not part of it.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) scale: Scale,
    pub(crate) planes: Planes,
    pub(crate) ledger: Box<LedgerWords>,
    pub(crate) history: History,
    pub(crate) mark: Mark,
}

impl Snapshot {
    /// A state that no field has been in.
    pub(crate) fn made(
        scale: Scale,
        planes: Planes,
        ledger: Box<LedgerWords>,
        history: History,
    ) -> Self {
        let history = History { state: new_state(), ..history };
        Self { scale, planes, ledger, mark: Mark::of_no_field(history.state), history }
    }

    /// Reads what was copied out of [`Field::state_ranges`].
    pub(crate) fn decoder(
        scale: Scale,
        history: History,
        mark: Mark,
    ) -> impl FnOnce(&[&[u8]]) -> Result<Self, Error> {
        move |parts| {
            let planes = Planes(std::array::from_fn(|plane| Planes::copy_of(parts[plane])));
            let ledger = Box::new(bytemuck::pod_read_unaligned(parts[4]));
            Ok(Self { scale, planes, ledger, history, mark })
        }
    }

    /// The cells.
    pub fn grid(&self) -> Grid {
        self.scale.grid
    }

    /// The ticks that had run.
    pub fn ticks(&self) -> u64 {
        self.history.ticks
    }

    /// The moment that this shows, from which [`Field::patch`] can collect what has changed.
    pub fn mark(&self) -> Mark {
        self.mark
    }

    /// Every cell, by rising x within rows of rising z. Heights are exact multiples of 2^-20 m.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = Column> {
        (0..self.grid().cell_count()).map(|index| self.planes.get(index).decode(&self.scale))
    }

    /// One cell, if it is on the grid.
    pub fn column(&self, cell: UVec2) -> Option<Column> {
        let grid = self.grid();
        cell.cmplt(grid.size())
            .all()
            .then(|| self.planes.get(grid.index_of(cell)).decode(&self.scale))
    }

    /// What stands at a point, as [`Field::probe`] would say.
    pub fn probe(&self, point: Vec2) -> Result<Column, Error> {
        let corners = Corners::around(&self.grid(), point)?;
        Ok(corners.interpolate(
            corners.indices.map(|index| self.planes.get(index as usize).decode(&self.scale)),
        ))
    }

    /// The accounts, and the water's sources and sinks.
    pub fn ledger(&self) -> Ledger {
        Ledger::decode(&self.ledger, &self.history.account_names)
    }

    /// The sand on the ground, summed here on the CPU.
    pub fn ground(&self) -> Quanta {
        (0..self.grid().cell_count())
            .map(|index| Quanta(self.planes.get(index).sand().into()))
            .sum()
    }

    /// The water on the ground, summed here on the CPU.
    pub fn water(&self) -> Quanta {
        self.planes.0[0].iter().map(|&[_, water]| Quanta(water.into())).sum()
    }
}

impl Field {
    /// Copies the whole state out. Its cost follows the grid.
    pub fn snapshot(&mut self, encoder: &mut wgpu::CommandEncoder) -> Pending<Snapshot> {
        self.flush(encoder);
        let decode = Snapshot::decoder(self.scale, self.history.clone(), self.mark());
        self.desk.snapshots.read(encoder, self, &self.state_ranges(), decode)
    }

    /// The planes, then the ledger.
    pub(crate) fn state_ranges(&self) -> [(&wgpu::Buffer, Range<u64>); 5] {
        let [columns, faces, skins, strata] = self.planes().map(|plane| (plane, 0..plane.size()));
        [columns, faces, skins, strata, self.ledger_range()]
    }

    /// Replaces the whole state, accounts included, with that of any field with the same grid and step.
    ///
    /// With the same settings and edits, it then runs on to the same hashes as that field.
    pub fn restore(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        snapshot: &Snapshot,
    ) -> Result<(), Error> {
        if snapshot.scale != self.scale {
            return Err(Error::OtherGrid("snapshot"));
        }
        // Not through the uploader, which would keep buffers this large for ever.
        let device = self.solver.device();
        let stage = |plane: &Vec<[i32; 2]>| {
            plane.iter().any(|&pair| pair != [0; 2]).then(|| gpu::staged(device, plane))
        };
        let planes = snapshot.planes.0.each_ref();
        let is_worth_threads = self.grid().cell_count() > CELLS_A_JOB;
        let sources = if is_worth_threads { gpu::each(planes, stage) } else { planes.map(stage) };
        for (target, source) in self.planes().into_iter().zip(sources) {
            match source {
                Some(source) => encoder.copy_buffer_to_buffer(&source, 0, target, 0, target.size()),
                None => encoder.clear_buffer(target, 0, None),
            }
        }
        self.restore_books(encoder, &snapshot.ledger, &snapshot.history);
        self.replaced_in = self.next_epoch();
        Ok(())
    }

    pub(crate) fn restore_books(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        ledger: &LedgerWords,
        history: &History,
    ) {
        self.adopt(history);
        self.uploader.write(
            encoder,
            &self.buffers.books,
            LEDGER_OFFSET,
            std::slice::from_ref(ledger),
        );
        self.flush(encoder);
    }
}
