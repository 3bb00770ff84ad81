//! The paths of the sun and the moon.

use skylut::glam::Vec3;
use skylut::*;

#[test]
fn the_sun_follows_the_almanacs_formula() {
    for (latitude, declination) in [(42.4f32, 21.3f32), (-33.9, -10.0), (0.0, 0.0), (80.0, 23.4)] {
        let day = DayCycle {
            latitude: Degrees(latitude),
            declination: Degrees(declination),
            ..Default::default()
        };
        let (latitude, declination) = (latitude.to_radians(), declination.to_radians());
        for hour in 0..48 {
            let angle = (15.0 * (hour as f32 - 12.0)).to_radians();
            let up = latitude.sin() * declination.sin()
                + latitude.cos() * declination.cos() * angle.cos();
            let sun = day.sun(Hours(hour as f32));
            assert!(
                (sun.y - up).abs() < 1e-5 && (sun.z - declination.cos() * angle.sin()).abs() < 1e-5
            );
        }
    }
}

#[test]
fn the_default_day_rises_at_minus_z_stands_south_and_sets_at_plus_z() {
    let day = DayCycle { noon: Hours(12.36), ..Default::default() };
    let [dawn, noon, dusk] = [5.63, 12.36, 19.08].map(|hour| day.sun(Hours(hour)));
    assert!(elevation(dawn).0.abs() < 0.2 && dawn.z < -0.9);
    assert!((elevation(noon).0 - 66.0).abs() < 0.1 && azimuth(noon).0.abs() < 0.1);
    assert!(elevation(dusk).0.abs() < 0.2 && dusk.z > 0.9);
}

#[test]
fn a_full_moon_is_opposite_the_sun_and_a_first_quarter_is_highest_at_dusk() {
    let aged = |moon_age| DayCycle { moon_age, ..Default::default() };
    let full = aged(0.5).at(Hours(22.0));
    let moon = full.moon.unwrap();
    assert!(moon.direction.abs_diff_eq(-full.sun, 1e-5) && moon.lit == 1.0);
    let quarter = aged(0.25).moon(Hours(18.0));
    assert!(azimuth(quarter.direction).0.abs() < 0.1 && (quarter.lit - 0.5).abs() < 1e-5);
}

#[test]
fn the_pole_stands_in_the_north_as_high_as_the_latitude() {
    let day = DayCycle::default();
    for hour in [0.0, 3.0, 21.0] {
        let pole = day.at(Hours(hour)).stars * Vec3::Y;
        assert!(pole.abs_diff_eq(direction(day.latitude, Degrees(180.0)), 1e-5));
    }
}
