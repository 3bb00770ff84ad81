//! What the game's thread tells the audio thread.

use super::Volumes;
use super::signal::Stereo;
use crate::content::Tool;

/// All that the continuous sounds depend on.
#[derive(Clone, Copy, Default)]
pub(super) struct Scene {
    pub volumes: Volumes,
    /// Goes up whenever the world has moved. While it stands still, so do the water and the tools.
    pub beat: u32,
    /// The simulated water's breaking, rushing and hissing at each ear, each from 0 to 1.
    pub swash: [Stereo; 3],
    /// Wave height as a multiple of an ordinary day's.
    pub swell: f32,
    /// From 0 on the sand to 1 high above it.
    pub altitude: f32,
    /// From 0 by day to 1 in the dark.
    pub night: f32,
    /// Whether this is one of the last tides, whose music is lower.
    pub is_late: bool,
    pub work: Option<Work>,
}

/// A tool that is held down.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub tool: Tool,
    /// How hard it works, from 0 to 1.
    pub effort: f32,
    pub touch: Touch,
}

/// The sand that is being handled.
#[derive(Clone, Copy, Default)]
pub(super) struct Touch {
    /// From 0 for dry to 1 for soaked.
    pub wetness: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
}
