//! The footprint of an edit.

use glam::{DVec2, Vec2};

use crate::error::{Error, check_range};
use crate::grid::Grid;
use crate::units::{CubicMetres, Fraction, Metres};

/// A disc, swept along a line so that a fast stroke leaves no gaps. What lies off the grid is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// Where the sweep starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
    /// The disc's radius, up to 10,000 cells. It acts as at least 3/4 of a cell, so it always covers one.
    pub radius: Metres,
    /// The share of the radius over which its strength fades smoothly to nothing. Zero is a hard edge.
    pub softness: Fraction,
}

impl Brush {
    /// A disc at full strength in its inner quarter.
    pub fn disc(centre: Vec2, radius: Metres) -> Self {
        Self::line(centre, centre, radius)
    }

    /// Such a disc, swept along a line.
    pub fn line(from: Vec2, to: Vec2, radius: Metres) -> Self {
        Self { from, to, radius, softness: Fraction(0.75) }
    }

    /// This brush at full strength right up to its rim.
    pub fn hard(self) -> Self {
        Self { softness: Fraction(0.0), ..self }
    }

    /// The depth at full strength at which this brush moves `volume`, if it spans several cells.
    pub fn depth_for(&self, volume: CubicMetres) -> Metres {
        let (radius, soft) = (self.radius.0, self.softness.0);
        let disc = std::f64::consts::PI * radius * radius * (1.0 - soft + 0.3 * soft * soft);
        let sweep = self.from.as_dvec2().distance(self.to.as_dvec2()) * radius * (2.0 - soft);
        Metres(volume.0 / (disc + sweep))
    }

    pub(super) fn footprint(&self, grid: &Grid) -> Result<Footprint, Error> {
        let (from, to) = (grid.checked_cells(self.from)?, grid.checked_cells(self.to)?);
        let radius = Footprint::checked_reach("brush radius in metres", self.radius.0, grid)?;
        let half_length = from.distance(to) / 2.0;
        Ok(Footprint {
            centre: from.midpoint(to),
            direction: (to - from).try_normalize().unwrap_or(DVec2::X),
            reach: DVec2::new(half_length, radius),
            half_size: DVec2::new(half_length + radius, radius),
        })
    }
}

/// Where an edit lies, in cells.
pub(super) struct Footprint {
    pub centre: DVec2,
    pub direction: DVec2,
    /// As `Edit.reach` in the kernels.
    pub reach: DVec2,
    /// Half the rectangle that holds it, along and across `direction`.
    pub half_size: DVec2,
}

impl Footprint {
    pub fn checked_reach(name: &'static str, metres: f64, grid: &Grid) -> Result<f64, Error> {
        let cell = grid.cell().0;
        Ok((check_range(name, metres, 0.0, 1e4 * cell)? / cell).max(0.75))
    }

    /// Whether the footprint may reach within `margin` of a point.
    pub fn nears(&self, point: DVec2, margin: f64) -> bool {
        let offset = point - self.centre;
        let local = DVec2::new(self.direction.dot(offset), self.direction.perp_dot(offset));
        local.abs().cmple(self.half_size + margin).all()
    }

    /// Half the box that holds it, along x and z.
    pub fn half_box(&self) -> DVec2 {
        self.direction.abs() * self.half_size.x + self.direction.perp().abs() * self.half_size.y
    }
}
