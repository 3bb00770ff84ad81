//! The passes that fill the tables, in the order in which they depend on each other.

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
        let kernel = |source: Source, inputs: &[Input], own: &[wgpu::BindingResource]| {
            Kernel::new(device, source.compute(device, "main"), tables, inputs, own)
        };
        let noise = |entry_point, output| {
            let pipeline = NOISE.compute(device, entry_point);
            Kernel::new(device, pipeline, tables, &[], &[TextureView(output)])
        };
        let [sharp, blurred @ ..] = tables.cloudy_levels.each_ref().map(TextureView);
        let coarse = TextureView(&tables.coarse_dome);
        Self {
            weather: noise("bake_weather", &tables.weather),
            volume_noise: noise("bake_volume", &tables.volume_noise),
            transmittance: kernel(TRANSMITTANCE, &[Air], &[TextureView(&tables.transmittance)]),
            scattering: kernel(
                SCATTERING,
                &[Air, Clamped, Transmittance],
                &[TextureView(&tables.scattering)],
            ),
            sky_view: kernel(
                SKY_VIEW,
                &[Air, Frame, Clamped, Transmittance, Scattering],
                &[TextureView(&tables.sky_view)],
            ),
            dome: kernel(
                DOME,
                &Input::CLOUDS,
                &[TextureView(&tables.clear_dome), sharp, coarse.clone()],
            ),
            convolve: kernel(
                CONVOLVE,
                &[Air, Frame, Clamped, Transmittance, CloudyDome],
                &[&blurred[..], &[coarse, tables.light.as_entire_binding()]].concat(),
            ),
        }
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
