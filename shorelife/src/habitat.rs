//! The ground that a world lives on.

use std::any::Any;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Name, name};

/// What grows in a place, and what it takes to live there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Climate {
    /// Hot and bare.
    Desert,
    /// Mild.
    #[default]
    Plains,
    /// Hot and lush.
    Jungle,
    /// Cold.
    Tundra,
}

impl Climate {
    /// Every one, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Desert, Self::Plains, Self::Jungle, Self::Tundra];

    /// Its name, which is also that of the stat for tolerating it.
    pub const fn name(self) -> Name {
        [name!("desert"), name!("plains"), name!("jungle"), name!("tundra")][self as usize]
    }
}

/// One point of a [`Habitat`]. Lengths are in paces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    /// Of the solid ground, above any datum.
    pub height: f32,
    /// The depth of the water over it.
    pub water: f32,
    /// How well plants grow, from 0, not at all, through 1 on good land.
    pub fertility: f32,
    /// Its climate.
    pub climate: Climate,
    /// Whether that water is the open sea, and not a pool or a moat.
    pub is_sea: bool,
    /// Whether the sea is about to reach it.
    pub is_threatened: bool,
}

impl Ground {
    /// Shallower water than this is walked through as if it were dry.
    pub const PUDDLE: f32 = 0.1;

    /// Whether it is out of the water.
    pub fn is_dry(&self) -> bool {
        self.water < Self::PUDDLE
    }

    /// Whether it is dry, and will stay so for now.
    pub fn is_safe(&self) -> bool {
        self.is_dry() && !self.is_threatened
    }
}

/// A rectangle of ground from the origin to [`size`](Self::size), in paces: a pace is a little more
/// than a glim's width. A world is as repeatable as its habitat's answers.
pub trait Habitat: Any + Send {
    /// Its sides, each from 16 to 4,096. It must not change.
    fn size(&self) -> Vec2;

    /// The ground at any point, even one outside. It is asked for every creature on every tick.
    fn ground(&self, at: Vec2) -> Ground;

    /// From 0 at night to 1 with the sun at its highest.
    fn daylight(&self) -> f32;

    /// A copy, for a world that goes its own way.
    fn fork(&self) -> Box<dyn Habitat>;

    /// Told before each tick, and on restoring, for a habitat with days or tides of its own.
    fn advance(&mut self, _tick: u64) {}

    /// Makes a disc of dry land, if it can. Doing so twice must be the same as once.
    fn raise(&mut self, _centre: Vec2, _radius: f32) -> bool {
        false
    }
}
