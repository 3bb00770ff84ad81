//! A small picture of a saved beach. It is drawn on the CPU from the cells alone, so that saving
//! costs a frame nothing and needs no renderer.

use std::io::Cursor;

use glam::{UVec2, Vec2, Vec3, vec2, vec3};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, ImageReader, Limits, RgbImage, imageops};
use sandfield::{Column, Snapshot};

use crate::noise::smoothstep;
use crate::world::State;

const SIZE: UVec2 = UVec2::new(320, 180);
/// Columns and rows that are drawn for each that is kept.
const OVERSAMPLING: u32 = 2;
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

    /// The nearest cell's ground, which is all that a shadow needs.
    fn rough_ground_m(&self, point: Vec2) -> f32 {
        let grid = self.sand.grid();
        let cell = ((point - grid.origin()) / self.cell_m).as_uvec2().min(grid.size() - 1);
        self.sand.column(cell).unwrap_or_default().ground().0 as f32
    }

    fn colour(&self, point: Vec2, column: &Column) -> Vec3 {
        let ground_m = column.ground().0 as f32;
        let drop = |step: Vec2| ground_m - self.at(point + step).ground().0 as f32;
        let step_m = 0.6 * self.cell_m;
        let normal = vec3(drop(Vec2::X * step_m), step_m, drop(Vec2::Y * step_m)).normalize();
        let clearance = |reach_m: f32| {
            let ray = vec3(point.x, ground_m + 0.03, point.y) + SUN * (reach_m + self.cell_m);
            (ray.y - self.rough_ground_m(vec2(ray.x, ray.z))) / reach_m
        };
        let least =
            [0.2, 0.45, 0.8, 1.2, 1.7, 2.3, 3.0].map(clearance).into_iter().fold(1.0, f32::min);
        let sun = normal.dot(SUN).max(0.0) * smoothstep(-0.1, 0.2, least);
        let light = vec3(1.15, 1.0, 0.8) * sun + vec3(0.26, 0.31, 0.4) * (0.7 + 0.3 * normal.y);
        let sand = vec3(0.8, 0.64, 0.42).lerp(vec3(0.46, 0.33, 0.19), column.moisture.0 as f32);
        let ground = vec3(0.2, 0.19, 0.18).lerp(sand, smoothstep(0.0, 0.04, column.sand.0 as f32));
        let seen_through = (vec3(-7.0, -3.0, -2.6) * column.water.0 as f32).exp();
        ground * light * seen_through + vec3(0.03, 0.24, 0.3) * (1.0 - seen_through)
    }
}

/// Looks seaward, and paints each column of pixels from the front to the back.
fn draw(state: &State) -> RgbImage {
    let relief = Relief { sand: state.sand(), cell_m: state.sand().grid().cell().0 as f32 };
    let (middle, width_m) = frame(state.sand(), &state.untouched);
    let size = SIZE * OVERSAMPLING;
    let pixel_m = width_m / size.x as f32;
    let mut picture = RgbImage::new(size.x, size.y);
    for x in 0..size.x {
        let mut painted_from = size.y;
        for step in -(3 * size.y as i32) / 2..3 * size.y as i32 {
            let offset = vec2(size.x as f32 / 2.0 - x as f32, step as f32) * pixel_m;
            let point = vec2(middle.x, middle.z) + offset;
            let column = relief.at(point);
            let rise_m = TILT.dot(vec2(offset.y, column.surface().0 as f32 - middle.y));
            let row = (0.52 * size.y as f32 - rise_m / pixel_m) as u32;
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
    imageops::thumbnail(&picture, SIZE.x, SIZE.y)
}

pub(super) fn encode(state: &State) -> Vec<u8> {
    let mut jpeg = Vec::new();
    let encoded = JpegEncoder::new_with_quality(&mut jpeg, 85).encode_image(&draw(state));
    encoded.map(|()| jpeg).unwrap_or_default()
}

pub(super) fn decode(jpeg: &[u8]) -> Option<RgbImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(SIZE.x), Some(SIZE.y));
    let mut reader = ImageReader::with_format(Cursor::new(jpeg), ImageFormat::Jpeg);
    reader.limits(limits);
    Some(reader.decode().ok()?.into_rgb8())
}
