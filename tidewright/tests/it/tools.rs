//! Each tool does what it says, and settles with the pail.

use tidewright::command::Cast;
use tidewright::content::MOULDS;
use tidewright::headless::Report;

use crate::{assert_near, play};

/// Where the tests work, the plain beach is dry and this high.
const GROUND_M: f64 = 0.5;
const PAIL_M3: f64 = 6.0;

fn on_plain(mode: &str, steps: &str) -> Report {
    play(&format!("mode = '{mode}'\nbeach = 'plain'\nstep = [{steps}]"), 128)
}

#[test]
fn what_the_shovel_digs_the_pail_pours() {
    let dig =
        "{ use = 'shovel', path = [0, -10], seconds = 0.5, radius = 3 }, { probe = [0, -10] }";
    let dug = on_plain("slack-water", dig);
    assert_near(dug.probes[0].ground_m, GROUND_M - 0.42, 0.03);
    assert_near(dug.sand_m3.pail, PAIL_M3 + 0.42 * 11.84, 0.1);

    let pour = "{ use = 'pail', path = [8, -10], seconds = 1 }, { wait = 1 }, { probe = [8, -10] }";
    let poured = on_plain("slack-water", &format!("{dig}, {pour}"));
    assert_near(dug.sand_m3.pail - poured.sand_m3.pail, 0.96, 0.03);
    assert_near(poured.sand_m3.ground - dug.sand_m3.ground, 0.96, 0.03);
    assert!(poured.probes[1].ground_m > GROUND_M + 0.2);
}

#[test]
fn poured_sand_is_in_the_air_before_it_is_on_the_ground() {
    let report = on_plain(
        "slack-water",
        "{ use = 'pail', path = [0, -10], seconds = 0.25 }, { probe = [0, -10] }",
    );
    assert_near(report.sand_m3.air, 0.24, 1e-4);
    assert_near(report.sand_m3.pail, PAIL_M3 - 0.24, 1e-4);
    assert_near(report.probes[0].ground_m, GROUND_M, 1e-5);
}

#[test]
fn a_drip_sets_where_it_lands() {
    let drip = "{ use = 'drip', path = [0, -10], seconds = 2 }, { wait = 1 }, { probe = [0, -10] }";
    let report = on_plain("slack-water", drip);
    assert_near(report.sand_m3.pail, PAIL_M3 - 0.3, 1e-4);
    assert!(
        report.probes[0].ground_m > GROUND_M + 0.35 && report.probes[0].packing > 0.4,
        "{report:?}"
    );
}

#[test]
fn only_damp_sand_takes_a_pat_and_neither_tool_moves_any() {
    let (pat, probe) = ("{ use = 'pat', path = [0, -10], seconds = 0.8 }", "{ probe = [0, -10] }");
    let water = "{ use = 'water', path = [0, -10], seconds = 0.7 }";
    let report = on_plain("slack-water", &format!("{pat}, {probe}, {water}, {pat}, {probe}"));
    let [dry, damp] = report.probes[..] else { panic!("two probes") };
    assert!(dry.packing < 0.15 && damp.packing > 0.65, "{dry:?} {damp:?}");
    assert_near(damp.moisture, 0.62, 0.06);
    assert_near(damp.ground_m, GROUND_M, 1e-5);
    assert_near(report.sand_m3.pail, PAIL_M3, 1e-6);
}

#[test]
fn a_rampart_rises_to_its_height_and_carve_cuts_a_gate() {
    let wall =
        "{ use = 'rampart', path = [[-1, -10], [1, -10]], radius = 1, height = 0.6, seconds = 1 }";
    let gate = "{ use = 'carve', path = [[0, -12], [0, -9]], radius = 0.6, seconds = 1.5 }";
    let report = on_plain(
        "endless-sand",
        &format!("{wall}, {{ probe = [0, -10] }}, {gate}, {{ probe = [0, -10] }}"),
    );
    assert_near(report.probes[0].ground_m, GROUND_M + 0.6, 0.01);
    assert!(report.probes[0].packing > 0.5);
    assert_near(report.probes[1].ground_m, 12.0 / 20.0, 0.02);
}

#[test]
fn a_brisk_rampart_is_as_high_as_a_slow_one() {
    let wall = "{ use = 'rampart', path = [[-9, -10], [9, -10]], radius = 1, seconds = 0.3 }";
    let report = on_plain(
        "endless-sand",
        &format!("{wall}, {{ probe = [-4, -10] }}, {{ probe = [2.5, -10] }}"),
    );
    report.probes.iter().for_each(|probe| assert_near(probe.ground_m, GROUND_M + 0.8, 0.01));
}

#[test]
fn drip_builds_a_spire_even_from_a_pail_that_is_barely_damp() {
    let drip = "{ use = 'drip', path = [0, -10], seconds = 2 }, { wait = 0.7 }";
    let report =
        on_plain("slack-water", &format!("{drip}, {{ probe = [0, -10] }}, {{ probe = [1, -10] }}"));
    assert!(report.probes[0].ground_m > GROUND_M + 0.35, "{:?}", report.probes);
    assert_near(report.probes[1].ground_m, GROUND_M, 0.02);
    assert_near(report.sand_m3.pail, PAIL_M3 - 0.3, 0.01);
}

#[test]
fn an_empty_pail_builds_nothing() {
    let empty = "{ use = 'rampart', path = [-12, -10], radius = 4, seconds = 0.3 }";
    let tries = "{ use = 'pail', path = [0, -10], seconds = 0.2 }, { use = 'drip', path = [0, -10], seconds = 0.3 },
        { use = 'rampart', path = [0, -10], seconds = 0.2 }, { wait = 0.6 }, { probe = [0, -10] }";
    let report = on_plain("slack-water", &format!("{empty}, {tries}"));
    assert_eq!(report.sand_m3.pail, 0.0);
    assert_near(report.probes[0].ground_m, GROUND_M, 1e-5);
}

#[test]
fn level_flattens_a_slope() {
    let report = on_plain(
        "slack-water",
        "{ use = 'level', path = [0, -10], radius = 4, seconds = 0.5 }, { probe = [0, -12] }, { probe = [0, -8] }",
    );
    report.probes.iter().for_each(|probe| assert_near(probe.ground_m, GROUND_M, 0.002));
}

#[test]
fn a_cast_is_what_was_scooped_and_stands_only_if_damp() {
    let cast = "{ use = 'mould', fill_at = [8, -10], at = [0, -10], radius = 1.3, height = 1 }, { wait = 1.5 }, { probe = [0.75, -10] }";
    let wet = "{ use = 'water', path = [8, -10], radius = 4.5, seconds = 0.75 }";
    let (dry, damp) =
        (on_plain("slack-water", cast), on_plain("slack-water", &format!("{wet}, {cast}")));
    assert!(damp.probes[0].ground_m > GROUND_M + 0.75, "{:?}", damp.probes);
    assert!(dry.probes[0].ground_m < damp.probes[0].ground_m - 0.15, "{:?}", dry.probes);
    assert_eq!(damp.sand_m3.mould, 0.0);
    let held_m3 = Cast::new(&MOULDS[0], 1.3.into(), 1.0.into()).volume_m3();
    assert!((0.0..0.05 * held_m3).contains(&(damp.sand_m3.pail - PAIL_M3)), "{:?}", damp.sand_m3);
}

#[test]
fn an_endless_scoop_takes_the_wetter_of_pail_and_ground() {
    let cast = |x: i32| {
        format!(
            "{{ use = 'mould', fill_at = [8, -10], at = [{x}, -10] }}, {{ probe = [{x}, -10] }}"
        )
    };
    let soak = "{ use = 'water', path = [8, -10], seconds = 1 }, { probe = [8, -10] }";
    let report = on_plain("endless-sand", &format!("{}, {soak}, {}", cast(0), cast(-5)));
    let [from_dry, soaked, from_soaked] = report.probes[..] else { panic!("three probes") };
    assert!(soaked.moisture > 0.8, "{soaked:?}");
    assert_near(from_soaked.moisture - from_dry.moisture, soaked.moisture - 0.66, 0.02);
    assert_near(soaked.ground_m, GROUND_M, 1e-5);
}

#[test]
fn a_turret_is_cast_with_the_merlons_asked_for() {
    let top_m = |merlons: u32| {
        let cast = format!(
            "{{ use = 'mould', fill_at = 'pail', at = [0, -10], radius = 4.5, height = 1, merlons = {merlons} }}"
        );
        let report = on_plain("endless-sand", &format!("{cast}, {{ probe = [3.15, -10] }}"));
        report.probes[0].ground_m - GROUND_M
    };
    // A quarter of the way round is a merlon of four, and a notch of two.
    assert_near(top_m(0), 1.0, 0.02);
    assert_near(top_m(4), 1.0, 0.02);
    assert_near(top_m(2), 0.84, 0.02);
}

#[test]
fn casts_from_the_pail_run_out_with_it() {
    let cast =
        |x: i32| format!("{{ use = 'mould', fill_at = 'pail', at = [{x}, -10], radius = 1.2 }}");
    let held_m3 = Cast::new(&MOULDS[0], 1.2.into(), 1.55.into()).volume_m3();
    assert_near(on_plain("slack-water", &cast(0)).sand_m3.pail, PAIL_M3 - held_m3, 0.05 * held_m3);
    let twice = on_plain("slack-water", &format!("{}, {}", cast(0), cast(5)));
    assert_eq!((twice.sand_m3.pail, twice.sand_m3.mould), (0.0, 0.0));
}

#[test]
fn a_rampart_takes_merlons_and_carve_cuts_treads() {
    let text = "beach = 'plain'\nmode = 'endless-sand'\nstep = [
        { use = 'rampart', path = [[-3, -10], [3, -10]], radius = 1, height = 0.6, seconds = 0.5, crenellated = true },
        { probe = [-2.15, -10] }, { probe = [-1.3, -10] }, { probe = [-0.45, -10] },
        { use = 'carve', path = [[-2.15, -12], [-2.15, -9]], radius = 0.8, height = 0.2, seconds = 0.5, force = 1 },
        { use = 'carve', path = [[-2.15, -12], [-2.15, -9]], radius = 0.8, height = 0.2, seconds = 0.3, force = 1 },
        { probe = [-2.15, -10] }]";
    let probes = play(text, 192).probes;
    for (probe, wanted_m) in probes.iter().zip([1.77, 1.1, 1.77, 0.8]) {
        assert_near(probe.ground_m, wanted_m, 0.06);
    }
}
