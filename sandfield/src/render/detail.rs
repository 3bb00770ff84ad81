//! Turns the patterns into one array of repeating textures, with mip levels.

use glam::{IVec2, UVec2, Vec3, Vec4};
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

/// Appends a layer with all its mip levels.
fn append(mut level: Vec<Vec4>, bytes: &mut Vec<u8>) {
    let mut side = SIDE as usize;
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
}

/// The layers that `detail.wgsl` names, in its order.
pub(super) fn texture(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    use patterns::{crumbs, drift, grain, masonry, ripples, stone};
    let bumpy = [grain, ripples, crumbs, masonry, stone];
    let mut bytes = Vec::new();
    bumpy.iter().for_each(|pattern| append(sloped(&pattern()), &mut bytes));
    append(drift(), &mut bytes);

    let (size, format) = ([SIDE as u32; 2], wgpu::TextureFormat::Rgba8Unorm);
    let mut descriptor =
        gpu::describe_texture("sandfield.details", size, format, wgpu::TextureUsages::empty());
    descriptor.size.depth_or_array_layers = bumpy.len() as u32 + 1;
    descriptor.mip_level_count = SIDE.ilog2() + 1;
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    let texture = device.create_texture_with_data(queue, &descriptor, order, &bytes);
    texture.create_view(&Default::default())
}
