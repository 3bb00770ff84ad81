//! Species made to order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::encyclopedia::WORDS;
use super::limits::{Cooldown, tidy_name, too_many};
use super::shared_tide::fill;
use crate::glims::Landing;
use crate::words::{GLIM, LAND_TRIBE};
use crate::{
    Climate, Context, Event, Fault, Group, Info, Look, Module, Name, Refusal, Registrar, Registry,
    name,
};

const TRIBE: u32 = 5;
const TIDE_POINTS: u32 = 30;

/// Lands a [`Design`] as a tribe of five, once in five minutes.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Designer {
    /// Until the next.
    pub wait: Cooldown,
}

/// A species, as a watcher would have it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    /// Its name, which no living species may have.
    pub name: String,
    /// Linear red, green and blue, from 0 to 1.
    pub colour: [f32; 3],
    /// As in a [`Look`].
    #[serde(default)]
    pub form: [u8; 3],
    /// The climate that it bears well.
    #[serde(default)]
    pub home: Climate,
    /// How many steps it takes of each [`Offer`].
    #[serde(default)]
    pub steps: BTreeMap<Name, u8>,
}

/// Something to spend a [`Design`]'s points on. Every module's genes, skills and traits are offered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// The stat.
    pub name: Name,
    /// What sort it is.
    pub group: Group,
    /// What it does, in a sentence.
    pub about: String,
    /// The points for each step.
    pub cost: u8,
    /// The most steps.
    pub most: u8,
    /// The stat's value after no steps, and after the most.
    pub values: [f32; 2],
}

impl Design {
    /// The points that there are to spend.
    pub const POINTS: usize = 10;

    /// The points that it has spent.
    pub fn spent(&self, offers: &[Offer]) -> usize {
        let steps = |offer: &Offer| usize::from(self.steps.get(&offer.name).copied().unwrap_or(0));
        offers.iter().map(|offer| usize::from(offer.cost) * steps(offer)).sum()
    }

    fn stats(&self, offers: &[Offer]) -> Result<BTreeMap<Name, f32>, Refusal> {
        let mut stats = BTreeMap::new();
        for (&name, &steps) in &self.steps {
            let unknown =
                || Refusal::Invalid(format!("no gene, skill or trait is called `{name}`"));
            let &Offer { most, values: [least, best], .. } =
                offers.iter().find(|offer| offer.name == name).ok_or_else(unknown)?;
            if steps > most {
                return Err(too_many(&format!("steps of {name}"), steps.into(), most.into()));
            }
            let value = least + (best - least) * f32::from(steps) / f32::from(most);
            stats.extend((steps > 0).then_some((name, value)));
        }
        match self.spent(offers) {
            spent if spent > Self::POINTS => Err(too_many("trait points", spent, Self::POINTS)),
            _ => Ok(stats),
        }
    }
}

impl Module for Designer {
    fn info() -> Info {
        let about = "A watcher designs a species, and five of it land.";
        Info::new(name!("designer"), &[name!("tribes")], about)
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Cooldown::setting("designs", [10.0, 300.0, 3600.0]));
        to.command(name!("design"), Self::land);
    }
}

impl Designer {
    /// All that points can be spent on: skills, then traits, then genes.
    pub fn offers(registry: &Registry) -> Vec<Offer> {
        let skills = registry.skills.iter().map(|skill| {
            let (group, cost, most, values) = match skill.is_trait {
                true => (Group::Trait, 3, 1, [0.0, 1.0]),
                false => (Group::Skill, 1, 4, [1.0, 5.0]),
            };
            Offer { name: skill.name, group, about: skill.about.clone(), cost, most, values }
        });
        // Tolerance comes with a home, and is not for sale.
        let genes =
            registry.genes.iter().filter(|gene| gene.group != Group::Tolerance).map(|gene| {
                let (name, group, values) = (gene.name, gene.group, [gene.start, 1.0]);
                let about = match WORDS.iter().find(|words| words.0 == name) {
                    Some((_, [less, more])) => {
                        format!("Each point makes it less {less}, and more {more}.")
                    }
                    None => format!("Each point gives it more {name}."),
                };
                Offer { name, group, about, cost: 1, most: 3, values }
            });
        let mut offers: Vec<_> = skills.collect();
        offers.sort_by_key(|offer| offer.group == Group::Trait);
        offers.extend(genes);
        offers
    }

    fn land(&mut self, context: &mut Context, design: Design) -> Result<(), Refusal> {
        let name = tidy_name(&design.name)?;
        let lower = name.to_lowercase();
        let has_it = |&glim: &_| {
            context.get::<Look>(glim).is_some_and(|look| look.species.to_lowercase() == lower)
        };
        if context.all(GLIM).iter().any(has_it) {
            return Err(Refusal::Invalid(format!("a species is called {name} already")));
        } else if !design.colour.iter().all(|part| (0.0..=1.0).contains(part)) {
            return Err(Refusal::Invalid("each part of a colour is from 0 to 1".into()));
        }
        let landing = Landing {
            count: Some(TRIBE),
            at: None,
            home: Some(design.home),
            species: Some(name),
            colour: Some(design.colour),
            form: Some(design.form),
            stats: design.stats(&Self::offers(&context.registry()))?,
        };
        let details = serde_json::to_value(landing).map_err(Fault::from)?;
        self.wait.begin(context)?;
        context.emit(Event { details, ..Event::new(LAND_TRIBE) });
        fill(context, TIDE_POINTS);
        Ok(())
    }
}
