//! What a glim does when it wants for nothing.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{COMPASS, seek};
use crate::words::*;
use crate::{
    Action, Context, Event, Ground, Id, Info, Me, Modifier, Module, Name, Outcome, Plan, Registrar,
    name,
};

const VIEW: Name = name!("view");
/// A top that stands this far above the ground round it is a tower; a quarter as far, a hill.
const TOWER: f32 = 2.4;

#[derive(Default, Serialize, Deserialize)]
pub struct Pastimes;

impl Module for Pastimes {
    fn info() -> Info {
        Info::new(
            name!("pastimes"),
            &[name!("life")],
            "Glims with time to spare wander, swim and climb.",
        )
    }

    fn register(to: &mut Registrar<Self>) {
        let nothing = |_: &mut Self, _: &mut Context, _, _: &Plan| Ok(());
        let idle = Plan::new(0.03, "What a nice place this is.").seconds(4.0);
        to.action(Action::new(name!("idle"), GLIM), move |_, _, _| Ok(Some(idle.clone())), nothing);
        let wander = Action::new(name!("wander"), GLIM).leaning(CURIOSITY, 0.2).one_in(3);
        to.action(wander, |_, context, me| Ok(consider_wandering(context, me)), nothing);
        let swim = Action::new(SWIM_ABOUT, GLIM).leaning(BOLDNESS, 0.6).one_in(30);
        to.action(
            swim,
            |_, context, me| Ok(consider_swimming(context, me)),
            |_, context, id, plan| {
                context.modify(id, Modifier::add(MOOD, SWIM_ABOUT, 0.12).lasting(120.0));
                context.emit(Event::about(PRACTISED, id).label(SWIMMING).value(plan.seconds));
                Ok(())
            },
        );
        let climb = Action::new(name!("climb"), GLIM)
            .leaning(CURIOSITY, 0.4)
            .leaning(BOLDNESS, 0.2)
            .one_in(30);
        to.action(
            climb,
            |_, context, me| Ok(consider_climbing(context, me)),
            |_, context, id, plan| admire(context, id, plan),
        );
    }
}

fn consider_wandering(context: &mut Context, me: &Me) -> Option<Plan> {
    let homely =
        |_: &_, _, ground: Ground| ground.is_safe().then(|| me.stat(ground.climate.name()));
    let (at, _) = seek(context, (me.body.at, 9.0), 2, homely)?;
    Some(Plan::new(0.2, "What is over here?").target(at).haste(0.7).seconds(2.0))
}

fn consider_swimming(context: &mut Context, me: &Me) -> Option<Plan> {
    if me.is(BABY) || me.daylight < 0.2 {
        return None;
    }
    let (at, _) = seek(context, (me.body.at, 12.0), 8, |_, _, ground| {
        let is_calm = !(ground.is_sea && ground.is_threatened);
        (is_calm && (0.25..me.stat(DEEPEST)).contains(&ground.water)).then_some(ground.water)
    })?;
    Some(Plan::new(0.34, "The water looks lovely.").target(at).seconds(10.0))
}

/// How far a point stands above the ground round it.
fn prominence(context: &Context, at: Vec2) -> f32 {
    let around: f32 = COMPASS.iter().map(|&way| context.ground(at + 5.0 * way).height).sum();
    context.ground(at).height - around / COMPASS.len() as f32
}

fn consider_climbing(context: &mut Context, me: &Me) -> Option<Plan> {
    if me.is(BABY) || me.is(ELDER) || me.daylight < 0.1 {
        return None;
    }
    let height = |_: &_, _, ground: Ground| ground.is_safe().then_some(ground.height);
    // Rising ground is no landmark, so the first look is for what stands above its own foot.
    let jut = |context: &Context, at: Vec2, ground: Ground| {
        let foot = [Vec2::Y, Vec2::NEG_Y].map(|way| context.ground(at + 5.0 * way).height);
        ground.is_safe().then_some(ground.height - 0.5 * (foot[0] + foot[1]))
    };
    let (flank, _) = seek(context, (me.body.at, 20.0), 12, jut)?;
    let (top, _) = seek(context, (flank, 2.0), 5, height)?;
    let stands = Some(prominence(context, top)).filter(|&stands| stands > TOWER / 4.0)?;
    let plan =
        Plan::new(0.28 + 0.05 * stands.min(4.0), "I bet you can see everything from up there.");
    Some(plan.target(top).reach(0.3).seconds(14.0))
}

fn admire(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    let stands = plan.place().map_or(0.0, |top| prominence(context, top));
    let (top, interest) =
        if stands > TOWER { (name!("tower"), 0.3) } else { (name!("hill"), 0.08) };
    context.modify(id, Modifier::add(MOOD, VIEW, 0.15).lasting(120.0));
    context.emit(Event::about(PRACTISED, id).label(CLIMBING).value(plan.seconds));
    let text = format!("{} looks out from the top of a {top}.", context.name(id));
    context.emit(Event::about(CLIMBED, id).label(top).value(stands).told(interest, text));
    Ok(())
}
