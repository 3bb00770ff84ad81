//! The surface through time.

use seafield::glam::Vec2;
use seafield::{Degrees, Metres, MetresPerSecond, Sea, SeaState, Seconds, Swell, Wind};

use crate::{greatest_gap, heights, points, sea};

const OTHER: SeaState = SeaState {
    level: Metres(0.7),
    swell: Swell { period: Seconds(8.0), heading: Degrees(-30.0), ..SeaState::STORM.swell },
    wind: Wind { speed: MetresPerSecond(9.0), heading: Degrees(100.0) },
    surge: Metres(0.1),
    seed: 5,
};

#[test]
fn changing_the_state_never_makes_the_surface_jump() {
    let (mut sea, points) = (sea(SeaState::CALM), points(100));
    // The second change interrupts the first, and the third asks to be instant.
    for (state, over, followed) in [
        (OTHER, 4.0, 1.7),
        (SeaState::STORM, 3.0, 3.1),
        (SeaState { surge: Metres(1.0), ..SeaState::STORM }, 0.0, 0.6),
    ] {
        let before = heights(&sea, &points);
        sea.change_to(state, Seconds(over)).unwrap();
        let start = sea.time().0;
        sea.set_time(Seconds(start)).unwrap();
        assert!(greatest_gap(&before, &heights(&sea, &points)) < 1e-5);
        assert_continuous(&mut sea, &points, start, start + followed);
    }
}

/// Halves the span until no point moves 5 mm in it. Motion shrinks with the span; a jump does not.
fn assert_continuous(sea: &mut Sea, points: &[Vec2], from: f64, to: f64) {
    let [before, after] = [from, to].map(|time| {
        sea.set_time(Seconds(time)).unwrap();
        heights(sea, points)
    });
    let gap = greatest_gap(&before, &after);
    if gap > 0.005 || to - from > 0.01 {
        assert!(to - from > 2e-5, "a jump of {gap} m at {from} s");
        assert_continuous(sea, points, from, from.midpoint(to));
        assert_continuous(sea, points, from.midpoint(to), to);
    }
}

#[test]
fn a_change_ends_as_the_sea_that_was_asked_for() {
    let (mut changed, mut fresh, points) = (sea(SeaState::CALM), sea(OTHER), points(100));
    changed.change_to(OTHER, Seconds(10.0)).unwrap();
    changed.set_time(Seconds(5.0)).unwrap();
    assert_eq!(changed.level(), Metres(0.35));
    for sea in [&mut changed, &mut fresh] {
        sea.set_time(Seconds(10.0)).unwrap();
    }
    assert_eq!(heights(&changed, &points), heights(&fresh, &points));
}

#[test]
fn a_year_on_the_sea_is_as_smooth_as_after_a_minute() {
    let (mut sea, points) = (sea(SeaState::CALM), points(200));
    // The second difference in time of a smooth surface is tiny, and that of a coarse clock is not.
    let mut roughness = |time: f64| {
        let [a, b, c] = [0.0, 1e-3, 2e-3].map(|offset| {
            sea.set_time(Seconds(time + offset)).unwrap();
            heights(&sea, &points)
        });
        assert!(greatest_gap(&a, &b) > 1e-4, "the sea has stopped at {time}");
        (0..a.len()).map(|i| (a[i] - 2.0 * b[i] + c[i]).abs()).sum::<f32>() / a.len() as f32
    };
    let minute = roughness(60.0);
    for time in [86_400.0, 365.0 * 86_400.0] {
        assert!(roughness(time) < 2.0 * minute, "{} against {minute}", roughness(time));
    }
}

#[test]
fn charting_the_tides_ahead_changes_nothing() {
    let (mut ready, mut lazy, points) = (sea(SeaState::CALM), sea(SeaState::CALM), points(50));
    ready.chart_tides(Metres(-0.4), Metres(1.2)).unwrap();
    for sea in [&mut ready, &mut lazy] {
        sea.cut_to(SeaState { level: Metres(1.1), ..SeaState::CALM }, Seconds(3.0)).unwrap();
    }
    assert_eq!(heights(&ready, &points), heights(&lazy, &points));
}
