//! The repeating patterns of sand and stone.
//!
//! A texel is a height in texels, a tone and one thing more. The last two run from -1 to 1 and
//! average about 0, so that detail fades to nothing with distance.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2, Vec3, Vec4, ivec2, vec2, vec3};

use super::texels;
use crate::noise::{smoothstep, tiled_fractal, white};

pub const SIDE: i32 = 512;

pub fn index(texel: IVec2) -> usize {
    (texel & (SIDE - 1)).dot(ivec2(1, SIDE)) as usize
}

fn fill<T: Clone + Default + Send>(texel: impl Fn(IVec2) -> T + Sync) -> Vec<T> {
    texels::fill(UVec2::splat(SIDE as u32), texel)
}

/// Fractal noise with `cells` features across the texture.
fn noise(texel: IVec2, cells: i32, octaves: u32, seed: u32) -> f32 {
    tiled_fractal(texel.as_vec2() * cells as f32 / SIDE as f32, cells, octaves, seed)
}

/// Strews `count` lumps, most of them small. `lump` gives one's texel for each texel of its height,
/// from a chance of its own.
fn strew(pattern: &mut [Vec3], count: i32, radii: Vec2, seed: u32, lump: impl Fn(f32) -> Vec3) {
    for n in 0..count {
        let chance = |which| white(ivec2(n, which), seed);
        let centre = vec2(chance(0), chance(1)) * SIDE as f32;
        let radius = radii.x + (radii.y - radii.x) * chance(2).powi(6);
        let (turn, reach) = (Vec2::from_angle(TAU * chance(3)), radius as i32 + 2);
        for offset in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| ivec2(x, y))) {
            let texel = centre.as_ivec2() + offset;
            let out = (turn.rotate(texel.as_vec2() - centre) * vec2(1.0, 1.35)).length()
                * (0.85 + 0.3 * white(texel >> 1, seed));
            let dome = (radius * radius - out * out).max(0.0).sqrt();
            let cover = smoothstep(radius + 0.5, radius - 0.5, out);
            pattern[index(texel)] += lump(chance(4)) * vec3(dome, cover, cover);
        }
    }
}

/// Grains about a texel wide. The extra is pale shell grit above 0, and dark mineral grit below.
pub fn grain() -> Vec<Vec3> {
    let mut pattern = fill(|texel| {
        let (speck, clumps) = (white(texel, 1) - 0.5, noise(texel, 128, 2, 4));
        vec3(1.3 * clumps + 1.1 * (white(texel, 2) - 0.5), speck + 0.3 * clumps, 0.0)
    });
    let grit = |chance: f32| vec3(0.5, 0.0, if chance < 0.45 { 1.0 } else { -1.0 });
    strew(&mut pattern, 900, vec2(0.55, 1.7), 6, grit);
    pattern
}

/// Two sets of crests that give way to each other, which makes the forks of real ripples.
pub fn ripples() -> Vec<Vec3> {
    fill(|texel| {
        let uv = texel.as_vec2() / SIDE as f32;
        let wander = 0.6 * noise(texel, 8, 3, 10) + 0.9 * noise(texel, 4, 1, 12);
        let crest = |count: Vec2| {
            let phase = TAU * (uv.dot(count) + wander);
            (phase + 0.6 * phase.sin()).sin()
        };
        let share = smoothstep(-0.2, 0.2, noise(texel, 8, 1, 13));
        let height = crest(vec2(2.0, 41.0)) * share + crest(vec2(-3.0, 46.0)) * (1.0 - share);
        let lumps = noise(texel, 32, 3, 14);
        vec3(0.48 * height * (1.0 + lumps) + 0.8 * lumps, 0.16 * height, 0.0)
    })
}

/// Clods and crumbs.
pub fn crumbs() -> Vec<Vec3> {
    let mut pattern = fill(|texel| {
        let (heaps, clods) = (noise(texel, 8, 2, 15), noise(texel, 32, 3, 17));
        vec3(7.0 * heaps + 4.0 * clods.abs(), 0.3 * clods + 0.2 * heaps, 0.0)
    });
    strew(&mut pattern, 1500, vec2(1.3, 6.0), 18, |chance| vec3(0.8, 0.5 * chance - 0.3, 0.0));
    pattern
}

/// Twenty courses of blocks, scribed freehand. The extra is the layers that a mould was filled in.
pub fn masonry() -> Vec<Vec3> {
    const COURSES: i32 = 20;
    let mut pattern = fill(|texel| {
        let (shake, rough) = (noise(texel, 16, 2, 31), noise(texel, 64, 2, 33));
        let up = (texel.y as f32 + 0.5 + 1.6 * shake) * COURSES as f32 / SIDE as f32;
        let course = (up.floor() as i32).rem_euclid(COURSES);
        let blocks = 9 + course % 3;
        let along = (texel.x as f32 + 2.0 * shake) * blocks as f32 / SIDE as f32
            + white(ivec2(course, 0), 35);
        let block = ivec2((along.floor() as i32).rem_euclid(blocks), course);
        let within = vec2(along, up).fract_gl() - 0.5;
        let size = SIDE as f32 / vec2(blocks as f32, COURSES as f32);
        let inset = ((0.5 - within.abs()) * size).min_element() + 0.9 * rough;
        let joint = smoothstep(2.6, 0.0, inset) * (0.35 + 0.65 * white(block, 36));
        let lean = (vec2(white(block, 37), white(block, 38)) - 0.5).dot(within * size);
        let face = (0.14 * lean + 1.3 * white(block, 39)) * smoothstep(0.0, 3.0, inset);
        let strata = noise(ivec2(0, texel.y + (6.0 * noise(texel, 4, 2, 41)) as i32), 8, 5, 43);
        let tone = 0.4 * (white(block, 40) - 0.5) - 1.3 * joint + 0.13;
        vec3(face - 1.9 * joint + 0.5 * rough + shake, tone, 1.6 * strata)
    });
    // Pits, where a crumb stayed in the mould.
    strew(&mut pattern, 260, vec2(0.9, 4.0), 44, |_| vec3(-0.6, -0.35, 0.0));
    pattern
}

/// The nearest of a jittered lattice of `cells` blocks (Worley 1996), each a tilted plane. Gives
/// its height in texels, its tone, and the distance in texels to the crack round it.
fn fracture(texel: Vec2, cells: IVec2, seed: u32) -> Vec3 {
    let size = SIDE as f32 / cells.as_vec2();
    let place = texel / size;
    let (mut nearest, mut second) = ((f32::MAX, IVec2::ZERO, Vec2::ZERO), f32::MAX);
    for n in 0..4 {
        let cell = (place - 0.5).floor().as_ivec2() + ivec2(n & 1, n >> 1);
        let block = cell & (cells - 1);
        let jitter = vec2(white(block, seed), white(block, seed + 1));
        let offset = place - cell.as_vec2() - 0.15 - 0.7 * jitter;
        let away = 0.6 * offset.abs().max_element() + 0.4 * offset.abs().element_sum();
        second = second.min(away.max(nearest.0));
        if away < nearest.0 {
            nearest = (away, block, offset);
        }
    }
    let (away, block, offset) = nearest;
    let tilt = vec2(white(block, seed + 2), white(block, seed + 3)) - 0.5;
    let crack = 0.5 * (second - away) * size.min_element();
    vec3(tilt.dot(offset * size), white(block, seed + 4) - 0.5, crack)
}

/// Beds, broken into blocks and chips. The extra is a broad pattern of weathering.
pub fn stone() -> Vec<Vec3> {
    fill(|texel| {
        let (broad, rough) = (noise(texel, 4, 3, 20), noise(texel, 32, 4, 24));
        let warped = texel.as_vec2() + vec2(14.0, 9.0) * broad + 3.0 * rough;
        let beds = fracture(warped, ivec2(8, 8), 50);
        let chips = fracture(warped, ivec2(16, 32), 60);
        let crack = smoothstep(2.4, 0.0, beds.z) * smoothstep(-0.5, 0.3, rough + beds.y)
            + 0.4 * smoothstep(1.2, 0.0, chips.z) * smoothstep(-0.1, 0.3, chips.y);
        let height = 0.85 * beds.x + 0.6 * chips.x + 2.2 * rough + 5.0 * broad - crack;
        let tone = 0.4 * beds.y + 0.3 * chips.y + 0.45 * rough - 0.75 * crack + 0.07;
        vec3(height, tone, broad + 0.5 * beds.y)
    })
}

/// Four smooth patterns, each finer than the last.
pub fn drift() -> Vec<Vec4> {
    fill(|texel| [4, 8, 32, 64].map(|cells| noise(texel, cells, 2, cells as u32)).into())
}
