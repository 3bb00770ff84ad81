//! Exports the beach in hand, to the pictures folder.

use egui::Ui;
use web_time::UNIX_EPOCH;

use super::{Outcome, Saves, Wish, state_of};
use crate::export::Format;
use crate::play::Play;
use crate::play::ui::buttons;
use crate::{Error, Result, save, settings};

pub fn offer(ui: &mut Ui, saves: &mut Saves) {
    let formats = [
        ("Export a heightmap (PNG)", Format::Png),
        ("Export a model (glTF)", Format::Glb),
        ("Export for printing (STL)", Format::Stl),
    ];
    if let Some(format) = buttons(ui, &formats) {
        saves.wish = Some(Wish::Export(format));
    }
    ui.add_space(8.0);
}

impl Saves {
    pub fn export_beach(&mut self, play: &mut Play, format: Format) -> Result<()> {
        let folder = settings::pictures();
        let now = UNIX_EPOCH.elapsed().unwrap_or_default();
        let file = folder.join(format!("beach-{}.{}", now.as_secs(), format.extension()));
        self.queue(Some(play.capture()?), move |capture| {
            let written = state_of(capture).and_then(|state| {
                std::fs::create_dir_all(&folder)
                    .and_then(|()| save::write_whole(&file, &format.encode(state.sand())))
                    .map_err(|cause| Error::Write { file: file.clone(), cause })
            });
            vec![match written {
                Ok(()) => Outcome::News(format!("Saved as {}", file.display())),
                Err(cause) => Outcome::Fault(format!("Not exported: {cause}")),
            }]
        });
        Ok(())
    }
}
