//! Brings a picture back from the GPU.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use image::RgbImage;

use crate::Result;
use crate::gpu::GpuError;

/// Holds the buffer that pictures of one size come back through, while none is on its way.
#[derive(Clone, Default)]
pub struct Tray(Arc<Mutex<Option<wgpu::Buffer>>>);

impl Tray {
    /// One that is ready for `texture`.
    pub fn for_texture(device: &wgpu::Device, texture: &wgpu::Texture) -> Self {
        let tray = Self::default();
        tray.swap(Some(buffer(device, texture.size())));
        tray
    }

    fn swap(&self, buffer: Option<wgpu::Buffer>) -> Option<wgpu::Buffer> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), buffer)
    }
}

fn row_bytes(size: wgpu::Extent3d) -> u32 {
    (4 * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

fn buffer(device: &wgpu::Device, size: wgpu::Extent3d) -> wgpu::Buffer {
    let bytes = u64::from(row_bytes(size)) * u64::from(size.height);
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    sandfield::gpu::buffer(device, "tidewright.readback", bytes, usage)
}

/// The pixels of an `Rgba8Unorm` texture, on their way.
pub struct Readback {
    buffer: wgpu::Buffer,
    size: wgpu::Extent3d,
    /// Whether the buffer could be mapped, once that is known.
    is_mapped: Arc<OnceLock<bool>>,
    tray: Tray,
}

impl Readback {
    pub fn new(
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> Self {
        Self::through(Tray::default(), device, encoder, texture)
    }

    /// The same, through the tray's buffer, unless that is out. It goes back when this is dropped.
    pub fn through(
        tray: Tray,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> Self {
        let size = texture.size();
        let buffer = tray.swap(None).unwrap_or_else(|| buffer(device, size));
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_bytes(size)),
            ..Default::default()
        };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, size);
        let is_mapped = Arc::new(OnceLock::new());
        let arrival = is_mapped.clone();
        // A failure to map shows when the bytes are asked for.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |mapping| {
            _ = arrival.set(mapping.is_ok());
        });
        Self { buffer, size, is_mapped, tray }
    }

    /// The picture, if it has arrived. It never waits.
    pub fn try_take(&self, device: &wgpu::Device) -> Option<Result<RgbImage>> {
        // A device that has failed says so through `Gpu::check`.
        _ = device.poll(wgpu::PollType::Poll);
        self.is_mapped.get().map(|_| self.picture())
    }

    /// The picture, which must have arrived.
    pub fn picture(&self) -> Result<RgbImage> {
        let bytes = self.buffer.get_mapped_range(..);
        let bytes = bytes.map_err(|cause| GpuError::Failed(cause.to_string()))?;
        Ok(RgbImage::from_fn(self.size.width, self.size.height, |x, y| {
            let at = y as usize * row_bytes(self.size) as usize + 4 * x as usize;
            [bytes[at], bytes[at + 1], bytes[at + 2]].into()
        }))
    }
}

impl Drop for Readback {
    fn drop(&mut self) {
        if self.is_mapped.get() == Some(&true) {
            self.buffer.unmap();
            self.tray.swap(Some(self.buffer.clone()));
        }
    }
}
