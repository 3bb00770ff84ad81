//! `tidewright replay`: a game as a script, or as a time-lapse.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Photographer, Progress, Runner, check_writable, warn_of_physics, write_script};
use crate::cli::Replay;
use crate::gpu::Gpu;
use crate::replay::Timelapse;
use crate::save::{self, Save};
use crate::script::Script;
use crate::{Error, Result, World};

fn is_save(file: &Path) -> bool {
    let mut start = Vec::new();
    File::open(file).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
        && save::is_save(&start)
}

fn script_of(file: &Path) -> Result<String> {
    let save = Save::read(file)?;
    if save.state.recording().is_cut_short() {
        eprintln!("This game went on for longer than a script can, so its replay ends early.");
    }
    Ok(save.script())
}

pub(crate) fn replay(options: &Replay) -> Result<()> {
    let Replay { game, out, .. } = options;
    if out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return write_script(out, &script_of(game)?);
    }
    if !Timelapse::suits(out) {
        return Err(Error::Usage(format!(
            "{}: a replay is written as .toml, as .gif, or as numbered .png files",
            out.display()
        )));
    }
    let script = if is_save(game) {
        Script::parse(game, script_of(game)?.as_bytes())?
    } else {
        Script::load(game)?
    };
    check_writable(out)?;
    warn_of_physics(&script);
    let gpu = Gpu::headless()?;
    let grid = options.grid.cells.or(script.grid).unwrap_or(gpu.quality().grid);
    let world = World::new(&gpu, script.setup, grid)?;
    let mut photographer = Photographer::new(&gpu, &world, script.camera, options.size)?;
    photographer.options.look = options.look;
    let mut runner = Runner::new(&gpu, world, None)?;
    runner.photographer = Some(photographer);
    runner.timelapse = Some(Timelapse::new(out, options.frames));
    let mut progress = Progress::new(script.ticks());
    runner.play(&script, &mut |ticks| progress.show(ticks))?;
    progress.bar.finish_and_clear();
    Ok(())
}
