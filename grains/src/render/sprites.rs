//! A pool's buffers for drawing.

use sandfield::gpu::{self, READ, STORAGE_USAGE, UNIFORM, UNIFORM_USAGE, WRITE};
use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, ShaderStages};

use super::ViewWords;

/// The slots that one workgroup of `shaders/draw/list.wgsl` looks at, at two marks each.
pub(super) const SLOTS_A_GROUP: u32 = 64 * 16;

/// Pools and renderers each make their own, which wgpu takes to be the same.
pub(super) struct Layouts {
    pub list_out: BindGroupLayout,
    pub list_in: BindGroupLayout,
    pub draw: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let drawn = [UNIFORM, READ, READ];
        Self {
            list_out: gpu::layout(device, "grains.list_out", &[WRITE; 4]),
            list_in: gpu::layout(device, "grains.list_in", &[UNIFORM, READ]),
            draw: gpu::layout_in(ShaderStages::VERTEX, device, "grains.draw", &drawn),
        }
    }
}

pub(crate) struct Sprites {
    pub(super) view: Buffer,
    pub(super) counts: Buffer,
    pub(super) arguments: Buffer,
    pub(super) list_out: BindGroup,
    pub(super) list_in: BindGroup,
    pub(super) draw: BindGroup,
    /// Whether the last `prepare` found any slot that may be in use.
    pub(super) listed: bool,
}

impl Sprites {
    pub fn new(device: &wgpu::Device, particles: &Buffer, slots: u32) -> Self {
        let layouts = Layouts::new(device);
        let words =
            |label, count: u32| gpu::buffer(device, label, 4 * u64::from(count), STORAGE_USAGE);
        let groups = slots.div_ceil(SLOTS_A_GROUP);
        let marks = words("grains.marks", groups * SLOTS_A_GROUP / 16);
        let (counts, list) = (words("grains.counts", groups), words("grains.list", 2 * slots));
        let view = gpu::buffer(device, "grains.view", size_of::<ViewWords>() as u64, UNIFORM_USAGE);
        let arguments =
            gpu::buffer(device, "grains.draw", 16, BufferUsages::STORAGE | BufferUsages::INDIRECT);
        let bind = |layout, buffers: &[&Buffer]| {
            gpu::bind_buffers(device, "grains.sprites", layout, buffers)
        };
        Self {
            list_out: bind(&layouts.list_out, &[&marks, &counts, &list, &arguments]),
            list_in: bind(&layouts.list_in, &[&view, particles]),
            draw: bind(&layouts.draw, &[&view, particles, &list]),
            view,
            counts,
            arguments,
            listed: false,
        }
    }
}
