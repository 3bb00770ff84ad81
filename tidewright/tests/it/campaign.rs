//! The Novena is won by building well, and in no other way.

use tidewright::content::{TIDES, Verdict};
use tidewright::script::Step;
use tidewright::world::Phase;

use crate::{play, runner, script};

const NOVENA: &str = include_str!("../../scenes/novena.toml");

fn flood(tide: u8, steps: &str, grid: u32) -> Verdict {
    let text = format!("mode = 'novena'\ntide = {tide}\nstep = [{steps} {{ flood = true }}]");
    play(&text, grid).tide.expect("a verdict")
}

fn met(verdict: &Verdict) -> Vec<bool> {
    verdict.objectives.iter().map(|objective| objective.met).collect()
}

#[test]
fn the_shipped_campaign_keeps_a_hands_pace_and_each_tides_time() {
    let campaign = script(NOVENA);
    let ebbs: Vec<_> = campaign.steps.split_inclusive(|step| *step == Step::Flood).collect();
    assert_eq!(ebbs.len(), TIDES.len());
    for (steps, tide) in ebbs.into_iter().zip(&TIDES) {
        let mut ticks_used = 0;
        for pair in steps.windows(2) {
            let ticks = match &pair[0] {
                Step::Use { path, ticks, .. } => {
                    let at = |tick: u32| path.at(tick as f32 / *ticks as f32);
                    assert!(60.0 * at(0).distance(at(1)) < 3.01, "too fast: {:?}", pair[0]);
                    *ticks
                }
                Step::Mould { cast, .. } => cast.fill_ticks(),
                Step::Wait { ticks, .. } => *ticks,
                _ => 1,
            };
            assert!(pair.iter().any(|step| matches!(step, Step::Wait { ticks: 60.., .. })));
            ticks_used += ticks;
        }
        assert!(ticks_used < 60 * tide.ebb_s as u32, "tide {} runs over", tide.number);
    }
}

#[test]
fn the_shipped_campaign_passes_its_first_tide_and_carries_the_castle_over() {
    let mut campaign = script(NOVENA);
    let first_flood = campaign.steps.iter().position(|step| *step == Step::Flood).unwrap();
    campaign.steps.truncate(first_flood + 1);
    campaign.steps.extend(script("step = [{ use = 'pat', seconds = 0.1 }]").steps);
    let mut runner = runner(&campaign, 64, None);
    let report = runner.play(&campaign, &mut drop).unwrap();
    let first = &report.tides[0];
    assert!(first.passed && report.drift_quanta == 0, "{first:?}");
    let world = runner.world();
    assert!(world.tide().number == 2 && matches!(world.phase(), Phase::Ebb { .. }));
    // The same castle, less what the higher tide will cover.
    assert!((0.8..1.0).contains(&(report.remembrance / first.remembrance)), "{report:?}");
}

#[test]
fn doing_nothing_fails_and_leads_nowhere_while_the_sea_covers_all_that_scores() {
    let text = "mode = 'novena'\nstep = [{ call = true }, { wait = 33 }]";
    let rising = script(text);
    let mut runner = runner(&rising, 64, None);
    runner.play(&rising, &mut drop).unwrap();
    for x in [-12.0, -6.0, 0.0, 6.0, 12.0] {
        let mut inland_first = (-100..100).map(|z| glam::vec2(x, 0.1 * z as f32));
        let limit = inland_first.find(|&point| runner.world().is_scored(point)).unwrap();
        let ground = runner.ask(|world, encoder| world.probe(encoder, limit)).unwrap();
        assert!(limit.y < 0.0 && ground.water_m > 0.02, "at {limit}: {ground:?}");
    }
    let rest = script("mode = 'novena'\nstep = [{ flood = true }, { use = 'shovel' }]");
    let report = runner.play(&rest, &mut drop).unwrap();
    assert_eq!(met(&report.tide.unwrap()), [false; 3]);
    assert_eq!((runner.world().tide().number, report.skipped_steps), (1, 1));
}

#[test]
fn neither_a_loose_heap_nor_a_castle_inland_passes_the_first_tide() {
    let heap_and_castle = "
        { use = 'shovel', path = [[-12, -16], [12, -16]], radius = 3, force = 1, seconds = 4 },
        { use = 'pail', path = [0, 1], force = 1, seconds = 12 },
        { use = 'shovel', path = [[-14, 1], [-19, 1]], radius = 3, force = 1, seconds = 3 },
        { use = 'mould', shape = 'square-keep', fill_at = 'pail', at = [0, -9], radius = 2, height = 2 },";
    let verdict = flood(1, heap_and_castle, 64);
    // The keep alone would be worth 500. However large the heap, it would not be packed.
    assert!((20.0..80.0).contains(&verdict.remembrance) && verdict.packing < 0.2, "{verdict:?}");
    assert_eq!(met(&verdict), [false, true, false]);
}

#[test]
fn at_the_fourth_tide_a_castle_passes_behind_a_wall_and_fails_without() {
    let keep = "
        { use = 'shovel', path = [[-19, 0], [-14, -1]], radius = 4, force = 1, seconds = 3 },
        { use = 'shovel', path = [[19, 0], [14, -1]], radius = 4, force = 1, seconds = 3 },
        { use = 'mould', shape = 'square-keep', fill_at = 'pail', at = [0, 0], radius = 2.6, height = 3.2 },";
    let ring = "[[0, -6], [-5.5, -5], [-6, 0], [-4.5, 4.5], [0, 5.5], [4.5, 4.5], [6, 0], [5.5, -5], [0, -6]]";
    let wall = format!(
        "{{ use = 'rampart', path = {ring}, radius = 1.4, height = 0.8, force = 1, seconds = 9 }},"
    );
    let pat = "{ use = 'pat', path = [[-4, -3], [-4, 4], [4, 4], [4, -3], [0, 0]], radius = 4.5, force = 1, seconds = 4 },";
    let [walled, bare] = [&wall, ""].map(|wall| flood(4, &[keep, wall, pat].concat(), 64));
    assert!(walled.passed, "{walled:?}");
    assert!(!bare.passed && bare.objectives[3].figure == "0 m²", "{bare:?}");
}

#[test]
fn a_moat_is_a_long_ditch_that_the_sea_has_found() {
    let moat_m = |digging: &str| {
        let text = format!(
            "mode = 'novena'\ntide = 3\nstep = [{digging}, {{ call = true }}, {{ wait = 30 }}]"
        );
        let script = script(&text);
        let mut runner = runner(&script, 64, None);
        runner.play(&script, &mut drop).unwrap();
        let tally = runner.ask(tidewright::World::tally).unwrap();
        (tally.ditch_m, tally.moat_m)
    };
    // One that the tide cannot reach, and a shorter one that it can.
    let (ditch_m, moat_m) = moat_m(
        "{ use = 'shovel', path = [[-12, -14], [12, -14]], radius = 1.4, force = 1, seconds = 8 },
         { use = 'shovel', path = [[-6, -1], [6, -1]], radius = 1.4, force = 1, seconds = 6 }",
    );
    assert!(ditch_m > 23.0 && (11.0..16.0).contains(&moat_m), "{ditch_m} m and {moat_m} m");
}
