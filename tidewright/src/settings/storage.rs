//! Where small named files are kept.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::rc::Rc;

/// The longest file that is read whole. The game writes under 2 kB.
pub(super) const MOST_BYTES: usize = 1 << 18;

/// A place for small files: a folder on a desktop, or whatever a browser offers.
pub trait Storage {
    /// A file's bytes, if there is such a file. Past 256 kB it may be cut short.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Replaces a file, wholly or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// Gives a file another name.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
}

/// The folder that `TIDEWRIGHT_HOME` names, which takes all of the game's files.
pub fn home() -> Option<PathBuf> {
    std::env::var_os("TIDEWRIGHT_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// Where photographs, time-lapses and exports go. A browser chooses that for itself.
pub fn pictures() -> PathBuf {
    if crate::IS_IN_BROWSER {
        return PathBuf::new();
    }
    home().map_or_else(crate::render::Saving::usual_folder, |home| home.join("pictures"))
}

/// Files in a folder, which is made when it is first written to.
pub struct Folder(pub PathBuf);

impl Folder {
    /// `TIDEWRIGHT_HOME`, or else `tidewright` in the platform's folder for configuration.
    pub fn of_user() -> Self {
        Self(home().unwrap_or_else(|| dirs::config_dir().unwrap_or_default().join("tidewright")))
    }
}

impl Storage for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let file = match std::fs::File::open(self.0.join(name)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        let mut bytes = Vec::new();
        file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        std::fs::create_dir_all(&self.0)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
        file.write_all(bytes)?;
        file.persist(self.0.join(name)).map(drop).map_err(|failed| failed.error)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        std::fs::rename(self.0.join(from), self.0.join(to))
    }
}

/// Files that last as long as any clone of this does.
#[derive(Clone, Default)]
pub struct Memory(Rc<RefCell<HashMap<String, Vec<u8>>>>);

impl Storage for Memory {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let bytes = self.0.borrow_mut().remove(from).ok_or(io::ErrorKind::NotFound)?;
        self.write(to, &bytes)
    }
}
