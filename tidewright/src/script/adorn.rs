//! The steps that use Adorn.

use glam::Vec2;

use super::fields::{Read, Table};
use super::read::{DEGREES, ON_THE_BEACH};
use crate::command::{Adorning, Milli};
use crate::content::{TOY_SIZE_M, TOYS};
use crate::world::Adornment;

/// What a script does with Adorn. It names a toy that is on the beach by a point near it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AdornStep {
    /// Sets a new toy down.
    Place(Adorning),
    /// Picks a toy up, and stands it somewhere else.
    Move {
        /// Where it is.
        from: Vec2,
        /// Where it goes.
        to: Vec2,
        /// Degrees about the vertical, if they are to change.
        turn: Option<Milli>,
    },
    /// Takes a toy away.
    Remove(Vec2),
}

impl AdornStep {
    pub(super) fn read(table: &Table, middle: Vec2) -> Read<Self> {
        let point = |key| table.read(key, |value| value.point(ON_THE_BEACH));
        if let Some(near) = point("remove")? {
            table.allow("a step that removes a toy", &["use", "remove"])?;
            return Ok(Self::Remove(near));
        }
        let turn = table.number("turn", DEGREES)?.map(Milli::from);
        if let Some(from) = point("from")? {
            table.allow("a step that moves a toy", &["use", "from", "at", "turn"])?;
            return Ok(Self::Move { from, to: point("at")?.unwrap_or(from), turn });
        }
        table.allow("an Adorn step", &["use", "toy", "at", "size", "turn", "from", "remove"])?;
        let mut shelf = TOYS.each_ref().map(|spec| (spec.name, spec)).to_vec();
        shelf.extend([("boat", &TOYS[5]), ("pail & spade", &TOYS[4])]);
        let spec = table.read("toy", |value| value.choice("toy", &shelf))?.unwrap_or(&TOYS[0]);
        Ok(Self::Place(Adorning::Place {
            toy: spec.toy,
            at: point("at")?.unwrap_or(middle).into(),
            size: table.number("size", TOY_SIZE_M)?.unwrap_or(spec.size_m).into(),
            turn: turn.unwrap_or_default(),
        }))
    }

    /// What it comes to among `toys`: nothing, if the toy that it wants is not there.
    pub(crate) fn among(self, toys: &[Adornment]) -> Option<Adorning> {
        match self {
            Self::Place(adorning) => Some(adorning),
            Self::Move { from, to, turn } => {
                Adornment::nearest(toys, from).map(|toy| Adorning::Move {
                    slot: toy.slot,
                    to: to.into(),
                    turn: turn.unwrap_or(toy.turn.into()),
                })
            }
            Self::Remove(near) => {
                Adornment::nearest(toys, near).map(|toy| Adorning::Remove { slot: toy.slot })
            }
        }
    }
}
