//! The one form that every emitter and effect takes on the GPU.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use sandfield::{Grid, Metres};

use crate::error::{Error, within};
use crate::mouth::{Height, Mouth};
use crate::particle::{PER_CELL, height_word};

/// The most particles that one source makes in a tick.
pub(crate) const MOST_PARTICLES: f64 = (1 << 22) as f64;

/// The ground from which [`Height::Above`] is measured.
#[derive(Clone, Copy)]
pub(crate) enum Footing {
    Around = 1,
    Beneath,
}

/// `Source` of `shaders/flight/tick.wgsl`, which gives the units.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct Source {
    pub start: [i32; 3],
    pub first: u32,
    pub end: [i32; 3],
    pub count: u32,
    pub velocity: [i32; 3],
    pub spread: i32,
    pub promised: [u32; 2],
    pub wanted: [u32; 2],
    pub each: u32,
    pub extra: u32,
    pub account: u32,
    pub wetting: i32,
    pub radius: i32,
    pub flare: i32,
    pub clump_radius: [i32; 2],
    pub clump: u32,
    pub fray: i32,
    pub drag: u32,
    pub look: u32,
    pub footing: u32,
    pub needs: u32,
    pub seed: u32,
    pub depth: i32,
}

impl Source {
    /// A source of `count` lone particles at rest.
    pub fn new(grid: &Grid, mouth: &Mouth, footing: Footing, count: u32) -> Result<Self, Error> {
        let cell = grid.cell().0;
        let (footing, height) = match mouth.height {
            Height::At(height) => (0, within("height in metres", height.0, -256.0..=256.0)?),
            Height::Above(height) => {
                (footing as u32, within("height above ground in metres", height.0, 0.0..=256.0)?)
            }
        };
        let along = |name, metres: f32, cells: u32| -> Result<i32, Error> {
            let metres = within(name, metres, -8000.0 * cell..=8000.0 * cell)?;
            Ok(((metres / cell + f64::from(cells) / 2.0) * PER_CELL).round() as i32)
        };
        let point = |point: Vec2| -> Result<[i32; 3], Error> {
            let x = along("x in metres", point.x, grid.size().x)?;
            Ok([x, height_word(Metres(height)), along("z in metres", point.y, grid.size().y)?])
        };
        let radius = within("mouth radius in metres", mouth.radius.0, 0.0..=4096.0 * cell)?;
        within("number of particles", count, 0.0..=MOST_PARTICLES)?;
        Ok(Self {
            start: point(mouth.from)?,
            end: point(mouth.to)?,
            radius: (radius / cell * PER_CELL).round() as i32,
            footing,
            count,
            clump: 1,
            ..Self::default()
        })
    }

    /// This source with its particles in clumps of `clump`, with these radii across and upward.
    pub fn clumped(self, grid: &Grid, clump: u32, [across_m, up_m]: [f64; 2]) -> Self {
        let cells = (across_m / grid.cell().0 * PER_CELL).round() as i32;
        Self { clump, clump_radius: [cells, height_word(Metres(up_m))], ..self }
    }
}
