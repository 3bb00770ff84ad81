//! The small JPEG that a save carries.

use std::io::Cursor;

use glam::UVec2;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, ImageReader, Limits, RgbImage, imageops};

pub(super) const SIZE: UVec2 = UVec2::new(400, 225);

/// Crops the middle of a picture to the thumbnail's shape, and shrinks it.
pub(super) fn encode(picture: &RgbImage) -> Vec<u8> {
    let whole = UVec2::from(picture.dimensions());
    let scale = (whole.as_vec2() / SIZE.as_vec2()).min_element();
    let kept = (SIZE.as_vec2() * scale).as_uvec2().max(UVec2::ONE).min(whole);
    let corner = (whole - kept) / 2;
    let middle = imageops::crop_imm(picture, corner.x, corner.y, kept.x, kept.y);
    let (small, mut jpeg) = (imageops::thumbnail(&*middle, SIZE.x, SIZE.y), Vec::new());
    let encoded = JpegEncoder::new_with_quality(&mut jpeg, 85).encode_image(&small);
    encoded.map(|()| jpeg).unwrap_or_default()
}

pub(super) fn decode(jpeg: &[u8]) -> Option<RgbImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(SIZE.x), Some(SIZE.y));
    let mut reader = ImageReader::with_format(Cursor::new(jpeg), ImageFormat::Jpeg);
    reader.limits(limits);
    Some(reader.decode().ok()?.into_rgb8())
}
