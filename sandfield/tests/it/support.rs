//! Small fields, and the measurements that several tests take of them.

use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use sandfield::glam::Vec2;
use sandfield::*;

pub const DAMP: Fraction = Fraction(0.6);

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x5a4d),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Default::default()
    }
}

/// A field that takes few steps a tick, since most tests have no deep water.
pub fn shallow(
    width: u32,
    height: u32,
    cell: f64,
    column: impl Fn(Vec2) -> Column + Sync,
) -> Headless {
    let grid = Grid::new(width, height, Metres(cell)).unwrap();
    Headless::new(Config { deepest_water: Metres(0.8), ..grid.into() }, column).unwrap()
}

/// A metre of dry loose sand, with its top at zero.
pub fn flat(_: Vec2) -> Column {
    Column::sand(Metres(0.0), Metres(1.0))
}

pub fn run(field: &mut Headless, seconds: f64) -> Snapshot {
    field.run(Seconds(seconds)).unwrap();
    field.snapshot().unwrap()
}

pub fn at(snapshot: &Snapshot, x: f32, z: f32) -> Column {
    snapshot.probe(Vec2::new(x, z)).unwrap()
}

pub fn highest(snapshot: &Snapshot) -> f64 {
    snapshot.columns().map(|column| column.ground().0).fold(f64::MIN, f64::max)
}

/// How far from the origin, along `direction`, the ground first falls to `height`.
pub fn radius_at(snapshot: &Snapshot, direction: Vec2, height: f64) -> f64 {
    let is_below =
        |&step: &u32| snapshot.probe(direction * step as f32 * 0.001).unwrap().ground().0 <= height;
    f64::from((0..50_000).find(is_below).expect("the ground to fall that far")) * 0.001
}

/// The slope of a heap at the origin between two heights, in degrees.
pub fn slope_between(snapshot: &Snapshot, direction: Vec2, low: f64, high: f64) -> f64 {
    (high - low)
        .atan2(radius_at(snapshot, direction, low) - radius_at(snapshot, direction, high))
        .to_degrees()
}

pub fn held(field: &mut Headless, account: AccountId) -> Balance {
    field.census().unwrap().ledger.account(account).unwrap().clone()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
