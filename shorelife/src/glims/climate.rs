//! A climate is hard to bear until it has been lived in. Tolerance is a gene, so it is inherited,
//! and is no skill, so it is never taught.

use serde::{Deserialize, Serialize};

use super::{Landing, lives};
use crate::words::*;
use crate::{
    Climate, Context, Event, Gene, Group, Info, Modifier, Module, Name, Outcome, Registrar, Stat,
    name,
};

const PERIOD: u64 = 75;
const STRAIN: Name = name!("climate");
/// In each life, the share of the gap to full tolerance that is closed, and that is lost elsewhere.
const LEARNING: f32 = 1.2;
const FORGETTING: f32 = 0.2;

#[derive(Default, Serialize, Deserialize)]
pub struct Climates;

impl Module for Climates {
    fn info() -> Info {
        let about = "Heat and cold cost food and cheer, until a line of glims grows used to them.";
        Info::new(name!("climate"), &[name!("life"), name!("heredity")], about)
    }

    fn register(to: &mut Registrar<Self>) {
        for climate in Climate::ALL {
            to.gene(Gene {
                name: climate.name(),
                group: Group::Tolerance,
                start: 0.1,
                spread: 0.03,
            });
        }
        to.stat(Stat::amount(HEAT_STRAIN, 1.0));
        to.stat(Stat::amount(COLD_STRAIN, 1.0));
        to.on(LANDED, |_, context, event| settle_in(context, event));
        to.system(PERIOD, |_, context| weather(context));
    }
}

fn settle_in(context: &mut Context, event: &Event) -> Outcome {
    if let (Some(id), Some(home)) = (event.subject, Landing::of(event).home) {
        context.set(id, home.name(), 0.85);
    }
    Ok(())
}

fn weather(context: &mut Context) -> Outcome {
    let step = lives(context, PERIOD);
    for &id in &*context.all(GLIM) {
        let Some(here) = context.body(id).map(|body| body.ground.climate) else { continue };
        for climate in Climate::ALL {
            let held = context.base(id, climate.name());
            let change = if climate == here { LEARNING * (1.0 - held) } else { -FORGETTING * held };
            context.set(id, climate.name(), held + step * change);
        }
        let [tolerance, heat, cold] = context.stats(id, [here.name(), HEAT_STRAIN, COLD_STRAIN]);
        let harshness = match here {
            Climate::Desert => heat,
            Climate::Plains => 0.15 * (heat + cold),
            Climate::Jungle => 0.6 * heat,
            Climate::Tundra => cold,
        };
        // Even a native feels a quarter of it.
        let strain = harshness * (1.0 - 0.75 * tolerance);
        context.modify(id, Modifier::times(APPETITE, STRAIN, 1.0 + 0.8 * strain));
        context.modify(id, Modifier::add(MOOD, STRAIN, 0.05 - 0.25 * strain));
    }
    Ok(())
}
