// rustdoc copies no files, so this link stands in for the README's own.
#![doc = concat!("[picture]: data:image/jpeg;base64,", include_str!("picture.base64"), "\n")]
#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod config;
mod effect;
mod emitter;
mod error;
mod kernels;
#[cfg(test)]
mod layout_tests;
mod mouth;
mod particle;
mod pool;
mod render;
mod ring;
mod snapshot;
mod source;
mod stash;
pub mod wgsl;

pub use config::{Accounts, Config};
pub use effect::Effect;
pub use emitter::Emitter;
pub use error::Error;
pub use kernels::Kernels;
pub use mouth::{Height, Mouth};
pub use particle::{Grain, TOP_SPEED};
pub use pool::{MOST_SOURCES, Pool};
pub use render::{Hooks, Renderer, Target, View};
pub use snapshot::Snapshot;
pub use stash::Stash;
pub use {glam, sandfield, wgpu};
