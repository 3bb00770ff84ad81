//! Offers a beach on a picture that was dropped on the window.

use egui::Context;

use super::menu;
use crate::content::Mode;
use crate::heightmap::Heightmap;
use crate::play::app::{Request, Shell};
use crate::play::ui::*;
use crate::world::Setup;

pub fn show(context: &Context, shell: &mut Shell, map: Heightmap) {
    shore(context, "ground", |ui| {
        say(ui, "New ground", serif(44.0), INK);
        let about = "Your picture can be a beach. What is bright stands high, what is dark lies \
                     low, and the sea comes from its bottom edge.";
        prose(ui, about, italic(18.0), FAINT);
        ripple(ui, 96.0);
        ui.add_space(8.0);
        menu::warn_of_loss(ui, shell);
        for mode in [Mode::SlackWater, Mode::EndlessSand, Mode::LivingShore] {
            let [name, about, _] = menu::words(mode);
            if first(menu_item(ui, name, about)).clicked() {
                let setup = Setup { mode, heightmap: Some(map), ..Setup::default() };
                shell.request = Some(Request::Start(setup));
            }
        }
        ui.add_space(8.0);
        if button(ui, "Back").clicked() {
            shell.back();
        }
    });
}
