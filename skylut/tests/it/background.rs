//! The background pass.

use skylut::glam::Vec3;
use skylut::*;

use crate::rig::*;

#[test]
fn it_shows_what_shaders_see_and_leaves_covered_pixels_alone() {
    let mut rig = rig();
    let forward = towards(25.0, 200.0);
    rig.set(Conditions { graduated_filter: 1.0, ..bare(10.0) });
    let centre = rig.draw(forward, 10.0)[(SIDE * SIDE + SIDE) as usize / 2];
    assert_close(centre, rig.at(forward).radiance, 0.01);
    assert!(rig.draw_behind(forward, 10.0, 1e-7).iter().all(|&pixel| pixel == Vec3::ZERO));
}

#[test]
fn the_suns_disc_has_its_place_and_its_size() {
    let mut rig = rig();
    let picture = rig.set(bare(30.0)).draw(towards(30.5, 90.0), 2.0);
    let rows: Vec<_> =
        (0..).zip(picture).filter(|(_, p)| p.y > 40.0).map(|(i, _)| i / SIDE).collect();
    let pixels_per_degree = SIDE as f32 / 2.0;
    let radius = (rows.len() as f32 / std::f32::consts::PI).sqrt() / pixels_per_degree;
    let row = rows.iter().sum::<u32>() as f32 / rows.len() as f32 + 0.5;
    assert!((radius - 0.267).abs() < 0.015, "the radius is {radius}°");
    assert!((row - 0.75 * SIDE as f32).abs() < 0.5, "the centre is in row {row}");
}

#[test]
fn it_is_finite_at_the_poles_and_the_horizon_wherever_the_lights_are() {
    let mut rig = rig();
    let axes = [Vec3::Y, Vec3::Z, Vec3::NEG_Y];
    for sun in axes {
        for moon in axes {
            rig.set(Conditions { moon: Some(Moon::new(moon, 0.6)), ..Conditions::new(sun) });
            let readings = rig.read(&axes, 0.5);
            let probed = readings
                .iter()
                .flat_map(|r| [r.radiance, r.reflection.into(), r.hazed_white.into()]);
            for colour in axes.iter().flat_map(|&axis| rig.draw(axis, 8.0)).chain(probed) {
                assert!(
                    colour.is_finite() && colour.min_element() > 0.0,
                    "{colour}: {sun}, {moon}"
                );
            }
        }
    }
}

#[test]
fn gradients_have_no_seam_and_no_band() {
    let mut rig = rig();
    let ring =
        |elevation: f32| (0..=3600).map(move |i| towards(elevation, i as f32 / 10.0)).collect();
    let over_the_top = (100..=3500).map(|i| towards(i as f32 / 20.0, 90.0)).collect();
    let paths: [Vec<Vec3>; 4] = [ring(0.0), ring(4.0), ring(45.0), over_the_top];
    for sun in [60.0, 5.0, -4.0, -13.0] {
        rig.set(Conditions { graduated_filter: 1.0, ..bare(sun) });
        for (index, path) in paths.iter().enumerate() {
            let seen: Vec<_> =
                rig.read(path, 0.0).iter().map(|r| luminance(r.radiance).ln()).collect();
            // A step of 1 % is the least that the eye finds in a smooth field.
            let kink =
                seen.windows(3).map(|w| (w[0] - 2.0 * w[1] + w[2]).abs()).fold(0.0, f32::max);
            assert!(kink < 0.01, "a step of {kink} on path {index} with the sun at {sun}°");
        }
    }
}
