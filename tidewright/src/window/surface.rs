//! Gets a texture to show from a surface that may be resized, covered or lost at any time.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture;
use winit::window::Window;

use crate::gpu::{Gpu, GpuError};
use crate::{Error, Result};

/// Why a surface gave no texture.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    Busy,
    Outdated,
    Lost,
}

/// What is needed of a surface. Tests stand in for it, since no real one is lost on demand.
pub trait Swapchain {
    type Texture;

    fn renew(&mut self) -> Result<()>;
    fn configure(&mut self, size: [u32; 2]);
    fn next(&mut self) -> std::result::Result<Self::Texture, Refusal>;
}

pub struct Presenter<S> {
    pub swapchain: S,
    configured: Option<[u32; 2]>,
}

impl<S: Swapchain> Presenter<S> {
    pub fn new(swapchain: S) -> Self {
        Self { swapchain, configured: None }
    }

    /// The texture for this frame, or none if the surface must be asked again later.
    pub fn acquire(&mut self, size: [u32; 2]) -> Result<Option<S::Texture>> {
        // A surface is lost, then outdated, at worst.
        for _ in 0..3 {
            if self.configured.replace(size) != Some(size) {
                self.swapchain.configure(size);
            }
            match self.swapchain.next() {
                Ok(texture) => return Ok(Some(texture)),
                Err(Refusal::Busy) => break,
                Err(Refusal::Outdated) => {}
                Err(Refusal::Lost) => self.swapchain.renew()?,
            }
            self.configured = None;
        }
        Ok(None)
    }
}

/// A window's surface, and the device that draws to it.
pub struct Surface {
    /// Absent only while it is being replaced: a window may have one at a time.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    instance: wgpu::Instance,
    window: Arc<Window>,
    pub gpu: Gpu,
}

impl Surface {
    pub async fn open(instance: wgpu::Instance, window: Arc<Window>) -> Result<Self> {
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
        let gpu = Gpu::open(&instance, Some(&surface)).await?;
        let mut config =
            surface.get_default_config(&gpu.adapter, 0, 0).ok_or(GpuError::NoAdapter)?;
        // The picture and the interface are both sRGB-encoded already.
        config.view_formats = vec![config.format.remove_srgb_suffix()];
        config.present_mode = wgpu::PresentMode::AutoVsync;
        config.desired_maximum_frame_latency = 1;
        Ok(Self { surface: Some(surface), config, instance, window, gpu })
    }

    /// Gives the window up to a new surface, on a new device.
    pub async fn reopen(&mut self) -> Result<Self> {
        self.surface = None;
        Self::open(self.instance.clone(), self.window.clone()).await
    }

    /// The format that its textures are viewed in.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format.remove_srgb_suffix()
    }
}

impl Swapchain for Surface {
    type Texture = wgpu::SurfaceTexture;

    fn renew(&mut self) -> Result<()> {
        self.surface = None;
        let surface = self.instance.create_surface(self.window.clone());
        self.surface = Some(surface.map_err(|cause| Error::Window(cause.to_string()))?);
        Ok(())
    }

    fn configure(&mut self, size: [u32; 2]) {
        [self.config.width, self.config.height] = size;
        self.surface.iter().for_each(|surface| surface.configure(&self.gpu.device, &self.config));
    }

    fn next(&mut self) -> std::result::Result<Self::Texture, Refusal> {
        use CurrentSurfaceTexture::*;
        match self.surface.as_ref().map_or(Lost, wgpu::Surface::get_current_texture) {
            Success(texture) | Suboptimal(texture) => Ok(texture),
            Occluded | Timeout => Err(Refusal::Busy),
            Outdated | Validation => Err(Refusal::Outdated),
            Lost => Err(Refusal::Lost),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Like a real surface, it stays lost until it is renewed, and outdated until it is configured.
    struct Fickle {
        size: Option<[u32; 2]>,
        is_lost: bool,
        is_covered: bool,
        configurations: u32,
    }

    impl Swapchain for Fickle {
        type Texture = [u32; 2];

        fn renew(&mut self) -> Result<()> {
            (self.is_lost, self.size) = (false, None);
            Ok(())
        }

        fn configure(&mut self, size: [u32; 2]) {
            (self.size, self.configurations) = (Some(size), self.configurations + 1);
        }

        fn next(&mut self) -> std::result::Result<[u32; 2], Refusal> {
            match *self {
                Self { is_lost: true, .. } => Err(Refusal::Lost),
                Self { is_covered: true, .. } => Err(Refusal::Busy),
                Self { size, .. } => size.ok_or(Refusal::Outdated),
            }
        }
    }

    #[test]
    fn a_lost_outdated_or_resized_surface_costs_no_frame() {
        let fickle = Fickle { size: None, is_lost: false, is_covered: false, configurations: 0 };
        let mut presenter = Presenter::new(fickle);
        let mut frame = |mishap: fn(&mut Fickle), size| {
            mishap(&mut presenter.swapchain);
            (presenter.acquire(size).unwrap(), presenter.swapchain.configurations)
        };
        assert_eq!(frame(|_| {}, [8, 6]), (Some([8, 6]), 1));
        assert_eq!(frame(|_| {}, [8, 6]), (Some([8, 6]), 1));
        assert_eq!(frame(|surface| surface.is_lost = true, [8, 6]), (Some([8, 6]), 2));
        assert_eq!(frame(|surface| surface.size = None, [8, 6]), (Some([8, 6]), 3));
        assert_eq!(frame(|surface| surface.is_covered = true, [8, 6]), (None, 3));
        assert_eq!(frame(|surface| surface.is_covered = false, [4, 3]), (Some([4, 3]), 4));
    }
}
