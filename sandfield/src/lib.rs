// rustdoc copies no files, so this link stands in for the README's own.
#![doc = concat!("[picture]: data:image/jpeg;base64,", include_str!("picture.base64"), "\n")]
#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]
#![cfg_attr(
    target_arch = "wasm32",
    allow(clippy::arc_with_non_send_sync, reason = "wgpu's types are `Send` everywhere else")
)]

mod account;
mod column;
mod config;
mod debug;
mod edge;
mod edit;
mod error;
mod field;
pub mod gpu;
mod grid;
#[cfg(all(feature = "headless", not(target_arch = "wasm32")))]
mod headless;
#[cfg(test)]
mod layout_tests;
mod ledger;
mod material;
pub mod noise;
mod patch;
mod query;
#[cfg(feature = "render")]
pub mod render;
mod rules;
mod snapshot;
mod solver;
mod stash;
mod stow;
mod surface;
#[cfg(all(feature = "testing", not(target_arch = "wasm32")))]
pub mod testing;
mod undo;
mod units;
mod weather;
pub mod wgsl;

pub use account::{Account, AccountId, MOST_ACCOUNTS};
pub use column::{Column, WATER_LIMIT};
pub use config::Config;
pub use edge::{Edge, Side};
pub use edit::{Brush, Edit, HeightMask, MOST_EDITS, PlacedMask};
pub use error::{Error, OutOfRange};
pub use field::Field;
pub use grid::Grid;
#[cfg(all(feature = "headless", not(target_arch = "wasm32")))]
pub use headless::Headless;
pub use ledger::{Balance, Ledger, WaterLedger};
pub use material::Material;
pub use patch::{MOST_PATCH_TILES, Mark, Patch};
pub use query::{
    Baseline, Census, MOST_QUERIES, Pending, Ray, Readbacks, Region, StateHash, Survey,
};
pub use snapshot::Snapshot;
pub use solver::Solver;
pub use stash::Stash;
pub use stow::Stowed;
pub use surface::Surface;
pub use undo::Undo;
pub use units::{
    CubicMetres, Degrees, Fraction, HEIGHT_LIMIT, Metres, MetresPerSecond, PerSecond,
    QUANTA_PER_METRE, Quanta, Seconds, SquareMetresPerSecond, TICKS_PER_SECOND,
};
pub use weather::Weather;
pub use {glam, wgpu};
