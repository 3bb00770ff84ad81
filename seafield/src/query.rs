//! Asking the sea about points: one, many, or a row of them as integers.

use std::array::from_fn;

use bytemuck::cast_slice;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x16};
use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::error::Error;
use crate::grid::WideStencil;
use crate::lanes::{Lanes, Pair};
use crate::sea::Sea;
use crate::spectrum::SWELL_TRAINS;
use crate::units::Metres;
use crate::wave::{Place, Wave};

const LANES: usize = 16;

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
        let mut swell = [[0.0; 4]; SWELL_TRAINS];
        for (local, charts) in swell.iter_mut().zip(&self.charts) {
            if let Some([below, above]) = charts {
                *local = between(stencil.sample(below), stencil.sample(above), self.rung_blend)
                    .to_array();
            }
        }
        let fields = fields(self.moment.wave(&Place {
            point: Pair(point.x, point.y),
            bed: ground.x,
            sill: ground.y,
            swell,
        }));
        surface(|field| fields[field])
    }

    /// [`Self::surface`] for many points, sixteen at a time, with the same results.
    ///
    /// # Errors
    /// If the slices differ in length.
    pub fn surfaces(&self, points: &[Vec2], surfaces: &mut [Surface]) -> Result<(), Error> {
        if points.len() != surfaces.len() {
            let (found, expected) = (surfaces.len(), points.len());
            return Err(Error::SizeMismatch { name: "surfaces", found, expected });
        }
        for (points, surfaces) in points.chunks(LANES).zip(surfaces.chunks_mut(LANES)) {
            let columns = self.sixteen(&from_fn(|lane| points[lane.min(points.len() - 1)]));
            for (lane, slot) in surfaces.iter_mut().enumerate() {
                *slot = surface(|field| columns[field][lane]);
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
            let [heights, ..] =
                self.sixteen(&from_fn(|lane| from + step * (chunk * LANES + lane) as f32));
            for (elevation, height) in elevations.iter_mut().zip(heights) {
                *elevation =
                    ((height - self.spectrum.level) * Self::EDGE_UNITS_PER_METRE as f32) as i32;
            }
        }
    }

    /// [`fields`] for sixteen points, with the widest vectors that this processor has.
    fn sixteen(&self, points: &[Vec2; LANES]) -> [[f32; LANES]; 8] {
        let mut columns = [[0.0; LANES]; 8];
        dispatch!(Level::new(), simd => {
            let fields = fields(self.moment.wave(&self.places(simd, points)));
            for (column, field) in columns.iter_mut().zip(&fields) {
                *column = (*field).into();
            }
        });
        columns
    }

    #[inline(always)]
    fn places<S: Simd>(&self, simd: S, points: &[Vec2; LANES]) -> Place<f32x16<S>> {
        let mut stencils = [WideStencil::new(simd, self.bed.grid.stencil(points[0])); LANES];
        let mut rows = [Vec4::ZERO; LANES];
        let (nodes, blend) = (cast_slice(&self.bed.nodes), self.rung_blend);
        for lane in 0..LANES {
            let point = points[lane];
            stencils[lane] = WideStencil::new(simd, self.bed.grid.stencil(point));
            rows[lane] = stencils[lane].sample(nodes).with_z(point.x).with_w(point.y);
        }
        let [bed, sill, x, z] = transpose(simd, &rows);
        let mut swell = [[bed.like(0.0); 4]; SWELL_TRAINS];
        for (columns, charts) in swell.iter_mut().zip(&self.charts) {
            let Some([below, above]) = charts else { continue };
            // One length for both lets them share their bounds checks.
            let (below, above) =
                (&cast_slice(below)[..nodes.len()], &cast_slice(above)[..nodes.len()]);
            for (row, stencil) in rows.iter_mut().zip(&stencils) {
                *row = between(stencil.sample(below), stencil.sample(above), blend);
            }
            *columns = transpose(simd, &rows);
        }
        Place { point: Pair(x, z), bed, sill, swell }
    }
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, rows: &[Vec4; LANES]) -> [f32x16<S>; 4] {
    let mut blocks = [[[0.0; 4]; 4]; 4];
    for (block, rows) in blocks.iter_mut().zip(rows.as_chunks().0) {
        let &[a, b, c, d] = rows;
        *block = Mat4::from_cols(a, b, c, d).transpose().to_cols_array_2d();
    }
    let mut columns = [f32x16::splat(simd, 0.0); 4];
    for (i, column) in columns.iter_mut().enumerate() {
        let low = f32x4::simd_from(simd, blocks[0][i]).combine(blocks[1][i]);
        *column = low.combine(f32x4::simd_from(simd, blocks[2][i]).combine(blocks[3][i]));
    }
    columns
}

/// A [`Surface`]'s numbers, in order.
#[inline(always)]
fn fields<T: Lanes>(wave: Wave<T>) -> [T; 8] {
    let up = wave.height.like(1.0) / (wave.slope.dot(wave.slope) + 1.0).sqrt();
    let tilt = wave.slope * (up * -1.0);
    [wave.height, tilt.0, up, tilt.1, wave.current.0, wave.rise, wave.current.1, wave.breaking]
}

#[inline(always)]
fn surface(field: impl Fn(usize) -> f32) -> Surface {
    Surface {
        height: Metres(field(0)),
        normal: Vec3::new(field(1), field(2), field(3)),
        velocity: Vec3::new(field(4), field(5), field(6)),
        breaking: field(7),
    }
}

/// `Vec4::lerp` may fuse its multiply and add, which would make the bits depend on the build.
#[inline(always)]
fn between(from: Vec4, to: Vec4, share: f32) -> Vec4 {
    from + (to - from) * share
}
