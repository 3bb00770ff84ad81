//! Keeps an actor, and a spot on the GPU, for each living thing from when it comes until it has faded.

use std::collections::HashMap;

use glam::{IVec2, Vec2};
use shorelife::Id;

use super::actor::Actor;
use super::role::{Goal, Playbill};
use crate::render::Shot;
use crate::render::sighting::Moment;

/// Past this, newcomers are not drawn until others have gone.
pub const MOST_ACTORS: usize = 2048;
/// The side of the squares in which glims make room for each other.
const SQUARE_M: f32 = 0.8;
/// In a crush, each minds only so many of the others in each square.
const MOST_NEIGHBOURS: usize = 12;

#[derive(Default)]
pub struct Troupe {
    /// By spot.
    pub actors: Vec<Option<Actor>>,
    spots: HashMap<Id, usize>,
    free: Vec<usize>,
}

impl Troupe {
    /// Moves everyone on to `moment`, and adds a goal for each spot.
    pub fn follow(&mut self, moment: &Moment, goals: &mut Vec<Goal>) {
        // Those who are there at the first look do not spring into being.
        let is_first = self.actors.is_empty();
        self.actors.iter_mut().flatten().for_each(|actor| actor.is_present = false);
        for seen in moment.sightings.iter().filter(|seen| Actor::plays(seen)) {
            let spot = self.spots.get(&seen.figure.id).copied();
            if let Some(spot) = spot.or_else(|| self.admit(seen.figure.id)) {
                self.actors[spot].get_or_insert_with(|| Actor::new(seen, is_first)).heed(seen);
            }
        }
        self.make_room();
        for (spot, place) in self.actors.iter_mut().enumerate() {
            goals.push(place.as_mut().map_or_else(Goal::default, |actor| actor.advance(moment)));
            if let Some(actor) = place.take_if(|actor| actor.has_faded()) {
                self.spots.remove(&actor.id);
                self.free.push(spot);
            }
        }
    }

    pub fn bill(&self, shot: &Shot, playbill: &mut Playbill) {
        for (spot, actor) in (0..).zip(&self.actors) {
            actor.iter().for_each(|actor| actor.bill(spot, shot, playbill));
        }
    }

    fn admit(&mut self, id: Id) -> Option<usize> {
        if self.free.is_empty() && self.actors.len() < MOST_ACTORS {
            self.free.push(self.actors.len());
            self.actors.push(None);
        }
        self.free.pop().inspect(|&spot| _ = self.spots.insert(id, spot))
    }

    /// Life lets glims stand in one place. Drawn, they shoulder each other aside.
    fn make_room(&mut self) {
        let square = |at: Vec2| (at / SQUARE_M).floor().as_ivec2();
        let mut squares: HashMap<IVec2, Vec<(Id, Vec2, f32)>> = HashMap::new();
        for actor in self.actors.iter().flatten().filter(|actor| actor.jostles()) {
            let crowd = squares.entry(square(actor.place())).or_default();
            if crowd.len() < MOST_NEIGHBOURS {
                crowd.push((actor.id, actor.place(), actor.radius_m));
            }
        }
        for actor in self.actors.iter_mut().flatten().filter(|actor| actor.jostles()) {
            let corner = square(actor.place() - 0.5 * SQUARE_M);
            let near = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
            let others = near.iter().filter_map(|&step| squares.get(&(corner + step))).flatten();
            let push = |&(_, at, radius_m): &(Id, Vec2, f32)| {
                let away = actor.place() - at;
                let overlap_m = (1.15 * (actor.radius_m + radius_m) - away.length()).max(0.0);
                away.normalize_or(Vec2::from_angle(actor.own)) * overlap_m
            };
            actor.push = others.filter(|other| other.0 != actor.id).map(push).sum();
        }
    }
}
