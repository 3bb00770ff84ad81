//! Zero drift.

use proptest::prelude::*;
use sandfield::testing::*;
use sandfield::*;

use crate::support::{DAMP, flat, seeded, shallow};

fn check(setup: &Setup, ticks: &[Vec<Stroke>]) -> Result<(), Violation> {
    let (mut field, accounts) = setup.build()?;
    check_conservation(&mut field, ticks.iter().map(|strokes| setup.edits(strokes, accounts)))
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn no_edit_or_tick_changes_the_totals(setup in setup(8..48, Metres(2.0)), ticks in strokes(8..24)) {
        check(&setup, &ticks)?;
    }

    #[test]
    fn the_totals_hold_at_the_limits_of_height_depth_and_speed(setup in setup(8..24, HEIGHT_LIMIT), ticks in strokes(8..24)) {
        check(&setup, &ticks)?;
    }
}

#[test]
fn nothing_drifts_in_twelve_thousand_steps_of_storm() {
    let mut shore = crate::scenes::storm(0.5, crate::scenes::Defence::BOTH).unwrap();
    let before = shore.field.snapshot().unwrap();
    let after = shore.run(200.0).unwrap();
    assert!(after.ticks() * u64::from(shore.field.steps_per_tick()) >= 12_000);
    Totals::of(&before).unwrap().check(&after).unwrap();
    let moved: f64 = before
        .columns()
        .zip(after.columns())
        .map(|(a, b)| (a.sand.0 - b.sand.0).abs() * 0.25)
        .sum();
    assert!(moved > 2.0, "the storm moved only {moved} m³");
}

#[test]
fn the_check_notices_a_single_quantum() {
    let mut field = shallow(8, 8, 1.0, flat);
    let start = Totals::of(&field.snapshot().unwrap()).unwrap();
    assert_eq!(start, Totals { sand: Quanta(64 << 20), water: Quanta(0) });
    let crumb = Account::holding(field.grid().volume(Quanta(1)), DAMP);
    field.open_account("smuggled", crumb).unwrap();
    let found = start.check(&field.snapshot().unwrap());
    assert_eq!(found, Err(Violation::Drift { tick: 0, sand: Quanta(1), water: Quanta(0) }));
}
