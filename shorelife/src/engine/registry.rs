//! What modules offer each other. Each gene, skill and food is also a [`Stat`] of the same name.

use serde::{Deserialize, Serialize};

use crate::{Climate, Group, Name, Stat};

/// A number from 0 to 1 that children take from their parents.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gene {
    /// Its name.
    pub name: Name,
    /// Where it is shown.
    pub group: Group,
    /// The mean among founders.
    pub start: f32,
    /// Its standard deviation among tribes of founders. Mutation is in proportion.
    pub spread: f32,
}

/// Something that is inherited, practised, passed on in talk, and now and then comes by mutation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    /// Its name.
    pub name: Name,
    /// Whether it is a rare trait, which is had or not, and not a level from 1 to 5.
    pub is_trait: bool,
    /// What it gives and costs, in a sentence.
    pub about: String,
    /// Stats that it multiplies: by this factor for a trait, and once for each level above 1 for a skill.
    pub effects: Vec<(Name, f32)>,
}

/// Something to eat. The stat of its name is how well a creature knows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Food {
    /// Its name.
    pub name: Name,
    /// The share of a belly that one meal fills, for one who knows it well.
    pub nourishment: f32,
    /// Where it grows, if it is a plant.
    pub climate: Option<Climate>,
    /// Whether it is gathered where it lies, and not by an action of its own.
    pub is_gathered: bool,
    /// How well founders know it, from 0 to 1.
    pub known: f32,
}

/// A boon that comes when [one is called for](crate::Context::call_tide) and it is the most needed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tide {
    /// Its name.
    pub name: Name,
    /// The sentence that tells of its coming.
    pub text: String,
}

/// All that the modules which are switched on have registered, in their order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named for its type")]
pub struct Registry {
    pub stats: Vec<Stat>,
    pub genes: Vec<Gene>,
    pub skills: Vec<Skill>,
    pub foods: Vec<Food>,
}

impl Registry {
    /// A food, by its name.
    #[inline]
    pub fn food(&self, name: Name) -> Option<&Food> {
        self.foods.iter().find(|food| food.name == name)
    }

    /// Whether a food is one that grows.
    #[inline]
    pub fn is_plant(&self, name: Name) -> bool {
        self.food(name).is_some_and(|food| food.climate.is_some())
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        self.stats.extend(&other.stats);
        self.genes.extend(&other.genes);
        self.skills.extend_from_slice(&other.skills);
        self.foods.extend(&other.foods);
    }
}
