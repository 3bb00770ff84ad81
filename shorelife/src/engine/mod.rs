//! The core, which knows almost nothing of glims: entities, stats, events, actions and modules.

pub mod action;
pub mod body;
pub mod command;
pub mod context;
mod crowd;
pub mod event;
pub mod larder;
mod mind;
pub mod module;
pub mod registrar;
pub mod registry;
pub mod setting;
pub mod snapshot;
pub mod stats;
pub mod view;
mod walk;
pub mod world;

/// Ticks in a second.
pub const TICK_RATE: u32 = 5;

/// The nearest whole number of ticks to a time.
pub fn ticks(seconds: f32) -> u64 {
    (seconds * TICK_RATE as f32).round() as u64
}

/// The time that so many ticks take.
pub fn seconds(ticks: u64) -> f32 {
    ticks as f32 / TICK_RATE as f32
}
