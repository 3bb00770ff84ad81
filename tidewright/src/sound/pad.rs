//! The music: six slow voices in D minor, with now and then a few struck notes over them.
//!
//! Chords and their spacing are drawn afresh each time. After some minutes it rests, and leaves the
//! sea to be heard alone.

use super::cues::chime;
use super::mixer::Layer;
use super::note::{Note, Notes};
use super::scene::Scene;
use super::signal::{Block, Timer, pick, pitch_hz};
use crate::noise::{Random, lerp};

/// Each chord's root and then its other notes, in semitones above D. None holds both E and F, or
/// both A and B flat, so that no two voices can lie a semitone apart.
const CHORDS: [[i32; 4]; 8] = [
    [0, 7, 3, 10],  // Dm7
    [0, 7, 2, 5],   // Dsus2, with G
    [-4, 3, 0, 10], // B flat, with C
    [3, 10, 7, 5],  // F, with G
    [-2, 5, 2, 0],  // C, with D
    [5, 0, 8, 3],   // Gm7
    [-5, 2, 10, 5], // Am7
    [-2, 5, 3, 7],  // Csus4, with A
];

/// The notes of the tune: D minor's pentatonic, which suits every chord.
const TUNE: [i32; 8] = [12, 15, 17, 19, 22, 24, 27, 29];

pub(super) struct Pad {
    next_chord: Timer,
    /// The last two chords, the later first.
    recent: [usize; 2],
    /// How many chords are left before a rest; none while resting.
    left: u32,
}

impl Default for Pad {
    fn default() -> Self {
        Self { next_chord: Timer(1.5), recent: [0; 2], left: 0 }
    }
}

impl Layer for Pad {
    fn play(&mut self, scene: &Scene, block: &mut Block, notes: &mut Notes, random: &mut Random) {
        if !self.next_chord.is_due(block) {
            return;
        }
        if self.left == 0 {
            self.left = random.between(7.0, 13.0) as u32;
        }
        self.left -= 1;
        // A passage ends at home.
        let mut chord =
            if self.left == 0 { usize::from(self.recent[0] == 0) } else { self.recent[0] };
        while self.left > 0 && self.recent.contains(&chord) {
            chord = (random.next() * CHORDS.len() as f32) as usize % CHORDS.len();
        }
        self.recent = [chord, self.recent[0]];
        let length_s = random.between(15.0, 22.0);
        let rest_s = if self.left == 0 { random.between(30.0, 70.0) } else { 0.0 };
        self.next_chord = Timer(length_s + rest_s);

        let octave = if scene.is_late { -12 } else { 0 };
        for (voice, semitones) in spread(CHORDS[chord], random).into_iter().enumerate() {
            // The bass goes no lower than small speakers can follow.
            let lowered = if semitones + octave < -14 { semitones } else { semitones + octave };
            let gain = [0.034, 0.024, 0.021, 0.018, 0.014, 0.011][voice];
            sing(pitch_hz(lowered), gain, length_s, scene.night, notes, random);
        }
        if random.next() < 0.55 {
            tune(CHORDS[chord], octave, notes, random);
        }
    }
}

/// Six rising notes of a chord: its root, its fifth, and four more at least a third apart.
fn spread(chord: [i32; 4], random: &mut Random) -> [i32; 6] {
    let mut voices = [chord[0], chord[0] + 7, 0, 0, 0, 0];
    for voice in 2..6 {
        let least = voices[voice - 1] + pick(random, &[3, 3, 4, 5]);
        voices[voice] = (least..least + 12).find(|&note| holds(chord, note)).unwrap_or(least);
    }
    voices
}

fn holds(chord: [i32; 4], note: i32) -> bool {
    chord.iter().any(|member| (note - member) % 12 == 0)
}

/// One voice: two tones that beat slowly across the ears, and overtones that bloom later.
fn sing(hz: f32, gain: f32, length_s: f32, night: f32, notes: &mut Notes, random: &mut Random) {
    let (entry_s, rise_s) = (random.between(0.0, 2.5), random.between(4.0, 7.0));
    let side = random.between(-0.7, 0.7);
    let brightness = lerp(1.0, 0.4, night) * (330.0 / hz).clamp(0.4, 1.3);
    let beat_hz = random.between(0.08, 0.3);
    let tones = [
        (hz, 1.0, side, 0.0),
        (hz + beat_hz, 0.25, -side, 0.0),
        (2.0 * hz - beat_hz, 0.38 * brightness, -side, 1.5),
        (3.0 * hz + beat_hz, 0.16 * brightness * brightness, side, 3.0),
    ];
    for (hz, share, pan, late_s) in tones {
        let hold_s = length_s - entry_s - rise_s - late_s;
        let tone = Note::tone(hz, gain * share).lasting(rise_s + late_s, 13.0).held(hold_s);
        notes.begin(tone.after(entry_s).toward(pan));
    }
}

/// A few notes that wander by step.
fn tune(chord: [i32; 4], octave: i32, notes: &mut Notes, random: &mut Random) {
    let (mut step, mut start_s) = (pick(random, &[2, 3, 4, 5]), random.between(5.0, 7.0));
    for _ in 0..pick(random, &[2, 3, 3, 4, 5]) {
        // A semitone from a held voice would sour it.
        if !holds(chord, TUNE[step] - 1) && !holds(chord, TUNE[step] + 1) {
            let pan = random.between(-0.5, 0.5);
            let struck = chime(TUNE[step] + octave, random.between(0.025, 0.042), 6.0);
            struck.into_iter().for_each(|note| notes.begin(note.after(start_s).toward(pan)));
        }
        step = step.saturating_add_signed(pick(random, &[-2, -1, -1, 1, 1, 2])).min(TUNE.len() - 1);
        start_s += pick(random, &[0.8, 0.8, 1.2, 1.6, 2.4]);
    }
}
