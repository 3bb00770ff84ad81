//! Turns a sea state into wave trains, and blends one set of trains into another.

use std::array::from_fn;
use std::f32::consts::TAU;

use glam::Vec2;

use crate::state::SeaState;
use crate::units::GRAVITY;

/// How many trains make the swell. Each has a chart of its way over the bed.
pub(crate) const SWELL_TRAINS: usize = 6;
/// How many trains make the wind chop. They run straight, and die where they would feel the bed.
pub(crate) const CHOP_TRAINS: usize = 6;

/// Each swell train's frequency over the main one's, and its heading as a share of the spread.
/// The second and third beat against the first to make sets; the rest shorten the crests.
const SWELL: [(f32, f32); SWELL_TRAINS] =
    [(1.0, 0.0), (0.883, 0.27), (1.139, -0.22), (0.953, -0.9), (1.283, 1.0), (1.571, -0.62)];

/// Each chop train's wavelength in metres, and its angle from the wind in degrees.
const CHOP: [(f32, f32); CHOP_TRAINS] =
    [(9.7, 9.0), (6.9, -31.0), (5.1, 38.0), (3.7, -12.0), (2.7, 57.0), (1.9, -52.0)];

/// The part of a train that cannot change while it is visible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Carrier {
    /// In deep water, rad/m.
    pub wavevector: Vec2,
    /// rad/s.
    pub frequency: f32,
    /// At the origin at time zero, rad.
    pub phase: f32,
}

impl Carrier {
    fn new(frequency: f32, heading_degrees: f32, phase: f32) -> Self {
        let wavevector = direction(heading_degrees) * (frequency * frequency / GRAVITY);
        Self { wavevector, frequency, phase }
    }

    /// The deep-water wavenumber, rad/m.
    pub fn wavenumber(&self) -> f32 {
        self.frequency * self.frequency / GRAVITY
    }

    /// The phase at the origin, wrapped in double precision so that it never grows coarse.
    pub fn phase_at(&self, time: f64) -> f32 {
        let phase = f64::from(self.phase) - f64::from(self.frequency) * time;
        libm::fmod(phase, std::f64::consts::TAU) as f32
    }
}

/// One sinusoid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Train {
    pub carrier: Carrier,
    /// In deep water, m.
    pub amplitude: f32,
    /// Falls from 1 to 0 and back while the carrier is replaced. `amplitude` includes it.
    pub presence: f32,
}

/// A sea state as numbers that can be blended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spectrum {
    pub swell: [Train; SWELL_TRAINS],
    pub chop: [Train; CHOP_TRAINS],
    pub level: f32,
    pub surge: f32,
    /// The wind's velocity, m/s.
    pub wind: Vec2,
}

impl Spectrum {
    pub fn new(state: &SeaState) -> Self {
        let SeaState { swell, wind, seed, .. } = *state;
        let draw = |train: usize, purpose: u32| random(seed, train as u32 * 2 + purpose);

        let crossing = (swell.spread.0 / 20.0).min(1.0);
        let sets = 0.42 * swell.sets;
        let weights = [1.0, sets, sets, 0.3 * crossing, 0.3 * crossing, 0.2 * crossing];
        let total = weights.iter().map(|weight| weight * weight).sum::<f32>().sqrt();
        let swell = from_fn(|i| {
            let (ratio, side) = SWELL[i];
            let heading = swell.heading.0 + swell.spread.0 * side * (0.8 + 0.4 * draw(i, 0));
            let frequency = ratio * TAU / swell.period.0 as f32;
            Train {
                carrier: Carrier::new(frequency, heading, TAU * draw(i, 1)),
                amplitude: 0.5 * swell.height.0 * weights[i] / total,
                presence: 1.0,
            }
        });

        let speed = wind.speed.0;
        let chop = from_fn(|i| {
            let (wavelength, side) = CHOP[i];
            let wavenumber = TAU / wavelength;
            let heading = wind.heading.0 + side + 12.0 * (draw(SWELL_TRAINS + i, 0) - 0.5);
            let phase = TAU * draw(SWELL_TRAINS + i, 1);
            // Pierson and Moskowitz (1964): wind does not raise waves that outrun it.
            let outrun = GRAVITY / (wavenumber * speed * speed).max(1e-3);
            let steepness = 0.085 * speed / (speed + 7.0) * libm::expf(-0.74 * outrun * outrun);
            Train {
                carrier: Carrier::new((GRAVITY * wavenumber).sqrt(), heading, phase),
                amplitude: steepness / wavenumber,
                presence: 1.0,
            }
        });
        let wind = direction(wind.heading.0) * speed;
        Self { swell, chop, level: state.level.0, surge: state.surge.0, wind }
    }

    /// The spectrum `progress` (0 to 1) of the way to `target`.
    pub fn toward(&self, target: &Self, progress: f32) -> Self {
        if progress >= 1.0 {
            return *target;
        }
        Self {
            swell: blend(&self.swell, &target.swell, progress),
            chop: blend(&self.chop, &target.chop, progress),
            level: self.level + (target.level - self.level) * progress,
            surge: self.surge + (target.surge - self.surge) * progress,
            wind: self.wind + (target.wind - self.wind) * progress,
        }
    }

    /// How far the surge lifts the whole sea at `time`, m.
    pub fn surge_at(&self, time: f64) -> f32 {
        let term = |period: f64| libm::sin(std::f64::consts::TAU * time / period) as f32;
        self.surge * (0.45 * term(17.3) + 0.35 * term(29.9) + 0.2 * term(47.1))
    }
}

/// A train that keeps its carrier changes amplitude. The others fade out and come back as their
/// successors, in turn, so that the sea neither jumps nor goes flat, and costs no more meanwhile.
fn blend<const N: usize>(from: &[Train; N], to: &[Train; N], progress: f32) -> [Train; N] {
    from_fn(|i| {
        let (from, to) = (from[i], to[i]);
        if from.carrier == to.carrier {
            let amplitude = from.amplitude + (to.amplitude - from.amplitude) * progress;
            let presence = from.presence + (to.presence - from.presence) * progress;
            return Train { amplitude, presence, ..to };
        }
        let turn = (2.0 * progress - i as f32 / (N - 1) as f32).clamp(0.0, 1.0);
        let shown = if turn < 0.5 { from } else { to };
        let fade = (2.0 * turn - 1.0).abs();
        let fade = fade * (2.0 - fade);
        Train { amplitude: shown.amplitude * fade, presence: shown.presence * fade, ..shown }
    })
}

fn direction(heading_degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(heading_degrees.to_radians());
    Vec2::new(sin, -cos)
}

/// A repeatable number from 0 to 1 (the SplitMix64 finaliser).
pub(crate) fn random(seed: u32, index: u32) -> f32 {
    let mut bits = (u64::from(seed) << 32 | u64::from(index)).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 40) as f32 / (1 << 24) as f32
}
