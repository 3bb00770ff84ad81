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
    #[arg(long, default_value_t = 0.85)]
    moon: f32,
    /// Seconds for which the clouds have drifted
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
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

    pub fn conditions(&self, sun_elevation: f32, ground: Vec3) -> Conditions {
        let fair = Conditions::new(direction(Degrees(sun_elevation), Degrees(self.sun_azimuth)));
        Conditions {
            moon: fair.moon.map(|moon| skylut::Moon { lit: self.moon, ..moon }),
            clouds: Clouds::with_cover(self.cumulus, self.cirrus),
            near_albedo: Some(ground),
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
    let film = |light: f32| {
        let contrasted = (2.5 * light).powf(1.45);
        contrasted / (1.0 + contrasted) + 0.12 * light * (-4.0 * light).exp()
    };
    // The curve on each channel alone turns gold to lemon, so some of the true hue is kept,
    // until the colour is bright enough to burn out.
    let peak = colour.max_element().max(1e-6);
    let kept_hue = 0.6 * peak / (0.3 + peak + 0.15 * peak * peak * peak);
    let shown = (colour + 0.008 * colour.element_sum()).map(film);
    image::Rgb(shown.lerp(colour * film(peak) / peak, kept_hue).to_array().map(|linear| {
        let curved = 1.055 * linear.powf(1.0 / 2.4) - 0.055;
        (255.0 * if linear < 0.003_13 { 12.92 * linear } else { curved } + dither) as u8
    }))
}
