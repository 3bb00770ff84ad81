//! Glims run from hunters and from the tide.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::COMPASS;
use crate::words::*;
use crate::{
    Action, Context, Event, Id, Info, Me, Modifier, Module, Plan, Registrar, Seen, Stat, name,
};

#[derive(Default, Serialize, Deserialize)]
pub struct Danger;

impl Module for Danger {
    fn info() -> Info {
        Info::new(name!("danger"), &[name!("life")], "Glims run from hunters, and from the tide.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.stat(Stat::mark(FRIGHTENED));
        to.stat(Stat::amount(SPRINT, 1.8));
        let flee = Action::new(FLEE, GLIM).leaning(BOLDNESS, -0.15).replanning();
        to.action(flee, |_, context, me| Ok(consider(context, me)), |_, _, _, _| Ok(()));
    }
}

/// Tells once of each flight from the tide.
fn notice_flight(context: &mut Context, id: Id) {
    if context.stat(id, FRIGHTENED) == 0.0 {
        let text = format!("{} runs from the tide.", context.name(id));
        context.emit(Event::about(FLED, id).label(TIDE).told(0.25, text));
    }
    // Too little to show, or to keep it running.
    context.modify(id, Modifier::add(FRIGHTENED, TIDE, 0.1).lasting(30.0));
}

fn consider(context: &mut Context, me: &Me) -> Option<Plan> {
    let (at, ground) = (me.body.at, me.body.ground);
    let is_threat = |seen: &&Seen| match seen.kind {
        STALKER => seen.distance < if seen.action == HUNT { 8.0 } else { 3.5 },
        SHARK => !ground.is_dry() && seen.distance < 5.0,
        _ => false,
    };
    let means_to_be_wet =
        [SWIM_ABOUT, GO_FISHING].contains(&me.body.action) && ground.water <= me.stat(DEEPEST);
    let is_caught =
        !ground.is_dry() && !means_to_be_wet && (ground.is_sea || ground.water > me.stat(DEEPEST));
    let (away, score, thought) = match me.near.iter().find(is_threat) {
        Some(hunter) if hunter.kind == SHARK => (at - hunter.at, 1.5, "A fin! A fin!"),
        Some(hunter) => (at - hunter.at, 1.5, "Teeth! Run!"),
        None if ground.is_threatened => {
            notice_flight(context, me.id);
            (Vec2::ZERO, 1.4, "The sea is coming!")
        }
        None if is_caught => (Vec2::ZERO, 0.7, "Back to dry land."),
        None if me.is(FRIGHTENED) => (context.random.direction(), 1.3, "Eek!"),
        None => return None,
    };
    let away = away.normalize_or_zero();
    let refuges = [3.0, 8.0].into_iter().flat_map(|paces| COMPASS.map(|way| (way, paces)));
    let worth = |(way, paces): (Vec2, f32)| {
        let there = context.ground(at + way * paces);
        // A wall is slow to climb, so height counts only for so much.
        let uphill = (there.height - ground.height).clamp(-1.0, 0.6);
        (
            2.0 * way.dot(away) + 2.5 * f32::from(there.is_safe()) + uphill - there.water,
            at + way * paces,
        )
    };
    let (_, refuge) = refuges.map(worth).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let haste = if score > 1.0 { me.stat(SPRINT) } else { 1.0 };
    Some(Plan::new(score, thought).target(refuge).haste(haste))
}
