//! The sandboxes' day, their sea on command, and their beaches.

use crate::{assert_near, play, runner, script};

/// A turret where the soft tide comes, at the hour of its high water.
const IN_THE_SWASH: &str = "hour = 13.5\nstep = [
    { use = 'mould', fill_at = [-12, 0], at = [0, 5.5], radius = 1.3, height = 1.4 },";

#[test]
fn a_resting_sea_takes_nothing_and_the_same_sea_on_command_erodes() {
    let after = |order: &str| {
        let text = format!("{IN_THE_SWASH} {order} {{ wait = 14 }}, {{ probe = [0, 7.6] }}]");
        play(&text, 96)
    };
    let fresh = play(&format!("{IN_THE_SWASH} {{ wait = 1 }}]"), 96).remembrance;
    let (resting, ordered) = (after(""), after("{ sea = { over = 0 } },"));
    assert!(resting.probes[0].water_m > 0.02, "the tide did not reach it");
    assert!(resting.remembrance > 0.985 * fresh, "{fresh} became {}", resting.remembrance);
    assert!(ordered.remembrance < 0.97 * fresh, "{fresh} became {}", ordered.remembrance);
}

#[test]
fn slack_water_has_two_tides_a_day_and_endless_sand_has_none() {
    let levels = |mode: &str| {
        [1.5, 7.5, 13.5, 19.5].map(|hour| {
            let script = script(&format!("mode = '{mode}'\nhour = {hour}"));
            (1000.0 * runner(&script, 64, None).world().sea().level_m).round()
        })
    };
    assert_eq!(levels("slack-water"), [-65.0, -325.0, -65.0, -325.0]);
    assert_eq!(levels("endless-sand"), [-260.0; 4]);
}

#[test]
fn the_day_is_scrubbed_run_and_held() {
    let steps = "{ hour = 18 }, { pace = 'fast' }, { wait = 2.5 }, { pace = 'held' }, { wait = 1 }";
    let script = script(&format!("beach = 'plain'\nstep = [{steps}]"));
    let mut runner = runner(&script, 64, None);
    runner.play(&script, &mut drop).unwrap();
    assert_near(runner.world().day().unwrap().hour().into(), 18.2, 0.002);
    assert_near(runner.world().sun().elevation.into(), 10.3, 1.0);
}

#[test]
fn a_great_wave_runs_far_up_the_beach_and_goes() {
    let probe = "{ probe = [0, -5] }";
    let text =
        format!("step = [{{ wave = true }}, {{ wait = 15 }}, {probe}, {{ wait = 15 }}, {probe}]");
    let [under, after] = play(&text, 64).probes[..] else { panic!("two probes") };
    assert!(under.water_m > 0.1 && after.water_m < 0.03, "{under:?} {after:?}");
}

#[test]
fn a_dam_holds_the_stream_back() {
    let text = "beach = 'stream'\nmode = 'endless-sand'\nstep = [
        { wait = 3 }, { probe = [-0.5, -8] }, { probe = [-1.6, -3.5] },
        { use = 'rampart', path = [[-7, -8], [-4, -6], [3, -6], [6, -8]], radius = 1, height = 0.6, seconds = 4 },
        { wait = 10 }, { probe = [-0.5, -8] }, { probe = [-1.6, -3.5] }]";
    let [above, below, pond, dried] = play(text, 80).probes[..] else { panic!("four probes") };
    assert!(above.water_m > 0.02 && pond.water_m > above.water_m + 0.12, "{above:?} {pond:?}");
    assert!(below.water_m > 0.02 && dried.water_m < 0.3 * below.water_m, "{below:?} {dried:?}");
}
