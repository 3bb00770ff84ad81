//! What water meets at the sides of the grid.

use crate::error::{Error, check_count, check_range};
use crate::units::{Metres, QUANTA_PER_METRE};

/// The most wave samples along one side.
pub(crate) const MOST_SAMPLES: usize = 256;

/// One of the grid's four sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side with the lowest x.
    LowX,
    /// The side with the highest x.
    HighX,
    /// The side with the lowest z.
    LowZ,
    /// The side with the highest z.
    HighZ,
}

impl Side {
    /// All four.
    pub const ALL: [Self; 4] = [Self::LowX, Self::HighX, Self::LowZ, Self::HighZ];
}

/// What water meets at a side. Sand never crosses one.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Edge {
    /// Nothing crosses, and waves reflect.
    #[default]
    Wall,
    /// Water pours off, and none comes back.
    Open,
    /// A sea lies outside. Its waves come in, and waves from inside leave. Erosion fades out over
    /// the last 4 m, since the sea brings no sand.
    Sea {
        /// The still level of the sea.
        level: Metres,
        /// The height above `level` of the arriving wave at the end of the next tick, in 2^-20 m.
        ///
        /// Up to 256 samples within 16 m, evenly spaced from end to end by rising x or z; none for a
        /// calm sea. The solver interpolates between samples, and from the last tick's.
        waves: Vec<i32>,
    },
}

impl Edge {
    /// A sea without waves.
    pub fn calm_sea(level: Metres) -> Self {
        Self::Sea { level, waves: Vec::new() }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let Self::Sea { level, waves } = self else { return Ok(()) };
        level.height("sea level in metres")?;
        check_count("wave samples", waves.len(), MOST_SAMPLES)?;
        let limit = 16.0 * f64::from(QUANTA_PER_METRE);
        waves.iter().try_for_each(|&wave| {
            check_range("wave height in quanta", wave.into(), -limit, limit).map(drop)
        })
    }

    /// The kind, as the kernels number it, and the still level.
    pub(crate) fn words(&self) -> (i32, i32) {
        match self {
            Self::Wall => (0, 0),
            Self::Open => (1, 0),
            Self::Sea { level, .. } => (2, level.quanta()),
        }
    }

    /// The sea's surface at each sample. Other edges have none.
    pub(crate) fn surfaces(&self) -> Vec<i32> {
        match self {
            Self::Sea { level, waves } if waves.is_empty() => vec![level.quanta()],
            Self::Sea { level, waves } => waves.iter().map(|wave| level.quanta() + wave).collect(),
            Self::Wall | Self::Open => Vec::new(),
        }
    }
}

/// One side's part of the `waves` uniform: each sample and the next, at a tick's start and end.
pub(crate) fn wave_table(before: &[i32], now: &[i32]) -> Vec<[i32; 4]> {
    let before = if before.len() == now.len() { before } else { now };
    let entry = |index: usize| {
        let next = (index + 1).min(now.len() - 1);
        [before[index], now[index], before[next], now[next]]
    };
    (0..now.len()).map(entry).collect()
}
