//! Times whole frames: `tidewright bench`.

mod played;
mod scripted;
mod timings;

use self::scripted::Shore;
use crate::Result;
use crate::cli::Bench;

#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// A beach with no interface over it.
    Scripted(Shore),
    /// The whole game: its launch, and then a player who builds, undoes and is autosaved.
    Building,
}

pub const SCENES: [(&str, Scene); 4] = [
    ("low-water", Scene::Scripted(Shore::LowWater)),
    ("flood", Scene::Scripted(Shore::Flood)),
    ("lanterns", Scene::Scripted(Shore::Lanterns)),
    ("building", Scene::Building),
];

pub fn run(options: &Bench) -> Result<()> {
    options.png.iter().try_for_each(|file| super::check_folder(file))?;
    let timings = match options.scene {
        Scene::Scripted(shore) => scripted::run(shore, options)?,
        Scene::Building => played::run(options)?,
    };
    super::print(&timings, options.json)
}
