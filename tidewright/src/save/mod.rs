//! Saved games: the file format, and the library of them that a player keeps. `docs/saves.md` is
//! the reference.

mod disk;
mod format;
mod library;
mod sketch;
mod thumbnail;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use web_time::SystemTime;

pub use self::disk::Folder;
pub(crate) use self::disk::{check_writable, replace, write_whole};
pub use self::format::FORMAT;
pub(crate) use self::format::is_save;
pub use self::library::{Entry, Key, Library, Storage, Version};
use crate::camera::Orbit;
use crate::world::{Setup, State};
use crate::{Error, Result};

/// The most characters in a save's name.
pub const MOST_NAME_CHARS: usize = 80;

/// What is wrong with a save.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It cannot be read at all.
    #[error("{0}")]
    Unreadable(io::Error),
    /// It has no bytes.
    #[error("this file is empty, so it is not a save")]
    Empty,
    /// It is some other kind of file.
    #[error("this is not a Tidewright save{0}")]
    WrongKind(&'static str),
    /// A later version of the game wrote it.
    #[error(
        "this save has format version {0}, from a newer Tidewright; this one reads up to version {FORMAT}"
    )]
    Newer(u32),
    /// It ends too soon.
    #[error("this save is cut off (truncated) in its {0}")]
    CutOff(&'static str),
    /// A part claims a size that no save has.
    #[error("this save's {part} would take {bytes} bytes, and the limit is {limit}")]
    TooLarge {
        /// Which.
        part: &'static str,
        /// The size that it claims.
        bytes: u64,
        /// The most that it may have, on the save's grid.
        limit: u64,
    },
    /// A part fails its checksum, or makes no sense.
    #[error("this save is corrupt in its {part}: {cause}")]
    Corrupt {
        /// Which.
        part: &'static str,
        /// What is wrong there.
        cause: String,
    },
}

/// A save that cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", file.display())]
pub struct SaveError {
    /// The file.
    pub file: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What a list of saves shows of one. It comes first in the file, so that a list is quick to make.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    /// Any one line of text, of up to [`MOST_NAME_CHARS`].
    pub name: String,
    /// When it was saved, in milliseconds since 1970.
    pub saved_ms: u64,
    /// How its world began.
    pub setup: Setup,
    /// Whether it began from a heightmap, which `setup` holds only once the whole save is read.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_heightmap: bool,
    /// Whether it is a Living Shore, which it may not have begun as.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_glims: bool,
    /// Cells along a side.
    pub grid: u32,
    /// The ticks that had been played.
    pub ticks: u64,
    /// The number of the tide that a tool would next be used in, in the Novena.
    pub tide: u8,
    /// The camera's target in x and z, its distance, its yaw and its pitch.
    camera: [f32; 5],
    /// A JPEG of the beach.
    #[serde(skip)]
    pub thumbnail: Vec<u8>,
}

impl Label {
    /// Where the camera was.
    pub fn camera(&self) -> Orbit {
        let [x, z, distance_m, yaw, pitch] = self.camera;
        let yaw = if yaw.is_finite() { yaw % 360.0 } else { 0.0 };
        Orbit { target: [x, z].into(), distance_m, yaw, pitch }.clamped()
    }

    /// The thumbnail's pixels, unless it is not the small JPEG that it should be.
    pub fn picture(&self) -> Option<image::RgbImage> {
        thumbnail::decode(&self.thumbnail)
    }
}

/// The time by the system's clock, in milliseconds since 1970.
pub(crate) fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

/// A name as a save keeps it: one trimmed line, cut to [`MOST_NAME_CHARS`].
pub fn tidy_name(name: &str) -> String {
    let line = name.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let name: String = line.take(MOST_NAME_CHARS).collect();
    Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Unnamed beach").into()
}

/// A world's state, under a label.
#[derive(Clone)]
pub struct Save {
    /// What a list shows.
    pub label: Label,
    /// The world.
    pub state: State,
}

impl Save {
    /// Labels a state with a name, the time and a sketch of its beach.
    pub fn new(name: &str, state: State, camera: &Orbit) -> Self {
        let sketch = sketch::draw(&state);
        Self::pictured(name, state, camera, &sketch)
    }

    /// The same, with a thumbnail of `picture`.
    pub fn pictured(name: &str, state: State, camera: &Orbit, picture: &image::RgbImage) -> Self {
        let label = Label {
            name: tidy_name(name),
            saved_ms: now_ms(),
            setup: state.setup(),
            has_heightmap: state.setup().heightmap.is_some(),
            has_glims: state.has_glims(),
            grid: state.grid(),
            ticks: state.sand().ticks(),
            tide: state.setup_now().tide.number,
            camera: [camera.target.x, camera.target.y, camera.distance_m, camera.yaw, camera.pitch],
            thumbnail: thumbnail::encode(picture),
        };
        Self { label, state }
    }

    /// Reads and checks a file.
    pub fn read(file: &Path) -> std::result::Result<Self, SaveError> {
        let read = File::open(file).map_err(Fault::Unreadable).and_then(Self::read_from);
        read.map_err(|fault| SaveError { file: file.into(), fault })
    }

    /// Writes a file whole or not at all. What it replaces is kept, with `.previous` after its name.
    pub fn write(&self, file: &Path) -> Result<()> {
        replace(file, &self.to_bytes()).map_err(|cause| Error::Write { file: file.into(), cause })
    }

    /// The sand, the water and the accounts.
    pub fn sand(&self) -> &sandfield::Snapshot {
        self.state.sand()
    }

    /// A scene script that plays the game again from its start.
    pub fn script(&self) -> String {
        self.state.recording().to_script(&self.label.setup, &self.label.camera())
    }
}
