//! Takes a photograph over several frames, and brings it back without waiting.
//!
//! It is supersampled in time, one sample of every pixel a frame, so nothing is larger than the
//! photograph itself.

mod readback;
mod saving;

use glam::UVec2;
use image::RgbImage;

pub use self::readback::{Readback, Tray};
pub use self::saving::Saving;
use super::shutter::{self, Sample};
use super::{Overlay, Shot};
use crate::gpu::Gpu;
use crate::{Error, Result};

/// The longer and the shorter side of a 4K picture.
const FOUR_K: [f32; 2] = [3840.0, 2160.0];

/// The largest picture of a window's shape that fits in 4K, upright or lying.
pub fn photo_size(window: [u32; 2]) -> [u32; 2] {
    let window = UVec2::from(window).max(UVec2::ONE).as_vec2();
    let scale = (FOUR_K[0] / window.max_element()).min(FOUR_K[1] / window.min_element());
    (window * scale).round().as_uvec2().max(UVec2::ONE).into()
}

/// A photograph that is being taken.
pub struct Capture {
    size: [u32; 2],
    is_modest: bool,
    /// The first shot after it was begun, which every sample repeats.
    shot: Option<Shot>,
    taken: u32,
    readback: Option<Readback>,
}

impl Capture {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self> {
        Self::check_size(gpu, size)?;
        Ok(Self { size, is_modest: gpu.quality().is_modest, shot: None, taken: 0, readback: None })
    }

    pub fn check_size(gpu: &Gpu, size: [u32; 2]) -> Result<()> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if size.iter().any(|side| !(1..=limit).contains(side)) {
            return Err(Error::PictureSize { size, limit });
        }
        Ok(())
    }

    fn samples(&self) -> u32 {
        let photo = self.shot.and_then(|shot| shot.options.photo);
        let sharp = if self.is_modest { 4 } else { 24 };
        if photo.is_some_and(|photo| photo.aperture > 0.0) { 3 * sharp } else { sharp }
    }

    /// What to draw in place of `shot`, or `None` once every sample has been taken.
    pub fn next(&mut self, shot: &Shot) -> Option<(Shot, Sample)> {
        let shot = *self.shot.get_or_insert_with(|| {
            let (mut view, [width, height]) = (shot.view, self.size);
            view.clip_from_view.x_axis.x =
                view.clip_from_view.y_axis.y * height as f32 / width as f32;
            Shot { view, size: self.size, overlay: Overlay::default(), ..*shot }
        });
        (self.taken < self.samples()).then(|| {
            self.taken += 1;
            (shot, shutter::still(&shot, self.taken - 1, self.samples()))
        })
    }

    /// Sends for the picture if the frame that was just recorded was its last.
    pub fn end_frame(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        picture: &wgpu::Texture,
    ) {
        if self.taken == self.samples() && self.readback.is_none() {
            self.readback = Some(Readback::new(device, encoder, picture));
        }
    }

    pub fn progress(&self) -> f32 {
        self.taken as f32 / self.samples() as f32
    }

    pub fn try_take(&self, device: &wgpu::Device) -> Option<Result<RgbImage>> {
        self.readback.as_ref()?.try_take(device)
    }
}

#[cfg(test)]
mod tests {
    use super::photo_size;

    #[test]
    fn a_photo_keeps_the_window_s_shape_within_4k() {
        assert_eq!(photo_size([1280, 720]), [3840, 2160]);
        assert_eq!(photo_size([720, 1280]), [2160, 3840]);
        assert_eq!(photo_size([1024, 768]), [2880, 2160]);
        assert_eq!(photo_size([5120, 1440]), [3840, 1080]);
        assert_eq!(photo_size([9000, 0]), [3840, 1]);
    }
}
