// rustdoc copies no files, so this link stands in for the README's own.
#![doc = concat!("[picture]: data:image/jpeg;base64,", include_str!("picture.base64"), "\n")]
#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod engine;
mod error;
pub mod glims;
mod habitat;
mod island;
mod name;
mod random;
#[cfg(feature = "scripts")]
pub mod script;
pub mod shoreline;
pub mod trial;
pub mod watcher;
pub mod words;

pub use engine::action::{Action, Me, Plan, Seen, Target};
pub use engine::body::{Body, Id, Look};
pub use engine::command::Command;
pub use engine::context::Context;
pub use engine::event::Event;
pub use engine::larder::{Larder, Morsel};
pub use engine::module::{Blueprint, Info, Module};
pub use engine::registrar::{Outcome, Registrar};
pub use engine::registry::{Food, Gene, Registry, Skill, Tide};
pub use engine::setting::{Range, Setting};
pub use engine::snapshot::Snapshot;
pub use engine::stats::{Group, Modifier, Stat};
pub use engine::view::{Card, Census, Figure, ModuleView, View};
pub use engine::world::{Tally, World};
pub use engine::{TICK_RATE, seconds, ticks};
pub use error::{Error, Fault, Refusal};
pub use habitat::{Climate, Ground, Habitat};
pub use island::Island;
pub use name::Name;
pub use random::Random;
pub use {glam, serde_json};

/// All of the shipped modules that are written in Rust.
pub fn standard_modules() -> Vec<Blueprint> {
    [glims::modules(), watcher::modules()].concat()
}
