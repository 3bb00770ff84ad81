//! Undo, redo, retry and replays.

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbImage};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tidewright::camera::Orbit;
use tidewright::headless::{Report, Runner, SandAccounts};
use tidewright::replay::Timelapse;
use tidewright::save::Save;
use tidewright::world::{Adornment, Phase, UNDO_DEPTH};
use tidewright::{Command, World};

use crate::{gpu, runner, script};

/// Plays more steps in a game that is under way.
pub fn go_on(game: &mut Runner, steps: &str) -> Report {
    let is_novena = game.world().phase() != Phase::Untimed;
    let heading = if is_novena { "mode = 'novena'\ntide = 5" } else { "" };
    let steps = script(&format!("{heading}\nstep = [{steps}]"));
    let report = game.play(&steps, &mut drop).unwrap();
    assert_eq!(report.drift_quanta, 0);
    report
}

/// The same game, by way of a save's bytes.
pub fn reloaded(game: &mut Runner, grid: u32) -> Runner {
    let bytes = Save::new("", game.state().unwrap(), &Orbit::default()).to_bytes();
    let state = Save::read_from(&bytes[..]).unwrap().state.on_grid(grid).unwrap();
    Runner::new(gpu(), World::restore(gpu(), &state).unwrap(), None).unwrap()
}

/// Plays a game's recording in a new world.
pub fn replayed(game: &Runner) -> Report {
    let world = game.world();
    let replay = script(&world.recording().to_script(&world.setup(), &Orbit::default()));
    runner(&replay, replay.grid.unwrap(), None).play(&replay, &mut drop).unwrap()
}

/// What an undo promises to bring back.
#[derive(Clone, PartialEq)]
struct Beach {
    cells: Vec<[f64; 3]>,
    sand: SandAccounts,
    toys: Vec<Adornment>,
}

fn beach(game: &mut Runner) -> Beach {
    let snapshot = game.ask(|world, encoder| Ok(world.snapshot(encoder))).unwrap();
    let cells = snapshot.columns().map(|at| [at.ground().0, at.moisture.0, at.packing.0]).collect();
    let Report { sand_m3: sand, toys, .. } = go_on(game, "");
    Beach { cells, sand, toys }
}

fn tool_step() -> impl Strategy<Value = String> {
    let point = || (-8..8, -6..12).prop_map(|(x, z)| format!("[{x}, {z}]"));
    let tools = ["shovel", "pail", "pat", "water", "rampart", "carve", "level", "drip"];
    let stroke =
        (prop::sample::select(tools.to_vec()), point(), point()).prop_map(|(tool, a, b)| {
            format!("{{ use = '{tool}', path = [{a}, {b}], radius = 1.5, seconds = 0.07 }}")
        });
    prop_oneof![
        6 => stroke,
        1 => point().prop_map(|at| format!("{{ use = 'mould', fill_at = 'pail', at = {at} }}")),
        1 => point().prop_map(|at| format!("{{ use = 'adorn', toy = 'boat', at = {at} }}")),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 2, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_tools_undos_and_redos_in_a_storm_keep_every_grain(
        moves in prop::collection::vec((0..7, tool_step()), 40),
    ) {
        let mut game = runner(&script(""), 64, None);
        go_on(&mut game, "{ sea = { level = 0.6, swell = 2 } }, { wait = 1.5 }");
        let (mut back, mut forward) = (Vec::new(), Vec::new());
        for (choice, step) in moves {
            let (now, ticks) = (beach(&mut game), game.world().ticks());
            let (step, from, onto) = match choice {
                0 | 1 => ("{ undo = 1 }", &mut back, &mut forward),
                2 => ("{ redo = 1 }", &mut forward, &mut back),
                3 => {
                    go_on(&mut game, "{ wait = 0.1 }");
                    continue;
                }
                _ => {
                    back.push(now);
                    forward.clear();
                    go_on(&mut game, &step);
                    continue;
                }
            };
            let report = go_on(&mut game, step);
            prop_assert_eq!((report.ticks, report.skipped_steps), (ticks, from.is_empty().into()));
            let expected = from.pop().inspect(|_| onto.push(now.clone())).unwrap_or(now);
            prop_assert!(beach(&mut game) == expected, "after {}", step);
        }
        prop_assert_eq!(replayed(&game).hash, go_on(&mut game, "").hash);
    }
}

#[test]
fn fifty_steps_can_be_undone_and_redone_while_the_day_goes_on() {
    let mut game = runner(&script(""), 64, None);
    let dig = "{ use = 'shovel', seconds = 0.02 }, ";
    go_on(&mut game, &format!("{{ pace = 'fast' }}, {dig}"));
    let first = beach(&mut game);
    go_on(&mut game, &dig.repeat(UNDO_DEPTH));
    let (last, day) = (beach(&mut game), game.world().day());
    assert!(last.sand.pail > first.sand.pail);
    assert_eq!(go_on(&mut game, "{ undo = 51 }").skipped_steps, 1);
    assert!(beach(&mut game) == first && game.world().day() == day);
    assert_eq!(go_on(&mut game, "{ wait = 0.1 }, { redo = 50 }").skipped_steps, 0);
    assert!(beach(&mut game) == last);

    // A button that is still held makes no new checkpoint, but its stroke clears redo all the same.
    go_on(&mut game, "{ undo = 1 }");
    let held = r#"{"Refill":{"mould":"Round turret","radius":900,"height":900}}"#;
    go_on(&mut game, &format!("{{ tape = '{held}' }}"));
    assert!(game.world().can_undo() && !game.world().can_redo());
}

#[test]
fn a_flood_refuses_undo_and_a_retry_returns_to_the_tides_start() {
    let mut game = runner(&script("mode = 'novena'\ntide = 5"), 64, None);
    (0..20).for_each(|_| game.tick(&[], &mut drop).unwrap());
    let start = game.audit().unwrap().hash;
    let build =
        "{ use = 'rampart', seconds = 0.2 }, { use = 'adorn' }, { use = 'pail', seconds = 0.1 }";
    go_on(&mut game, build);
    assert!(game.world().can_undo());
    go_on(&mut game, "{ call = true }, { use = 'shovel', seconds = 0.1 }");
    let flooded = game.audit().unwrap().hash;
    game.obey(Command::Undo).unwrap();
    assert_eq!(game.audit().unwrap().hash, flooded);

    let mut loaded = reloaded(&mut game, 64);
    assert_eq!(loaded.world().phase(), game.world().phase());
    let ends = [&mut game, &mut loaded].map(|game| {
        assert_eq!(go_on(game, "{ retry = true }").hash, start.to_string());
        assert_eq!(game.world().phase(), Phase::Briefing);
        go_on(game, build).hash
    });
    assert_eq!([&ends[0], &replayed(&loaded).hash], [&ends[1]; 2]);
}

#[test]
fn a_timelapse_spans_the_replay_as_a_gif_or_as_numbered_pictures() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["castle.GIF", "castle.png"] {
        let (mut timelapse, mut ticks) = (Timelapse::new(&folder.path().join(name), 3), Vec::new());
        while let Some(tick) = timelapse.next_tick(200) {
            timelapse.add(&RgbImage::from_pixel(9, 5, [tick as u8; 3].into())).unwrap();
            ticks.push(tick);
        }
        assert_eq!(ticks, [0, 100, 200]);
    }
    let gif = std::io::Cursor::new(std::fs::read(folder.path().join("castle.GIF")).unwrap());
    let frames = GifDecoder::new(gif).unwrap().into_frames();
    let shades: Vec<_> = frames.map(|frame| frame.unwrap().buffer()[(8, 4)][0]).collect();
    assert_eq!(shades, [0, 100, 200]);
    let last = image::open(folder.path().join("castle-0003.png")).unwrap();
    assert_eq!(last.into_rgb8()[(8, 4)][0], 200);
}
