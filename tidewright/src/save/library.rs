//! A player's saves, wherever they are stored.

use std::cmp::Reverse;
use std::fmt;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Fault, Label, Save, SaveError, tidy_name};
use crate::{Error, Result};

const AUTOSAVE: &str = "autosave-";

/// What a save is stored under. It is safe as a file's name, and a player never sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key(String);

impl Key {
    /// A key that a [`Storage`] has found, unless it could lead out of a folder.
    pub fn new(text: &str) -> Option<Self> {
        (!text.is_empty() && !text.contains(['/', '\\', ':'])).then(|| Self(text.into()))
    }

    /// The key of the save that has a name: its plain letters, then a digest of all of it.
    pub fn named(name: &str) -> Self {
        let name = tidy_name(name);
        let digest = name.bytes().map(u64::from).fold(sandfield::StateHash(0), |h, b| h.with(b));
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
        let words = words.filter(|word| !word.is_empty()).flat_map(|word| [word, "-"]);
        let letters: String = words.flat_map(str::chars).take(32).collect();
        Self(format!("save-{}{digest}", letters.to_lowercase()))
    }

    /// A key for the autosaves of a game that begins now.
    pub fn new_autosave() -> Self {
        let since_1970 = web_time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self(format!("{AUTOSAVE}{}", since_1970.as_micros()))
    }

    /// Whether it is a game's own, rather than one that the player named.
    pub fn is_autosave(&self) -> bool {
        self.0.starts_with(AUTOSAVE)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// Which of the two saves that a key keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// The last that was written.
    Latest,
    /// The one that it replaced.
    Previous,
}

/// Somewhere to keep bytes: a [`Folder`](super::Folder), or what a browser offers.
pub trait Storage: Send + Sync {
    /// Every key that has a save.
    fn keys(&self) -> io::Result<Vec<Key>>;
    /// A save's bytes.
    fn open(&self, key: &Key, version: Version) -> io::Result<Box<dyn Read + '_>>;
    /// Writes the latest version whole or not at all. The one that was latest becomes the previous.
    fn write(&self, key: &Key, bytes: &[u8]) -> io::Result<()>;
    /// Removes both versions.
    fn remove(&self, key: &Key) -> io::Result<()>;
    /// What to call a save's place in a message.
    fn place(&self, key: &Key) -> PathBuf;
}

/// One save in a list.
pub struct Entry {
    /// What to load it by.
    pub key: Key,
    /// Its label, or why there is none.
    pub label: std::result::Result<Label, Fault>,
}

/// A player's saves. Its calls block, and copies share the storage.
#[derive(Clone)]
pub struct Library(Arc<dyn Storage>);

impl Library {
    /// The saves in `storage`.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self(Arc::new(storage))
    }

    /// Every save, newest first, and last those that cannot be read.
    pub fn list(&self) -> io::Result<Vec<Entry>> {
        let entry = |key| {
            let label = self.read(&key, |source| Label::read_from(source)).map(|(label, _)| label);
            Entry { key, label }
        };
        let mut entries: Vec<_> = self.0.keys()?.into_iter().map(entry).collect();
        entries.sort_by_key(|entry| Reverse(entry.label.as_ref().ok().map(|label| label.saved_ms)));
        Ok(entries)
    }

    /// Reads a save. If it is damaged and the one before it is not, the answer is that one, and
    /// what was wrong.
    pub fn load(&self, key: &Key) -> std::result::Result<(Save, Option<Fault>), SaveError> {
        let read = self.read(key, |source| Save::read_from(source));
        read.map_err(|fault| SaveError { file: self.0.place(key), fault })
    }

    /// Writes a save's bytes. No other save makes way: only the player deletes one.
    pub fn store(&self, key: &Key, bytes: &[u8]) -> Result<()> {
        self.0.write(key, bytes).map_err(|cause| self.unwritable(key, cause))
    }

    /// Removes a save for good.
    pub fn delete(&self, key: &Key) -> Result<()> {
        self.0.remove(key).map_err(|cause| self.unwritable(key, cause))
    }

    fn unwritable(&self, key: &Key, cause: io::Error) -> Error {
        Error::Write { file: self.0.place(key), cause }
    }

    fn read<T>(
        &self,
        key: &Key,
        read: impl Fn(&mut dyn Read) -> std::result::Result<T, Fault>,
    ) -> std::result::Result<(T, Option<Fault>), Fault> {
        let version = |version| read(&mut self.0.open(key, version).map_err(Fault::Unreadable)?);
        match version(Version::Latest) {
            Ok(latest) => Ok((latest, None)),
            // Going on from an older one would in time write over what the newer game made.
            Err(newer @ Fault::Newer(_)) => Err(newer),
            Err(fault) => match version(Version::Previous) {
                Ok(previous) => Ok((previous, Some(fault))),
                Err(_) => Err(fault),
            },
        }
    }
}
