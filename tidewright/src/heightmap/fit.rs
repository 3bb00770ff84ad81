//! Turns a picture's brightness into heights. It is plain arithmetic, the same on every machine.

use glam::UVec2;
use image::imageops::{FilterType, resize};
use image::{ImageBuffer, Luma};

use super::decode::Picture;
use super::{Fault, HEIGHT_M, Raster, USUAL_RELIEF_M};

/// A smaller picture is enlarged to at least this, so that its pixels do not show as facets.
const LEAST_SIDE: u32 = 256;
/// Where a picture of one shade lies, as a share of the relief: just above a resting sea.
const LEVEL_GROUND: f32 = 0.3;

pub(super) fn extremes(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

/// The 16-bit step nearest to a share.
pub(super) fn step(share: f32) -> u16 {
    (share * 65535.0 + 0.5) as u16
}

fn checked(metres: &str) -> Result<f32, Fault> {
    let height = metres.trim().parse().ok().filter(|height| HEIGHT_M.contains(height));
    height
        .ok_or_else(|| Fault::Scale(metres.chars().take(24).flat_map(char::escape_debug).collect()))
}

pub(super) fn raster(picture: Picture, relief_m: Option<[f32; 2]>) -> Result<Raster, Fault> {
    let Picture { size, mut pixels, is_stepped, scale } = picture;
    let seen = pixels.iter().filter(|[_, opacity]| *opacity > 0.0);
    let [darkest, brightest] = extremes(seen.map(|&[brightness, _]| brightness));
    if darkest > brightest {
        return Err(Fault::Transparent);
    }
    let recorded = scale.filter(|_| relief_m.is_none());
    let is_true = recorded.is_some();
    let [low, high] =
        recorded.unwrap_or(relief_m.unwrap_or(USUAL_RELIEF_M).map(|height| height.to_string()));
    let scale_m = [checked(&low)?, checked(&high)?];

    if is_stepped {
        smooth_steps(&mut pixels, size);
    }
    let share = |brightness: f32| match brightest - darkest {
        _ if is_true => brightness,
        // Averaging leaves specks of rounding on a level picture, which are not hills.
        spread if spread < 1e-5 => LEVEL_GROUND,
        spread => (brightness - darkest) / spread,
    };
    // What is transparent lies lowest: an island on nothing is an island in the sea.
    let samples = pixels.iter().map(|&[brightness, opacity]| step(share(brightness) * opacity));
    let raster = Raster { size, scale_m, samples: samples.collect() };
    Ok(if is_true { raster } else { enlarged(raster) })
}

/// Blurs, but moves no pixel by more than its rounding did, so terraces go and cliffs stay.
fn smooth_steps(pixels: &mut [[f32; 2]], size: UVec2) {
    const ROUNDING: f32 = 0.5 / 255.0;
    let given: Vec<f32> = pixels.iter().map(|&[brightness, _]| brightness).collect();
    let [width, height] = size.to_array().map(|side| side as usize);
    // Wide and then narrow, which reaches far in few passes.
    for reach in [4, 2, 1].into_iter().filter(|reach| 64 * reach <= width.max(height)) {
        let before = pixels.to_vec();
        for (index, [brightness, _]) in pixels.iter_mut().enumerate() {
            let (x, z) = (index % width, index / width);
            // Both sides are as far away, even at an edge, so a slope stays where it is.
            let across = reach.min(x).min(width - 1 - x);
            let down = reach.min(z).min(height - 1 - z) * width;
            let around = [index - across, index + across, index - down, index + down];
            let pull: f32 = around.iter().map(|&other| before[other][0] - *brightness).sum();
            let blurred = *brightness + pull / 6.0;
            *brightness = blurred.clamp(given[index] - ROUNDING, given[index] + ROUNDING);
        }
    }
}

fn enlarged(raster: Raster) -> Raster {
    let factor = LEAST_SIDE.div_ceil(raster.size.max_element());
    if factor == 1 {
        return raster;
    }
    let size = raster.size * factor;
    let small = ImageBuffer::<Luma<u16>, _>::from_raw(raster.size.x, raster.size.y, raster.samples);
    let small = small.expect("a raster has a sample for each pixel");
    let samples = resize(&small, size.x, size.y, FilterType::CatmullRom).into_raw();
    Raster { size, scale_m: raster.scale_m, samples }
}
