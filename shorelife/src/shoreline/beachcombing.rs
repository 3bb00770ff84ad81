//! Draws glims down to the sand that the tide has left.

use glam::vec2;
use serde::{Deserialize, Serialize};

use crate::words::{ATE, BABY, CURIOSITY, GLIM, MOOD};
use crate::{
    Action, Context, Event, Info, Me, Modifier, Module, Name, Plan, Registrar, Stat, name,
};

const COMB: Name = name!("comb");
/// It has had enough of that for now.
const COMBED: Name = name!("combed");
/// The share of a belly that a search turns up.
const PICKINGS: f32 = 0.08;
/// The furthest that a glim goes for it, in paces.
const FURTHEST: f32 = 85.0;

/// A module for glims on a tidal shore: they comb the middle of it while the sea is out.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Beachcombing;

impl Module for Beachcombing {
    fn info() -> Info {
        Info::new(name!("beachcombing"), &[], "Glims comb the wet sand for what the tide has left.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.stat(Stat::amount(COMBED, 0.0));
        to.action(
            Action::new(COMB, GLIM).leaning(CURIOSITY, 0.3).one_in(8),
            |_, context, me| Ok(consider(context, me)),
            |_, context, id, _| {
                context.emit(Event::about(ATE, id).value(PICKINGS));
                context.modify(id, Modifier::add(MOOD, COMB, 0.1).lasting(120.0));
                context.modify(id, Modifier::add(COMBED, COMB, 1.0).lasting(200.0));
                Ok(())
            },
        );
    }
}

fn consider(context: &mut Context, me: &Me) -> Option<Plan> {
    if me.is(BABY) || me.is(COMBED) || me.daylight < 0.1 {
        return None;
    }
    let at = context.size() * (vec2(0.28, 0.45) + context.random.within(vec2(0.44, 0.2)));
    let ground = context.ground(at);
    let is_flat = ground.is_safe() && ground.fertility == 0.0;
    let plan = Plan::new(0.5, "What has the tide left?");
    (is_flat && at.distance(me.body.at) < FURTHEST)
        .then(|| plan.target(at).reach(1.5).seconds(15.0))
}
