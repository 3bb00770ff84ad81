//! The ground's mesh: a square of triangles at seven levels of detail, drawn once for each tile.
//!
//! `choose.wgsl` picks each tile's level from how sharply it bends, so a flat beach takes few
//! triangles and a turret takes many.

use wgpu::BufferUsages;
use wgpu::util::DrawIndexedIndirectArgs;

use crate::gpu;

const LEVELS: u32 = 7;
/// A vertex's index is `row * ROW + column`, so there is no vertex buffer.
const ROW: u16 = 128;

pub const INSTANCES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 8,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Uint32x2],
};

#[derive(Clone)]
pub struct Tiles {
    indices: wgpu::Buffer,
    /// One indirect draw for each level.
    pub draws: wgpu::Buffer,
    /// For each level, room for every tile.
    pub chosen: wgpu::Buffer,
}

/// An index buffer for a height mesh of your own, `squares` along each side, in an order that suits
/// the vertex cache. Triangles are anticlockwise from above.
///
/// The vertex at (x, z) is number `z * row + x`, so `row` should exceed `squares`. Numbers past
/// 65,535 wrap.
pub fn grid_indices(squares: u16, row: u16) -> impl Iterator<Item = u16> {
    // Narrow bands keep the previous row in the vertex cache.
    const BAND: u16 = 8;
    let band = move |first: u16| {
        (0..squares).flat_map(move |z| {
            (first..squares.min(first.saturating_add(BAND)))
                .map(move |x| z.wrapping_mul(row).wrapping_add(x))
        })
    };
    let corners = (0..squares).step_by(BAND.into()).flat_map(band);
    corners.flat_map(move |corner| {
        [0, row, 1, 1, row, row.wrapping_add(1)].map(|offset| corner.wrapping_add(offset))
    })
}

impl Tiles {
    pub fn new(device: &wgpu::Device, tiles: u32) -> Self {
        let mut indices = Vec::new();
        let add_level = |level: u32| {
            let first_index = indices.len() as u32;
            indices.extend(grid_indices(1 << level, ROW));
            let index_count = indices.len() as u32 - first_index;
            DrawIndexedIndirectArgs { index_count, first_index, ..Default::default() }
        };
        let draws: Vec<_> = (0..LEVELS).map(add_level).collect();
        let chosen = vec![[0_u32; 2]; (LEVELS * tiles) as usize];
        Self {
            indices: gpu::buffer_of(
                device,
                "sandfield.tile_indices",
                &indices,
                BufferUsages::INDEX,
            ),
            draws: gpu::buffer_of(
                device,
                "sandfield.tile_draws",
                &draws,
                BufferUsages::STORAGE | BufferUsages::INDIRECT,
            ),
            chosen: gpu::buffer_of(
                device,
                "sandfield.chosen_tiles",
                &chosen,
                BufferUsages::STORAGE | BufferUsages::VERTEX,
            ),
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        // The finest tiles are walls and towers, which hide the most.
        for level in (0..u64::from(LEVELS)).rev() {
            pass.set_vertex_buffer(
                0,
                self.chosen.slice(level * self.chosen.size() / u64::from(LEVELS)..),
            );
            pass.draw_indexed_indirect(
                &self.draws,
                level * size_of::<DrawIndexedIndirectArgs>() as u64,
            );
        }
    }
}
