//! Toys, by script.

use tidewright::content::{MOST_TOYS, Stance, TOYS};
use tidewright::headless::Photographer;

use crate::{assert_near, gpu, play, runner, script};

fn on_the_plain(steps: &str) -> String {
    format!("beach = 'plain'\nstep = [{steps}]")
}

fn place(toy: &str, x: f32, z: f32) -> String {
    format!("{{ use = 'adorn', toy = '{toy}', at = [{x}, {z}] }},")
}

#[test]
fn a_toy_rides_the_sand_and_leans_as_it_shifts() {
    let toys = [place("pennant", 0.0, -10.0), place("pennant", 6.0, -10.0)].concat();
    let dig = "{ use = 'shovel', path = [[0.9, -10]], radius = 1.6, seconds = 0.7 },
        { wait = 1 }, { probe = [0, -10] }";
    let report = play(&on_the_plain(&(toys + dig)), 128);
    let [near, far] = report.toys[..] else { panic!("{:?}", report.toys) };
    assert_near(far.foot_m[1].into(), 0.5, 0.002);
    assert_near(near.foot_m[1].into(), report.probes[0].ground_m, 0.002);
    assert!(near.foot_m[1] < 0.45 && near.lean > 5.0 && far.lean < 0.1, "{near:?} {far:?}");
}

#[test]
fn the_sea_fells_only_what_it_reaches_and_takes_what_floats() {
    let row = |z| TOYS.iter().zip(-6..).map(move |(spec, x)| place(spec.name, x as f32, z));
    let toys: String = row(4.0).chain(row(-18.0)).collect();
    let text = on_the_plain(&(toys + "{ sea = { level = 0.25, over = 4 } }, { wait = 14 }"));
    let report = play(&text, 64);
    let (low, high) = report.toys.split_at(TOYS.len());
    assert!(high.iter().all(|toy| toy.standing && toy.foot_m[2] == -18.0), "{high:?}");
    for (toy, spec) in low.iter().zip(&TOYS) {
        let floats = spec.stance == Stance::Buoyant;
        assert!(!toy.standing && toy.afloat == floats, "{toy:?}");
        assert_eq!((toy.foot_m[2] - 4.0).abs() > 1.0, floats, "{toy:?}");
    }
    let script = script(&text);
    let at_144 = runner(&script, 64, Some(144)).play(&script, &mut drop).unwrap();
    assert_eq!(at_144.hash, report.hash);
}

#[test]
fn toys_are_moved_and_removed_and_leave_no_trace() {
    let both = [place("cairn", 0.0, -5.0), place("lantern", 1.0, -5.0)].concat();
    let moved = "{ use = 'adorn', from = [0.9, -5], at = [3, -8], turn = 40 },
        { use = 'adorn', remove = [0.1, -5] },";
    let missed =
        play(&on_the_plain(&format!("{both}{moved}{{ use = 'adorn', remove = [9, 9] }}")), 64);
    let [toy] = missed.toys[..] else { panic!("{:?}", missed.toys) };
    assert_eq!((toy.toy, toy.foot_m[0], toy.foot_m[2], toy.turn), ("Lantern", 3.0, -8.0, 40.0));

    let none =
        play(&on_the_plain(&format!("{both}{moved}{{ use = 'adorn', remove = [3, -8] }}")), 64);
    assert_eq!(none.hash, play(&on_the_plain("{ wait = 0.0834 }"), 64).hash);
    assert_ne!(none.hash, missed.hash);
}

#[test]
fn a_full_beach_takes_no_more() {
    let toys: String = (0..=MOST_TOYS).map(|n| place("kelp", 0.0625 * n as f32, -9.0)).collect();
    let report = play(&on_the_plain(&toys), 64);
    assert_eq!(report.toys.len(), MOST_TOYS);
    assert_near(report.toys[MOST_TOYS - 1].foot_m[0].into(), 0.0625 * 319.0, 0.001);
}

#[test]
fn a_lantern_lights_the_sand_at_night_and_a_parasol_shades_it_by_day() {
    // The red in the picture's darkest and brightest quarters' middles.
    let quartiles = |hour: f32, step: &str| {
        let camera = "camera = { target = [0, -10], distance = 4, pitch = 30 }";
        let script = script(&format!("hour = {hour}\n{camera}\n{}", on_the_plain(step)));
        let mut runner = runner(&script, 64, None);
        runner.photographer =
            Some(Photographer::new(gpu(), runner.world(), script.camera, [96, 54]).unwrap());
        runner.play(&script, &mut drop).unwrap();
        let picture = runner.picture(Photographer::take).unwrap().unwrap();
        let mut reds: Vec<_> = picture.pixels().skip(96 * 24).map(|pixel| pixel[0]).collect();
        reds.sort();
        [1, 7].map(|eighths| f32::from(reds[reds.len() * eighths / 8]))
    };
    let parasol = "{ use = 'adorn', toy = 'parasol', at = [0, -10], size = 3 }";
    let [cairn, lantern] = ["cairn", "lantern"].map(|toy| quartiles(23.0, &place(toy, 0.0, -10.0)));
    assert!(lantern[1] > cairn[1] + 50.0, "{lantern:?} against {cairn:?}");
    let [bare, shaded] = ["", parasol].map(|step| quartiles(12.0, step));
    assert!(shaded[0] < 0.75 * bare[0], "{shaded:?} against {bare:?}");
}
