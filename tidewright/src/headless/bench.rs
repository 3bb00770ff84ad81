//! Times whole frames: `tidewright bench`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use glam::vec2;
use serde::Serialize;

use super::runner::POINTER;
use super::{Photographer, Runner};
use crate::cli::Bench;
use crate::command::{Command, Stroke};
use crate::content::{TIDES, Tool};
use crate::gpu::Gpu;
use crate::play::Readings;
use crate::render::Laps;
use crate::script::{Script, Step};
use crate::{Result, World, clock};

/// The sea takes this long to come in, and as long again to reach the towers.
const RISE_S: f32 = 3.5;
/// Frames that are drawn before any is timed, while drivers compile and tables fill.
const WARMING_FRAMES: u32 = 3;
/// One frame in this many is drawn again in parts.
const FRAMES_A_LAP: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// The first tide's ebb by day, with the pail pouring.
    LowWater,
    /// The top of the ninth tide, by lantern light.
    Flood,
}

pub const SCENES: [(&str, Scene); 2] = [("low-water", Scene::LowWater), ("flood", Scene::Flood)];

impl Scene {
    fn script(self) -> Result<Script> {
        let text = include_str!("../../scenes/bench.toml");
        let mut script = Script::parse(Path::new("bench.toml"), text.as_bytes())?;
        let (sea, hour) = match self {
            Self::LowWater => (TIDES[0].sea(0.0), 9.5),
            Self::Flood => (TIDES[TIDES.len() - 1].sea(0.5), 20.0),
        };
        let over = clock::ticks(RISE_S);
        let rise =
            Command::Sea { level: Some(sea.level_m.into()), swell: Some(sea.swell.into()), over };
        script.steps.push(Step::Wait { command: Some(rise), ticks: 2 * over });
        script.setup.hour = Some(hour);
        Ok(script)
    }

    fn each_tick(self) -> Option<Command> {
        let (at, spec) = (vec2(-6.5, 1.0).into(), Tool::Pail.spec());
        let (radius, force) = (spec.radius_m.into(), spec.force.into());
        let pour = Stroke { tool: Tool::Pail, from: at, to: at, radius, force, anchor: 0.0.into() };
        (self == Self::LowWater).then_some(Command::Stroke(pour))
    }
}

#[derive(Serialize)]
struct Timings {
    adapter: String,
    grid: u32,
    size: [u32; 2],
    frames: u32,
    /// The median time from one frame to the next, with the processor at most one frame ahead.
    frame_ms: f64,
    p99_ms: f64,
    /// The median time that the processor takes to record and submit one.
    cpu_ms: f64,
    /// The median of each part, when it is recorded and waited for alone.
    passes_ms: BTreeMap<&'static str, f64>,
    /// What the device has allocated, where the driver says.
    gpu_memory_mb: Option<f64>,
}

impl fmt::Display for Timings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { adapter, grid, size: [width, height], frames, frame_ms, p99_ms, cpu_ms, .. } =
            self;
        writeln!(out, "{frames} frames of {width}x{height}, on {grid}² cells, on {adapter}")?;
        writeln!(
            out,
            "Frame        {frame_ms:.2} ms; 99th percentile {p99_ms:.2}; processor {cpu_ms:.2}"
        )?;
        self.passes_ms.iter().try_for_each(|(name, ms)| writeln!(out, "  {name:<13}{ms:8.2}"))?;
        self.gpu_memory_mb.iter().try_for_each(|mb| writeln!(out, "GPU memory   {mb:.0} MB"))
    }
}

fn percentile_ms(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    1e3 * times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64()
}

/// What a window has, but for its interface and its surface.
struct Rig {
    gpu: Gpu,
    world: World,
    readings: Readings,
    photographer: Photographer,
    command: Option<Command>,
    last_submitted: Option<wgpu::SubmissionIndex>,
}

impl Rig {
    /// Runs a frame, and gives the processor's part of it.
    fn frame(&mut self) -> Result<Duration> {
        let (began, mut encoder) = (Instant::now(), self.gpu.encoder());
        self.world.tick(&mut encoder, self.command.as_slice())?;
        self.readings.update(&mut self.world, &mut encoder, Some(POINTER))?;
        Laps::end(&mut self.photographer.renderer.laps, &mut encoder, "simulation");
        self.photographer.draw(&mut encoder, &mut self.world)?;
        Laps::end(&mut self.photographer.renderer.laps, &mut encoder, "post");
        let submitted = self.gpu.queue.submit([encoder.finish()]);
        let cpu = began.elapsed();
        if let Some(earlier) = self.last_submitted.replace(submitted) {
            self.gpu.wait_for(Some(earlier))?;
        }
        Ok(cpu)
    }

    fn passes_ms(&mut self, frames: u32) -> Result<BTreeMap<&'static str, f64>> {
        let mut passes = BTreeMap::<_, Vec<_>>::new();
        for _ in 0..frames {
            self.gpu.wait()?;
            self.photographer.renderer.laps = Some(Laps::start(&self.gpu));
            self.frame()?;
            let laps = self.photographer.renderer.laps.take();
            for (name, time) in laps.into_iter().flat_map(|laps| laps.times) {
                passes.entry(name).or_default().push(time);
            }
        }
        Ok(passes
            .into_iter()
            .map(|(name, mut times)| (name, percentile_ms(&mut times, 50)))
            .collect())
    }
}

pub fn run(options: &Bench) -> Result<()> {
    options.png.iter().try_for_each(|file| super::check_folder(file))?;
    let (gpu, script) = (Gpu::headless()?, options.scene.script()?);
    let adapter = gpu.adapter.get_info();
    let is_software = adapter.device_type == wgpu::DeviceType::Cpu;
    let frames = options.frames.unwrap_or(if is_software { 12 } else { 600 });
    let grid = options.grid.cells.unwrap_or(gpu.quality().grid);
    let world = World::new(&gpu, script.setup, grid)?;
    let mut photographer = Photographer::new(&gpu, &world, script.camera, options.size)?;
    photographer.options.look = options.look;
    let mut runner = Runner::new(&gpu, world, None)?;
    runner.photographer = Some(photographer);
    runner.play(&script, &mut drop)?;
    let mut rig = Rig {
        photographer: runner.photographer.take().expect("the one that it was given"),
        world: runner.into_world()?,
        readings: Readings::default(),
        command: options.scene.each_tick(),
        last_submitted: None,
        gpu,
    };

    (0..WARMING_FRAMES).try_for_each(|_| rig.frame().map(drop))?;
    let timed = |_| {
        let began = Instant::now();
        rig.frame().map(|cpu| (began.elapsed(), cpu))
    };
    let (mut whole, mut cpu): (Vec<_>, Vec<_>) = (0..frames).map(timed).collect::<Result<_>>()?;
    let allocated = rig.gpu.device.generate_allocator_report();
    let timings = Timings {
        adapter: adapter.name,
        grid,
        size: options.size,
        frames,
        frame_ms: percentile_ms(&mut whole, 50),
        p99_ms: percentile_ms(&mut whole, 99),
        cpu_ms: percentile_ms(&mut cpu, 50),
        passes_ms: rig.passes_ms(frames.div_ceil(FRAMES_A_LAP))?,
        gpu_memory_mb: allocated.map(|report| report.total_allocated_bytes as f64 / 1e6),
    };
    if let Some(file) = &options.png {
        super::write_png(file, &rig.photographer.film(&mut rig.world)?)?;
    }
    super::print(&timings, options.json)
}
