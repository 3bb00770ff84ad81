//! The components that every entity has.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Ground, Name};

/// An entity. One that has gone never comes back, so an `Id` is safe to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub(crate) hecs::Entity);

impl Id {
    /// As a number, which is also how it is serialised.
    pub fn to_bits(self) -> u64 {
        self.0.to_bits().get()
    }

    /// From that number.
    pub fn from_bits(bits: u64) -> Option<Self> {
        hecs::Entity::from_bits(bits).map(Self)
    }
}

/// Where something is and how it is moving, in paces and seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// What it is, such as `glim`.
    pub kind: Name,
    /// Its place.
    pub at: Vec2,
    /// The way that it last went, of length 1.
    pub heading: Vec2,
    /// Its height above the ground or the water, if it flies.
    pub altitude: f32,
    /// Its speed over the ground in the last tick.
    pub pace: f32,
    /// The gradient that it climbed in that tick.
    pub rise: f32,
    /// What is under it.
    pub ground: Ground,
    /// What it is doing, or on its way to do.
    pub action: Name,
    /// Whether it has got there.
    pub has_arrived: bool,
    /// Whether it leaves the world at the end of this tick.
    pub is_gone: bool,
}

/// How something is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// Its own name, if it has one.
    pub name: String,
    /// The name of its species, if it has one.
    pub species: String,
    /// Linear red, green and blue, from 0 to 1.
    pub colour: [f32; 3],
    /// As a multiple of a usual adult's.
    pub size: f32,
    /// Its body's shape, its crest and its pattern. Whoever draws it takes each modulo the number
    /// that they have.
    pub form: [u8; 3],
}

impl Default for Look {
    fn default() -> Self {
        let (name, species) = Default::default();
        Self { name, species, colour: [0.5; 3], size: 1.0, form: [0; 3] }
    }
}
