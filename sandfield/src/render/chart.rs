//! One sheet of texels for the whole landscape; `chart.wgsl` has the same mapping for shaders.

use glam::{UVec2, Vec2};
use rayon::prelude::*;

use super::texels;
use crate::error::{Error, check_range};
use crate::grid::Grid;
use crate::units::{Fraction, Metres};

const TILE_TEXELS: u32 = 16;
const MOST_MARGIN_TEXELS: u32 = 256;
/// Finer grids are drawn at this size.
const MOST_CENTRE_TEXELS: u32 = 2048;

/// The ground as it was before anyone touched it, in the field and round it.
#[derive(Clone, Copy)]
pub struct Landscape<'a> {
    /// The ground at x and z. Sand that still lies at this height keeps its ripples.
    pub ground: &'a (dyn Fn(Vec2) -> Untouched + Sync),
    /// How far to draw beyond the field, at least: 0 to 5,000 m. Detail thins with distance.
    pub reach: Metres,
}

/// One point of a [`Landscape`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Untouched {
    /// Within 1,000 m of zero.
    pub height: Metres,
    /// How thickly something, such as grass, covers it. Only your own shaders use this.
    pub cover: Fraction,
}

impl Untouched {
    /// Ground with no cover.
    pub fn bare(height: Metres) -> Self {
        Self { height, cover: Fraction(0.0) }
    }
}

pub(super) struct Chart {
    /// The texels that follow the field's cells.
    pub centre: UVec2,
    margin: u32,
    pub texel_m: Vec2,
    pub growth: Vec2,
}

impl Chart {
    pub fn new(grid: Grid, reach: Metres) -> Result<Self, Error> {
        check_range("the landscape's reach in metres", reach.0, 0.0, 5000.0)?;
        let whole_tiles = |cells: u32| cells.next_multiple_of(TILE_TEXELS);
        let centre = grid.size().map(|cells| whole_tiles(cells).min(MOST_CENTRE_TEXELS));
        let texel_m = grid.extent() / centre.as_vec2();
        let margin = whole_tiles((reach.0 / grid.cell().0).ceil() as u32).min(MOST_MARGIN_TEXELS);
        // Solves texel * (e^(growth * margin) - 1) / growth = reach, with some growth at least.
        let growth = texel_m.map(|texel_m| {
            let steps = margin.max(1) as f32;
            let reach = (reach.0 as f32 / texel_m).max(1.5 * steps);
            (0..24).fold(1.0, |growth: f32, _| (reach * growth).ln_1p() / steps)
        });
        Ok(Self { centre, margin, texel_m, growth })
    }

    pub fn size(&self) -> UVec2 {
        self.centre + 2 * self.margin
    }

    pub fn tiles(&self) -> UVec2 {
        self.size() / TILE_TEXELS
    }

    /// Where the texels along an axis lie in the world.
    fn places_m(&self, axis: usize) -> Vec<f32> {
        let (size, growth) = (self.size()[axis], self.growth[axis]);
        let place = |texel: u32| {
            let centred = texel as f32 + 0.5 - 0.5 * size as f32;
            let inner = centred.abs().min(self.centre[axis] as f32 / 2.0);
            let outer = ((centred.abs() - inner) * growth).exp_m1() / growth;
            (inner + outer).copysign(centred) * self.texel_m[axis]
        };
        (0..size).map(place).collect()
    }

    /// The untouched height and the cover at every texel, row by row.
    pub fn survey(
        &self,
        ground: &(dyn Fn(Vec2) -> Untouched + Sync),
    ) -> Result<Vec<[f32; 2]>, Error> {
        let [xs, zs] = [0, 1].map(|axis| self.places_m(axis));
        let survey = texels::fill(self.size(), |texel| {
            let ground = ground(Vec2::new(xs[texel.x as usize], zs[texel.y as usize]));
            [ground.height.0 as f32, ground.cover.0 as f32]
        });
        let check = |&[height, cover]: &[f32; 2]| {
            check_range("the landscape's height in metres", height.into(), -1000.0, 1000.0)?;
            check_range("the landscape's cover", cover.into(), 0.0, 1.0)
        };
        survey.par_iter().find_map_first(|texel| check(texel).err()).map_or(Ok(()), Err)?;
        Ok(survey)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chart_follows_the_cells_and_reaches_as_far_as_it_is_told() {
        let grid = Grid::new(96, 48, Metres(0.25)).unwrap();
        for reach in [0.0, 0.1, 30.0, 1400.0] {
            let chart = Chart::new(grid, Metres(reach)).unwrap();
            for axis in 0..2 {
                let places = chart.places_m(axis);
                let first_cell = places[chart.margin as usize];
                assert_eq!(first_cell, grid.centre_of(UVec2::ZERO)[axis]);
                let beyond = f64::from(first_cell - places[0]);
                assert!((0.97 * reach..1.6 * reach + 7.0).contains(&beyond), "{beyond} m");
            }
        }
    }
}
