//! What can go wrong.

use serde::{Deserialize, Serialize};

use crate::Name;

/// Why a world could not be made, restored or changed. The world is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its own documentation")]
pub enum Error {
    #[error("`{0}` is not a name: one is up to 16 letters, digits, - and _")]
    BadName(String),
    #[error("there is no {what} called `{name}`")]
    Unknown { what: &'static str, name: Name },
    #[error("the module `{module}` needs `{needs}`, which is not installed")]
    Requires { module: Name, needs: Name },
    #[error("the module `{module}` adds the {what} `{name}`, but there is one already")]
    Taken { module: Name, what: &'static str, name: Name },
    #[error("the module `{module}` is version {offered}, but the world has version {held}")]
    Older { module: Name, offered: u32, held: u32 },
    #[error("the module `{module}` cannot take over its data: {cause}")]
    Migration { module: Name, cause: Fault },
    #[error("`{key}` must be {wanted}, not {found}")]
    BadSetting { key: Name, wanted: String, found: String },
    #[error("a habitat's side must be from {least} to {most} paces, not {found}")]
    HabitatSize { found: f32, least: f32, most: f32 },
    #[error("the snapshot is of format {found}, and this version reads up to {known}")]
    NewerSnapshot { found: u32, known: u32 },
    #[error("the snapshot is damaged: {0}")]
    BadSnapshot(String),
    #[error("the module `{0}` is a script, and this build has no `scripts` feature")]
    NoScripts(Name),
    #[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
    Script { file: String, line: Option<usize>, cause: String },
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// A failure in a module's code. Five in a hundred ticks switch the module off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl From<serde_json::Error> for Fault {
    fn from(cause: serde_json::Error) -> Self {
        Self(cause.to_string())
    }
}

/// Why a module did not carry out a command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its own documentation")]
pub enum Refusal {
    #[error("not for another {seconds} s")]
    TooSoon { seconds: u32 },
    #[error("that creature is no longer here")]
    Gone,
    #[error("{what}: at most {limit}, not {found}")]
    TooMany { what: String, found: u32, limit: u32 },
    #[error("{0}")]
    Invalid(String),
    /// This one counts against the module.
    #[error(transparent)]
    Failed(#[from] Fault),
}
