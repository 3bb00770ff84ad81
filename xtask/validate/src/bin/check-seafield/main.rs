//! Scores `seafield` against wave theory and flume measurements, and at its seam with `sandfield`.

mod edge;
mod flumes;
mod gauge;
mod theory;

use anyhow::Result;
use validate::{Folders, Scorecard};

fn main() -> Result<()> {
    let folders = Folders::from_args()?;
    let mut card = Scorecard::new("seafield");
    theory::shoaling(&folders, &mut card)?;
    theory::refraction(&folders, &mut card)?;
    flumes::hansen_svendsen(&folders, &mut card)?;
    flumes::ting_kirby(&folders, &mut card)?;
    edge::reflection(&folders, &mut card)?;
    card.finish()
}
