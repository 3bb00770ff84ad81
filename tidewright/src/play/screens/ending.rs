//! What is said when the ninth tide has been passed.

use egui::Context;

use super::{Screen, tides};
use crate::content::Mode;
use crate::content::story::ENDING;
use crate::play::Play;
use crate::play::app::{Request, Shell};
use crate::play::ui::*;
use crate::world::Setup;

/// When each paragraph appears, and then the grades.
const ARRIVALS_S: [f32; ENDING.len() + 1] = [0.5, 3.0, 9.5, 13.5, 15.0];

pub fn show(context: &Context, shell: &mut Shell, play: &Play) {
    let verdicts = play.world.verdicts();
    shore(context, "ending", |ui| {
        // A click or a key brings all of it at once.
        let is_hurried =
            ui.input(|input| input.pointer.any_click() || input.key_pressed(egui::Key::Enter));
        let (manner, read_s) = (Manner::of(ui), shell.pages.ending_s);
        let manner = Manner { screen_s: manner.screen_s.max(read_s), ..manner };
        shell.pages.ending_s =
            if is_hurried && manner.screen_s > 0.5 { f32::MAX } else { manner.screen_s };
        for (paragraph, after_s) in ENDING.into_iter().zip(ARRIVALS_S) {
            prose(ui, paragraph, italic(22.0), INK.gamma_multiply(manner.arrived(after_s)));
            ui.add_space(8.0);
        }
        let arrived = manner.arrived(ARRIVALS_S[ENDING.len()]);
        ui.multiply_opacity(arrived);
        ripple(ui, 96.0);
        let verdict = |number| verdicts.iter().find(|verdict| verdict.number == number);
        tides::novena(ui, None, |number| verdict(number).map(|verdict| verdict.grade));
        let total: f32 = verdicts.iter().map(|verdict| verdict.remembrance).sum();
        figure(ui, "Remembrance, all told", &format!("{total:.0}"));
        ui.add_space(8.0);
        if arrived == 0.0 {
            ui.disable();
        }
        if chief_button(ui, "Photograph it").clicked() {
            shell.open(Screen::Photo);
        }
        // A new seed moves the rocks and the waves.
        let seed = play.world.setup().seed.wrapping_add(1);
        let again = Request::Start(Setup { mode: Mode::Novena, seed, ..Setup::default() });
        shell.request =
            buttons(ui, &[("Another morning", again), ("Menu", Request::Menu)]).or(shell.request);
    });
}
