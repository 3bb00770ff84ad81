//! The ground under the sea.

use std::sync::Arc;

use glam::{Vec2, Vec4};

use crate::error::{Error, within};
use crate::grid::{Front, Grid};
use crate::units::Metres;

/// Ground heights over a rectangle. Beyond it, the nearest height carries on for ever.
///
/// The rectangle should reach deep water (half the swell's wavelength) on the side that the waves
/// come from. Cloning is cheap.
#[derive(Clone)]
pub struct Bed {
    pub(crate) grid: Grid,
    /// The height, then the height of the sill: the lowest bar between here and the open sea.
    pub(crate) nodes: Arc<[Vec4]>,
}

impl Bed {
    /// The most nodes that a bed may have: 512².
    pub const MAX_NODES: u64 = 512 * 512;

    /// Samples `height`, a function of (x, z), every `cell` from the corner `min` to `max`.
    ///
    /// A tenth of the swell's deep-water wavelength is a good cell, and 128² nodes a good count:
    /// the time to chart a swell grows in step with it. For the same bits on every platform,
    /// `height` must give them too.
    ///
    /// # Errors
    /// If the rectangle is empty, needs over [`Self::MAX_NODES`], or has a height that is not finite.
    pub fn from_fn(
        min: Vec2,
        max: Vec2,
        cell: Metres,
        mut height: impl FnMut(Vec2) -> Metres,
    ) -> Result<Self, Error> {
        within("the bed's cell", cell.0, 1e-3..=1e4)?;
        within("the bed's extent along x", max.x - min.x, 1e-3..=1e6)?;
        within("the bed's extent along z", max.y - min.y, 1e-3..=1e6)?;
        let nodes = ((max - min) / cell.0).ceil().to_array().map(|cells| cells as u64 + 1);
        let requested = nodes[0] * nodes[1];
        if requested > Self::MAX_NODES {
            return Err(Error::BedTooLarge { requested, limit: Self::MAX_NODES });
        }
        let grid = Grid { origin: min, cell: cell.0, nodes: nodes.map(|count| count as usize) };
        let heights = (0..grid.len()).map(|node| {
            let at = grid.position(node);
            let Metres(height) = height(at);
            if height.is_finite() { Ok(height) } else { Err(Error::BedNotFinite { at, height }) }
        });
        Ok(Self::new(grid, &heights.collect::<Result<Vec<_>, _>>()?))
    }

    /// Open ocean, too deep for any wave to feel the bottom.
    pub fn deep() -> Self {
        Self::new(Grid { origin: Vec2::ZERO, cell: 1.0, nodes: [2, 2] }, &[-11_000.0; 4])
    }

    /// The height that the waves feel at (x, z).
    pub fn height(&self, point: Vec2) -> Metres {
        Metres(self.grid.stencil(point).sample(&self.nodes).x)
    }

    fn new(grid: Grid, heights: &[f32]) -> Self {
        let pairs = heights.iter().zip(sills(&grid, heights));
        let nodes = pairs.map(|(&height, sill)| Vec4::new(height, sill as f32, 0.0, 0.0));
        Self { grid, nodes: nodes.collect() }
    }
}

impl std::fmt::Debug for Bed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Bed").field(&self.grid).finish()
    }
}

/// Floods the bed from the deepest quarter of its border's range, noting the level at which water
/// reaches each node.
fn sills(grid: &Grid, heights: &[f32]) -> Vec<f64> {
    let on_border = |&node: &usize| grid.neighbours(node).as_flattened().contains(&None);
    let border: Vec<usize> = (0..grid.len()).filter(on_border).collect();
    let (lowest, highest) = border.iter().fold((f32::MAX, f32::MIN), |(lowest, highest), &node| {
        (lowest.min(heights[node]), highest.max(heights[node]))
    });
    let mut front = Front::new(grid);
    for node in border {
        if heights[node] <= lowest + 0.25 * (highest - lowest) {
            front.offer(node, heights[node].into());
        }
    }
    while let Some(node) = front.settle() {
        for next in grid.neighbours(node).into_iter().flatten().flatten() {
            front.offer(next, front.values[node].max(heights[next].into()));
        }
    }
    front.values
}
