//! How sand stands, dries and sets.

use sandfield::glam::{Vec2, vec2};
use sandfield::*;

use crate::support::*;

/// A cylinder on a floor of the same sand, whose top is at zero.
fn cylinder(
    side: u32,
    cell: f64,
    radius: f32,
    height: f64,
    moisture: Fraction,
    packing: f64,
) -> Headless {
    shallow(side, side, cell, |point| {
        if point.length() < radius {
            Column::sand(Metres(height), Metres(height + 0.2))
                .with_skin(moisture, Fraction(packing))
        } else {
            Column::sand(Metres(0.0), Metres(0.2)).with_skin(moisture, Fraction(0.0))
        }
    })
}

fn assert_round_cone(snapshot: &Snapshot, angle: f64) {
    let top = highest(snapshot);
    let directions = (0..24).map(|step| Vec2::from_angle(step as f32 * 15f32.to_radians()));
    let mut radii = Vec::new();
    for direction in directions {
        assert_near(slope_between(snapshot, direction, 0.2 * top, 0.7 * top), angle, 1.0);
        radii.push(radius_at(snapshot, direction, 0.2 * top));
    }
    let (least, most) = radii
        .iter()
        .fold((f64::MAX, 0f64), |(least, most), &radius| (least.min(radius), most.max(radius)));
    assert!(most / least < 1.02, "the radius runs from {least} to {most}");
}

#[test]
fn a_dry_column_falls_into_a_round_cone_of_33_degrees() {
    assert_round_cone(&run(&mut cylinder(75, 0.05, 0.4, 3.0, Fraction(0.0), 0.0), 6.0), 33.0);
    assert_round_cone(&run(&mut cylinder(45, 0.2, 1.5, 3.0, Fraction(0.0), 0.0), 16.0), 33.0);
}

#[test]
fn dry_sand_poured_on_a_packed_floor_is_still_loose() {
    let mut field =
        shallow(60, 60, 0.06, |point| flat(point).with_skin(Fraction(0.0), Fraction(1.0)));
    let from =
        field.open_account("pail", Account::holding(CubicMetres(1.5), Fraction(0.0))).unwrap();
    let brush = Brush::disc(Vec2::ZERO, Metres(0.2));
    let pour = Edit::Add {
        brush,
        depth: brush.depth_for(CubicMetres(0.01)),
        packing: Fraction(0.0),
        from,
    };
    field
        .run_with(Seconds(8.0), |_, edits| {
            edits.push(pour.clone());
            Ok(())
        })
        .unwrap();
    assert_round_cone(&field.snapshot().unwrap(), 33.0);
}

#[test]
fn each_preset_rests_at_its_own_angle() {
    for material in [Material::DESERT_SAND, Material::SNOW, Material::SOIL] {
        let mut field = cylinder(45, 0.1, 0.5, 3.0, Fraction(0.0), 0.0);
        field.set_material(material).unwrap();
        assert_round_cone(&run(&mut field, 8.0), material.dry_repose.0);
    }
}

#[test]
fn damp_packed_sand_stands_at_85_degrees_or_more() {
    for (side, cell) in [(45, 0.047), (90, 0.02)] {
        let tower = run(&mut cylinder(side, cell, 0.6, 1.5, DAMP, 0.8), 1.5);
        assert_near(highest(&tower), 1.5, 1e-6);
        for direction in [Vec2::X, Vec2::NEG_Y, Vec2::ONE.normalize()] {
            let slope = slope_between(&tower, direction, 0.3, 1.3);
            assert!(slope >= 85.0, "{slope} degrees");
        }
    }
}

#[test]
fn saturated_sand_runs_where_damp_sand_stands() {
    let height =
        |moisture| highest(&run(&mut cylinder(45, 0.08, 0.5, 1.0, Fraction(moisture), 0.0), 2.0));
    assert!(height(0.6) > 0.99);
    assert!(height(1.0) < 0.65, "{}", height(1.0));
}

#[test]
fn a_thin_column_fails_at_a_height_that_a_squat_one_bears() {
    let kept = |radius, height| {
        highest(&run(&mut cylinder(60, 0.05, radius, height, DAMP, 1.0), 3.0)) / height
    };
    assert_near(kept(0.15, 1.0), 1.0, 1e-6);
    assert!(kept(0.15, 2.2) < 0.6);
    assert_near(kept(0.8, 2.2), 1.0, 1e-6);
}

#[test]
fn packing_takes_only_in_damp_sand() {
    let packed = |moisture| {
        let mut field =
            shallow(15, 15, 0.1, |point| flat(point).with_skin(Fraction(moisture), Fraction(0.0)));
        field
            .edit(&[Edit::Pack {
                brush: Brush::disc(Vec2::ZERO, Metres(0.5)),
                amount: Fraction(0.75),
            }])
            .unwrap();
        field.probe(Vec2::ZERO).unwrap().packing.0
    };
    assert_eq!([packed(0.0), packed(0.08), packed(1.0)], [0.0; 3]);
    assert_near(packed(0.3), 0.75, 0.001);
    assert_near(packed(0.8), 0.75, 0.001);
}

#[test]
fn a_packed_tower_dries_to_nothing_and_loses_no_height() {
    let mut field = cylinder(45, 0.047, 0.7, 1.9, DAMP, 0.8);
    let damp = run(&mut field, 1.0);
    field.set_weather(Weather { drying: PerSecond(0.1), ..Weather::default() }).unwrap();
    let dry = run(&mut field, 7.0);
    assert!(dry.columns().all(|column| column.moisture == Fraction(0.0)));
    assert_near(highest(&dry), 1.9, 1e-6);
    assert_near(radius_at(&dry, Vec2::X, 1.7), radius_at(&damp, Vec2::X, 1.7), 0.002);
}

#[test]
fn loose_sand_that_dries_from_damp_sets() {
    let mut field = cylinder(30, 0.08, 0.5, 0.8, DAMP, 0.0);
    let damp = run(&mut field, 2.0);
    field.set_weather(Weather { drying: PerSecond(0.1), ..Weather::default() }).unwrap();
    let dry = run(&mut field, 7.0);
    assert_eq!(at(&dry, 0.0, 0.0).moisture, Fraction(0.0));
    assert_near(at(&dry, 0.0, 0.0).packing.0, Material::BEACH_SAND.crust.0, 0.01);
    assert_near(
        slope_between(&dry, Vec2::X, 0.2, 0.6),
        slope_between(&damp, Vec2::X, 0.2, 0.6),
        1.0,
    );
}

#[test]
fn moving_sand_carries_its_moisture_and_arrives_loose() {
    let mut field = shallow(45, 15, 0.08, |point| match point.x < -0.5 {
        true => Column::sand(Metres(1.5), Metres(1.5)).with_skin(Fraction(0.5), Fraction(0.15)),
        false => Column::rock(Metres(0.0)),
    });
    field
        .set_material(Material { wicking: SquareMetresPerSecond(0.0), ..Material::default() })
        .unwrap();
    let talus = at(&run(&mut field, 1.0), -0.4, 0.0);
    assert!(talus.sand.0 > 0.2, "{talus:?}");
    assert_near(talus.moisture.0, 0.5, 0.01);
    assert_eq!(talus.packing, Fraction(0.0));
}

#[test]
fn the_sun_dries_ground_and_pail_at_their_rates() {
    let mut field = shallow(15, 15, 0.2, |point| flat(point).with_skin(DAMP, Fraction(0.0)));
    let open = field
        .open_account("pail", Account { exposure: 1.5, ..Account::holding(CubicMetres(1.0), DAMP) })
        .unwrap();
    let covered = field.open_account("covered", Account::holding(CubicMetres(1.0), DAMP)).unwrap();
    field.set_weather(Weather { drying: PerSecond(0.02), ..Weather::default() }).unwrap();
    assert_near(at(&run(&mut field, 10.0), 0.0, 0.0).moisture.0, 0.4, 0.005);
    assert_near(held(&mut field, open).moisture.0, 0.3, 0.005);
    assert_near(held(&mut field, covered).moisture.0, 0.6, 1e-4);
}

/// A step in moisture diffuses, so the gain at distance x is erfc(x / 2√(Dt)) / 2 of the step.
#[test]
fn moisture_wicks_at_the_same_rate_on_any_grid() {
    for (width, cell) in [(30, 0.08), (120, 0.02)] {
        let mut field = shallow(width, 8, cell, |point| {
            flat(point).with_skin(Fraction(0.8 * f64::from(point.x < 0.0)), Fraction(0.0))
        });
        field
            .set_material(Material { wicking: SquareMetresPerSecond(0.005), ..Material::default() })
            .unwrap();
        let expected = 0.4 * libm::erfc(0.2 / (2.0 * (0.005f64 * 8.0).sqrt()));
        assert_near(at(&run(&mut field, 8.0), 0.2, 0.0).moisture.0, expected, 0.02);
    }
}

#[test]
fn the_water_table_dampens_what_is_near_it() {
    let mut field =
        shallow(45, 8, 0.2, |point| Column::sand(Metres(f64::from(point.x) / 5.0), Metres(2.0)));
    field.set_weather(Weather { water_table: Some(Metres(0.0)), ..Weather::default() }).unwrap();
    field.run(Seconds(10.0)).unwrap();
    let mut moisture = |height: f32| field.probe(vec2(height * 5.0, 0.0)).unwrap().moisture.0;
    assert_near(moisture(0.7), 0.0, 0.001);
    assert_near(moisture(0.2), 0.29, 0.02);
    assert_near(moisture(-0.4), 1.0, 0.001);
}
