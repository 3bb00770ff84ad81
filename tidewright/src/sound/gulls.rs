//! Gulls, some way off. No two calls are alike, and few come at night.

use super::mixer::Layer;
use super::note::{Note, Notes};
use super::scene::Scene;
use super::signal::{Block, Timer};
use crate::noise::{Random, lerp};

/// The strength of each harmonic. A gull's second and third outweigh its first.
const HARMONICS: [f32; 5] = [0.55, 1.0, 0.6, 0.22, 0.07];

pub(super) struct Gulls(Timer);

impl Default for Gulls {
    fn default() -> Self {
        Self(Timer(5.0))
    }
}

impl Layer for Gulls {
    fn play(&mut self, scene: &Scene, block: &mut Block, notes: &mut Notes, random: &mut Random) {
        if !self.0.is_due(block) {
            return;
        }
        self.0 = Timer(random.between(7.0, 23.0));
        if random.next() < lerp(0.85, 0.06, scene.night) {
            call(notes, random);
        }
    }
}

/// One long falling cry, and often a run of short ones after it.
fn call(notes: &mut Notes, random: &mut Random) {
    let nearness = random.next().powi(2);
    let (mut hz, mut gain) = (random.between(680.0, 940.0), lerp(0.02, 0.045, nearness));
    let (mut pan, flight) = (random.between(-0.8, 0.8), random.between(-0.05, 0.05));
    let mut start_s = 0.0;
    for index in 0..1 + (random.next().powi(2) * 6.0) as u32 {
        let length_s = random.between(0.8, 1.25) * if index == 0 { 0.5 } else { 0.2 };
        let shape = |note: Note| {
            let note = note.lasting(0.03 + 0.09 * length_s, 0.8 * length_s).held(0.4 * length_s);
            note.bent(0.72, 0.66).after(start_s).toward(pan)
        };
        for (harmonic, strength) in (1..).zip(HARMONICS) {
            // Air takes the top off a distant call.
            let gain = gain * strength * lerp(0.65, 1.0, nearness).powi(harmonic - 1);
            let hz = hz * harmonic as f32;
            notes.begin(shape(Note::tone(hz, gain)));
            // The rasp in the voice.
            notes.begin(shape(Note::noise(hz, 14.0, 0.3 * gain)));
        }
        start_s += length_s + random.between(0.07, 0.13);
        hz *= random.between(0.96, 1.01);
        gain *= random.between(0.75, 0.95);
        pan += flight;
    }
}
