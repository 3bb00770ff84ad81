//! Sums over a rectangle: what is there, and what has been raised and dug.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};

use super::{Job, Pending, Query};
use crate::error::Error;
use crate::field::{Field, History};
use crate::gpu::{self, STORAGE_USAGE};
use crate::grid::{Grid, TILE};
use crate::snapshot::{Planes, Snapshot};
use crate::units::{HEIGHT_LIMIT, Metres, Quanta};

/// The ground as it once was, kept on the GPU to survey against. It takes 8 bytes a cell.
pub struct Baseline {
    grid: Grid,
    columns: wgpu::Buffer,
    /// The buffer that answers for the field that made it, and a bind group with both.
    answers: wgpu::Buffer,
    group: wgpu::BindGroup,
}

/// What to survey.
#[derive(Clone, Copy, Debug)]
pub struct Region<'a> {
    /// The rectangle's corner with the lowest x and z. A cell counts if its centre is inside.
    pub min: Vec2,
    /// The opposite corner.
    pub max: Vec2,
    /// What "raised" and "dug" are measured from. With none, it is the hardpack.
    pub baseline: Option<&'a Baseline>,
    /// Only sand above this height counts as raised.
    pub above: Option<Metres>,
    /// Only cells whose baseline is below this height count at all.
    pub reach: Option<Metres>,
    /// How far a cell must stand above its baseline to count as the peak.
    pub least_peak: Metres,
}

impl Region<'_> {
    /// Everything within a rectangle.
    pub fn between(min: Vec2, max: Vec2) -> Self {
        Self { min, max, baseline: None, above: None, reach: None, least_peak: Metres(0.0) }
    }

    /// Everything on a grid.
    pub fn whole(grid: &Grid) -> Self {
        Self::between(grid.origin(), -grid.origin())
    }
}

/// The sums over a [`Region`]. They are exact, and the same on every GPU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survey {
    /// The cells that counted.
    pub cells: u64,
    /// Their sand.
    pub sand: Quanta,
    /// Their water.
    pub water: Quanta,
    /// The sand above both the baseline and [`Region::above`].
    pub raised: Quanta,
    /// That sand, weighted by its packing.
    pub packed: Quanta,
    /// The hollows below the baseline.
    pub dug: Quanta,
    /// The water in those hollows.
    pub dug_water: Quanta,
    /// The height of the highest raised cell.
    pub peak: Option<Metres>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Answer {
    sums: [[u32; 2]; 7],
    /// Above twice the lowest height, so that zero means none.
    peak: i32,
}

impl Field {
    /// Keeps a copy of the ground as it is now, in a new buffer of 8 bytes a cell.
    pub fn baseline(&self, encoder: &mut wgpu::CommandEncoder) -> Baseline {
        let source = self.planes()[0];
        let columns =
            gpu::buffer(&self.solver.0.device, "sandfield.baseline", source.size(), STORAGE_USAGE);
        encoder.copy_buffer_to_buffer(source, 0, &columns, 0, source.size());
        let group = self.desk.group_with(&self.solver.0, Some(&columns), None);
        Baseline { grid: self.scale.grid, columns, answers: self.desk.answers.clone(), group }
    }

    /// Copies a baseline out, as still and loose sand on this field's hardpack. To have it back,
    /// [`restore`](Self::restore) that and take a new baseline.
    pub fn snapshot_of_baseline(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        baseline: &Baseline,
    ) -> Result<Pending<Snapshot>, Error> {
        if baseline.grid != self.scale.grid {
            return Err(Error::OtherGrid("baseline"));
        }
        let scale = self.scale;
        let sources = [&baseline.columns, &self.buffers.strata].map(|all| (all, 0..all.size()));
        Ok(self.desk.snapshots.read(encoder, self, &sources, move |parts| {
            let [columns, mut strata] = [0, 1].map(|part| Planes::copy_of(parts[part]));
            for ([bed, core], &[ground, _]) in strata.iter_mut().zip(&columns) {
                [*bed, *core] = [ground.min(*bed); 2];
            }
            let [faces, skins] = [(); 2].map(|()| vec![[0; 2]; columns.len()]);
            let planes = Planes([columns, faces, skins, strata]);
            Ok(Snapshot::made(scale, planes, Box::new(Zeroable::zeroed()), History::default()))
        }))
    }

    /// Sums a region. The cost follows its area.
    pub fn survey(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        region: &Region,
    ) -> Result<Pending<Survey>, Error> {
        let grid = self.scale.grid;
        let bound = |corner| {
            Ok(grid
                .checked_cells(corner)?
                .ceil()
                .clamp(DVec2::ZERO, grid.size().as_dvec2())
                .as_uvec2())
        };
        let low = bound(region.min)?;
        let high = bound(region.max)?.max(low);
        let query = Query {
            low: low.into(),
            high: high.into(),
            count: region.least_peak.depth("least peak in metres")? as u32,
            above: region
                .above
                .map_or(Ok(i32::MIN), |above| above.height("survey floor in metres"))?,
            reach: region
                .reach
                .map_or(Ok(i32::MAX), |reach| reach.height("survey reach in metres"))?,
            has_baseline: region.baseline.is_some().into(),
            ..Query::default()
        };
        let bindings = match region.baseline {
            Some(baseline) if baseline.grid != grid => return Err(Error::OtherGrid("baseline")),
            Some(baseline) if baseline.answers == self.desk.answers => Some(baseline.group.clone()),
            Some(baseline) => {
                Some(self.desk.group_with(&self.solver.0, Some(&baseline.columns), None))
            }
            None => None,
        };

        let answer = 0..size_of::<Answer>() as u64;
        encoder.clear_buffer(&self.desk.answers, 0, Some(answer.end));
        let groups = ((high + (TILE - 1)) / TILE - low / TILE).into();
        self.run_job(
            encoder,
            Job { kernel: |kernels| &kernels.survey, groups, query, bindings: bindings.as_ref() },
        );
        Ok(self.read_back(encoder, &[(&self.desk.answers, answer)], |parts| {
            let answer: Answer = bytemuck::pod_read_unaligned(parts[0]);
            let [sand, water, raised, packed, dug, dug_water, cells] =
                answer.sums.map(Quanta::from_words);
            let peak = (answer.peak != 0)
                .then(|| Metres::from_quanta(answer.peak - 2 * HEIGHT_LIMIT.quanta()));
            Ok(Survey { cells: cells.0 as u64, sand, water, raised, packed, dug, dug_water, peak })
        }))
    }
}
