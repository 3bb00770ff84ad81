//! A [`Sea`]'s waves, mirrored on the GPU.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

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

/// The buffer and the texture that [`wgsl::WAVES`](crate::wgsl::WAVES) reads. They take 208 bytes a bed node.
pub struct GpuSea {
    waves: wgpu::Buffer,
    chart: wgpu::TextureView,
    /// What each layer of `chart` holds.
    uploaded: [Option<Arc<[Vec4]>>; LAYERS],
}

impl std::fmt::Debug for GpuSea {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("GpuSea").finish_non_exhaustive()
    }
}

impl GpuSea {
    /// Makes them to fit `sea`'s bed, and fills them.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, sea: &Sea) -> Self {
        let nodes = sea.bed.grid.nodes.map(|count| count as u32);
        let (format, usage) = (TextureFormat::Rgba32Float, TextureUsages::COPY_DST);
        let mut chart = resources::texture_descriptor("seafield.chart", nodes, format, usage);
        chart.size.depth_or_array_layers = LAYERS as u32;
        let mut made = Self {
            waves: resources::buffer(
                device,
                "seafield.waves",
                size_of::<WavesUniform>(),
                BufferUsages::UNIFORM | BufferUsages::STORAGE,
            ),
            chart: device.create_texture(&chart).create_view(&Default::default()),
            uploaded: Default::default(),
        };
        made.upload(queue, sea);
        made
    }

    /// Copies `sea` as it is now, for the next submission. Charts are sent only when they change.
    ///
    /// # Errors
    /// If `sea`'s bed has more or fewer nodes along a side than the one given to [`Self::new`].
    pub fn update(&mut self, queue: &wgpu::Queue, sea: &Sea) -> Result<(), Error> {
        let (grid, chart) = (sea.bed.grid, self.chart.texture());
        let [columns, rows] = [chart.width(), chart.height()].map(|count| count as usize);
        for (name, found, expected) in [
            ("the sea's bed", grid.len(), columns * rows),
            ("a row of the sea's bed", grid.nodes[0], columns),
        ] {
            if found != expected {
                return Err(Error::SizeMismatch { name, found, expected });
            }
        }
        self.upload(queue, sea);
        Ok(())
    }

    /// The buffer for `sea_waves`. It can be bound as a uniform or as read-only storage.
    pub fn waves(&self) -> &wgpu::Buffer {
        &self.waves
    }

    /// The texture for `sea_chart`: an array of `Rgba32Float`, which is bound as unfilterable.
    pub fn chart(&self) -> &wgpu::TextureView {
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
            charts: [layer, layer + 1].map(|layer| layer as u32),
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
            let chart = self.chart.texture();
            let origin = wgpu::Origin3d { x: 0, y: 0, z: layer as u32 };
            let bytes_per_row = Some(chart.width() * size_of::<Vec4>() as u32);
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..chart.as_image_copy() },
                bytemuck::cast_slice(values),
                wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
                wgpu::Extent3d { depth_or_array_layers: 1, ..chart.size() },
            );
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
