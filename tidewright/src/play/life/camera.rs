//! The camera in other hands than the player's: following a glim, or flown by the director.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};
use shorelife::Id;
use shorelife::watcher::{Adoption, Director};
use shorelife::words::GLIM;

use super::flight::{DISTANCE_M, Flight};
use crate::camera::Orbit;
use crate::life::to_metres;
use crate::play::Play;

/// While nothing happens, the director stays with one glim for so long.
const QUIET_S: f32 = 16.0;
/// Nothing calls it away in this part of that time: it is under way, and has not yet had its look.
const COMMITTED_S: Range<f32> = 0.7..5.0;

/// What leads the camera.
#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    Chosen,
    Director,
    /// A point of the shore.
    Place(Vec2),
}

/// What the director is showing.
pub struct Shot {
    /// The tick of its moment, or of its beginning if all is quiet.
    tick: u64,
    subject: Option<Id>,
    at: Vec2,
    pub why: String,
    pub is_quiet: bool,
}

#[derive(Default)]
pub struct Camera {
    lead: Option<Lead>,
    flight: Option<Flight>,
    shot: Option<Shot>,
    /// Where it was last put. Any difference is the player's doing.
    put: Option<Orbit>,
}

impl Camera {
    pub fn lead(&self) -> Option<Lead> {
        self.lead
    }

    pub fn shot(&self) -> Option<&Shot> {
        self.shot.as_ref()
    }

    pub fn take(&mut self, lead: Lead) {
        *self = Self { lead: Some(lead), ..Self::default() };
    }

    /// Gives the camera back to the player, if this is what leads it.
    pub fn leave(&mut self, lead: Lead) {
        if self.lead == Some(lead) {
            *self = Self::default();
        }
    }

    pub fn toggle(&mut self, lead: Lead) {
        if self.lead == Some(lead) { self.leave(lead) } else { self.take(lead) }
    }

    /// One may go round a glim that is followed, or nearer to it, without losing it.
    fn is_overruled(&self, orbit: Orbit) -> bool {
        let is_following =
            self.lead == Some(Lead::Chosen) && self.flight.as_ref().is_some_and(Flight::has_landed);
        self.put.is_some_and(|put| match is_following {
            true => put.target != orbit.target && put.distance_m == orbit.distance_m,
            false => put != orbit,
        })
    }
}

impl Play {
    /// Moves the camera after whatever leads it, unless the player has moved it.
    pub(in crate::play) fn lead_camera(&mut self, seconds: f32) {
        let (present, lift_m) = self.steering.goal();
        if self.watch.camera.is_overruled(present) {
            self.watch.camera = Camera::default();
        }
        let on_ground = |play: &Self, at| {
            let point = to_metres(at);
            point.extend(play.world.life().ground_m(point).max(play.world.sea().level_m)).xzy()
        };
        let place = match self.watch.camera.lead {
            // Hours go by in seconds then.
            _ if self.world.life().absence().is_some() => None,
            None => None,
            Some(Lead::Chosen) => self.watch.chosen.and_then(|glim| self.place_of(glim)),
            Some(Lead::Place(at)) => Some(on_ground(self, at)),
            Some(Lead::Director) => {
                self.direct();
                self.watch.camera.shot().map(|&Shot { subject, at, .. }| {
                    subject.and_then(|id| self.place_of(id)).unwrap_or(on_ground(self, at))
                })
            }
        };
        let Some(place) = place else { return };
        let usual = Orbit { target: place.xz(), ..present };
        let usual_m = usual.ends(self.world.coast(), self.world.sea().level_m, 0.0)[1].y;
        let to = place.with_y(place.y - usual_m);
        let mut flight = self.watch.camera.flight.take().unwrap_or_else(|| {
            let pitch = self.clear_pitch(place, present.ahead());
            Flight::new((present, lift_m), to, pitch, self.settings.reduced_motion)
        });
        let (orbit, lift_m) = flight.advance(present, to, seconds);
        self.steering.head_for(orbit, lift_m);
        let camera = &mut self.watch.camera;
        (camera.flight, camera.put) = (Some(flight), Some(self.steering.goal().0));
    }

    /// The lowest pitch from which no sand hides a place.
    fn clear_pitch(&self, place: Vec3, ahead: Vec2) -> f32 {
        let needed = |step: u8| {
            let run_m = DISTANCE_M * f32::from(step) / 12.0;
            let rise_m = self.world.life().ground_m(place.xz() - ahead * run_m) - place.y;
            rise_m.atan2(run_m).to_degrees() + 12.0
        };
        (1..=12).map(needed).fold(24.0, f32::max).min(75.0)
    }

    /// Takes up the director's moment if it is new. Between moments, it looks in on someone.
    fn direct(&mut self) {
        let (shore, shot) = (self.world.life().shore(), self.watch.camera.shot.as_ref());
        let age_s = shot.map(|shot| shorelife::seconds(shore.ticks().abs_diff(shot.tick)));
        let quiet_s = age_s.filter(|_| shot.is_some_and(|shot| shot.is_quiet));
        let next = match shore.module::<Director>().and_then(Director::moment) {
            _ if quiet_s.is_some_and(|quiet_s| COMMITTED_S.contains(&quiet_s)) => None,
            Some(moment) if shot.is_some_and(|it| !it.is_quiet && it.tick == moment.tick) => None,
            Some(moment) => Some(Shot {
                tick: moment.tick,
                subject: moment.subject,
                at: moment.at,
                why: moment.why.clone(),
                is_quiet: false,
            }),
            None if quiet_s.is_some_and(|quiet_s| quiet_s < QUIET_S) => None,
            None => quiet_shot(shore, shot.and_then(|shot| shot.subject)),
        };
        let camera = &mut self.watch.camera;
        if next.is_some() {
            (camera.shot, camera.flight) = (next, None);
        }
        // If its subject dies, the camera stays where it was last seen.
        if let Some(shot) = &mut camera.shot {
            let body = shot.subject.and_then(|id| shore.context().body(id));
            shot.at = body.map_or(shot.at, |body| body.at);
        }
    }
}

/// Any glim but the last, and as often as not an adopted one.
fn quiet_shot(shore: &shorelife::World, last: Option<Id>) -> Option<Shot> {
    let mut random = shorelife::Random::new(shore.ticks());
    let pets = shore.module::<Adoption>().map_or(&[][..], Adoption::pets);
    let pets: Vec<_> = pets.iter().map(|pet| pet.glim).filter(|&it| Some(it) != last).collect();
    let mut others = shore.context().all(GLIM).to_vec();
    others.retain(|&glim| Some(glim) != last);
    let pet = random.pick(&pets).filter(|_| random.chance(0.5));
    let card = shore.card(pet.or(random.pick(&others)).or(last)?)?;
    let why = format!("{}: “{}”", card.look.name, card.thought);
    Some(Shot {
        tick: shore.ticks(),
        subject: Some(card.id),
        at: card.body.at,
        why,
        is_quiet: true,
    })
}
