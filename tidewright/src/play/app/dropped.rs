//! Files that are dropped on the window.

use std::io::{self, BufRead, Seek};
use std::path::Path;

use shorelife::Blueprint;

use super::App;
use crate::heightmap::{Heightmap, HeightmapError};
use crate::play::Screen;
use crate::play::life::modules;
use crate::save::{self, Save, SaveError};
use crate::sound::Cue;
use crate::{Error, Result};

enum Dropped {
    Game(Box<Save>),
    Ground(Heightmap),
    Module(String, Blueprint),
}

/// A script is known by its name. Another file is known by its first bytes, unless it is damaged there.
fn read(file: &Path, source: io::Result<impl BufRead + Seek>) -> Result<Dropped> {
    let bad_save = |fault| Error::from(SaveError { file: file.into(), fault });
    let mut source = source.map_err(|cause| bad_save(save::Fault::Unreadable(cause)))?;
    if modules::is_script(file) {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let script = Blueprint::read_script(&name, source);
        return Ok(Dropped::Module(name, script.map_err(|fault| Error::Usage(fault.to_string()))?));
    }
    let is_named_so = file.extension().is_some_and(|end| end.eq_ignore_ascii_case("tide"));
    if is_named_so || source.fill_buf().is_ok_and(save::is_save) {
        return Ok(Dropped::Game(Box::new(Save::read_from(source).map_err(bad_save)?)));
    }
    let map = Heightmap::read_from(source, None);
    Ok(Dropped::Ground(map.map_err(|fault| HeightmapError { file: file.into(), fault })?))
}

impl App {
    /// Opens a save, or offers a module or a beach on a heightmap, or says what is wrong with the file.
    pub fn open_file(
        &mut self,
        file: &Path,
        source: io::Result<impl BufRead + Seek>,
    ) -> Result<()> {
        self.still_frames = 0;
        let dropped = match read(file, source) {
            Ok(dropped) => dropped,
            Err(fault) => {
                self.warn(fault.to_string());
                self.shell.sound.cue(Cue::Refuse);
                return Ok(());
            }
        };
        // First, so that the player is warned if the game in hand would be lost.
        self.autosave()?;
        match dropped {
            Dropped::Game(save) => self.shell.saves.take_in(*save, self.wanted_grid()),
            Dropped::Module(name, script) => {
                modules::offer(&mut self.shell, self.play.as_mut(), name, script);
            }
            Dropped::Ground(map) => {
                if matches!(self.screen(), Screen::Ground(_)) {
                    self.shell.back();
                }
                self.shell.open(Screen::Ground(map));
            }
        }
        Ok(())
    }
}
