// rustdoc copies no files, so this link stands in for the README's own.
#![doc = concat!("[picture]: data:image/jpeg;base64,", include_str!("picture.base64"), "\n")]
#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod bed;
mod chart;
mod error;
#[cfg(feature = "gpu")]
mod gpu;
mod grid;
mod lanes;
mod query;
mod sea;
mod spectrum;
mod state;
mod units;
mod wave;
#[cfg(feature = "gpu")]
pub mod wgsl;

pub use bed::Bed;
pub use error::Error;
pub use glam;
#[cfg(feature = "gpu")]
pub use gpu::*;
pub use query::Surface;
pub use sea::Sea;
pub use state::{SeaState, Swell, Wind};
pub use units::{Degrees, Metres, MetresPerSecond, Seconds};
#[cfg(feature = "gpu")]
pub use wgpu;
