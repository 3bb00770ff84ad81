//! The air against closed forms, and against what everyone has seen.

use std::f32::consts::PI;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skylut::glam::Vec3;
use skylut::*;

use crate::rig::*;

const EARTH: Atmosphere = Atmosphere::EARTH_CLEAR;

#[test]
fn sunlight_follows_beer_lambert_overhead_and_chapman_at_the_horizon() {
    let mut rig = rig();
    rig.sky.set_atmosphere(Atmosphere { ozone: Ozone::NONE, ..EARTH }).unwrap();
    let layers = [
        (EARTH.rayleigh.scattering.0, EARTH.rayleigh.scale_height.0),
        (EARTH.mie.scattering.0 + EARTH.mie.absorption.0, EARTH.mie.scale_height.0),
    ];
    let grazing =
        |h: f32| (PI / 2.0 * EARTH.planet_radius.0 * h).sqrt() * (1.0 + 0.375 * h / 6360e3);
    let overhead: Vec3 = layers.iter().map(|&(extinction, h)| extinction * h).sum();
    let level: Vec3 = layers.iter().map(|&(extinction, h)| extinction * grazing(h)).sum();
    for (sun_elevation, depth) in [(90.0, overhead), (0.0, level)] {
        let found = rig.set(bare(sun_elevation)).at(Vec3::Y);
        assert_close(
            found.light_colour * PI / found.exposure,
            EARTH.sunlight.0 * (-depth).exp(),
            0.01,
        );
    }
}

#[test]
fn thin_gas_gives_rayleighs_single_scattering() {
    let scattering = Vec3::new(1e-8, 2e-8, 4e-8);
    let mut rig = rig();
    let none = PerMetre(Vec3::ZERO);
    let thin = Atmosphere {
        ground_albedo: Vec3::ZERO,
        rayleigh: Rayleigh { scattering: PerMetre(scattering), ..EARTH.rayleigh },
        mie: Mie { scattering: none, absorption: none, ..EARTH.mie },
        ozone: Ozone::NONE,
        ..EARTH
    };
    rig.sky.set_atmosphere(thin).unwrap();
    let conditions = Conditions { exposure: Exposure::Fixed(0.1), ..bare(35.0) };
    rig.set(conditions);
    for view in [Vec3::Y, towards(40.0, 100.0), towards(50.0, 200.0), towards(45.0, -90.0)] {
        let phase = 3.0 / (16.0 * PI) * (1.0 + view.dot(conditions.sun).powi(2));
        let exact = EARTH.sunlight.0 * scattering * 8000.0 / view.y * phase;
        assert_close(rig.at(view).radiance * 10.0, exact, 0.015);
    }
}

#[test]
fn air_that_absorbs_nothing_over_a_white_ground_returns_the_suns_energy() {
    // All the light that comes in must leave again, so the ground is as bright as bare snow would
    // be. Single scattering alone would lose a tenth of the blue.
    let mut rig = rig();
    let none = PerMetre(Vec3::ZERO);
    let mie = Mie { scattering: none, absorption: none, ..EARTH.mie };
    let white = Atmosphere { ground_albedo: Vec3::ONE, mie, ozone: Ozone::NONE, ..EARTH };
    rig.sky.set_atmosphere(white).unwrap();
    let found = rig.set(bare(40.0)).at(Vec3::Y);
    let sine = towards(40.0, 0.0).y;
    let ground = (Vec3::from(found.light_colour) * sine + found.ambient) * PI / found.exposure;
    assert_close(ground, EARTH.sunlight.0 * sine, 0.04);
}

#[test]
fn noon_is_as_bright_as_the_real_one() {
    let found = rig().set(bare(60.0)).at(Vec3::Y);
    let lux = |colour: Vec3| luminance(colour) * PI / found.exposure;
    assert!((95e3..115e3).contains(&lux(found.light_colour.into())), "{found:?}");
    assert!((8e3..20e3).contains(&lux(found.ambient)), "{found:?}");
}

#[test]
fn the_morning_horizon_is_pale_blue_not_brown() {
    let mut rig = rig();
    rig.set(bare(35.0));
    for azimuth in [0.0, 180.0, 225.0, 270.0] {
        for elevation in [0.0, 1.0, 3.0] {
            let low = rig.at(towards(elevation, azimuth)).radiance;
            assert!(low.z > low.x, "{low} at {elevation}°, {azimuth}°");
            assert!(luminance(low) > 2.0 * luminance(rig.at(Vec3::Y).radiance));
        }
    }
}

#[test]
fn dusk_is_red_in_the_west_and_blue_overhead() {
    let mut rig = rig();
    rig.set(bare(-4.0));
    let (west, zenith) = (rig.at(towards(1.0, 90.0)).radiance, rig.at(Vec3::Y).radiance);
    assert!(west.x > 3.0 * west.z && zenith.z > 2.0 * zenith.x, "{west} and {zenith}");
}

#[test]
fn haze_pales_the_sky_and_mars_has_its_colours_reversed() {
    let mut rig = rig();
    let mut blueness = |atmosphere, sun, view| {
        rig.sky.set_atmosphere(atmosphere).unwrap();
        let colour = rig.set(bare(sun)).at(view).radiance;
        colour.z / colour.x
    };
    let high = towards(45.0, 270.0);
    assert!(blueness(Atmosphere::EARTH_HAZY, 45.0, high) < 0.7 * blueness(EARTH, 45.0, high));
    assert!(blueness(Atmosphere::MARS, 45.0, high) < 0.6);
    assert!(blueness(Atmosphere::MARS, 3.0, towards(6.0, 90.0)) > 1.1);
}

/// Both ends of a range as often as its inside, which is spread over the decades.
fn extremes(low: f32, high: f32) -> impl Strategy<Value = f32> {
    let least = low.max(high * 1e-6);
    prop_oneof![
        Just(low),
        Just(high),
        (0f32..1.0).prop_map(move |t| least * (high / least).powf(t))
    ]
}

prop_compose! {
    fn any_atmosphere()(
        radius in extremes(100e3, 20_000e3),
        height in extremes(10e3, 1000e3),
        albedo in extremes(0.0, 1.0),
        sunlight in extremes(0.0, 1e7),
        coefficients in proptest::array::uniform4(extremes(0.0, 0.01)),
        scale_heights in proptest::array::uniform2(extremes(100.0, 100e3)),
        asymmetry in -0.95f32..=0.95,
    ) -> Atmosphere {
        let [gas, scattering, absorption, ozone] = coefficients.map(|c| PerMetre(Vec3::splat(c)));
        let [gas_height, scale_height] = scale_heights.map(Metres);
        Atmosphere {
            planet_radius: Metres(radius),
            height: Metres(height),
            ground_albedo: Vec3::splat(albedo),
            sunlight: Lux(Vec3::splat(sunlight)),
            rayleigh: Rayleigh { scattering: gas, scale_height: gas_height },
            mie: Mie { scattering, absorption, scale_height, asymmetry: Vec3::splat(asymmetry) },
            ozone: Ozone { absorption: ozone, ..EARTH.ozone },
            ..EARTH
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        max_shrink_iters: 16,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn every_valid_atmosphere_gives_finite_light(
        atmosphere in any_atmosphere(),
        sun in -30f32..=90.0,
        fixed in proptest::option::of(extremes(1e-9, 1e4)),
    ) {
        let mut rig = rig();
        rig.sky.set_atmosphere(atmosphere).unwrap();
        let exposure = fixed.map_or(Exposure::default(), Exposure::Fixed);
        rig.set(Conditions { exposure, ..Conditions::new(towards(sun, 90.0)) });
        let readings = rig.read(&sphere(64), 0.3);
        let lit = readings.iter().flat_map(|r| [r.radiance, r.ambient, r.reflection.into(), r.hazed_white.into()]);
        for colour in lit.chain(rig.draw(towards(20.0, 90.0), 120.0)) {
            prop_assert!(colour.is_finite() && colour.min_element() >= 0.0, "{colour}");
        }
    }
}
