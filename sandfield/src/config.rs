//! What is fixed when a field is made, and the step that follows from it.

use crate::error::{Error, check_count, check_range};
use crate::grid::Grid;
use crate::units::{Metres, TICKS_PER_SECOND};

pub(crate) const GRAVITY: f64 = 9.81;
pub(crate) const MOST_STEPS_PER_TICK: usize = 256;

/// What is fixed when a field is made. A [`Grid`] converts into one with the defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Config {
    /// The cells.
    pub grid: Grid,
    /// The deepest water whose waves must travel at their true speed: 0.2 to 32 m, 3 m by default.
    ///
    /// It sets the step, so cost grows as its square root, and a tick may take at most 256 steps.
    /// Deeper water is still conserved and stable, but flows as if it were about this deep.
    pub deepest_water: Metres,
    /// Whether still tiles are skipped. It changes the cost and never the result. On by default.
    pub sleeping: bool,
}

impl From<Grid> for Config {
    fn from(grid: Grid) -> Self {
        Self { grid, deepest_water: Metres(3.0), sleeping: true }
    }
}

/// The grid and the step, which together give the integers their meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub grid: Grid,
    pub steps_per_tick: u32,
}

impl Scale {
    /// The longest step in which a wave crosses at most half a cell.
    pub fn new(config: &Config) -> Result<Self, Error> {
        let deepest = check_range("deepest water in metres", config.deepest_water.0, 0.2, 32.0)?;
        let steps_per_second = 2.0 * (GRAVITY * deepest).sqrt() / config.grid.cell().0;
        let steps = (steps_per_second / f64::from(TICKS_PER_SECOND)).ceil() as u32;
        check_count(
            "steps a tick (use larger cells or shallower water)",
            steps as usize,
            MOST_STEPS_PER_TICK,
        )?;
        Ok(Self { grid: config.grid, steps_per_tick: steps })
    }

    pub fn step_seconds(&self) -> f64 {
        1.0 / f64::from(self.steps_per_tick * TICKS_PER_SECOND)
    }

    /// One cell a step, in metres a second.
    pub fn cell_speed(&self) -> f64 {
        self.grid.cell().0 / self.step_seconds()
    }

    /// The unit of a face's speed, in metres a second.
    pub fn speed_unit(&self) -> f64 {
        self.cell_speed() / f64::from(1 << 20)
    }

    pub fn top_speed(&self) -> f64 {
        self.cell_speed() * 7.0 / 16.0
    }
}
