//! Sand is neither made nor lost. The cells are summed here, on the CPU, not by the ledger.

use glam::vec2;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tidewright::Command;
use tidewright::command::{Cast, Milli, Spot, Stroke};
use tidewright::content::{Beach, MOULDS, Mode, TOOLS};
use tidewright::headless::Runner;
use tidewright::script::Script;
use tidewright::world::Setup;

use crate::{runner, script};

/// All the sand there is, in the solver's integers, and each cell's height.
fn count(runner: &mut Runner) -> (i64, Vec<f64>) {
    let snapshot = runner.ask(|world, encoder| Ok(world.snapshot(encoder))).unwrap();
    assert!(snapshot.columns().all(|column| column.sand.0 >= 0.0 && column.water.0 >= 0.0));
    let quanta = |column: sandfield::Column| {
        (column.sand.0 * f64::from(sandfield::QUANTA_PER_METRE)).round() as i64
    };
    let total = snapshot.columns().map(quanta).sum::<i64>() + snapshot.ledger().held().0;
    (total, snapshot.columns().map(|column| column.ground().0).collect())
}

fn command() -> impl Strategy<Value = Command> {
    let milli = |low: i32, high: i32| (low..=high).prop_map(Milli);
    // Mostly on one patch, so that tools meet, and sometimes off the edge.
    let spot = || {
        prop_oneof![3 => Just(3.0_f32), 1 => Just(26.0)].prop_flat_map(|reach| {
            (-reach..reach, -reach..reach).prop_map(|(x, z)| Spot::from(vec2(x, z)))
        })
    };
    let cast = || {
        (0..MOULDS.len(), milli(150, 4500), milli(100, 3200), 0..=16_u32).prop_map(
            |(index, radius, height, count)| Cast {
                merlons: count.try_into().unwrap(),
                ..Cast::new(&MOULDS[index], radius, height)
            },
        )
    };
    let tools = select(TOOLS.iter().map(|spec| spec.tool).collect::<Vec<_>>());
    prop_oneof![
        8 => (tools, spot(), spot(), milli(150, 4500), milli(0, 1000), milli(-3000, 3000))
            .prop_map(|(tool, from, to, radius, force, anchor)| Command::Stroke(Stroke { tool, from, to, radius, force, anchor })),
        2 => (cast(), spot()).prop_map(|(cast, at)| Command::Scoop { cast, at }),
        1 => (cast(), spot(), milli(-1000, 2000), milli(0, 360_000))
            .prop_map(|(cast, at, base, turn)| Command::TurnOut { cast, at, base, turn }),
        1 => (milli(-1000, 2000), milli(0, 3000), 0..30_u32)
            .prop_map(|(level, swell, over)| Command::Sea { level: Some(level), swell: Some(swell), over }),
        1 => cast().prop_map(Command::Refill),
        1 => Just(Command::CallTide),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 6, max_shrink_iters: 40, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_sequence_of_commands_changes_the_total(
        mode in select(Mode::NAMED.map(|(_, mode)| mode).to_vec()),
        beach in select(vec![Beach::Vellamar, Beach::Plain]),
        grid in 64..80_u32,
        holds in prop::collection::vec((prop::collection::vec(command(), 0..4), 1..6), 20..30),
    ) {
        let setup = Setup { mode, beach, ..Setup::default() };
        let mut runner = runner(&Script { setup, ..Script::default() }, grid, None);
        let (total, before) = count(&mut runner);
        for (commands, ticks) in &holds {
            for _ in 0..*ticks {
                runner.tick(commands, &mut drop).unwrap();
                prop_assert_eq!(count(&mut runner).0, total, "at tick {}", runner.world().ticks());
            }
        }
        prop_assert!(count(&mut runner).1 != before, "the commands moved nothing");
    }
}

#[test]
fn twelve_thousand_storm_steps_drift_by_nothing() {
    let storm = script(include_str!("../../scenes/storm.toml"));
    let mut runner = runner(&storm, 64, None);
    let (total, before) = count(&mut runner);
    let report = runner.play(&storm, &mut drop).unwrap();
    let (total_after, after) = count(&mut runner);
    assert!(report.ticks > 12_000);
    assert_eq!((total_after, report.drift_quanta), (total, 0));
    let moved =
        before.iter().zip(after).filter(|(before, after)| (*before - after).abs() > 0.001).count();
    assert!(moved > before.len() / 4, "the storm moved only {moved} cells");
}
