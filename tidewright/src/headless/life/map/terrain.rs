//! The map's land and water.

use glam::{UVec2, Vec2, Vec3, vec2, vec3};
use shorelife::{Climate, Ground, Habitat};

use super::canvas::{FOAM, INK, block, rgb};
use crate::noise::smoothstep;

/// Towards the light, in the north-west, with z up.
const SUN: Vec3 = vec3(-0.5, -0.55, 0.67);
const CONTOUR_PACES: f32 = 2.0;
const STRAND: Vec3 = rgb(0xf0dfb2);

/// A climate's poor soil, its rich soil, its heights and its plants.
pub fn palette(climate: Climate) -> [Vec3; 4] {
    let colours = match climate {
        Climate::Tundra => [0xd3dad6, 0xa3b8ab, 0xfafcff, 0x56796f],
        Climate::Plains => [0xc6c885, 0x93b765, 0xb9ad8a, 0x547f38],
        Climate::Jungle => [0x72a862, 0x3f8a55, 0x7d9468, 0x1c5a38],
        Climate::Desert => [0xeccb8c, 0xd9b070, 0xc58a5a, 0x7f8a45],
    };
    colours.map(rgb)
}

fn soil(ground: &Ground) -> Vec3 {
    let [poor, rich, high, _] = palette(ground.climate);
    let soil = poor.lerp(rich, smoothstep(0.2, 1.3, ground.fertility));
    soil.lerp(high, 0.85 * smoothstep(5.0, 12.0, ground.height))
}

/// The ground about a point, as a cubic B-spline through the habitat's cells.
#[derive(Default)]
struct Smoothed {
    height: f32,
    slope: Vec2,
    soil: Vec3,
}

impl Smoothed {
    fn at(Terrain { cells, size }: &Terrain, at: Vec2) -> Self {
        let corner = (at - 0.5).floor();
        let (t, s) = (at - 0.5 - corner, 1.5 + corner - at);
        let middle = |t: Vec2| t * t * (0.5 * t - 1.0) + 2.0 / 3.0;
        let weights = [s * s * s / 6.0, middle(t), middle(s), t * t * t / 6.0];
        let slopes = [-0.5 * s * s, t * (1.5 * t - 2.0), s * (2.0 - 1.5 * s), 0.5 * t * t];
        let mut sum = Self::default();
        for (x, y) in (0..16).map(|index| (index % 4, index / 4)) {
            let cell = (corner + vec2(x as f32, y as f32) - 1.0).as_uvec2().min(*size - 1);
            let (height, soil) = cells[(cell.y * size.x + cell.x) as usize];
            sum.height += weights[x].x * weights[y].y * height;
            sum.soil += weights[x].x * weights[y].y * soil;
            sum.slope += height * vec2(slopes[x].x * weights[y].y, weights[x].x * slopes[y].y);
        }
        sum
    }

    /// `pixel` is a pixel's side in paces.
    fn colour(&self, pixel: f32) -> Vec3 {
        let Self { height, slope, soil } = *self;
        let pixels_from = |rise: f32| rise / (pixel * slope.length().max(1e-3));
        let line = |rise: f32, width: f32| smoothstep(width, 0.0, pixels_from(rise).abs());
        let lit = (-1.5 * slope).extend(1.0).normalize().dot(SUN) - SUN.z;
        let land = STRAND.lerp(soil, smoothstep(0.25, 0.9, height));
        let land = land.lerp(FOAM, 0.75 * lit.max(0.0)).lerp(INK, 0.55 * (-lit).max(0.0));
        let contour = height - CONTOUR_PACES * (height / CONTOUR_PACES).round().max(1.0);
        let land = land.lerp(INK, 0.07 * line(contour, 1.2));
        let water = rgb(0xa5dfd6).lerp(rgb(0x3fa3b4), 1.0 - (0.9 * height.min(0.0)).exp());
        let water = water.lerp(rgb(0x14506e), smoothstep(0.0, -9.0, height));
        let swell = 0.22 * line(height + 0.9, 1.3) + 0.1 * line(height + 2.2, 1.3);
        let water = water.lerp(FOAM, swell + 0.75 * line(height, 2.4));
        water.lerp(land, smoothstep(-0.7, 0.7, pixels_from(height)))
    }
}

/// Each cell's height and the colour of its soil.
pub struct Terrain {
    cells: Vec<(f32, Vec3)>,
    size: UVec2,
}

impl Terrain {
    pub fn of(habitat: &dyn Habitat) -> Self {
        let size = habitat.size().as_uvec2();
        let grounds = block(UVec2::ZERO, size).map(|cell| habitat.ground(cell.as_vec2() + 0.5));
        Self { cells: grounds.map(|ground| (ground.height, soil(&ground))).collect(), size }
    }

    /// The colour of a pixel, at `scale` of them to a pace.
    pub fn colour(&self, pixel: Vec2, scale: f32) -> Vec3 {
        Smoothed::at(self, pixel / scale).colour(1.0 / scale)
    }
}
