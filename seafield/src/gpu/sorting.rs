//! The buffers in which the screen's wet tiles are listed by kind, as `sort.wgsl` lays them out.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, BufferUsages};

use super::resources;

/// These four are as in `kinds.wgsl`.
pub const KINDS: usize = 6;
const TILE_PIXELS: u32 = 8;
const TILES_PER_ROW: u32 = 64;
const ZONES: usize = 48;

/// One entry of each kind's list, then one run of wet tiles.
const ENTRY_BYTES: usize = 4 * (KINDS + 1);

/// The runs, as instances.
pub const RUNS: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: ENTRY_BYTES as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &[wgpu::VertexAttribute {
        format: wgpu::VertexFormat::Uint32,
        offset: 4 * KINDS as u64,
        shader_location: 0,
    }],
};

/// What comes before the lists.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Counts {
    dispatches: [[u32; 4]; KINDS],
    draw: [u32; 4],
    standing: [[u32; ZONES]; ZONES],
}

const EMPTY: Counts = Counts {
    dispatches: [[TILES_PER_ROW, 0, 1, 0]; KINDS],
    draw: [4, 0, 0, 0],
    standing: [[0; ZONES]; ZONES],
};

pub struct Sorting {
    tiles: [u32; 2],
    /// The lists as they are written, and the copy that is dispatched.
    written: wgpu::Buffer,
    sorted: wgpu::Buffer,
    survey: wgpu::Buffer,
}

impl Sorting {
    pub fn new(device: &wgpu::Device, pixels: [u32; 2]) -> Self {
        let tiles = pixels.map(|pixels| pixels.div_ceil(TILE_PIXELS));
        let count = (tiles[0] * tiles[1]) as usize;
        let list_bytes = (size_of::<Counts>() + ENTRY_BYTES * count).next_multiple_of(16);
        let buffer = |bytes, usage| {
            resources::buffer(device, "seafield.tiles", bytes, usage | BufferUsages::STORAGE)
        };
        Self {
            tiles,
            written: buffer(list_bytes, BufferUsages::COPY_SRC),
            sorted: buffer(list_bytes, BufferUsages::INDIRECT | BufferUsages::VERTEX),
            survey: buffer(4 * count, BufferUsages::empty()),
        }
    }

    pub fn bindings(&self) -> [BindingResource<'_>; 3] {
        [&self.written, &self.sorted, &self.survey].map(wgpu::Buffer::as_entire_binding)
    }

    /// Empties the lists and runs the kernels that fill them.
    pub fn sort(
        &self,
        queue: &wgpu::Queue,
        mut pass: wgpu::ComputePass<'_>,
        kernels: &[wgpu::ComputePipeline],
    ) {
        queue.write_buffer(&self.written, 0, bytemuck::bytes_of(&EMPTY));
        for kernel in kernels {
            pass.set_pipeline(kernel);
            pass.dispatch_workgroups(self.tiles[0].div_ceil(8), self.tiles[1].div_ceil(8), 1);
        }
    }

    /// A dispatch cannot take its size from a buffer that it may write.
    pub fn publish(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.copy_buffer_to_buffer(&self.written, 0, &self.sorted, 0, None);
    }

    /// A workgroup for each tile of a kind.
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, kind: usize) {
        let offset = kind * size_of_val(&EMPTY.dispatches[0]);
        pass.dispatch_workgroups_indirect(&self.sorted, offset as u64);
    }

    /// A strip of two triangles for each run.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.sorted.slice(size_of::<Counts>() as u64..));
        pass.draw_indirect(&self.sorted, offset_of!(Counts, draw) as u64);
    }
}
