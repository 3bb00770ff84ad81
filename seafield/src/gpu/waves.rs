//! A [`Sea`]'s waves, mirrored on the GPU.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use wgpu::BufferUsages;

use super::resources;
use crate::error::Error;
use crate::sea::Sea;
use crate::spectrum::{CHOP_TRAINS, SWELL_TRAINS};
use crate::wave::Phasor;

/// The bed, then two charts for each swell train.
const LAYERS: usize = 1 + 2 * SWELL_TRAINS;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct TrainUniform {
    wavevector: Vec2,
    phase: f32,
    amplitude_m: f32,
    wavenumber: f32,
    frequency: f32,
    charts: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct WavesUniform {
    swell: [TrainUniform; SWELL_TRAINS],
    chop: [TrainUniform; CHOP_TRAINS],
    origin: Vec2,
    nodes: [u32; 2],
    cell_m: f32,
    rung_blend: f32,
    level_m: f32,
    swell_height_m: f32,
}

/// The two buffers that [`wgsl::WAVES`](crate::wgsl::WAVES) reads. They take 208 bytes a bed node.
pub struct GpuSea {
    waves: wgpu::Buffer,
    chart: wgpu::Buffer,
    /// What each layer of `chart` holds.
    uploaded: [Option<Arc<[Vec4]>>; LAYERS],
    nodes: usize,
}

impl std::fmt::Debug for GpuSea {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("GpuSea").finish_non_exhaustive()
    }
}

impl GpuSea {
    /// Makes buffers that fit `sea`'s bed, and fills them.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, sea: &Sea) -> Self {
        let nodes = sea.bed.grid.len();
        let chart_size = LAYERS * nodes * size_of::<Vec4>();
        let mut made = Self {
            waves: resources::buffer(
                device,
                "seafield.waves",
                size_of::<WavesUniform>(),
                BufferUsages::UNIFORM | BufferUsages::STORAGE,
            ),
            chart: resources::buffer(device, "seafield.chart", chart_size, BufferUsages::STORAGE),
            uploaded: Default::default(),
            nodes,
        };
        made.upload(queue, sea);
        made
    }

    /// Copies `sea` as it is now, for the next submission. Charts are sent only when they change.
    ///
    /// # Errors
    /// If `sea`'s bed has a different number of nodes from the one given to [`Self::new`].
    pub fn update(&mut self, queue: &wgpu::Queue, sea: &Sea) -> Result<(), Error> {
        let found = sea.bed.grid.len();
        if found != self.nodes {
            return Err(Error::SizeMismatch { name: "the sea's bed", found, expected: self.nodes });
        }
        self.upload(queue, sea);
        Ok(())
    }

    /// The buffer for `sea_waves`. It can be bound as a uniform or as read-only storage.
    pub fn waves(&self) -> &wgpu::Buffer {
        &self.waves
    }

    /// The storage buffer for `sea_chart`.
    pub fn chart(&self) -> &wgpu::Buffer {
        &self.chart
    }

    fn upload(&mut self, queue: &wgpu::Queue, sea: &Sea) {
        self.fill_layer(queue, 0, &sea.bed.nodes);
        for (train, pair) in sea.charts.iter().enumerate() {
            for (rung, chart) in pair.iter().flatten().enumerate() {
                self.fill_layer(queue, 1 + 2 * train + rung, chart);
            }
        }
        let train = |phasor: Phasor, layer: usize| TrainUniform {
            wavevector: phasor.wavevector,
            phase: phasor.phase,
            amplitude_m: phasor.amplitude,
            wavenumber: phasor.wavenumber,
            frequency: phasor.frequency,
            charts: [layer, layer + 1].map(|layer| (layer * self.nodes) as u32),
        };
        let (grid, moment) = (sea.bed.grid, &sea.moment);
        let uniform = WavesUniform {
            swell: std::array::from_fn(|i| train(moment.swell[i], 1 + 2 * i)),
            chop: moment.chop.map(|phasor| train(phasor, 0)),
            origin: grid.origin,
            nodes: grid.nodes.map(|count| count as u32),
            cell_m: grid.cell,
            rung_blend: sea.rung_blend,
            level_m: moment.level,
            swell_height_m: moment.swell_height,
        };
        queue.write_buffer(&self.waves, 0, bytemuck::bytes_of(&uniform));
    }

    fn fill_layer(&mut self, queue: &wgpu::Queue, layer: usize, values: &Arc<[Vec4]>) {
        if !self.uploaded[layer].as_ref().is_some_and(|held| Arc::ptr_eq(held, values)) {
            let bytes: &[u8] = bytemuck::cast_slice(values);
            queue.write_buffer(&self.chart, (layer * bytes.len()) as u64, bytes);
            self.uploaded[layer] = Some(values.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use testkit::{Shader, assert_layout};

    use super::*;

    #[test]
    fn uniforms_match_the_shader() {
        let shader = Shader::validate("mesh", &crate::gpu::pipelines::mesh_source());
        assert_layout!(
            shader,
            "SeaTrain",
            TrainUniform { wavevector, phase, amplitude_m, wavenumber, frequency, charts }
        );
        assert_layout!(
            shader,
            "SeaWaves",
            WavesUniform {
                swell,
                chop,
                origin,
                nodes,
                cell_m,
                rung_blend,
                level_m,
                swell_height_m
            }
        );
    }
}
