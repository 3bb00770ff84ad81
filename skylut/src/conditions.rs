//! What changes from frame to frame: sun, moon, stars, clouds and exposure.

use glam::{Quat, Vec2, Vec3};

use crate::error::{InputError, all_within, unit, within};
use crate::exposure::Exposure;
use crate::units::{Degrees, Lux, Metres, Seconds, direction, elevation};

/// The state of the sky for one frame. [`DayCycle::at`](crate::DayCycle::at) makes one from an hour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conditions {
    /// Towards the sun, in world space with y up. Any length but zero.
    pub sun: Vec3,
    /// The moon, if there is one.
    pub moon: Option<Moon>,
    /// Turns the stars' frame, whose +y is the celestial pole, into the world's.
    pub stars: Quat,
    /// The clouds.
    pub clouds: Clouds,
    /// The albedo of the ground around the viewer, 0 to 1, if it differs from the planet's. It
    /// colours what lies below the horizon, and so the light that bounces up from it.
    pub near_albedo: Option<Vec3>,
    /// The clock by which clouds drift and stars twinkle: within ±10⁹ s.
    pub time: Seconds,
    /// How light is scaled for the picture.
    pub exposure: Exposure,
    /// How far the sky is evened out so that one exposure suits it and the ground, as by a
    /// photographer's graduated filter: 0 (physical) to 1. It holds back the night sky and a low
    /// sun's glare, and lifts the blue of noon by half a stop. It changes the background,
    /// reflections and haze, never ambient light, key light or an export.
    pub graduated_filter: f32,
}

impl Conditions {
    /// Fair weather with the sun towards `sun`, and automatic exposure. As the sun sets, a gibbous
    /// moon fades in above the west-north-west: a stage moon, nearer the sun than one so full
    /// can be. [`DayCycle`](crate::DayCycle) gives a true one.
    pub fn new(sun: Vec3) -> Self {
        let moon = Moon::new(direction(Degrees(24.0), Degrees(116.0)), 0.85);
        let dusk = (-elevation(sun).0 / 6.0).min(1.0);
        let full_light = Lux(moon.full_light.0 * dusk.powi(3));
        Self {
            sun,
            moon: (dusk > 0.0).then_some(Moon { full_light, ..moon }),
            // The Milky Way rises from the south-west.
            stars: Quat::from_xyzw(-0.209, 0.180, 0.525, 0.805).normalize(),
            clouds: Clouds::FAIR,
            near_albedo: None,
            time: Seconds(0.0),
            exposure: Exposure::default(),
            graduated_filter: 1.0,
        }
    }

    /// Checks every field, and makes directions and rotations unit length.
    pub(crate) fn checked(mut self) -> Result<Self, InputError> {
        self.sun = unit("sun", self.sun)?;
        if let Some(moon) = &mut self.moon {
            moon.direction = unit("moon.direction", moon.direction)?;
            within("moon.lit", moon.lit, 0.0..=1.0)?;
            within("moon.radius", moon.radius.0, 0.01..=10.0)?;
            all_within("moon.full_light", moon.full_light.0, 0.0..=1e4)?;
        }
        within("stars.length()", self.stars.length(), 0.5..=2.0)?;
        self.stars = self.stars.normalize();
        all_within("near_albedo", self.near_albedo.unwrap_or_default(), 0.0..=1.0)?;
        within("time", self.time.0, -1e9..=1e9)?;
        within("graduated_filter", self.graduated_filter, 0.0..=1.0)?;
        self.clouds.validate()?;
        self.exposure.validate()?;
        Ok(self)
    }
}

/// A moon, which lights the night. Its lit side faces the sun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moon {
    /// Towards it. Any length but zero.
    pub direction: Vec3,
    /// The share of its disc that is lit: 0 when new, 1 when full.
    pub lit: f32,
    /// The angular radius at which it is drawn, 0.01° to 10°. This does not change its light.
    pub radius: Degrees,
    /// Its light above the air when full: up to 10⁴ lux.
    pub full_light: Lux,
}

impl Moon {
    /// Earth's moon as people remember it: as bright as the real one, but four times as wide, and
    /// with the blue cast that night vision gives its light.
    pub fn new(direction: Vec3, lit: f32) -> Self {
        Self { direction, lit, radius: Degrees(1.05), full_light: Lux(Vec3::new(0.21, 0.31, 0.54)) }
    }

    /// Its face in cd/m², were it the size of Earth's moon.
    pub(crate) fn radiance(&self) -> f32 {
        const SOLID_ANGLE_SR: f32 = 6.4e-5;
        self.full_light.luminous() / SOLID_ANGLE_SR
    }

    /// Its light in this phase. A half moon gives only 9 % of a full one's (Allen's phase law).
    pub(crate) fn light(&self) -> Lux {
        let phase = (2.0 * self.lit - 1.0).acos().to_degrees();
        let magnitudes = 0.026 * phase + 4e-9 * phase.powi(4);
        Lux(self.full_light.0 * 10f32.powf(-0.4 * magnitudes))
    }
}

/// Two layers of cloud, which drift with the wind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clouds {
    /// Low heaped clouds, up to 1.3 km thick. They shade the ground.
    pub cumulus: CloudLayer,
    /// High thin streaks, which keep the sunset longest.
    pub cirrus: CloudLayer,
    /// The share of the key light that a cumulus takes from the ground below it: 0 to 1.
    pub shadow: f32,
}

/// One layer of cloud. It has moved by `offset_m + wind_m_per_s * time`.
///
/// Changing the wind late on makes the clouds jump. For a wind that varies, leave it at zero and
/// add each frame's travel to the offset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CloudLayer {
    /// Roughly the share of the sky that it covers: 0 to 1.
    pub cover: f32,
    /// The height of its base: 200 m to 20 km.
    pub altitude: Metres,
    /// Its velocity along x and z: up to 10⁴ m/s.
    pub wind_m_per_s: Vec2,
    /// Its place along x and z at time zero: up to 10⁹ m.
    pub offset_m: Vec2,
}

impl Clouds {
    /// No clouds.
    pub const NONE: Self = Self::with_cover(0.0, 0.0);
    /// Scattered cumulus under a few streaks of cirrus.
    pub const FAIR: Self = Self::with_cover(0.26, 0.4);

    /// The usual heights and winds, with each layer's cover from 0 to 1.
    pub const fn with_cover(cumulus: f32, cirrus: f32) -> Self {
        Self {
            cumulus: CloudLayer {
                cover: cumulus,
                altitude: Metres(1300.0),
                wind_m_per_s: Vec2::new(11.0, -5.0),
                offset_m: Vec2::new(15_400.0, -7000.0),
            },
            cirrus: CloudLayer {
                cover: cirrus,
                altitude: Metres(8000.0),
                wind_m_per_s: Vec2::new(30.0, 12.0),
                offset_m: Vec2::new(42_000.0, 16_800.0),
            },
            shadow: 0.5,
        }
    }

    fn validate(&self) -> Result<(), InputError> {
        let Self { cumulus, cirrus, shadow } = self;
        within("clouds.cumulus.cover", cumulus.cover, 0.0..=1.0)?;
        within("clouds.cumulus.altitude", cumulus.altitude.0, 200.0..=20e3)?;
        within("clouds.cumulus.wind_m_per_s", cumulus.wind_m_per_s.length(), 0.0..=1e4)?;
        within("clouds.cumulus.offset_m", cumulus.offset_m.length(), 0.0..=1e9)?;
        within("clouds.cirrus.cover", cirrus.cover, 0.0..=1.0)?;
        within("clouds.cirrus.altitude", cirrus.altitude.0, 200.0..=20e3)?;
        within("clouds.cirrus.wind_m_per_s", cirrus.wind_m_per_s.length(), 0.0..=1e4)?;
        within("clouds.cirrus.offset_m", cirrus.offset_m.length(), 0.0..=1e9)?;
        within("clouds.shadow", *shadow, 0.0..=1.0)
    }
}

impl CloudLayer {
    /// How far it has drifted, wrapped where both layers' patterns repeat so that precision lasts.
    pub(crate) fn drift_km(&self, time: Seconds) -> Vec2 {
        const REPEAT_KM: f64 = 192.0;
        let along = |axis: usize| {
            let travel = f64::from(self.wind_m_per_s[axis]) * f64::from(time.0);
            ((f64::from(self.offset_m[axis]) + travel) / 1000.0 % REPEAT_KM) as f32
        };
        if self.cover > 0.0 { Vec2::new(along(0), along(1)) } else { Vec2::ZERO }
    }
}
