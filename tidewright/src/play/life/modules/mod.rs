//! The almanac's page of modules: those that rule the shore, and scripts that could.

mod difference;
mod form;
mod offers;
mod proposal;

use egui::{Align2, Color32, Ui, vec2};
use shorelife::{Blueprint, Command, ModuleView, Name};

use self::offers::Offers;
pub use self::offers::is_script;
use self::proposal::Proof;
use super::almanac::Tab;
use super::wording::{ago, refusal, title};
use crate::play::app::Shell;
use crate::play::ui::*;
use crate::play::{Play, Screen};
use crate::sound::Cue;

const LIST_WIDTH: f32 = 250.0;

#[derive(Clone, PartialEq)]
enum Choice {
    Module(Name),
    /// By its file's name.
    Offer(String),
}

#[derive(Default)]
pub struct Panel {
    offers: Offers,
    chosen: Option<Choice>,
    proof: Proof,
    /// Whether the player is being asked if they mean to go back.
    is_asking: bool,
    /// The last pass of the interface that showed it.
    shown: Option<u64>,
}

/// Opens the page at a script that was dropped on the window.
pub fn offer(shell: &mut Shell, play: Option<&mut Play>, file: String, script: Blueprint) {
    let Some(play) = play.filter(|play| play.has_glims() && shell.is_in_game()) else {
        return shell.notices.warn(format!("{file} is a module: drop it on a Living Shore."));
    };
    play.watch.tab = Tab::Modules;
    play.watch.modules.chosen = Some(Choice::Offer(file.clone()));
    play.watch.modules.offers.take_dropped(file, script);
    if shell.screen(&play.world) != Screen::Almanac {
        shell.open(Screen::Almanac);
    }
}

pub fn show(ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
    let (mut panel, modules) = (std::mem::take(&mut play.watch.modules), play.shore().modules());
    let pass = ui.ctx().cumulative_pass_nr();
    if panel.shown.replace(pass).is_none_or(|last| last + 1 < pass) {
        panel.offers.look();
        panel.is_asking = false;
    }
    panel.settle_choice(play, &modules);
    let (height, mut command) = (ui.available_height(), None);
    let down = egui::Layout::top_down(egui::Align::Min);
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(LIST_WIDTH, height), down, |ui| {
            scroll(ui, "list", |ui| panel.list(ui, play, &modules));
        });
        ui.add_space(14.0);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), height), down, |ui| {
            panel.way_back(ui, shell, play);
            command = scroll(ui, "chosen", |ui| panel.details(ui, play, &modules)).0;
        });
    });
    if let Some(error) = command.and_then(|command| play.world.life_mut().obey(command).err()) {
        shell.notices.warn(refusal(&error));
        shell.sound.cue(Cue::Refuse);
    }
    play.watch.modules = panel;
}

impl Panel {
    /// An offer that has been installed gives way to its module, and what has gone to the first line.
    fn settle_choice(&mut self, play: &Play, modules: &[ModuleView]) {
        let held = play.shore().blueprints();
        self.chosen = match self.chosen.take() {
            Some(Choice::Offer(file)) => self
                .offers
                .find(&file)
                .map(|offer| offer.installed_as(&held).map_or(Choice::Offer(file), Choice::Module)),
            Some(Choice::Module(id)) if modules.iter().all(|view| view.info.id != id) => None,
            chosen => chosen,
        };
        if self.chosen.is_none() {
            let offer = self.offers.open(&held).next().map(|it| Choice::Offer(it.file.clone()));
            self.chosen = offer.or(modules.last().map(|view| Choice::Module(view.info.id)));
        }
    }

    fn list(&mut self, ui: &mut Ui, play: &Play, modules: &[ModuleView]) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let (held, chosen) = (play.shore().blueprints(), &mut self.chosen);
        let mut pick = |ui: &mut Ui, choice: Choice, name: &str, note: &str, colour| {
            if line(ui, (name, note), colour, chosen.as_ref() == Some(&choice)) {
                *chosen = Some(choice);
            }
        };
        eyebrow(ui, "New rules");
        for offer in self.offers.open(&held) {
            let (note, colour) = match &offer.script {
                Ok((info, _)) if held.iter().any(|it| it.id() == info.id) => ("update", SAND),
                Ok(_) => ("new", SAND),
                Err(_) => ("broken", CORAL),
            };
            pick(ui, Choice::Offer(offer.file.clone()), &offer.file, note, colour);
        }
        prose(ui, "Drop a .rhai file here for more.", sans(12.5), FAINT);
        if let Some(folder) = offers::folder() {
            let hint = format!("Those in {} are listed too.", folder.display());
            say(ui, "Your modules folder is listed too.", sans(12.5), FAINT).on_hover_text(hint);
        }
        ui.add_space(8.0);
        eyebrow(ui, &format!("{} installed", modules.len()));
        let mut modules: Vec<_> = modules.iter().collect();
        modules.sort_by_key(|view| (!view.is_script, view.info.id));
        for view in modules {
            let (state, colour) = form::state(view);
            let (id, note) = (view.info.id, format!("v{} · {state}", view.info.version));
            pick(ui, Choice::Module(id), &title(id), &note, colour);
        }
    }

    fn details(&mut self, ui: &mut Ui, play: &Play, modules: &[ModuleView]) -> Option<Command> {
        match self.chosen.as_ref()? {
            Choice::Module(id) => {
                let view = modules.iter().find(|view| view.info.id == *id)?;
                ui.push_id(id, |ui| form::show(ui, view)).inner
            }
            Choice::Offer(file) => self.proof.show(ui, self.offers.find(file)?, play.shore()),
        }
    }

    /// Offers the snapshot that was taken before the last install.
    fn way_back(&mut self, ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
        let Some(tick) = play.world.life().fallback().map(|snapshot| snapshot.tick()) else {
            return;
        };
        let text = match self.is_asking {
            true => "All that has happened since will be lost.".into(),
            false => format!("The last install was {}.", ago(tick, play.shore().ticks())),
        };
        let answer = ui.columns_const(|[words, room]| {
            words.add_space(10.0);
            say(words, text, sans(13.5), FAINT);
            // A double click lands on Keep.
            match self.is_asking {
                true => buttons(room, &[("Undo the install", true), ("Keep it", false)]),
                false => room.columns_const(|[_, room]| buttons(room, &[("Go back…", true)])),
            }
        });
        if answer == Some(true) && self.is_asking {
            match play.world.life_mut().fall_back() {
                Ok(()) => shell.notices.say("The shore is as it was before the install."),
                Err(error) => shell.notices.warn(refusal(&error)),
            }
        }
        self.is_asking ^= answer.is_some();
        ripple(ui, ui.available_width());
    }
}

/// A line of the list. The answer is whether it was pressed.
fn line(ui: &mut Ui, (name, note): (&str, &str), colour: Color32, is_chosen: bool) -> bool {
    let Control { response, rect, .. } =
        tile(ui, name, vec2(ui.available_width(), 28.0), is_chosen);
    if ui.is_rect_visible(rect) {
        let (painter, end) = (ui.painter(), rect.right_center() - vec2(10.0, 0.0));
        painter.circle_filled(rect.left_center() + vec2(14.0, 0.0), 4.0, colour);
        let note = painter.text(end, Align2::RIGHT_CENTER, note, sans(12.5), FAINT);
        let name = one_line(ui, name, sans(14.5), INK, note.left() - rect.left() - 32.0);
        painter.galley(rect.left_center() + vec2(26.0, -0.5 * name.size().y), name, INK);
    }
    response.clicked()
}
