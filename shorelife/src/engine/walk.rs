//! Carries out plans: walking, swimming, climbing, flying and waiting.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::mind::Mind;
use super::stats::{CLIMB, DEEPEST, FLIGHT, LEAP, SHALLOWEST, SPEED, SWIM};
use super::{TICK_RATE, seconds};
use crate::{Body, Context, Ground, Habitat, Id, Me, Name, Plan, Target};

const TICK_S: f32 = 1.0 / TICK_RATE as f32;
const SHUN_TICKS: u64 = 8 * TICK_RATE as u64;
/// Paces a second at which one that has lost its flight comes down.
const FALL: f32 = 3.0;
const LONGEST_JOURNEY_S: f32 = 120.0;
/// The share of the way to its goal that a flyer means to cover in a second.
const SWOOP: f32 = 1.5;
/// Straight on, then ever further to either side, as cosine and sine.
const SWERVES: [Vec2; 5] =
    [Vec2::X, vec2(0.766, 0.643), vec2(0.766, -0.643), vec2(0.174, 0.985), vec2(0.174, -0.985)];

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Gait {
    speed: f32,
    swim: f32,
    climb: f32,
    leap: f32,
    deepest: f32,
    shallowest: f32,
    flight: f32,
}

impl Gait {
    pub fn of(me: &Me) -> Self {
        let [speed, swim, climb, leap, deepest, shallowest, flight] =
            [SPEED, SWIM, CLIMB, LEAP, DEEPEST, SHALLOWEST, FLIGHT].map(|name| me.stat(name));
        Self { speed, swim, climb, leap, deepest, shallowest, flight }
    }

    /// How far some water is from what the creature can bear.
    fn misfit(&self, ground: &Ground) -> f32 {
        (ground.water - self.deepest).max(self.shallowest - ground.water).max(0.0)
    }
}

/// Moves all of one kind by a tick, and lists the plans that this finishes, with their actions.
pub fn walk(context: &mut Context, kind: Name, finished: &mut Vec<(Id, Name, Plan)>) {
    let (ids, habitat, size) = (context.all(kind), &*context.habitat, context.size);
    let (mut bodies, mut minds) =
        (context.ecs.view::<&mut Body>(), context.ecs.view::<&mut Mind>());
    for &id in ids.iter() {
        let Some(mind) = minds.get_mut(id.0) else { continue };
        let goal = mind.plan.as_ref().and_then(|plan| match plan.target {
            Target::Here => bodies.get_mut(id.0).map(|body| body.at),
            Target::Place(place) if mind.gait.flight > 0.0 => Some(place),
            Target::Place(place) => Some(place.clamp(Vec2::splat(0.5), size - 0.5)),
            Target::Entity(other) => bodies.get_mut(other.0).map(|body| body.at),
        });
        let Some(body) = bodies.get_mut(id.0).filter(|body| !body.is_gone) else { continue };
        let (was_safe, pace) = (body.ground.is_safe(), body.pace);
        (body.pace, body.rise, body.ground) = (0.0, 0.0, habitat.ground(body.at));
        if was_safe && !body.ground.is_safe() {
            mind.next_thought = 0;
        }
        let Some(plan) = &mind.plan else { continue };
        if body.altitude > 0.0 && mind.gait.flight == 0.0 {
            body.altitude = (body.altitude - FALL * TICK_S).max(0.0);
        }
        let is_there = |goal: Vec2| {
            // Having arrived, it puts up with a restless target.
            let reach =
                plan.reach + if body.has_arrived && plan.entity().is_some() { 1.5 } else { 0.0 };
            goal.distance_squared(body.at) <= reach * reach + 1e-6
                && (mind.gait.flight == 0.0 || (plan.altitude - body.altitude).abs() < 0.05)
        };
        body.has_arrived = goal.is_some_and(is_there);
        if body.has_arrived {
            body.heading =
                goal.map_or(body.heading, |goal| (goal - body.at).normalize_or(body.heading));
            mind.waited += 1;
            if seconds(mind.waited.into()) >= plan.seconds {
                finished.extend(mind.plan.take().map(|plan| (id, body.action, plan)));
                mind.drop_plan();
            }
            continue;
        }
        mind.travelled += 1;
        let goes_on = goal.is_some_and(|goal| match mind.gait.flight > 0.0 {
            true => {
                fly(body, &mind.gait, plan, goal, pace, habitat);
                true
            }
            false => step(body, &mind.gait, plan, goal, habitat, size),
        });
        let is_weary =
            mind.gait.flight == 0.0 && seconds(mind.travelled.into()) > LONGEST_JOURNEY_S;
        if !goes_on || is_weary {
            mind.shunned = (body.action, context.tick + SHUN_TICKS);
            (mind.plan, body.action) = (None, Name::NONE);
        }
    }
}

/// It swoops from the `pace` that it had, and slows as it arrives. The ground does not jolt it.
fn fly(body: &mut Body, gait: &Gait, plan: &Plan, goal: Vec2, pace: f32, habitat: &dyn Habitat) {
    let speed = gait.speed * plan.haste.max(0.0);
    let wanted = (SWOOP * (goal - body.at)).clamp_length_max(speed);
    let velocity = (body.heading * pace).move_towards(wanted, SWOOP * speed.max(pace) * TICK_S);
    let height = body.ground.height + body.altitude;
    let lift = 0.5 * (habitat.ground(goal).height + plan.altitude - height);
    let lift = lift.clamp(-gait.flight * TICK_S, gait.flight * TICK_S);
    (body.at, body.pace) = (body.at + velocity * TICK_S, velocity.length());
    (body.heading, body.ground) = (velocity.normalize_or(body.heading), habitat.ground(body.at));
    body.altitude = (height + lift - body.ground.height).max(0.0);
}

/// It returns whether there was a way.
fn step(
    body: &mut Body,
    gait: &Gait,
    plan: &Plan,
    goal: Vec2,
    habitat: &dyn Habitat,
    size: Vec2,
) -> bool {
    let (here, distance) = (body.ground, goal.distance(body.at));
    let afloat = if here.is_dry() { 1.0 } else { gait.swim };
    let stride = (gait.speed * plan.haste.max(0.0) * afloat * TICK_S).min(distance);
    let toward = (goal - body.at) / distance;
    for swerve in SWERVES {
        let way = swerve.rotate(toward);
        let next = (body.at + way * stride).clamp(Vec2::splat(0.5), size - 0.5);
        let there = habitat.ground(next);
        // It never turns back along a shore, or it would pace there for ever.
        let turns_back = swerve != Vec2::X && way.dot(body.heading) < -0.5;
        let lift = there.height + there.water - here.height - here.water;
        if gait.misfit(&there) > gait.misfit(&here) || lift > gait.leap || turns_back {
            continue;
        }
        body.rise = (lift / stride.max(1e-3)).max(0.0);
        let share = gait.climb / (gait.climb + body.rise);
        (body.at, body.heading) = (body.at + (next - body.at) * share, way);
        body.pace = stride * share / TICK_S;
        return true;
    }
    false
}
