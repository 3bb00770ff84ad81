//! The raw materials: noise bands, a sine, and values that drift.
//!
//! Sound is made in blocks of a millisecond or two. Pitches change between blocks, and gains ramp
//! across them, so nothing steps.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::{Vec2, vec2};

use crate::noise::{Random, lerp, smoothstep};

/// Left and right.
pub(super) type Stereo = Vec2;

/// A block of frames to add to.
pub(super) struct Block<'a> {
    pub frames: &'a mut [Stereo],
    pub rate_hz: f32,
}

impl Block<'_> {
    pub fn seconds(&self) -> f32 {
        self.frames.len() as f32 / self.rate_hz
    }

    /// How far a value that lags by `lag_s` closes on its goal in this block.
    pub fn closing(&self, lag_s: f32) -> f32 {
        (self.seconds() / lag_s).min(1.0)
    }

    /// Adds a signal whose gain ramps from `gain` to `goal`, and leaves `gain` there.
    pub fn add(&mut self, gain: &mut Stereo, goal: Stereo, mut signal: impl FnMut() -> Stereo) {
        let step = (goal - *gain) / self.frames.len() as f32;
        for frame in &mut *self.frames {
            *gain += step;
            *frame += *gain * signal();
        }
        *gain = goal;
    }
}

/// Each ear's share of a sound from -1 (left) to 1 (right), at constant power.
pub(super) fn panned(pan: f32) -> Stereo {
    Vec2::from_angle((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4)
}

/// The sine of `turn` whole turns, from -0.5 to 0.5, with overtones below -80 dB.
pub(super) fn sine(turn: f32) -> f32 {
    let x = turn.abs().min(0.5 - turn.abs()).copysign(turn);
    let square = x * x;
    x * (6.283_164 + square * (-41.337_14 + square * (81.340_77 - 70.993_43 * square)))
}

/// The pitch that is so many semitones above the game's key note, the D below middle C.
pub(super) fn pitch_hz(semitones: i32) -> f32 {
    146.83 * (semitones as f32 / 12.0).exp2()
}

/// One of some choices.
pub(super) fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[(random.next() * choices.len() as f32) as usize % choices.len()]
}

/// Noise round a pitch, of unit power whatever the pitch and width: two band-pass state-variable
/// filters in the trapezoidal form (Zavalishin, The Art of VA Filter Design), which may be swept.
#[derive(Clone, Copy, Default)]
pub(super) struct Band([[Stereo; 2]; 2]);

impl Band {
    /// A block's worth of the signal. The ears get unrelated noise, so it sounds wide.
    pub fn tuned(
        &mut self,
        hz: f32,
        q: f32,
        rate_hz: f32,
        random: &mut Random,
    ) -> impl FnMut() -> Stereo {
        let hz = hz.min(0.35 * rate_hz);
        let (slope, damping) = ((PI * hz / rate_hz).tan(), 1.0 / q);
        let feedback = 1.0 / (1.0 + slope * (slope + damping));
        let scale = (24.0 * rate_hz * q / (PI * hz)).sqrt();
        move || {
            let mut value = (vec2(random.next(), random.next()) - 0.5) * scale;
            for [band, low] in &mut self.0 {
                let passed = (*band + (value - *low) * slope) * feedback;
                *band = passed * 2.0 - *band;
                *low += passed * (2.0 * slope);
                value = passed * damping;
            }
            value
        }
    }
}

/// A band that plays for ever, at a gain that may change.
#[derive(Default)]
pub(super) struct Wash {
    band: Band,
    gain: Stereo,
}

impl Wash {
    pub fn play(
        &mut self,
        [hz, q]: [f32; 2],
        gain: Stereo,
        block: &mut Block,
        random: &mut Random,
    ) {
        let signal = self.band.tuned(hz, q, block.rate_hz, random);
        block.add(&mut self.gain, gain, signal);
    }
}

/// A value from 0 to 1 that eases from one random place to the next, at an uneven pace.
#[derive(Default)]
pub(super) struct Drift {
    from: f32,
    to: f32,
    left: f32,
    haste: f32,
}

impl Drift {
    pub fn advance(&mut self, period_s: f32, block: &Block, random: &mut Random) -> f32 {
        self.left -= self.haste * block.seconds() / period_s;
        if self.left <= 0.0 {
            let haste = random.between(0.6, 1.6);
            *self = Self { from: self.to, to: random.next(), left: 1.0, haste };
        }
        lerp(self.to, self.from, smoothstep(0.0, 1.0, self.left))
    }
}

/// Counts down to something's next turn.
#[derive(Default)]
pub(super) struct Timer(pub f32);

impl Timer {
    /// Whether the time is up. It stays up until the timer is set again.
    pub fn is_due(&mut self, block: &Block) -> bool {
        self.0 -= block.seconds();
        self.0 <= 0.0
    }
}
