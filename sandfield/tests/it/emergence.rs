//! What sand and water do by themselves. The `emergent` example draws the same scenes.

use sandfield::glam::{Vec2, vec2};
use sandfield::*;

use crate::scenes::{self, Defence, HIGH_WATER, MOAT, TOWER};
use crate::support::*;

const CELL: f64 = 0.2;
const WALL: Vec2 = vec2(2.5, 1.0);

#[test]
fn a_wall_undermined_at_its_foot_collapses() {
    let mut shore = scenes::wall(CELL, 0.3).unwrap();
    let before = shore.run(4.0).unwrap();
    assert_near(at(&before, 0.0, 0.0).ground().0, 1.2, 0.01);
    let mut highest_water = 0f64;
    let fallen = (0..120).find(|_| {
        let snapshot = shore.run(0.5).unwrap();
        let wet = snapshot.columns().filter(|column| column.water.0 > 0.01);
        highest_water = wet.map(|column| column.surface().0).fold(highest_water, f64::max);
        at(&snapshot, 0.0, 0.0).ground().0 < 0.6
    });
    assert!(fallen.is_some());
    assert!(highest_water < 1.1, "water at {highest_water} m may have worn the top away");
}

#[test]
fn a_packed_wall_outlasts_a_loose_one_three_times_over() {
    let mut loose = scenes::wall(CELL, 0.0).unwrap();
    let mut packed = scenes::wall(CELL, 1.0).unwrap();
    // The clock starts when the water arrives, and stops when half of what then stood has gone.
    let [loose_half, packed_half] = [&mut loose, &mut packed].map(|shore| {
        shore.run(7.0).unwrap();
        shore.standing(Vec2::ZERO, WALL).unwrap() / 2.0
    });
    let lasted = (1..40)
        .find(|_| loose.run(1.0).is_ok() && loose.standing(Vec2::ZERO, WALL).unwrap() < loose_half)
        .unwrap();
    packed.run(3.0 * f64::from(lasted)).unwrap();
    assert!(
        packed.standing(Vec2::ZERO, WALL).unwrap() > packed_half,
        "the loose wall lasted {lasted} s"
    );
}

#[test]
fn a_closed_wall_keeps_the_flood_out_until_it_is_breached_and_the_breach_widens() {
    let mut shore = scenes::ring_wall(CELL).unwrap();
    let closed = shore.run(15.0).unwrap();
    assert!(at(&closed, 4.0, 1.0).water.0 > 0.15);
    assert_eq!([-1.5, 0.0, 1.5].map(|z| at(&closed, 0.0, z).water.0), [0.0; 3]);

    scenes::breach(&mut shore).unwrap();
    let gap = |snapshot: &Snapshot| {
        (-200..200).filter(|&x| at(snapshot, x as f32 * 0.01, 2.6).ground().0 < 0.6).count() as f64
            * 0.01
    };
    let cut = gap(&shore.field.snapshot().unwrap());
    let breached = shore.run(25.0).unwrap();
    let courtyard =
        shore.field.survey(&Region::between(Vec2::splat(-1.5), Vec2::splat(1.5))).unwrap();
    assert!(breached.grid().volume(courtyard.water).0 > 0.3, "{courtyard:?}");
    assert!(
        cut > 0.3 && gap(&breached) > 1.5 * cut,
        "the gap went from {cut} to {} m",
        gap(&breached)
    );
}

#[test]
fn a_channel_leads_the_sea_into_a_moat() {
    let far_side = |channel| {
        at(&scenes::moat(CELL, channel).unwrap().run(22.0).unwrap(), MOAT.x, MOAT.y - 1.2)
    };
    assert_eq!(far_side(false).water, Metres(0.0));
    let filled = far_side(true);
    assert!(filled.water.0 > 0.1, "{filled:?}");
    assert_near(filled.surface().0, HIGH_WATER, 0.1);
}

#[test]
fn a_stream_cuts_a_bed_and_builds_a_fan() {
    let snapshot = scenes::run_spring(&mut scenes::hillside(0.125).unwrap(), 60.0).unwrap();
    let change = |x, z| at(&snapshot, x, z).ground().0 - scenes::hillside_height(vec2(x, z));
    let width = |z, changed: fn(f64) -> bool| {
        (-30..30).filter(|&x| changed(change(x as f32 * 0.1, z))).count()
    };
    let (bed, fan) = (width(-3.0, |change| change < -0.02), width(1.2, |change| change > 0.01));
    assert!(
        change(0.0, -3.0) < -0.08 && change(0.0, 1.2) > 0.03,
        "{} and {}",
        change(0.0, -3.0),
        change(0.0, 1.2)
    );
    assert!(bed < 20 && 2 * fan > 3 * bed, "the bed is {bed} dm wide and the fan {fan}");
}

/// The share of the tower that a storm takes.
fn loss(cell: f64, defence: Defence) -> f64 {
    let mut shore = scenes::storm(cell, defence).unwrap();
    let before = shore.standing(TOWER, Vec2::ONE).unwrap();
    shore.run(scenes::STORM_SECONDS).unwrap();
    1.0 - shore.standing(TOWER, Vec2::ONE).unwrap() / before
}

#[test]
fn defences_help_only_where_they_stand_between_the_tower_and_the_sea() {
    let losses = [Defence::NONE, Defence::MOAT, Defence::BOTH, Defence::ASIDE]
        .map(|defence| loss(CELL, defence));
    let [bare, moat, both, aside] = losses;
    assert_near(bare, 0.5, 0.1);
    assert!(both < bare / 2.0 && moat < 0.9 * bare && aside > 0.95 * bare, "{losses:?}");
}

#[test]
fn a_storm_leaves_as_much_on_a_fine_grid_as_on_a_coarse_one() {
    let [coarse, fine] = [0.15, 0.1].map(|cell| 1.0 - loss(cell, Defence::NONE));
    assert_near(coarse / fine, 1.0, 0.05);
}
