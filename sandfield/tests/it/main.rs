//! The promises that `sandfield` makes, checked through its public API on whatever adapter there is.

#[path = "../../examples/common/channel.rs"]
mod channel;
#[path = "../../examples/emergent/scenes.rs"]
mod scenes;

mod conservation;
mod determinism;
mod edits;
mod emergence;
mod errors;
mod exchange;
mod material;
mod queries;
#[cfg(feature = "render")]
mod render;
mod states;
mod support;
mod undo;
mod water;
