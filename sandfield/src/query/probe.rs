//! What stands at given points.

use glam::{DVec2, UVec2, Vec2};

use super::{Job, MOST_QUERIES, Pending, Query};
use crate::column::{CellWords, Column};
use crate::error::{Error, check_count};
use crate::field::Field;
use crate::grid::Grid;
use crate::units::{Fraction, Metres};

/// The four cells round a point, and where it lies between them.
#[derive(Clone, Copy)]
pub(crate) struct Corners {
    pub indices: [u32; 4],
    share: DVec2,
}

impl Corners {
    /// A point off the grid takes the nearest one on it.
    pub fn around(grid: &Grid, point: Vec2) -> Result<Self, Error> {
        let at = grid.checked_cells(point)?.clamp(DVec2::ZERO, (grid.size() - 1).as_dvec2());
        let low = at.as_uvec2().min(grid.size() - 2);
        let indices = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE]
            .map(|offset| grid.index_of(low + offset) as u32);
        Ok(Self { indices, share: at - low.as_dvec2() })
    }

    pub fn interpolate(&self, columns: [Column; 4]) -> Column {
        let mix = |value: fn(&Column) -> f64| {
            let [a, b, c, d] = columns.each_ref().map(value);
            let (near, far) = (a + (b - a) * self.share.x, c + (d - c) * self.share.x);
            near + (far - near) * self.share.y
        };
        Column {
            bed: Metres(mix(|column| column.bed.0)),
            sand: Metres(mix(|column| column.sand.0)),
            moisture: Fraction(mix(|column| column.moisture.0)),
            packing: Fraction(mix(|column| column.packing.0)),
            water: Metres(mix(|column| column.water.0)),
            velocity: DVec2::new(
                mix(|column| column.velocity.x.into()),
                mix(|column| column.velocity.y.into()),
            )
            .as_vec2(),
        }
    }
}

impl Field {
    /// What stands at each of up to [`MOST_QUERIES`] points, interpolated between the nearest cells.
    ///
    /// The answer is the same on every GPU, so rules may depend on it.
    pub fn probe(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        points: &[Vec2],
    ) -> Result<Pending<Vec<Column>>, Error> {
        check_count("points in a query", points.len(), MOST_QUERIES)?;
        let scale = self.scale;
        let corners = points
            .iter()
            .map(|&point| Corners::around(&scale.grid, point))
            .collect::<Result<Vec<_>, _>>()?;
        let indices: Vec<u32> = corners.iter().flat_map(|corners| corners.indices).collect();
        let count = indices.len() as u32;
        self.uploader.write(encoder, &self.desk.questions, 0, &indices);
        let query = Query { count, ..Query::default() };
        self.run_job(
            encoder,
            Job {
                kernel: |kernels| &kernels.probe,
                groups: [count.div_ceil(64), 1],
                query,
                bindings: None,
            },
        );

        let answer = 0..(indices.len() * size_of::<CellWords>()) as u64;
        Ok(self.read_back(encoder, &[(&self.desk.answers, answer)], move |parts| {
            let cells: Vec<[CellWords; 4]> = bytemuck::pod_collect_to_vec(parts[0]);
            let column = |(corners, cells): (&Corners, [CellWords; 4])| {
                corners.interpolate(cells.map(|cell| cell.decode(&scale)))
            };
            Ok(corners.iter().zip(cells).map(column).collect())
        }))
    }
}
