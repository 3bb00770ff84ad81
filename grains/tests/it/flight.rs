//! Grains fall as bodies do, and walls stop them.

use grains::glam::{Vec2, Vec3, vec2, vec3};
use grains::sandfield::{Column, CubicMetres, Fraction, Metres, MetresPerSecond};
use grains::{Emitter, Grain, Mouth};
use proptest::prelude::*;

use crate::rig::{Rig, floor, seeded, square};

const GRAVITY: f64 = 9.81;

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn dropped(wind: Vec3, ticks: u32) -> Vec<Grain> {
    let mut rig = Rig::new(square(64, 1.0), floor).frozen();
    rig.pool.set_wind(wind).unwrap();
    rig.run(1, &[rig.pour(Mouth::at(vec3(0.0, 100.0, 0.0), Metres(0.0)), 0.01, 400, Vec3::ZERO)]);
    rig.run(ticks, &[]);
    rig.flying().grains().collect()
}

#[test]
fn a_fall_follows_the_exact_solution_for_quadratic_drag() {
    let terminal = 16.0;
    for ticks in [20, 60, 200] {
        let grains = dropped(Vec3::ZERO, ticks);
        let phase = |grain: &Grain| GRAVITY * grain.age.0 / terminal;
        let speed = |grain: &Grain| -f64::from(grain.velocity.y) / (terminal * phase(grain).tanh());
        let fall = |grain: &Grain| {
            f64::from(100.0 - grain.position.y) * GRAVITY
                / (terminal * terminal * phase(grain).cosh().ln())
        };
        for share in [median(grains.iter().map(speed)), median(grains.iter().map(fall))] {
            assert!((share - 1.0).abs() < 0.015, "{share} of the exact value after {ticks} ticks");
        }
    }
}

#[test]
fn wind_carries_grains_along_and_the_finest_furthest() {
    let (grains, mirrored) = (dropped(vec3(6.0, 0.0, 0.0), 60), dropped(vec3(0.0, 0.0, -6.0), 60));
    let drift = median(grains.iter().map(|grain| grain.position.x.into()));
    let furthest = grains.iter().map(|grain| grain.position.x).fold(0.0, f32::max);
    // Integrating the drag law finely gives 0.70 m.
    assert!((drift - 0.70).abs() < 0.03 && furthest > 2.0, "{drift} m, and at most {furthest} m");
    assert!(grains.iter().all(|grain| grain.position.z.abs() < 0.01));
    assert!((median(mirrored.iter().map(|grain| grain.position.z.into())) + drift).abs() < 0.01);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn nothing_passes_a_wall_one_cell_thick(
        normal in prop::sample::select(vec![(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1)]),
        cell_m in prop_oneof![Just(0.004f32), Just(0.03), Just(0.2)],
        speed in 3.0f32..17.0,
        skew in -0.5f32..0.5,
    ) {
        let normal = vec2(normal.0 as f32, normal.1 as f32);
        // A diagonal wall's cells touch only at their corners.
        let side = move |at: Vec2| (at.dot(normal) / cell_m).round();
        let ground = |at| Column::rock(Metres(if side(at) == 0.0 { 30.0 } else { 0.0 }));
        let mut rig = Rig::new(square(33, cell_m.into()), ground).frozen();
        let aim = Vec2::from_angle(skew).rotate(normal.normalize()) * speed;
        rig.run(2, &[Emitter::Spoil {
            from: rig.hopper,
            volume: CubicMetres(f64::from(cell_m).powi(3)),
            grains: 600,
            mouth: Mouth::above(normal * cell_m * -5.0, Metres(cell_m.into()), Metres(cell_m.into())),
            velocity: vec3(aim.x, 0.0, aim.y),
            spread: MetresPerSecond(f64::from(speed) / 5.0),
        }]);
        rig.run(50, &[]);

        let columns = rig.columns();
        let sand = |pick: fn(f32) -> bool| -> f64 {
            columns.iter().filter(|(at, _)| pick(side(*at))).map(|(_, column)| column.sand.0).sum()
        };
        prop_assert_eq!(sand(|side| side >= 0.0), 0.0, "on or behind the wall");
        prop_assert!(sand(|side| side == -1.0) > 0.0, "none reached its foot");
    }
}

#[test]
fn a_footprint_is_small_and_centred_on_the_grain() {
    let mut rig = Rig::new(square(16, 0.1), floor).frozen();
    let (from, point) = (rig.open("pail", 0.001, 0.7), vec2(0.12, -0.39));
    let mouth = Mouth::above(point, Metres(0.01), Metres(0.0));
    let volume = CubicMetres(0.001);
    rig.run(1, &[Emitter::Pour { from, volume, grains: 1, mouth, velocity: Vec3::ZERO }]);
    rig.run(10, &[]);

    let mut landed = rig.columns();
    landed.retain(|(_, column)| column.sand.0 > 0.0);
    let depth: f64 = landed.iter().map(|(_, column)| column.sand.0).sum();
    let centre: Vec2 = landed.iter().map(|(at, column)| *at * (column.sand.0 / depth) as f32).sum();
    assert_eq!((landed.len(), rig.census().ground), (4, rig.field.grid().quanta(volume)));
    assert!(centre.distance(point) < 0.001, "{centre}");
    assert!(landed.iter().all(|(_, column)| (column.moisture.0 - 0.7).abs() < 0.002), "{landed:?}");
}

#[test]
fn a_fast_stroke_leaves_no_gaps() {
    let mut rig = Rig::new(square(32, 0.1), floor).frozen();
    let mouth =
        Mouth::above(vec2(1.2, 0.05), Metres(0.05), Metres(0.02)).swept_from(vec2(-1.2, 0.05));
    rig.run(1, &[rig.pour(mouth, 0.01, 6000, Vec3::ZERO)]);
    rig.run(20, &[]);
    for (at, column) in rig.columns() {
        if (at.y - 0.05).abs() < 0.01 && at.x.abs() < 1.1 {
            assert!(column.sand.0 > 0.02, "{:?} at {at}, of a mean 0.04", column.sand);
        }
    }
}

#[test]
fn a_mouth_rides_above_the_ground_and_a_blob_holds_together() {
    let mut rig = Rig::new(square(16, 0.1), |_| Column::rock(Metres(7.0))).frozen();
    let mouth = Mouth::above(Vec2::ZERO, Metres(3.0), Metres(0.0));
    let (volume, radius, wetting) = (CubicMetres(0.002), Metres(0.08), Fraction(0.9));
    rig.run(1, &[Emitter::Blob { from: rig.hopper, volume, mouth, radius, wetting }]);
    let shape = |grains: &[Grain]| {
        let centre = grains.iter().map(|grain| grain.position).sum::<Vec3>() / grains.len() as f32;
        (centre.y, grains.iter().map(|grain| grain.position.distance(centre)).fold(0.0, f32::max))
    };
    let (start, size) = shape(&rig.flying().grains().collect::<Vec<_>>());
    rig.run(30, &[]);
    let grains: Vec<_> = rig.flying().grains().collect();
    let (end, size_at_end) = shape(&grains);
    assert!((start - 10.0).abs() < 0.04 && end < 8.7, "from {start} to {end}");
    assert!(size < 0.16 && (size_at_end - size).abs() < 0.001, "{size}, then {size_at_end}");
    assert!((grains[0].moisture.0 - 0.9).abs() < 0.001);
}
