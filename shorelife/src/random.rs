//! The world's one source of chance.

use glam::{Vec2, vec2};
use rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// A seeded generator, which gives the same numbers on every machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Random(rand_pcg::Pcg32);

impl Random {
    /// Starts one.
    pub fn new(seed: u64) -> Self {
        Self(rand_pcg::Pcg32::seed_from_u64(seed))
    }

    /// From 0, up to but not including 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Evenly from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A whole number under `count`, or 0 if that is 0.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * (count as u64).min(1 << 32)) >> 32) as usize
    }

    /// One of the items.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Bell-shaped about 0, with a standard deviation of 1, and never beyond 3.
    pub fn bell(&mut self) -> f32 {
        2.0 * (self.unit() + self.unit() + self.unit()) - 3.0
    }

    /// A point of the disc of radius 1.
    pub fn in_disc(&mut self) -> Vec2 {
        loop {
            let point = vec2(self.between(-1.0, 1.0), self.between(-1.0, 1.0));
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> Vec2 {
        self.in_disc().normalize_or(Vec2::X)
    }

    /// A point of the rectangle from the origin to `size`.
    pub fn within(&mut self, size: Vec2) -> Vec2 {
        vec2(self.unit(), self.unit()) * size
    }
}
