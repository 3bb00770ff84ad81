//! Kin come to the ashes of their dead.

use serde::{Deserialize, Serialize};

use super::life_s;
use crate::words::*;
use crate::{
    Action, Context, Event, Id, Info, Me, Modifier, Module, Name, Outcome, Plan, Registrar, Stat,
    name,
};

const GRIEVING: Name = name!("grieving");
/// Kin further off than this do not hear of a death.
const EARSHOT: f32 = 50.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Grief;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Bonds {
    /// Its living parents, children, siblings and mates.
    dear: Vec<Id>,
    ashes: Option<Id>,
}

impl Module for Grief {
    fn info() -> Info {
        Info::new(name!("grief"), &[name!("family")], "Kin come to a glim's ashes, and grieve.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.stat(Stat::mark(GRIEVING));
        to.component::<Bonds>(name!("bonds"));
        to.on(PAIRED, |_, context, event| {
            event
                .subject
                .zip(event.other)
                .into_iter()
                .for_each(|(one, other)| bind(context, one, other));
            Ok(())
        });
        to.on(BORN, |_, context, event| {
            let Some((child, mother)) = event.subject.zip(event.other) else { return Ok(()) };
            // Her children are those dear to her who are not yet grown.
            let is_sibling = |&id: &Id| context.stat(id, AGE) < 0.2;
            let siblings: Vec<_> =
                bonds(context, mother).dear.into_iter().filter(is_sibling).collect();
            siblings
                .into_iter()
                .chain([mother])
                .chain(event.third)
                .for_each(|kin| bind(context, child, kin));
            Ok(())
        });
        to.on(PASSED, |_, context, event| bereave(context, event));
        let grieve = Action::new(name!("grieve"), GLIM).leaning(SOCIABILITY, 0.15);
        to.action(
            grieve,
            |_, context, me| Ok(consider(context, me)),
            |_, context, id, plan| finish(context, id, plan),
        );
    }
}

fn bonds(context: &Context, id: Id) -> Bonds {
    context.get::<Bonds>(id).map_or(Bonds::default(), |bonds| bonds.clone())
}

fn bind(context: &mut Context, one: Id, other: Id) {
    for (id, dear) in [(one, other), (other, one)] {
        let mut bonds = bonds(context, id);
        bonds.dear.retain(|&known| known != dear && context.is_alive(known));
        bonds.dear.push(dear);
        context.insert(id, bonds);
    }
}

fn bereave(context: &mut Context, event: &Event) -> Outcome {
    let (Some(dead), Some(at)) = (event.subject, event.at) else { return Ok(()) };
    let life_s = life_s(context);
    for id in bonds(context, dead).dear {
        if context.body(id).is_some_and(|body| body.at.distance(at) < EARSHOT) {
            context.insert(id, Bonds { ashes: event.other, ..bonds(context, id) });
            context.modify(id, Modifier::add(GRIEVING, GRIEVING, 1.0).lasting(0.04 * life_s));
            context.modify(id, Modifier::add(MOOD, GRIEVING, -0.35).lasting(0.06 * life_s));
        }
    }
    Ok(())
}

fn consider(context: &Context, me: &Me) -> Option<Plan> {
    let ashes = me.is(GRIEVING).then(|| context.get::<Bonds>(me.id)?.ashes)??;
    context.body(ashes).filter(|body| context.ground(body.at).is_safe())?;
    Some(Plan::new(0.62, "I have to say goodbye.").target(ashes).reach(1.3).seconds(15.0))
}

fn finish(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    let Some(ashes) = plan.entity() else { return Ok(()) };
    context.modify(id, Modifier::add(GRIEVING, GRIEVING, 0.0));
    context.modify(id, Modifier::add(MOOD, GRIEVING, -0.15).lasting(0.02 * life_s(context)));
    let text = format!("{} grieves at {}.", context.name(id), context.name(ashes));
    context.emit(Event::about(GRIEVED, id).other(ashes).told(0.2, text));
    Ok(())
}
