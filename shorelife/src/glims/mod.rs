//! The modules that make glims.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

use crate::{Blueprint, Climate, Name};

/// What is asked of a tribe that lands. All that is left out is left to chance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Landing {
    /// How many land, up to 12.
    pub count: Option<u32>,
    /// Where. Otherwise it is far from the other tribes, and at home if it can be.
    pub at: Option<Vec2>,
    /// The climate that they bear well.
    pub home: Option<Climate>,
    /// The name of their species.
    pub species: Option<String>,
    /// Its linear colour.
    pub colour: Option<[f32; 3]>,
    /// Its form.
    pub form: Option<[u8; 3]>,
    /// Genes, skills, traits and knowledge of foods, by name.
    pub stats: BTreeMap<Name, f32>,
}

/// A species, as it was founded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Species {
    /// Its members' `species` stat. No two ever share one.
    pub number: u32,
    /// Its name.
    pub name: String,
    /// Its linear colour.
    pub colour: [f32; 3],
    /// Its form.
    pub form: [u8; 3],
    /// The name of the species that it came from, unless it landed.
    pub forebear: Option<String>,
    /// The tick of its founding.
    pub founded: u64,
    /// Its founder's genes.
    pub genes: BTreeMap<Name, f32>,
}

/// Every module that glims need, with their plants and the animals that they live among.
pub fn modules() -> Vec<Blueprint> {
    Vec::new()
}
