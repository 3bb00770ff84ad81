//! Utility AI: every few ticks a creature scores each action, and takes the best.

use serde::{Deserialize, Serialize};

use super::module::Slot;
use super::stats::{PONDER, SIGHT, Sheet};
use super::walk::Gait;
use crate::{Action, Body, Context, Id, Me, Name, Plan};

/// What the action in hand gains, so that a creature does not dither.
const STEADINESS: f32 = 0.12;
/// The most that chance adds to a score.
const NOISE: f32 = 0.05;
const MOST_SEEN: usize = 24;

/// A module's place in the world, and an action's in the module.
pub type DeedIndex = (usize, usize);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mind {
    pub plan: Option<Plan>,
    /// The ticks that the plan has spent on the way, and at its target.
    pub travelled: u32,
    pub waited: u32,
    pub next_thought: u64,
    /// An action whose plan failed, and the tick until which it is not tried again.
    pub shunned: (Name, u64),
    /// Its stats for moving, as they were when it last thought.
    pub gait: Gait,
}

impl Mind {
    pub fn drop_plan(&mut self) {
        (self.plan, self.next_thought) = (None, 0);
    }
}

/// Lets those of one kind whose turn it is make up their minds.
pub fn think(slots: &mut [Slot], context: &mut Context, kind: Name, deeds: &[DeedIndex]) {
    let (ids, tick) = (context.all(kind), context.tick);
    let minds = context.ecs.view_mut::<&Mind>();
    let is_due = |id: &&Id| minds.get(id.0).is_some_and(|mind| mind.next_thought <= tick);
    let due: Vec<_> = ids.iter().filter(is_due).copied().collect();
    let (mut near, mut values) = Default::default();
    for id in due {
        let Some(me) = wake(context, id, near, values) else { return };
        if !me.body.is_gone {
            let best = choose(slots, context, &me, deeds);
            adopt(slots, context, &me, best);
        }
        (near, values) = (me.near, me.values);
    }
}

/// The lists are the last thinker's, for their memory.
fn wake(context: &mut Context, id: Id, near: Vec<crate::Seen>, values: Vec<f32>) -> Option<Me> {
    let (daylight, columns) = (context.daylight(), context.columns.clone());
    let (&body, sheet, mind) = context.ecs.query_one_mut::<(&Body, &Sheet, &Mind)>(id.0).ok()?;
    let resolve = mind.plan.as_ref().map(|plan| plan.score);
    let shunned = if context.tick < mind.shunned.1 { mind.shunned.0 } else { Name::NONE };
    let mut me = Me { id, body, near, daylight, resolve, shunned, values, columns };
    me.values.clone_from(&sheet.values);
    me.near.clear();
    let others = context.near(body.at, me.stat(SIGHT)).filter(|seen| seen.id != id);
    others.for_each(|seen| me.near.push(seen));
    if me.near.len() > MOST_SEEN {
        // A stable sort, whose result no version of the standard library can change.
        me.near.sort_by_key(|seen| seen.distance.to_bits());
        me.near.truncate(MOST_SEEN);
    }
    Some(me)
}

fn choose(
    slots: &mut [Slot],
    context: &mut Context,
    me: &Me,
    deeds: &[DeedIndex],
) -> Option<(DeedIndex, Plan)> {
    let (mut best, mut best_score) = (None, f32::MIN);
    for &(slot, deed) in deeds {
        let Action { name, rarity, replans, .. } = slots[slot].parts.deeds[deed].action;
        let is_whim = rarity.is_some();
        let considered = match me.resolve.filter(|_| is_whim && !replans && name == me.body.action)
        {
            Some(score) => Some(Some(Plan::new(score, ""))),
            None if name == me.shunned => continue,
            None if rarity.is_some_and(|one_in| context.random.below(one_in as usize) > 0) => {
                continue;
            }
            None => slots[slot].call(context, |parts, state, context| {
                (parts.deeds[deed].consider)(state, context, me)
            }),
        };
        let Some(Some(plan)) = considered else { continue };
        let action = &slots[slot].parts.deeds[deed].action;
        let lean = |&(stat, weight): &(Name, f32)| 1.0 + weight * (2.0 * me.stat(stat) - 1.0);
        let score = plan.score * action.leanings.iter().map(lean).product::<f32>()
            + if action.name == me.body.action { STEADINESS } else { 0.0 }
            + NOISE * context.random.unit();
        if score > best_score && plan.score > 0.0 && plan.is_sound() {
            (best, best_score) = (Some(((slot, deed), plan)), score);
        }
    }
    best
}

fn adopt(slots: &[Slot], context: &mut Context, me: &Me, best: Option<(DeedIndex, Plan)>) {
    let Ok((body, mind)) = context.ecs.query_one_mut::<(&mut Body, &mut Mind)>(me.id.0) else {
        return;
    };
    let action = best.as_ref().map(|&((slot, deed), _)| &slots[slot].parts.deeds[deed].action);
    let name = action.map_or(Name::NONE, |action| action.name);
    let goes_on = name == body.action && mind.plan.is_some();
    if !goes_on {
        (body.action, body.has_arrived, mind.waited) = (name, false, 0);
    }
    if !goes_on || action.is_some_and(|action| action.replans) {
        (mind.plan, mind.travelled) = (best.map(|(_, plan)| plan), 0);
    }
    mind.gait = Gait::of(me);
    mind.next_thought = context.tick + me.stat(PONDER) as u64;
}
