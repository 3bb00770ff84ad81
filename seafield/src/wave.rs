//! The surface at a point. `shaders/shared/waves.wgsl` is its twin, and a test holds them together.
//!
//! All of it is inlined, and none is in a closure, so that it is compiled for each kind of processor.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::lanes::{Lanes, Pair};
use crate::spectrum::{CHOP_TRAINS, SWELL_TRAINS, Spectrum, Train};
use crate::units::GRAVITY;

/// One train at one instant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Phasor {
    pub wavevector: Vec2,
    pub phase: f32,
    pub amplitude: f32,
    pub wavenumber: f32,
    pub frequency: f32,
}

/// Every train at one instant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub swell: [Phasor; SWELL_TRAINS],
    pub chop: [Phasor; CHOP_TRAINS],
    /// Still level plus surge, m.
    pub level: f32,
    /// The swell's root-mean-square height in deep water, m.
    pub swell_height: f32,
}

/// What the bed and the charts hold at a point.
pub(crate) struct Place<T> {
    pub point: Pair<T>,
    pub bed: T,
    pub sill: T,
    /// For each swell train: lag, gain and wavevector.
    pub swell: [[T; 4]; SWELL_TRAINS],
}

/// The surface over a point.
pub(crate) struct Wave<T> {
    pub height: T,
    pub slope: Pair<T>,
    pub current: Pair<T>,
    pub rise: T,
    pub breaking: T,
}

/// A train as it is at a point.
#[derive(Clone, Copy)]
struct Local<T> {
    wavevector: Pair<T>,
    phase: T,
    amplitude: T,
}

/// Gerstner water moves in circles, so what is at a point now has its place of rest `offset` away.
struct Shift<T> {
    offset: Pair<T>,
    /// The offset's derivatives.
    by_x: Pair<T>,
    by_z: Pair<T>,
}

impl<T: Lanes> Shift<T> {
    #[inline(always)]
    fn add(&mut self, train: &Local<T>, radius_over_wavenumber: T) {
        let (sin, cos) = train.phase.sin_cos();
        let reach = train.wavevector * radius_over_wavenumber;
        self.offset = self.offset + reach * sin;
        self.by_x = self.by_x + reach * (cos * train.wavevector.0);
        self.by_z = self.by_z + reach * (cos * train.wavevector.1);
    }
}

/// The swell's form in shallow water.
struct Profile<T> {
    /// Multiplies the linear wave, to give the height that shoaling and breaking leave.
    scale: T,
    /// Each harmonic over the one before, as a complex number: its size sharpens the crest, and its
    /// angle pitches it forward.
    harmonic: Pair<T>,
    /// The rise of the mean level in the surf, m.
    setup: T,
    breaking: T,
}

impl Moment {
    pub fn new(spectrum: &Spectrum, time: f64) -> Self {
        let phasor = |Train { carrier, amplitude, .. }| Phasor {
            wavevector: carrier.wavevector,
            phase: carrier.phase_at(time),
            amplitude,
            wavenumber: carrier.wavenumber(),
            frequency: carrier.frequency,
        };
        let energy: f32 =
            spectrum.swell.iter().map(|train| train.amplitude * train.amplitude).sum();
        Self {
            swell_height: 2.0 * energy.sqrt(),
            swell: spectrum.swell.map(phasor),
            chop: spectrum.chop.map(phasor),
            level: spectrum.level + spectrum.surge_at(time),
        }
    }

    #[inline(always)]
    pub fn wave<T: Lanes>(&self, place: &Place<T>) -> Wave<T> {
        let (zero, one, none) =
            (place.bed.like(0.0), place.bed.like(1.0), place.point.like(Vec2::ZERO));
        let depth = zero.like(self.level) - place.bed;
        let sill_depth = zero.like(self.level) - place.sill;

        let mut shift = Shift { offset: none, by_x: none, by_z: none };
        let still = Local { wavevector: none, phase: zero, amplitude: zero };
        let (mut swell, mut chop) = ([still; SWELL_TRAINS], [still; CHOP_TRAINS]);
        for ((local, train), chart) in swell.iter_mut().zip(&self.swell).zip(&place.swell) {
            let [lag, gain, along_x, along_z] = *chart;
            let (wavevector, amplitude) = (Pair(along_x, along_z), gain * train.amplitude);
            let phase = place.point.dot(none.like(train.wavevector)) + lag + train.phase;
            *local = Local { wavevector, phase, amplitude };
            // The circles shrink by tanh(kd), as the shallow-water profile takes over.
            let steepness = (amplitude * train.wavenumber).min(zero.like(0.3));
            shift.add(local, steepness / (wavevector.dot(wavevector) + 1e-12));
        }
        for (local, train) in chop.iter_mut().zip(&self.chop) {
            let wavevector = none.like(train.wavevector);
            let amplitude = (sill_depth * train.wavenumber).smoothstep(0.0, 1.2) * train.amplitude;
            let phase = place.point.dot(wavevector) + train.phase;
            *local = Local { wavevector, phase, amplitude };
            shift.add(local, amplitude * (1.0 / train.wavenumber));
        }

        // The swell is summed as a complex signal, whose size is half the height of this very wave.
        let (mut signal, mut by_x, mut by_z, mut by_time) = (none, none, none, none);
        let (mut energy, mut mean_wavevector) = (zero.like(1e-12), none);
        for (local, train) in swell.iter().zip(&self.swell) {
            let (sin, cos) = (local.phase + local.wavevector.dot(shift.offset)).sin_cos();
            let term = Pair(cos, sin) * local.amplitude;
            signal = signal + term;
            by_x = by_x + term * local.wavevector.0;
            by_z = by_z + term * local.wavevector.1;
            by_time = by_time + term * zero.like(train.frequency);
            let weight = local.amplitude * local.amplitude;
            energy = energy + weight;
            mean_wavevector = mean_wavevector + local.wavevector * weight;
        }
        let mean_wavevector = mean_wavevector * (one / energy);
        let envelope = (signal.dot(signal) + 1e-12).sqrt();
        let usual = energy.sqrt();
        // Linear shoaling grows without bound at the shore, where the real wave has long since broken.
        let spent = (zero.like(0.7 * self.swell_height + 1e-6) / usual).min(one);
        let profile = Profile::new(
            envelope,
            [envelope * spent, usual * spent],
            mean_wavevector.dot(mean_wavevector),
            depth,
            sill_depth,
        );
        // The harmonics sum as a geometric series.
        let ratio = profile.harmonic.times(signal * (one / envelope));
        let series = Pair(one - ratio.0, ratio.1);
        let series = series * (one / series.dot(series));
        let steepening = series.times(series) * profile.scale;

        let mut height = signal.times(series).0 * profile.scale;
        let mut slope = none - Pair(by_x.times(steepening).1, by_z.times(steepening).1);
        let mut rise = by_time.times(steepening).1;
        let mut current = mean_wavevector * (height * (GRAVITY / self.swell[0].frequency));
        for (local, train) in chop.iter().zip(&self.chop) {
            let (sin, cos) = (local.phase + local.wavevector.dot(shift.offset)).sin_cos();
            let (sin, cos) = (sin * local.amplitude, cos * local.amplitude);
            height = height + cos;
            slope = slope - local.wavevector * sin;
            rise = rise + sin * train.frequency;
            current = current + local.wavevector * (cos * (GRAVITY / train.frequency));
        }
        Wave {
            height: height + profile.setup + self.level,
            slope: slope + Pair(slope.dot(shift.by_x), slope.dot(shift.by_z)),
            current,
            rise,
            breaking: profile.breaking,
        }
    }
}

impl<T: Lanes> Profile<T> {
    /// `amplitude` is what linear theory gives here. `swash` and `usual` are the amplitudes with which
    /// this wave and the average one reach the shore.
    /// `docs/seafield.md` explains the constants.
    #[inline(always)]
    fn new(
        amplitude: T,
        [swash, usual]: [T; 2],
        wavenumber_squared: T,
        depth: T,
        sill_depth: T,
    ) -> Self {
        let (zero, one) = (usual.like(0.0), usual.like(1.0));
        let (depth, over_sill) = (felt_depth(depth, swash), felt_depth(sill_depth, swash));

        // Ursell's number, H L² / d³, as a fraction, which cannot overflow.
        let ursell = amplitude * (2.0 * TAU * TAU);
        let peak = ursell * 0.9 / (ursell + wavenumber_squared * depth * depth * depth * 135.0);
        // A peaked wave of the same energy is taller, though not until Ursell's number is about 30.
        let free =
            (amplitude + amplitude) / (one - peak * peak * peak.smoothstep(0.12, 0.45)).sqrt();

        let index = peak * peak * 0.45 + 0.7;
        let limit_here = index * depth / (wavenumber_squared * depth * depth + 1.0).sqrt();
        let limit_at_sill =
            index * over_sill / (wavenumber_squared * over_sill * over_sill + 1.0).sqrt();
        let excess = free / limit_at_sill;
        let broken = excess.smoothstep(1.0, 1.6);
        let inland = (zero - sill_depth) / (swash + usual);
        let ashore = inland.smoothstep(0.55, 1.3);
        let height = free.min(limit_at_sill * (one - broken * 0.3)) * (one - ashore);

        // Behind a bar the wave has lost its excess, and rolls on unbroken.
        let exposed = (limit_at_sill / limit_here).smoothstep(0.6, 0.95) * (one - ashore);
        let peak = peak + (exposed * 0.62 - peak) * broken;
        let (sin, cos) = (excess.smoothstep(0.45, 1.3) * exposed * -1.15).sin_cos();
        Self {
            scale: height * (one - peak * peak) / (amplitude + amplitude),
            harmonic: Pair(cos, sin) * peak,
            setup: (swash + usual) * inland.smoothstep(-1.4, 0.4) * (one - ashore) * 0.3,
            breaking: excess.smoothstep(0.85, 1.15) * exposed,
        }
    }
}

/// A wave carries its own water up the beach, so it never feels less than half its amplitude.
#[inline(always)]
fn felt_depth<T: Lanes>(depth: T, amplitude: T) -> T {
    let depth = depth.max(depth.like(0.0));
    let lack = (amplitude - depth).max(depth.like(0.0));
    depth + lack * lack / (amplitude * 2.0)
}
