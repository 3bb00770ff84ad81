//! The Living Shore, played by script: glims on the beach, and sand that never notices them.

use std::path::Path;

use shorelife::shoreline::{CRAB, PERCH};
use shorelife::words::{CAUGHT, CLIMBED, FLED, GLIM, NESTED, SWITCHED_OFF};
use shorelife::{Body, Name, name};
use tidewright::World;
use tidewright::camera::Orbit;
use tidewright::content::{Beach, LivingTide, Mode};
use tidewright::headless::{Report, Runner};
use tidewright::life::{to_metres, to_paces};
use tidewright::save::Save;
use tidewright::script::Script;

use crate::{gpu, runner, script};

/// A walled yard with a tower, on the strand line, and a moat where the tide comes.
const CASTLE: &str = "mode = 'endless-sand'
step = [
  { use = 'shovel', path = [[-4, 2], [4, 2]], seconds = 3, radius = 1.5, force = 1 },
  { use = 'rampart', path = [[-3, -8], [-3, -2], [3, -2], [3, -8], [-3, -8]], seconds = 5, radius = 0.6, force = 1 },
  { use = 'mould', fill_at = 'pail', at = [6, -6], radius = 1.1, height = 1.5 },
  { wait = 0.2 },
]";

fn go_on(runner: &mut Runner, steps: &str) -> Report {
    let script = script(&format!("mode = 'living-shore'\nstep = [{steps}]"));
    runner.play(&script, &mut drop).unwrap()
}

fn bodies(runner: &Runner, kind: Name) -> Vec<Body> {
    let bodies = runner.world().life().views().now.figures.iter().map(|figure| figure.body);
    bodies.filter(|body| body.kind == kind).collect()
}

/// How many of them stand in the solver's own water.
fn wading(runner: &mut Runner, bodies: &[Body]) -> usize {
    let mut depth_m = |at| runner.ask(|world, to| world.probe(to, to_metres(at))).unwrap().water_m;
    bodies.iter().filter(|body| depth_m(body.at) > 0.01).count()
}

#[test]
fn glims_thrive_in_a_castle_for_hours_and_the_sand_never_knows() {
    let castle = script(CASTLE);
    let mut runner = runner(&castle, 96, None);
    assert_eq!(runner.play(&castle, &mut drop).unwrap().life, None);
    let before = go_on(&mut runner, "{ glims = true }");
    assert_eq!(runner.world().mode(), Mode::LivingShore);
    go_on(&mut runner, "{ live = 7200 }");
    let prank = format!("{{ prank = 'Dance', at = {} }}", to_metres(bodies(&runner, GLIM)[0].at));
    let others = "{ treat = [0, -5] }, { poke = [0, -5] }, { adopt = 'Pip' }, { release = 'Pip' },
        { design = { name = 'Mirelings', steps = { Swimming = 2 } } }, { install = 'siesta' },
        { set = { module = 'plants', key = 'regrowth', value = 5 } }, { live = 60 }";
    let after = go_on(&mut runner, &format!("{prank}, {others}"));
    assert_eq!((&after.hash, after.sand_m3), (&before.hash, before.sand_m3));
    assert_eq!((after.drift_quanta, after.refusals), (0, vec![]));

    let (life, census) = (after.life.unwrap(), runner.world().life().shore().census());
    assert!((20..90).contains(&life.population) && life.epoch == 1, "{life}");
    assert_eq!((life.ticks, census.times(SWITCHED_OFF)), (36_300, 0));
    let deeds = [(FLED, "tide"), (CAUGHT, "pool"), (NESTED, "walled"), (CLIMBED, "tower")];
    for (deed, how) in deeds {
        assert!(census.times_with(deed, how.parse().unwrap()) >= 2, "{deed} {how}: {census:?}");
    }
    assert!(census.times(name!("washed-away")) < 3, "they nest where the tide comes");

    // At low water: the moat, the sea, the foreshore, the strand line, and the top of a wall.
    let habitat = runner.world().life().shore().habitat();
    let [moat, sea, foreshore, strand, wall] =
        [[0.0, 2.0], [0.0, 20.0], [9.0, 3.0], [-7.0, -5.0], [3.0, -5.0]]
            .map(|point| habitat.ground(to_paces(point.into())));
    assert!(!moat.is_sea && sea.is_sea && !sea.is_dry() && foreshore.is_safe());
    assert_eq!([moat, sea, foreshore, wall].map(|ground| ground.fertility), [0.0; 4]);
    assert!(strand.fertility >= 1.0);

    let refused = go_on(&mut runner, "{ treat = [0, 0] }, { treat = [0, 0] }, { release = 'X' }");
    assert_eq!(refused.refusals, ["step 2: not for another 60 s", "step 3: there is no such glim"]);
}

#[test]
fn glims_and_crabs_keep_ahead_of_the_real_sea_and_a_gull_lands_on_a_real_tower() {
    let mut runner = runner(&script("mode = 'living-shore'"), 64, None);
    let tower = "{ use = 'mould', fill_at = 'pail', at = [0, -14], radius = 1.1, height = 1.2 }";
    go_on(&mut runner, &format!("{tower}, {{ wait = 1 }}"));
    let first = [GLIM, CRAB].map(|kind| bodies(&runner, kind));
    go_on(&mut runner, "{ sea = { level = 0.75, over = 12 } }, { wait = 9 }");
    for (kind, first) in [GLIM, CRAB].into_iter().zip(first) {
        assert!(wading(&mut runner, &first) >= 3, "the sea is not where each {kind} was");
        let now = bodies(&runner, kind);
        assert!(wading(&mut runner, &now) == 0 && now.len() >= first.len(), "{now:?}");
    }
    let gulls = bodies(&runner, shorelife::shoreline::GULL);
    let is_on_it = |gull: &&Body| to_metres(gull.at).distance([0.0, -14.0].into()) < 1.2;
    assert_eq!(gulls.iter().filter(|gull| gull.action == PERCH).filter(is_on_it).count(), 1);
}

#[test]
fn life_is_the_same_at_any_frame_rate_and_across_a_save_and_undo_leaves_it_alone() {
    // The first half ends in mid-stroke, between two of life's steps.
    let halves = [
        "{ live = 200 }, { use = 'adorn' }, { use = 'shovel', path = [0, -5], seconds = 0.5 }",
        "{ wait = 1 }, { install = 'disease' }, { live = 200 }, { wait = 0.5 }",
    ];
    let start = |fps| runner(&script("mode = 'living-shore'"), 64, fps);
    let whole = go_on(&mut start(Some(1)), &halves.join(", "));

    let mut first = start(Some(144));
    let half = go_on(&mut first, halves[0]);
    let bytes = Save::new("Half", first.state().unwrap(), &Orbit::default()).to_bytes();
    let state = Save::read_from(&bytes[..]).unwrap().state;
    let resume = |state| Runner::new(gpu(), World::restore(gpu(), &state).unwrap(), None).unwrap();
    let mut second = resume(state.clone());
    let resumed = go_on(&mut second, halves[1]);
    assert_eq!((resumed.hash, resumed.life), (whole.hash, whole.life));
    assert_eq!(go_on(&mut resume(state.on_grid(80).unwrap()), "").life, half.life);

    let undone = go_on(&mut first, "{ undo = 2 }");
    assert!(undone.hash != half.hash && undone.life == half.life);

    let bytes = Save::new("Ill", second.state().unwrap(), &Orbit::default()).to_bytes();
    let mut world = World::restore(gpu(), &Save::read_from(&bytes[..]).unwrap().state).unwrap();
    let installed = |world: &World| world.life().shore().modules().len();
    let with_disease = installed(&world);
    world.life_mut().fall_back().unwrap();
    assert_eq!((installed(&world), world.life().shore().ticks()), (with_disease - 1, 1007));
    let fault = Save::read_from(&bytes[..bytes.len() - 9]).err().unwrap();
    assert_eq!(fault.to_string(), "this save is cut off (truncated) in its life");
}

#[test]
fn the_tide_covers_the_middle_of_the_beach_every_six_minutes() {
    let level_m = |tide: LivingTide| tide.sea(Beach::Vellamar).level_m;
    let [low_m, high_m] = [LivingTide::LOW, LivingTide::HIGH].map(level_m);
    let coast = tidewright::content::Coast::new(Beach::Vellamar, 1);
    assert!(low_m < coast.height_m([0.0, 10.0].into()) && high_m > coast.height_m([0.0; 2].into()));
    assert_eq!(LivingTide::HIGH.after(6 * 3600), LivingTide::HIGH);
    assert_eq!(LivingTide::LOW.after(10_000).highest_m(Beach::Vellamar, 1200), high_m);

    let mut runner = runner(&script("mode = 'living-shore'"), 64, None);
    go_on(&mut runner, "{ wait = 1 }");
    assert_eq!(runner.world().sea().level_m, level_m(LivingTide::LOW.after(60)));
    assert!(!runner.world().erodes());
}

#[test]
fn a_script_is_told_what_glims_need() {
    for (text, wanted) in [
        ("step = [{ live = 5 }]", "bring them to a sandbox with a step glims = true"),
        ("mode = 'novena'\nstep = [{ glims = true }]", "glims live only in a sandbox"),
        ("step = [{ glims = true }, { live = 1e5 }, { live = 1e5 }]", "at most 172800 s"),
        ("step = [{ glims = true }, { prank = 'danse' }]", "`dance`"),
        ("step = [{ glims = true }, { install = 'no such.rhai' }]", "no such.rhai"),
        ("step = [{ glims = true }, { design = { form = [1, 2] } }]", "three numbers"),
    ] {
        let fault = Script::parse(Path::new("a.toml"), text.as_bytes()).unwrap_err().to_string();
        assert!(fault.contains(wanted), "{fault}");
    }
}
