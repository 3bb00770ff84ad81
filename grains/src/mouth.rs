//! Where particles start.

use glam::{Vec2, Vec3, Vec3Swizzles};
use sandfield::Metres;

/// The height of a [`Mouth`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Height {
    /// This far above zero: -256 to 256 m.
    At(Metres),
    /// This far above the ground, or the water on it: 0 to 256 m.
    ///
    /// The GPU looks the ground up, so a tool can ride a growing heap without a read-back. What
    /// is thrown up follows the ground. What falls starts this far above the ground four radii away,
    /// and at least half as far above the highest ground under the mouth.
    Above(Metres),
}

/// A level disc from which particles start, evenly through one tick.
///
/// Points are `(x, z)` in metres, within 8,000 cells of the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mouth {
    /// Its centre at the start of the tick.
    pub from: Vec2,
    /// Its centre at the end.
    pub to: Vec2,
    /// Its height.
    pub height: Height,
    /// Its radius: up to 4,096 cells.
    pub radius: Metres,
}

impl Mouth {
    /// A still mouth at a point in the world.
    pub fn at(centre: Vec3, radius: Metres) -> Self {
        let height = Height::At(Metres(centre.y.into()));
        Self { from: centre.xz(), to: centre.xz(), height, radius }
    }

    /// A still mouth at some height over the ground.
    pub fn above(point: Vec2, height: Metres, radius: Metres) -> Self {
        Self { from: point, to: point, height: Height::Above(height), radius }
    }

    /// This mouth, having come from `from` during the tick. A fast stroke then leaves no gaps.
    pub fn swept_from(self, from: Vec2) -> Self {
        Self { from, ..self }
    }
}
