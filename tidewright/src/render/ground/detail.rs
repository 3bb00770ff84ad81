//! The repeating textures of sand grain, ripples and stone.
//!
//! A texel holds the slope of the bumps in red and green, a tone in blue, and in alpha shell and
//! mineral grit (grain) or a broad pattern (stone). All are from -1 to 1, and average 0, so that
//! detail fades to nothing with distance.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec4};
use wgpu::util::DeviceExt;

use crate::noise::{Random, smoothstep, tiled, tiled_fractal, white};
use crate::render::parts;

const SIDE: i32 = 512;

fn texels() -> impl Iterator<Item = IVec2> {
    (0..SIDE * SIDE).map(|index| IVec2::new(index % SIDE, index / SIDE))
}

fn index(texel: IVec2) -> usize {
    (texel & (SIDE - 1)).dot(IVec2::new(1, SIDE)) as usize
}

/// Fractal noise with `cells` features across the texture.
fn noise(texel: IVec2, cells: i32, octaves: u32, seed: u32) -> f32 {
    tiled_fractal(texel.as_vec2() * cells as f32 / SIDE as f32, cells, octaves, seed)
}

// Each layer is made as (height in texels, tone, extra).

fn grain() -> Vec<Vec3> {
    let at = |texel| {
        let speck = white(texel, 1) - 0.5;
        let (lumps, crumbs) = (noise(texel, 16, 2, 2), noise(texel, 64, 2, 4));
        Vec3::new(
            2.4 * lumps + 1.5 * crumbs + 0.7 * speck,
            1.1 * speck + 0.5 * crumbs + 0.25 * lumps,
            0.0,
        )
    };
    let mut layer: Vec<_> = texels().map(at).collect();
    let mut random = Random(6);
    for _ in 0..420 {
        let centre = Vec2::new(random.next(), random.next()) * SIDE as f32;
        let radius = 0.8 + 2.8 * random.next().powi(7);
        let shade = if random.next() < 0.55 { 1.0 } else { -0.9 };
        for offset in (0..81).map(|n| IVec2::new(n % 9 - 4, n / 9 - 4)) {
            let texel = centre.as_ivec2() + offset;
            let cover = smoothstep(radius + 0.5, radius - 0.5, texel.as_vec2().distance(centre));
            layer[index(texel)] += Vec3::new(0.5 * radius, 0.0, shade) * cover;
        }
    }
    layer
}

/// Two sets of crests that give way to each other, which makes the forks of real ripples.
fn ripples() -> Vec<Vec3> {
    let at = |texel: IVec2| {
        let uv = texel.as_vec2() / SIDE as f32;
        let wander = 0.5 * noise(texel, 8, 3, 10) + 0.6 * tiled(uv * 4.0, 4, 12);
        let crest = |count: Vec2| {
            let phase = TAU * (uv.dot(count) + wander);
            (phase + 0.45 * phase.sin()).sin()
        };
        let share = smoothstep(-0.3, 0.3, tiled(uv * 8.0, 8, 13));
        let height =
            crest(Vec2::new(2.0, 33.0)) * share + crest(Vec2::new(-3.0, 37.0)) * (1.0 - share);
        Vec3::new(1.5 * height, height, 0.0)
    };
    texels().map(at).collect()
}

fn stone() -> Vec<Vec3> {
    let at = |texel: IVec2| {
        let (broad, rough) =
            (noise(texel, 4, 3, 20), noise(texel, 16, 5, 24) + 0.35 * noise(texel, 128, 2, 29));
        // Bedding: ledges that step back at each seam.
        let bed = texel.y as f32 * 13.0 / SIDE as f32 + 0.9 * broad + 0.16 * rough;
        let ledge = bed.rem_euclid(1.0);
        let seam = smoothstep(0.14, 0.0, ledge.min(1.0 - ledge))
            * smoothstep(-0.3, 0.4, noise(texel, 8, 1, 30));
        Vec3::new(12.0 * broad + 7.0 * rough - 2.2 * seam, 0.8 * rough - 0.5 * seam + 0.04, broad)
    };
    texels().map(at).collect()
}

/// Turns heights into slopes, and appends the layer with all its mip levels.
fn append(layer: &[Vec3], bytes: &mut Vec<u8>) {
    let finish = |texel| {
        let rise = |step| 0.5 * (layer[index(texel + step)].x - layer[index(texel - step)].x);
        let here = layer[index(texel)];
        Vec4::new(rise(IVec2::X), rise(IVec2::Y), here.y, here.z)
    };
    let mut level: Vec<Vec4> = texels().map(finish).collect();
    let mut side = SIDE as usize;
    while side > 0 {
        bytes.extend(
            level
                .iter()
                .flat_map(|texel| texel.to_array().map(|value| (value * 127.5 + 128.0) as u8)),
        );
        let half = side / 2;
        let mean = |n: usize| {
            let corner = n / half * 2 * side + n % half * 2;
            [0, 1, side, side + 1].iter().map(|offset| level[corner + offset]).sum::<Vec4>() / 4.0
        };
        level = (0..half * half).map(mean).collect();
        side = half;
    }
}

pub fn bindings(device: &wgpu::Device, queue: &wgpu::Queue) -> parts::Bindings {
    let layers = [grain(), ripples(), stone()];
    let mut bytes = Vec::new();
    layers.iter().for_each(|layer| append(layer, &mut bytes));
    let label = "tidewright.details";
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let mut descriptor =
        parts::describe_texture(label, [SIDE as u32; 2], format, wgpu::TextureUsages::empty());
    descriptor.size.depth_or_array_layers = layers.len() as u32;
    descriptor.mip_level_count = SIDE.ilog2() + 1;
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    let texture = device.create_texture_with_data(queue, &descriptor, order, &bytes);
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some(label),
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    });
    let view = texture.create_view(&Default::default());
    let array = parts::sampled(true, wgpu::TextureViewDimension::D2Array);
    let bindings = vec![
        (array, parts::view(&view)),
        (parts::SAMPLER, wgpu::BindingResource::Sampler(&sampler)),
    ];
    parts::Bindings::new(device, label, bindings)
}
