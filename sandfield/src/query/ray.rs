//! Where rays meet the ground.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::{Job, MOST_QUERIES, Pending, Query};
use crate::error::{Error, check_count, check_range};
use crate::field::Field;
use crate::grid::Grid;
use crate::units::HEIGHT_LIMIT;

/// A half-line in the world, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts, in metres.
    pub origin: Vec3,
    /// Which way it goes. Any length but zero will do.
    pub direction: Vec3,
}

impl Ray {
    /// The part of the ray that is over the grid and within the height limits.
    fn clip(&self, grid: &Grid) -> Result<Option<[Vec3; 2]>, Error> {
        let (origin, direction) = (self.origin.as_dvec3(), self.direction.as_dvec3());
        check_range("a ray's distance from the origin in metres", origin.length(), 0.0, 1e7)?;
        check_range("the length of a ray's direction", direction.length(), 1e-30, 1e30)?;
        let half = grid.extent().as_dvec2() / 2.0;
        let bounds = DVec3::new(half.x, HEIGHT_LIMIT.0 + 1.0, half.y);
        let (a, b) = ((-bounds - origin) / direction, (bounds - origin) / direction);
        let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        Ok((enter <= leave && leave.is_finite())
            .then(|| [enter, leave].map(|along| (origin + direction * along).as_vec3())))
    }
}

impl Field {
    /// Where each of up to [`MOST_QUERIES`] rays first meets the ground, if it does. Water does not stop a ray.
    ///
    /// This is float arithmetic, for picking: its last bits may differ between GPUs.
    pub fn cast_rays(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        rays: &[Ray],
    ) -> Result<Pending<Vec<Option<Vec3>>>, Error> {
        check_count("rays in a query", rays.len(), MOST_QUERIES)?;
        let grid = self.scale.grid;
        let segments = rays.iter().map(|ray| ray.clip(&grid)).collect::<Result<Vec<_>, _>>()?;
        let in_cells = |point: &Vec3| grid.to_cells(point.xz()).as_vec2().extend(point.y).xzy();
        let ends: Vec<Vec3> = segments.iter().flatten().flatten().map(in_cells).collect();
        let count = ends.len() as u32 / 2;
        self.uploader.write(encoder, &self.desk.questions, 0, &ends);
        self.run_job(
            encoder,
            Job {
                kernel: |kernels| &kernels.cast_rays,
                groups: [count, 1],
                query: Query::default(),
                bindings: None,
            },
        );

        Ok(self.read_back(
            encoder,
            &[(&self.desk.answers, 0..4 * u64::from(count))],
            move |parts| {
                let mut shares = bytemuck::pod_collect_to_vec::<_, f32>(parts[0]).into_iter();
                let hit = |segment: Option<[Vec3; 2]>| {
                    let [start, end] = segment?;
                    shares.next().filter(|&share| share >= 0.0).map(|share| start.lerp(end, share))
                };
                Ok(segments.into_iter().map(hit).collect())
            },
        ))
    }
}
