//! A habitat made from a seed.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, uvec2, vec2};

use crate::{Climate, Error, Ground, Habitat, Random, TICK_RATE};

/// A day and a night last ten minutes.
const DAY_TICKS: u64 = 600 * TICK_RATE as u64;
const LATTICE: usize = 64;
/// From north to south, each belt with its fertility.
const BELTS: [(Climate, f32); 4] = [
    (Climate::Tundra, 0.7),
    (Climate::Plains, 1.0),
    (Climate::Jungle, 1.25),
    (Climate::Desert, 0.6),
];

/// Land in the sea, with hills, lakes and four belts of climate: from the north, where y is 0, tundra,
/// plains, jungle and desert.
#[derive(Clone)]
pub struct Island {
    side: u32,
    cells: Arc<Vec<Cell>>,
    daylight: f32,
}

/// A square pace, packed so that a large island stays in the processor's cache.
#[derive(Clone, Copy)]
struct Cell {
    height: i16,
    fertility: u8,
    /// The climate's number, and `SEA`.
    bits: u8,
}

const SEA: u8 = 4;
const HEIGHT_STEPS: f32 = 256.0;
const FERTILITY_STEPS: f32 = 100.0;

impl Cell {
    /// Nothing grows at the water's edge, and only water is sea.
    fn new(height: f32, fertility: f32, climate: Climate, is_sea: bool) -> Self {
        Self {
            height: (height * HEIGHT_STEPS) as i16,
            fertility: if height > 0.3 { (fertility * FERTILITY_STEPS) as u8 } else { 0 },
            bits: climate as u8 | if is_sea && height < 0.0 { SEA } else { 0 },
        }
    }

    #[inline]
    fn ground(self) -> Ground {
        let height = f32::from(self.height) / HEIGHT_STEPS;
        Ground {
            height,
            water: f32::from(self.height.min(0)) / -HEIGHT_STEPS,
            fertility: f32::from(self.fertility) * (1.0 / FERTILITY_STEPS),
            climate: Climate::ALL[usize::from(self.bits % SEA)],
            is_sea: self.bits >= SEA,
            is_threatened: false,
        }
    }
}

/// Smooth noise that repeats, from -1 to 1.
struct Noise(Vec<f32>);

impl Noise {
    fn at(&self, point: Vec2) -> f32 {
        let (corner, t) = (point.floor().as_uvec2(), point - point.floor());
        let t = t * t * (3.0 - 2.0 * t);
        let value = |x: u32, y: u32| {
            self.0[(corner.y + y) as usize % LATTICE * LATTICE + (corner.x + x) as usize % LATTICE]
        };
        let row = |y| value(0, y) + (value(1, y) - value(0, y)) * t.x;
        row(0) + (row(1) - row(0)) * t.y
    }

    fn layered(&self, point: Vec2, layers: u32) -> f32 {
        // Each layer is turned, so that the lattice does not show.
        let next = |point: Vec2| vec2(1.6, 1.2).rotate(point) + 1000.0;
        let points =
            std::iter::successors(Some(point), |&point| Some(next(point) % LATTICE as f32));
        points.zip(0..layers).map(|(point, layer)| self.at(point) / (1 << layer) as f32).sum()
    }
}

impl Island {
    /// The usual side, in paces.
    pub const SIDE: u32 = 320;

    /// The usual island.
    pub fn new(seed: u64) -> Self {
        Self::shaped(seed, Self::SIDE)
    }

    /// One of another side, from 64 to 2,048. It feeds creatures in proportion to its area.
    pub fn sized(seed: u64, side: u32) -> Result<Self, Error> {
        let refusal = Error::HabitatSize { found: side as f32, least: 64.0, most: 2048.0 };
        (64..=2048).contains(&side).then(|| Self::shaped(seed, side)).ok_or(refusal)
    }

    fn shaped(seed: u64, side: u32) -> Self {
        let mut random = Random::new(!seed);
        let [coast, hills, belts, soil] = [(); 4]
            .map(|()| Noise((0..LATTICE * LATTICE).map(|_| random.between(-1.0, 1.0)).collect()));
        let ground = |index: u32| {
            let at = uvec2(index % side, index / side).as_vec2() + 0.5;
            let across = at / side as f32;
            let out = (2.0 * across - 1.0).length();
            let inland =
                (0.82 - out + 0.17 * coast.layered(across * 4.5, 5)).min(2.0 * (0.98 - out));
            let relief = hills.layered(at / 34.0, 4);
            let height = 22.0 * inland.min(0.12)
                + (10.0 * inland).clamp(0.0, 1.0) * relief * if relief > 0.0 { 9.0 } else { 3.8 };
            let latitude = 2.0 + 5.6 * (across.y - 0.5) + 0.3 * belts.layered(across * 6.0, 4);
            let (climate, fertility) = BELTS[(latitude as usize).min(3)];
            let soil = (0.85 + 0.7 * soil.layered(at / 22.0, 2)).clamp(0.0, 1.5);
            Cell::new(height, fertility * soil, climate, inland < 0.08)
        };
        Self { side, cells: Arc::new((0..side * side).map(ground).collect()), daylight: 0.0 }
    }
}

impl Habitat for Island {
    fn size(&self) -> Vec2 {
        Vec2::splat(self.side as f32)
    }

    #[inline]
    fn ground(&self, at: Vec2) -> Ground {
        let [x, y] = [at.x, at.y].map(|along| (along as u32).min(self.side - 1));
        self.cells[(y * self.side + x) as usize].ground()
    }

    fn daylight(&self) -> f32 {
        self.daylight
    }

    fn fork(&self) -> Box<dyn Habitat> {
        Box::new(self.clone())
    }

    fn advance(&mut self, tick: u64) {
        let sun = libm::sinf(TAU * (tick % DAY_TICKS) as f32 / DAY_TICKS as f32);
        self.daylight = ((sun + 0.5) / 1.5).max(0.0);
    }

    fn raise(&mut self, centre: Vec2, radius: f32) -> bool {
        for (index, cell) in (0..).zip(Arc::make_mut(&mut self.cells)) {
            let at = uvec2(index % self.side, index / self.side).as_vec2() + 0.5;
            let height = (0.4 * (radius - at.distance(centre))).min(2.0);
            let before = cell.ground();
            if height > before.height {
                *cell = Cell::new(height, 1.3, before.climate, before.is_sea);
            }
        }
        true
    }
}

impl std::fmt::Debug for Island {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.debug_struct("Island").field("side", &self.side).finish_non_exhaustive()
    }
}
