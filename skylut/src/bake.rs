//! The passes that fill the tables, in the order in which they depend on each other.

#[cfg(not(target_family = "wasm"))]
use rayon::prelude::*;
use wgpu::BindingResource::TextureView;

use crate::kernel::{self, Kernel};
use crate::shaders::*;
use crate::tables::*;

/// What one [`Sky::update`](crate::Sky::update) had to record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rebuilt {
    /// The cloud noise, which only the first update makes.
    pub noise: bool,
    /// Transmittance and multiple scattering, because the atmosphere changed.
    pub atmosphere: bool,
    /// The sky-view tables, because the sun or the moon rose or sank.
    pub sky_view: bool,
    /// Reflections, ambient light and the key light, because a light, a cloud or the exposure changed.
    pub lighting: bool,
}

#[derive(Debug)]
pub(crate) struct Bake {
    weather: Kernel,
    volume_noise: Kernel,
    transmittance: Kernel,
    scattering: Kernel,
    sky_view: Kernel,
    dome: Kernel,
    convolve: Kernel,
}

impl Bake {
    pub fn new(device: &wgpu::Device, tables: &Tables) -> Self {
        use Input::*;
        let only = |output| vec![TextureView(output)];
        let [sharp, blurred @ ..] = tables.cloudy_levels.each_ref().map(TextureView);
        let coarse = TextureView(&tables.coarse_dome);
        let domes = vec![TextureView(&tables.clear_dome), sharp, coarse.clone()];
        let lights = [&blurred[..], &[coarse, tables.light.as_entire_binding()]].concat();
        let air_and_light = [Air, Frame, Clamped, Transmittance];
        let [for_view, for_lights] =
            [Scattering, CloudyDome].map(|last| [&air_and_light[..], &[last]].concat());
        let recipes: [(_, _, &[Input], _); 7] = [
            (NOISE, "bake_weather", &[], only(&tables.weather)),
            (NOISE, "bake_volume", &[], only(&tables.volume_noise)),
            (TRANSMITTANCE, "main", &[Air], only(&tables.transmittance)),
            (SCATTERING, "main", &[Air, Clamped, Transmittance], only(&tables.scattering)),
            (SKY_VIEW, "main", &for_view, only(&tables.sky_view)),
            (DOME, "main", &Input::CLOUDS, domes),
            (CONVOLVE, "main", &for_lights, lights),
        ];
        // A browser's device cannot cross threads.
        #[cfg(target_family = "wasm")]
        let recipes = recipes.into_iter();
        #[cfg(not(target_family = "wasm"))]
        let recipes = recipes.into_par_iter();
        let kernels = recipes.map(|(source, entry, inputs, own)| {
            Kernel::new(device, source.compute(device, entry), tables, inputs, &own)
        });
        let [weather, volume_noise, transmittance, scattering, sky_view, dome, convolve] =
            kernels.collect::<Vec<_>>().try_into().expect("one for each recipe");
        Self { weather, volume_noise, transmittance, scattering, sky_view, dome, convolve }
    }

    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder, stale: Rebuilt) {
        if stale == Rebuilt::default() {
            return;
        }
        let pass = &mut kernel::begin(encoder, "skylut.update");
        if stale.noise {
            self.weather.dispatch(pass, [WEATHER_SIZE / 8, WEATHER_SIZE / 8, 1]);
            self.volume_noise.dispatch(pass, [VOLUME_SIZE / 4; 3]);
        }
        if stale.atmosphere {
            self.transmittance.dispatch(pass, TRANSMITTANCE_SIZE.map(|size| size.div_ceil(8)));
            self.scattering.dispatch(pass, SCATTERING_SIZE);
        }
        if stale.sky_view {
            self.sky_view.dispatch(pass, [SKY_VIEW_SIZE[0] / 8, SKY_VIEW_SIZE[1], 2]);
        }
        if stale.lighting {
            self.dome.dispatch(pass, [DOME_SIZE / 8, DOME_SIZE / 8, 1]);
            self.convolve.dispatch(pass, [DOME_SIZE / 16, DOME_SIZE / 8, 1]);
        }
    }
}
