//! The need for food: gathering it, searching for it and starving.

use serde::{Deserialize, Serialize};

use super::{lives, seek};
use crate::words::*;
use crate::{
    Action, Context, Event, Group, Id, Info, Me, Modifier, Module, Morsel, Name, Outcome, Plan,
    Registrar, Setting, Stat, name,
};

const PERIOD: u64 = 25;
const HUNGER: Name = name!("hunger");
const BELLIES: Name = name!("bellies");
/// The share of a life that is survived on an empty belly.
const STARVING: f32 = 0.06;
/// The share of a life over which lean times are remembered.
const MEMORY: f32 = 0.04;
/// Less of a plant than this is not worth the walk.
const MOUTHFUL: f32 = 0.35;

#[derive(Default, Serialize, Deserialize)]
pub struct Hunger;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Larded {
    /// How full it has been of late.
    usual: f32,
    /// How long it has been empty, in lives.
    starved: f32,
}

impl Module for Hunger {
    fn info() -> Info {
        let about = "Glims eat, or starve. In lean times they have few children.";
        Info::new(HUNGER, &[name!("life")], about)
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Setting::number(
            BELLIES,
            "Bellies that an adult empties in a life",
            [0.0, 10.0, 30.0],
        ));
        to.stat(Stat::share(FOOD, Group::Need, 0.8));
        to.stat(Stat::amount(DIGESTION, 1.0));
        to.component::<Larded>(name!("larded"));
        to.system(PERIOD, |_, context| digest(context));
        to.on(ATE, |_, context, event| nourish(context, event));
        let eat = Action::new(name!("eat"), GLIM).leaning(GREED, 0.25).one_in(1);
        to.action(
            eat,
            |_, context, me| Ok(consider_eating(context, me)),
            |_, context, id, plan| eat_up(context, id, plan),
        );
        let forage = Action::new(name!("forage"), GLIM).leaning(DILIGENCE, 0.2).one_in(1);
        to.action(forage, |_, context, me| Ok(consider_foraging(context, me)), |_, _, _, _| Ok(()));
    }
}

/// The share of a food's good that is had with so much knowledge of it.
fn benefit(knowledge: f32) -> f32 {
    0.4 + 0.6 * knowledge
}

fn digest(context: &mut Context) -> Outcome {
    let step = lives(context, PERIOD);
    let emptied = step * context.setting(BELLIES);
    for &id in &*context.all(GLIM) {
        let [food, appetite] = context.stats(id, [FOOD, APPETITE]);
        context.nudge(id, FOOD, -emptied * appetite);
        let Some(larded) = context.get_mut::<Larded>(id) else {
            context.insert(id, Larded { usual: food, starved: 0.0 });
            continue;
        };
        larded.usual += (food - larded.usual) * (step / MEMORY).min(1.0);
        larded.starved = (larded.starved + if food > 0.0 { -0.5 * step } else { step }).max(0.0);
        let Larded { usual, starved } = *larded;
        context
            .modify(id, Modifier::times(FERTILITY, HUNGER, ((usual - 0.5) / 0.33).clamp(0.0, 1.0)));
        if starved > STARVING {
            context.kill(id, HUNGER, None);
        }
    }
    Ok(())
}

fn nourish(context: &mut Context, event: &Event) -> Outcome {
    let Some(id) = event.subject else { return Ok(()) };
    let [knowledge, digestion] = context.stats(id, [event.label, DIGESTION]);
    let each = context
        .registry()
        .food(event.label)
        .map_or(1.0, |food| food.nourishment * benefit(knowledge));
    context.nudge(id, FOOD, each * event.value * digestion);
    Ok(())
}

fn consider_eating(context: &Context, me: &Me) -> Option<Plan> {
    let hunger = Some(1.0 - me.stat(FOOD)).filter(|&hunger| hunger > 0.2)?;
    let registry = context.registry();
    let worth = |morsel: &Morsel| {
        let food = registry.food(morsel.food).filter(|food| food.is_gathered)?;
        let good = food.nourishment * morsel.amount.min(1.0) * benefit(me.stat(food.name));
        Some((good / (5.0 + morsel.at.distance(me.body.at)), morsel.at))
    };
    let about = context.larder.near(me.body.at, me.stat(SIGHT) - 2.0);
    let mut best = None;
    for (worth, at) in about.filter(|morsel| morsel.amount >= MOUTHFUL).filter_map(worth) {
        if best.is_none_or(|(most, _)| worth > most) && context.ground(at).is_safe() {
            best = Some((worth, at));
        }
    }
    let plan = match hunger {
        0.7.. => Plan::new(0.15 + hunger, "Food, at last.").haste(1.2),
        _ => Plan::new(0.15 + hunger, "That looks tasty."),
    };
    Some(plan.target(best?.1).seconds(3.0))
}

fn eat_up(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    if let Some(meal) = plan.place().and_then(|at| context.larder.take(at, 1.0)) {
        context.emit(Event::about(ATE, id).label(meal.food).value(meal.amount));
        context.emit(Event::about(PRACTISED, id).label(FORAGING).value(6.0 * meal.amount));
    }
    Ok(())
}

fn consider_foraging(context: &mut Context, me: &Me) -> Option<Plan> {
    let hunger = Some(1.0 - me.stat(FOOD)).filter(|&hunger| hunger > 0.4 && !me.is(BABY))?;
    // It keeps roughly to one heading, so as not to search the same ground twice.
    let ahead = me.body.at + 8.0 * me.body.heading;
    let (leg, _) = seek(context, (ahead, 14.0), 3, |_, _, ground| {
        ground.is_safe().then(|| ground.fertility.min(0.5) + 0.5 * me.stat(ground.climate.name()))
    })?;
    Some(Plan::new(0.8 * hunger, "There must be food somewhere.").target(leg).reach(2.0))
}
