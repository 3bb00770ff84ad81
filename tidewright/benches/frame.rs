//! What a frame costs at 1600 x 900 on the adapter's default grid, by the wall clock.
//!
//! A frame is one tick, the interface's read-backs and the whole picture, with the CPU at most one
//! frame ahead. `GRID=512` in the environment chooses another grid.

use std::path::Path;

use criterion::{Criterion, criterion_group, criterion_main};
use glam::vec2;
use tidewright::camera::Orbit;
use tidewright::command::Stroke;
use tidewright::content::Tool;
use tidewright::gpu::Gpu;
use tidewright::headless::{Photographer, Runner};
use tidewright::script::Script;
use tidewright::{Command, Result, World};

const LOW_WATER: &str = "step = [{ sea = { level = -0.3, swell = 0.5, over = 2 } }, { wait = 6 }]";
/// The top of the ninth tide.
const FLOOD: &str = "step = [{ sea = { level = 1.14, swell = 2.16, over = 5 } }, { wait = 5 }]";

fn measure(criterion: &mut Criterion) -> Result<()> {
    let read = |text: &str| Script::parse(Path::new("bench"), text.as_bytes());
    let castle = read(include_str!("../scenes/castle.toml"))?;
    let gpu = Gpu::headless()?;
    let grid = std::env::var("GRID").ok().and_then(|grid| grid.parse().ok());
    let world = World::new(&gpu, castle.setup, grid.unwrap_or(gpu.quality().grid))?;
    let photographer = Photographer::new(&gpu, &world, Orbit::default(), [1600, 900])?;
    let mut runner = Runner::new(&gpu, world, Some(60))?;
    runner.play(&castle, &mut drop)?;
    runner.photographer = Some(photographer);

    let (at, spec) = (vec2(-7.0, 2.0).into(), Tool::Pail.spec());
    let (radius, force) = (spec.radius_m.into(), spec.force.into());
    let pour = Stroke { tool: Tool::Pail, from: at, to: at, radius, force, anchor: 0.0.into() };
    for (name, sea, commands) in
        [("low water", LOW_WATER, vec![Command::Stroke(pour)]), ("flood", FLOOD, vec![])]
    {
        runner.play(&read(sea)?, &mut drop)?;
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| runner.drawn_frame(&commands).expect("a frame"))
        });
    }
    Ok(())
}

fn frames(criterion: &mut Criterion) {
    measure(criterion).expect("a working GPU");
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = frames
}
criterion_main!(benches);
