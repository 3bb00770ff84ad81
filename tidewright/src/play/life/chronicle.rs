//! The chronicle's page, and its account of what was missed.

use std::collections::HashSet;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align2, Galley, Rect, ScrollArea, Stroke, TextFormat, Ui, vec2};
use shorelife::watcher::{Adoption, Chronicle, Entry, Notice};
use shorelife::words::{BORN, EPOCH, PASSED};

use super::camera::Lead;
use super::wording::ago;
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::*;

const ROW: f32 = 40.0;
/// Where a row's words begin, after its time and its bead.
const TEXT_X: f32 = 99.0;
const MARGINALIA: f32 = 230.0;
/// The least interest of a landmark.
const LANDMARK: f32 = 0.5;
const MISSED: usize = 8;

/// The entries as they were when the reader left the top, so that new ones do not move the page.
pub(super) struct Held {
    entries: Vec<Entry>,
    /// The last frame that showed them.
    frame: u64,
}

pub(super) fn show(ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
    let room = ui.available_rect_before_wrap();
    let (history, margin) = room.split_left_right_at_x(room.right() - MARGINALIA);
    let within = |rect: Rect| egui::UiBuilder::new().max_rect(rect);
    ui.scope_builder(within(margin), |ui| marginalia(ui, play));

    let (frame, held) = (ui.ctx().cumulative_frame_nr(), play.watch.held_chronicle.take());
    let held = held.filter(|held| held.frame + 1 >= frame).map(|held| held.entries);
    let shore = play.shore();
    let Some(chronicle) = shore.module::<Chronicle>() else { return };
    let least = if play.watch.is_chronicle_brief { LANDMARK } else { 0.0 };
    let all = held.as_deref().unwrap_or(chronicle.entries());
    let entries: Vec<_> = all.iter().filter(|it| it.interest >= least).collect();
    let (mut pressed, mut is_being_read) = (None, false);
    ui.scope_builder(within(history.with_max_x(history.right() - 24.0)), |ui| {
        if entries.is_empty() {
            prose(ui, "Nothing has happened yet.", italic(19.0), FAINT);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).content_margin(3);
        let shown = area.show_rows(ui, ROW, entries.len(), |ui, rows| {
            for entry in rows.map(|row| entries[entries.len() - 1 - row]) {
                let size = vec2(ui.available_width(), ROW);
                let row =
                    ui.push_id((entry.tick, &entry.text), |ui| tile(ui, &entry.text, size, false));
                let (when, words) = (ago(entry.tick, shore.ticks()), words(ui, entry, (size.x, 2)));
                paint(ui, row.inner.rect, when, entry.interest, words);
                pressed = pressed.or(entry.at.filter(|_| row.inner.response.clicked()));
                is_being_read |= row.inner.response.has_focus();
            }
        });
        is_being_read |= shown.state.clamped_offset().y > 0.0;
    });
    play.watch.held_chronicle = is_being_read
        .then(|| Held { entries: held.unwrap_or_else(|| chronicle.entries().into()), frame });
    if let Some(at) = pressed {
        play.watch.camera.take(Lead::Place(at));
        shell.back();
    }
}

/// An entry's words, and after them how many were like it.
fn words(ui: &Ui, entry: &Entry, (width, rows): (f32, usize)) -> Arc<Galley> {
    let ink = if entry.interest < 0.2 { FAINT } else { INK };
    let mut job = LayoutJob::simple(entry.text.clone(), serif(17.0), ink, width - TEXT_X - 4.0);
    if entry.more > 0 {
        let more = format!(" {}\u{a0}more\u{a0}like\u{a0}it", entry.more);
        job.append(&more, 4.0, TextFormat::simple(italic(15.0), DAMP));
    }
    job.wrap.max_rows = rows;
    ui.painter().layout_job(job)
}

/// Words on a time line, with a bead as large as they matter.
fn paint(ui: &Ui, row: Rect, when: String, interest: f32, words: Arc<Galley>) {
    let (painter, bead) = (ui.painter(), row.left_center() + vec2(TEXT_X - 15.0, 0.0));
    painter.text(bead - vec2(13.0, 0.0), Align2::RIGHT_CENTER, when, sans(12.5), FAINT);
    painter.vline(bead.x, row.y_range(), Stroke::new(1.5, GROOVE));
    let colour = match interest {
        0.7.. => CORAL,
        0.3.. => SEA,
        _ => SAND,
    };
    painter.circle_filled(bead, 2.5 + 5.0 * interest, colour);
    painter.galley(bead + vec2(15.0, -0.5 * words.size().y), words, INK);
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

/// The few entries after a tick that best tell what happened, and the last news of adopted glims.
pub fn missed(ui: &mut Ui, shore: &shorelife::World, since: u64) {
    let notices = shore.module::<Adoption>().map_or(&[][..], Adoption::notices);
    let mut notices: Vec<_> = notices.iter().rev().filter(|notice| notice.tick > since).collect();
    let mut told = HashSet::new();
    notices.retain(|notice| told.insert(notice.glim));
    notices.truncate(Adoption::MOST);
    let entries = shore.module::<Chronicle>().map(|it| it.since(since, MISSED - notices.len()));
    let mut entries = entries.unwrap_or_default();
    entries.retain(|entry| notices.iter().all(|notice| notice.text != entry.text));
    if entries.is_empty() && notices.is_empty() {
        prose(ui, "Nothing that the chronicle thought worth its ink.", italic(19.0), FAINT);
    }
    let width = ui.available_width();
    let own = |notice: &Notice| {
        (notice.tick, 0.8, lines(ui, &notice.text, serif(17.0), SEA, (width - TEXT_X, 3)))
    };
    let rows = entries.into_iter().map(|it| (it.tick, it.interest, words(ui, it, (width, 3))));
    let mut rows: Vec<_> = rows.chain(notices.into_iter().map(own)).collect();
    rows.sort_by_key(|row| row.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (tick, interest, words) in rows {
            let (_, row) = ui.allocate_space(vec2(width, words.size().y + 10.0));
            paint(ui, row, ago(tick, shore.ticks()), interest, words);
        }
    });
}
