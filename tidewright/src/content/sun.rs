//! Where the sun stands. It dries the sand, so its trigonometry goes through `libm`.

use glam::Vec3;
use libm::{asinf, atan2f, cosf, sinf};

use crate::noise::lerp;

/// The sun's place in the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Degrees above the horizon.
    pub elevation: f32,
    /// Degrees round the horizon: 90 is out to sea, 180 is along +x, 270 is over the dunes.
    pub azimuth: f32,
}

impl Sun {
    /// A summer's day on a west-facing coast: up at about 05:40, 66° high, down at about 19:05.
    pub fn at_hour(hour: f32) -> Self {
        let (latitude, declination) = (38.0_f32.to_radians(), 14.0_f32.to_radians());
        let angle = ((hour - 12.36) * 15.0).to_radians();
        let meridian = cosf(declination) * cosf(angle);
        let up = sinf(latitude) * sinf(declination) + cosf(latitude) * meridian;
        let north = cosf(latitude) * sinf(declination) - sinf(latitude) * meridian;
        let west = cosf(declination) * sinf(angle);
        Self { elevation: asinf(up).to_degrees(), azimuth: atan2f(west, north).to_degrees() }
    }

    /// The unit vector toward the sun.
    pub fn direction(self) -> Vec3 {
        let (elevation, azimuth) = (self.elevation.to_radians(), self.azimuth.to_radians());
        Vec3::new(
            -cosf(azimuth) * cosf(elevation),
            sinf(elevation),
            sinf(azimuth) * cosf(elevation),
        )
    }

    pub(crate) fn toward(self, other: Self, share: f32) -> Self {
        Self {
            elevation: lerp(self.elevation, other.elevation, share),
            azimuth: lerp(self.azimuth, other.azimuth, share),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Sun;

    #[test]
    fn the_sun_rises_over_the_dunes_and_sets_over_the_sea() {
        let (dawn, noon, dusk) = (Sun::at_hour(5.63), Sun::at_hour(12.36), Sun::at_hour(19.08));
        assert!(dawn.elevation.abs() < 1.0 && dawn.direction().z < -0.9, "{dawn:?}");
        assert!((noon.elevation - 66.0).abs() < 0.1, "{noon:?}");
        assert!(dusk.elevation.abs() < 1.0 && dusk.direction().z > 0.9, "{dusk:?}");
    }
}
