//! The same calls give the same bits.

use grains::glam::{Vec2, Vec3, vec2, vec3};
use grains::sandfield::{
    Column, CubicMetres, Fraction, Metres, MetresPerSecond, Seconds, StateHash,
};
use grains::{Config, Effect, Emitter, Mouth, Snapshot};
use proptest::prelude::*;
use testkit::gpu;

use crate::rig::{Rig, seeded, square};

/// A slope with a wall and a pond, and a pool that is too small for what falls on it.
fn yard() -> Rig {
    let ground = |at: Vec2| {
        let wall = if (0.5..0.6).contains(&at.x) { 0.75 } else { 0.0 };
        Column::sand(Metres(wall - f64::from(at.y) / 4.0), Metres(0.25)).flooded_to(Metres(-0.125))
    };
    let small = |config| Config {
        grains: 5000,
        lifetime: Seconds(0.75),
        deep_water: Metres(0.0625),
        ..config
    };
    let mut rig = Rig::with(square(32, 0.0625), ground, small);
    rig.pool.set_wind(vec3(2.0, 0.0, 1.0)).unwrap();
    rig
}

fn work(rig: &Rig) -> [Emitter; 3] {
    let (from, volume) = (rig.hopper, CubicMetres(0.0005));
    let mouth = Mouth::above(vec2(-0.25, 0.0), Metres(0.5), Metres(0.125));
    let (velocity, spread) = (vec3(1.5, 2.0, 0.5), MetresPerSecond(2.0));
    [
        rig.pour(mouth.swept_from(vec2(-0.5, 0.25)), 0.001, 90, Vec3::NEG_Y),
        Emitter::Spoil { from, volume, grains: 70, mouth, velocity, spread },
        Emitter::Blob { from, volume, mouth, radius: Metres(0.0625), wetting: Fraction(0.75) },
    ]
}

#[test]
fn every_gpu_gives_these_bits() {
    // Without the field's own ticks, so that this changes only when the grains do.
    let mut rig = yard().frozen();
    rig.run(70, &work(&rig));
    let cells = rig.columns().into_iter().flat_map(|(_, cell)| [cell.sand.0, cell.moisture.0]);
    let accounts = rig.census().ledger.accounts;
    assert!(accounts.iter().all(|account| account.sand.0 != 0), "a fate is not met: {accounts:?}");
    let words = cells.map(f64::to_bits).chain(accounts.iter().map(|account| account.sand.0 as u64));
    let hash = rig.flying().hash(words.fold(StateHash(0), StateHash::with));
    assert_eq!(hash.to_string(), "5f40dd6417f1e920");
}

#[test]
fn neither_frame_rate_nor_effects_change_the_hash() {
    let (mut plain, mut showy) = (yard(), yard());
    let (like, count, speed) = (showy.hopper, 50, MetresPerSecond(2.0));
    let mouth = Mouth::above(Vec2::ZERO, Metres(0.0), Metres(0.9));
    let effects = [
        Effect::Spoil { like, count, mouth, velocity: Vec3::Y, spread: speed },
        Effect::Dust { like, count, mouth },
        Effect::Splash { by: None, count, mouth, speed },
        Effect::Shower { count, mouth, velocity: Vec3::NEG_Y, flare: speed },
    ];
    // A pause long enough for the pool to fall idle, while the effects go on.
    for (ticks, emitters) in [(20, &work(&plain)[..]), (50, &[]), (10, &work(&plain))] {
        plain.run(ticks, emitters);
        (0..ticks).for_each(|_| showy.run_with(1, emitters, &effects));
        assert_eq!(plain.hash(), showy.hash());
    }
}

#[test]
fn the_hash_sees_the_grains() {
    let mut rigs = [yard(), yard()];
    rigs[1].pool.set_wind(vec3(2.0, 0.0, 1.5)).unwrap();
    assert_eq!(rigs[0].hash(), rigs[0].census().hash, "an idle pool adds nothing");
    let [a, b] = rigs.map(|mut rig| {
        rig.run(5, &work(&rig)[..1]);
        (rig.census().hash, rig.hash())
    });
    assert!(a.0 == b.0 && a.1 != b.1, "{a:?} and {b:?}");
}

#[test]
fn saving_loading_and_running_on_is_the_same_as_never_stopping() {
    // Before the ring has wrapped, after, and when idle.
    for (pouring, resting) in [(5, 0), (37, 3), (10, 60)] {
        let (mut original, mut loaded) = (yard(), yard());
        let work = work(&original);
        original.run(pouring, &work);
        original.run(resting, &[]);
        let (ground, bytes) = (original.ground(), original.flying().to_bytes());

        loaded.run(9, &work[1..]);
        gpu().run(|encoder| {
            loaded.field.restore(encoder, &ground).unwrap();
            loaded.pool.restore(encoder, &Snapshot::from_bytes(&bytes).unwrap()).unwrap();
            // And once more, by way of a stash.
            let stash = loaded.pool.stash(encoder, &mut loaded.field);
            loaded.pool.restore(encoder, &Snapshot::default()).unwrap();
            loaded.pool.unstash(encoder, &mut loaded.field, &stash).unwrap();
        });
        for (ticks, emitters) in [(0, &work[..]), (20, &work), (50, &[])] {
            original.run(ticks, emitters);
            loaded.run(ticks, emitters);
            assert_eq!(original.hash(), loaded.hash(), "saved after {pouring} + {resting} ticks");
        }
    }
}

#[test]
fn a_damaged_snapshot_is_refused_or_harmless() {
    let mut rig = yard();
    rig.run(2, &[rig.pour(Mouth::at(Vec3::Y, Metres(0.1)), 0.001, 3, Vec3::ZERO)]);
    let bytes = rig.flying().to_bytes();
    // Cut to its 8-byte signature, it is the snapshot of an idle pool.
    for length in (0..bytes.len()).filter(|&length| length != 8) {
        assert!(Snapshot::from_bytes(&bytes[..length]).is_err(), "cut to {length} bytes");
    }

    let rig = std::cell::RefCell::new(rig);
    proptest!(seeded(200), |(damage in prop::collection::vec((0..bytes.len(), any::<u8>()), 1..4))| {
        let (mut bytes, rig) = (bytes.clone(), &mut *rig.borrow_mut());
        damage.into_iter().for_each(|(index, byte)| bytes[index] = byte);
        let restored = Snapshot::from_bytes(&bytes)
            .and_then(|snapshot| gpu().run(|encoder| rig.pool.restore(encoder, &snapshot)));
        if restored.is_ok() {
            let total = rig.census().total_sand();
            rig.run(2, &[]);
            prop_assert_eq!(rig.census().total_sand(), total);
        }
    });
}
