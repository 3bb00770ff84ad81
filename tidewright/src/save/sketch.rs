//! A picture of a beach that no renderer has drawn, made on the CPU from the cells alone.

use glam::{UVec2, Vec2, Vec3, vec2, vec3};
use image::RgbImage;
use sandfield::{Column, Snapshot};

use super::thumbnail::SIZE;
use crate::noise::smoothstep;
use crate::world::State;

/// The sine and the cosine of the angle that it looks down at.
const TILT: Vec2 = vec2(0.6, 0.8);
/// Toward the sun, which is low on the left so that shapes show.
const SUN: Vec3 = vec3(0.72, 0.56, -0.41);
/// Ground that has changed by less than this is not the player's work.
const WORKED_M: f64 = 0.2;

/// The middle of what has been built, and the width that shows most of it.
fn frame(sand: &Snapshot, untouched: &Snapshot) -> (Vec3, f32) {
    let grid = sand.grid();
    let stride = (grid.size().x / 128).max(1);
    let (mut weight, mut sum, mut squares) = (0.0, Vec3::ZERO, Vec3::ZERO);
    for cell in grid.cells().filter(|&cell| cell % stride == UVec2::ZERO) {
        let [now, before] =
            [sand, untouched].map(|of| of.column(cell).unwrap_or_default().ground().0);
        if (now - before).abs() > WORKED_M {
            // A tower says more about where the castle is than the pit that it came from.
            let share = (now - before).max(0.05) as f32;
            let centre = grid.centre_of(cell);
            let point = vec3(centre.x, now as f32 - 0.5 * share, centre.y);
            (weight, sum, squares) =
                (weight + share, sum + share * point, squares + share * point * point);
        }
    }
    if weight == 0.0 {
        return (vec3(0.0, 0.0, 2.0), 30.0);
    }
    let middle = sum / weight;
    let spread = (squares / weight - middle * middle).max(Vec3::ZERO).map(f32::sqrt);
    (middle, (5.0 * spread.x.max(1.2 * spread.z) + 3.0).clamp(9.0, 44.0))
}

struct Relief<'a> {
    sand: &'a Snapshot,
    cell_m: f32,
}

impl Relief<'_> {
    fn at(&self, point: Vec2) -> Column {
        let edge = self.sand.grid().extent() / 2.0;
        self.sand.probe(point.clamp(-edge, edge)).unwrap_or_default()
    }

    fn colour(&self, point: Vec2, column: &Column) -> Vec3 {
        let ground_m = column.ground().0 as f32;
        let drop = |step: Vec2| ground_m - self.at(point + step).ground().0 as f32;
        let step_m = 0.6 * self.cell_m;
        let normal = vec3(drop(Vec2::X * step_m), step_m, drop(Vec2::Y * step_m)).normalize();
        let clearance = |reach_m: f32| {
            let ray = vec3(point.x, ground_m + 0.03, point.y) + SUN * (reach_m + self.cell_m);
            (ray.y - self.at(vec2(ray.x, ray.z)).ground().0 as f32) / reach_m
        };
        let least =
            [0.2, 0.45, 0.8, 1.2, 1.7, 2.3, 3.0].map(clearance).into_iter().fold(1.0, f32::min);
        let sun = normal.dot(SUN).max(0.0) * smoothstep(-0.1, 0.2, least);
        let light = vec3(1.15, 1.0, 0.8) * sun + vec3(0.3, 0.33, 0.4) * (0.7 + 0.3 * normal.y);
        let sand = vec3(0.88, 0.68, 0.4).lerp(vec3(0.56, 0.39, 0.2), column.moisture.0 as f32);
        let ground = vec3(0.2, 0.19, 0.18).lerp(sand, smoothstep(0.0, 0.04, column.sand.0 as f32));
        let seen_through = (vec3(-11.0, -6.0, -5.5) * column.water.0 as f32).exp();
        ground * light * seen_through + vec3(0.04, 0.27, 0.42) * (1.0 - seen_through)
    }
}

/// Looks seaward, and paints each column of pixels from the front to the back.
pub(super) fn draw(state: &State) -> RgbImage {
    let relief = Relief { sand: state.sand(), cell_m: state.sand().grid().cell().0 as f32 };
    let (middle, width_m) = frame(state.sand(), &state.untouched);
    let pixel_m = width_m / SIZE.x as f32;
    let mut picture = RgbImage::new(SIZE.x, SIZE.y);
    for x in 0..SIZE.x {
        let mut painted_from = SIZE.y;
        for step in -(3 * SIZE.y as i32) / 2..3 * SIZE.y as i32 {
            let offset = vec2(SIZE.x as f32 / 2.0 - x as f32, step as f32) * pixel_m;
            let point = vec2(middle.x, middle.z) + offset;
            let column = relief.at(point);
            let rise_m = TILT.dot(vec2(offset.y, column.surface().0 as f32 - middle.y));
            let row = (0.52 * SIZE.y as f32 - rise_m / pixel_m) as u32;
            if row < painted_from {
                let colour = relief.colour(point, &column).map(f32::sqrt) * 255.0;
                let pixel = colour.to_array().map(|channel| channel as u8).into();
                (row..painted_from).for_each(|y| picture.put_pixel(x, y, pixel));
                painted_from = row;
            }
            if painted_from == 0 {
                break;
            }
        }
    }
    picture
}
