//! Bad input is refused by name, and no good input breaks the model.

use proptest::prelude::*;
use seafield::glam::Vec2;
use seafield::{
    Bed, Degrees, Error, Metres, MetresPerSecond, Sea, SeaState, Seconds, Surface, Swell, Wind,
};

use crate::{cases, points, sea};

#[test]
fn a_bad_bed_is_refused() {
    let make = |max: f32, cell: f32, height: f32| {
        Bed::from_fn(Vec2::ZERO, Vec2::splat(max), Metres(cell), |_| Metres(height)).unwrap_err()
    };
    assert_eq!(
        make(1000.0, 1.0, 0.0),
        Error::BedTooLarge { requested: 1001 * 1001, limit: Bed::MAX_NODES }
    );
    assert!(matches!(make(9.0, 1.0, f32::NAN), Error::BedNotFinite { .. }));
    for error in [make(-1.0, 1.0, 0.0), make(9.0, 0.0, 0.0), make(f32::NAN, 1.0, 0.0)] {
        assert!(matches!(error, Error::OutOfRange { .. }), "{error}");
    }
}

#[test]
fn a_bad_call_is_refused_and_changes_nothing() {
    let mut sea = sea(SeaState::CALM);
    let before = sea.surface(Vec2::Y * 50.0);
    let bad = SeaState::regular(Metres(1.0), Seconds(0.0), Degrees(0.0));
    let message = sea.cut_to(bad, Seconds(5.0)).unwrap_err().to_string();
    assert_eq!(message, "swell.period is 0, but must be from 0.5 to 30");
    assert!(sea.cut_to(SeaState::STORM, Seconds(f64::NAN)).is_err());
    assert!(sea.change_to(SeaState::STORM, Seconds(-1.0)).is_err());
    assert!(sea.set_time(Seconds(f64::INFINITY)).is_err());
    assert!(sea.chart_tides(Metres(0.0), Metres(1e9)).is_err());
    assert!(sea.surfaces(&points(3), &mut [Surface::default(); 2]).is_err());
    sea.set_time(Seconds(0.0)).unwrap();
    assert_eq!(sea.surface(Vec2::Y * 50.0), before);
}

#[test]
fn a_point_that_is_not_finite_spoils_only_its_own_answer() {
    let (sea, mut surfaces) = (sea(SeaState::CALM), [Surface::default(); 3]);
    sea.surfaces(&[Vec2::NAN, Vec2::Y * 9.0, Vec2::INFINITY], &mut surfaces).unwrap();
    assert_eq!(surfaces[1], sea.surface(Vec2::Y * 9.0));
}

prop_compose! {
    fn any_state()(
        level in -8_f32..8.0, height in 0_f32..30.0, period in 0.5_f64..30.0, heading in -360_f32..360.0,
        spread in 0_f32..60.0, sets in 0_f32..1.0, speed in 0_f32..40.0, seed: u32,
    ) -> SeaState {
        SeaState {
            level: Metres(level),
            swell: Swell { height: Metres(height), period: Seconds(period), heading: Degrees(heading), spread: Degrees(spread), sets },
            wind: Wind { speed: MetresPerSecond(speed), heading: Degrees(-heading) },
            surge: Metres(0.0),
            seed,
        }
    }
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn any_sea_over_any_bed_is_finite_and_bounded(state in any_state(), ground in prop::collection::vec(-40_f32..10.0, 144)) {
        let mut ground = ground.into_iter();
        let bed = Bed::from_fn(Vec2::splat(-55.0), Vec2::splat(55.0), Metres(10.0), |_| Metres(ground.next().unwrap()));
        let sea = Sea::new(bed.unwrap(), state).unwrap();
        for point in points(100) {
            let surface = sea.surface(point * 0.4);
            prop_assert!(surface.normal.is_normalized() && surface.velocity.is_finite(), "{surface:?}");
            prop_assert!((surface.height.0 - state.level.0).abs() < 4.0 * state.swell.height.0 + 0.5, "{surface:?}");
        }
    }
}
