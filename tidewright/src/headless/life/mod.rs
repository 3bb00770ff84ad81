//! Runs shorelife's island with no window and no GPU: `tidewright life`.

mod map;
mod report;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use shorelife::trial::{Difference, Trial};
use shorelife::words::SWITCHED_OFF;
use shorelife::{Blueprint, Island, Name, Snapshot, TICK_RATE, World};

pub use self::report::Report;
use super::{Progress, check_folder, check_writable, print, write_png};
use crate::cli::Life;
use crate::{Error, Result, save};

const MOST_SAVE_BYTES: u64 = 1 << 30;
const TICKS_IN_HOUR: f64 = 3600.0 * TICK_RATE as f64;

/// What makes an island.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Origin {
    seed: u64,
    side: u32,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    island: Origin,
    snapshot: Snapshot,
}

fn usage(cause: impl Display) -> Error {
    Error::Usage(cause.to_string())
}

fn in_file<E: Display>(file: &Path) -> impl Fn(E) -> Error {
    move |cause| usage(format_args!("{}: {cause}", file.display()))
}

fn ticks(hours: f64) -> u64 {
    (hours * TICKS_IN_HOUR).round() as u64
}

fn read_script(file: &Path) -> Result<Blueprint> {
    let source = File::open(file).map_err(in_file(file))?;
    Blueprint::read_script(&file.to_string_lossy(), source).map_err(usage)
}

fn load(file: &Path) -> Result<(Origin, World)> {
    let source = File::open(file).map_err(in_file(file))?.take(MOST_SAVE_BYTES);
    let Saved { island: origin, snapshot } =
        serde_json::from_reader(std::io::BufReader::new(source))
            .map_err(|cause| in_file(file)(format!("it is not a saved island: {cause}")))?;
    let island = Island::sized(origin.seed, origin.side).map_err(in_file(file))?;
    let world = World::restore(&snapshot, Box::new(island), &shorelife::standard_modules());
    Ok((origin, world.map_err(in_file(file))?))
}

fn create(origin: Origin) -> Result<(Origin, World)> {
    let island = Box::new(Island::sized(origin.seed, origin.side).map_err(usage)?);
    Ok((origin, World::new(origin.seed, island, &shorelife::standard_modules()).map_err(usage)?))
}

pub(crate) fn run(options: &Life) -> Result<()> {
    // No mistake should be found only after hours of life.
    options.png.as_deref().map(check_folder).transpose()?;
    options.save.as_deref().map(check_writable).transpose()?;
    let (origin, mut world) = match &options.load {
        Some(file) => load(file)?,
        None => create(Origin { seed: options.seed, side: options.side })?,
    };
    let mut files = BTreeMap::new();
    for file in &options.modules {
        let module = read_script(file)?;
        files.insert(module.id(), file.as_path());
        world.install(module).map_err(in_file(file))?;
    }
    options.settings.iter().try_for_each(|setting| world.command(setting)).map_err(usage)?;
    let candidate = options.trial.as_deref();
    let candidate = candidate.zip(candidate.map(read_script).transpose()?);
    if let Some((file, module)) = &candidate {
        try_out(&world, file, module.clone(), 0)?;
    }

    let began = Instant::now();
    live(&mut world, ticks(options.hours), &files);
    let speed = 3600.0 * options.hours / began.elapsed().as_secs_f64().max(1e-6);
    if let Some(file) = &options.save {
        let bytes = serde_json::to_vec(&Saved { island: origin, snapshot: world.snapshot() })?;
        save::replace(file, &bytes).map_err(|cause| Error::Write { file: file.clone(), cause })?;
    }
    let mut report = Report::of(&world, origin.seed);
    if let Some(file) = &options.png {
        write_png(file, &map::draw(&world))?;
    }
    if let Some((file, module)) = candidate {
        report.trial = Some(try_out(&world, file, module, ticks(options.trial_hours))?);
    }
    eprintln!("{} h of life, at {speed:.0} times real time", options.hours);
    print(&report, options.json)
}

fn live(world: &mut World, ticks: u64, files: &BTreeMap<Name, &Path>) {
    let mut progress = Progress::new(ticks);
    for tick in 1..=ticks {
        world.tick();
        for event in world.news().iter().filter(|event| event.kind == SWITCHED_OFF) {
            let file = files.get(&event.label).map(|file| format!("{}: ", file.display()));
            progress.bar.suspend(|| eprintln!("{}{}", file.unwrap_or_default(), event.text));
        }
        if tick.is_multiple_of(256) {
            progress.show(tick);
        }
    }
    progress.bar.finish_and_clear();
}

fn try_out(world: &World, file: &Path, module: Blueprint, ticks: u64) -> Result<Difference> {
    let (mut trial, mut progress) = (Trial::begin(world, module, ticks), Progress::new(ticks));
    loop {
        if let Some(result) = trial.poll(|| true) {
            progress.bar.finish_and_clear();
            return result.map_err(in_file(file));
        }
        progress.show((f64::from(trial.progress()) * ticks as f64) as u64);
        std::thread::sleep(Duration::from_millis(20));
    }
}
