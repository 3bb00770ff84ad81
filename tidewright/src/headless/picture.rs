//! Draws the world into an image.

use image::RgbImage;

use crate::camera::Orbit;
use crate::gpu::{Gpu, GpuError};
use crate::render::{Overlay, Shot};
use crate::{Error, Renderer, Result, World, clock};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Foam and wet marks take about this long to settle, so only the end of a script is watched.
const WATCHED_S: f32 = 10.0;

/// A renderer with a camera and somewhere to draw.
pub struct Photographer {
    gpu: Gpu,
    renderer: Renderer,
    camera: Orbit,
    target: wgpu::Texture,
}

impl Photographer {
    /// Prepares to take a picture of `size` pixels.
    pub fn new(gpu: &Gpu, world: &World, camera: Orbit, size: [u32; 2]) -> Result<Self> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if size.iter().any(|side| !(1..=limit).contains(side)) {
            return Err(Error::PictureSize { size, limit });
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = gpu.device.create_texture(&crate::render::describe_texture(
            "tidewright.picture",
            size,
            FORMAT,
            usage,
        ));
        Ok(Self { gpu: gpu.clone(), renderer: Renderer::new(gpu, world, FORMAT)?, camera, target })
    }

    pub(super) fn watch(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &mut World,
        ticks_left: u64,
    ) -> Result<()> {
        if ticks_left < clock::ticks(WATCHED_S).into() {
            self.renderer.follow(encoder, world)
        } else {
            Ok(())
        }
    }

    pub(super) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &mut World,
    ) -> Result<()> {
        let size = [self.target.width(), self.target.height()];
        let view =
            self.camera.view(world.coast(), world.sea().level_m, size[0] as f32 / size[1] as f32);
        let shot = Shot { view, size, lag_s: 0.0, overlay: Overlay::default() };
        self.renderer.render(encoder, world, &shot, &self.target.create_view(&Default::default()))
    }

    /// Draws the world, and waits for the pixels.
    pub fn take(&mut self, world: &mut World) -> Result<RgbImage> {
        let mut encoder = self.gpu.encoder();
        self.draw(&mut encoder, world)?;
        self.gpu.queue.submit([encoder.finish()]);
        read_picture(&self.gpu, &self.target)
    }
}

/// Waits for the pixels of an `Rgba8Unorm` texture.
pub fn read_picture(gpu: &Gpu, texture: &wgpu::Texture) -> Result<RgbImage> {
    let (width, height) = (texture.width(), texture.height());
    let row = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("tidewright.picture"),
        size: u64::from(row) * u64::from(height),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
    let mut encoder = gpu.encoder();
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    // A failure to map shows below, when the bytes are asked for.
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
    gpu.queue.submit([encoder.finish()]);
    gpu.wait()?;
    let bytes = buffer.get_mapped_range(..).map_err(|cause| GpuError::Failed(cause.to_string()))?;
    Ok(RgbImage::from_fn(width, height, |x, y| {
        let at = y as usize * row as usize + 4 * x as usize;
        [bytes[at], bytes[at + 1], bytes[at + 2]].into()
    }))
}
