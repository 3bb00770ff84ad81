//! Scores the engine crates against reference physics data.
//!
//! Each crate has one program under `src/bin`, which takes the data folder and a folder for plots.

mod plot;
mod score;
mod table;

pub use plot::{Plot, Series};
pub use score::{Folders, Scorecard};
pub use table::Table;
