//! Sounds that happen once: the interface's ticks, the bells, a cast, a toy, a collapse.

use super::glims::Voice;
use super::note::Note;
use super::scene::Touch;
use super::signal::pitch_hz;
use super::tools::{dullness, speck, thud};
use crate::noise::{Random, lerp};

/// One of the interface's sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The pointer or the focus has moved to a control.
    Hover,
    /// Something is chosen.
    Click,
    /// A screen is closed.
    Back,
    /// That cannot be done.
    Refuse,
    /// There is something new to read.
    Notice,
    /// An objective is met.
    Objective,
    /// A stroke is taken back.
    Undo,
    /// It is made again.
    Redo,
    /// A photograph is taken.
    Shutter,
    /// The last tide has gone.
    Ending,
}

/// What the bell is rung for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Peal {
    Ebb,
    Flood,
    Passed,
    Failed,
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    Cue(Cue),
    /// The bell, at a tide's number.
    Peal(Peal, u8),
    TurnOut(Touch),
    ToyDown(Touch),
    ToyUp(Touch),
    /// Sand falling into the sea, from 0 for a little to 1 for a wall.
    Collapse(f32),
    Glim(Voice),
}

/// A church bell's partials, from the hum up: pitch, gain and seconds. Its third is minor, like the key's.
const BELL: [[f32; 3]; 8] = [
    [0.5, 0.55, 11.0],
    [1.0, 1.0, 8.5],
    [1.189, 0.4, 6.0],
    [1.498, 0.16, 4.5],
    [2.0, 0.5, 5.0],
    [2.67, 0.12, 2.4],
    [3.01, 0.13, 2.0],
    [4.16, 0.06, 1.1],
];

/// A small struck bar, in semitones above the key note.
pub(super) fn chime(semitones: i32, gain: f32, seconds: f32) -> [Note; 3] {
    [(1.0, 1.0, 1.0), (2.0, 0.14, 0.5), (4.0, 0.06, 0.15)].map(|(pitch, share, length)| {
        Note::tone(pitch * pitch_hz(semitones), gain * share).lasting(0.006, seconds * length)
    })
}

fn bell(semitones: i32, gain: f32, start_s: f32, random: &mut Random, play: &mut dyn FnMut(Note)) {
    for [pitch, share, seconds] in BELL {
        // No bell is quite round, so each partial is a pair that beats.
        for (offset_hz, half, pan) in [(0.0, 0.7, -0.2), (random.between(0.4, 1.3), 0.3, 0.4)] {
            let tone = Note::tone(pitch * pitch_hz(semitones) + offset_hz, gain * share * half);
            play(tone.lasting(0.01, seconds).after(start_s).toward(pan));
        }
    }
}

impl Event {
    /// Whether it is heard from afar, through the reverb.
    pub fn rings(self) -> bool {
        matches!(self, Self::Peal(..) | Self::Cue(Cue::Notice | Cue::Objective | Cue::Ending))
    }

    pub fn compose(self, random: &mut Random, play: &mut dyn FnMut(Note)) {
        match self {
            Self::Cue(cue) => cue.compose(random, play),
            Self::Glim(voice) => voice.compose(random, play),
            Self::Peal(peal, tide) => {
                // A deeper bell for each three tides: A, then D, then the A below.
                let key = [31, 24, 19][usize::from(tide.clamp(1, 9) - 1) / 3];
                let strokes: &[(i32, f32)] = match peal {
                    Peal::Ebb => &[(0, 0.0)],
                    Peal::Flood => &[(-7, 0.0), (-7, 1.7), (-7, 3.4)],
                    Peal::Passed => &[(-7, 0.0), (0, 0.55), (5, 1.1)],
                    Peal::Failed => &[(0, 0.0), (-7, 1.3)],
                };
                for &(step, start_s) in strokes {
                    bell(key + step, 0.12, start_s, random, play);
                }
            }
            Self::TurnOut(Touch { wetness, pan }) => {
                // It lands, is knocked twice, and slides off.
                let knock = Note::noise(430.0, 6.0, 0.11).lasting(0.004, 0.1);
                let slide = Note::noise(2200.0 * dullness(wetness), 1.2, 0.06).lasting(0.12, 0.45);
                let rest = [knock.after(0.15), knock.after(0.26), slide.bent(0.6, 1.6).after(0.32)];
                let notes = thud(105.0, 0.34, wetness).into_iter().chain(rest);
                notes.for_each(|note| play(note.toward(pan)));
            }
            Self::ToyDown(Touch { wetness, pan }) => {
                let clink = chime(super::signal::pick(random, &[24, 27, 29, 31, 34]), 0.06, 0.5);
                let notes = thud(190.0, 0.15, wetness).into_iter().chain(clink);
                notes.for_each(|note| play(note.toward(pan)));
            }
            Self::ToyUp(Touch { wetness, pan }) => {
                let slide = Note::noise(2400.0 * dullness(wetness), 1.5, 0.06).lasting(0.04, 0.2);
                play(slide.bent(0.6, 1.6).toward(pan));
                play(Note::tone(420.0, 0.06).lasting(0.01, 0.14).bent(0.8, 1.7).toward(pan));
            }
            Self::Collapse(size) => {
                let gain = lerp(0.05, 0.13, size);
                play(Note::noise(120.0, 0.8, gain).lasting(0.09, 2.2).bent(1.4, 0.6));
                play(Note::noise(620.0, 0.6, 0.45 * gain).lasting(0.18, 2.0).bent(1.3, 0.5));
                for _ in 0..lerp(10.0, 30.0, size) as u32 {
                    let start_s = 0.1 + 1.2 * random.next().powi(2);
                    play(speck(0.45 * gain, 0.85, random).after(start_s));
                }
            }
        }
    }
}

impl Cue {
    fn compose(self, random: &mut Random, play: &mut dyn FnMut(Note)) {
        // Semitones and start, then the gain and the seconds of each.
        let (steps, gain, seconds): (&[(i32, f32)], _, _) = match self {
            Self::Hover => (&[(31, 0.0)], 0.022, 0.05),
            Self::Click => (&[(24, 0.0)], 0.10, 0.11),
            Self::Back => (&[(19, 0.0)], 0.09, 0.12),
            Self::Refuse => (&[(7, 0.0), (5, 0.11)], 0.11, 0.16),
            Self::Notice => (&[(24, 0.0), (31, 0.14)], 0.05, 1.6),
            Self::Objective => (&[(19, 0.0), (24, 0.12), (31, 0.24)], 0.065, 2.2),
            Self::Undo => (&[(24, 0.0), (19, 0.06)], 0.065, 0.14),
            Self::Redo => (&[(19, 0.0), (24, 0.06)], 0.065, 0.14),
            Self::Shutter => {
                let snap = Note::noise(2300.0, 1.2, 0.09).lasting(0.003, 0.06);
                return [snap, snap.scaled(0.6, 0.9).after(0.075)].into_iter().for_each(play);
            }
            Self::Ending => {
                let strokes = [(31, 0.0), (29, 1.2), (24, 2.4), (19, 3.6), (17, 5.4), (12, 7.6)];
                return strokes.into_iter().for_each(|(at, s)| bell(at, 0.1, s, random, play));
            }
        };
        // A little unevenness, so that a run of ticks is not a machine's.
        let (pitch, gain) = (random.between(0.995, 1.005), gain * random.between(0.85, 1.0));
        for &(semitones, start_s) in steps {
            let notes = chime(semitones, gain, seconds);
            notes.into_iter().for_each(|note| play(note.scaled(pitch, 1.0).after(start_s)));
        }
    }
}
