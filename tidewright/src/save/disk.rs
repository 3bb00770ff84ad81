//! Files that are written whole or not at all, and a folder of them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Key, Storage, Version};

const EXTENSION: &str = ".tide";
const PREVIOUS: &str = ".previous";
const PARTIAL: &str = ".partial";
/// A partial file that is this old was left by a process that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

fn with_suffix(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A new file beside `file`, which is removed unless it is kept.
fn partial_beside(file: &Path) -> io::Result<tempfile::NamedTempFile> {
    let refuse = |cause| Err(io::Error::other(cause));
    // Windows marks folders read-only to mean something else.
    let is_locked = |folder: fs::Metadata| cfg!(unix) && folder.permissions().readonly();
    match fs::metadata(file) {
        Ok(found) if found.is_dir() => refuse("it is a folder"),
        Ok(found) if !found.is_file() => refuse("it is not an ordinary file"),
        Ok(found) if found.permissions().readonly() => refuse("it is read-only"),
        _ if !folder_of(file).is_dir() => refuse("its folder does not exist"),
        _ if folder_of(file).metadata().is_ok_and(is_locked) => refuse("its folder is read-only"),
        // Made by `File`, so that it has the usual permissions and not a temporary file's.
        _ => tempfile::Builder::new()
            .prefix(".tidewright-")
            .suffix(PARTIAL)
            .make_in(folder_of(file), |partial| File::create_new(partial)),
    }
}

/// Finds out now whether `file` could be written later.
pub(crate) fn check_writable(file: &Path) -> io::Result<()> {
    partial_beside(file).map(drop)
}

/// Writes a file that is at every instant either the old one or the new.
pub(crate) fn write_whole(file: &Path, bytes: &[u8]) -> io::Result<()> {
    write(file, bytes, |_| Ok(()))
}

/// The same, keeping the old one as well.
pub(crate) fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    write(file, bytes, |old| {
        let previous = with_suffix(old, PREVIOUS);
        remove_if_there(&previous)?;
        // Moving it would leave an instant with no file. Some file systems have no links.
        fs::hard_link(old, &previous).or_else(|_| fs::copy(old, &previous).map(drop))
    })
}

fn write(file: &Path, bytes: &[u8], keep: fn(&Path) -> io::Result<()>) -> io::Result<()> {
    // A symbolic link stays one.
    let file = &fs::canonicalize(file).unwrap_or_else(|_| file.into());
    let mut partial = partial_beside(file)?;
    partial.as_file_mut().write_all(bytes)?;
    partial.as_file().sync_all()?;
    if file.exists() {
        keep(file)?;
    }
    partial.persist(file)?;
    // This makes the new name outlast a power cut, where a folder can be opened at all.
    _ = File::open(folder_of(file)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn remove_if_there(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        _ => Ok(()),
    }
}

/// Saves as files in one folder, which is made when the first is written.
pub struct Folder(pub PathBuf);

impl Folder {
    /// `saves` in `TIDEWRIGHT_HOME`, or else in `tidewright` in the platform's folder for data.
    pub fn of_user() -> Self {
        let usual = || dirs::data_dir().unwrap_or_default().join("tidewright");
        Self(crate::settings::home().unwrap_or_else(usual).join("saves"))
    }

    fn file(&self, key: &Key, version: Version) -> PathBuf {
        let suffix = if version == Version::Previous { PREVIOUS } else { "" };
        self.0.join(format!("{key}{EXTENSION}{suffix}"))
    }

    fn entries(&self) -> io::Result<Vec<fs::DirEntry>> {
        match fs::read_dir(&self.0) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            listing => listing?.collect(),
        }
    }
}

impl Storage for Folder {
    fn keys(&self) -> io::Result<Vec<Key>> {
        let key =
            |entry: &fs::DirEntry| Key::new(entry.file_name().to_str()?.strip_suffix(EXTENSION)?);
        Ok(self.entries()?.iter().filter_map(key).collect())
    }

    fn open(&self, key: &Key, version: Version) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(self.file(key, version))?))
    }

    fn write(&self, key: &Key, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        for entry in self.entries()? {
            let age = entry.metadata().and_then(|found| found.modified()).map(|at| at.elapsed());
            if entry.file_name().to_string_lossy().ends_with(PARTIAL)
                && matches!(age, Ok(Ok(age)) if age > ABANDONED_AFTER)
            {
                _ = fs::remove_file(entry.path());
            }
        }
        replace(&self.file(key, Version::Latest), bytes)
    }

    fn remove(&self, key: &Key) -> io::Result<()> {
        remove_if_there(&self.file(key, Version::Previous))?;
        remove_if_there(&self.file(key, Version::Latest))
    }

    fn place(&self, key: &Key) -> PathBuf {
        self.file(key, Version::Latest)
    }
}
