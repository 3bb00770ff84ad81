//! What the game is made of, as data: beaches, modes, tides, tools, moulds and toys.

mod beaches;
mod boulders;
mod coast;
mod inlay;
mod living_tide;
mod modes;
mod moulds;
mod objectives;
pub mod story;
mod stream;
mod sun;
mod tides;
mod tools;
mod toys;

pub use beaches::{BEACH_SIDE_M, Beach};
pub(crate) use boulders::Boulder;
pub use coast::Coast;
pub use living_tide::LivingTide;
pub use modes::{Mode, Pace, SeaState};
pub use moulds::{MOULDS, Merlons, Mould, TooManyMerlons};
pub use objectives::{Counts, Objective, Progress, Tally};
pub use stream::Stream;
pub use sun::Sun;
pub use tides::{TIDES, Tide, Verdict};
pub use tools::{FORCE, HEIGHT_M, RADIUS_M, RAMPART_HEIGHT_M, SandUse, TOOLS, Tool, ToolSpec};
pub use toys::{MOST_TOYS, Stance, TOY_SIZE_M, TOYS, Toy, ToySpec};
