//! The byte layouts of `bindings.wgsl`, and how public values turn into them.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::atmosphere::Atmosphere;
use crate::conditions::Conditions;
use crate::exposure::{Filter, metered_white};
use crate::units::elevation;

/// The size of `SkyLight`: a [`Known`], then what the GPU works out.
pub(crate) const SKY_LIGHT_BYTES: u64 = 240;

/// The zenith of a moonless night in cd/m²: three times the real glow, and blue as the eye sees it.
const AIRGLOW: Vec3 = Vec3::new(2.2e-4, 3.8e-4, 8.5e-4);

/// The moon is drawn no brighter than this many whites, or night's exposure would burn out its face.
const MOON_LIMIT: f32 = 1.1;

// Sun elevations, in degrees, at which the night takes over.
const GROUND_LOSES_SUN: f32 = -1.0;
const CLOUDS_LOSE_SUN: f32 = -8.0;
const AIR_LOSES_SUN: f32 = -30.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Air {
    rayleigh_scattering: Vec3,
    rayleigh_height: f32,
    mie_scattering: Vec3,
    mie_height: f32,
    mie_extinction: Vec3,
    ground_radius: f32,
    mie_asymmetry: Vec3,
    top_radius: f32,
    ozone_absorption: Vec3,
    ozone_peak: f32,
    ground_albedo: Vec3,
    ozone_half_width: f32,
}

impl Air {
    pub fn new(atmosphere: &Atmosphere) -> Self {
        let Atmosphere { rayleigh, mie, ozone, .. } = atmosphere;
        Self {
            rayleigh_scattering: rayleigh.scattering.per_km(),
            rayleigh_height: rayleigh.scale_height.km(),
            mie_scattering: mie.scattering.per_km(),
            mie_height: mie.scale_height.km(),
            mie_extinction: mie.scattering.per_km() + mie.absorption.per_km(),
            ground_radius: atmosphere.planet_radius.km(),
            mie_asymmetry: mie.asymmetry,
            top_radius: atmosphere.planet_radius.km() + atmosphere.height.km(),
            ozone_absorption: ozone.absorption.per_km(),
            ozone_peak: ozone.peak.km(),
            ground_albedo: atmosphere.ground_albedo,
            ozone_half_width: ozone.half_width.km(),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub(crate) struct Light {
    pub direction: Vec3,
    angular_radius: f32,
    irradiance: Vec3,
    glows: u32,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub(crate) struct Frame {
    sun: Light,
    moon: Light,
    pub key: Light,
    cloud_light: Light,
    stars_from_world: [Vec4; 3],
    airglow: Vec3,
    pub exposure: f32,
    cumulus_offset: Vec2,
    cirrus_offset: Vec2,
    cumulus_cover: f32,
    cumulus_base: f32,
    cirrus_cover: f32,
    cirrus_height: f32,
    shadow_strength: f32,
    moon_lit: f32,
    starlight: f32,
    twinkle_phase: f32,
    filter_strength: f32,
    filter_onset: f32,
    filter_gain: f32,
    moon_radiance: f32,
    near_albedo: Vec3,
    cumulus_threshold: f32,
}

impl Frame {
    /// `conditions` must have been checked.
    pub fn new(atmosphere: &Atmosphere, conditions: &Conditions) -> Self {
        let Conditions { clouds, time, .. } = *conditions;
        let white = metered_white(atmosphere, conditions);
        let exposure = conditions.exposure.factor(white);
        let shown_white = exposure * white / PI;
        let filter = Filter::new(white);
        let sun_degrees = elevation(conditions.sun).0;
        let sun = Light {
            direction: conditions.sun,
            angular_radius: atmosphere.sun_radius.radians(),
            irradiance: atmosphere.sunlight.0 * exposure,
            glows: (sun_degrees > AIR_LOSES_SUN).into(),
        };
        let no_moon = Light { direction: Vec3::Y, ..Light::zeroed() };
        let moon = conditions.moon.map_or(no_moon, |moon| Light {
            direction: moon.direction,
            angular_radius: moon.radius.radians(),
            irradiance: moon.light().0 * exposure,
            glows: (moon.light().luminous() > 1e-4 * white && moon.direction.y > -0.25).into(),
        });
        // The moon fades in after the sun has gone, so that the change-over never shows.
        let sun_or_moon = |last: f32| {
            let risen = ((last - sun_degrees) / 2.0).min(1.0);
            if risen > 0.0 { Light { irradiance: moon.irradiance * risen, ..moon } } else { sun }
        };
        // Stars keep one brightness through the night, whatever the moon does to the exposure.
        let starlight = ((1.0 / white).min(1.0) - 0.002).max(0.0) * shown_white;
        Self {
            sun,
            moon,
            key: sun_or_moon(GROUND_LOSES_SUN),
            cloud_light: sun_or_moon(CLOUDS_LOSE_SUN),
            stars_from_world: padded(Mat3::from_quat(conditions.stars.inverse())),
            airglow: AIRGLOW * exposure,
            exposure,
            cumulus_offset: clouds.cumulus.drift_km(time),
            cirrus_offset: clouds.cirrus.drift_km(time),
            cumulus_cover: clouds.cumulus.cover,
            cumulus_threshold: cumulus_threshold(clouds.cumulus.cover),
            near_albedo: conditions.near_albedo.unwrap_or(atmosphere.ground_albedo),
            cumulus_base: clouds.cumulus.altitude.km(),
            cirrus_cover: clouds.cirrus.cover,
            cirrus_height: clouds.cirrus.altitude.km(),
            shadow_strength: clouds.shadow,
            moon_lit: conditions.moon.map_or(0.0, |moon| moon.lit),
            starlight,
            twinkle_phase: (time.0 / 60.0).fract() * TAU,
            filter_strength: conditions.graduated_filter,
            filter_onset: shown_white * filter.onset,
            filter_gain: filter.gain,
            moon_radiance: (conditions.moon.map_or(0.0, |moon| moon.radiance()) * exposure)
                .min(MOON_LIMIT * shown_white),
        }
    }

    /// All that the sky-view tables depend on, besides the air.
    pub fn sky_view_inputs(&self) -> [Option<f32>; 2] {
        [self.sun, self.moon].map(|light| (light.glows != 0).then_some(light.direction.y))
    }

    /// All that the domes and the ambient light depend on, besides the air.
    pub fn lighting_inputs(&self) -> Self {
        Self { stars_from_world: Zeroable::zeroed(), twinkle_phase: 0.0, ..*self }
    }
}

/// What shaders need that takes no table.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Known {
    direction: Vec3,
    exposure: f32,
    extinction_per_m: Vec3,
    shadow_strength: f32,
    shadow_origin_km: Vec2,
    shadow_slant: Vec2,
    shadow_threshold: f32,
    dusk: f32,
    padding: [f32; 2],
}

impl Known {
    pub fn new(Atmosphere { rayleigh, mie, .. }: &Atmosphere, frame: &Frame) -> Self {
        /// Above their base, where cumulus are widest.
        const WAIST_KM: f32 = 0.2;
        let key = frame.key.direction;
        let slant = key.xz() / key.y.max(0.1);
        // A low light would sweep shadows over the ground at absurd speed, so they fade out first.
        let high = ((key.y - 0.05) / 0.2).clamp(0.0, 1.0);
        Self {
            direction: key,
            exposure: frame.exposure,
            extinction_per_m: rayleigh.scattering.0 + mie.scattering.0 + mie.absorption.0,
            shadow_strength: frame.shadow_strength * high * f32::from(frame.cumulus_cover > 0.0),
            shadow_origin_km: slant * (frame.cumulus_base + WAIST_KM) - frame.cumulus_offset,
            shadow_slant: slant,
            shadow_threshold: frame.cumulus_threshold,
            dusk: (0.5 - frame.sun.direction.y / 0.06).clamp(0.0, 1.0),
            padding: [0.0; 2],
        }
    }
}

/// The value of the weather map above which cumulus grows. The map's values are near logistic.
fn cumulus_threshold(cover: f32) -> f32 {
    let cover = cover.clamp(1e-4, 0.997);
    0.52 - 0.075 * (cover / (1.0 - cover)).ln()
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Camera {
    pub ray_from_device: [Vec4; 3],
    pub cloud_size: Vec2,
    pub pixel_angle: f32,
    pub cloud_pixel_angle: f32,
}

/// The columns of a WGSL `mat3x3f`.
pub(crate) fn padded(matrix: Mat3) -> [Vec4; 3] {
    [0, 1, 2].map(|column| matrix.col(column).extend(0.0))
}

#[cfg(test)]
mod tests {
    use testkit::{Shader, assert_layout};

    use super::*;
    use crate::panorama::LIGHT_COLOUR_OFFSET;
    use crate::shaders::BACKGROUND;

    #[test]
    fn rust_and_wgsl_agree_on_layouts() {
        let shader = Shader::validate(BACKGROUND.label, BACKGROUND.wgsl);
        assert_layout!(
            shader,
            "Air",
            Air {
                rayleigh_scattering,
                rayleigh_height,
                mie_scattering,
                mie_height,
                mie_extinction,
                ground_radius,
                mie_asymmetry,
                top_radius,
                ozone_absorption,
                ozone_peak,
                ground_albedo,
                ozone_half_width
            }
        );
        assert_layout!(shader, "Light", Light { direction, angular_radius, irradiance, glows });
        assert_layout!(
            shader,
            "Frame",
            Frame {
                sun,
                moon,
                key,
                cloud_light,
                stars_from_world,
                airglow,
                exposure,
                cumulus_offset,
                cirrus_offset,
                cumulus_cover,
                cumulus_base,
                cirrus_cover,
                cirrus_height,
                shadow_strength,
                moon_lit,
                starlight,
                twinkle_phase,
                filter_strength,
                filter_onset,
                filter_gain,
                moon_radiance,
                near_albedo,
                cumulus_threshold
            }
        );
        assert_layout!(
            shader,
            "View",
            Camera { ray_from_device, cloud_size, pixel_angle, cloud_pixel_angle }
        );
        assert_layout!(
            shader,
            "SkyKnown",
            Known {
                direction,
                exposure,
                extinction_per_m,
                shadow_strength,
                shadow_origin_km,
                shadow_slant,
                shadow_threshold,
                dusk
            }
        );
        let (size, members) = shader.layout("SkyLight");
        assert_eq!(size as u64, SKY_LIGHT_BYTES);
        assert!(members.contains(&("colour", LIGHT_COLOUR_OFFSET as usize)));
    }
}
