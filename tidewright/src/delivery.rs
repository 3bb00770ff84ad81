//! Hands the player a file that they asked for: a photograph, a time-lapse or an export.

use std::io;
use std::path::Path;

/// Writes `file` whole or not at all, making its folder.
#[cfg(not(target_arch = "wasm32"))]
pub fn deliver(file: &Path, bytes: &[u8]) -> io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    crate::save::write_whole(file, bytes)
}

/// Has the browser download it under `file`'s name.
#[cfg(target_arch = "wasm32")]
pub fn deliver(file: &Path, bytes: &[u8]) -> io::Result<()> {
    crate::web::page::download(&file.file_name().unwrap_or_default().to_string_lossy(), bytes);
    Ok(())
}

pub fn deliver_png(file: &Path, picture: &image::RgbImage) -> io::Result<()> {
    let mut png = io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).map_err(io::Error::other)?;
    deliver(file, png.get_ref())
}
