//! Asking the sea about points: one, many, or a row of them as integers.

use std::array::from_fn;

use glam::{Vec2, Vec3, Vec4};
use wide::f32x8;

use crate::error::Error;
use crate::grid::Stencil;
use crate::lanes::{Lanes, Pair};
use crate::sea::Sea;
use crate::spectrum::SWELL_TRAINS;
use crate::units::Metres;
use crate::wave::{Place, Wave};

const LANES: usize = 8;

/// The water's surface over a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// Its height. On dry land this is below the ground.
    pub height: Metres,
    /// Its upward unit normal.
    pub normal: Vec3,
    /// The velocity of the water there, m/s.
    pub velocity: Vec3,
    /// 0 under an unbroken wave, 1 under a broken one.
    pub breaking: f32,
}

impl Sea {
    /// How many of [`Self::edge`]'s units make a metre: 2²⁰.
    pub const EDGE_UNITS_PER_METRE: i32 = 1 << 20;

    /// The surface over `point`, which is (x, z).
    pub fn surface(&self, point: Vec2) -> Surface {
        let stencil = self.bed.grid.stencil(point);
        let ground = stencil.sample(&self.bed.nodes);
        surface(fields(self.moment.wave(&Place {
            point: Pair(point.x, point.y),
            bed: ground.x,
            sill: ground.y,
            swell: from_fn(|train| self.charted(train, &stencil).to_array()),
        })))
    }

    /// [`Self::surface`] for many points, eight at a time, with the same results.
    ///
    /// # Errors
    /// If the slices differ in length.
    pub fn surfaces(&self, points: &[Vec2], surfaces: &mut [Surface]) -> Result<(), Error> {
        if points.len() != surfaces.len() {
            let (found, expected) = (surfaces.len(), points.len());
            return Err(Error::SizeMismatch { name: "surfaces", found, expected });
        }
        for (points, surfaces) in points.chunks(LANES).zip(surfaces.chunks_mut(LANES)) {
            let place = self.places(from_fn(|lane| points[lane.min(points.len() - 1)]));
            let rows = f32x8::transpose(fields(self.moment.wave(&place)));
            for (slot, row) in surfaces.iter_mut().zip(rows) {
                *slot = surface(row.to_array());
            }
        }
        Ok(())
    }

    /// Fills `elevations` with the surface's height above [`Self::level`], in units of 2⁻²⁰ m, at
    /// evenly spaced points from `from` to `to` inclusive.
    ///
    /// This is the incoming wave, for driving the edge of a shallow-water solver. The integers are
    /// the same on every platform.
    pub fn edge(&self, from: Vec2, to: Vec2, elevations: &mut [i32]) {
        let step = (to - from) / (elevations.len().max(2) - 1) as f32;
        for (chunk, elevations) in elevations.chunks_mut(LANES).enumerate() {
            let place = self.places(from_fn(|lane| from + step * (chunk * LANES + lane) as f32));
            let above = self.moment.wave(&place).height - self.spectrum.level;
            let units = above * Self::EDGE_UNITS_PER_METRE as f32;
            for (elevation, units) in elevations.iter_mut().zip(units.to_array()) {
                *elevation = units as i32;
            }
        }
    }

    #[inline(always)]
    fn charted(&self, train: usize, stencil: &Stencil) -> Vec4 {
        let Some([below, above]) = &self.charts[train] else { return Vec4::ZERO };
        let low = stencil.sample(below);
        if self.rung_blend == 0.0 {
            low
        } else {
            low + (stencil.sample(above) - low) * self.rung_blend
        }
    }

    #[inline(always)]
    fn places(&self, points: [Vec2; LANES]) -> Place<f32x8> {
        // Each point's row of 32 numbers is turned into one lane of 32 columns.
        let mut rows = [[f32x8::ZERO; LANES]; SWELL_TRAINS / 2 + 1];
        let join = |a: Vec4, b: Vec4| f32x8::from_array([a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w]);
        for (lane, point) in points.into_iter().enumerate() {
            let stencil = self.bed.grid.stencil(point);
            rows[0][lane] = join(stencil.sample(&self.bed.nodes), point.extend(0.0).extend(0.0));
            for pair in 0..SWELL_TRAINS / 2 {
                let [a, b] =
                    [self.charted(2 * pair, &stencil), self.charted(2 * pair + 1, &stencil)];
                rows[1 + pair][lane] = join(a, b);
            }
        }
        let columns = rows.map(f32x8::transpose);
        Place {
            point: Pair(columns[0][4], columns[0][5]),
            bed: columns[0][0],
            sill: columns[0][1],
            swell: from_fn(|train| from_fn(|field| columns[1 + train / 2][train % 2 * 4 + field])),
        }
    }
}

/// A [`Surface`]'s numbers, in order.
#[inline(always)]
fn fields<T: Lanes>(wave: Wave<T>) -> [T; 8] {
    let up = T::from(1.0) / (wave.slope.dot(wave.slope) + 1.0).sqrt();
    let tilt = wave.slope * (up * -1.0);
    [wave.height, tilt.0, up, tilt.1, wave.current.0, wave.rise, wave.current.1, wave.breaking]
}

#[inline(always)]
fn surface(fields: [f32; 8]) -> Surface {
    Surface {
        height: Metres(fields[0]),
        normal: Vec3::from_slice(&fields[1..4]),
        velocity: Vec3::from_slice(&fields[4..7]),
        breaking: fields[7],
    }
}
