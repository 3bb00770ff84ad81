//! A crab dashes and rests by turns, unless water or a tool is near.

use glam::{Vec2, Vec3, vec2, vec3};
use serde::{Deserialize, Serialize};

use super::{AROUND, CRAB, Shoreline, WET, keep_up};
use crate::words::{DEEPEST, PONDER, SIGHT, SPEED, SWIM};
use crate::{Action, Context, Id, Look, Me, Outcome, Plan, Registrar, name};

const COUNT: usize = 11;
/// Its fastest dash, in paces a second.
const DASH: f32 = 2.7;
/// It keeps an eye this far toward the sea, since a wave runs faster than a crab.
const LOOKOUT: f32 = 8.0;
const STARTLED_WITHIN: f32 = 6.1;
/// So far from the middle of the shore, half of its will is to go back.
const RANGE: f32 = 43.0;

#[derive(Serialize, Deserialize)]
struct Crab {
    has_run: bool,
}

fn home(context: &Context) -> Vec2 {
    0.5 * context.size() + vec2(0.0, 5.0)
}

fn add(context: &mut Context, number: u32) -> Id {
    let offset = vec2(5.3 * number as f32 - 26.5, context.random.between(-19.0, 16.0));
    let mut at = home(context) + offset;
    while at.y > 10.0 && (0..3).any(|far| is_wet(context, at + Vec2::Y * LOOKOUT * far as f32)) {
        at.y -= 2.5;
    }
    let build = (0.618 * number as f32).fract();
    let shell = Vec3::lerp(vec3(0.6, 0.16, 0.05), vec3(0.42, 0.06, 0.03), (3.0 * build).fract());
    let look = Look { colour: shell.into(), size: 0.27 + 0.21 * build, ..Look::default() };
    let id = context.spawn(CRAB, at, look);
    for (stat, value) in [(SPEED, DASH), (SWIM, 1.0), (DEEPEST, WET), (SIGHT, 0.0), (PONDER, 1.0)] {
        context.set(id, stat, value);
    }
    context.insert(id, Crab { has_run: false });
    id
}

fn is_wet(context: &Context, at: Vec2) -> bool {
    context.ground(at).water > WET
}

fn has_run(context: &Context, id: Id) -> bool {
    context.get::<Crab>(id).is_some_and(|crab| crab.has_run)
}

fn note(context: &mut Context, id: Id, has_run: bool) -> Outcome {
    context.insert(id, Crab { has_run });
    Ok(())
}

fn scuttle(context: &mut Context, me: &Me) -> Plan {
    let way = context.random.direction() + (home(context) - me.body.at) / RANGE;
    let (haste, seconds) = (context.random.between(0.3, 1.0), context.random.between(0.4, 2.0));
    let goal = me.body.at + way.normalize_or(Vec2::X) * DASH * haste * seconds;
    Plan::new(0.1, "Over there!").target(goal).reach(0.05).haste(haste)
}

/// The way out of the water that is near a point, if any is.
fn away_from_water(context: &Context, at: Vec2) -> Option<Vec2> {
    let here = context.ground(at);
    let is_wading = here.water > WET;
    let ahead = context.ground(at + Vec2::Y * LOOKOUT);
    let is_coming = is_wading || (ahead.is_sea && ahead.water > WET);
    let push = |way: Vec2| {
        let there = context.ground(at + 2.1 * way);
        let uphill = if is_wading { 0.75 * (there.height - here.height) } else { 0.0 };
        uphill * way - f32::from(there.water > WET) * (way + vec2(0.0, 0.2))
    };
    let away = AROUND.into_iter().map(push).sum::<Vec2>() - Vec2::Y * f32::from(is_coming);
    (away.length() > 0.1).then(|| away.normalize())
}

pub fn register(to: &mut Registrar<Shoreline>) {
    to.component::<Crab>(name!("crab"));
    to.system(1, |_, context| {
        keep_up(context, CRAB, COUNT, add);
        Ok(())
    });
    to.action(
        Action::new(name!("scuttle"), CRAB),
        |_, context, me| Ok((!has_run(context, me.id)).then(|| scuttle(context, me))),
        |_, context, id, _| note(context, id, true),
    );
    to.action(
        Action::new(name!("bask"), CRAB),
        |_, context, me| {
            let seconds = has_run(context, me.id).then(|| context.random.between(0.7, 3.7));
            Ok(seconds.map(|seconds| Plan::new(0.1, "Nobody can see me.").seconds(seconds)))
        },
        |_, context, id, _| note(context, id, false),
    );
    to.action(
        Action::new(name!("keep-dry"), CRAB).replanning(),
        |_, context, me| {
            let Some(way) = away_from_water(context, me.body.at) else { return Ok(None) };
            note(context, me.id, true)?;
            Ok(Some(Plan::new(0.6, "Not the water!").target(me.body.at + 3.0 * way).haste(2.5)))
        },
        |_, _, _, _| Ok(()),
    );
    to.action(
        Action::new(name!("scatter"), CRAB).replanning(),
        |shoreline, context, me| {
            let Some(way) = shoreline.alarm(context, me.body.at, STARTLED_WITHIN) else {
                return Ok(None);
            };
            note(context, me.id, true)?;
            let goal = me.body.at + 3.0 * way.normalize_or(me.body.heading);
            let haste = 2.6 - 1.4 * way.length() / STARTLED_WITHIN;
            Ok(Some(Plan::new(1.0, "A spade!").target(goal).haste(haste)))
        },
        |_, _, _, _| Ok(()),
    );
}
