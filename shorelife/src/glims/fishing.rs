//! Fish gather in pools and moats, and a few in the shallows.

use serde::{Deserialize, Serialize};

use super::lives;
use crate::words::*;
use crate::{
    Action, Context, Event, Food, Ground, Id, Info, Me, Module, Morsel, Name, Outcome, Plan,
    Registrar, name,
};

const FISH: Name = name!("fish");
const PERIOD: u64 = 10;
/// Each time, the water is tried at one point in so many square paces.
const AREA_EACH: f32 = 700.0;
/// The fish that come to a square pace of a pool in a life. The sea has a fifth as many.
const STOCKING: f32 = 0.45;

#[derive(Default, Serialize, Deserialize)]
pub struct Fishing;

impl Module for Fishing {
    fn info() -> Info {
        Info::new(
            name!("fishing"),
            &[name!("hunger")],
            "Fish gather in pools and moats, and glims catch them.",
        )
    }

    fn register(to: &mut Registrar<Self>) {
        to.food(Food {
            name: FISH,
            nourishment: 0.6,
            climate: None,
            is_gathered: false,
            known: 0.25,
        });
        to.system(PERIOD, |_, context| stock(context));
        to.system(100, |_, context| strand(context));
        let fish =
            Action::new(GO_FISHING, GLIM).leaning(DILIGENCE, 0.2).leaning(FISH, 0.15).one_in(3);
        to.action(
            fish,
            |_, context, me| Ok(consider(context, me)),
            |_, context, id, plan| land(context, id, plan),
        );
    }
}

fn holds_fish(ground: Ground) -> bool {
    (0.2..if ground.is_sea { 0.8 } else { 3.0 }).contains(&ground.water)
}

fn stock(context: &mut Context) -> Outcome {
    let size = context.size();
    let each = STOCKING * AREA_EACH * lives(context, PERIOD) * context.world_stat(GROWTH);
    for _ in 0..(size.element_product() / AREA_EACH).ceil() as u32 {
        let at = context.random.within(size);
        let ground = context.ground(at);
        if !holds_fish(ground) {
            continue;
        }
        let more = if ground.is_sea { 0.2 * each } else { each };
        let shoal = match context.larder.get(at) {
            Some(shoal) if shoal.food == FISH => shoal,
            Some(other) if ground.is_sea || !context.registry().is_plant(other.food) => continue,
            _ => Morsel { food: FISH, at, amount: 0.0 },
        };
        context.larder.put(Morsel { amount: (shoal.amount + more).min(2.0), ..shoal });
    }
    Ok(())
}

/// Fish leave where the water has gone, or is too deep.
fn strand(context: &mut Context) -> Outcome {
    let shoals = context.larder.all().filter(|morsel| morsel.food == FISH);
    let lost: Vec<_> =
        shoals.map(|shoal| shoal.at).filter(|&at| !holds_fish(context.ground(at))).collect();
    lost.into_iter().for_each(|at| context.larder.clear(at));
    Ok(())
}

fn consider(context: &Context, me: &Me) -> Option<Plan> {
    let hunger = Some(1.0 - me.stat(FOOD)).filter(|&hunger| hunger > 0.15 && !me.is(BABY))?;
    let shoals = context.larder.near(me.body.at, 1.5 * me.stat(SIGHT)).filter(|morsel| {
        morsel.food == FISH && morsel.amount >= 0.5 && {
            let ground = context.ground(morsel.at);
            !(ground.is_sea && ground.is_threatened)
        }
    });
    let shoal = shoals.min_by_key(|shoal| shoal.at.distance_squared(me.body.at).to_bits())?;
    // A good swimmer goes out to it, and the rest fish from the bank.
    let plan = Plan::new(0.3 + 0.9 * hunger, "Here, fishy, fishy.");
    Some(plan.target(shoal.at).reach(1.8).seconds(8.0))
}

fn land(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    let shoal =
        plan.place().filter(|&at| context.larder.get(at).is_some_and(|held| held.food == FISH));
    let Some(catch) = shoal.and_then(|at| context.larder.take(at, 1.0)) else { return Ok(()) };
    let ground = context.ground(catch.at);
    let water = if ground.is_sea { name!("sea") } else { name!("pool") };
    context.emit(Event::about(ATE, id).label(FISH).value(catch.amount));
    context.emit(Event::about(PRACTISED, id).label(SWIMMING).value(plan.seconds));
    let text = format!("{} catches a fish.", context.name(id));
    context.emit(Event::about(CAUGHT, id).label(water).told(0.12, text));
    Ok(())
}
