//! What the game is made of, as data: beaches, modes, tides, tools and moulds.

mod beaches;
mod boulders;
mod modes;
mod moulds;
mod sun;
mod tides;
mod tools;

pub use beaches::{BEACH_SIDE_M, Beach, Coast};
pub(crate) use boulders::Boulder;
pub use modes::{Mode, SeaState};
pub use moulds::{MOULDS, Mould};
pub use sun::Sun;
pub use tides::{Grade, TIDES, Tide};
pub use tools::{FORCE, HEIGHT_M, RADIUS_M, RAMPART_HEIGHT_M, SandUse, TOOLS, Tool, ToolSpec};
