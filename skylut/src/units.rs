//! Quantities that are easy to mix up, and the angles of a direction.

use glam::Vec3;

/// An angle in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Degrees(pub f32);

impl Degrees {
    pub(crate) fn radians(self) -> f32 {
        self.0.to_radians()
    }
}

/// A time of day in hours after midnight. It wraps at 24.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Hours(pub f32);

/// A span of time in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Seconds(pub f32);

/// A length in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Metres(pub f32);

impl Metres {
    pub(crate) fn km(self) -> f32 {
        self.0 / 1000.0
    }
}

/// A coefficient of scattering or absorption for each colour channel, in 1/m.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PerMetre(pub Vec3);

impl PerMetre {
    pub(crate) fn per_km(self) -> Vec3 {
        self.0 * 1000.0
    }
}

/// Illuminance for each colour channel, in lux. Radiance then comes out in cd/m².
///
/// The model is linear, so three spectral irradiances in W/(m² nm) give W/(m² sr nm).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lux(pub Vec3);

impl Lux {
    pub(crate) fn luminous(self) -> f32 {
        self.0.dot(Vec3::new(0.2126, 0.7152, 0.0722))
    }
}

/// The unit vector at `elevation` above the horizon and `azimuth` from +x (south) towards +z (west).
pub fn direction(elevation: Degrees, azimuth: Degrees) -> Vec3 {
    let (y, level) = elevation.radians().sin_cos();
    let (z, x) = azimuth.radians().sin_cos();
    Vec3::new(level * x, y, level * z)
}

/// How far `direction` is above the horizon. It need not be a unit vector.
pub fn elevation(direction: Vec3) -> Degrees {
    Degrees(direction.y.atan2(direction.x.hypot(direction.z)).to_degrees())
}

/// The bearing of `direction` from +x (south) towards +z (west), between -180° and 180°.
pub fn azimuth(direction: Vec3) -> Degrees {
    Degrees(direction.z.atan2(direction.x).to_degrees())
}
