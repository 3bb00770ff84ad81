//! Sharks cruise off the shore, and take swimmers.

use serde::{Deserialize, Serialize};

use super::{everywhere, life_s, seek};
use crate::words::*;
use crate::{
    Action, Context, Ground, Id, Info, Look, Me, Modifier, Module, Name, Outcome, Plan, Registrar,
    Setting, Stat, name,
};

const NUMBERS: Name = name!("numbers");
const SATED: Name = name!("sated");
/// There is one for each so many square paces.
const AREA_EACH: f32 = 12_000.0;
const DRAUGHT: f32 = 0.4;

#[derive(Default, Serialize, Deserialize)]
pub struct Sharks;

impl Module for Sharks {
    fn info() -> Info {
        Info::new(
            name!("sharks"),
            &[name!("life")],
            "Sharks take glims who swim in the sea, but never enter a moat.",
        )
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Setting::number(
            NUMBERS,
            "How many there are, as a multiple of the usual",
            [0.0, 1.0, 5.0],
        ));
        to.stat(Stat::amount(SATED, 0.0));
        to.system(100, |_, context| come_and_go(context));
        to.system(2, |_, context| {
            // One that the tide is leaving slips away, and another comes.
            for &id in &*context.all(SHARK) {
                if context.body(id).is_some_and(|body| body.ground.water < 0.5 * DRAUGHT) {
                    context.remove(id);
                }
            }
            Ok(())
        });
        let cruise = Action::new(name!("cruise"), SHARK).one_in(2);
        to.action(cruise, |_, context, me| Ok(consider_cruising(context, me)), |_, _, _, _| Ok(()));
        let strike = Action::new(name!("strike"), SHARK).replanning();
        to.action(
            strike,
            |_, context, me| Ok(consider_striking(context, me)),
            |_, context, id, plan| bite(context, id, plan),
        );
    }
}

/// It likes the water just deep enough.
fn liking(_: &Context, _: glam::Vec2, ground: Ground) -> Option<f32> {
    (ground.is_sea && ground.water > 2.0 * DRAUGHT).then_some(-ground.water)
}

fn come_and_go(context: &mut Context) -> Outcome {
    let wanted =
        (context.setting(NUMBERS) * context.size().element_product() / AREA_EACH).round() as usize;
    let sharks = context.all(SHARK);
    sharks.iter().skip(wanted).for_each(|&id| _ = context.remove(id));
    if sharks.len() < wanted
        && let Some((at, _)) = seek(context, everywhere(context), 8, liking)
    {
        let id = context.spawn(SHARK, at, Look { colour: [0.12, 0.16, 0.2], ..Look::default() });
        let stats = [
            (SPEED, 1.8),
            (SWIM, 1.0),
            (SHALLOWEST, DRAUGHT),
            (DEEPEST, 1e4),
            (SIGHT, 14.0),
            (CLIMB, 100.0),
        ];
        stats.into_iter().for_each(|(stat, value)| context.set(id, stat, value));
    }
    Ok(())
}

fn consider_cruising(context: &mut Context, me: &Me) -> Option<Plan> {
    let (at, _) = seek(context, (me.body.at + 8.0 * me.body.heading, 14.0), 4, liking)?;
    Some(Plan::new(0.2, "Round and round.").target(at).reach(2.0).haste(0.7))
}

fn consider_striking(context: &Context, me: &Me) -> Option<Plan> {
    let is_swimming =
        |at| Some(context.ground(at)).is_some_and(|ground| ground.is_sea && ground.water > 0.25);
    let prey = me.sees(GLIM).find(|seen| is_swimming(seen.at)).filter(|_| !me.is(SATED))?;
    Some(
        Plan::new(0.8 * context.world_stat(MENACE), "Something is splashing.")
            .target(prey.id)
            .reach(1.6)
            .haste(1.8),
    )
}

fn bite(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    let Some(prey) =
        plan.entity().filter(|&prey| context.body(prey).is_some_and(|body| body.ground.is_sea))
    else {
        return Ok(());
    };
    let chance = 0.4 * context.stat(prey, EXPOSURE) * context.world_stat(MENACE).min(1.0);
    let has_fed = context.random.chance(chance);
    let pause_s = if has_fed { 0.2 * life_s(context) } else { 15.0 };
    context.modify(id, Modifier::add(SATED, SATED, 1.0).lasting(pause_s));
    if has_fed {
        context.kill(prey, SHARK, Some(id))
    } else {
        context.startle(prey)
    }
    Ok(())
}
