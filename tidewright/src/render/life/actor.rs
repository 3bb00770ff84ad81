//! The movement of one living thing: its hops, its wobble and its face.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec4, vec2};
use shorelife::Id;

use super::costume::{Costume, Part, has_mark};
use super::manner::Manner;
use super::role::{Footing, Goal, JUST_COME, Thing};
use crate::noise::{Random, lerp, smoothstep};
use crate::render::sighting::{Moment, Sighting, shortest};

/// The share of a hop that is spent on the ground.
const CROUCH: f32 = 0.32;
/// Jelly's stiffness in radians a second, and its damping as a share of the critical.
const JELLY: [f32; 2] = [24.0, 0.2];
/// How far a crowd can shoulder it from where life has it.
const FURTHEST_ASIDE_M: f32 = 0.5;
/// The spring is stable in steps of this length.
const SPRING_STEP_S: f32 = 1.0 / 120.0;

/// Its lean along x, its stretch, and its lean along z.
#[derive(Default)]
struct Spring {
    bent: Vec3,
    rate: Vec3,
}

impl Spring {
    fn pull(&mut self, toward: Vec3, seconds: f32) {
        let ([stiffness, damping], steps) = (JELLY, (seconds / SPRING_STEP_S).ceil());
        for _ in 0..steps as u32 {
            let force = stiffness * (toward - self.bent) - 2.0 * damping * self.rate;
            self.rate += stiffness * force * seconds / steps;
            self.bent += self.rate * seconds / steps;
        }
    }
}

pub struct Actor {
    pub id: Id,
    /// An angle that keeps it out of step with the others.
    pub own: f32,
    pub is_present: bool,
    /// How far the others overlap it, and which way that pushes it.
    pub push: Vec2,
    pub costume: Costume,
    pub pose: Pose,
    pub radius_m: f32,
    /// About how high its ground is.
    pub floor_m: f32,
    manner: Manner,
    is_new: bool,
    is_poked: bool,
    at: Vec2,
    /// How far it has been pushed from there.
    aside: Vec2,
    velocity: Vec2,
    heading: Vec2,
    /// How far through a hop it is, from 0 to 1.
    hop: f32,
    spring: Spring,
}

/// How it stands at this moment.
#[derive(Default)]
pub struct Pose {
    /// From x toward z.
    pub yaw: f32,
    pub altitude_m: f32,
    pub hop_m: f32,
    /// Along the world's x and z.
    pub lean: Vec2,
    pub stretch: f32,
    pub stride: f32,
    pub vigour: f32,
    pub face: Vec4,
    /// From 0 to 1 as it turns to the player.
    pub attention: f32,
    /// Its sign, and how far that has grown.
    pub sign: Option<(Thing, f32)>,
    /// A slow angle, for what bobs.
    pub drift: f32,
}

impl Actor {
    /// Crabs and gulls are drawn with the toys.
    pub fn plays(seen: &Sighting) -> bool {
        !matches!(seen.figure.body.kind.as_str(), "crab" | "gull")
    }

    pub fn new(seen: &Sighting, is_grown: bool) -> Self {
        let (costume, body) = (Costume::of(seen.figure), seen.figure.body);
        let own = TAU * Random(seen.figure.id.to_bits() as u32).next();
        let yaw = if costume.is_still() { own } else { body.heading.to_angle() };
        Self {
            id: seen.figure.id,
            own,
            is_present: true,
            push: Vec2::ZERO,
            pose: Pose { yaw, ..Pose::default() },
            radius_m: if is_grown { costume.radius_m } else { 0.1 * costume.radius_m },
            floor_m: seen.floor_m,
            costume,
            manner: Manner::of("", false),
            is_new: true,
            is_poked: false,
            at: seen.at,
            aside: Vec2::ZERO,
            velocity: seen.velocity,
            heading: body.heading,
            hop: 0.0,
            spring: Spring::default(),
        }
    }

    /// Where it is drawn.
    pub fn place(&self) -> Vec2 {
        self.at + self.aside
    }

    pub fn jostles(&self) -> bool {
        matches!(self.costume.part, Part::Jelly { .. } | Part::Thing(Thing::Grazer))
    }

    pub fn has_faded(&self) -> bool {
        !self.is_present && self.radius_m < 0.005
    }

    /// Takes in what life says of it.
    pub fn heed(&mut self, seen: &Sighting) {
        let (figure, body) = (seen.figure, seen.figure.body);
        self.manner = Manner::of_figure(figure);
        if !std::mem::replace(&mut self.is_poked, has_mark(figure, "poked")) && self.is_poked {
            self.spring.rate += Vec3::new(9.0 * self.own.cos(), -11.0, 9.0 * self.own.sin());
        }
        // Its top is left behind when it starts, and goes on when it stops.
        let jolt = (self.velocity - seen.velocity).clamp_length_max(1.5);
        self.spring.rate += 4.0 * Vec3::new(jolt.x, 0.0, jolt.y);
        (self.at, self.velocity, self.heading) = (seen.at, seen.velocity, body.heading);
        (self.costume, self.pose.altitude_m) = (Costume::of(figure), seen.altitude_m);
        (self.floor_m, self.is_present) = (seen.floor_m, true);
    }

    /// Moves on to `moment`, and says where it would stand.
    pub fn advance(&mut self, moment: &Moment) -> Goal {
        let wanted_m = if self.is_present { self.costume.radius_m } else { 0.0 };
        self.radius_m = lerp(self.radius_m, wanted_m, moment.closing(7.0));
        let shove = 0.4 * self.push * moment.closing(14.0) - self.aside * moment.closing(0.8);
        self.aside = (self.aside + shove).clamp_length_max(FURTHEST_ASIDE_M);
        let speed = self.velocity.length();
        if !self.costume.is_still() {
            let swing = shortest(self.heading.to_angle() - self.pose.yaw);
            self.pose.yaw = shortest(self.pose.yaw + swing * moment.closing(9.0));
        }
        self.pose.drift = moment.angle(0.5) + self.own;
        match self.costume.part {
            Part::Jelly { .. } => self.bounce(speed, moment),
            Part::Thing(thing) => self.crawl(thing, speed, moment),
        }
        let footing = if self.costume.is_still() { Footing::Settles } else { Footing::Walks };
        let step_s = if std::mem::take(&mut self.is_new) { JUST_COME } else { moment.step_s };
        let radius_m = self.costume.radius_m;
        Goal { at: self.place(), radius_m, footing: footing as u32, step_s, ..Goal::default() }
    }

    fn crawl(&mut self, thing: Thing, speed: f32, moment: &Moment) {
        let pose = &mut self.pose;
        pose.stride =
            (pose.stride + (3.0 * speed / self.costume.radius_m).min(28.0) * moment.step_s) % TAU;
        let vigour = f32::from(speed > 0.0 || self.costume.is_still());
        pose.vigour = lerp(pose.vigour, vigour, moment.closing(10.0));
        pose.stretch = 1.0 + 0.08 * pose.stride.sin() * f32::from(thing == Thing::Grazer);
    }

    fn bounce(&mut self, speed: f32, moment: &Moment) {
        let closing = |rate| if self.is_new { 1.0 } else { moment.closing(rate) };
        let (manner, pose) = (self.manner, &mut self.pose);
        // A hop that is begun is finished. The small hop more often.
        let hz = (1.8 + 1.3 * speed).min(4.0) * (0.15 / self.costume.radius_m).powf(0.4);
        let hop = self.hop + hz * lerp(0.93, 1.07, self.own / TAU) * moment.step_s;
        let is_moving = speed > 0.05 && self.is_present;
        self.hop =
            if is_moving { hop.fract() } else { hop * f32::from(self.hop > 0.0 && hop < 1.0) };
        let flight = ((self.hop - CROUCH) / (1.0 - CROUCH)).max(0.0);
        pose.hop_m = 4.0 * flight * (1.0 - flight) * self.radius_m * self.costume.bounce;
        let crouch = (PI * (self.hop / CROUCH).min(1.0)).sin();
        let hopping = self.costume.bounce.min(1.0) * (0.14 * (PI * flight).sin() - 0.24 * crouch);

        let [depth, pulse_hz] = manner.pulse;
        let pulse = (moment.angle(pulse_hz) + self.own).sin();
        let rocking = manner.sway * (moment.angle(0.5 * pulse_hz) + self.own).sin();
        let lean = 0.15 * self.velocity.clamp_length_max(1.5) + self.heading.perp() * rocking;
        let stature = if self.is_present { manner.stature + depth * pulse + hopping } else { 0.3 };
        self.spring.pull(Vec3::new(lean.x, stature - 1.0, lean.y), moment.step_s);
        let bent = self.spring.bent.clamp(Vec3::splat(-0.65), Vec3::splat(0.65));
        (pose.lean, pose.stretch) = (vec2(bent.x, bent.z), 1.0 + bent.y);
        pose.stride = pose.drift * 2.0;

        let until_blink = (moment.angle(lerp(0.2, 0.33, self.own / TAU)) + 5.0 * self.own) % TAU;
        let mut face = manner.face;
        face.x *= f32::from(until_blink > 0.22 && self.is_present);
        face.w *= 0.65 + 0.35 * pulse;
        pose.face = pose.face.lerp(face, closing(32.0));
        let arms = manner.arms * (0.8 + 0.3 * pulse) + 0.5 * (PI * flight).sin();
        pose.vigour = lerp(pose.vigour, arms.min(1.1), closing(16.0));
        let is_watching = manner.is_idle && !is_moving;
        let glance = smoothstep(-0.8, 0.0, (moment.angle(0.07) + 3.0 * self.own).sin());
        pose.attention = lerp(pose.attention, f32::from(is_watching) * glance, closing(4.0));

        // One sign shrinks away before the next grows.
        pose.sign = match pose.sign {
            Some((sign, grown)) if Some(sign) == manner.sign => {
                Some((sign, lerp(grown, 1.0, closing(10.0))))
            }
            Some((sign, grown)) if grown > 0.1 => Some((sign, lerp(grown, 0.0, closing(12.0)))),
            _ => manner.sign.map(|sign| (sign, f32::from(self.is_new))),
        };
    }
}
