//! What stands on one cell, in public units and as the GPU's words.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::config::Scale;
use crate::error::{Error, check_range};
use crate::units::{FULL, Fraction, HEIGHT_LIMIT, Metres};

/// The deepest water that a cell may start with, and that rain and edits fill it to.
pub const WATER_LIMIT: Metres = Metres(32.0);

/// What stands on one cell: hardpack, then sand, then water.
///
/// The ground is a heightfield, so there are no tunnels or arches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Column {
    /// The height of the hardpack, which never moves.
    pub bed: Metres,
    /// The depth of the sand on it.
    pub sand: Metres,
    /// How full the sand's pores are.
    pub moisture: Fraction,
    /// How firmly the sand is packed, under any loose sand that has landed on it.
    pub packing: Fraction,
    /// The depth of the water on the sand, up to [`WATER_LIMIT`] at the start.
    pub water: Metres,
    /// The water's velocity along x and z, in metres a second.
    pub velocity: Vec2,
}

impl Column {
    /// Dry loose sand, `depth` deep, whose top is at `ground`.
    pub fn sand(ground: Metres, depth: Metres) -> Self {
        Self { bed: Metres(ground.0 - depth.0), sand: depth, ..Self::default() }
    }

    /// Bare hardpack at `height`.
    pub fn rock(height: Metres) -> Self {
        Self { bed: height, ..Self::default() }
    }

    /// This column with its sand as wet and as packed as given.
    pub fn with_skin(self, moisture: Fraction, packing: Fraction) -> Self {
        Self { moisture, packing, ..self }
    }

    /// This column under water up to `level`, if it lies below that.
    pub fn flooded_to(self, level: Metres) -> Self {
        // Whole quanta, so that a lake starts exactly level.
        let depth =
            Metres::from_quanta(level.quanta()).0 - Metres::from_quanta(self.ground().quanta()).0;
        Self { water: if level.0.is_nan() { level } else { Metres(depth.max(0.0)) }, ..self }
    }

    /// The height of the top of the sand.
    pub fn ground(&self) -> Metres {
        Metres(self.bed.0 + self.sand.0)
    }

    /// The height of the top of the water, or of the ground where there is none.
    pub fn surface(&self) -> Metres {
        Metres(self.ground().0 + self.water.0)
    }
}

/// A cell's state as the GPU holds it: see `shaders/state.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub(crate) struct CellWords {
    pub column: [i32; 2],
    pub faces: [i32; 2],
    pub skins: [i32; 2],
    pub strata: [i32; 2],
}

const SPEED_SHIFT: u32 = 12;
const PACKING_SHIFT: u32 = 15;

impl CellWords {
    /// The faces take the cell's own velocity; `share_faces` then averages them with the neighbours'.
    pub fn encode(column: &Column, scale: &Scale) -> Result<Self, Error> {
        let bed = column.bed.height("hardpack height in metres")?;
        column.sand.within("sand depth in metres", 0.0, HEIGHT_LIMIT.0 - column.bed.0)?;
        let ground = column.ground().quanta();
        let water = column.water.within("water depth in metres", 0.0, WATER_LIMIT.0)?;
        let packing = column.packing.fixed("packing")?;
        let skin = column.moisture.fixed("moisture")? | (packing << PACKING_SHIFT);
        let face = |speed: f32| {
            let top = scale.top_speed();
            let speed = check_range("water speed in metres a second", speed.into(), -top, top)?;
            Ok(((speed / scale.speed_unit()).round() as i32) << SPEED_SHIFT)
        };
        Ok(Self {
            column: [ground, water],
            faces: [face(column.velocity.x)?, face(column.velocity.y)?],
            skins: [skin, 0],
            strata: [bed, if packing > 0 { ground } else { bed }],
        })
    }

    /// The face between two cells, each of which holds its own velocity.
    pub fn shared_face(a: i32, b: i32) -> i32 {
        (((a >> SPEED_SHIFT) + (b >> SPEED_SHIFT)) / 2) << SPEED_SHIFT
    }

    /// The velocity is that of the cell's two high faces, half a cell from its centre.
    pub fn decode(&self, scale: &Scale) -> Column {
        let speed = |face: i32| (f64::from(face >> SPEED_SHIFT) * scale.speed_unit()) as f32;
        Column {
            bed: Metres::from_quanta(self.strata[0]),
            sand: Metres::from_quanta(self.sand()),
            moisture: Fraction::from_fixed(self.skins[0] & FULL),
            packing: Fraction::from_fixed((self.skins[0] >> PACKING_SHIFT) & FULL),
            water: Metres::from_quanta(self.column[1]),
            velocity: Vec2::from(self.faces.map(speed)),
        }
    }

    pub fn sand(&self) -> i32 {
        self.column[0] - self.strata[0]
    }
}
