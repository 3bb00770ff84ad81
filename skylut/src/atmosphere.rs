//! What the air is made of.

use glam::Vec3;

use crate::error::{InputError, all_within, within};
use crate::units::{Degrees, Lux, Metres, PerMetre};

/// A planet's air, its ground and the sun that shines on it.
///
/// The presets' three channels are linear sRGB. Change one with struct update syntax:
///
/// ```
/// # use skylut::{Atmosphere, glam::Vec3};
/// let snowy = Atmosphere { ground_albedo: Vec3::splat(0.8), ..Atmosphere::EARTH_CLEAR };
/// assert!(snowy.validate().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Atmosphere {
    /// The planet's radius: 100 to 20,000 km.
    pub planet_radius: Metres,
    /// Where the air ends, above the ground: 10 to 1,000 km.
    pub height: Metres,
    /// The share of light that the ground reflects: 0 to 1.
    pub ground_albedo: Vec3,
    /// Sunlight above the air, on a surface that faces it: up to 10⁷ lux.
    pub sunlight: Lux,
    /// The angular radius of the sun's disc: 0.01° to 5°.
    pub sun_radius: Degrees,
    /// The gas, which makes the sky blue.
    pub rayleigh: Rayleigh,
    /// Droplets and dust, which make haze and the glow around the sun.
    pub mie: Mie,
    /// An absorbing layer, which keeps the zenith blue at dusk.
    pub ozone: Ozone,
}

/// Scattering by gas, which thins exponentially with height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rayleigh {
    /// At ground level: up to 0.01/m.
    pub scattering: PerMetre,
    /// The rise over which density falls by a factor e: 100 m to 100 km.
    pub scale_height: Metres,
}

/// Scattering and absorption by aerosol, which thins exponentially with height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mie {
    /// At ground level: up to 0.01/m.
    pub scattering: PerMetre,
    /// At ground level: up to 0.01/m. Extinction is scattering plus absorption.
    pub absorption: PerMetre,
    /// The rise over which density falls by a factor e: 100 m to 100 km.
    pub scale_height: Metres,
    /// `g` of the Cornette-Shanks phase function for each channel: -0.95 to 0.95.
    pub asymmetry: Vec3,
}

/// An absorbing layer whose density falls linearly on either side of a peak.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ozone {
    /// At the peak: up to 0.01/m.
    pub absorption: PerMetre,
    /// The height of the peak: up to 1,000 km.
    pub peak: Metres,
    /// From the peak to where the layer ends: 100 m to 1,000 km.
    pub half_width: Metres,
}

impl Ozone {
    /// No such layer.
    pub const NONE: Self = Self { absorption: PerMetre(Vec3::ZERO), ..Self::EARTH };

    const EARTH: Self = Self {
        absorption: PerMetre(Vec3::new(2.7e-6, 1.9e-6, 0.1e-6)),
        peak: Metres(25e3),
        half_width: Metres(15e3),
    };
}

impl Atmosphere {
    /// Clean sea air, with an aerosol optical depth of 0.04, over a planet of average brightness.
    pub const EARTH_CLEAR: Self = Self {
        planet_radius: Metres(6360e3),
        height: Metres(100e3),
        ground_albedo: Vec3::new(0.26, 0.3, 0.34),
        sunlight: Lux(Vec3::new(128e3, 128e3, 131e3)),
        sun_radius: Degrees(0.267),
        rayleigh: Rayleigh {
            scattering: PerMetre(Vec3::new(6.0e-6, 13.4e-6, 28e-6)),
            scale_height: Metres(8e3),
        },
        mie: Mie {
            scattering: PerMetre(Vec3::new(24e-6, 30e-6, 36e-6)),
            absorption: PerMetre(Vec3::splat(0.6e-6)),
            scale_height: Metres(1.2e3),
            asymmetry: Vec3::splat(0.66),
        },
        ozone: Ozone::EARTH,
    };

    /// A humid summer day, with an aerosol optical depth of 0.28.
    pub const EARTH_HAZY: Self = Self {
        mie: Mie {
            scattering: PerMetre(Vec3::new(150e-6, 175e-6, 215e-6)),
            absorption: PerMetre(Vec3::new(10e-6, 11e-6, 13e-6)),
            scale_height: Metres(1.5e3),
            asymmetry: Vec3::splat(0.7),
        },
        ..Self::EARTH_CLEAR
    };

    /// Thin gas and red dust: a butterscotch day and a blue sunset. Tuned by eye.
    pub const MARS: Self = Self {
        planet_radius: Metres(3390e3),
        height: Metres(100e3),
        ground_albedo: Vec3::new(0.3, 0.17, 0.09),
        sunlight: Lux(Vec3::new(55e3, 55e3, 57e3)),
        sun_radius: Degrees(0.175),
        rayleigh: Rayleigh {
            scattering: PerMetre(Vec3::new(0.1e-6, 0.2e-6, 0.45e-6)),
            scale_height: Metres(11e3),
        },
        mie: Mie {
            scattering: PerMetre(Vec3::new(40e-6, 33e-6, 26e-6)),
            absorption: PerMetre(Vec3::new(2e-6, 6e-6, 11e-6)),
            scale_height: Metres(11e3),
            asymmetry: Vec3::new(0.6, 0.68, 0.78),
        },
        ozone: Ozone::NONE,
    };

    /// Checks every field against its documented range.
    pub fn validate(&self) -> Result<(), InputError> {
        let Self { rayleigh, mie, ozone, .. } = self;
        within("planet_radius", self.planet_radius.0, 100e3..=20_000e3)?;
        within("height", self.height.0, 10e3..=1000e3)?;
        all_within("ground_albedo", self.ground_albedo, 0.0..=1.0)?;
        all_within("sunlight", self.sunlight.0, 0.0..=1e7)?;
        within("sun_radius", self.sun_radius.0, 0.01..=5.0)?;
        all_within("rayleigh.scattering", rayleigh.scattering.0, 0.0..=0.01)?;
        within("rayleigh.scale_height", rayleigh.scale_height.0, 100.0..=100e3)?;
        all_within("mie.scattering", mie.scattering.0, 0.0..=0.01)?;
        all_within("mie.absorption", mie.absorption.0, 0.0..=0.01)?;
        within("mie.scale_height", mie.scale_height.0, 100.0..=100e3)?;
        all_within("mie.asymmetry", mie.asymmetry, -0.95..=0.95)?;
        all_within("ozone.absorption", ozone.absorption.0, 0.0..=0.01)?;
        within("ozone.peak", ozone.peak.0, 0.0..=1000e3)?;
        within("ozone.half_width", ozone.half_width.0, 100.0..=1000e3)
    }
}

impl Default for Atmosphere {
    fn default() -> Self {
        Self::EARTH_CLEAR
    }
}
