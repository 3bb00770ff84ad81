//! Adopting a glim, renaming it, or letting it go.

use egui::{Context, vec2};
use shorelife::watcher::{Adoption, LONGEST_NAME, Wish};

use super::portrait;
use crate::play::app::Shell;
use crate::play::ui::*;
use crate::play::{Play, Screen};

/// Opens it for the glim whose card is open.
pub fn open(shell: &mut Shell, play: &mut Play) {
    let (Some(card), Some(adoption)) = (play.card(), play.shore().module::<Adoption>()) else {
        return;
    };
    if !adoption.has(card.id) && adoption.pets().len() >= Adoption::MOST {
        play.watch.refusal = Some("You have three already. Let one go first, under Rename.".into());
        return;
    }
    play.watch.name.clear();
    shell.open(Screen::Naming);
}

pub fn show(context: &Context, shell: &mut Shell, play: &mut Play) {
    let Some(card) = play.card() else { return shell.back() };
    let (glim, look) = (card.id, &card.look);
    let is_adopted = play.shore().module::<Adoption>().is_some_and(|it| it.has(glim));
    let is_done = shore(context, "naming", |ui| {
        let (_, room) = ui.allocate_space(vec2(120.0, 120.0));
        let time_s = Manner::of(ui).screen_s * f32::from(!Manner::of(ui).is_motion_reduced);
        portrait::paint(
            ui.painter(),
            (room.center(), 120.0),
            (look.colour, look.form),
            1.0,
            time_s,
        );
        prose(ui, if is_adopted { "A new name" } else { "Adopt a glim" }, serif(44.0), INK);
        let about = "You can adopt three. You will hear of all that befalls them.";
        prose(ui, about, italic(19.0), FAINT);
        ui.add_space(8.0);
        let room = (ui.available_width(), LONGEST_NAME);
        let field = name_field(ui, &mut play.watch.name, &look.name, room);
        let is_entered = is_entered(&field);
        first(field);
        let typed = play.watch.name.trim();
        let name = if typed.is_empty() { &look.name } else { typed }.to_owned();
        let confirm = format!("{} {name}", if is_adopted { "Call it" } else { "Adopt" });
        if chief_button(ui, &confirm).clicked() || is_entered {
            return play.wish(Wish::Adopt { glim, name });
        } else if is_adopted && button(ui, "Let it go").clicked() {
            return play.wish(Wish::Release { glim });
        }
        button(ui, "Back").clicked()
    });
    if is_done {
        shell.back();
    }
}
