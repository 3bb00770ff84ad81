//! Games written down, to be played again. `docs/saves.md` describes them.

mod recording;
mod tape;
mod timelapse;

pub use self::recording::Recording;
pub(crate) use self::tape::check_command;
pub use self::tape::{Cue, Head, Tape};
pub use self::timelapse::Timelapse;

/// The version of the rules and the solvers. It rises whenever the same commands would give another
/// hash, so that an older replay can be known for what it is.
pub const PHYSICS: u32 = 1;

/// What to tell someone who plays commands that were recorded under `physics`, if anything.
pub fn caveat(physics: u32) -> Option<String> {
    (physics != PHYSICS).then(|| {
        format!(
            "This was recorded under version {physics} of the physics, and this game has version \
             {PHYSICS}: the outcome may differ."
        )
    })
}
