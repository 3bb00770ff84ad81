//! The atmosphere that Bruneton (2017) fitted to the May measurements.

use std::path::Path;

use anyhow::{Result, ensure};
use glam::Vec3;
use skylut::{Atmosphere, Lux, Metres, Mie, Ozone, PerMetre, Rayleigh};
use validate::Table;

/// Its properties by wavelength.
pub struct Spectra {
    wavelengths: Vec<f64>,
    sunlight: Vec<f64>,
    rayleigh: Vec<f64>,
    mie_extinction: Vec<f64>,
    mie_scattering: Vec<f64>,
    albedo: Vec<f64>,
}

impl Spectra {
    pub fn read(folder: &Path) -> Result<Self> {
        let table = Table::read(folder, "sky_atmosphere_spectra.csv")?;
        let wavelengths = table.numbers("wavelength_nm")?;
        ensure!(wavelengths.len() >= 2, "the atmosphere needs at least two wavelengths");
        Ok(Self {
            wavelengths,
            sunlight: table.numbers("solar_W_m2_nm")?,
            rayleigh: table.numbers("rayleigh_scattering_per_m")?,
            mie_extinction: table.numbers("mie_extinction_per_m")?,
            mie_scattering: table.numbers("mie_scattering_per_m")?,
            albedo: table.numbers("ground_albedo")?,
        })
    }

    /// The atmosphere with one to three wavelengths as its channels, giving mW/(m² sr nm).
    pub fn atmosphere(&self, wavelengths: &[f64]) -> Atmosphere {
        let at = |values: &[f64]| {
            let channel = |i: usize| self.interpolate(values, wavelengths[i % wavelengths.len()]);
            Vec3::from([0, 1, 2].map(channel))
        };
        Atmosphere {
            planet_radius: Metres(6360e3),
            height: Metres(60e3),
            ground_albedo: at(&self.albedo),
            sunlight: Lux(1000.0 * at(&self.sunlight)),
            rayleigh: Rayleigh {
                scattering: PerMetre(at(&self.rayleigh)),
                scale_height: Metres(8000.0),
            },
            mie: Mie {
                scattering: PerMetre(at(&self.mie_scattering)),
                absorption: PerMetre(at(&self.mie_extinction) - at(&self.mie_scattering)),
                scale_height: Metres(1200.0),
                asymmetry: Vec3::splat(0.7),
            },
            ozone: Ozone::NONE,
            ..Atmosphere::EARTH_CLEAR
        }
    }

    /// Scattering follows a power of the wavelength. A straight line between rows would be 0.1 %
    /// off, which a ray along the horizon multiplies by its optical depth of 15.
    fn interpolate(&self, values: &[f64], wavelength: f64) -> f32 {
        let next = self.wavelengths.partition_point(|&w| w < wavelength).clamp(1, values.len() - 1);
        let (low, high) = (self.wavelengths[next - 1], self.wavelengths[next]);
        let share = (wavelength / low).ln() / (high / low).ln();
        (values[next - 1].powf(1.0 - share) * values[next].powf(share)) as f32
    }
}
