//! The tools at work. Dry sand hisses, damp sand crunches and thuds, and soaked sand sucks and
//! bubbles. Each tool is a gesture that comes round unevenly, over a patter of small sounds.

use super::mixer::Layer;
use super::note::{Note, Notes};
use super::scene::{Scene, Work};
use super::signal::{Block, Timer};
use crate::content::Tool;
use crate::noise::{Random, lerp, smoothstep};

/// Where the dry sand's pitches have fallen to when it is this wet.
pub(super) fn dullness(wetness: f32) -> f32 {
    (-1.7 * wetness).exp2()
}

/// Something soft and heavy landing. Wet sand lands harder and lower.
pub(super) fn thud(hz: f32, gain: f32, wetness: f32) -> [Note; 3] {
    let body = Note::tone(hz * lerp(1.15, 0.85, wetness), gain * lerp(0.6, 1.0, wetness));
    let slap = Note::noise(1500.0 * dullness(wetness), 0.6, 0.4 * gain);
    // Small speakers cannot play the body, but this suggests it.
    let knock = body.scaled(2.3, 0.4).lasting(0.005, 0.1).bent(1.2, 0.7);
    [body.lasting(0.006, 0.2).bent(1.3, 0.6), knock, slap.lasting(0.005, lerp(0.2, 0.11, wetness))]
}

/// A grain of the patter: a tick of grit or, the wetter it is, a bubble, whose pitch rises.
pub(super) fn speck(gain: f32, wetness: f32, random: &mut Random) -> Note {
    let (gain, pitch) = (gain * (0.25 + random.next().powi(3)), random.between(-0.8, 0.8).exp2());
    let note = if random.next() < 0.5 * smoothstep(0.6, 1.0, wetness) {
        Note::tone(620.0 * pitch, 1.2 * gain).lasting(0.004, 0.075 / pitch).bent(0.9, 1.9)
    } else {
        let hz = 3600.0 * dullness(wetness) * pitch;
        Note::noise(hz, 1.6, gain).lasting(0.003, lerp(0.02, 0.05, wetness))
    };
    note.toward(random.between(-0.25, 0.25))
}

/// The seconds between a tool's gestures, and its specks in a second with their gain.
fn pace(tool: Tool) -> (f32, f32, f32) {
    match tool {
        Tool::Shovel => (0.44, 70.0, 0.050),
        Tool::Mould => (0.30, 45.0, 0.042),
        Tool::Pail => (0.11, 130.0, 0.040),
        Tool::Pat => (0.25, 6.0, 0.025),
        Tool::Water => (0.11, 75.0, 0.048),
        Tool::Rampart => (0.33, 40.0, 0.035),
        Tool::Carve => (0.13, 45.0, 0.030),
        Tool::Level => (0.55, 22.0, 0.025),
        Tool::Drip => (0.17, 7.0, 0.030),
        Tool::Adorn => (1.0, 1.0, 0.0),
    }
}

fn gesture(tool: Tool, wetness: f32, random: &mut Random, play: &mut dyn FnMut(Note)) {
    let sand = |hz: f32, q, gain| Note::noise(hz * dullness(wetness), q, gain);
    match tool {
        Tool::Shovel => {
            play(sand(2100.0, 0.9, 0.10).lasting(0.05, 0.5).bent(1.35, 0.55));
            thud(125.0, 0.10, wetness).into_iter().for_each(|note| play(note.after(0.04)));
        }
        Tool::Mould => {
            play(sand(1700.0, 0.9, 0.075).lasting(0.09, 0.4).bent(0.7, 1.3));
            // The hollow of the mould.
            play(Note::noise(340.0, 7.0, 0.05).lasting(0.06, 0.4));
        }
        Tool::Pail => {
            play(sand(3000.0, 0.6, lerp(0.042, 0.026, wetness)).lasting(0.09, 0.45));
            if random.next() < wetness {
                thud(150.0, 0.08, wetness).into_iter().for_each(play);
            }
        }
        Tool::Pat => thud(155.0, 0.23, wetness).into_iter().for_each(play),
        Tool::Water => {
            // Dry sand drinks with a fizz; a puddle splashes.
            play(Note::noise(lerp(3600.0, 1700.0, wetness), 0.8, 0.04).lasting(0.09, 0.45));
            play(speck(0.11, lerp(0.75, 1.0, wetness), random));
        }
        Tool::Rampart => {
            play(sand(1300.0, 0.7, 0.07).lasting(0.13, 0.3).bent(0.65, 1.1));
            thud(100.0, 0.19, wetness).into_iter().for_each(|note| play(note.after(0.14)));
        }
        Tool::Carve => play(sand(3300.0, 2.6, 0.055).lasting(0.06, 0.4).bent(1.15, 0.8)),
        Tool::Level => play(sand(1400.0, 0.6, 0.08).lasting(0.28, 1.0).bent(0.65, 0.8)),
        Tool::Drip => {
            let hz = lerp(620.0, 400.0, wetness) * random.between(0.8, 1.25);
            play(Note::tone(hz, lerp(0.13, 0.18, wetness)).lasting(0.005, 0.12).bent(0.8, 1.9));
            play(sand(2000.0, 1.0, 0.06).lasting(0.004, 0.08));
        }
        Tool::Adorn => {}
    }
}

#[derive(Default)]
pub(super) struct Tools {
    next_gesture: Timer,
    next_speck: Timer,
}

impl Layer for Tools {
    fn play(&mut self, scene: &Scene, block: &mut Block, notes: &mut Notes, random: &mut Random) {
        let is_due =
            [&mut self.next_gesture, &mut self.next_speck].map(|timer| timer.is_due(block));
        let Some(Work { tool, effort, touch }) = scene.work else { return };
        let effort = 1.45 * effort;
        let (period_s, specks, speck_gain) = pace(tool);
        if is_due[0] {
            self.next_gesture = Timer(period_s * random.between(0.8, 1.2));
            let (pitch, gain) = (random.between(0.88, 1.14), effort * random.between(0.7, 1.0));
            gesture(tool, touch.wetness, random, &mut |note| {
                notes.begin(note.scaled(pitch, gain).toward(touch.pan))
            });
        }
        if is_due[1] {
            self.next_speck = Timer(2.0 * random.next() / (specks * lerp(1.0, 0.6, touch.wetness)));
            notes.begin(speck(effort * speck_gain, touch.wetness, random).toward(touch.pan));
        }
    }
}
