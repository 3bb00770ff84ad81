//! The two scenes that the browser original was timed on, and the most that a beach can hold.

use std::collections::BTreeMap;
use std::path::Path;

use glam::vec2;

use super::timings::{Shares, Timings, percentile_ms};
use crate::cli::Bench;
use crate::command::{Adorning, Command, Stroke};
use crate::content::{MOST_TOYS, TIDES, Tool, Toy};
use crate::gpu::Gpu;
use crate::headless::runner::POINTER;
use crate::headless::{Photographer, Runner, write_png};
use crate::play::Readings;
use crate::render::{Laps, Relay};
use crate::script::{Script, Step};
use crate::{Result, World, clock};

/// The sea takes this long to come in, and as long again to reach the towers.
const RISE_S: f32 = 3.5;
const FRAMES: u32 = 600;
/// One frame in this many is drawn again in parts.
const FRAMES_A_LAP: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Shore {
    /// The first tide's ebb by day, with the pail pouring.
    LowWater,
    /// The top of the ninth tide, by lantern light.
    Flood,
    /// The first tide's ebb at night, with as many lanterns as there is room for.
    Lanterns,
}

impl Shore {
    fn script(self) -> Result<Script> {
        let text = include_str!("../../../scenes/bench.toml");
        let mut script = Script::parse(Path::new("bench.toml"), text.as_bytes())?;
        let (sea, hour) = match self {
            Self::LowWater => (TIDES[0].sea(0.0), 9.5),
            Self::Flood => (TIDES[TIDES.len() - 1].sea(0.5), 20.0),
            Self::Lanterns => (TIDES[0].sea(0.0), 23.0),
        };
        let lantern = |n: usize| {
            let at = (vec2((n % 20) as f32, (n / 20) as f32) - vec2(9.5, 11.0)).into();
            let place =
                Adorning::Place { toy: Toy::Lantern, at, size: 0.9.into(), turn: 0.0.into() };
            Step::Wait { command: Some(Command::Adorn(place)), ticks: 1 }
        };
        script.steps.extend((0..MOST_TOYS).filter(|_| self == Self::Lanterns).map(lantern));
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

/// What a window has, but for its interface and its surface.
struct Rig {
    gpu: Gpu,
    world: World,
    readings: Readings,
    photographer: Photographer,
    command: Option<Command>,
}

impl Rig {
    fn frame(&mut self) -> Result<()> {
        let mut encoder = self.gpu.encoder();
        self.world.tick(&mut encoder, self.command.as_slice())?;
        self.readings.update(&mut self.world, &mut encoder, Some(POINTER))?;
        Laps::end(&mut self.photographer.renderer.laps, &mut encoder, "simulation");
        // A lap submits its own part, so no leg may be held back.
        let (mut relay, is_whole) = (Relay::default(), self.photographer.renderer.laps.is_none());
        let mut hand_on = |encoder: &mut _| _ = is_whole.then(|| relay.hand_on(&self.gpu, encoder));
        hand_on(&mut encoder);
        self.photographer.draw(&mut encoder, &mut self.world, &mut hand_on)?;
        Laps::end(&mut self.photographer.renderer.laps, &mut encoder, "post");
        relay.submit(&self.gpu, encoder, None);
        Ok(())
    }

    fn passes_ms(&mut self, frames: u32) -> Result<Shares> {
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
            .map(|(name, mut times)| (name.to_owned(), percentile_ms(&mut times, 50)))
            .collect())
    }
}

pub fn run(shore: Shore, options: &Bench) -> Result<Timings> {
    let (gpu, script) = (Gpu::headless()?, shore.script()?);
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
        command: shore.each_tick(),
        gpu: gpu.clone(),
    };
    let mut timings = Timings::of(&gpu, (options, FRAMES), |_| rig.frame())?;
    timings.passes_ms = rig.passes_ms(timings.frames.div_ceil(FRAMES_A_LAP))?;
    if let Some(file) = &options.png {
        write_png(file, &rig.photographer.film(&mut rig.world)?)?;
    }
    Ok(timings)
}
