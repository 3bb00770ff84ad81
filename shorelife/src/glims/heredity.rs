//! Passes on every registered gene, and gives glims their personalities and builds.

use serde::{Deserialize, Serialize};

use super::Landing;
use crate::words::*;
use crate::{
    Context, Event, Gene, Group, Id, Info, Modifier, Module, Name, Outcome, Registrar, Setting,
    Stat, name,
};

const DRIFT: Name = name!("drift");
const BUILD: Name = name!("build");
/// The chance that a gene mutates several times as far as usual.
const LEAP: f32 = 0.01;

#[derive(Default, Serialize, Deserialize)]
pub struct Heredity;

impl Module for Heredity {
    fn info() -> Info {
        Info::new(
            name!("heredity"),
            &[name!("life")],
            "Children take after their parents, but not quite.",
        )
    }

    fn register(to: &mut Registrar<Self>) {
        let about = "How far a child strays, as a share of how far tribes differ";
        to.setting(Setting::number(DRIFT, about, [0.0, 0.19, 1.0]));
        to.stat(Stat::amount(MUTATION, 1.0));
        for name in [BOLDNESS, CURIOSITY, SOCIABILITY, DILIGENCE, GREED] {
            to.gene(Gene { name, group: Group::Personality, start: 0.5, spread: 0.17 });
        }
        for name in [BULK, BRISKNESS] {
            to.gene(Gene { name, group: Group::Hidden, start: 0.5, spread: 0.17 });
        }
        to.on(LANDED, |_, context, event| found(context, event));
        to.on(BORN, |_, context, event| inherit(context, event));
        to.system(300, |_, context| {
            context.all(GLIM).iter().for_each(|&id| express(context, id));
            Ok(())
        });
    }
}

/// A tribe's first member is as asked or as chance has it, and the rest are like it.
fn found(context: &mut Context, event: &Event) -> Outcome {
    let (Some(id), Some(first)) = (event.subject, event.other) else { return Ok(()) };
    let asked = Landing::of(event).stats;
    for gene in &context.registry().genes {
        let stray = gene.spread * context.random.bell();
        let value = match id == first {
            true => asked.get(&gene.name).copied().unwrap_or(gene.start + stray),
            false => context.base(first, gene.name) + 0.2 * stray,
        };
        context.set(id, gene.name, value);
    }
    express(context, id);
    Ok(())
}

fn inherit(context: &mut Context, event: &Event) -> Outcome {
    let (Some(id), Some(mother)) = (event.subject, event.other) else { return Ok(()) };
    let drift = context.setting(DRIFT) * context.world_stat(MUTATION);
    for gene in &context.registry().genes {
        let [one, other] =
            [mother, event.third.unwrap_or(mother)].map(|parent| context.base(parent, gene.name));
        let reach = drift * gene.spread * if context.random.chance(LEAP) { 6.0 } else { 1.0 };
        let value = context.random.between(one, other) + reach * context.random.bell();
        context.set(id, gene.name, value);
    }
    express(context, id);
    Ok(())
}

fn express(context: &mut Context, id: Id) {
    let [bulk, briskness] = context.stats(id, [BULK, BRISKNESS]);
    context.modify(id, Modifier::times(SPEED, BUILD, 0.75 + 0.5 * briskness));
    context.modify(id, Modifier::times(EXPOSURE, BUILD, 1.5 - bulk));
    context.modify(id, Modifier::times(APPETITE, BUILD, 0.85 + 0.15 * (bulk + briskness)));
}
