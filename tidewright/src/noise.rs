//! Seeded noise from integer hashes and plain arithmetic, so it is the same on every machine.

use sandfield::noise::uniform;
pub(crate) use sandfield::noise::{fractal, lerp, smoothstep, white};

/// A stream of values in 0..1.
pub(crate) struct Random(pub u32);

impl Random {
    pub fn next(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        uniform(self.0)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.next()
    }
}
