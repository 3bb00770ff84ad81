//! The same seed and commands give the same world, whether or not it was ever put away.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use shorelife::*;

fn habitat(seed: u64) -> Box<dyn Habitat> {
    Box::new(Island::sized(seed, 96).unwrap())
}

fn island(seed: u64) -> World {
    World::new(seed, habitat(seed), &standard_modules()).unwrap()
}

fn reopen(bytes: &[u8], seed: u64) -> Result<World, Error> {
    World::restore(&Snapshot::from_bytes(bytes)?, habitat(seed), &standard_modules())
}

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn stopping_and_resuming_changes_nothing(
        seed in 0..1000_u64,
        spells in prop::collection::vec((1..4000_u64, 0..25_usize, any::<bool>()), 3..6),
    ) {
        let (mut steady, mut broken) = (island(seed), island(seed));
        let short = Command::Set { module: name!("life"), key: name!("minutes"), value: json!(20) };
        for (ticks, module, is_on) in spells {
            let modules = steady.modules();
            let switch = Command::Switch { module: modules[module % modules.len()].info.id, is_on };
            for world in [&mut steady, &mut broken] {
                world.command(&short).unwrap();
                world.run(ticks);
                // Commands are data too.
                world.command(&serde_json::from_value(json!(switch)).unwrap()).unwrap();
            }
            broken = reopen(&broken.snapshot().to_bytes(), seed).unwrap();
            prop_assert_eq!(broken.ticks(), steady.ticks());
            prop_assert_eq!(broken.view(), steady.view());
        }
        prop_assert_eq!(broken.hash(), steady.hash());
        prop_assert_ne!(broken.hash(), island(seed).hash());
        prop_assert_eq!(broken.modules().into_iter().find_map(|module| module.last_fault), None);
    }
}

/// Half an hour of seed 1 on a side of 64, with `disease`. It must never be made again.
#[cfg(feature = "scripts")]
#[test]
fn a_snapshot_of_format_1_opens_whole_and_goes_on() {
    let snapshot = Snapshot::from_bytes(include_bytes!("../data/format-1.json")).unwrap();
    let island = Box::new(Island::sized(1, 64).unwrap());
    let mut world = World::restore(&snapshot, island, &standard_modules()).unwrap();
    let census = world.census();
    assert_eq!((census.tick, census.count(words::GLIM), census.times(words::BORN)), (9000, 7, 5));
    world.run(1000);
    assert!(world.modules().iter().any(|module| module.info.id == name!("disease")));
    assert!(world.modules().iter().all(|module| module.is_on && module.last_fault.is_none()));
}

#[test]
fn views_are_plain_data() {
    let mut world = island(1);
    world.run(500);
    let (view, glim) = (world.view(), world.context().all(words::GLIM)[0]);
    let all = (view, world.card(glim).unwrap(), world.modules(), world.census(), world.morsels());
    let text = serde_json::to_string(&all).unwrap();
    assert_eq!(all, serde_json::from_str(&text).unwrap());
}

#[test]
fn a_damaged_or_newer_snapshot_is_refused_with_its_cause() {
    let mut world = island(1);
    world.run(50);
    let bytes = world.snapshot().to_bytes();
    let edited = |pointer: &str, value: Value| {
        let mut snapshot: Value = serde_json::from_slice(&bytes).unwrap();
        *snapshot.pointer_mut(pointer).unwrap() = value;
        reopen(snapshot.to_string().as_bytes(), 1).unwrap_err()
    };
    assert!(matches!(reopen(&bytes[..bytes.len() / 2], 1), Err(Error::BadSnapshot(_))));
    assert_eq!(edited("/format", json!(2)), Error::NewerSnapshot { found: 2, known: 1 });
    assert!(matches!(
        edited("/entities/0/0", json!((1_u64 << 32) + 4_000_000_000)),
        Error::BadSnapshot(_)
    ));
    assert!(matches!(edited("/modules/1/state", json!(3)), Error::Migration { .. }));
    assert!(matches!(
        edited("/modules/1/id", json!("weeds")),
        Error::Unknown { what: "module", .. }
    ));
}
