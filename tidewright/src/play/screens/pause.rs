//! The game stands still.

use egui::Context;

use super::{Screen, menu, tides};
use crate::Command;
use crate::play::Play;
use crate::play::app::{Request, Shell};
use crate::play::saves::Wish;
use crate::play::ui::*;
use crate::world::Phase;

pub fn show(context: &Context, shell: &mut Shell, Play { world, queued, .. }: &mut Play) {
    shore(context, "pause", |ui| {
        let (tide, phase) = (world.tide(), world.phase());
        let named = format!("Tide {}  ·  {}", tides::numeral(tide.number), tide.name);
        eyebrow(ui, if phase == Phase::Untimed { menu::mode_name(world.mode()) } else { &named });
        say(ui, "The sea can wait", serif(44.0), INK);
        ripple(ui, 96.0);
        ui.add_space(6.0);
        if chief_button(ui, "Play on").clicked() {
            shell.back();
        }
        ui.add_space(6.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let can_retry = !matches!(phase, Phase::Untimed | Phase::Briefing);
        if shell.saves.has_library() && menu_item(ui, "Save or load", "").clicked() {
            shell.open(Screen::Saves);
        }
        if menu_item(ui, "Watch the replay", "").clicked() {
            shell.saves.wish = Some(Wish::Watch(None));
        }
        let cost = "They stay for good, and bring their tide";
        if phase == Phase::Untimed
            && !world.life().has_glims()
            && menu_item(ui, "Invite the glims", cost).clicked()
        {
            queued.push(Command::BringGlims);
            shell.back();
        }
        let screens = [
            ("Photograph", Screen::Photo),
            ("How to play", Screen::Help),
            (menu::primer_label(shell), Screen::Primer),
            ("Settings", Screen::Settings),
        ];
        for (name, screen) in
            screens.into_iter().chain(can_retry.then_some(("Begin this tide again", Screen::Retry)))
        {
            if menu_item(ui, name, "").clicked() {
                shell.open(screen);
            }
        }
        ui.add_space(12.0);
        let ways_out = [("Menu", Request::Menu), ("Quit", Request::Quit)];
        let ways_out = &ways_out[..ways_out.len() - usize::from(crate::IS_IN_BROWSER)];
        shell.request = buttons(ui, ways_out).or(shell.request);
    });
}

pub fn retry(context: &Context, shell: &mut Shell, play: &mut Play) {
    let cost = "The beach goes back to how this tide found it. What you have built since is lost.";
    match question(context, ["Begin it again?", cost, "Keep what I have", "Begin again"]) {
        Some(true) => {
            play.queued.push(Command::Retry);
            shell.begin(Screen::Beach);
        }
        Some(false) => shell.back(),
        None => {}
    }
}
