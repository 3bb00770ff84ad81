//! A glim's card, which takes the place of the tool's options.

use egui::{Align2, Rect, Ui, Vec2, vec2};
use shorelife::watcher::{Adoption, TREAT, character};
use shorelife::words::{ADULT, AGE, BABY, ELDER, LIFE_SPAN, MOOD, YOUNGSTER};
use shorelife::{Card, Group, Name};

use super::camera::Lead;
use super::wording::{list, title};
use super::{naming, portrait};
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::icons::Glyph;
use crate::play::ui::*;
use crate::settings::Action;

const STAGES: [Name; 4] = [BABY, YOUNGSTER, ADULT, ELDER];

/// Whether there is one to show. That of a glim that has died is closed.
pub fn is_open(shell: &mut Shell, play: &mut Play) -> bool {
    let context = play.shore().context();
    if play.watch.chosen.is_some_and(|glim| !context.is_alive(glim)) {
        let end = play.shore().news().iter().find(|event| event.subject == play.watch.chosen);
        let gone = || format!("{} is gone.", play.watch.chosen_name);
        shell.notices.say(end.map_or_else(gone, |event| event.text.clone()));
        play.choose(None);
    }
    play.watch.chosen.is_some()
}

pub fn show(ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
    let Some(card) = play.card() else { return };
    play.watch.chosen_name.clone_from(&card.look.name);
    ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
    if head(ui, &card, play.shore().context().world_stat(LIFE_SPAN)) {
        play.choose(None);
    }
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 46.0));
    let thought =
        lines(ui, &format!("“{}”", card.thought), italic(16.5), SEA, (room.width() - 16.0, 2));
    ui.painter().rect_filled(room, 9, WHITE);
    ui.painter().galley(room.center() - thought.size() / 2.0, thought, SEA);

    let is_adopted = play.shore().module::<Adoption>().is_some_and(|it| it.has(card.id));
    let is_followed = play.watch.camera.lead() == Some(Lead::Chosen);
    let choices = [
        ("Poke", Action::Poke),
        (if is_adopted { "Rename" } else { "Adopt" }, Action::Adopt),
        (if is_followed { "Unfollow" } else { "Follow" }, Action::Follow),
    ];
    match buttons(ui, &choices) {
        Some(Action::Adopt) => naming::open(shell, play),
        Some(action) => play.act(action, false),
        None => {}
    }
    scroll(ui, "glim", |ui| details(ui, &card));
}

/// The answer is whether it was closed.
fn head(ui: &mut Ui, card: &Card, life_s: f32) -> bool {
    let shown = ui.horizontal_top(|ui| {
        let (_, room) = ui.allocate_space(vec2(ui.available_width() - 40.0, 60.0));
        let (look, mood) = (&card.look, card.stat(MOOD).unwrap_or(0.5));
        let square = (room.left_center() + vec2(27.0, -1.0), 58.0);
        portrait::paint(
            ui.painter(),
            square,
            (look.colour, look.form),
            mood,
            Manner::of(ui).time_s,
        );
        let stage = STAGES.into_iter().find(|&stage| card.stat(stage) >= Some(0.5));
        let minutes = card.stat(AGE).unwrap_or(0.0) * life_s / 60.0;
        let age = format!("{}, {minutes:.0} min old", stage.map_or("Glim".into(), title));
        let size = if look.name.chars().count() > 11 { 17.0 } else { 24.0 };
        for (text, font, ink, [y, spare]) in [
            (&look.name, serif(size), INK, [14.0, 58.0]),
            (&look.species, sans(13.0), INK, [35.0, 26.0]),
            (&age, sans(13.0), FAINT, [52.0, 26.0]),
        ] {
            let line = one_line(ui, text, font, ink, room.width() - spare);
            ui.painter().galley(room.min + vec2(63.0, y - 0.5 * line.size().y), line, ink);
        }
        glyph_button(ui, Glyph::Close, "Close (Esc)").clicked()
    });
    shown.inner
}

fn of(card: &Card, group: Group) -> impl Iterator<Item = (Name, f32)> {
    card.stats.iter().filter(move |stat| stat.1 == group).map(|&(name, _, value)| (name, value))
}

/// A group's stats in two columns. `paint` fills the room that each name leaves.
fn table(
    ui: &mut Ui,
    card: &Card,
    (group, name_width): (Group, f32),
    paint: impl Fn(&Ui, Rect, f32),
) {
    let stats: Vec<_> = of(card, group).collect();
    let cell = vec2(0.5 * ui.available_width() - 6.0, 20.0);
    let (_, room) =
        ui.allocate_space(vec2(ui.available_width(), cell.y * stats.len().div_ceil(2) as f32));
    for (index, (name, value)) in (0u16..).zip(stats) {
        let steps = vec2((index % 2).into(), (index / 2).into());
        let cell = Rect::from_min_size(room.min + steps * (cell + vec2(12.0, 0.0)), cell);
        let line = one_line(ui, &title(name), sans(12.5), INK, name_width);
        ui.painter().galley(
            Align2::LEFT_CENTER.anchor_size(cell.left_center(), line.size()).min,
            line,
            INK,
        );
        paint(ui, cell.with_min_x(cell.left() + name_width + 2.0), value);
    }
}

fn details(ui: &mut Ui, card: &Card) {
    table(ui, card, (Group::Need, 40.0), |ui, room, value| {
        paint_bar(ui.painter(), room, value, if value < 0.3 { CORAL } else { KELP });
    });
    ripple(ui, ui.available_width());
    table(ui, card, (Group::Skill, 64.0), |ui, room, level| {
        paint_pips(ui.painter(), room, [level as u8, 5], SEA);
    });
    ripple(ui, ui.available_width());
    let having = |group| of(card, group).filter(|stat| stat.1 >= 0.5).map(|stat| stat.0);
    ui.spacing_mut().item_spacing = Vec2::new(0.0, 2.0);
    for (name, text) in [
        ("Nature", character(|gene| card.stat(gene).unwrap_or(0.5))),
        ("Traits", list(having(Group::Trait))),
        ("Hardy in", list(having(Group::Tolerance))),
        ("Eats", list(having(Group::Food).filter(|&food| food != TREAT))),
        ("Now", list(having(Group::Mark).filter(|mark| !STAGES.contains(mark)))),
    ] {
        let (width, is_empty) = (ui.available_width(), text.is_empty());
        // Every row is always there, so that the buttons do not move under the pointer.
        let (text, ink) = if is_empty { ("–", FAINT) } else { (&*text, INK) };
        let text = one_line(ui, text, sans(12.5), ink, width - 58.0);
        let (room, response) =
            ui.allocate_exact_size(vec2(width, text.size().y), egui::Sense::hover());
        if text.elided {
            response.on_hover_text(text.text());
        }
        ui.painter().text(room.min, Align2::LEFT_TOP, name, sans(12.5), FAINT);
        ui.painter().galley(room.min + vec2(58.0, 0.0), text, ink);
    }
}
