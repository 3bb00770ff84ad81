//! The sea: a rumble as waves break, a rush as they run up, and a hiss as they thin out and drain.
//!
//! The simulated swash plays all three. Beyond the simulated square, waves along the rest of the
//! coast come at random, softer and duller.

use super::mixer::Layer;
use super::note::{Note, Notes};
use super::scene::Scene;
use super::signal::{Block, Drift, Stereo, Timer, Wash};
use crate::noise::{Random, lerp};

struct Voicing {
    /// The band's pitch when it is faint and when it is full.
    hz: [f32; 2],
    q: f32,
    gain: f32,
    /// How it lags when it grows and when it fades. Foam hisses on after the water has slowed.
    lag_s: [f32; 2],
    /// How much it flutters, and how many seconds a flutter takes.
    flutter: [f32; 2],
}

#[rustfmt::skip]
const BANDS: [Voicing; 3] = [
    Voicing { hz: [ 130.0,  260.0], q: 0.45, gain: 0.095, lag_s: [0.16, 0.45], flutter: [0.45, 0.13 ] },
    Voicing { hz: [ 480.0,  900.0], q: 0.40, gain: 0.080, lag_s: [0.18, 0.40], flutter: [0.35, 0.06 ] },
    Voicing { hz: [2100.0, 3100.0], q: 0.50, gain: 0.030, lag_s: [0.30, 0.75], flutter: [0.55, 0.017] },
];

#[derive(Default)]
pub(super) struct Surf {
    bands: [(Wash, Stereo, Drift); 3],
    next_wave: Timer,
    /// Sets of larger waves come and go.
    sets: Drift,
    swell: f32,
}

impl Layer for Surf {
    fn play(&mut self, scene: &Scene, block: &mut Block, notes: &mut Notes, random: &mut Random) {
        self.swell = lerp(self.swell, scene.swell.min(2.5) + 1e-6, block.closing(1.5));
        // The whole coast's murmur, which is all that is left between waves.
        let murmur = [0.07, 0.045, 0.03].map(|share| share * self.swell.sqrt());
        for (index, (voicing, (wash, level, flutter))) in
            BANDS.iter().zip(&mut self.bands).enumerate()
        {
            let goal = scene.swash[index].max(Stereo::splat(murmur[index]));
            let is_fading = goal.element_sum() < level.element_sum();
            *level = level.lerp(goal, block.closing(voicing.lag_s[usize::from(is_fading)]));
            let [depth, period_s] = voicing.flutter;
            let flutter = 1.0 + depth * (flutter.advance(period_s, block, random) - 0.5);
            let hz = lerp(voicing.hz[0], voicing.hz[1], level.max_element());
            wash.play([hz, voicing.q], *level * voicing.gain * flutter, block, random);
        }

        let set = self.sets.advance(35.0, block, random);
        if self.next_wave.is_due(block) {
            self.next_wave = Timer(random.between(3.5, 9.0));
            let size = self.swell.sqrt() * lerp(0.5, 1.0, set) * random.between(0.6, 1.0);
            let (pan, pitch) = (random.between(-0.9, 0.9), random.between(0.8, 1.2));
            let rise_s = random.between(1.0, 2.0);
            let wave = [
                Note::noise(190.0, 0.5, 0.036).lasting(rise_s, 7.0).bent(0.6, 0.6),
                Note::noise(640.0, 0.45, 0.023).lasting(rise_s, 9.0).bent(0.6, 0.7).after(0.35),
                Note::noise(1900.0, 0.5, 0.007).lasting(rise_s + 0.6, 11.0).after(0.8),
            ];
            wave.into_iter().for_each(|note| notes.begin(note.scaled(pitch, size).toward(pan)));
        }
    }
}
