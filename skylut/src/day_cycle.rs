//! Where the sun, the moon and the stars stand at an hour of the day.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3};

use crate::conditions::{Conditions, Moon};
use crate::units::{Degrees, Hours, direction};

/// One day at one place. South is +x and west is +z, so the sun rises at -z and sets at +z.
///
/// ```
/// use skylut::{DayCycle, Degrees, Hours, elevation};
///
/// let equinox = DayCycle { latitude: Degrees(50.0), declination: Degrees(0.0), ..DayCycle::default() };
/// assert!((elevation(equinox.sun(Hours(12.0))).0 - 40.0).abs() < 0.01);
/// assert!(equinox.sun(Hours(18.0)).z > 0.999);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DayCycle {
    /// North of the equator; negative in the south.
    pub latitude: Degrees,
    /// The season: how far north of the equator the sun is, 23.4° in June and -23.4° in December.
    pub declination: Degrees,
    /// What the clock reads when the sun is highest.
    pub noon: Hours,
    /// The moon's place in its month: 0 is new, 0.25 first quarter and 0.5 full.
    pub moon_age: f32,
}

impl Default for DayCycle {
    /// Late spring at 38° north, with a waxing gibbous moon.
    fn default() -> Self {
        Self {
            latitude: Degrees(37.7),
            declination: Degrees(13.7),
            noon: Hours(12.0),
            moon_age: 0.38,
        }
    }
}

impl DayCycle {
    /// The unit vector towards the sun.
    pub fn sun(&self, hour: Hours) -> Vec3 {
        self.world_from_stars(hour) * direction(self.declination, Degrees(0.0))
    }

    /// The moon, which trails the sun by its age and is lit to match.
    pub fn moon(&self, hour: Hours) -> Moon {
        let lag = TAU * self.moon_age;
        let declination = Degrees(self.declination.0 * lag.cos());
        let place = direction(declination, Degrees(-lag.to_degrees()));
        Moon::new(self.world_from_stars(hour) * place, 0.5 - 0.5 * lag.cos())
    }

    /// Sun, moon and stars at `hour`, in fair weather.
    pub fn at(&self, hour: Hours) -> Conditions {
        Conditions {
            moon: Some(self.moon(hour)),
            stars: self.world_from_stars(hour),
            ..Conditions::new(self.sun(hour))
        }
    }

    /// The sky turns westward about a pole that stands in the north, as high as the latitude.
    fn world_from_stars(&self, hour: Hours) -> Quat {
        let hour_angle = TAU * ((hour.0 - self.noon.0) % 24.0) / 24.0;
        Quat::from_rotation_z(FRAC_PI_2 - self.latitude.radians())
            * Quat::from_rotation_y(-hour_angle)
    }
}
