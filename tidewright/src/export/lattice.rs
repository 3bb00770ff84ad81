//! The beach at the points that a mesh may use: a square of a power of two, and one more.

use glam::{UVec2, Vec2, Vec3, uvec2};
use sandfield::Snapshot;

/// A finer grid is sampled at this, where points are 4.7 cm apart.
const MOST_SQUARES: u32 = 1024;

/// What stands at a point.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub ground_m: f32,
    pub sand_m: f32,
    pub water_m: f32,
    pub moisture: f32,
}

pub(super) struct Lattice {
    /// The squares along a side.
    pub squares: u32,
    /// The corner with the lowest x and z.
    pub origin: Vec2,
    /// The length of the sides.
    pub extent_m: Vec2,
    /// By rising x within rows of rising z.
    pub samples: Vec<Sample>,
}

impl Lattice {
    pub fn new(sand: &Snapshot) -> Self {
        // Twice the cells, where that is allowed, puts a point on each cell's centre, and so keeps
        // its full height.
        let squares = (2 * sand.grid().size().max_element()).next_power_of_two().min(MOST_SQUARES);
        // Failing that, the whole lattice is moved onto the centres.
        let is_on_centres = squares <= sand.grid().size().max_element();
        let nudge = if is_on_centres { sand.grid().cell().0 as f32 / 2.0 } else { 0.0 };
        let (origin, extent_m) = (sand.grid().origin() + nudge, sand.grid().extent());
        let mut lattice = Self { squares, origin, extent_m, samples: Vec::new() };
        let sample = |index| {
            let column = sand.probe(lattice.point(index)).expect("a point by the grid");
            Sample {
                ground_m: column.ground().0 as f32,
                sand_m: column.sand.0 as f32,
                water_m: column.water.0 as f32,
                moisture: column.moisture.0 as f32,
            }
        };
        lattice.samples = (0..(squares + 1).pow(2)).map(sample).collect();
        lattice
    }

    pub fn index(&self, place: UVec2) -> u32 {
        place.y * (self.squares + 1) + place.x
    }

    pub fn place(&self, index: u32) -> UVec2 {
        uvec2(index % (self.squares + 1), index / (self.squares + 1))
    }

    fn point(&self, index: u32) -> Vec2 {
        self.origin + self.place(index).as_vec2() / self.squares as f32 * self.extent_m
    }

    /// A point of the lattice in the world, at a height.
    pub fn position(&self, index: u32, height_m: f32) -> Vec3 {
        let point = self.point(index);
        Vec3::new(point.x, height_m, point.y)
    }

    pub fn at(&self, index: u32) -> &Sample {
        &self.samples[index as usize]
    }
}
