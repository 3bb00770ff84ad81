//! Nests, which are built where walls or banks give shelter.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{COMPASS, after, seek};
use crate::words::*;
use crate::{
    Action, Context, Event, Ground, Id, Info, Look, Me, Modifier, Module, Outcome, Plan, Registrar,
    Stat, name,
};

/// How long one stands with nobody in it, in lives.
const LASTS: f32 = 0.3;
/// Ground that rises this much in a pace and a half is a wall.
const WALL: f32 = 1.0;
/// With this share of its horizon walled, a nest is behind walls.
const WALLED: f32 = 0.5;

#[derive(Default, Serialize, Deserialize)]
pub struct Nests;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Nest {
    until: u64,
    craft: f32,
    shelter: f32,
}

impl Module for Nests {
    fn info() -> Info {
        let about =
            "Adults build nests, behind walls if there are any, and sleep better and safer there.";
        Info::new(name!("nests"), &[name!("rest")], about)
    }

    fn register(to: &mut Registrar<Self>) {
        to.stat(Stat::amount(CRAFT, 1.0));
        to.component::<Nest>(NEST);
        to.system(25, |_, context| wear(context));
        to.on(SLEPT, |_, context, event| shelter_sleeper(context, event));
        let build = Action::new(name!("build"), GLIM).leaning(DILIGENCE, 0.4).one_in(25);
        to.action(
            build,
            |_, context, me| Ok(consider(context, me)),
            |_, context, id, plan| finish(context, id, plan),
        );
    }
}

/// The share of the ways from a point that meet a wall.
fn shelter(context: &Context, at: Vec2, ground: Ground) -> f32 {
    let is_walled = |way: &&Vec2| {
        let heights =
            [0.0, 1.5, 3.0, 4.5, 6.0, 7.5].map(|paces| context.ground(at + **way * paces).height);
        heights.windows(2).any(|pair| pair[1] > pair[0].max(ground.height) + WALL)
    };
    COMPASS.iter().filter(is_walled).count() as f32 / COMPASS.len() as f32
}

fn is_level(context: &Context, at: Vec2, ground: Ground) -> bool {
    COMPASS
        .iter()
        .step_by(2)
        .all(|&way| (context.ground(at + 0.8 * way).height - ground.height).abs() < 0.45)
}

fn consider(context: &mut Context, me: &Me) -> Option<Plan> {
    if !me.is(ADULT) || me.is(TRAVELLER) {
        return None;
    }
    let worth = |context: &Context, at, ground: Ground| {
        // Where nothing grows, the tide may come.
        (ground.is_safe() && ground.fertility > 0.0 && is_level(context, at, ground))
            .then(|| shelter(context, at, ground))
    };
    let (site, shelter) = seek(context, (me.body.at, 18.0), 6, worth)?;
    // A sheltered place takes nests close together, and is worth leaving an open one for.
    let room = if shelter >= WALLED { 2.5 } else { 14.0 };
    let is_free = context.near(site, room).all(|seen| seen.kind != NEST);
    let thought = if shelter >= WALLED {
        "Behind these walls is the place for a nest."
    } else {
        "This will do for a nest."
    };
    is_free.then(|| {
        Plan::new(0.36 + 0.3 * shelter, thought)
            .target(site)
            .seconds(20.0 / me.stat(CRAFT).max(0.5))
    })
}

fn finish(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    let Some(at) = plan.place().filter(|&at| context.near(at, 2.0).all(|seen| seen.kind != NEST))
    else {
        return Ok(());
    };
    let (craft, shelter) = (context.stat(id, CRAFT), shelter(context, at, context.ground(at)));
    let (builder, colour) =
        (context.name(id), context.get::<Look>(id).map_or([0.5; 3], |look| look.colour));
    let look = Look { name: format!("{builder}'s nest"), colour, ..Look::default() };
    let nest = context.spawn(NEST, at, look);
    context.insert(nest, Nest { until: after(context, LASTS * craft), craft, shelter });
    context.emit(Event::about(PRACTISED, id).label(BUILDING).value(120.0));
    let built = Event::about(NESTED, id).other(nest).value(shelter);
    context.emit(match shelter >= WALLED {
        true => {
            built.label(name!("walled")).told(0.3, format!("{builder} builds a nest behind walls."))
        }
        false => built.label(name!("open")).told(0.1, format!("{builder} builds a nest.")),
    });
    Ok(())
}

fn shelter_sleeper(context: &mut Context, event: &Event) -> Outcome {
    let (Some(id), Some(bed)) = (event.subject, event.other) else { return Ok(()) };
    let Some(nest) = context.get::<Nest>(bed).map(|nest| *nest) else { return Ok(()) };
    context.insert(bed, Nest { until: after(context, LASTS * nest.craft), ..nest });
    context.modify(id, Modifier::times(EXPOSURE, NEST, 0.5 - 0.45 * nest.shelter).lasting(15.0));
    context.modify(id, Modifier::add(MOOD, NEST, 0.05 + 0.15 * nest.shelter).lasting(120.0));
    // Sleepers mend it as they go.
    context.emit(Event::about(PRACTISED, id).label(BUILDING).value(1.0));
    Ok(())
}

fn wear(context: &mut Context) -> Outcome {
    for &id in &*context.all(NEST) {
        let Some(body) = context.body(id) else { continue };
        if !context.ground(body.at).is_dry() {
            let text = format!("The water takes {}.", context.name(id));
            context.emit(Event::about(name!("washed-away"), id).told(0.25, text));
            context.remove(id);
        } else if context.get::<Nest>(id).is_none_or(|nest| nest.until <= context.tick()) {
            context.remove(id);
        }
    }
    Ok(())
}
