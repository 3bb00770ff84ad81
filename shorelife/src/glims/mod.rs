//! The modules that make glims, their food and their neighbours. None knows another but by the
//! names in [`words`](crate::words).

mod climate;
mod danger;
mod family;
mod fishing;
mod grief;
mod heredity;
mod hunger;
mod learning;
mod life;
mod mood;
mod naming;
mod nests;
mod pastimes;
mod plants;
mod rest;
mod sharks;
mod skills;
mod species;
mod travel;
mod tribes;
mod wildlife;

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::words::LIFE_SPAN;
use crate::{Blueprint, Climate, Context, Event, Ground, Name, seconds};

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

impl Landing {
    /// The one in an event's details. What is not one asks for nothing, so that no module is blamed
    /// for another's event.
    fn of(event: &Event) -> Self {
        Self::deserialize(&event.details).unwrap_or_default()
    }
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
    vec![
        Blueprint::of::<life::Life>(),
        Blueprint::of::<plants::Plants>(),
        Blueprint::of::<heredity::Heredity>(),
        Blueprint::of::<climate::Climates>(),
        // After all that give a newcomer its genes.
        Blueprint::of::<species::Speciation>(),
        Blueprint::of::<tribes::Tribes>(),
        Blueprint::of::<travel::Travel>(),
        Blueprint::of::<hunger::Hunger>(),
        Blueprint::of::<fishing::Fishing>(),
        Blueprint::of::<rest::Rest>(),
        Blueprint::of::<nests::Nests>(),
        Blueprint::of::<family::Family>(),
        Blueprint::of::<grief::Grief>(),
        Blueprint::of::<mood::Mood>(),
        Blueprint::of::<skills::Skills>(),
        Blueprint::of::<learning::Learning>(),
        Blueprint::of::<pastimes::Pastimes>(),
        Blueprint::of::<danger::Danger>(),
        Blueprint::of::<wildlife::Wildlife>(),
        Blueprint::of::<sharks::Sharks>(),
    ]
}

/// A life, in seconds.
fn life_s(context: &Context) -> f32 {
    context.world_stat(LIFE_SPAN).max(1.0)
}

/// The share of a life that so many ticks are.
fn lives(context: &Context, ticks: u64) -> f32 {
    seconds(ticks) / life_s(context)
}

/// The tick that is a share of a life from now.
fn after(context: &Context, lives: f32) -> u64 {
    context.tick().saturating_add(crate::ticks(lives * life_s(context)))
}

/// The best of so many points within `radius`, of those that `worth` gives a value.
fn seek(
    context: &mut Context,
    (centre, radius): (Vec2, f32),
    tries: u32,
    worth: impl Fn(&Context, Vec2, Ground) -> Option<f32>,
) -> Option<(Vec2, f32)> {
    let tried = (0..tries).filter_map(|_| {
        let offset = radius * context.random.in_disc();
        let point = context.inside(centre + offset);
        Some((point, worth(context, point, context.ground(point))?))
    });
    tried.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The whole habitat, for [`seek`].
fn everywhere(context: &Context) -> (Vec2, f32) {
    (0.5 * context.size(), 0.6 * context.size().max_element())
}

/// Eight directions, evenly round.
const COMPASS: [Vec2; 8] = {
    let slant = std::f32::consts::FRAC_1_SQRT_2;
    let (rising, falling) = (Vec2::new(slant, slant), Vec2::new(-slant, slant));
    let (sinking, climbing) = (Vec2::new(-slant, -slant), Vec2::new(slant, -slant));
    [Vec2::X, rising, Vec2::Y, falling, Vec2::NEG_X, sinking, Vec2::NEG_Y, climbing]
};
