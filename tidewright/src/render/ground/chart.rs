//! One square of texels for the whole landscape; `chart.wgsl` has the same mapping for shaders.

use bytemuck::{Pod, Zeroable};
use glam::vec2;

use crate::content::{BEACH_SIDE_M, Coast};

pub const TILE_TEXELS: u32 = 16;
const MARGIN_TEXELS: u32 = 256;
/// How far the scenery reaches beyond the simulated square.
const MARGIN_M: f32 = 1400.0;
/// Finer grids are drawn at this size, where a texel is 2.3 cm.
const MOST_CENTRE_TEXELS: u32 = 2048;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Chart {
    pub texels: f32,
    pub centre_half_texels: f32,
    pub texel_m: f32,
    pub growth: f32,
}

impl Chart {
    pub fn new(grid: u32) -> Self {
        let centre = grid.next_multiple_of(TILE_TEXELS).min(MOST_CENTRE_TEXELS);
        let texel_m = BEACH_SIDE_M / centre as f32;
        // Solves texel * (e^(growth * margin) - 1) / growth = MARGIN_M.
        let refine = |growth: f32, _| (MARGIN_M * growth / texel_m).ln_1p() / MARGIN_TEXELS as f32;
        Self {
            texels: (centre + 2 * MARGIN_TEXELS) as f32,
            centre_half_texels: centre as f32 / 2.0,
            texel_m,
            growth: (0..12).fold(0.02, refine),
        }
    }

    pub fn side(&self) -> u32 {
        self.texels as u32
    }

    pub fn centre_side(&self) -> u32 {
        self.side() - 2 * MARGIN_TEXELS
    }

    pub fn tiles_across(&self) -> u32 {
        self.side() / TILE_TEXELS
    }

    fn world_m(&self, texel: u32) -> f32 {
        let centred = texel as f32 + 0.5 - 0.5 * self.texels;
        let inner = centred.abs().min(self.centre_half_texels);
        let outer = ((centred.abs() - inner) * self.growth).exp_m1() / self.growth;
        (inner + outer).copysign(centred) * self.texel_m
    }

    /// The untouched height and the grass cover at every texel, row by row.
    pub fn survey(&self, coast: &Coast) -> Vec<[f32; 2]> {
        let axis: Vec<f32> = (0..self.side()).map(|texel| self.world_m(texel)).collect();
        let mut texels = vec![[0.0; 2]; axis.len() * axis.len()];
        let rows = std::sync::Mutex::new(texels.chunks_mut(axis.len()).zip(&axis));
        let fill_rows = || {
            while let Some((row, &z)) = rows.lock().ok().and_then(|mut rows| rows.next()) {
                for (texel, &x) in row.iter_mut().zip(&axis) {
                    let height_m = coast.height_m(vec2(x, z));
                    *texel = [height_m, coast.grass(vec2(x, z), height_m)];
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..std::thread::available_parallelism().map_or(1, usize::from) {
                scope.spawn(fill_rows);
            }
            fill_rows();
        });
        texels
    }
}
