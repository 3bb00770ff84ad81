//! The two repeating textures, made once: ripples, and foam with caustics.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec4};
use rayon::prelude::*;
use wgpu::util::DeviceExt;

use super::resources;
use crate::spectrum::random;

/// The mean number of wavelengths across the ripple tile.
pub const RIPPLES_PER_TILE: f32 = 15.0;
const RIPPLE_TEXELS: usize = 256;
const FOAM_TEXELS: usize = 512;

/// The real and imaginary parts of the slope of a narrow band of waves that travel along +x.
pub fn ripples(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    // A texel's range is three times the root-mean-square slope.
    let texels = wave_slopes(1, 160, 1.25).into_iter().map(|slope| slope / 6.0 + 0.5);
    upload(device, queue, "seafield.ripples", texels.collect())
}

/// Lace, bubbles and broad noise, each evenly spread from 0 to 1, then a quarter of the caustics.
pub fn foam(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let (froth, caustics) = rayon::join(froth, caustics);
    let texel = |i: usize| Vec4::new(froth[0][i], froth[1][i], froth[2][i], 0.25 * caustics[i]);
    upload(device, queue, "seafield.foam", (0..caustics.len()).map(texel).collect())
}

/// The lace, the bubbles and the broad noise.
fn froth() -> [Vec<f32>; 3] {
    let over_tile = |value: &(dyn Fn(Vec2) -> f32 + Sync)| -> Vec<f32> {
        let texels = (0..FOAM_TEXELS * FOAM_TEXELS).into_par_iter();
        texels.map(|texel| value(centre(texel, FOAM_TEXELS))).collect()
    };
    let noise = [(1, 5), (2, 11), (3, 23), (4, 47), (5, 97), (6, 7), (7, 19)];
    let noise = noise.map(|(seed, cells)| Lattice::new(seed, cells));
    let holes =
        [(8, 9), (9, 23), (10, 53), (11, 170)].map(|(seed, cells)| Lattice::new(seed, cells));
    let lace = over_tile(&|at| {
        let bent = at
            + noise[5].smooth(at) * 0.07
            + noise[6].smooth(at) * 0.028
            + noise[3].smooth(at) * 0.008;
        // Foam is what is left between round holes of three sizes. The large ones open first.
        let [large, middling, small] = [0, 1, 2].map(|size| holes[size].rim(bent));
        let strands = large.max(middling - 0.14 + 0.4 * noise[1].smooth(at).y);
        0.75 * strands + 0.2 * large + 0.14 * middling + 0.1 * small + 0.16 * noise[2].smooth(at).y
    });
    let bubbles = over_tile(&|at| holes[3].rim(at) + noise[4].smooth(at).y);
    let broad =
        over_tile(&|at| (0..5).map(|i| noise[i].smooth(at).x * 0.62_f32.powi(i as i32)).sum());
    [lace, bubbles, broad].map(equalise)
}

fn centre(texel: usize, side: usize) -> Vec2 {
    (Vec2::new((texel % side) as f32, (texel / side) as f32) + 0.5) / side as f32
}

/// Sums `count` waves within `fan` radians of +x, to a root-mean-square slope of 1.
fn wave_slopes(seed: u32, count: u32, fan: f32) -> Vec<Vec4> {
    let turn = |step: usize| Vec2::from_angle(TAU * step as f32 / RIPPLE_TEXELS as f32);
    let turns: Vec<Vec4> =
        (0..RIPPLE_TEXELS).map(turn).map(|t| Vec4::new(t.x, t.x, t.y, t.y)).collect();
    let mut slopes = vec![Vec4::ZERO; RIPPLE_TEXELS * RIPPLE_TEXELS];
    for wave in 0..count {
        let draw = |purpose| random(seed, wave * 4 + purpose);
        let direction = Vec2::from_angle(fan * (draw(0) + draw(1) - 1.0));
        let cycles =
            (direction * RIPPLES_PER_TILE * (1.6 * draw(2) - 0.8).exp2()).round().as_ivec2();
        let unit = cycles.as_vec2().normalize() * (2.0 / count as f32).sqrt();
        let unit = Vec4::new(unit.x, unit.y, unit.x, unit.y);
        let start = (draw(3) * RIPPLE_TEXELS as f32) as i32;
        for (z, row) in (0..).zip(slopes.chunks_mut(RIPPLE_TEXELS)) {
            for (x, slope) in (0..).zip(row) {
                *slope +=
                    unit * turns[(start + cycles.x * x + cycles.y * z) as usize % RIPPLE_TEXELS];
            }
        }
    }
    slopes
}

/// Refracts an even rain of light through ripples, and counts where it lands. The mean is 1.
fn caustics() -> Vec<f32> {
    const RAYS: usize = 2 * FOAM_TEXELS;
    const BEND_TILES: f32 = 0.011;
    let slopes = wave_slopes(2, 40, TAU);
    let mut light = vec![0.0; FOAM_TEXELS * FOAM_TEXELS];
    for ray in 0..RAYS * RAYS {
        let at = centre(ray, RAYS);
        let slope: Vec4 =
            corners(at, RIPPLE_TEXELS).map(|(i, weight)| slopes[i] * weight).iter().sum();
        for (i, weight) in corners(at + Vec2::new(slope.x, slope.y) * BEND_TILES, FOAM_TEXELS) {
            light[i] += weight * light.len() as f32 / (RAYS * RAYS) as f32;
        }
    }
    light
}

/// The four texels round `at` in a tile whose side is a power of two, with bilinear weights.
#[inline]
fn corners(at: Vec2, side: usize) -> [(usize, f32); 4] {
    let at = (at + 1.0) * side as f32;
    let low = at.as_uvec2();
    let Vec2 { x, y } = at - low.as_vec2();
    let index =
        |dx, dy| ((low.y as usize + dy) & (side - 1)) * side + ((low.x as usize + dx) & (side - 1));
    [
        (index(0, 0), (1.0 - x) * (1.0 - y)),
        (index(1, 0), x * (1.0 - y)),
        (index(0, 1), (1.0 - x) * y),
        (index(1, 1), x * y),
    ]
}

/// A random point in each cell of a repeating grid.
struct Lattice {
    cells: i32,
    /// With two more rings of cells all round, so that no look-up has to wrap.
    points: Vec<Vec2>,
}

impl Lattice {
    fn new(seed: u32, cells: i32) -> Self {
        let point = |i: i32| {
            let cell = (i / (cells + 4) % cells * cells + i % (cells + 4) % cells) as u32;
            Vec2::new(random(seed, 2 * cell), random(seed, 2 * cell + 1))
        };
        Self { cells, points: (0..(cells + 4) * (cells + 4)).map(point).collect() }
    }

    /// The cell that holds `at`, and the place within it.
    #[inline]
    fn locate(&self, at: Vec2) -> (IVec2, Vec2) {
        let at = (at + 1.0) * self.cells as f32;
        (at.as_ivec2() % self.cells + 1, at - at.as_ivec2().as_vec2())
    }

    #[inline]
    fn point(&self, cell: IVec2) -> Vec2 {
        self.points[(cell.y * (self.cells + 4) + cell.x) as usize]
    }

    /// Two channels of value noise, from -0.5 to 0.5.
    fn smooth(&self, at: Vec2) -> Vec2 {
        let (cell, within) = self.locate(at);
        let blend = within * within * (3.0 - 2.0 * within);
        let row = |cell: IVec2| self.point(cell).lerp(self.point(cell + IVec2::X), blend.x);
        row(cell).lerp(row(cell + IVec2::Y), blend.y) - 0.5
    }

    /// 0 at the points, and about 1 on the walls halfway between them (Worley 1996).
    fn rim(&self, at: Vec2) -> f32 {
        let (cell, within) = self.locate(at);
        let (mut nearest, mut second) = (f32::MAX, f32::MAX);
        for i in 0..9 {
            let step = IVec2::new(i % 3 - 1, i / 3 - 1);
            let distance = (step.as_vec2() + self.point(cell + step)).distance_squared(within);
            second = second.min(distance.max(nearest));
            nearest = nearest.min(distance);
        }
        0.7 * (nearest / second).sqrt() + 0.45 * nearest.sqrt()
    }
}

/// Replaces each value by its rank, so that a threshold of t leaves a share 1 - t above it.
fn equalise(values: Vec<f32>) -> Vec<f32> {
    const BINS: usize = 4096;
    let (low, high) =
        values.iter().fold((f32::MAX, f32::MIN), |(low, high), &v| (low.min(v), high.max(v)));
    let bin = |value: f32| ((value - low) / (high - low) * (BINS - 1) as f32) as usize;
    let mut below = [0.0; BINS];
    values.iter().for_each(|&value| below[bin(value)] += 1.0);
    (1..BINS).for_each(|i| below[i] += below[i - 1]);
    values.iter().map(|&value| below[bin(value)] / values.len() as f32).collect()
}

/// Makes a square texture with all its mip levels.
fn upload(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    label: &str,
    mut level: Vec<Vec4>,
) -> wgpu::TextureView {
    let top = level.len().isqrt();
    let mut bytes = Vec::new();
    for side in (0..=top.ilog2()).map(|mip| top >> mip) {
        bytes.extend(
            level
                .iter()
                .flat_map(|texel| (texel * 255.0 + 0.5).to_array().map(|value| value as u8)),
        );
        let halved = |i: usize| {
            let first = i / (side / 2) * 2 * side + i % (side / 2) * 2;
            [0, 1, side, side + 1].iter().map(|step| level[first + step] * 0.25).sum()
        };
        level = (0..side * side / 4).map(halved).collect();
    }
    let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::empty());
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count: top.ilog2() + 1,
        ..resources::texture_descriptor(label, [top as u32; 2], format, usage)
    };
    let texture = device.create_texture_with_data(queue, &descriptor, Default::default(), &bytes);
    texture.create_view(&Default::default())
}
