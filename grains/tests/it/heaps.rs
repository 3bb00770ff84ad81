//! What a pour builds.

use grains::glam::{Vec2, Vec3, vec2, vec3};
use grains::sandfield::{Column, CubicMetres, Fraction, Metres, Snapshot};
use grains::{Emitter, Mouth};

use crate::rig::{Rig, floor, square};

/// How far from the origin the ground first falls to `height`, along each of 24 bearings.
fn radii_at(ground: &Snapshot, height: f64) -> Vec<f64> {
    let radius = |bearing: i32| {
        let along = Vec2::from_angle(bearing as f32 * std::f32::consts::TAU / 24.0);
        let is_below = |&m: &f64| ground.probe(along * m as f32).unwrap().ground().0 <= height;
        (0..2000).map(|mm| f64::from(mm) / 1000.0).find(is_below).unwrap()
    };
    (0..24).map(radius).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The greatest of some radii over the least.
fn out_of_round(radii: &[f64]) -> f64 {
    radii.iter().copied().fold(0.0, f64::max) / radii.iter().copied().fold(f64::MAX, f64::min)
}

fn peak(ground: &Snapshot) -> f64 {
    ground.columns().map(|column| column.ground().0).fold(0.0, f64::max)
}

/// The mean slope between a quarter and three quarters of the height, in degrees.
fn flank(ground: &Snapshot) -> f64 {
    let [low, high] = [0.25, 0.75].map(|share| mean(&radii_at(ground, share * peak(ground))));
    (0.5 * peak(ground)).atan2(low - high).to_degrees()
}

#[test]
fn dry_sand_builds_a_round_cone_at_its_angle_of_repose() {
    let mut rig = Rig::new(square(45, 0.06), floor);
    let mouth = Mouth::above(Vec2::ZERO, Metres(0.4), Metres(0.08));
    rig.run(300, &[rig.pour(mouth, 0.1 / 60.0, 120, Vec3::NEG_Y)]);
    rig.run(150, &[]);
    let ground = rig.ground();
    let (slope, oval) = (flank(&ground), out_of_round(&radii_at(&ground, 0.4 * peak(&ground))));
    println!("cone: {slope:.1}°, {oval:.3} out of round, {:.2} m high", peak(&ground));
    assert!((slope - rig.field.material().dry_repose.0).abs() < 1.5, "{slope}°");
    assert!(oval < 1.03, "{oval}");
    // A perfect cone of this volume is 0.586 m high.
    assert!(peak(&ground) > 0.55, "its tip is missing");
}

#[test]
fn poured_off_a_ridge_it_piles_downslope() {
    // A 45° ridge of rock along z, with level ground from x = ±0.6.
    let ridge = |at: Vec2| Column::rock(Metres(f64::from(0.6 - at.x.abs()).max(0.0)));
    let mut rig = Rig::new(square(45, 0.06), ridge);
    rig.run(
        90,
        &[rig.pour(Mouth::at(vec3(0.15, 0.9, 0.0), Metres(0.06)), 0.0005, 120, Vec3::ZERO)],
    );
    rig.run(240, &[]);
    let columns = rig.columns();
    let depth = |from: f32, to: f32| -> f64 {
        columns.iter().filter(|(at, _)| (from..to).contains(&at.x)).map(|(_, c)| c.sand.0).sum()
    };
    let (all, at_the_foot, over_the_top) = (depth(-2.0, 2.0), depth(0.35, 2.0), depth(-2.0, 0.0));
    println!("ridge: {:.3} at the foot, {:.3} over the top", at_the_foot / all, over_the_top / all);
    assert!(at_the_foot > 0.9 * all && over_the_top < 0.01 * all, "{at_the_foot} of {all}");
}

fn dripped(wetting: f64) -> Snapshot {
    let mut rig = Rig::new(square(45, 0.05), floor);
    let mouth = Mouth::above(vec2(0.0, 0.0), Metres(0.5), Metres(0.1));
    let (volume, radius, wetting) = (CubicMetres(0.001), Metres(0.06), Fraction(wetting));
    for _ in 0..36 {
        rig.run(1, &[Emitter::Blob { from: rig.hopper, volume, mouth, radius, wetting }]);
        rig.run(4, &[]);
    }
    rig.run(150, &[]);
    rig.ground()
}

#[test]
fn dripped_very_wet_it_grows_a_knobbled_spire() {
    let (spire, heap) = (dripped(0.96), dripped(0.0));
    let girth = radii_at(&spire, 0.5 * peak(&spire));
    let (slope, knobs) = (flank(&spire), out_of_round(&girth));
    println!(
        "spire: {slope:.1}°, {:.2} m high, radius {:.2} m, {knobs:.2} out of round",
        peak(&spire),
        mean(&girth)
    );
    assert!(slope > 78.0 && peak(&spire) > 6.0 * mean(&girth), "{slope}°, {} m", peak(&spire));
    assert!(knobs > 1.25, "{knobs}");
    assert!(flank(&heap) < 35.0, "dry blobs stood at {}°", flank(&heap));
}
