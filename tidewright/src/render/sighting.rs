//! Where everything that lives is at the moment of a frame, between two of `shorelife`'s views.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use shorelife::{Figure, View};

use crate::World;
use crate::clock::TICK_RATE;
use crate::life::{PACE_M, to_metres};

/// Nothing is animated by more than this at once, however long it has gone unwatched.
pub const LONGEST_STEP_S: f32 = 0.1;
/// Whatever goes further in one of life's ticks has been put there, and is not seen on the way.
const LONGEST_LEAP_M: f32 = 4.0;

pub struct Sighting<'v> {
    pub figure: &'v Figure,
    pub at: Vec2,
    /// In metres a second.
    pub velocity: Vec2,
    /// Above the ground.
    pub altitude_m: f32,
    /// The height of that ground, as coarsely as life knows it.
    pub floor_m: f32,
}

pub struct Moment<'v> {
    pub sightings: Vec<Sighting<'v>>,
    /// The world's time.
    pub time_s: f64,
    /// Since the last moment.
    pub step_s: f32,
}

impl<'v> Moment<'v> {
    /// The moment `lag_s` before a world's last tick. `last_s` is the time of the one before.
    pub fn of(world: &'v World, lag_s: f64, last_s: Option<f64>) -> Self {
        let views = world.life().views();
        let time_s = world.ticks() as f64 / f64::from(TICK_RATE) - lag_s;
        let share = views.share - lag_s as f32 * shorelife::TICK_RATE as f32;
        let step_s = last_s.map_or(0.0, |last_s| (time_s - last_s).abs() as f32);
        let sightings = between(views.before, views.now, share);
        Self { sightings, time_s, step_s: step_s.min(LONGEST_STEP_S) }
    }

    /// The share of the way that something closes on its goal, at this rate for each second.
    pub fn closing(&self, rate: f32) -> f32 {
        1.0 - (-rate * self.step_s).exp()
    }

    /// The angle of something that goes round so many times a second.
    pub fn angle(&self, hz: f32) -> f32 {
        TAU * (self.time_s * f64::from(hz)).fract() as f32
    }
}

/// All that is in the later view.
pub fn between<'v>(before: &'v View, now: &'v View, share: f32) -> Vec<Sighting<'v>> {
    let sighting = |figure: &'v Figure| {
        let is_near =
            |was: &&Figure| was.body.at.distance(figure.body.at) * PACE_M < LONGEST_LEAP_M;
        let (was, is) =
            (before.figure(figure.id).filter(is_near).unwrap_or(figure).body, figure.body);
        let metres =
            |of: fn(&shorelife::Body) -> f32| crate::noise::lerp(of(&was), of(&is), share) * PACE_M;
        Sighting {
            figure,
            at: to_metres(was.at.lerp(is.at, share)),
            velocity: (is.at - was.at) * PACE_M * shorelife::TICK_RATE as f32,
            altitude_m: metres(|body| body.altitude).max(0.0),
            floor_m: metres(|body| body.ground.height),
        }
    };
    now.figures.iter().map(sighting).collect()
}

/// The shortest turn that comes to the same as `angle`.
pub fn shortest(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// One that stands still at an x and z.
#[cfg(test)]
pub fn made_up(number: u32, kind: &str, at_m: Vec2) -> Figure {
    let body = shorelife::Body {
        kind: kind.parse().unwrap(),
        at: crate::life::to_paces(at_m),
        heading: Vec2::X,
        altitude: 0.0,
        pace: 0.0,
        rise: 0.0,
        ground: shorelife::Ground::default(),
        action: shorelife::Name::NONE,
        has_arrived: true,
        is_gone: false,
    };
    let id = shorelife::Id::from_bits(1 << 32 | u64::from(number)).unwrap();
    Figure { id, body, colour: [0.1, 0.6, 0.8], size: 1.0, form: [0; 3], marks: Vec::new() }
}
