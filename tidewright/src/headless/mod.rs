//! Plays scripts with no window: `tidewright run`.

pub(crate) mod bench;
mod blocking;
mod export;
pub(crate) mod life;
mod picture;
mod replay;
mod report;
mod runner;

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

pub(crate) use self::export::export;
pub use self::life::Report as LifeReport;
pub use self::picture::{Photographer, read_picture};
pub(crate) use self::replay::replay;
pub use self::report::{Report, SandAccounts};
pub use self::runner::Runner;
use crate::cli::Run;
use crate::gpu::Gpu;
use crate::save::{self, Save};
use crate::script::{Script, Step};
use crate::world::State;
use crate::{Error, Result, World};

pub(crate) fn run(options: &Run) -> Result<()> {
    let saved = options.load.as_deref().map(Save::read).transpose()?.map(|save| save.state);
    let mut script = Script::load_onto(&options.scene, saved.as_ref().map(State::setup_now))?;
    script.setup.heightmap = options.ground.read()?.or(script.setup.heightmap);
    // A mistyped folder should not cost the whole run.
    [&options.png, &options.heights]
        .into_iter()
        .flatten()
        .try_for_each(|file| check_folder(file))?;
    [&options.save, &options.record]
        .into_iter()
        .flatten()
        .try_for_each(|file| check_writable(file))?;
    warn_of_physics(&script);
    let gpu = Gpu::headless()?;
    let world = match saved {
        Some(state) => {
            let grid = options.grid.cells.unwrap_or(state.grid());
            World::restore(&gpu, &state.on_grid(grid)?)?
        }
        None => {
            let grid = options.grid.cells.or(script.grid).unwrap_or(gpu.quality().grid);
            World::new(&gpu, script.setup, grid)?
        }
    };
    let photographer =
        options.png.as_ref().map(|_| Photographer::new(&gpu, &world, script.camera, options.size));

    let mut progress = Progress::new(script.ticks());
    let mut runner = Runner::new(&gpu, world, options.fps)?;
    let goes_back = |step: &Step| matches!(step, Step::Undo(_) | Step::Tape(_));
    runner.keeps_history = script.steps.iter().any(goes_back);
    runner.photographer = photographer.transpose()?;
    runner
        .photographer
        .iter_mut()
        .for_each(|photographer| photographer.options.look = options.look);
    let report = runner.play(&script, &mut |ticks| progress.show(ticks))?;
    progress.bar.finish_and_clear();

    if let Some(file) = &options.save {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        Save::new(&name, runner.state()?, &script.camera).write(file)?;
    }
    if let Some(file) = &options.record {
        let world = runner.world();
        let replay = world.recording().to_script(&world.setup(), &script.camera);
        write_script(file, &replay)?;
    }
    if let Some(file) = &options.heights {
        let snapshot = runner.ask(|world, encoder| Ok(world.snapshot(encoder)))?;
        write(file, |out| report::write_heights(&snapshot, out))?;
    }
    if let Some((file, picture)) = options.png.as_ref().zip(runner.picture(Photographer::take)?) {
        write_png(file, &picture)?;
    }
    print(&report, options.json)
}

fn print(report: &(impl serde::Serialize + std::fmt::Display), is_json: bool) -> Result<()> {
    let mut out = io::stdout().lock();
    let printed = if is_json {
        serde_json::to_writer_pretty(&mut out, report)
            .map_err(Into::into)
            .and_then(|()| writeln!(out))
    } else {
        write!(out, "{report}")
    };
    printed.map_err(|cause| Error::Write { file: "the report".into(), cause })
}

fn write_png(file: &Path, picture: &image::RgbImage) -> Result<()> {
    write(file, |out| picture.write_to(out, image::ImageFormat::Png).map_err(io::Error::other))
}

/// What it replaces may have been typed by hand, and so is kept as a save's predecessor is.
fn write_script(file: &Path, script: &str) -> Result<()> {
    save::replace(file, script.as_bytes())
        .map_err(|cause| Error::Write { file: file.into(), cause })
}

fn warn_of_physics(script: &Script) {
    if let Some(caveat) = script.physics.and_then(crate::replay::caveat) {
        eprintln!("{caveat}");
    }
}

fn check_writable(file: &Path) -> Result<()> {
    save::check_writable(file).map_err(|cause| Error::Write { file: file.into(), cause })
}

fn check_folder(file: &Path) -> Result<()> {
    let folder =
        file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let cause = match (folder.is_dir(), file.is_dir()) {
        (false, _) => "its folder does not exist",
        (_, true) => "it is a folder",
        _ => return Ok(()),
    };
    Err(Error::Write { file: file.into(), cause: io::Error::other(cause) })
}

fn write(file: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
    let written = File::create(file)
        .map(BufWriter::new)
        .and_then(|mut out| fill(&mut out).and_then(|()| out.flush()));
    written.map_err(|cause| Error::Write { file: file.into(), cause })
}

/// A bar on a terminal, and a line now and then in a log.
struct Progress {
    bar: ProgressBar,
    logged: Instant,
}

impl Progress {
    fn new(ticks: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% · {eta} left")
            .expect("a valid template");
        Self { bar: ProgressBar::new(ticks).with_style(style), logged: Instant::now() }
    }

    fn show(&mut self, ticks: u64) {
        self.bar.set_position(ticks);
        if self.logged.elapsed() > Duration::from_secs(10) && !io::stderr().is_terminal() {
            self.logged = Instant::now();
            eprintln!("tick {ticks} of about {}", self.bar.length().unwrap_or(0));
        }
    }
}
