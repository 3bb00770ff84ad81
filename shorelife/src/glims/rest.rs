//! The need for sleep, and the dark.

use serde::{Deserialize, Serialize};

use super::{life_s, lives};
use crate::words::*;
use crate::{
    Action, Context, Event, Group, Id, Info, Me, Modifier, Module, Name, Outcome, Plan, Registrar,
    Stat, name,
};

const PERIOD: u64 = 50;
const WEARY: Name = name!("weary");
const DARK: Name = name!("dark");
/// The shares of a life that tire a glim out, and that sleep takes to undo that.
const TIRING: f32 = 0.18;
const MENDING: f32 = 0.035;
const NAP_S: f32 = 12.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Rest;

impl Module for Rest {
    fn info() -> Info {
        Info::new(
            name!("rest"),
            &[name!("life")],
            "Glims tire, and sleep: by night, and in a nest if they can.",
        )
    }

    fn register(to: &mut Registrar<Self>) {
        to.stat(Stat::share(REST, Group::Need, 0.9));
        to.stat(Stat::share(NIGHT_SIGHT, Group::Hidden, 0.55));
        to.system(PERIOD, |_, context| tire(context));
        to.on(SLEPT, |_, context, event| {
            let comfort = if event.other.is_some() { 1.5 } else { 1.0 };
            let mended = comfort * event.value / (MENDING * life_s(context));
            event.subject.into_iter().for_each(|id| context.nudge(id, REST, mended));
            Ok(())
        });
        let sleep = Action::new(SLEEP, GLIM).leaning(DILIGENCE, -0.2);
        to.action(
            sleep,
            |_, context, me| Ok(consider(context, me)),
            |_, context, id, plan| wake(context, id, plan),
        );
    }
}

fn tire(context: &mut Context) -> Outcome {
    let (tired, light) = (lives(context, PERIOD) / TIRING, (4.0 * context.daylight()).min(1.0));
    for &id in &*context.all(GLIM) {
        let [rest, night_sight] = context.stats(id, [REST, NIGHT_SIGHT]);
        context.nudge(id, REST, -tired);
        context.modify(id, Modifier::times(SPEED, WEARY, (0.6 + 2.0 * rest).min(1.0)));
        context.modify(id, Modifier::times(SIGHT, DARK, night_sight.max(light)));
    }
    Ok(())
}

fn consider(context: &Context, me: &Me) -> Option<Plan> {
    let (weariness, is_night) = (1.0 - me.stat(REST), me.daylight < 0.1);
    let is_asleep = me.body.action == SLEEP;
    if weariness
        < if is_asleep {
            0.03
        } else if is_night {
            0.25
        } else {
            0.6
        }
        || !me.body.ground.is_safe()
    {
        return None;
    }
    let score = 0.75 * weariness * weariness
        + if is_night { 0.42 } else { 0.1 }
        + 0.1 * f32::from(is_asleep);
    let plan = match me.nearest(NEST).filter(|nest| context.ground(nest.at).is_safe()) {
        Some(nest) => {
            Plan::new(score, "My nest is the best place in the world.").target(nest.id).reach(0.9)
        }
        None => Plan::new(score, "I could sleep right here."),
    };
    Some(plan.seconds(NAP_S))
}

fn wake(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    context.emit(Event { other: plan.entity(), ..Event::about(SLEPT, id).value(plan.seconds) });
    Ok(())
}
