//! The crate, tested through its public API.

mod engine;
mod glims;
#[cfg(feature = "scripts")]
mod sandbox;
#[cfg(feature = "scripts")]
mod scripts;
#[cfg(feature = "scripts")]
mod shipped;
mod shoreline;
mod snapshots;
#[cfg(feature = "scripts")]
mod trial;
mod watcher;
