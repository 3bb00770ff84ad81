//! What both examples need: a device, the weather from the command line, and a tone curve.

use anyhow::Result;
use skylut::glam::Vec3;
use skylut::{Atmosphere, Clouds, Conditions, Degrees, Seconds, direction, wgpu};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    Clear,
    Hazy,
    Mars,
}

#[derive(clap::Args)]
pub struct Weather {
    /// The sun's bearing in degrees, from +x (south) towards +z (west)
    #[arg(long, default_value_t = 90.0, allow_negative_numbers = true)]
    sun_azimuth: f32,
    /// The air
    #[arg(long, value_enum, default_value = "clear")]
    atmosphere: Preset,
    /// Cover of low cloud, from 0 to 1
    #[arg(long, default_value_t = Clouds::FAIR.cumulus.cover)]
    cumulus: f32,
    /// Cover of high cloud, from 0 to 1
    #[arg(long, default_value_t = Clouds::FAIR.cirrus.cover)]
    cirrus: f32,
    /// The share of the moon that is lit, from 0 to 1
    #[arg(long, default_value_t = 0.8)]
    moon: f32,
    /// Seconds for which the clouds have drifted
    #[arg(long, default_value_t = 0.0)]
    time: f32,
}

impl Weather {
    pub fn atmosphere(&self) -> Atmosphere {
        match self.atmosphere {
            Preset::Clear => Atmosphere::EARTH_CLEAR,
            Preset::Hazy => Atmosphere::EARTH_HAZY,
            Preset::Mars => Atmosphere::MARS,
        }
    }

    pub fn conditions(&self, sun_elevation: f32) -> Conditions {
        let fair = Conditions::new(direction(Degrees(sun_elevation), Degrees(self.sun_azimuth)));
        Conditions {
            moon: fair.moon.map(|moon| skylut::Moon { lit: self.moon, ..moon }),
            clouds: Clouds::with_cover(self.cumulus, self.cirrus),
            time: Seconds(self.time),
            ..fair
        }
    }
}

pub fn open_device() -> Result<(wgpu::Device, wgpu::Queue)> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    Ok(pollster::block_on(adapter.request_device(&Default::default()))?)
}

/// A pre-exposed colour as the sRGB of pixel (x, y), dithered so that gradients do not band.
pub fn develop(colour: Vec3, x: u32, y: u32) -> image::Rgb<u8> {
    let dither = (0.754_877_7 * x as f32 + 0.569_840_3 * y as f32).fract();
    // Very bright colours spill into the other channels and turn white, as they do on film.
    let spilt = colour + 0.02 * colour.element_sum();
    image::Rgb(spilt.to_array().map(|light| {
        let shown = 1.0 - (-1.9 * light.powf(1.15)).exp();
        let curved = 1.055 * shown.powf(1.0 / 2.4) - 0.055;
        (255.0 * if shown < 0.003_13 { 12.92 * shown } else { curved } + dither) as u8
    }))
}
