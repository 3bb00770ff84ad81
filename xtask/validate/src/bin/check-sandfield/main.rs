//! Scores `sandfield` against exact shallow-water solutions, laboratory run-up and granular data.

#[path = "../../../../../sandfield/examples/common/channel.rs"]
mod channel;
mod exact;
mod granular;
mod runup;

use validate::{Folders, Scorecard};

fn main() -> anyhow::Result<()> {
    let folders = Folders::from_args()?;
    let mut card = Scorecard::new("sandfield");
    exact::score(&folders, &mut card)?;
    runup::score(&folders, &mut card)?;
    granular::score(&folders, &mut card)?;
    card.finish()
}
