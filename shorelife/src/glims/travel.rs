//! Curious adults set out for other tribes, and take what they know with them.

use serde::{Deserialize, Serialize};

use super::{after, lives, seek};
use crate::words::*;
use crate::{Action, Context, Event, Id, Info, Me, Module, Outcome, Plan, Registrar, Stat, name};

const PERIOD: u64 = 150;
/// No host further off than this is sought.
const FURTHEST: f32 = 170.0;
/// A journey is given up after this share of a life.
const PATIENCE: f32 = 0.2;

#[derive(Default, Serialize, Deserialize)]
pub struct Travel;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Journey {
    host: Id,
    until: u64,
}

impl Module for Travel {
    fn info() -> Info {
        let about = "The curious travel between tribes, and so do their skills.";
        Info::new(name!("travel"), &[name!("tribes")], about)
    }

    fn register(to: &mut Registrar<Self>) {
        to.stat(Stat::mark(TRAVELLER));
        to.component::<Journey>(name!("journey"));
        to.system(PERIOD, |_, context| set_out(context));
        let travel = Action::new(name!("travel"), GLIM).leaning(CURIOSITY, 0.2);
        to.action(
            travel,
            |_, context, me| Ok(consider(context, me)),
            |_, context, id, plan| {
                if let Some(host) = plan.entity() {
                    context.set(id, TRAVELLER, 0.0);
                    context.emit(Event::about(ARRIVED, id).other(host));
                    context.emit(Event::about(TALKED, id).other(host));
                }
                Ok(())
            },
        );
    }
}

fn set_out(context: &mut Context) -> Outcome {
    let (glims, step) = (context.all(GLIM), lives(context, PERIOD));
    for &id in &*glims {
        let [adult, away, curiosity, tribe] =
            context.stats(id, [ADULT, TRAVELLER, CURIOSITY, TRIBE]);
        if adult <= away || !context.random.chance(0.5 * curiosity * curiosity * step) {
            continue;
        }
        let Some(body) = context.body(id) else { continue };
        let strangers = context
            .near(body.at, FURTHEST)
            .filter(|seen| seen.kind == GLIM && seen.distance > 35.0);
        let strangers: Vec<_> =
            strangers.filter(|seen| context.stat(seen.id, TRIBE) != tribe).collect();
        if let Some(host) = context.random.pick(&strangers) {
            context.insert(id, Journey { host: host.id, until: after(context, PATIENCE) });
            context.set(id, TRAVELLER, 1.0);
            let text = format!("{} sets out to find another tribe.", context.name(id));
            context.emit(Event::about(name!("set-out"), id).told(0.2, text));
        }
    }
    Ok(())
}

fn consider(context: &mut Context, me: &Me) -> Option<Plan> {
    if !me.is(TRAVELLER) {
        return None;
    }
    let journey = context.get::<Journey>(me.id).map(|journey| *journey);
    let journey = journey.filter(|journey| context.tick() < journey.until);
    let Some((host, goal)) =
        journey.and_then(|Journey { host, .. }| Some((host, context.body(host)?.at)))
    else {
        context.set(me.id, TRAVELLER, 0.0);
        return None;
    };
    if goal.distance(me.body.at) < 12.0 {
        return Some(
            Plan::new(0.6, "Strangers! I have so much to tell.")
                .target(host)
                .reach(1.3)
                .seconds(6.0),
        );
    }
    // Legs that are chosen a little at random find their way round a lake.
    let onward =
        |_: &_, at: glam::Vec2, ground: crate::Ground| ground.is_safe().then(|| -at.distance(goal));
    let (leg, _) = seek(context, (me.body.at, 18.0), 4, onward)?;
    Some(Plan::new(0.42, "I wonder who lives over there.").target(leg).reach(2.0))
}
