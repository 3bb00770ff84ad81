//! The saved beaches, and the questions that are asked before one is lost.

use egui::{Align2, Context, Id, Image, Label, RichText, TextureHandle, TextureOptions, Ui, vec2};

use super::{Card, Game, Ready, Saves, Wish};
use crate::play::Screen;
use crate::play::app::Shell;
use crate::play::ui::*;
use crate::save::{Key, MOST_NAME_CHARS};

const COLUMNS: usize = 4;

#[derive(Default)]
pub struct Page {
    /// The name in the field, and the game that it was typed for.
    name: (String, u32),
    /// The save that the player has asked to delete, and its name.
    doomed: Option<(Key, String)>,
}

#[derive(Clone, Copy)]
enum Choice {
    Load,
    Watch,
    Delete,
}

pub fn show(context: &Context, shell: &mut Shell) {
    let is_in_game = shell.is_in_game();
    let saves = &mut shell.saves;
    let mut chosen = None;
    let is_closed = page(context, "Saved beaches", vec2(900.0, 600.0), |ui| {
        if is_in_game {
            name_and_save(ui, saves);
            super::export::offer(ui, saves);
        }
        scroll(ui, "saves", |ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            for row in saves.cards.chunks(COLUMNS) {
                ui.columns(COLUMNS, |columns| {
                    for (ui, save) in columns.iter_mut().zip(row) {
                        if let Some(choice) = ui.push_id(&save.key, |ui| card(ui, save)).inner {
                            chosen = Some((choice, save.key.clone(), save.name.clone()));
                        }
                    }
                });
                ui.add_space(14.0);
            }
            if saves.cards.is_empty() {
                say(ui, "Nothing is saved yet.", italic(20.0), FAINT);
            }
            let about = "Every game saves itself each minute, and when you leave it. Save one under a \
                         name to keep it as it is now.";
            prose(ui, about, sans(13.5), FAINT);
        });
    });
    if let Some((Choice::Load | Choice::Watch, _, name)) = &chosen {
        shell.notices.say(format!("Opening “{name}”…"));
    }
    match chosen {
        Some((Choice::Load, key, _)) => saves.wish = Some(Wish::Load(key)),
        Some((Choice::Watch, key, _)) => saves.wish = Some(Wish::Watch(Some(key))),
        Some((Choice::Delete, key, name)) => {
            saves.page.doomed = Some((key, name));
            shell.open(Screen::Delete);
        }
        None if is_closed => shell.back(),
        None => {}
    }
}

fn is_taken(cards: &[Card], name: &str) -> bool {
    let key = Key::named(name);
    cards.iter().any(|card| card.key == key)
}

fn name_and_save(ui: &mut Ui, saves: &mut Saves) {
    if saves.page.name.1 != saves.game.number {
        let Game { name, owns_name, number, .. } = &saves.game;
        let mut names = [name.clone()].into_iter().chain((2..1000).map(|n| format!("{name} {n}")));
        let free = names.find(|name| *owns_name || !is_taken(&saves.cards, name));
        saves.page.name = (free.unwrap_or_default(), *number);
    }
    let name = &mut saves.page.name.0;
    ui.horizontal(|ui| {
        let room = (ui.available_width() - 190.0, MOST_NAME_CHARS);
        let field = name_field(ui, name, "A name for this beach", room);
        let is_taken = is_taken(&saves.cards, name);
        if chief_button(ui, if is_taken { "Save over it" } else { "Save this beach" }).clicked()
            || is_entered(&field)
        {
            saves.wish = Some(Wish::Save(name.clone()));
        }
    });
    ui.add_space(8.0);
}

/// A thumbnail's texture, which egui keeps until the save under that key changes.
fn texture(context: &Context, card: &Card) -> Option<TextureHandle> {
    let id = Id::unique(&card.key);
    let kept: Option<(u64, TextureHandle)> = context.data(|data| data.get_temp(id));
    if let Some((_, texture)) = kept.filter(|&(saved_ms, _)| saved_ms == card.saved_ms) {
        return Some(texture);
    }
    let texture = context.load_texture("thumbnail", card.picture.clone()?, TextureOptions::LINEAR);
    context.data_mut(|data| data.insert_temp(id, (card.saved_ms, texture.clone())));
    Some(texture)
}

fn card(ui: &mut Ui, card: &Card) -> Option<Choice> {
    ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
    let size = ui.available_width() * vec2(1.0, 9.0 / 16.0);
    let (rect, picture) = ui.allocate_exact_size(size, egui::Sense::CLICK);
    match texture(ui.ctx(), card).filter(|_| ui.is_rect_visible(rect)) {
        Some(texture) => Image::new(&texture).corner_radius(9).paint_at(ui, rect),
        None => _ = ui.painter().rect_filled(rect, 9, GROOVE),
    }
    if card.key.is_autosave() {
        paint_cap(ui.painter(), rect.min + vec2(8.0, 8.0), Align2::LEFT_TOP, "Autosave");
    }
    ui.add(
        Label::new(RichText::new(&card.name).font(serif(21.0)).color(INK))
            .truncate()
            .halign(egui::Align::Min),
    );
    prose(ui, &card.line(), sans(13.0), if card.is_readable { FAINT } else { CORAL });
    ui.add_space(3.0);
    let choices = [("Load", Choice::Load), ("Replay", Choice::Watch), ("Delete", Choice::Delete)];
    let chosen = buttons(ui, &choices[if card.is_readable { 0 } else { 2 }..]);
    chosen.or((card.is_readable && picture.clicked()).then_some(Choice::Load))
}

pub fn delete(context: &Context, shell: &mut Shell) {
    let Some((key, name)) = shell.saves.page.doomed.clone() else { return shell.back() };
    let cost = format!("“{name}” goes for good, and its replay with it.");
    if let Some(goes_ahead) = question(context, ["Delete it?", &cost, "Keep it", "Delete"]) {
        shell.saves.wish = goes_ahead.then_some(Wish::Delete(key));
        shell.back();
    }
}

pub fn discard(context: &Context, shell: &mut Shell) {
    let cost = "The beach that you were on could not be saved. If you go on, what you have done \
                since it last was is lost.";
    let is_quitting = matches!(shell.saves.held, Some(Ready::Quit));
    let go_ahead = if is_quitting { "Quit anyway" } else { "Load anyway" };
    if let Some(goes_ahead) = question(context, ["Leave it unsaved?", cost, "Stay", go_ahead]) {
        shell.saves.wish = goes_ahead.then_some(Wish::Discard);
        shell.back();
    }
}
