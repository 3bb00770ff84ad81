//! Bad input gets an error that names it, and changes nothing.

use grains::glam::{Vec3, vec3};
use grains::sandfield::{CubicMetres, Fraction, Metres, MetresPerSecond, Seconds};
use grains::{Accounts, Config, Effect, Emitter, Error, MOST_SOURCES, Mouth, Pool};
use testkit::gpu;

use crate::rig::{KERNELS, Rig, floor, square};

#[test]
fn a_bad_emitter_or_effect_is_named_and_nothing_is_recorded() {
    let mut rig = Rig::new(square(16, 0.1), floor);
    let foreign = Rig::new(square(16, 0.1), floor).open("foreign", 1.0, 0.0);
    let (mouth, still) = (Mouth::at(Vec3::Y, Metres(0.1)), Vec3::ZERO);
    let good = rig.pour(mouth, 0.001, 10, still);
    let blob = |from, radius, wetting| {
        let (radius, wetting) = (Metres(radius), Fraction(wetting));
        Emitter::Blob { from, volume: CubicMetres(0.001), mouth, radius, wetting }
    };
    let emitters = [
        (rig.pour(mouth, f64::NAN, 10, still), "volume in cubic metres is NaN"),
        (rig.pour(mouth, -1.0, 10, still), "volume in cubic metres is -1"),
        (rig.pour(mouth, 11.0, 1, still), "is 11, but must be from 0 to 10.2"),
        (rig.pour(mouth, 0.001, 0, still), "is 0, but must be from 1 to 4194304"),
        (rig.pour(mouth, 0.001, u32::MAX, still), "is 4294967295"),
        (rig.pour(mouth, 0.001, 10, vec3(0.0, 25.0, 0.0)), "is 25, but must be from -24 to 24"),
        (rig.pour(Mouth::at(Vec3::X * 1e9, Metres(0.1)), 0.001, 10, still), "x in metres"),
        (rig.pour(Mouth::at(Vec3::Y, Metres(f64::INFINITY)), 0.001, 10, still), "mouth radius"),
        (blob(rig.hopper, 0.0, 0.5), "blob radius"),
        (blob(rig.hopper, 0.1, 1.5), "wetting is 1.5"),
        (blob(rig.accounts.air, 0.1, 0.5), "the air's account"),
        (blob(foreign, 0.1, 0.5), "account 6 is not one of this field's"),
    ];
    rig.run(1, &[good]);
    let before = rig.hash();
    let mut refusal = |emitters: &[Emitter], effects: &[Effect]| {
        let tick = gpu().run(|encoder| rig.pool.tick(encoder, &mut rig.field, emitters, effects));
        tick.unwrap_err().to_string()
    };
    for (emitter, expected) in emitters {
        let message = refusal(&[good, emitter], &[]);
        assert!(message.starts_with("emitter 1: ") && message.contains(expected), "{message}");
    }
    let splash = Effect::Splash { by: None, count: 1, mouth, speed: MetresPerSecond(-1.0) };
    assert!(refusal(&[good], &[splash]).starts_with("effect 0: speed"));
    assert!(refusal(&[good; MOST_SOURCES + 1], &[]).contains("is 65, but must be from 0 to 64"));
    assert_eq!(rig.hash(), before);

    rig.run_with(1, &[good; MOST_SOURCES], &[Effect::Mist { count: 1 }; MOST_SOURCES]);
    assert_eq!(rig.flying().grains().count(), 10 + 10 * MOST_SOURCES);
}

#[test]
fn a_bad_config_is_refused() {
    let mut rig = Rig::new(square(16, 0.1), floor);
    let (good, air) = (rig.pool.config(), rig.accounts.air);
    for (config, expected) in [
        (Config { grains: 0, ..good }, "slots for grains is 0"),
        (Config { grains: u32::MAX, ..good }, "from 1 to 4194304"),
        (Config { motes: 1 << 22, ..good }, "slots for weightless particles"),
        (Config { lifetime: Seconds(61.0), ..good }, "lifetime in seconds is 61"),
        (Config { deep_water: Metres(f64::NAN), ..good }, "deep water"),
        (Accounts::returning_to(air, air).into(), "the air's account"),
    ] {
        let message = Pool::new(&KERNELS, &mut rig.field, config).err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert!(rig.pool.set_wind(Vec3::NAN).is_err());
}

#[test]
fn another_grid_or_capacity_is_refused() {
    let mut rig = Rig::new(square(16, 0.1), floor);
    rig.run(1, &[rig.pour(Mouth::at(Vec3::Y, Metres(0.1)), 0.001, 10, Vec3::ZERO)]);
    let snapshot = rig.flying();
    let mut finer = Rig::new(square(16, 0.05), floor);
    let mut smaller = Rig::with(square(16, 0.1), floor, |config| Config { grains: 9, ..config });
    gpu().run(|encoder| {
        let tick = rig.pool.tick(encoder, &mut finer.field, &[], &[]);
        assert_eq!(tick, Err(Error::OtherGrid("field")));
        assert_eq!(finer.pool.restore(encoder, &snapshot), Err(Error::OtherGrid("snapshot")));
        let too_small = Error::OtherCapacity { found: 8192, expected: 9 };
        assert_eq!(smaller.pool.restore(encoder, &snapshot), Err(too_small));
        assert_eq!(smaller.pool.restore(encoder, &Default::default()), Ok(()));
    });
}
