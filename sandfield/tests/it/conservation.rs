//! Zero drift. The cells are read back and summed here, so the ledger does not check itself.

use proptest::prelude::*;
use sandfield::*;

use crate::strategies::{Setup, Stroke, edits, seeded, setup, strokes};

fn quanta(depth: Metres) -> i64 {
    (depth.0 * f64::from(QUANTA_PER_METRE)) as i64
}

/// All the sand, and the water that there must have been at the start.
fn totals(snapshot: &Snapshot) -> Result<(i64, i64), TestCaseError> {
    let ledger = snapshot.ledger();
    let (mut sand, mut water) = (ledger.held().0, -ledger.water.net().0);
    for (cell, column) in snapshot.grid().cells().zip(snapshot.columns()) {
        prop_assert!(
            column.sand.0 >= 0.0 && column.water.0 >= 0.0,
            "tick {}, cell {cell}: {column:?}",
            snapshot.ticks()
        );
        sand += quanta(column.sand);
        water += quanta(column.water);
    }
    for account in ledger.accounts.iter().filter(|account| account.name != "quarry") {
        prop_assert!(account.sand.0 >= 0, "tick {}: {account:?} is overdrawn", snapshot.ticks());
    }
    Ok((sand, water))
}

fn check(setup: &Setup, ticks: &[Vec<Stroke>]) -> Result<(), TestCaseError> {
    let (mut field, accounts) = setup.build();
    let start = totals(&field.snapshot()?)?;
    for strokes in ticks {
        field.edit(&edits(strokes, setup, accounts))?;
        prop_assert_eq!(totals(&field.snapshot()?)?, start, "after tick {}", field.ticks());
    }
    let census = field.census()?;
    prop_assert_eq!(
        (census.total_sand().0, census.original_water().0),
        start,
        "the GPU's own count"
    );
    Ok(())
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn no_edit_or_tick_changes_the_totals(setup in setup(8..48, 2.0), ticks in strokes(8..24)) {
        check(&setup, &ticks)?;
    }

    #[test]
    fn the_totals_hold_at_the_limits_of_height_depth_and_speed(setup in setup(8..24, HEIGHT_LIMIT.0), ticks in strokes(8..24)) {
        check(&setup, &ticks)?;
    }
}

#[test]
fn nothing_drifts_in_twelve_thousand_steps_of_storm() {
    let mut shore = crate::scenes::storm(0.5, crate::scenes::Defence::BOTH).unwrap();
    let before = shore.field.snapshot().unwrap();
    let after = shore.run(200.0).unwrap();
    assert!(after.ticks() * u64::from(shore.field.steps_per_tick()) >= 12_000);
    assert_eq!(totals(&after).unwrap(), totals(&before).unwrap());
    let moved: f64 = before
        .columns()
        .zip(after.columns())
        .map(|(a, b)| (a.sand.0 - b.sand.0).abs() * 0.25)
        .sum();
    assert!(moved > 2.0, "the storm moved only {moved} m³");
}
