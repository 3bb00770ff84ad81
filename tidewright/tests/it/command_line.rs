//! The built program: its files, its report and its refusals.

use std::path::PathBuf;
use std::process::{Command, Output};

use crate::assert_near;

/// An empty folder with `scene.toml` in it.
fn folder(name: &str, scene: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("scene.toml"), scene).unwrap();
    folder
}

fn tidewright(folder: &PathBuf, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tidewright"));
    command.current_dir(folder).args(args.split_whitespace());
    command
}

#[track_caller]
fn assert_refused(command: &mut Command, status: i32, saying: &str) {
    let Output { status: found, stdout, stderr } = command.output().unwrap();
    let said = String::from_utf8_lossy(&stderr);
    assert_eq!(found.code(), Some(status), "{said}");
    assert!(said.contains(saying) && !said.contains("panicked") && stdout.is_empty(), "{said}");
}

#[test]
fn run_writes_the_report_and_the_heights() {
    let folder = folder("report", "beach = 'plain'\nstep = [{ wait = 0.5 }, { probe = [3, -10] }]");
    let output =
        tidewright(&folder, "run scene.toml --grid 65 --json --heights h.csv").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&report["ticks"], &report["drift_quanta"]), (&30.into(), &0.into()));
    assert!(
        report["hash"].is_string() && report["adapter"].is_string() && report.get("tide").is_none()
    );
    assert_near(report["sand_m3"]["ground"].as_f64().unwrap(), 48.0 * 48.0 * 2.0, 0.1);
    assert_near(report["sand_m3"]["pail"].as_f64().unwrap(), 6.0, 1e-5);
    assert_near(report["probes"][0]["ground_m"].as_f64().unwrap(), 0.5, 1e-5);

    let heights = std::fs::read_to_string(folder.join("h.csv")).unwrap();
    assert_eq!(heights.lines().count(), 65);
    for (row, line) in heights.lines().enumerate() {
        let z = (row as f64 + 0.5) * 48.0 / 65.0 - 24.0;
        assert_eq!(line.split(',').count(), 65);
        line.split(',').for_each(|height| assert_near(height.parse().unwrap(), -z / 20.0, 1e-5));
    }
}

#[test]
fn a_save_goes_on_under_its_own_mode_and_replays_to_its_hash() {
    let folder = folder("saves", "beach = 'plain'\nstep = [{ use = 'pail', seconds = 0.1 }]");
    let run = |args: &str| {
        let Output { status, stdout, stderr } = tidewright(&folder, args).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        [stdout, stderr].map(|text| String::from_utf8(text).unwrap())
    };
    run("run scene.toml --grid 64 --save castle");
    let [went_on, _] = run("run scene.toml --load castle --save castle");
    assert!(went_on.contains("12 ticks on 64²") && folder.join("castle.previous").exists());

    run("replay castle --out replay.toml");
    let replay = std::fs::read_to_string(folder.join("replay.toml")).unwrap();
    std::fs::write(folder.join("old.toml"), replay.replace("physics = ", "physics = 9")).unwrap();
    let [replayed, warning] = run("run old.toml");
    assert!(replayed == went_on && warning.contains("the outcome may differ"), "{warning}");

    std::fs::write(folder.join("tide.toml"), "mode = 'novena'\nstep = [{ flood = true }]").unwrap();
    let mut cheat = tidewright(&folder, "run tide.toml --load castle");
    assert_refused(&mut cheat, 2, "The loaded save is a sandbox's, and stays one");
}

#[test]
fn what_cannot_be_done_is_refused_plainly() {
    let folder = folder("refusals", "[[step]]\nwait = 0");
    std::fs::write(folder.join("bad.toml"), "\n\nmode = 7").unwrap();
    for (args, status, saying) in [
        ("run bad.toml", 2, "bad.toml:3: `mode` must be a name"),
        ("run absent.toml", 2, "absent.toml: "),
        ("run scene.toml --grid 63", 2, "64..=4096"),
        ("run scene.toml --size 0x9", 2, "write a size as 1600x900"),
        ("run scene.toml --look velvet", 2, "salt, bucket, marram, ordnance, felt, rockpool"),
        ("run scene.toml --save nowhere/castle", 1, "nowhere/castle: its folder does not exist"),
        ("run scene.toml --load scene.toml", 2, "scene.toml: this is not a Tidewright save"),
        ("replay scene.toml --out castle.avi", 2, "a replay is written as .toml, as .gif"),
        ("export castle --out castle.stl", 2, "castle: "),
        ("run scene.toml --png nowhere/a.png", 1, "nowhere/a.png: its folder does not exist"),
    ] {
        assert_refused(&mut tidewright(&folder, args), status, saying);
    }
}

#[test]
fn with_no_adapter_it_says_so() {
    let folder = folder("no_adapter", "");
    // The game is built without this backend.
    assert_refused(
        tidewright(&folder, "run scene.toml").env("WGPU_BACKEND", "noop"),
        1,
        "no usable graphics adapter",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so() {
    let mut game = tidewright(&folder("no_display", ""), "");
    game.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    assert_refused(&mut game, 1, "cannot open a window");
}

#[test]
fn a_heightmap_travels_in_saves_and_replays_and_is_exported_again() {
    let folder = folder("heightmap", "step = [{ use = 'shovel', seconds = 0.2 }]");
    let file = |name| std::fs::read(folder.join(name)).unwrap();
    let hash = |args| {
        let output = tidewright(&folder, args).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout)
            .map_or(Default::default(), |mut report: serde_json::Value| report["hash"].take())
    };
    let hill = crate::heightmap::grey([90, 50], |x, z| (x * (90 - x) * (50 - z) / 2) as u16);
    std::fs::write(folder.join("hill.png"), hill).unwrap();
    hash("run scene.toml --grid 64 --heightmap hill.png --relief -1 4 --save a.png");
    std::fs::remove_file(folder.join("hill.png")).unwrap();
    let loaded = hash("run scene.toml --load a.png --json --record again.toml");
    assert_eq!(hash("run again.toml --json"), loaded);

    hash("export a.png --out Out.PNG");
    let back = tidewright::heightmap::Heightmap::decode(&file("Out.PNG"), None).unwrap();
    assert_near(back.height_m(glam::vec2(0.0, -12.5)).into(), 3.9, 0.1);

    let kept = [file("a.png"), file("Out.PNG")];
    for (args, saying) in [
        ("export a.png --out b.obj", ".png, .glb or .stl"),
        ("export a.png --out ./a.png", "the save itself"),
        ("export scene.toml --out Out.PNG", "not a Tidewright save"),
        ("run scene.toml --heightmap a.png", "a.png: a heightmap must be a PNG"),
    ] {
        assert_refused(&mut tidewright(&folder, args), 2, saying);
    }
    assert_eq!([file("a.png"), file("Out.PNG")], kept);
}

#[test]
fn life_needs_no_gpu_goes_on_from_a_save_and_tells_of_bad_modules() {
    let folder = folder("life", "");
    let header = "manifest(\"bad\", #{ version: 1, about: \"\" });\nadd_system(#{ run: f });\n";
    for (file, body) in [("throws.rhai", "fn f() { throw \"boom\" }"), ("typo.rhai", "fn f( {")] {
        std::fs::write(folder.join(file), [header, body].concat()).unwrap();
    }
    let life = |args: &str| {
        let mut command = tidewright(&folder, &format!("life --json {args}"));
        let output = command.env("VK_ICD_FILENAMES", "none").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        (serde_json::from_slice::<serde_json::Value>(&output.stdout).expect(&said), said)
    };
    let (whole, _) = life("--seed 4 --side 96 --hours 0.2 --png map.png");
    assert!(whole["population"].as_u64() > Some(0) && whole["species"].as_u64() > Some(0));
    assert!(whole["epoch"] == 1 && whole["births"].is_u64() && whole["hash"].is_string());
    assert_eq!(image::image_dimensions(folder.join("map.png")).unwrap(), (1580, 1280));
    life("--seed 4 --side 96 --hours 0.1 --save island");
    let (resumed, _) = life("--load island --hours 0.1 --trial throws.rhai --trial-hours 0.01");
    assert_eq!(resumed["hash"], whole["hash"]);
    assert_eq!(resumed["trial"]["fault"], "line 3: boom");
    let (harmed, said) = life("--load island --hours 0.1 --module throws.rhai");
    assert!(
        said.contains("throws.rhai: The bad module") && said.contains("line 3: boom"),
        "{said}"
    );
    assert_eq!((&harmed["kinds"], &harmed["births"]), (&whole["kinds"], &whole["births"]));

    for (args, saying) in [
        ("--module typo.rhai", "typo.rhai:3: "),
        ("--module missing.rhai", "missing.rhai: "),
        ("--hours -1", "from 0 to 10000"),
        ("--hours nan", "from 0 to 10000"),
        ("--side 9", "from 64 to 2048"),
        ("--set life.nothing=1", "no setting called `nothing`"),
        ("--load typo.rhai", "not a saved island"),
    ] {
        assert_refused(&mut tidewright(&folder, &format!("life {args}")), 2, saying);
    }
}
