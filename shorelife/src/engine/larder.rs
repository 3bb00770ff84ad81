//! The food that lies about.

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::crowd::Squares;
use crate::Name;

/// A plant, a shoal or a treat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Morsel {
    /// Which [`Food`](crate::Food).
    pub food: Name,
    /// Where.
    pub at: Vec2,
    /// In meals. A grown plant is 1.
    pub amount: f32,
}

/// The habitat in square patches, each of which holds one morsel or none.
#[derive(Clone, Debug)]
pub struct Larder {
    squares: Squares,
    patches: Vec<Option<Morsel>>,
}

impl Larder {
    /// The side of a patch, in paces.
    pub const PATCH: f32 = 4.0;

    pub(crate) fn new(size: Vec2) -> Self {
        let squares = Squares::new(size, Self::PATCH);
        Self { patches: vec![None; squares.count()], squares }
    }

    /// How many patches there are along each side.
    pub fn size(&self) -> UVec2 {
        self.squares.size
    }

    /// What is in a point's patch.
    pub fn get(&self, at: Vec2) -> Option<Morsel> {
        self.patches[self.squares.index(at)]
    }

    /// Sets a morsel down, in place of what was in its patch.
    pub fn put(&mut self, morsel: Morsel) {
        if morsel.at.is_finite() && morsel.amount.is_finite() {
            self.patches[self.squares.index(morsel.at)] = Some(morsel);
        }
    }

    /// Empties a point's patch.
    pub fn clear(&mut self, at: Vec2) {
        self.patches[self.squares.index(at)] = None;
    }

    /// Takes up to `most` from a point's patch, and leaves the rest, even if that is nothing.
    pub fn take(&mut self, at: Vec2, most: f32) -> Option<Morsel> {
        let morsel = self.patches[self.squares.index(at)].as_mut()?;
        let amount = morsel.amount.min(most.max(0.0));
        morsel.amount -= amount;
        Some(Morsel { amount, ..*morsel })
    }

    /// All in the patches that come within `reach` of a point along both axes.
    pub fn near(&self, at: Vec2, reach: f32) -> impl Iterator<Item = &Morsel> {
        self.squares.rows(at, reach).flat_map(|row| self.patches[row].iter().flatten())
    }

    /// Every morsel.
    pub fn all(&self) -> impl Iterator<Item = &Morsel> {
        self.patches.iter().flatten()
    }
}
