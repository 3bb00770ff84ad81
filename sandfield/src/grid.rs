//! The cells of a field, and where they lie in the world.

use glam::{DVec2, UVec2, Vec2};

use crate::error::{Error, check_range};
use crate::units::{CubicMetres, Metres, QUANTA_PER_METRE, Quanta};

/// Cells along the side of a tile, the unit of sleeping and of patches.
pub(crate) const TILE: u32 = 15;

/// Square cells in rows, centred on the world's origin.
///
/// A point is `(x, z)` in metres, and y is up. Cells are stored by rising x within rows of rising z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    size: UVec2,
    cell: Metres,
}

impl Grid {
    /// A grid of 8 to 4096 cells each way, with cells of 0.002 to 1 m.
    pub fn new(width: u32, height: u32, cell: Metres) -> Result<Self, Error> {
        check_range("grid width in cells", width.into(), 8.0, 4096.0)?;
        check_range("grid height in cells", height.into(), 8.0, 4096.0)?;
        check_range("cell size in metres", cell.0, 0.002, 1.0)?;
        Ok(Self { size: UVec2::new(width, height), cell })
    }

    /// The number of cells along x and along z.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The side of a cell.
    pub fn cell(&self) -> Metres {
        self.cell
    }

    /// The number of cells.
    pub fn cell_count(&self) -> usize {
        self.size.element_product() as usize
    }

    /// The length of the grid along x and along z, in metres.
    pub fn extent(&self) -> Vec2 {
        (self.size.as_dvec2() * self.cell.0).as_vec2()
    }

    /// The corner with the lowest x and z.
    pub fn origin(&self) -> Vec2 {
        self.extent() * -0.5
    }

    /// The centre of a cell.
    pub fn centre_of(&self, cell: UVec2) -> Vec2 {
        ((cell.as_dvec2() - self.middle()) * self.cell.0).as_vec2()
    }

    /// Every cell, in storage order.
    pub fn cells(&self) -> impl Iterator<Item = UVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |z| (0..size.x).map(move |x| UVec2::new(x, z)))
    }

    /// An exact volume in cubic metres.
    pub fn volume(&self, quanta: Quanta) -> CubicMetres {
        CubicMetres(quanta.0 as f64 * self.quantum())
    }

    /// The exact volume nearest to `volume`.
    pub fn quanta(&self, volume: CubicMetres) -> Quanta {
        Quanta((volume.0 / self.quantum()).round() as i64)
    }

    /// Checks a volume that an account is to hold or move.
    pub(crate) fn checked_quanta(
        &self,
        name: &'static str,
        volume: CubicMetres,
    ) -> Result<Quanta, Error> {
        check_range(name, volume.0, 0.0, self.volume(Quanta(1 << 52)).0)
            .map(|_| self.quanta(volume))
    }

    /// A world point in cells from the centre of the first cell.
    pub(crate) fn to_cells(self, point: Vec2) -> DVec2 {
        point.as_dvec2() / self.cell.0 + self.middle()
    }

    /// As `to_cells`, for a point that a caller gave. It may lie well off the grid.
    pub(crate) fn checked_cells(&self, point: Vec2) -> Result<DVec2, Error> {
        let limit = 1e6 * self.cell.0;
        check_range("x in metres", point.x.into(), -limit, limit)?;
        check_range("z in metres", point.y.into(), -limit, limit)?;
        Ok(self.to_cells(point))
    }

    pub(crate) fn index_of(&self, cell: UVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    pub(crate) fn tiles(&self) -> UVec2 {
        (self.size + (TILE - 1)) / TILE
    }

    fn middle(&self) -> DVec2 {
        (self.size - 1).as_dvec2() / 2.0
    }

    fn quantum(&self) -> f64 {
        self.cell.0 * self.cell.0 / f64::from(QUANTA_PER_METRE)
    }
}
