//! The sea arrives as water that flows, and the tide is judged.

use crate::{DEMO, assert_near, play};

/// The same on every adapter.
const DEMO_HASH: &str = "3e66855b9b24a8fd";

#[test]
fn the_demo_tide_fills_the_ditch_and_wears_the_wall() {
    let report = play(DEMO, 96);
    assert_eq!(report.hash, DEMO_HASH, "if the physics or the demo has changed, so must this hash");
    let [ditch, wall, flooded_ditch, worn_wall] = report.probes[..] else { panic!("four probes") };
    assert!(ditch.ground_m < -0.4 && ditch.water_m < 0.15, "{ditch:?}");
    assert!(wall.ground_m > 0.4 && wall.packing > 0.5, "{wall:?}");
    assert!(flooded_ditch.water_m > 0.4, "{flooded_ditch:?}");
    assert!(worn_wall.ground_m < wall.ground_m - 0.05, "{wall:?} became {worn_wall:?}");
    assert!(report.ticks.abs_diff(crate::script(DEMO).ticks()) < 30, "the progress bar is misled");
    let verdict = report.tide.expect("a verdict");
    assert!(verdict.kept > 0.3 && verdict.kept < 1.0, "{verdict:?}");
    assert_near(report.remembrance.into(), verdict.remembrance.into(), 1.0);
}

#[test]
fn only_ground_that_the_tide_covers_is_remembered() {
    let tower_at = |z: f32| {
        let step = format!(
            "{{ use = 'rampart', path = [0, {z}], radius = 1.5, height = 0.7, seconds = 0.4 }}"
        );
        play(&format!("mode = 'novena'\ntide = 2\nbeach = 'plain'\nstep = [{step}]"), 96)
            .remembrance
    };
    assert!(tower_at(-4.0) > 20.0);
    assert_eq!(tower_at(-14.0), 0.0);
}
