//! Controls that take a row each, with a name at the left and a value at the right.

use std::ops::RangeInclusive;

use egui::{Align2, EventFilter, Key, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, vec2};

use super::controls::{Control, control};
use super::icons::{self, Glyph};
use super::marks::{paint_bar, paint_cap, paint_pips};
use super::theme::*;

/// The height of a labelled control.
const ROW: f32 = 28.0;

/// A whole row, with its name at the left.
fn row(ui: &mut Ui, name: &str, sense: Sense) -> Control {
    let row = control(ui, name, vec2(ui.available_width(), ROW), sense);
    let at = row.rect.left_center() + vec2(2.0, 0.0);
    ui.painter().text(at, Align2::LEFT_CENTER, name, sans(14.0), INK);
    row
}

/// The presses of Right less those of Left, which a control with the focus keeps for itself.
fn nudge(response: &Response) -> i32 {
    if !response.has_focus() {
        return 0;
    }
    let filter = EventFilter { horizontal_arrows: true, ..Default::default() };
    response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let presses = |key| response.ctx.input(|input| input.num_presses(key)) as i32;
    presses(Key::ArrowRight) - presses(Key::ArrowLeft)
}

/// A switch, which says On or Off.
pub fn switch(ui: &mut Ui, name: &str, is_on: &mut bool) {
    let Control { response, rect, .. } = row(ui, name, Sense::click());
    *is_on ^= response.clicked();
    let slid = ui.ctx().animate_bool(response.id.with("slid"), *is_on);
    let track = Rect::from_center_size(rect.right_center() - vec2(21.0, 0.0), vec2(38.0, 20.0));
    let painter = ui.painter();
    painter.rect_filled(track, 10, GROOVE.lerp_to_gamma(SEA, slid));
    knob(painter, track.left_center() + vec2(10.0 + 18.0 * slid, 0.0), 7.5);
    let (at, word) = (track.left_center() - vec2(9.0, 0.0), if *is_on { "On" } else { "Off" });
    painter.text(at, Align2::RIGHT_CENTER, word, sans(13.5), FAINT);
}

/// A value between two arrows. The answer is how many steps it was moved.
pub fn stepper(ui: &mut Ui, name: &str, shown: &str) -> i32 {
    let Control { response, rect, glow } = row(ui, name, Sense::click());
    let pill = rect.with_min_x(rect.right() - (0.7 * rect.width()).min(190.0)).shrink(1.0);
    let painter = ui.painter();
    painter.rect_filled(pill, 9, GROOVE.gamma_multiply(0.6 + 0.4 * glow));
    painter.text(pill.center(), Align2::CENTER_CENTER, shown, sans(14.0), INK);
    icons::glyph(painter, Glyph::Previous, pill.left_center() + vec2(13.0, 0.0), 15.0, SEA);
    icons::glyph(painter, Glyph::Next, pill.right_center() - vec2(13.0, 0.0), 15.0, SEA);
    let is_back = response.interact_pointer_pos().is_some_and(|at| at.x < pill.left() + 50.0);
    nudge(&response) + i32::from(response.clicked()) * if is_back { -1 } else { 1 }
}

/// A small count, as dots. Pressing the last that is lit puts it out.
pub fn pips(ui: &mut Ui, name: &str, count: &mut u8, most: u8) -> Response {
    const PITCH: f32 = 26.0;
    let Control { response, rect, glow } = row(ui, name, Sense::click());
    let room = rect.with_min_x(rect.right() - PITCH * f32::from(most));
    let next = if *count < most { *count + 1 } else { 0 };
    *count = match response.interact_pointer_pos().filter(|at| at.x >= room.left()) {
        _ if !response.clicked() => count.saturating_add_signed(nudge(&response) as i8),
        Some(at) => {
            let pressed = ((at.x - room.left()) / PITCH) as u8 + 1;
            pressed - u8::from(pressed == *count)
        }
        None => next,
    }
    .min(most);
    ui.painter().rect_filled(rect, 9, SEA.gamma_multiply(0.08 * glow));
    paint_pips(ui.painter(), room, [*count, most], SEA);
    response
}

/// A slider with its figure. The answer is whether it was moved.
pub fn slider(
    ui: &mut Ui,
    name: &str,
    value: &mut f32,
    range: RangeInclusive<f32>,
    show: impl Fn(f32) -> String,
) -> bool {
    let Control { response, rect, glow } = row(ui, name, Sense::click_and_drag());
    let name_width = if rect.width() > 320.0 { 136.0 } else { 0.27 * rect.width() + 8.0 };
    let track = rect.with_min_x(rect.left() + name_width).with_max_x(rect.right() - 62.0);
    // A range of more than a decade gives its small values more of the track.
    let power = if *range.start() > 0.0 && range.end() / range.start() > 12.0 { 2.0 } else { 1.0 };
    let (least, span) = (*range.start(), range.end() - range.start());
    let before = ((*value - least) / span).clamp(0.0, 1.0).powf(1.0 / power);
    let is_on_track = |at: Pos2| track.expand(9.0).x_range().contains(at.x);
    let began = ui.input(|input| input.pointer.press_origin());
    let pointer = response.interact_pointer_pos().filter(|&at| is_on_track(began.unwrap_or(at)));
    let share = pointer.map_or(before + nudge(&response) as f32 / 20.0, |at| {
        (at.x - track.left()) / track.width()
    });
    let (is_moved, share) = (share != before, share.clamp(0.0, 1.0));
    if is_moved {
        let hundredths = (100.0 * (least + span * share.powf(power))).round();
        *value = (hundredths / 100.0).clamp(least, *range.end());
    }
    let painter = ui.painter();
    paint_bar(painter, track, share, SAND);
    knob(painter, track.lerp_inside(vec2(share, 0.5)), 7.0 + 1.5 * glow);
    let end = rect.right_center() - vec2(2.0, 0.0);
    painter.text(end, Align2::RIGHT_CENTER, show(*value), sans(13.5), FAINT);
    is_moved
}

fn knob(painter: &Painter, centre: Pos2, radius: f32) {
    painter.circle(centre, radius, WHITE, Stroke::new(1.3, DAMP));
}

/// A row that names something at the left, and its keys at the right.
pub fn key_row(ui: &mut Ui, name: &str, caps: &[impl AsRef<str>], sense: Sense) -> Response {
    let Control { response, rect, glow } = row(ui, name, sense);
    let mut end = rect.right_center() - vec2(3.0, 1.0);
    for cap in caps.iter().rev() {
        end.x = paint_cap(ui.painter(), end, Align2::RIGHT_CENTER, cap.as_ref()).left() - 4.0;
    }
    let lit = if sense.senses_click() { 0.1 * glow } else { 0.0 };
    ui.painter().rect_filled(rect, 9, SEA.gamma_multiply(lit));
    response
}

/// A heading that opens and closes what is under it. The answer is whether that is open.
pub fn fold(ui: &mut Ui, title: &str, note: &str, is_open: &mut bool) -> bool {
    let Control { response, rect, glow } =
        control(ui, title, vec2(ui.available_width(), ROW), Sense::click());
    *is_open ^= response.clicked();
    let (painter, end) = (ui.painter(), rect.right_center() - vec2(11.0, 0.0));
    painter.text(rect.left_center() + vec2(2.0, 0.0), Align2::LEFT_CENTER, title, serif(20.0), INK);
    painter.text(end - vec2(18.0, 0.0), Align2::RIGHT_CENTER, note, sans(13.0), FAINT);
    painter.circle_filled(end, 12.0, GROOVE.gamma_multiply(glow));
    icons::glyph(painter, if *is_open { Glyph::Up } else { Glyph::Down }, end, 15.0, SEA);
    *is_open
}
