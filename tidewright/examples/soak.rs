//! Plays random tools, undo, storms and saves for a long time, and fails on any drift, any error
//! from the GPU, or memory that keeps growing.
//!
//! `cargo run --release --example soak -- --ticks 1000000 --grid 256`

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use clap::Parser;
use sandfield::StateHash;
use tidewright::World;
use tidewright::camera::Orbit;
use tidewright::content::{MOULDS, TOYS};
use tidewright::gpu::Gpu;
use tidewright::headless::Runner;
use tidewright::save::Save;
use tidewright::script::Script;
use tidewright::world::Setup;

/// The run is reported, and saved, in so many laps.
const LAPS: u64 = 10;
/// Memory is flat if the last laps need no more than this beyond the first ones. The recording alone
/// grows, to 4 MiB, and an allocator rounds.
const SLACK_MB: f64 = 24.0;

#[derive(Parser)]
struct Options {
    /// Sixtieths of a second to play
    #[arg(long, default_value_t = 1_000_000)]
    ticks: u64,
    /// Cells along a side
    #[arg(long, default_value_t = 256)]
    grid: u32,
    /// Frames in a second of play. Fewer are quicker, but swell the driver's command pools
    #[arg(long, default_value_t = 10)]
    fps: u32,
    /// Chooses the steps
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Dice(StateHash);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.with(1);
        self.0.0 as usize % count
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.below(1001) as f32 / 1000.0
    }

    fn point(&mut self) -> String {
        format!("[{}, {}]", self.between(-24.0, 24.0), self.between(-24.0, 24.0))
    }

    fn step(&mut self) -> String {
        let tools = ["shovel", "pail", "pat", "water", "rampart", "carve", "level", "drip"];
        let (at, other) = (self.point(), self.point());
        match self.below(20) {
            0..10 => format!(
                "use = '{}', path = [{at}, {other}], seconds = {}, radius = {}, force = {}",
                tools[self.below(tools.len())],
                self.between(0.1, 3.0),
                self.between(0.15, 4.5),
                self.between(0.0, 1.0),
            ),
            10 | 11 => {
                let shape = MOULDS[self.below(MOULDS.len())].name;
                format!("use = 'mould', shape = {shape:?}, fill_at = {other}, at = {at}")
            }
            12 => {
                format!("use = 'adorn', toy = {:?}, at = {at}", TOYS[self.below(TOYS.len())].name)
            }
            13 | 14 => format!("undo = {}", 1 + self.below(3)),
            15 => format!("redo = {}", 1 + self.below(3)),
            16 => format!(
                "sea = {{ level = {}, swell = {}, over = {} }}",
                self.between(-1.0, 2.0),
                self.between(0.0, 3.0),
                self.between(1.0, 10.0),
            ),
            17 => "wave = true".into(),
            _ => format!("wait = {}", self.between(0.0, 8.0)),
        }
    }
}

/// The process's resident memory where Linux says, and the GPU's where its backend does. What
/// undo holds is left out: it comes and goes, and has a limit of its own.
fn memory_mb(gpu: &Gpu, undo_bytes: u64) -> [Option<f64>; 2] {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
    let allocated = gpu.device.generate_allocator_report();
    let undo_mb = undo_bytes as f64 * 1e-6;
    [
        resident.and_then(|kb| kb.trim().parse().ok()).map(|kb: f64| kb * 1024e-6 - undo_mb),
        allocated.map(|report| report.total_allocated_bytes as f64 * 1e-6),
    ]
}

fn main() -> Result<(), Box<dyn Error>> {
    let (options, gpu, began) = (Options::parse(), Gpu::headless()?, Instant::now());
    // In frames, each with the read-backs of a window.
    let mut runner =
        Runner::new(&gpu, World::new(&gpu, Setup::default(), options.grid)?, Some(options.fps))?;
    let (mut dice, mut laps) = (Dice(StateHash(options.seed)), Vec::new());
    println!("{}² cells on {}", options.grid, gpu.adapter.get_info().name);
    println!("    ticks  seconds  drift  process MB  GPU MB  most undo MB  save MB  hash");
    for lap in 1..=LAPS {
        let mut most_undo_bytes = 0;
        let report = loop {
            let steps: String = (0..8).map(|_| format!("{{ {} }},", dice.step())).collect();
            let script = Script::parse(Path::new("soak"), format!("step = [{steps}]").as_bytes())?;
            let report = runner.play(&script, &mut drop)?;
            most_undo_bytes = most_undo_bytes.max(runner.world().undo_bytes());
            if report.drift_quanta != 0 {
                return Err(format!("a drift of {} after {steps}", report.drift_quanta).into());
            } else if options.grid <= 1024 && most_undo_bytes > 256_000_000 {
                return Err(format!("undo took {most_undo_bytes} bytes").into());
            } else if report.ticks >= options.ticks * lap / LAPS {
                break report;
            }
        };
        let bytes = Save::new("Soak", runner.state()?, &Orbit::default()).to_bytes();
        let loaded = World::restore(&gpu, &Save::read_from(&bytes[..])?.state)?;
        if Runner::new(&gpu, loaded, None)?.audit()?.hash.to_string() != report.hash {
            return Err("a save did not load as the same state".into());
        }
        gpu.wait()?;
        let memory = memory_mb(&gpu, runner.world().undo_bytes());
        let [process, device] = memory.map(|mb| mb.map_or("?".into(), |mb| format!("{mb:.0}")));
        println!(
            "{:>9}  {:>7.0}  {:>5}  {process:>10}  {device:>6}  {:>12.1}  {:>7.1}  {}",
            report.ticks,
            began.elapsed().as_secs_f32(),
            report.drift_quanta,
            most_undo_bytes as f64 * 1e-6,
            bytes.len() as f64 * 1e-6,
            report.hash,
        );
        laps.push(memory);
    }
    let (early, late) = laps.split_at(laps.len() / 2);
    for (kind, name) in ["the process's", "the GPU's"].into_iter().enumerate() {
        let [early, late] =
            [early, late].map(|laps| laps.iter().filter_map(|lap| lap[kind]).fold(0.0, f64::max));
        if late > early + SLACK_MB {
            return Err(format!("{name} memory grew from {early:.0} to {late:.0} MB").into());
        }
    }
    println!("No drift, no error, and flat memory.");
    Ok(())
}
