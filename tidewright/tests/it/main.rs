//! The game, tested through the doors that players use: scripts, the command line and input events.

mod away;
mod campaign;
mod command_line;
mod conservation;
mod controls;
mod determinism;
mod export;
mod frames;
mod heightmap;
mod history;
mod keeping;
mod library;
mod living;
mod looks;
mod modules;
mod picture;
mod player;
mod reader;
mod sandbox;
mod saves;
mod screens;
mod snapshots;
mod sound;
mod tide;
mod tools;
mod toys;
mod watcher;

use std::path::Path;
use std::sync::LazyLock;

use tidewright::World;
use tidewright::gpu::Gpu;
use tidewright::headless::{Report, Runner};
use tidewright::script::Script;

const DEMO: &str = include_str!("../../scenes/demo.toml");

fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> =
        LazyLock::new(|| Gpu::headless().expect("a GPU or a software adapter"));
    &GPU
}

fn script(text: &str) -> Script {
    Script::parse(Path::new("test.toml"), text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

fn runner(script: &Script, grid: u32, fps: Option<u32>) -> Runner {
    Runner::new(gpu(), World::new(gpu(), script.setup, grid).unwrap(), fps).unwrap()
}

/// Plays a script, and holds it to the promise that every script keeps.
fn play(text: &str, grid: u32) -> Report {
    let script = script(text);
    let report = runner(&script, grid, None).play(&script, &mut drop).unwrap();
    assert_eq!(report.drift_quanta, 0);
    report
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}
