//! Reads any PNG as brightness, a row at a time, so that a huge one takes no more memory than a
//! modest one.

use std::io::{BufRead, ErrorKind, Seek};

use glam::{UVec2, uvec2};
use png::{BitDepth, DecodingError, Info, Transformations};

use super::{Fault, MOST_BYTES, MOST_PIXELS, MOST_SIDE, SCALE_KEYS};
use crate::world::GRID;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// A larger picture is averaged down by a whole factor. This leaves 1025, 2049 and 4097 at 1025.
const MOST_KEPT_SIDE: u32 = 1280;
/// The first pixel of each of an interlaced picture's passes, and the strides between them.
const ADAM7: [[u32; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

pub(super) struct Picture {
    pub size: UVec2,
    /// Each pixel's brightness and opacity, from 0 to 1.
    pub pixels: Vec<[f32; 2]>,
    /// Whether it had 8 bits or fewer, so that a gentle slope is a flight of steps.
    pub is_stepped: bool,
    /// The heights of black and of white, as it records them.
    pub scale: Option<[String; 2]>,
}

impl From<DecodingError> for Fault {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                Self::CutOff
            }
            DecodingError::IoError(cause) => Self::Unreadable(cause),
            other => Self::Corrupt(other.to_string()),
        }
    }
}

fn check_kind(start: &[u8]) -> Result<(), Fault> {
    let kind = match image::guess_format(start) {
        _ if start.is_empty() => return Err(Fault::Empty),
        _ if start.starts_with(SIGNATURE) => return Ok(()),
        _ if SIGNATURE.starts_with(start) => return Err(Fault::CutOff),
        Ok(other) => format!("a {} picture", format!("{other:?}").to_uppercase()),
        Err(_) => "some other kind of file".into(),
    };
    Err(Fault::WrongKind(kind))
}

fn recorded_scale(info: &Info) -> Option<[String; 2]> {
    let text = |key| info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == key);
    Some([text(SCALE_KEYS[0])?.text.clone(), text(SCALE_KEYS[1])?.text.clone()])
}

pub(super) fn picture(mut file: impl BufRead + Seek, bytes: u64) -> Result<Picture, Fault> {
    check_kind(file.fill_buf()?)?;
    if bytes > MOST_BYTES {
        return Err(Fault::FileTooLarge(bytes));
    }
    let mut options = png::DecodeOptions::default();
    options.set_ignore_checksums(false);
    options.set_ignore_iccp_chunk(true);
    // A damaged scale must not be skipped, or the ground would come back at other heights.
    options.set_skip_ancillary_crc_failures(false);
    let mut decoder = png::Decoder::new_with_options(file, options);
    decoder.set_transformations(Transformations::EXPAND);
    let full = UVec2::from(decoder.read_header_info()?.size());
    if full.max_element() > MOST_SIDE || full.as_u64vec2().element_product() > MOST_PIXELS {
        return Err(Fault::PictureTooLarge(full.x, full.y));
    }
    let mut reader = decoder.read_info()?;
    let most_side = recorded_scale(reader.info()).map_or(MOST_KEPT_SIDE, |_| *GRID.end());
    let factor = full.max_element().div_ceil(most_side);
    let size = full.map(|side| side.div_ceil(factor));
    let (colours, depth) = reader.output_color_type();
    let sample_bytes = if depth == BitDepth::Sixteen { 2 } else { 1 };

    let mut sums = vec![[0.0; 2]; size.element_product() as usize];
    let passes = if reader.info().interlaced { &ADAM7[..] } else { &[[0, 0, 1, 1]] };
    for &[first_x, first_z, step_x, step_z] in passes.iter().filter(|pass| pass[0] < full.x) {
        let bins: Vec<_> = (first_x..full.x).step_by(step_x as usize).map(|x| x / factor).collect();
        for z in (first_z..full.y).step_by(step_z as usize) {
            let row = reader.next_row()?.ok_or(Fault::CutOff)?;
            let sums = &mut sums[(z / factor * size.x) as usize..];
            for (pixel, &bin) in
                row.data().chunks_exact(colours.samples() * sample_bytes).zip(&bins)
            {
                let [brightness, opacity] = shade(pixel, sample_bytes);
                sums[bin as usize][0] += brightness * opacity;
                sums[bin as usize][1] += opacity;
            }
        }
    }
    reader.finish()?;

    for (index, [brightness, opacity]) in (0..).zip(&mut sums) {
        let first = uvec2(index % size.x, index / size.x) * factor;
        *brightness /= opacity.max(f32::MIN_POSITIVE);
        *opacity /= (full - first).min(UVec2::splat(factor)).element_product() as f32;
    }
    // Some editors move the text to the end of the file.
    let scale = recorded_scale(reader.info());
    Ok(Picture { size, pixels: sums, is_stepped: sample_bytes == 1, scale })
}

/// A pixel's brightness and opacity. Its values are heights, so no gamma is undone.
fn shade(pixel: &[u8], sample_bytes: usize) -> [f32; 2] {
    // A lone byte is repeated, which is how 8 bits widen to 16.
    let sample = |index: usize| {
        let first = index * sample_bytes;
        f32::from(u16::from_be_bytes([pixel[first], pixel[first + sample_bytes - 1]])) / 65535.0
    };
    let luma = || sample(1) + 0.2126 * (sample(0) - sample(1)) + 0.0722 * (sample(2) - sample(1));
    match pixel.len() >> (sample_bytes - 1) {
        1 => [sample(0), 1.0],
        2 => [sample(0), sample(1)],
        3 => [luma(), 1.0],
        _ => [luma(), sample(3)],
    }
}
