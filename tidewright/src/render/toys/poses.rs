//! The strides of crabs, and the wing beats and banking of gulls. Where they go is life's business.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::life::PACE_M;
use crate::noise::{lerp, smoothstep};
use crate::render::sighting::{Moment, Sighting, shortest};

/// The most that are drawn, which is as many as a beach has.
pub const CRABS: usize = 11;
pub const GULLS: usize = 7;

/// `Creature` of `toys/life.wgsl`, where the fields are described.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Creature {
    pub at: Vec3,
    pub scale: f32,
    pub paint: Vec3,
    pub heading: f32,
    pub phase: f32,
    pub vigour: f32,
    pub folded: f32,
    pub bank: f32,
    pub grounded: f32,
    pub padding: [f32; 3],
}

/// The crabs and then the gulls. One that has not been seen yet has no size.
pub type Creatures = [Creature; CRABS + GULLS];

/// Moves them on to `moment`, and counts the crabs and the gulls.
pub fn follow(creatures: &mut Creatures, moment: &Moment, wind: Vec2) -> [u32; 2] {
    let (crabs, gulls) = creatures.split_at_mut(CRABS);
    let seen =
        |kind| moment.sightings.iter().filter(move |it| it.figure.body.kind.as_str() == kind);
    crabs.iter_mut().zip(seen("crab")).for_each(|(crab, it)| scuttle(crab, it, moment));
    gulls.iter_mut().zip(seen("gull")).for_each(|(gull, it)| fly(gull, it, moment, wind));
    [("crab", CRABS), ("gull", GULLS)].map(|(kind, most)| seen(kind).take(most).count() as u32)
}

fn scuttle(crab: &mut Creature, seen: &Sighting, moment: &Moment) {
    let speed = seen.velocity.length();
    // It goes sideways, with whichever side is nearer.
    let swing = 0.5 * shortest(2.0 * (-seen.figure.body.heading.to_angle() - crab.heading));
    *crab = Creature {
        at: Vec3::new(seen.at.x, 0.0, seen.at.y),
        scale: PACE_M * seen.figure.size,
        paint: seen.figure.colour.into(),
        heading: shortest(crab.heading + swing * moment.closing(14.0)),
        phase: (crab.phase + (45.0 * speed).min(50.0) * moment.step_s) % TAU,
        vigour: f32::from(speed > 0.0),
        ..*crab
    };
}

fn fly(gull: &mut Creature, seen: &Sighting, moment: &Moment, wind: Vec2) {
    let closing = |rate| if gull.scale == 0.0 { 1.0 } else { moment.closing(rate) };
    let own = (seen.figure.id.to_bits() % 16) as f32;
    let speed = seen.velocity.length();
    let is_perched = seen.altitude_m < 0.05 && speed < 0.1;
    // On a perch it stands across the wind, and looks about.
    let glance = 1.0 + 0.5 * (1.2 * (moment.angle(0.056) + own).sin()).round();
    let (behind, glance) =
        if is_perched { (wind, glance) } else { (-seen.figure.body.heading, 0.0) };
    let swing = shortest(behind.x.atan2(behind.y) + glance - gull.heading);
    let bank = (4.0 * swing).clamp(-0.7, 0.7) * (speed / 5.0).min(1.0);
    // It glides between bursts of beats, and beats hard when it is slow.
    let burst = smoothstep(-0.1, 0.4, (moment.angle(0.117) + 2.0 * own).sin());
    let effort = burst.max(1.3 - speed / 3.0);
    let is_down = smoothstep(1.2, 0.0, seen.altitude_m);
    *gull = Creature {
        at: Vec3::new(seen.at.x, seen.floor_m + seen.altitude_m, seen.at.y),
        scale: 1.0,
        paint: Vec3::ONE,
        heading: shortest(gull.heading + swing * closing(4.0)),
        phase: (gull.phase + (13.0 + 5.0 * effort) * moment.step_s) % TAU,
        vigour: lerp(gull.vigour, effort, closing(8.0)),
        folded: lerp(
            gull.folded,
            f32::from(is_perched),
            closing(if is_perched { 6.0 } else { 12.0 }),
        ),
        bank: lerp(gull.bank, bank, closing(4.0)),
        grounded: lerp(gull.grounded, is_down, closing(12.0)),
        ..*gull
    };
}
