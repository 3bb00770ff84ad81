//! The functions of `wgsl::LIGHTING`, and the exposure.

use skylut::glam::Vec3;
use skylut::*;

use crate::rig::*;

#[test]
fn ambient_light_is_the_cosine_integral_of_the_sky() {
    let mut rig = rig();
    let directions = sphere(4096);
    for sun in [50.0, 5.0, -4.0] {
        let sky = rig.set(Conditions { clouds: Clouds::FAIR, ..bare(sun) }).read(&directions, 0.0);
        for normal in sphere(12) {
            let lit = sky
                .iter()
                .zip(&directions)
                .map(|(r, d)| luminance(r.reflection) * d.dot(normal).max(0.0));
            let exact = lit.sum::<f32>() * 4.0 / directions.len() as f32;
            let error = luminance(rig.at(normal).ambient) - exact;
            let scale = exact.max(luminance(rig.at(Vec3::Y).ambient));
            assert!(error.abs() < 0.12 * scale, "sun {sun}°, normal {normal}: {error} of {scale}");
        }
    }
}

#[test]
fn the_near_ground_bounces_its_own_colour_upward() {
    let mut rig = rig();
    let sand = Vec3::new(0.6, 0.45, 0.3);
    let lit = rig.set(Conditions { near_albedo: Some(sand), ..bare(50.0) }).at(Vec3::Y);
    let white = lit.ambient + Vec3::from(lit.light_colour) * lit.light_direction.y;
    assert_close(rig.at(Vec3::NEG_Y).radiance, sand * white, 0.02);
    assert_close(rig.at(Vec3::NEG_Y).ambient, sand * white, 0.05);
}

#[test]
fn a_mirror_shows_the_sky_and_roughness_blurs_it_without_losing_light() {
    let mut rig = rig();
    let upper = &sphere(2048)[..512];
    for reading in rig.set(bare(30.0)).read(upper, 0.0) {
        assert_close(reading.reflection, reading.radiance, 1e-3);
    }
    rig.set(Conditions { clouds: Clouds::with_cover(0.4, 0.5), ..bare(30.0) });
    let moments = [0.0, 0.25, 0.5, 0.75].map(|roughness| {
        let seen: Vec<_> =
            rig.read(upper, roughness).iter().map(|r| luminance(r.reflection)).collect();
        let mean = seen.iter().sum::<f32>() / 512.0;
        (mean, seen.iter().map(|value| (value - mean).powi(2)).sum::<f32>())
    });
    assert!(moments.is_sorted_by(|a, b| a.1 > b.1), "{moments:?}");
    assert!(moments.iter().all(|m| (m.0 / moments[0].0 - 1.0).abs() < 0.2), "{moments:?}");
}

#[test]
fn haze_starts_at_nothing_follows_the_air_and_ends_in_the_horizon() {
    let mut rig = rig();
    let level = towards(0.0, 200.0);
    let horizon = rig.set(Conditions::new(towards(25.0, 90.0))).at(level).radiance;
    let Atmosphere { rayleigh, mie, .. } = Atmosphere::EARTH_CLEAR;
    let extinction = rayleigh.scattering.0 + mie.scattering.0 + mie.absorption.0;
    for km in [0.0, 10.0, 2000.0] {
        let expected = horizon + (1.0 - horizon) * (-extinction * km * 1000.0).exp();
        assert_close(rig.read(&[level], km)[0].hazed_white, expected, 0.005);
    }
}

#[test]
fn nearby_haze_is_blue_after_sunset_even_against_a_red_horizon() {
    let mut rig = rig();
    let [near, far] = [2.0, 2000.0].map(|km| rig.set(bare(-5.0)).read(&[Vec3::Z], km)[0]);
    let Atmosphere { rayleigh, mie, .. } = Atmosphere::EARTH_CLEAR;
    let through = (-2000.0 * (rayleigh.scattering.0 + mie.scattering.0 + mie.absorption.0)).exp();
    let glow = Vec3::from(near.hazed_white) - through;
    assert!(glow.z > glow.x && far.radiance.x > 2.0 * far.radiance.z, "{glow} and {far:?}");
    assert_close(far.hazed_white, far.radiance, 0.005);
}

#[test]
fn the_cpu_knows_the_exposure_and_the_key_light() {
    let mut rig = rig();
    for (sun, key_is_sun) in [(40.0, true), (-0.5, true), (-13.0, false)] {
        let conditions = Conditions::new(towards(sun, 90.0));
        let found = rig.set(conditions).at(Vec3::Y);
        let key = if key_is_sun { conditions.sun } else { conditions.moon.unwrap().direction };
        assert_eq!(found.exposure, rig.sky.exposure());
        assert_eq!(Vec3::from(found.light_direction), rig.sky.light_direction());
        assert!(rig.sky.light_direction().abs_diff_eq(key, 1e-6));
    }
}

#[test]
fn the_ground_stays_readable_and_never_jumps_from_noon_to_midnight() {
    let mut rig = rig();
    let ground = |rig: &mut Rig, sun: f32| {
        let found = rig.set(Conditions::new(towards(sun, 90.0))).at(Vec3::Y);
        luminance(found.ambient) + luminance(found.light_colour) * found.light_direction.y.max(0.0)
    };
    let noon = ground(&mut rig, 60.0);
    assert!((0.9..1.25).contains(&noon), "sunlit white is {noon}");
    let mut last = ground(&mut rig, 11.0);
    for sun in (-22..=10).rev() {
        let white = ground(&mut rig, sun as f32);
        assert!((0.1..0.7).contains(&white), "white is {white} with the sun at {sun}°");
        assert!((white / last).ln().abs() < 0.25, "{last} became {white} at {sun}°");
        last = white;
    }
}

#[test]
fn the_key_light_is_dark_when_it_changes_over() {
    let mut rig = rig();
    let moon = Some(Moon::new(towards(60.0, 0.0), 1.0));
    for sun in [-0.99, -1.01] {
        let found = rig.set(Conditions { moon, ..bare(sun) }).at(Vec3::Y);
        assert!(found.light_colour.max_element() < 1e-4, "{found:?}");
    }
}

#[test]
fn a_stop_of_compensation_doubles_all_light() {
    let mut rig = rig();
    let [plain, brighter] = [0.0, 1.0].map(|compensation| {
        let exposure = Exposure::Auto { compensation };
        rig.set(Conditions { exposure, ..Conditions::new(towards(8.0, 90.0)) })
            .at(towards(15.0, 80.0))
    });
    assert_close(brighter.radiance, plain.radiance * 2.0, 0.005);
    assert_close(brighter.ambient, plain.ambient * 2.0, 0.005);
    assert_close(brighter.light_colour, plain.light_colour * 2.0, 0.005);
}

#[test]
fn the_graduated_filter_dims_the_glare_but_not_the_light_on_the_ground() {
    let mut rig = rig();
    let [plain, filtered] = [0.0, 1.0].map(|graduated_filter| {
        rig.set(Conditions { graduated_filter, ..bare(5.0) }).at(towards(8.0, 90.0))
    });
    assert!(luminance(filtered.radiance) < 0.5 * luminance(plain.radiance));
    assert_close(filtered.ambient, plain.ambient, 0.04);
    assert_eq!(filtered.light_colour, plain.light_colour);
}
