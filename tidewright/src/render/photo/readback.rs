//! Brings a picture back from the GPU.

use std::sync::{Arc, OnceLock};

use image::RgbImage;

use crate::Result;
use crate::gpu::GpuError;

/// The pixels of an `Rgba8Unorm` texture, on their way.
pub struct Readback {
    buffer: wgpu::Buffer,
    size: wgpu::Extent3d,
    row_bytes: u32,
    has_arrived: Arc<OnceLock<()>>,
}

impl Readback {
    pub fn new(
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> Self {
        let size = texture.size();
        let row_bytes = (4 * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("tidewright.readback"),
            size: u64::from(row_bytes) * u64::from(size.height),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, size);
        let has_arrived = Arc::new(OnceLock::new());
        let arrival = has_arrived.clone();
        // A failure to map shows when the bytes are asked for.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |_| {
            _ = arrival.set(());
        });
        Self { buffer, size, row_bytes, has_arrived }
    }

    /// The picture, if it has arrived. It never waits.
    pub fn try_take(&self, device: &wgpu::Device) -> Option<Result<RgbImage>> {
        // A device that has failed says so through `Gpu::check`.
        _ = device.poll(wgpu::PollType::Poll);
        self.has_arrived.get().map(|()| self.picture())
    }

    /// The picture, which must have arrived.
    pub fn picture(&self) -> Result<RgbImage> {
        let bytes = self.buffer.get_mapped_range(..);
        let bytes = bytes.map_err(|cause| GpuError::Failed(cause.to_string()))?;
        Ok(RgbImage::from_fn(self.size.width, self.size.height, |x, y| {
            let at = y as usize * self.row_bytes as usize + 4 * x as usize;
            [bytes[at], bytes[at + 1], bytes[at + 2]].into()
        }))
    }
}
