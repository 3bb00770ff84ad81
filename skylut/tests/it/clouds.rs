//! The two layers of cloud and their shadow.

use skylut::glam::{Vec2, Vec3};
use skylut::*;

use crate::rig::*;

/// Points on the ground, over one tile of the clouds' pattern.
fn ground() -> Vec<Vec3> {
    (0..4096).map(|i| Vec3::new((i % 64) as f32, 0.0, (i / 64) as f32) * 500.0 + 1.0).collect()
}

fn cumulus(cover: f32, sun_elevation: f32) -> Conditions {
    Conditions {
        clouds: Clouds { shadow: 1.0, ..Clouds::with_cover(cover, 0.0) },
        ..bare(sun_elevation)
    }
}

#[test]
fn cover_is_about_the_share_of_the_sky_that_is_hidden() {
    let mut rig = rig();
    let clear = rig.set(bare(60.0)).export(96, Contents::SkyOnly);
    let upper = &sphere(1024)[..512];
    let hidden = [0.0, 0.1, 0.25, 0.5, 0.75, 1.0].map(|cover| {
        let cloudy_directions = |step| {
            let time = Seconds(step as f32 * 700.0);
            let sky =
                rig.set(Conditions { time, ..cumulus(cover, 60.0) }).export(96, Contents::SkyOnly);
            upper
                .iter()
                .filter(|&&d| (sky.sample(d) / clear.sample(d) - 1.0).length() > 0.3)
                .count()
        };
        (cover, (0..8).map(cloudy_directions).sum::<usize>() as f32 / 4096.0)
    });
    assert_eq!(hidden[0].1, 0.0);
    assert!(hidden.iter().all(|(cover, share)| (cover - share).abs() < 0.15), "{hidden:?}");
}

#[test]
fn shadows_drift_with_the_wind_even_after_days() {
    let mut rig = rig();
    let start = cumulus(0.4, 60.0);
    let wind = start.clouds.cumulus.wind_m_per_s;
    let mut shadows = |time: f32, shift: Vec2| {
        let moved: Vec<_> = ground().iter().map(|p| p + Vec3::new(shift.x, 0.0, shift.y)).collect();
        rig.set(Conditions { time: Seconds(time), ..start }).read(&moved, 0.0)
    };
    let before = shadows(1e6, Vec2::ZERO);
    let change = |after: Vec<Reading>| {
        before.iter().zip(after).map(|(a, b)| (a.shadow - b.shadow).abs()).sum::<f32>() / 4096.0
    };
    assert!(change(shadows(1e6 + 100.0, wind * 100.0)) < 0.01);
    assert!(change(shadows(1e6 + 100.0, Vec2::ZERO)) > 0.15);
}

#[test]
fn the_sun_is_hidden_when_the_ground_is_in_shadow() {
    let mut rig = rig();
    let mut seen = [0, 0];
    for step in 0..24 {
        let conditions = Conditions { time: Seconds(step as f32 * 400.0), ..cumulus(0.62, 50.0) };
        // The edge of a shadow is no test, so a whole patch of ground must agree.
        let patch = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|side| side * 250.0);
        let light: f32 = rig.set(conditions).read(&patch, 0.0).iter().map(|r| r.shadow).sum();
        if light == 0.0 || light == 4.0 {
            let sun = rig.draw(conditions.sun, 2.0)[(SIDE * SIDE + SIDE) as usize / 2];
            assert_eq!(sun.y > 10.0, light > 0.0, "the sun is {sun} at step {step}");
            seen[usize::from(light > 0.0)] += 1;
        }
    }
    assert!(seen[0] >= 3 && seen[1] >= 3, "{seen:?}");
}

#[test]
fn clouds_are_white_at_noon_and_each_layer_catches_the_sunset_in_turn() {
    let mut rig = rig();
    let mut reddest = |sun, clouds| {
        let picture = rig.set(Conditions { clouds, ..bare(sun) }).draw(towards(35.0, 150.0), 40.0);
        picture.iter().map(|pixel| pixel.x / pixel.z).fold(0.0, f32::max)
    };
    let (low, high) = (Clouds::with_cover(0.4, 0.0), Clouds::with_cover(0.0, 0.9));
    assert!((0.9..1.4).contains(&reddest(60.0, low)));
    assert!(reddest(0.0, Clouds::NONE) < 1.0 && reddest(0.0, low) > 2.0);
    assert!(reddest(-3.5, low) < 1.0 && reddest(-3.5, high) > 1.3);
}
