//! Exports the beach in hand, to the pictures folder.

use egui::Ui;
use web_time::UNIX_EPOCH;

use super::viewer::delivered;
use super::{Outcome, Saves, Wish, state_of};
use crate::export::Format;
use crate::play::Play;
use crate::play::ui::buttons;
use crate::save::Save;
use crate::{Result, settings};

pub fn offer(ui: &mut Ui, saves: &mut Saves) {
    let formats = [
        ("Export a heightmap (PNG)", Some(Format::Png)),
        ("Export a model (glTF)", Some(Format::Glb)),
        ("Export for printing (STL)", Some(Format::Stl)),
        ("Download the save", None),
    ];
    // Elsewhere, saves are files already.
    if let Some(format) = buttons(ui, &formats[..if crate::IS_IN_BROWSER { 4 } else { 3 }]) {
        saves.wish = Some(Wish::Export(format));
    }
    ui.add_space(8.0);
}

impl Saves {
    /// Hands the player the beach in a `format`, or with none as a save.
    pub fn export_beach(&mut self, play: &mut Play, format: Option<Format>) -> Result<()> {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default();
        let name = format!("beach-{}.{}", now.as_secs(), format.map_or("tide", Format::extension));
        let file = settings::pictures().join(name);
        let (name, camera) = (self.game.name.clone(), play.orbit());
        self.queue(Some(play.capture()?), move |capture| {
            let bytes = state_of(capture).map(|state| match format {
                Some(format) => format.encode(state.sand()),
                None => Save::new(&name, state, &camera).to_bytes(),
            });
            vec![match bytes {
                Ok(bytes) => delivered(&file, &bytes),
                Err(cause) => Outcome::Fault(format!("Not exported: {cause}")),
            }]
        });
        Ok(())
    }
}
