//! A child far enough from every species founds a new one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Landing, Species, naming};
use crate::words::*;
use crate::{
    Context, Event, Group, Id, Info, Look, Module, Name, Outcome, Random, Registrar, Setting, Stat,
    name,
};

const GAP: Name = name!("gap");
/// A tolerance ranges more widely than other genes, and counts for this much.
const TOLERANCE_WEIGHT: f32 = 0.45;

#[derive(Default, Serialize, Deserialize)]
pub struct Speciation {
    founded: u32,
    /// Each with the most members that it has had.
    living: Vec<(Species, u32)>,
}

impl Module for Speciation {
    fn info() -> Info {
        let about = "A child unlike every species founds a new one, with its own name and colour.";
        Info::new(name!("species"), &[name!("heredity")], about)
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Setting::number(GAP, "How unlike the rest a founder must be", [0.2, 0.42, 1.0]));
        to.stat(Stat::amount(SPECIES, 0.0));
        to.stat(Stat::amount(SPECIES_ALIVE, 0.0));
        to.on(LANDED, Self::welcome);
        to.on(BORN, Self::classify);
        to.system(50, Self::count);
    }
}

/// A bright linear colour, for a hue from 0 to 1.
fn colour_of(hue: f32, random: &mut Random) -> [f32; 3] {
    let pale = random.between(0.04, 0.2);
    [1.0, 2.0 / 3.0, 1.0 / 3.0].map(|shift| {
        let pure = ((6.0 * (hue + shift).fract() - 3.0).abs() - 1.0).clamp(0.0, 1.0);
        pale + (0.9 - pale) * pure * pure
    })
}

fn distance(context: &Context, id: Id, species: &Species) -> f32 {
    let registry = context.registry();
    let gaps = registry.genes.iter().filter_map(|gene| {
        let weight = if gene.group == Group::Tolerance { TOLERANCE_WEIGHT } else { 1.0 };
        Some(weight * (context.base(id, gene.name) - species.genes.get(&gene.name)?))
    });
    gaps.map(|gap| gap * gap).sum::<f32>().sqrt()
}

fn join(context: &mut Context, id: Id, species: &Species) {
    let shade = context.random.between(0.85, 1.1);
    context.set(id, SPECIES, species.number as f32);
    if let Some(look) = context.get_mut::<Look>(id) {
        look.species.clone_from(&species.name);
        (look.colour, look.form) =
            (species.colour.map(|part| (part * shade).min(1.0)), species.form);
    }
}

impl Speciation {
    fn of(&self, context: &Context, id: Id) -> Option<&Species> {
        let number = context.stat(id, SPECIES) as u32;
        self.living.iter().map(|living| &living.0).find(|species| species.number == number)
    }

    fn welcome(&mut self, context: &mut Context, event: &Event) -> Outcome {
        let (Some(id), Some(first)) = (event.subject, event.other) else { return Ok(()) };
        match self.of(context, first) {
            Some(species) => join(context, id, species),
            None => self.found(context, id, Landing::of(event), None)?,
        }
        Ok(())
    }

    fn classify(&mut self, context: &mut Context, event: &Event) -> Outcome {
        let Some(id) = event.subject else { return Ok(()) };
        let near = |species| {
            Some((distance(context, id, species), species))
                .filter(|near| near.0 < context.setting(GAP))
        };
        let mothers = event.other.and_then(|mother| self.of(context, mother));
        let nearest = || {
            self.living
                .iter()
                .filter_map(|living| near(&living.0))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        match mothers.and_then(near).or_else(nearest) {
            Some((_, species)) => join(context, id, species),
            None => {
                let forebear = mothers.cloned();
                let form = forebear.as_ref().map(|Species { form, .. }| {
                    let (mut form, part) = (*form, context.random.below(3));
                    form[part] = form[part].wrapping_add(1 + context.random.below(4) as u8);
                    form
                });
                let asked = Landing { form, ..Landing::default() };
                self.found(context, id, asked, forebear.map(|species| species.name))?;
            }
        }
        Ok(())
    }

    fn found(
        &mut self,
        context: &mut Context,
        id: Id,
        asked: Landing,
        forebear: Option<String>,
    ) -> Outcome {
        self.founded += 1;
        let genes = context
            .registry()
            .genes
            .iter()
            .map(|gene| (gene.name, context.base(id, gene.name)))
            .collect();
        let (founded, random) = (context.tick(), &mut context.random);
        // Steps of the golden ratio keep the colours of the latest species far apart.
        let hue = (self.founded % 987) as f32 * 0.618_034 + 0.08 * random.unit();
        let species = Species {
            number: self.founded,
            name: asked.species.unwrap_or_else(|| naming::species(random)),
            colour: asked.colour.unwrap_or_else(|| colour_of(hue, random)),
            form: asked.form.unwrap_or_else(|| [(); 3].map(|()| random.below(60) as u8)),
            forebear,
            founded,
            genes,
        };
        join(context, id, &species);
        let details = serde_json::to_value(&species)?;
        let event = Event { details, ..Event::about(NEW_SPECIES, id).value(species.number as f32) };
        context.emit(match &species.forebear {
            None => event.label(LANDED),
            Some(forebear) => {
                let (name, own) = (context.name(id), &species.name);
                event
                    .label(BORN)
                    .told(0.8, format!("{name} is no {forebear}, but the first {own}."))
            }
        });
        self.living.push((species, 1));
        context.set_world(SPECIES_ALIVE, self.living.len() as f32);
        Ok(())
    }

    fn count(&mut self, context: &mut Context) -> Outcome {
        let mut counts = BTreeMap::<_, u32>::new();
        for &id in &*context.all(GLIM) {
            *counts.entry(context.stat(id, SPECIES) as u32).or_default() += 1;
        }
        self.living.retain_mut(|(Species { number, name, .. }, most)| {
            if let Some(&count) = counts.get(number) {
                *most = count.max(*most);
                return true;
            }
            let (interest, text) = match most {
                ..5 => {
                    (0.35, format!("The {name} has died out, having never been more than a few."))
                }
                _ => (0.85, format!("The last {name} is gone. There were once {most}.")),
            };
            context.emit(Event::new(EXTINCT).value(*number as f32).told(interest, text));
            false
        });
        context.set_world(SPECIES_ALIVE, self.living.len() as f32);
        Ok(())
    }
}
