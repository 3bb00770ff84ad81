//! A gull wheels over the sea. A bold one comes down on a free tower, until it is disturbed.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use libm::{cosf, exp2f, sinf};
use serde::{Deserialize, Serialize};

use super::{AROUND, GULL, PERCH, Shoreline, WET, keep_up};
use crate::words::{FLIGHT, PONDER, SIGHT, SPEED};
use crate::{Action, Body, Context, Id, Look, Me, Plan, Registrar, name, seconds, ticks};

const COUNT: usize = 7;
/// The rest stay in the air.
const BOLD: u32 = 3;
/// Each flies a whole number of laps in this time, at about 17 paces a second.
const CYCLE_S: f32 = 600.0;
/// The points that are tried for a tower on each tick.
const TRIES: u64 = 96;
const STARTLED_WITHIN: f32 = 9.2;
/// How near it will land to another gull, and to clutter.
const ELBOW_ROOM: [f32; 2] = [4.8, 1.3];

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Gull {
    number: u32,
    /// Where it is bound or standing, and how high the ground was there.
    perch: Option<(Vec2, f32)>,
    /// When it tires of that perch, or next looks for one.
    until: u64,
}

fn gull(context: &Context, id: Id) -> Option<Gull> {
    context.get::<Gull>(id).map(|gull| *gull)
}

/// Each gull has an oval of its own. The answer is a point of it, and the altitude there.
fn wheeling_point(context: &Context, number: u32) -> (Vec2, f32) {
    let [width, start, height] = [0.618, 0.755, 0.57].map(|step| (step * number as f32).fract());
    let radius = 43.0 + 80.0 * width;
    let laps = (1650.0 / radius).round() * if number % 3 == 1 { -1.0 } else { 1.0 };
    let share = (context.tick() % ticks(CYCLE_S)) as f32 / ticks(CYCLE_S) as f32;
    let angle = TAU * (laps * share + start);
    let at = context.size() * vec2(0.5, 1.0) + radius * vec2(cosf(angle), 0.7 * sinf(angle));
    let height = 16.0 + 21.0 * height * height + 2.7 * sinf(2.0 * angle);
    (at, (height - context.ground(at).height).max(6.0))
}

fn add(context: &mut Context, number: u32) -> Id {
    let (at, altitude) = wheeling_point(context, number);
    let id = context.spawn(GULL, at, Look { colour: [1.0; 3], size: 1.5, ..Look::default() });
    for (stat, value) in [(SPEED, 24.0), (FLIGHT, 10.0), (SIGHT, 0.0), (PONDER, 1.0)] {
        context.set(id, stat, value);
    }
    let ground = context.ground(at);
    if let Some(body) = context.get_mut::<Body>(id) {
        *body = Body { at, altitude, ground, ..*body };
    }
    context.insert(id, Gull { number, perch: None, until: 0 });
    id
}

/// Whether a point stands well above most of the ground round it.
fn is_tower(context: &Context, at: Vec2) -> bool {
    let top = context.ground(at);
    let is_high = |way: &&Vec2| context.ground(at + 4.0 * **way).height > top.height - 1.6;
    top.water <= WET && AROUND.iter().filter(is_high).nth(1).is_none()
}

fn highest_near(context: &Context, start: Vec2) -> (Vec2, f32) {
    (0..40).fold((start, context.ground(start).height), |best, tried| {
        let (angle, reach) = (2.4 * tried as f32, 1.3 * exp2f(-0.1 * tried as f32));
        let at = best.0 + reach * vec2(cosf(angle), sinf(angle));
        Some((at, context.ground(at).height)).filter(|there| there.1 > best.1).unwrap_or(best)
    })
}

fn find_perch(shoreline: &Shoreline, context: &Context, searched_s: f32) -> Option<(Vec2, f32)> {
    // Most castles are near the middle, so the search spreads from there.
    let spread = (0.4 + searched_s / 30.0).min(0.92);
    let tower = (0..TRIES).find_map(|tried| {
        // Steps of these shares of a side cover the shore evenly, and far sooner than chance does.
        let count = context.tick() * TRIES + tried;
        let share = [0xc13f_a9a9_u64, 0x91e1_0da5].map(|step| count.wrapping_mul(step) as u32);
        let way = Vec2::from(share.map(|share| share as f32 / u32::MAX as f32)) - 0.5;
        Some(context.size() * (0.5 + spread * way)).filter(|&at| is_tower(context, at))
    })?;
    let (at, height) = highest_near(context, tower);
    let gulls = context.all(GULL);
    let mut perches = gulls.iter().filter_map(|&id| gull(context, id)?.perch);
    let is_taken = perches.any(|(other, _)| other.distance(at) < ELBOW_ROOM[0])
        || shoreline.clutter.iter().any(|thing| thing.distance(at) < ELBOW_ROOM[1])
        || shoreline.alarm(context, at, STARTLED_WITHIN).is_some();
    (!is_taken).then_some((at, height))
}

/// Has a gull choose a perch, or give one up.
fn look_about(shoreline: &Shoreline, context: &mut Context, id: Id) {
    let (Some(gull), tick) = (gull(context, id), context.tick()) else { return };
    let (perch, [least_s, most_s]) = match gull.perch {
        Some((at, height)) => {
            let under = context.ground(at);
            let is_shaken = (under.height - height).abs() > 0.16 || under.water > 0.05;
            let is_alarmed = shoreline.alarm(context, at, STARTLED_WITHIN).is_some();
            if tick < gull.until && !is_shaken && !is_alarmed {
                return;
            }
            (None, [15.0, 45.0])
        }
        // One looks at a time, which spreads the work.
        None if tick >= gull.until && u64::from(gull.number) == tick % u64::from(BOLD) => {
            let Some(perch) = find_perch(shoreline, context, seconds(tick - gull.until)) else {
                return;
            };
            (Some(perch), [25.0, 50.0])
        }
        None => return,
    };
    let until = tick + ticks(context.random.between(least_s, most_s));
    context.insert(id, Gull { perch, until, ..gull });
}

/// The perch that a gull is bound for, and how far it has to go.
fn bound_for(context: &Context, me: &Me) -> Option<(Vec2, f32)> {
    let (at, _) = gull(context, me.id)?.perch?;
    Some((at, at.distance(me.body.at).max(me.body.altitude)))
}

pub fn register(to: &mut Registrar<Shoreline>) {
    to.component::<Gull>(name!("gull"));
    to.system(1, |shoreline, context| {
        keep_up(context, GULL, COUNT, add);
        context.all(GULL).iter().for_each(|&id| look_about(shoreline, context, id));
        Ok(())
    });
    to.action(
        Action::new(name!("wheel"), GULL).replanning(),
        |_, context, me| {
            let point = gull(context, me.id).map(|gull| wheeling_point(context, gull.number));
            let plan = Plan::new(0.1, "Round and round.").reach(0.0);
            Ok(point.map(|(at, altitude)| plan.target(at).altitude(altitude)))
        },
        |_, _, _, _| Ok(()),
    );
    to.action(
        Action::new(name!("land"), GULL).replanning(),
        |_, context, me| {
            Ok(bound_for(context, me).map(|(at, _)| {
                // It comes down from above, clear of the other towers.
                let altitude = (0.6 * at.distance(me.body.at) - 0.1).clamp(0.0, 13.0);
                Plan::new(0.5, "That tower is mine.").target(at).reach(0.0).altitude(altitude)
            }))
        },
        |_, _, _, _| Ok(()),
    );
    to.action(
        Action::new(PERCH, GULL),
        |_, context, me| {
            let near = bound_for(context, me).filter(|&(_, distance)| distance < 0.25);
            Ok(near.map(|(at, _)| Plan::new(1.0, "Mine.").target(at).reach(0.1).seconds(CYCLE_S)))
        },
        |_, _, _, _| Ok(()),
    );
}
