//! The moon, the stars and the Milky Way.

use std::f32::consts::PI;

use skylut::glam::{Quat, Vec3};
use skylut::*;

use crate::rig::*;

#[test]
fn the_moon_lights_the_night_by_its_phase() {
    let mut rig = rig();
    let [full, half, new] = [1.0, 0.5, 0.0].map(|lit| {
        let moon = Some(Moon::new(towards(70.0, 0.0), lit));
        let found = rig.set(Conditions { moon, ..bare(-40.0) }).at(Vec3::Y);
        luminance(found.light_colour) * PI / found.exposure
    });
    assert!((0.2..0.32).contains(&full), "a full moon gives {full} lux");
    assert!((0.07..0.11).contains(&(half / full)) && new < 1e-3 * full, "{half} and {new} lux");
}

#[test]
fn the_moons_lit_share_is_as_asked_and_faces_the_sun() {
    let mut rig = rig();
    let place = towards(40.0, 0.0);
    let mut lit_columns = |lit| {
        let moon = Moon::new(place, lit);
        let picture = rig.set(Conditions { moon: Some(moon), ..bare(-20.0) }).draw(place, 3.0);
        let threshold = luminance(picture[0]) + 0.15;
        let bright = (0..).zip(picture).filter(|&(_, pixel)| luminance(pixel) > threshold);
        bright.map(|(index, _): (u32, _)| index % SIDE).collect::<Vec<_>>()
    };
    let [full, crescent] = [1.0, 0.3].map(&mut lit_columns);
    let share = crescent.len() as f32 / full.len() as f32;
    assert!((0.2..0.35).contains(&share), "{share} of the disc is lit");
    // Facing south, the set sun is on the right.
    assert!(crescent.iter().sum::<u32>() as f32 / crescent.len() as f32 > 0.65 * SIDE as f32);
}

fn count_stars(picture: &[Vec3]) -> usize {
    picture.windows(3).filter(|w| w[1].y > 1.3 * w[0].y.max(w[2].y)).count()
}

#[test]
fn stars_come_out_at_night_and_clouds_hide_them() {
    let mut rig = rig();
    let mut stars = |conditions| count_stars(&rig.set(conditions).draw(towards(60.0, 0.0), 20.0));
    assert!(stars(bare(-25.0)) > 30);
    assert_eq!(stars(bare(2.0)), 0);
    assert_eq!(stars(Conditions { clouds: Clouds::with_cover(1.0, 0.0), ..bare(-25.0) }), 0);
}

#[test]
fn the_stars_turn_as_one() {
    let mut rig = rig();
    let (night, turn, forward) = (bare(-40.0), Quat::from_rotation_y(1.0), towards(50.0, 10.0));
    let before = rig.set(night).draw(forward, 30.0);
    rig.set(Conditions { stars: turn * night.stars, ..night });
    let change =
        |after: Vec<Vec3>| before.iter().zip(after).map(|(a, b)| a.distance(b)).sum::<f32>();
    assert!(change(rig.draw(turn * forward, 30.0)) < 0.1 * change(rig.draw(forward, 30.0)));
}

#[test]
fn the_milky_way_is_a_band_of_light() {
    let mut rig = rig();
    rig.set(bare(-40.0));
    let mean =
        |azimuth| rig.draw(towards(35.0, azimuth), 20.0).into_iter().map(luminance).sum::<f32>();
    let [beside, band, beyond] = [10.0, 72.0, 140.0].map(mean);
    assert!(band > 1.4 * beside.max(beyond), "{beside}, {band}, {beyond}");
}
