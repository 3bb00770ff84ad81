//! Writes a replay's frames out, as one animated GIF or as numbered PNGs.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use image::buffer::ConvertBuffer;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, ImageFormat, RgbImage};

use crate::delivery::{deliver, deliver_png};
use crate::{Error, Result};

const FRAME_MS: u32 = 70;
/// The last frame is the castle, which deserves a longer look.
const LAST_FRAME_MS: u32 = 2000;
/// From 1, which finds the best palette, to 30.
const PALETTE_SPEED: i32 = 10;

/// Bytes that can be had back from an encoder that keeps its writer.
#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Vec<u8>>>);

impl io::Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().map_err(|_| io::ErrorKind::Other)?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A time-lapse that is being written.
pub struct Timelapse {
    file: PathBuf,
    gif: Option<(GifEncoder<Shared>, Shared)>,
    frames: u32,
    written: u32,
}

impl Timelapse {
    /// The frames of a time-lapse, unless more or fewer are asked for.
    pub const USUAL_FRAMES: u32 = 90;

    /// Whether a file's name ends as a time-lapse's must: in `.gif` or `.png`.
    pub fn suits(file: &Path) -> bool {
        matches!(ImageFormat::from_path(file), Ok(ImageFormat::Gif | ImageFormat::Png))
    }

    /// Begins `frames` frames. For `castle.png` they are `castle-0001.png` and so on.
    pub fn new(file: &Path, frames: u32) -> Self {
        let gif = matches!(ImageFormat::from_path(file), Ok(ImageFormat::Gif)).then(|| {
            let bytes = Shared::default();
            (GifEncoder::new_with_speed(bytes.clone(), PALETTE_SPEED), bytes)
        });
        Self { file: file.into(), gif, frames, written: 0 }
    }

    /// The tick, of a replay's `ticks`, that frame number `frame` of `frames` shows.
    pub fn tick_of(frame: u32, frames: u32, ticks: u64) -> u64 {
        ticks * u64::from(frame) / u64::from(frames.max(2) - 1)
    }

    /// The tick, of a replay's `ticks`, that the next frame shows, unless all have been added.
    pub fn next_tick(&self, ticks: u64) -> Option<u64> {
        (self.written < self.frames).then(|| Self::tick_of(self.written, self.frames, ticks))
    }

    /// Whether the next frame is the last.
    pub fn is_at_last_frame(&self) -> bool {
        self.written + 1 >= self.frames
    }

    /// Adds a frame. The last one completes the file.
    pub fn add(&mut self, picture: &RgbImage) -> Result<()> {
        let added = self.encode(picture);
        self.written += 1;
        added.map_err(|cause| Error::Write { file: self.file.clone(), cause })
    }

    fn encode(&mut self, picture: &RgbImage) -> io::Result<()> {
        let is_last = self.is_at_last_frame();
        let Some((encoder, _)) = &mut self.gif else {
            let mut name = self.file.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{:04}.png", self.written + 1));
            return deliver_png(&self.file.with_file_name(name), picture);
        };
        if self.written == 0 {
            encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        }
        let delay = Delay::from_numer_denom_ms(if is_last { LAST_FRAME_MS } else { FRAME_MS }, 1);
        let frame = Frame::from_parts(picture.convert(), 0, 0, delay);
        encoder.encode_frame(frame).map_err(io::Error::other)?;
        let Some((encoder, bytes)) = self.gif.take_if(|_| is_last) else { return Ok(()) };
        // That writes the trailer.
        drop(encoder);
        deliver(&self.file, &bytes.0.lock().map_err(|_| io::ErrorKind::Other)?)
    }
}
