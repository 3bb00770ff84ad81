//! Turns the patterns into one array of repeating textures, with mip levels.

use glam::{IVec2, UVec2, Vec3, Vec4};
use rayon::prelude::*;
use wgpu::util::DeviceExt;

use super::patterns::{self, SIDE, index};
use super::texels;
use crate::gpu;

/// Turns a pattern's heights into slopes.
fn sloped(pattern: &[Vec3]) -> Vec<Vec4> {
    texels::fill(UVec2::splat(SIDE as u32), |texel| {
        let rise = |step| 0.5 * (pattern[index(texel + step)].x - pattern[index(texel - step)].x);
        let here = pattern[index(texel)];
        Vec4::new(rise(IVec2::X), rise(IVec2::Y), here.y, here.z).clamp(-Vec4::ONE, Vec4::ONE)
    })
}

/// A layer with all its mip levels.
fn layer(mut level: Vec<Vec4>) -> Vec<u8> {
    let (mut side, mut bytes) = (SIDE as usize, Vec::new());
    while side > 0 {
        let byte = |value: f32| (value * 127.5 + 128.0) as u8;
        bytes.extend(level.iter().flat_map(|texel| texel.to_array().map(byte)));
        let half = side / 2;
        let mean = |n: usize| {
            let corner = n / half * 2 * side + n % half * 2;
            [0, 1, side, side + 1].iter().map(|offset| level[corner + offset]).sum::<Vec4>() / 4.0
        };
        level = (0..half * half).map(mean).collect();
        side = half;
    }
    bytes
}

/// The layers that `detail.wgsl` names, in its order.
pub(super) fn texture(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    use patterns::{crumbs, drift, grain, masonry, ripples, stone};
    let bumpy = [grain, ripples, crumbs, masonry, stone];
    let layers = bumpy.par_iter().map(|pattern| sloped(&pattern()));
    let layers: Vec<_> = layers.chain(rayon::iter::once(()).map(|()| drift())).map(layer).collect();

    let (size, format) = ([SIDE as u32; 2], wgpu::TextureFormat::Rgba8Unorm);
    let mut descriptor =
        gpu::describe_texture("sandfield.details", size, format, wgpu::TextureUsages::empty());
    descriptor.size.depth_or_array_layers = layers.len() as u32;
    descriptor.mip_level_count = SIDE.ilog2() + 1;
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    let texture = device.create_texture_with_data(queue, &descriptor, order, &layers.concat());
    texture.create_view(&Default::default())
}
