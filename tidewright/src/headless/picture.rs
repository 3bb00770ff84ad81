//! Draws the world into an image.

use image::RgbImage;

use crate::camera::Orbit;
use crate::gpu::Gpu;
use crate::render::{Capture, HandOn, Options, Overlay, Readback, Shot};
use crate::{Renderer, Result, World, clock};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Foam and wet marks take about this long to settle, so only the end of a script is watched.
const WATCHED_S: f32 = 10.0;

/// A renderer with a camera and somewhere to draw.
pub struct Photographer {
    /// Where it looks from.
    pub camera: Orbit,
    /// The look, the lens and the film.
    pub options: Options,
    gpu: Gpu,
    pub(super) renderer: Renderer,
    target: wgpu::Texture,
}

impl Photographer {
    /// Prepares to take a picture of `size` pixels.
    pub fn new(gpu: &Gpu, world: &World, camera: Orbit, size: [u32; 2]) -> Result<Self> {
        let target = target(gpu, size)?;
        let renderer = Renderer::new(gpu, world, FORMAT)?;
        Ok(Self { camera, options: Options::default(), gpu: gpu.clone(), renderer, target })
    }

    /// Goes on with another world, which may have another grid.
    pub fn turn_to(&mut self, world: &World) -> Result<()> {
        self.renderer.turn_to(world)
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
        hand_on: HandOn,
    ) -> Result<()> {
        let size = [self.target.width(), self.target.height()];
        let view =
            self.camera.view(world.coast(), world.sea().level_m, size[0] as f32 / size[1] as f32);
        let shot =
            Shot { view, size, lag_s: 0.0, overlay: Overlay::default(), options: self.options };
        let output = self.target.create_view(&Default::default());
        self.renderer.render_in_legs(encoder, world, &shot, &output, hand_on)
    }

    /// Takes a supersampled picture of the world, and waits for the pixels.
    pub fn take(&mut self, world: &mut World) -> Result<RgbImage> {
        self.renderer.begin_photograph([self.target.width(), self.target.height()])?;
        loop {
            self.draw_and_wait(world)?;
            if let Some(picture) = self.renderer.collect_photograph()? {
                return Ok(picture);
            }
        }
    }

    /// Draws the next frame of a moving picture, as a window would, and waits for the pixels.
    pub fn film(&mut self, world: &mut World) -> Result<RgbImage> {
        self.draw_and_wait(world)?;
        read_picture(&self.gpu, &self.target)
    }

    fn draw_and_wait(&mut self, world: &mut World) -> Result<()> {
        let mut encoder = self.gpu.encoder();
        self.draw(&mut encoder, world, &mut |_| ())?;
        self.gpu.queue.submit([encoder.finish()]);
        Ok(self.gpu.wait()?)
    }
}

/// Somewhere to draw a picture of `size` pixels.
pub(super) fn target(gpu: &Gpu, size: [u32; 2]) -> Result<wgpu::Texture> {
    Capture::check_size(gpu, size)?;
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let descriptor = crate::render::describe_texture("tidewright.picture", size, FORMAT, usage);
    Ok(gpu.device.create_texture(&descriptor))
}

/// Waits for the pixels of an `Rgba8Unorm` texture.
pub fn read_picture(gpu: &Gpu, texture: &wgpu::Texture) -> Result<RgbImage> {
    let mut encoder = gpu.encoder();
    let readback = Readback::new(&gpu.device, &mut encoder, texture);
    gpu.queue.submit([encoder.finish()]);
    gpu.wait()?;
    readback.picture()
}
