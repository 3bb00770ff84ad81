//! What a creature can choose to do.

use std::borrow::Cow;
use std::rc::Rc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::stats::Columns;
use crate::{Body, Id, Name};

/// Something that creatures weigh against all else that they could do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    /// Its name.
    pub name: Name,
    /// The kinds that can do it.
    pub kinds: Vec<Name>,
    /// Stats from 0 to 1, each with a weight `w`, that multiply its score by `1 - w` at 0 and `1 + w` at 1.
    pub leanings: Vec<(Name, f32)>,
    /// Whether each decision to go on takes the new plan, as fleeing must. Otherwise the first is kept.
    pub replans: bool,
    /// If it is a whim, it comes to mind at one decision in so many. Once taken up, it keeps its score
    /// and is not considered again, which saves time.
    pub rarity: Option<u32>,
}

impl Action {
    /// One for a single kind.
    pub fn new(name: Name, kind: Name) -> Self {
        Self { name, kinds: vec![kind], leanings: Vec::new(), replans: false, rarity: None }
    }

    /// The same, with one more leaning.
    pub fn leaning(mut self, stat: Name, weight: f32) -> Self {
        self.leanings.push((stat, weight));
        self
    }

    /// The same, as a whim.
    pub fn one_in(self, rarity: u32) -> Self {
        Self { rarity: Some(rarity), ..self }
    }

    /// The same, but taking each new plan.
    pub fn replanning(self) -> Self {
        Self { replans: true, ..self }
    }
}

/// Where a plan is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// On the spot.
    Here,
    /// At a point.
    Place(Vec2),
    /// Beside an entity, wherever it goes.
    Entity(Id),
}

impl From<Vec2> for Target {
    fn from(place: Vec2) -> Self {
        Self::Place(place)
    }
}

impl From<Id> for Target {
    fn from(entity: Id) -> Self {
        Self::Entity(entity)
    }
}

/// How a creature would do an action: go to the target, spend some time there, and finish.
///
/// It is dropped if the way is blocked, the target goes, or a walk takes over two minutes. Its
/// action is then left alone for a few seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// How much it wants to: about 0.1 for idling, 0.5 for a need and 1 for its life.
    pub score: f32,
    /// What its card says.
    pub thought: Cow<'static, str>,
    /// Where.
    pub target: Target,
    /// How near is near enough, in paces.
    pub reach: f32,
    /// Its speed on the way, as a multiple of its usual one.
    pub haste: f32,
    /// How long it spends there.
    pub seconds: f32,
    /// The altitude to be at on arriving, for one that flies.
    pub altitude: f32,
}

#[allow(missing_docs, reason = "each sets the field of its name")]
impl Plan {
    /// A plan to finish at once, on the spot.
    pub fn new(score: f32, thought: impl Into<Cow<'static, str>>) -> Self {
        let (thought, target) = (thought.into(), Target::Here);
        Self { score, thought, target, reach: 0.7, haste: 1.0, seconds: 0.0, altitude: 0.0 }
    }

    pub fn target(self, target: impl Into<Target>) -> Self {
        Self { target: target.into(), ..self }
    }

    pub fn reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    pub fn haste(self, haste: f32) -> Self {
        Self { haste, ..self }
    }

    pub fn seconds(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    pub fn altitude(self, altitude: f32) -> Self {
        Self { altitude, ..self }
    }

    /// The entity that it is aimed at, if it is.
    pub fn entity(&self) -> Option<Id> {
        if let Target::Entity(id) = self.target { Some(id) } else { None }
    }

    /// The point that it is aimed at, if it is.
    pub fn place(&self) -> Option<Vec2> {
        if let Target::Place(place) = self.target { Some(place) } else { None }
    }

    pub(crate) fn is_sound(&self) -> bool {
        let place = self.place().unwrap_or_default();
        let numbers = [self.score, self.reach, self.haste, self.seconds, self.altitude];
        place.abs().max_element() < 1e6
            && place.is_finite()
            && numbers.iter().all(|n| n.abs() < 1e6)
    }
}

/// An entity as others see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    /// Which.
    pub id: Id,
    /// What it is.
    pub kind: Name,
    /// What it is doing.
    pub action: Name,
    /// Where it is.
    pub at: Vec2,
    /// How far off.
    pub distance: f32,
}

/// A creature that is making up its mind, with all that it knows to hand.
#[derive(Clone)]
pub struct Me {
    /// Which.
    pub id: Id,
    /// Its body, whose action is the one that it has been doing.
    pub body: Body,
    /// The others that it sees, in no order: the nearest 24 at most.
    pub near: Vec<Seen>,
    /// Its habitat's daylight.
    pub daylight: f32,
    /// The score of the plan in hand.
    pub(crate) resolve: Option<f32>,
    pub(crate) shunned: Name,
    pub(crate) values: Vec<f32>,
    pub(crate) columns: Rc<Columns>,
}

impl Me {
    /// One of its stats, or 0 if there is no such stat.
    #[inline]
    pub fn stat(&self, name: Name) -> f32 {
        self.columns.read(&self.values, name)
    }

    /// Whether it has a mark or a trait.
    #[inline]
    pub fn is(&self, mark: Name) -> bool {
        self.stat(mark) >= 0.5
    }

    /// Those of a kind that it sees.
    pub fn sees(&self, kind: Name) -> impl Iterator<Item = &Seen> {
        self.near.iter().filter(move |seen| seen.kind == kind)
    }

    /// The nearest of them.
    pub fn nearest(&self, kind: Name) -> Option<&Seen> {
        self.sees(kind).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

impl std::fmt::Debug for Me {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.debug_struct("Me")
            .field("id", &self.id)
            .field("body", &self.body)
            .finish_non_exhaustive()
    }
}
