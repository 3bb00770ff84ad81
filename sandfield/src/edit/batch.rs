//! Checks a tick's edits, turns them into integers, and sorts them by the tiles that they reach.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2};

use super::brush::Footprint;
use super::{Brush, Edit, HeightMask, PlacedMask};
use crate::account::AccountId;
use crate::column::WATER_LIMIT;
use crate::error::{Error, check_count};
use crate::grid::{Grid, TILE};

/// The most edits in one tick.
pub const MOST_EDITS: usize = 8192;
/// The most mask texels and pairs of an edit and a tile in one tick, which keeps them in one buffer.
const MOST_WORDS: usize = 1 << 23;

/// The kinds of `shaders/edit/edit.wgsl`.
#[derive(Clone, Copy)]
enum Kind {
    Dig,
    Add,
    Level,
    Carve,
    Pack,
    Wet,
    Stamp,
    Imprint,
    Water,
    Raise,
    Dampen,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct EditWords {
    pub centre: [i32; 2],
    pub direction: [i32; 2],
    pub reach: [i32; 2],
    pub mask_size: [u32; 2],
    pub volume: [u32; 2],
    pub kind: u32,
    pub account: u32,
    pub link: u32,
    pub softness: i32,
    pub amount: i32,
    pub height: i32,
    pub packing: i32,
    pub unused: i32,
}

/// A tick's edits, ready to upload.
#[derive(Default)]
pub(crate) struct EditBatch {
    /// The edits that act on cells, then the transfers.
    pub edits: Vec<EditWords>,
    pub transfer_first: u32,
    /// Masks, the numbers of each tile's edits, then each tile's name and range.
    pub words: Vec<u32>,
    pub tile_first: u32,
    pub tile_count: u32,
    pub lays_sand: bool,
}

impl EditBatch {
    pub fn new(edits: &[Edit], grid: &Grid, open_accounts: usize) -> Result<Self, Error> {
        check_count("edits in a tick", edits.len(), MOST_EDITS)?;
        let mut builder = Builder {
            grid,
            open_accounts,
            batch: Self::default(),
            transfers: Vec::new(),
            masks: Vec::new(),
            visits: Vec::new(),
        };
        for (index, edit) in edits.iter().enumerate() {
            builder.add(edit).map_err(|cause| Error::BadEdit { index, cause: Box::new(cause) })?;
            let words = builder.batch.words.len() + builder.visits.len();
            check_count("mask texels and edited tiles in a tick", words, MOST_WORDS)?;
        }
        Ok(builder.finish())
    }
}

struct Builder<'a> {
    grid: &'a Grid,
    open_accounts: usize,
    batch: EditBatch,
    transfers: Vec<EditWords>,
    /// The masks already in the batch, and where they start.
    masks: Vec<(HeightMask, u32)>,
    /// A tile's name, and an edit that reaches it.
    visits: Vec<(u32, u32)>,
}

impl Builder<'_> {
    fn add(&mut self, edit: &Edit) -> Result<(), Error> {
        let mut words = EditWords::default();
        let (kind, footprint) = match edit {
            Edit::Dig { brush, depth, into } => {
                (words.amount, words.account) =
                    (depth.depth("depth in metres")?, self.account(into)?);
                (Kind::Dig, self.brush(brush, &mut words)?)
            }
            Edit::Add { brush, depth, packing, from } => {
                (words.amount, words.account) =
                    (depth.depth("depth in metres")?, self.account(from)?);
                words.packing = packing.fixed("packing")?;
                (Kind::Add, self.brush(brush, &mut words)?)
            }
            Edit::Raise { brush, to, most, from: account, .. }
            | Edit::Carve { brush, to, most, into: account }
            | Edit::Level { brush, to, most, account } => {
                (words.amount, words.account) =
                    (most.depth("greatest change in metres")?, self.account(account)?);
                words.height = to.height("height in metres")?;
                let kind = match edit {
                    Edit::Raise { packing, .. } => {
                        words.packing = packing.fixed("packing")?;
                        Kind::Raise
                    }
                    Edit::Carve { .. } => Kind::Carve,
                    _ => Kind::Level,
                };
                (kind, self.brush(brush, &mut words)?)
            }
            Edit::Pack { brush, amount } => {
                words.amount = amount.fixed("packing amount")?;
                (Kind::Pack, self.brush(brush, &mut words)?)
            }
            Edit::Wet { brush, amount } => {
                words.amount = amount.fixed("wetting amount")?;
                (Kind::Wet, self.brush(brush, &mut words)?)
            }
            Edit::Stamp { shape, base, height, packing, from } => {
                (words.amount, words.account) =
                    (height.depth("height in metres")?, self.account(from)?);
                (words.height, words.packing) =
                    (base.height("base in metres")?, packing.fixed("packing")?);
                (Kind::Stamp, self.shape(shape, &mut words)?)
            }
            Edit::Imprint { shape, base, depth, into } => {
                (words.amount, words.account) =
                    (depth.depth("depth in metres")?, self.account(into)?);
                words.height = base.height("base in metres")?;
                (Kind::Imprint, self.shape(shape, &mut words)?)
            }
            Edit::Water { brush, depth } => {
                words.amount =
                    depth.within("water depth in metres", -WATER_LIMIT.0, WATER_LIMIT.0)?;
                (Kind::Water, self.brush(brush, &mut words)?)
            }
            Edit::Transfer { from, into, volume } => {
                (words.account, words.link) = (self.account(from)?, self.account(into)?);
                words.volume = self.grid.checked_quanta("volume in cubic metres", *volume)?.words();
                self.transfers.push(words);
                return Ok(());
            }
            Edit::Dampen { account, at } => {
                (words.kind, words.account) = (Kind::Dampen as u32, self.account(account)?);
                let cell = self.grid.checked_cells(*at)?.round().as_ivec2();
                if cell.min_element() >= 0 && cell.as_uvec2().cmplt(self.grid.size()).all() {
                    words.centre = (cell * 256).into();
                    self.transfers.push(words);
                }
                return Ok(());
            }
        };
        self.place(kind, &footprint, words);
        Ok(())
    }

    fn account(&self, account: &AccountId) -> Result<u32, Error> {
        account.checked(self.open_accounts)
    }

    fn brush(&self, brush: &Brush, words: &mut EditWords) -> Result<Footprint, Error> {
        words.softness = brush.softness.fixed("brush softness")?;
        brush.footprint(self.grid)
    }

    fn shape(&mut self, shape: &PlacedMask, words: &mut EditWords) -> Result<Footprint, Error> {
        let known =
            self.masks.iter().find(|(mask, _)| Arc::ptr_eq(&mask.texels, &shape.mask.texels));
        words.mask_size = shape.mask.size.into();
        words.link = known.map_or(self.batch.words.len() as u32, |&(_, start)| start);
        if known.is_none() {
            self.masks.push((shape.mask.clone(), words.link));
            self.batch.words.extend_from_slice(&shape.mask.texels);
        }
        shape.footprint(self.grid)
    }

    fn place(&mut self, kind: Kind, footprint: &Footprint, words: EditWords) {
        let fixed = |value: DVec2, unit: f64| (value * unit).round().as_ivec2().to_array();
        let number = self.batch.edits.len() as u32;
        self.batch.lays_sand |= matches!(kind, Kind::Add | Kind::Raise | Kind::Level | Kind::Stamp);
        self.batch.edits.push(EditWords {
            centre: fixed(footprint.centre, 256.0),
            direction: fixed(footprint.direction, 32768.0),
            reach: fixed(footprint.reach, 256.0),
            kind: kind as u32,
            ..words
        });

        let side = f64::from(TILE);
        let tile_of = |cell: DVec2| (cell / side).as_uvec2().min(self.grid.tiles() - 1);
        let half_box = footprint.half_box() + 1.0;
        let (low, high) =
            (tile_of(footprint.centre - half_box), tile_of(footprint.centre + half_box));
        for z in low.y..=high.y {
            for x in low.x..=high.x {
                if footprint.nears((UVec2::new(x, z).as_dvec2() + 0.5) * side, side * 0.8) {
                    self.visits.push((x | (z << 16), number));
                }
            }
        }
    }

    fn finish(mut self) -> EditBatch {
        let mut batch = self.batch;
        batch.transfer_first = batch.edits.len() as u32;
        batch.edits.append(&mut self.transfers);
        self.visits.sort_unstable();
        let mut first = batch.words.len() as u32;
        batch.words.extend(self.visits.iter().map(|&(_, number)| number));
        batch.tile_first = batch.words.len() as u32;
        for visits in self.visits.chunk_by(|a, b| a.0 == b.0) {
            let end = first + visits.len() as u32;
            batch.words.extend([visits[0].0, first, end]);
            batch.tile_count += 1;
            first = end;
        }
        batch
    }
}
