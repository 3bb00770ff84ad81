//! The chronicle's page, and its account of what was missed.

use egui::{Align2, Rect, ScrollArea, Stroke, Ui, pos2, vec2};
use shorelife::watcher::{Adoption, Chronicle, Entry};
use shorelife::words::{BORN, EPOCH, PASSED};

use super::camera::Lead;
use super::wording::ago;
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::*;

const ROW: f32 = 40.0;
const MARGINALIA: f32 = 230.0;
const LANDMARKS: usize = 30;
const MISSED: usize = 7;

pub(super) fn show(ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
    let room = ui.available_rect_before_wrap();
    let (history, margin) = room.split_left_right_at_x(room.right() - MARGINALIA);
    let within = |rect: Rect| egui::UiBuilder::new().max_rect(rect);
    ui.scope_builder(within(margin), |ui| marginalia(ui, play));

    let shore = play.shore();
    let Some(chronicle) = shore.module::<Chronicle>() else { return };
    let entries = match play.watch.is_chronicle_brief {
        true => chronicle.since(0, LANDMARKS),
        false => chronicle.entries().iter().collect(),
    };
    let mut pressed = None;
    ui.scope_builder(within(history.with_max_x(history.right() - 24.0)), |ui| {
        if entries.is_empty() {
            prose(ui, "Nothing has happened yet.", italic(19.0), FAINT);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).content_margin(3);
        area.show_rows(ui, ROW, entries.len(), |ui, rows| {
            for entry in rows.map(|row| entries[entries.len() - 1 - row]) {
                let size = vec2(ui.available_width(), ROW);
                let row =
                    ui.push_id((entry.tick, &entry.text), |ui| tile(ui, &entry.text, size, false));
                paint(ui, row.inner.rect, entry, shore.ticks());
                pressed = pressed.or(entry.at.filter(|_| row.inner.response.clicked()));
            }
        });
    });
    if let Some(at) = pressed {
        play.watch.camera.take(Lead::Place(at));
        shell.back();
    }
}

/// An entry on a time line, with a bead as large as it matters.
fn paint(ui: &Ui, row: Rect, entry: &Entry, now: u64) {
    let (painter, bead) = (ui.painter(), row.left_center() + vec2(84.0, 0.0));
    painter.text(
        bead - vec2(13.0, 0.0),
        Align2::RIGHT_CENTER,
        ago(entry.tick, now),
        sans(12.5),
        FAINT,
    );
    painter.line_segment(
        [pos2(bead.x, row.top()), pos2(bead.x, row.bottom())],
        Stroke::new(1.5, GROOVE),
    );
    let colour = match entry.interest {
        0.75.. => CORAL,
        0.45.. => SEA,
        _ => SAND,
    };
    painter.circle_filled(bead, 2.5 + 4.0 * entry.interest, colour);
    let ink = if entry.interest < 0.45 { FAINT } else { INK };
    let text = lines(
        ui,
        &entry.to_string(),
        serif(16.5),
        ink,
        (row.right() - bead.x - 20.0, (row.height() / 19.0) as usize),
    );
    painter.galley(bead + vec2(15.0, -0.5 * text.size().y), text, ink);
}

fn marginalia(ui: &mut Ui, play: &mut Play) {
    ui.spacing_mut().item_spacing.y = 3.0;
    switch(ui, "Landmarks only", &mut play.watch.is_chronicle_brief);
    let (shore, census) = (play.shore(), play.shore().census());
    let minutes = shorelife::seconds(shore.ticks()) as u64 / 60;
    figure(ui, "Epoch", &shore.context().world_stat(EPOCH).to_string());
    figure(ui, "The shore is", &format!("{} h {:02} min old", minutes / 60, minutes % 60));
    figure(ui, "Born", &census.times(BORN).to_string());
    figure(ui, "Died", &census.times(PASSED).to_string());
    ripple(ui, ui.available_width());
    eyebrow(ui, "Of your glims");
    let notices = shore.module::<Adoption>().map_or(&[][..], Adoption::notices);
    if notices.is_empty() {
        prose(ui, "Adopt a glim from its card, and its life is told here.", italic(16.5), FAINT);
    }
    scroll(ui, "notices", |ui| {
        for notice in notices.iter().rev() {
            say(ui, &notice.text, serif(16.5), INK);
            say(ui, ago(notice.tick, shore.ticks()), sans(12.0), FAINT);
            ui.add_space(3.0);
        }
    });
}

/// The few entries after a tick that best tell what happened.
pub fn missed(ui: &mut Ui, shore: &shorelife::World, since: u64) {
    let chronicle = shore.module::<Chronicle>();
    let entries = chronicle.map(|chronicle| chronicle.since(since, MISSED)).unwrap_or_default();
    if entries.is_empty() {
        prose(
            ui,
            "Nothing happened that the chronicle thought worth its ink.",
            italic(19.0),
            FAINT,
        );
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for entry in entries {
            let text =
                lines(ui, &entry.to_string(), serif(16.5), INK, (ui.available_width() - 104.0, 4));
            let (_, row) = ui.allocate_space(vec2(ui.available_width(), text.size().y + 10.0));
            paint(ui, row, entry, shore.ticks());
        }
    });
}
