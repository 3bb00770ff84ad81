//! The tally of a named tick, which may still be on its way back from the GPU.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::Answer;
use crate::content::Tally;

enum State {
    Asked(Answer<Tally>),
    Known(Tally),
}

/// Copies share the answer, so one that was taken with a snapshot is known by the time that is.
#[derive(Clone)]
pub(super) struct Count(Rc<RefCell<State>>);

impl Count {
    pub fn asked(answer: Answer<Tally>) -> Self {
        Self(Rc::new(RefCell::new(State::Asked(answer))))
    }

    pub fn known(tally: Tally) -> Self {
        Self(Rc::new(RefCell::new(State::Known(tally))))
    }

    /// The tally, if it has come. It never does from a device that has failed, which says so itself.
    pub fn get(&self) -> Option<Tally> {
        let mut state = self.0.borrow_mut();
        let tally = match &mut *state {
            State::Asked(answer) => answer.try_take().ok()??,
            State::Known(tally) => *tally,
        };
        *state = State::Known(tally);
        Some(tally)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.get().ok_or_else(|| ser::Error::custom("a count has not come back"))?.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Tally::deserialize(from).map(Self::known)
    }
}
