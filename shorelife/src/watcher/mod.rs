//! What somebody who watches can do, and what they are told.
//!
//! A [`Wish`] goes in as a [`Command`]. What comes out is each module's own state, which
//! [`World::module`](crate::World::module) gives, and which serialises.
//!
//! ```
//! use shorelife::watcher::{Chronicle, Wish};
//! use shorelife::{Island, World, standard_modules};
//!
//! let mut world = World::new(1, Box::new(Island::sized(1, 64)?), &standard_modules())?;
//! world.tick();
//! let treat = Wish::Treat { at: world.view().figures[0].body.at }.into();
//! world.command(&treat)?;
//! assert_eq!(world.command(&treat).unwrap_err().to_string(), "not for another 60 s");
//! for entry in world.module::<Chronicle>().unwrap().entries() {
//!     println!("{entry}");
//! }
//! # Ok::<(), shorelife::Error>(())
//! ```

mod adoption;
mod chronicle;
mod designer;
mod director;
mod encyclopedia;
mod limits;
mod pokes;
mod pranks;
mod shared_tide;
mod tides;
mod treats;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use self::adoption::{ADOPTED, Adoption, Notice, Pet};
pub use self::chronicle::{Chronicle, Entry};
pub use self::designer::{Design, Designer, Offer};
pub use self::director::{Director, Moment};
pub use self::encyclopedia::{Article, Encyclopedia, character};
pub use self::limits::{Cooldown, LONGEST_NAME};
pub use self::pokes::{POKED, Pokes};
pub use self::pranks::{Prank, Pranks};
pub use self::shared_tide::{FILLS_TIDE, SharedTide};
pub use self::tides::Tides;
pub use self::treats::{TREAT, Treats};
use crate::{Blueprint, Command, Id, name};

/// All that a watcher can ask. Each is the command of its name, whose arguments are its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the fields are plain")]
pub enum Wish {
    /// Drops [treats](Treats).
    Treat { at: Vec2 },
    /// [Pokes] a glim.
    Poke { glim: Id },
    /// [Adopts](Adoption) a glim, or renames one that is adopted.
    Adopt { glim: Id, name: String },
    /// Ends an adoption.
    Release { glim: Id },
    /// Plays a [prank](Pranks) on the glims about a point.
    Prank { prank: Prank, at: Vec2 },
    /// Has a [new species](Designer) land.
    Design(Design),
}

impl From<Wish> for Command {
    fn from(wish: Wish) -> Self {
        match wish {
            Wish::Treat { at } => Self::new(treats::TREAT, json!({ "at": at })),
            Wish::Poke { glim } => Self::new(name!("poke"), json!({ "glim": glim })),
            Wish::Adopt { glim, name } => {
                Self::new(name!("adopt"), json!({ "glim": glim, "name": name }))
            }
            Wish::Release { glim } => Self::new(name!("release"), json!({ "glim": glim })),
            Wish::Prank { prank, at } => {
                Self::new(name!("prank"), json!({ "prank": prank, "at": at }))
            }
            Wish::Design(design) => Self::new(name!("design"), design),
        }
    }
}

/// The arguments of a command that takes only a glim.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Whom {
    glim: Id,
}

/// Every one of the watcher's modules.
pub fn modules() -> Vec<Blueprint> {
    vec![
        Blueprint::of::<Treats>(),
        Blueprint::of::<Pokes>(),
        Blueprint::of::<Adoption>(),
        Blueprint::of::<Pranks>(),
        Blueprint::of::<Designer>(),
        Blueprint::of::<SharedTide>(),
        Blueprint::of::<Tides>(),
        Blueprint::of::<Director>(),
        Blueprint::of::<Chronicle>(),
        Blueprint::of::<Encyclopedia>(),
    ]
}
