//! The one instrument. Every sound that begins and ends is a handful of notes: tones or bands of
//! noise that swell from nothing and fade to nothing, so none can click.

use super::signal::{Band, Block, Stereo, panned, sine};
use crate::noise::{Random, lerp, smoothstep};

/// The most notes that one layer sounds at once. More are dropped, never cut short.
pub(super) const MOST_NOTES: usize = 192;

#[derive(Clone, Copy)]
pub(super) struct Note {
    hz: f32,
    /// How narrow its noise is; a tone has none.
    q: Option<f32>,
    gain: f32,
    pan: f32,
    delay_s: f32,
    /// How long it rises, holds and falls.
    times_s: [f32; 3],
    /// Its pitch as it begins and as it ends, as multiples of that at its loudest.
    bend: [f32; 2],
}

impl Note {
    pub fn tone(hz: f32, gain: f32) -> Self {
        Self { hz, q: None, gain, pan: 0.0, delay_s: 0.0, times_s: [0.0; 3], bend: [1.0; 2] }
    }

    pub fn noise(hz: f32, q: f32, gain: f32) -> Self {
        Self { q: Some(q), ..Self::tone(hz, gain) }
    }

    pub fn lasting(self, rise_s: f32, fall_s: f32) -> Self {
        Self { times_s: [rise_s, self.times_s[1], fall_s], ..self }
    }

    pub fn held(mut self, seconds: f32) -> Self {
        self.times_s[1] = seconds;
        self
    }

    pub fn bent(self, from: f32, to: f32) -> Self {
        Self { bend: [from, to], ..self }
    }

    pub fn after(self, seconds: f32) -> Self {
        Self { delay_s: self.delay_s + seconds, ..self }
    }

    pub fn toward(self, pan: f32) -> Self {
        Self { pan: self.pan + pan, ..self }
    }

    /// This note at a multiple of its pitch and of its gain.
    pub fn scaled(self, pitch: f32, gain: f32) -> Self {
        Self { hz: self.hz * pitch, gain: self.gain * gain, ..self }
    }

    fn length_s(&self) -> f32 {
        self.times_s.iter().sum()
    }

    /// Its gain and its pitch at an age.
    fn at(&self, age_s: f32) -> (f32, f32) {
        let [rise_s, hold_s, fall_s] = self.times_s;
        let risen = smoothstep(0.0, rise_s, age_s);
        // The fourth power sounds like a natural decay, yet reaches zero.
        let left = (1.0 - (age_s - rise_s - hold_s) / fall_s).clamp(0.0, 1.0);
        let since_peak = ((age_s - rise_s) / (hold_s + fall_s)).max(0.0);
        let bend = lerp(self.bend[0], 1.0, risen) * lerp(1.0, self.bend[1], since_peak);
        (self.gain * risen * (left * left) * (left * left), self.hz * bend)
    }
}

struct Sounding {
    note: Note,
    /// Counted in doubles, since a long note adds up many small steps.
    age_s: f64,
    ears: Stereo,
    gain: Stereo,
    turn: f32,
    band: Band,
}

/// The notes that are sounding. It never allocates while it plays.
pub(super) struct Notes(Vec<Sounding>);

impl Default for Notes {
    fn default() -> Self {
        Self(Vec::with_capacity(MOST_NOTES))
    }
}

impl Notes {
    pub fn begin(&mut self, note: Note) {
        if self.0.len() < MOST_NOTES {
            self.0.push(Sounding {
                note,
                age_s: (-note.delay_s).into(),
                ears: panned(note.pan),
                gain: Stereo::ZERO,
                turn: 0.0,
                band: Band::default(),
            });
        }
    }

    pub fn play(&mut self, block: &mut Block, random: &mut Random) {
        self.0.retain_mut(|Sounding { note, age_s, ears, gain, turn, band }| {
            *age_s += f64::from(block.seconds());
            if *age_s <= 0.0 {
                return true;
            }
            let (level, hz) = note.at(*age_s as f32);
            let step = hz / block.rate_hz;
            match note.q {
                Some(q) => block.add(gain, *ears * level, band.tuned(hz, q, block.rate_hz, random)),
                None if step < 0.5 => block.add(gain, *ears * level, || {
                    *turn += if *turn + step > 0.5 { step - 1.0 } else { step };
                    Stereo::splat(sine(*turn))
                }),
                None => {}
            }
            *age_s < note.length_s().into()
        });
    }
}
