//! Mood, which follows the other needs and whatever cheers or saddens.

use serde::{Deserialize, Serialize};

use super::lives;
use crate::words::*;
use crate::{
    Action, Context, Group, Info, Me, Modifier, Module, Name, Outcome, Plan, Registrar, Stat, name,
};

const PERIOD: u64 = 50;
const PLAY: Name = name!("play");
/// The share of a life that mood takes to follow.
const LAG: f32 = 0.02;

#[derive(Default, Serialize, Deserialize)]
pub struct Mood;

impl Module for Mood {
    fn info() -> Info {
        Info::new(MOOD, &[name!("life")], "Happy glims play and raise families. Sad ones mope.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.stat(Stat::share(MOOD, Group::Need, 0.7));
        to.system(PERIOD, |_, context| follow_needs(context));
        let play = Action::new(PLAY, GLIM).leaning(DILIGENCE, -0.4).one_in(10);
        to.action(
            play,
            |_, context, me| Ok(consider_playing(context, me)),
            |_, context, id, _| {
                context.modify(id, Modifier::add(MOOD, PLAY, 0.08).lasting(60.0));
                Ok(())
            },
        );
        let mope = |me: &Me| {
            (me.stat(MOOD) < 0.25).then(|| Plan::new(0.35, "Nothing is any fun.").seconds(8.0))
        };
        to.action(
            Action::new(name!("mope"), GLIM).one_in(6),
            move |_, _, me| Ok(mope(me)),
            |_, _, _, _| Ok(()),
        );
    }
}

fn follow_needs(context: &mut Context) -> Outcome {
    let (share, registry) = ((lives(context, PERIOD) / LAG).min(1.0), context.registry());
    let needs = registry.stats.iter().filter(|stat| stat.group == Group::Need && stat.name != MOOD);
    let needs: Vec<_> = needs.map(|need| need.name).collect();
    for &id in &*context.all(GLIM) {
        // With no needs at all it is fairly content.
        let sum: f32 = needs.iter().map(|&need| context.stat(id, need)).sum();
        let content = (0.75 + sum) / (1 + needs.len()) as f32;
        context.nudge(id, MOOD, share * (content - context.base(id, MOOD)));
        let heart = (0.4 + 1.2 * context.stat(id, MOOD)).min(1.0);
        context.modify(id, Modifier::times(FERTILITY, MOOD, heart));
    }
    Ok(())
}

fn consider_playing(context: &mut Context, me: &Me) -> Option<Plan> {
    let at = me.body.at + 4.0 * context.random.direction();
    let zest = me.stat(MOOD) * if me.is(YOUNGSTER) { 0.55 } else { 0.35 };
    let is_fit = me.stat(MOOD) > 0.55 && !me.is(ELDER) && context.ground(at).is_safe();
    is_fit.then(|| Plan::new(zest, "Wheee!").target(at).haste(1.7).seconds(2.0))
}
