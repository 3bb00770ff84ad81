//! Seeded noise from integer hashes and plain arithmetic, so it is the same on every machine.

use glam::{IVec2, Vec2};

/// A stream of values in 0..1.
pub(crate) struct Random(pub u32);

impl Random {
    pub fn next(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        unit(mix(self.0))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.next()
    }
}

fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

fn unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}

fn hash(cell: IVec2, seed: u32) -> u32 {
    let (x, y) = (cell.x as u32, cell.y as u32);
    mix(x.wrapping_mul(0x8da6_b343) ^ y.wrapping_mul(0xd816_3841) ^ seed.wrapping_mul(0xcb1a_b31f))
}

/// A value in 0..1 for each lattice cell.
pub(crate) fn white(cell: IVec2, seed: u32) -> f32 {
    unit(hash(cell, seed))
}

/// Gradient noise in about -1..1 that repeats after `period` cells, a power of two.
pub(crate) fn tiled(point: Vec2, period: i32, seed: u32) -> f32 {
    let cell = IVec2::new(floor(point.x), floor(point.y));
    let within = point - cell.as_vec2();
    let corner = |x, y| {
        let offset = IVec2::new(x, y);
        let bits = hash((cell + offset) & (period - 1), seed);
        let gradient = Vec2::new(f32::from(bits as i16), f32::from((bits >> 16) as i16)) / 16384.0;
        gradient.dot(within - offset.as_vec2())
    };
    let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    lerp(lerp(corner(0, 0), corner(1, 0), ease.x), lerp(corner(0, 1), corner(1, 1), ease.x), ease.y)
}

/// Octaves of [`tiled`], each twice as fine and half as strong as the last.
pub(crate) fn tiled_fractal(point: Vec2, period: i32, octaves: u32, seed: u32) -> f32 {
    let octave = |index: u32| {
        let scale = (1 << index) as f32;
        tiled(point * scale, period << index, seed.wrapping_add(index)) / scale
    };
    (0..octaves).map(octave).sum::<f32>() * 0.7
}

/// Fractal noise that does not repeat within any landscape.
pub(crate) fn fractal(point: Vec2, octaves: u32, seed: u32) -> f32 {
    tiled_fractal(point, 1 << 16, octaves, seed)
}

// `f32::floor` is a library call on baseline x86-64, and this is the start-up's hottest loop.
fn floor(value: f32) -> i32 {
    value as i32 - i32::from(value < (value as i32) as f32)
}

pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases from 0 at `from` to 1 at `to`; either may be the larger.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
