//! Seeded noise for laying out ground. It is integer hashes and plain arithmetic, so a field that
//! starts from it has the same bits on every machine.

use glam::{IVec2, Vec2};

const MOST_OCTAVES: u32 = 14;

fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

fn unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A value in 0..1 for each integer.
#[inline]
pub fn uniform(bits: u32) -> f32 {
    unit(mix(bits))
}

fn hash(cell: IVec2, seed: u32) -> u32 {
    let (x, y) = (cell.x as u32, cell.y as u32);
    mix(x.wrapping_mul(0x8da6_b343) ^ y.wrapping_mul(0xd816_3841) ^ seed.wrapping_mul(0xcb1a_b31f))
}

/// A value in 0..1 for each lattice cell.
#[inline]
pub fn white(cell: IVec2, seed: u32) -> f32 {
    unit(hash(cell, seed))
}

/// Gradient noise in about -1..1 that repeats after `period` cells, a power of two.
#[inline]
pub fn tiled(point: Vec2, period: i32, seed: u32) -> f32 {
    let cell = IVec2::new(floor(point.x), floor(point.y));
    let within = point - cell.as_vec2();
    let corner = |x, y| {
        let offset = IVec2::new(x, y);
        let bits = hash(cell.wrapping_add(offset) & period.wrapping_sub(1), seed);
        let gradient = Vec2::new(f32::from(bits as i16), f32::from((bits >> 16) as i16)) / 16384.0;
        gradient.dot(within - offset.as_vec2())
    };
    let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    lerp(lerp(corner(0, 0), corner(1, 0), ease.x), lerp(corner(0, 1), corner(1, 1), ease.x), ease.y)
}

/// Up to 14 octaves of [`tiled`], each twice as fine and half as strong as the last.
#[inline]
pub fn tiled_fractal(point: Vec2, period: i32, octaves: u32, seed: u32) -> f32 {
    let octave = |index: u32| {
        let scale = (1 << index) as f32;
        tiled(point * scale, period << index, seed.wrapping_add(index)) / scale
    };
    (0..octaves.min(MOST_OCTAVES)).map(octave).sum::<f32>() * 0.7
}

/// Fractal noise that does not repeat within any landscape.
#[inline]
pub fn fractal(point: Vec2, octaves: u32, seed: u32) -> f32 {
    tiled_fractal(point, 1 << 16, octaves, seed)
}

// `f32::floor` is a library call on baseline x86-64, and this is the start-up's hottest loop.
fn floor(value: f32) -> i32 {
    (value as i32).wrapping_sub(i32::from(value < (value as i32) as f32))
}

/// The value that is `share` of the way from `from` to `to`.
#[inline]
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases from 0 at `from` to 1 at `to`; either may be the larger.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
