//! A sandcastle game of nine tides.
//!
//! Data flows one way. The [mouse](play) or a [script] makes [`Command`]s, [`World::tick`] turns
//! them into work on the GPU, and the [`Renderer`] draws what that leaves. Small asynchronous
//! read-backs feed the interface.

pub mod battlement;
pub mod camera;
pub mod cli;
pub mod clock;
pub mod command;
pub mod content;
mod delivery;
pub mod export;
pub mod gpu;
pub mod headless;
pub mod heightmap;
pub mod life;
mod noise;
pub mod play;
pub mod render;
pub mod replay;
pub mod save;
pub mod script;
pub mod settings;
pub mod sound;
mod spelling;
mod threads;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;
pub mod world;

use std::path::PathBuf;

pub use command::Command;
pub use render::Renderer;
pub use world::World;

/// Whether this is the build for a page, which has no threads or folders, and cannot quit.
const IS_IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// Why the game cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The script is at fault.
    #[error(transparent)]
    Script(#[from] script::ScriptError),
    /// The save is at fault.
    #[error(transparent)]
    Save(#[from] save::SaveError),
    /// The heightmap is at fault.
    #[error(transparent)]
    Heightmap(#[from] heightmap::HeightmapError),
    /// The rules of a captured world cannot be written down or read.
    #[error("the game's rules cannot be carried over: {0}")]
    Rules(#[from] serde_json::Error),
    /// The command line makes no sense.
    #[error("{0}")]
    Usage(String),
    /// The grid is outside [`world::GRID`].
    #[error("a grid of {0} is not from {least} to {most} cells", least = world::GRID.start(), most = world::GRID.end())]
    Grid(u32),
    /// The picture is larger than the adapter can draw.
    #[error("a picture of {}x{} is too large: this adapter draws at most {limit} pixels along a side", size[0], size[1])]
    PictureSize {
        /// Its width and height.
        size: [u32; 2],
        /// The longest side allowed.
        limit: u32,
    },
    /// The GPU is at fault.
    #[error(transparent)]
    Gpu(#[from] gpu::GpuError),
    /// The sand refused a request.
    #[error(transparent)]
    Sand(#[from] sandfield::Error),
    /// The grains refused a request.
    #[error(transparent)]
    Grains(#[from] grains::Error),
    /// The sea refused a request.
    #[error(transparent)]
    Sea(#[from] seafield::Error),
    /// The shore's life refused a request.
    #[error(transparent)]
    Life(#[from] shorelife::Error),
    /// The sky refused a request.
    #[error(transparent)]
    Sky(#[from] skylut::InputError),
    /// A file cannot be written.
    #[error("cannot write {}: {cause}", file.display())]
    Write {
        /// The file.
        file: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// No window can be shown.
    #[error(
        "cannot open a window: {0}. With no display, `tidewright run SCENE.toml --png FILE` draws a picture"
    )]
    Window(String),
}

/// A result with the game's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;
