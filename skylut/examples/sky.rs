//! Writes the whole sky as a latitude-longitude picture.
//!
//! `cargo run -p skylut --example sky -- --sun-elevation 5 --out sky.png`

mod common;

use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use skylut::glam::Vec3;
use skylut::{Contents, Sky};

/// The albedo of the ground below the horizon.
const EARTH: Vec3 = Vec3::new(0.09, 0.075, 0.055);

/// Writes the whole sky: zenith at the top, horizon across the middle, west at the centre
#[derive(Parser)]
struct Args {
    /// The sun's height above the horizon in degrees; negative at night
    #[arg(long, default_value_t = 20.0, allow_negative_numbers = true)]
    sun_elevation: f32,
    /// A .png picture, or a .hdr file of pre-exposed linear light
    #[arg(long, default_value = "sky.png")]
    out: PathBuf,
    /// The width in pixels; the height is half of it
    #[arg(long, default_value_t = 2048)]
    width: u32,
    #[command(flatten)]
    weather: common::Weather,
}

fn main() -> Result<()> {
    let Args { sun_elevation, out, width, weather } = Args::parse();
    let (device, queue) = common::open_device()?;

    let mut sky = Sky::new(&device, weather.atmosphere())?;
    let mut encoder = device.create_command_encoder(&Default::default());
    sky.update(&queue, &mut encoder, &weather.conditions(sun_elevation, EARTH))?;
    queue.submit([encoder.finish()]);
    let panorama = sky.export(&device, &queue, width, Contents::Everything)?;

    let save = || -> Result<()> {
        if out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("hdr")) {
            return Ok(panorama.write_hdr(BufWriter::new(File::create(&out)?), sky.exposure())?);
        }
        let picture = image::RgbImage::from_fn(width, panorama.height(), |x, y| {
            common::develop(panorama.pixels()[(y * width + x) as usize] * sky.exposure(), x, y)
        });
        Ok(picture.save(&out)?)
    };
    save().with_context(|| format!("writing {}", out.display()))
}
