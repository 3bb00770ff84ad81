//! Ground as a picture: a PNG whose brightness is height. `docs/exports.md` is the reference.
//!
//! It is seen from above, with the land at the top and the sea at the bottom.

mod decode;
mod fit;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::{UVec2, Vec2};

use crate::content::BEACH_SIDE_M;
use crate::noise::lerp;

/// The size of the largest file.
pub const MOST_BYTES: u64 = 512 << 20;
/// The most pixels along a side.
pub const MOST_SIDE: u32 = 32_768;
/// The most pixels in all: a little over 16,385 square.
pub const MOST_PIXELS: u64 = 270_000_000;
/// The heights that a heightmap may reach.
pub const HEIGHT_M: RangeInclusive<f32> = -25.0..=100.0;
/// The heights of the darkest and the brightest pixel, in a picture that records no scale.
pub const USUAL_RELIEF_M: [f32; 2] = [-1.0, 3.0];

/// How a heightmap begins when it is written out in a script.
pub(crate) const EMBEDDED: &str = "data:image/png;base64,";
/// The most that [`Heightmap::png`] can be: 4096² samples of noise.
pub(crate) const MOST_KEPT_BYTES: u64 = 33 << 20;
/// The keywords of the text chunks that give the heights of black and of white.
const SCALE_KEYS: [&str; 2] = ["Height of black in metres", "Height of white in metres"];

/// What is wrong with a heightmap.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It cannot be read at all.
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    /// It has no bytes.
    #[error("this file is empty, so it is not a heightmap")]
    Empty,
    /// It is some other kind of file.
    #[error("a heightmap must be a PNG picture, and this is {0}")]
    WrongKind(String),
    /// It ends too soon.
    #[error("this PNG is cut off (truncated)")]
    CutOff,
    /// It fails a checksum, or makes no sense.
    #[error("this PNG is corrupt: {0}")]
    Corrupt(String),
    /// The file is larger than [`MOST_BYTES`].
    #[error("this file has {0} bytes, and a heightmap's limit is {limit} MiB", limit = MOST_BYTES >> 20)]
    FileTooLarge(u64),
    /// The picture is larger than [`MOST_SIDE`] or [`MOST_PIXELS`].
    #[error(
        "this picture is {0}x{1}, and a heightmap's limit is {MOST_SIDE} pixels a side and {limit} million in all",
        limit = MOST_PIXELS / 1_000_000
    )]
    PictureTooLarge(u32, u32),
    /// It shows nothing.
    #[error("this picture is wholly transparent, so it gives no heights")]
    Transparent,
    /// The heights that it records, or that were asked for, are not within [`HEIGHT_M`].
    #[error("its heights must be from {least} to {most} m, and one is `{0}`", least = HEIGHT_M.start(), most = HEIGHT_M.end())]
    Scale(String),
}

/// A file that cannot be used as a heightmap.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", file.display())]
pub struct HeightmapError {
    /// The file.
    pub file: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
}

/// Heights in rows, as 16-bit steps between those of black and of white.
#[derive(PartialEq)]
pub(crate) struct Raster {
    size: UVec2,
    scale_m: [f32; 2],
    samples: Vec<u16>,
}

impl Raster {
    /// Spreads the steps over just the heights that there are.
    pub fn of_heights(size: UVec2, heights_m: &[f32]) -> Self {
        let [low, high] = fit::extremes(heights_m.iter().copied());
        let scale_m = [(low * 1000.0).floor() / 1000.0, ((high * 1000.0).floor() + 1.0) / 1000.0];
        let step = |height: &f32| fit::step((height - scale_m[0]) / (scale_m[1] - scale_m[0]));
        Self { size, scale_m, samples: heights_m.iter().map(step).collect() }
    }

    /// A 16-bit grey PNG that records the scale.
    pub fn encode(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Grayscale);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        let width = ("Longer side in metres", BEACH_SIDE_M);
        let bytes: Vec<u8> = self.samples.iter().flat_map(|sample| sample.to_be_bytes()).collect();
        (SCALE_KEYS.into_iter().zip(self.scale_m).chain([width]))
            .try_for_each(|(key, metres)| encoder.add_text_chunk(key.into(), metres.to_string()))
            .and_then(|()| encoder.write_header()?.write_image_data(&bytes))
            .expect("a raster has a sample for each pixel, and memory takes any bytes");
        file
    }
}

struct Kept {
    raster: Raster,
    png: OnceLock<Vec<u8>>,
}

/// Imported ground. Its longer side spans the simulated square.
///
/// This is a handle, as cheap to copy as the rest of a [`Setup`](crate::world::Setup). Each distinct
/// heightmap is kept once, until the program ends: about 2 MB for a large picture.
#[derive(Clone, Copy)]
pub struct Heightmap(&'static Kept);

impl PartialEq for Heightmap {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl std::fmt::Debug for Heightmap {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Heightmap({}, {:?} m)", self.0.raster.size, self.0.raster.scale_m)
    }
}

impl Heightmap {
    /// Reads a PNG file. `relief_m` gives the heights of its darkest and brightest pixels; with none,
    /// it has the scale that it records, or else [`USUAL_RELIEF_M`].
    pub fn read(file: &Path, relief_m: Option<[f32; 2]>) -> Result<Self, HeightmapError> {
        let opened = File::open(file).map(BufReader::new).map_err(Fault::from);
        let read = opened.and_then(|opened| Self::read_from(opened, relief_m));
        read.map_err(|fault| HeightmapError { file: file.into(), fault })
    }

    /// The same, from the bytes of a PNG file.
    pub fn decode(bytes: &[u8], relief_m: Option<[f32; 2]>) -> Result<Self, Fault> {
        Self::read_from(Cursor::new(bytes), relief_m)
    }

    pub(crate) fn read_from(
        mut source: impl BufRead + Seek,
        relief_m: Option<[f32; 2]>,
    ) -> Result<Self, Fault> {
        // A folder has an end too, so it must be read to be refused.
        source.fill_buf()?;
        let bytes = source.seek(io::SeekFrom::End(0))?;
        source.rewind()?;
        fit::raster(decode::picture(source, bytes)?, relief_m).map(Self::keep)
    }

    fn keep(raster: Raster) -> Self {
        static ALL: Mutex<Vec<&'static Kept>> = Mutex::new(Vec::new());
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        let found = all.iter().copied().find(|kept| kept.raster == raster);
        Self(found.unwrap_or_else(|| {
            let kept = Box::leak(Box::new(Kept { raster, png: OnceLock::new() }));
            all.push(kept);
            kept
        }))
    }

    /// A PNG that [decodes](Self::decode) to exactly this heightmap.
    pub fn png(self) -> &'static [u8] {
        self.0.png.get_or_init(|| self.0.raster.encode())
    }

    /// That PNG as text, for a script to carry.
    pub(crate) fn embedded(self) -> String {
        format!("{EMBEDDED}{}", BASE64_STANDARD.encode(self.png()))
    }

    /// Reads what follows [`EMBEDDED`].
    pub(crate) fn from_base64(text: &str, relief_m: Option<[f32; 2]>) -> Result<Self, Fault> {
        let bytes = BASE64_STANDARD.decode(text.trim());
        Self::decode(
            &bytes.map_err(|cause| Fault::Corrupt(format!("its base64: {cause}")))?,
            relief_m,
        )
    }

    /// The side of a pixel.
    pub(crate) fn pixel_m(self) -> f32 {
        BEACH_SIDE_M / self.0.raster.size.max_element() as f32
    }

    /// Half its width and half its length. It is centred on the origin.
    pub fn reach_m(self) -> Vec2 {
        let size = self.0.raster.size;
        size.as_vec2() / size.max_element() as f32 * (BEACH_SIDE_M / 2.0)
    }

    /// The height at a point, or at the nearest one that it covers.
    pub fn height_m(self, point: Vec2) -> f32 {
        let Raster { size, scale_m: [black, white], ref samples } = self.0.raster;
        let last = size - 1;
        // In doubles, so that a cell's centre meets a pixel's exactly, even on a cliff.
        let pixels = point.as_dvec2() * f64::from(size.max_element()) / f64::from(BEACH_SIDE_M);
        let at = (pixels + last.as_dvec2() / 2.0).max(glam::DVec2::ZERO).min(last.as_dvec2());
        let (low, share) = (at.as_uvec2(), at.fract().as_vec2());
        let high = (low + 1).min(last);
        let row = |z: u32| {
            let sample = |x: u32| f32::from(samples[(z * size.x + x) as usize]);
            lerp(sample(low.x), sample(high.x), share.x)
        };
        lerp(black, white, lerp(row(low.y), row(high.y), share.y) / 65535.0)
    }
}
