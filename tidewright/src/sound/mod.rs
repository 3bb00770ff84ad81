//! Everything that is heard. All of it is synthesised as it plays, so nothing loops or loads.
//!
//! The game's thread listens to the world and writes a small scene; the audio thread plays the
//! latest one. Sound feeds nothing back, and none of its failures reaches the caller.

mod cues;
mod ear;
mod glims;
mod gulls;
mod mixer;
mod note;
mod pad;
mod scene;
mod signal;
#[cfg(feature = "speakers")]
mod speakers;
mod surf;
mod swash;
#[cfg(test)]
mod tests;
mod tools;
mod wind;

use serde::{Deserialize, Serialize};

pub use self::cues::Cue;
use self::ear::Ear;
pub use self::ear::Listener;
use self::mixer::Mixer;
pub use self::mixer::Recorder;
use self::scene::Scene;
use crate::{Command, World};

/// How loud things are, each from 0 to 1. Half sounds about half as loud.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    /// Everything.
    pub master: f32,
    /// The music.
    pub music: f32,
    /// Everything else.
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 0.8, music: 0.8, effects: 0.8 }
    }
}

/// The game's sound. It is silent, and costs nothing, until it is [started](Self::start).
#[derive(Default)]
pub struct Sound {
    scene: Scene,
    ear: Ear,
    mixer: Option<Mixer>,
    #[cfg(feature = "speakers")]
    speakers: Option<speakers::Speakers>,
}

impl Sound {
    /// Opens the speakers, without waiting for them. With no device it stays silent until one is
    /// plugged in. A browser allows this only in a click or a key press; later calls do no harm.
    pub fn start(&mut self) {
        #[cfg(feature = "speakers")]
        match &self.speakers {
            Some(speakers) => speakers.wake(),
            None => {
                let seed = web_time::UNIX_EPOCH.elapsed().map_or(0, |now| now.as_millis() as u32);
                let (mixer, recorder) = Mixer::new(seed);
                self.mixer = Some(mixer);
                self.speakers = Some(speakers::Speakers::open(recorder));
                self.publish();
            }
        }
    }

    /// Sound that plays into a recorder. The same seed and calls give the same samples.
    pub fn offline(seed: u32) -> (Self, Recorder) {
        let (mixer, recorder) = Mixer::new(seed);
        let mut sound = Self { mixer: Some(mixer), ..Self::default() };
        sound.publish();
        (sound, recorder)
    }

    /// Fades to new volumes.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.scene.volumes = volumes;
        self.publish();
    }

    /// Takes note of a tick's commands, so that the tools are heard.
    pub fn heed(&mut self, commands: &[Command]) {
        if self.is_heard() {
            commands.iter().for_each(|command| self.ear.heed(command));
        }
    }

    /// Follows the world: call it once a frame, after the ticks. When the calls stop, the tools and
    /// the swash die away, and the distant sea, the wind and the music go on.
    pub fn update(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &mut World,
        listener: &Listener,
    ) {
        if !self.is_heard() {
            return;
        }
        let events = self.ear.listen(encoder, world, listener, &mut self.scene);
        self.mixer.iter_mut().for_each(|mixer| events.iter().for_each(|&event| mixer.play(event)));
        self.publish();
    }

    /// Plays one of the interface's sounds.
    pub fn cue(&mut self, cue: Cue) {
        if self.is_heard() {
            self.mixer.iter_mut().for_each(|mixer| mixer.play(cues::Event::Cue(cue)));
        }
    }

    fn is_heard(&self) -> bool {
        #[cfg(feature = "speakers")]
        if let Some(speakers) = &self.speakers {
            return speakers.are_playing();
        }
        self.mixer.is_some()
    }

    fn publish(&mut self) {
        self.mixer.iter_mut().for_each(|mixer| mixer.set_scene(self.scene));
    }
}
