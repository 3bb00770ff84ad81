//! What the game remembers between runs, other than beaches: the player's settings and progress.

mod file;
mod keys;
mod progress;
mod storage;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use self::file::{Kept, Record};
pub use self::keys::{Action, Bindings, Key};
pub use self::progress::{Best, Progress};
pub use self::storage::{Folder, Memory, Storage, home, pictures};
use crate::gpu::Preset;
use crate::render::{Look, Options};
use crate::sound::Volumes;

/// The player's choices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    /// How finely to simulate and draw.
    pub quality: Preset,
    /// The picture's style.
    pub look: Look,
    /// The scene's width and height in pixels, as a share of the preset's.
    pub render_scale: f32,
    /// The interface's size, as a share of that which suits the window.
    pub interface_scale: f32,
    /// From the top of the picture to its bottom, in degrees.
    pub field_of_view: f32,
    /// The glow round bright things.
    pub bloom: f32,
    /// Film grain.
    pub grain: f32,
    /// Whether a low sun throws shafts.
    pub sun_shafts: bool,
    /// Whether the sea and the sand sparkle.
    pub glitter: bool,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// Whether the camera and the interface move only when they are told to.
    pub reduced_motion: bool,
    /// Whether dragging down lowers the camera.
    pub invert_orbit: bool,
    /// How fast the camera orbits and zooms, as a share of the usual.
    pub camera_speed: f32,
    /// Whether the Novena's tides wait to be called.
    pub untimed: bool,
    /// The loudness of everything.
    pub volume: f32,
    /// The loudness of the music.
    pub music_volume: f32,
    /// The loudness of the sea and the tools.
    pub effects_volume: f32,
    /// What each key does.
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        let (picture, volumes) = (Options::default(), Volumes::default());
        Self {
            quality: Preset::Auto,
            look: picture.look,
            render_scale: 1.0,
            interface_scale: 1.0,
            field_of_view: picture.field_of_view_degrees,
            bloom: picture.bloom,
            grain: picture.grain,
            sun_shafts: picture.shafts,
            glitter: picture.glitter,
            full_screen: false,
            reduced_motion: false,
            invert_orbit: false,
            camera_speed: 1.0,
            untimed: false,
            volume: volumes.master,
            music_volume: volumes.music,
            effects_volume: volumes.effects,
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    /// The render scales allowed.
    pub const RENDER_SCALE: RangeInclusive<f32> = 0.5..=2.0;
    /// The interface scales allowed.
    pub const INTERFACE_SCALE: RangeInclusive<f32> = 0.7..=1.5;
    /// The camera speeds allowed.
    pub const CAMERA_SPEED: RangeInclusive<f32> = 0.25..=2.0;
    /// The volumes allowed.
    pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;

    /// Those that the renderer takes.
    pub fn picture(&self) -> Options {
        Options {
            look: self.look,
            field_of_view_degrees: self.field_of_view,
            bloom: self.bloom,
            grain: self.grain,
            shafts: self.sun_shafts,
            glitter: self.glitter,
            reduced_motion: self.reduced_motion,
            photo: None,
        }
    }

    /// Those that the sound takes.
    pub fn volumes(&self) -> Volumes {
        Volumes { master: self.volume, music: self.music_volume, effects: self.effects_volume }
    }
}

impl Record for Settings {
    const NAME: &str = "settings";

    fn check(&self) -> Result<(), String> {
        let figures = [
            (self.render_scale, Self::RENDER_SCALE),
            (self.interface_scale, Self::INTERFACE_SCALE),
            (self.field_of_view, Options::FIELD_OF_VIEW_DEGREES),
            (self.bloom, Options::BLOOM),
            (self.camera_speed, Self::CAMERA_SPEED),
            (self.grain, Options::GRAIN),
            (self.volume, Self::VOLUME),
            (self.music_volume, Self::VOLUME),
            (self.effects_volume, Self::VOLUME),
        ];
        match figures.into_iter().find(|(value, range)| !range.contains(value)) {
            Some((value, range)) => {
                Err(format!("{value} is not from {} to {}", range.start(), range.end()))
            }
            None => Ok(()),
        }
    }
}
