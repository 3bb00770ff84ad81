//! What modules tell each other.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Id, Name, name};

/// Sent by [`Context::kill`](crate::Context::kill). The label is the cause.
pub const DIED: Name = name!("died");
/// A module has been installed or upgraded. The label is its id.
pub const INSTALLED: Name = name!("installed");
/// A module has failed too often. The label is its id.
pub const SWITCHED_OFF: Name = name!("switched-off");
/// A tide has come. The label is its name.
pub const TIDE: Name = name!("tide");
/// Sent by [`Context::raise_ground`](crate::Context::raise_ground). The value is the radius.
pub const NEW_GROUND: Name = name!("new-ground");

/// Something that has happened. Listeners hear it before the tick ends, while any entity that it
/// names is still there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Event {
    /// What sort of thing.
    pub kind: Name,
    /// When. The world fills it in.
    pub tick: u64,
    /// Which module told of it. The world fills it in.
    pub module: Name,
    /// Whom it is about.
    pub subject: Option<Id>,
    /// Who else took part.
    pub other: Option<Id>,
    /// And who else, such as a second parent.
    pub third: Option<Id>,
    /// Where. Unless it is given, the world fills in the subject's place.
    pub at: Option<Vec2>,
    /// A word that its kind gives a meaning to, such as a food or a cause.
    pub label: Name,
    /// Likewise, a number.
    pub value: f32,
    /// Likewise, anything more.
    pub details: Value,
    /// A sentence for people, if it is worth one.
    pub text: String,
    /// How much so: 0.1 is everyday, 0.5 notable and 1 historic.
    pub interest: f32,
}

#[allow(missing_docs, reason = "each sets the field of its name")]
impl Event {
    /// One with nothing but its kind.
    pub fn new(kind: Name) -> Self {
        Self { kind, ..Self::default() }
    }

    /// One with a subject.
    pub fn about(kind: Name, subject: Id) -> Self {
        Self { subject: Some(subject), ..Self::new(kind) }
    }

    pub fn other(self, other: Id) -> Self {
        Self { other: Some(other), ..self }
    }

    pub fn at(self, at: Vec2) -> Self {
        Self { at: Some(at), ..self }
    }

    pub fn label(self, label: Name) -> Self {
        Self { label, ..self }
    }

    pub fn value(self, value: f32) -> Self {
        Self { value, ..self }
    }

    /// Sets its interest and its text.
    pub fn told(self, interest: f32, text: impl Into<String>) -> Self {
        Self { interest, text: text.into(), ..self }
    }
}
