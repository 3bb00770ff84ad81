//! Things to press and drag. Each works by pointer, finger and keyboard.

use std::ops::RangeInclusive;

use egui::{
    Align2, Color32, EventFilter, Key, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, vec2,
};

use super::icons::{self, Glyph};
use super::interface::Manner;
use super::theme::*;

/// The height of a labelled control.
const ROW: f32 = 28.0;

/// Room for a control that its caller paints.
pub struct Control {
    pub response: Response,
    pub rect: Rect,
    /// From 0 to 1, as the pointer or the keyboard's focus comes to it.
    pub glow: f32,
}

/// Takes room for a control, and rings it while the keyboard is on it.
pub fn control(ui: &mut Ui, name: &str, size: Vec2, sense: Sense) -> Control {
    let (rect, response) = ui.allocate_exact_size(size, sense);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), name));
    let is_focused = response.has_focus() && Manner::of(ui).is_by_keyboard;
    if is_focused {
        ui.painter().rect_stroke(rect.expand(1.0), 10, Stroke::new(2.0, INK), StrokeKind::Outside);
        if ui.input(|input| !input.keys_down.is_empty()) || response.gained_focus() {
            response.scroll_to_me(None);
        }
    }
    let glow = ui.ctx().animate_bool(response.id, is_focused || response.hovered());
    Control { rect, glow, response: response.on_hover_cursor(egui::CursorIcon::PointingHand) }
}

/// Gives a control the keyboard's focus unless another has it, so that Enter presses it.
pub fn first(response: Response) -> Response {
    if response.ctx.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response
}

fn filled(ui: &mut Ui, text: &str, width: f32, [fill, lit, ink]: [Color32; 3]) -> Response {
    let Control { response, rect, glow } = control(ui, text, vec2(width, 38.0), Sense::click());
    ui.painter().rect_filled(rect, 9, fill.lerp_to_gamma(lit, glow));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, sans(15.0), ink);
    response
}

/// A button as wide as the room.
pub fn button(ui: &mut Ui, text: &str) -> Response {
    filled(ui, text, ui.available_width(), [GROOVE, GROOVE.lerp_to_gamma(SAND, 0.5), INK])
}

/// The button that a screen expects to be pressed. Enter presses it.
pub fn chief_button(ui: &mut Ui, text: &str) -> Response {
    first(filled(ui, text, ui.available_width(), [SEA, SEA.lerp_to_gamma(INK, 0.4), WHITE]))
}

/// A row of buttons that share the room. The answer is the one that was pressed.
pub fn buttons<T: Copy>(ui: &mut Ui, choices: &[(&str, T)]) -> Option<T> {
    ui.columns(choices.len(), |columns| {
        let pressed =
            |(ui, &(text, choice)): (&mut Ui, _)| button(ui, text).clicked().then_some(choice);
        columns.iter_mut().zip(choices).filter_map(pressed).last()
    })
}

/// A line of a menu: its name, and under it, unless that is empty, what it is.
pub fn menu_item(ui: &mut Ui, title: &str, about: &str) -> Response {
    let Control { response, rect, glow } = entry(ui, title, about, false);
    let beside = rect.right_center() - vec2(22.0 - 4.0 * glow, 0.0);
    icons::glyph(ui.painter(), Glyph::Next, beside, 16.0, SAND.lerp_to_gamma(SEA, glow));
    response
}

/// One of several such lines, of which one is chosen.
pub fn menu_choice(ui: &mut Ui, title: &str, about: &str, is_chosen: bool) -> Response {
    let Control { response, rect, .. } = entry(ui, title, about, is_chosen);
    let beside = rect.right_center() - vec2(22.0, 0.0);
    if is_chosen {
        icons::glyph(ui.painter(), Glyph::Tick, beside, 18.0, SEA);
    } else {
        ui.painter().circle_stroke(beside, 7.0, Stroke::new(1.5, SAND));
    }
    response
}

fn entry(ui: &mut Ui, title: &str, about: &str, is_chosen: bool) -> Control {
    let width = ui.available_width();
    let lines = ui.painter().layout(about.into(), sans(13.5), FAINT, width - 54.0);
    let (height, size) =
        if about.is_empty() { (38.0, 22.0) } else { (39.0 + lines.size().y, 25.0) };
    let entry = tile(ui, title, vec2(width, height), is_chosen);
    let (at, ink) = (|y| entry.rect.min + vec2(12.0, y), INK.lerp_to_gamma(SEA, entry.glow));
    ui.painter().text(at(19.5), Align2::LEFT_CENTER, title, serif(size), ink);
    ui.painter().galley(at(32.0), lines, FAINT);
    entry
}

/// A round button with a picture, named when it is pointed at.
pub fn glyph_button(ui: &mut Ui, glyph: Glyph, name: &str) -> Response {
    let Control { response, rect, glow } = control(ui, name, Vec2::splat(34.0), Sense::click());
    ui.painter().circle_filled(rect.center(), 17.0, GROOVE.gamma_multiply(glow));
    icons::glyph(ui.painter(), glyph, rect.center(), 20.0, INK);
    response.on_hover_text(name)
}

/// A square that its caller fills with a picture. The chosen one is outlined.
pub fn tile(ui: &mut Ui, name: &str, size: Vec2, is_chosen: bool) -> Control {
    let tile = control(ui, name, size, Sense::click());
    let fill = if is_chosen { WHITE } else { GROOVE.gamma_multiply(0.7 * tile.glow) };
    let outline = if is_chosen { Stroke::new(2.0, SEA) } else { Stroke::NONE };
    ui.painter().rect(tile.rect, 9, fill, outline, StrokeKind::Inside);
    tile
}

/// Choices side by side, of which one is lit. The answer is whether it changed.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(&str, T)]) -> bool {
    let (before, width) = (*value, ui.available_width());
    let track = Rect::from_min_size(ui.cursor().min, vec2(width, 30.0));
    ui.painter().rect_filled(track, 9, GROOVE);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &(text, choice) in choices {
            let size = vec2(width / choices.len() as f32, track.height());
            let Control { response, rect, glow } = control(ui, text, size, Sense::click());
            let (fill, ink) = if choice == before {
                (SEA, WHITE)
            } else {
                (WHITE.gamma_multiply(0.6 * glow), INK)
            };
            ui.painter().rect_filled(rect.shrink(2.0), 7, fill);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, sans(13.5), ink);
            if response.clicked() {
                *value = choice;
            }
        }
    });
    *value != before
}

/// A whole row, with its name at the left.
fn row(ui: &mut Ui, name: &str, sense: Sense) -> Control {
    let row = control(ui, name, vec2(ui.available_width(), ROW), sense);
    let at = row.rect.left_center() + vec2(2.0, 0.0);
    ui.painter().text(at, Align2::LEFT_CENTER, name, sans(14.0), INK);
    row
}

/// The presses of Right less those of Left, which a control with the focus keeps for itself.
pub fn nudge(response: &Response) -> i32 {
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

/// A thin bar through the middle of `room`.
pub fn paint_bar(painter: &Painter, room: Rect, share: f32, colour: Color32) {
    let groove = Rect::from_center_size(room.center(), vec2(room.width(), 6.0));
    painter.rect_filled(groove, 3, GROOVE);
    if share > 0.0 {
        let end = groove.left() + (groove.width() * share.min(1.0)).max(6.0);
        painter.rect_filled(groove.with_max_x(end), 3, colour);
    }
}

/// A thin bar across the room.
pub fn bar(ui: &mut Ui, share: f32, colour: Color32) {
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 6.0));
    paint_bar(ui.painter(), room, share, colour);
}

/// Paints a key's cap against a point.
pub fn paint_cap(painter: &Painter, at: Pos2, anchor: Align2, name: &str) -> Rect {
    let line = painter.layout_no_wrap(name.into(), sans(13.0), INK);
    let cap = anchor.anchor_size(at, vec2((line.size().x + 14.0).max(23.0), 21.0));
    painter.rect_filled(cap.translate(vec2(0.0, 1.5)), 5, GROOVE.lerp_to_gamma(DAMP, 0.3));
    painter.rect(cap, 5, WHITE, Stroke::new(1.0, GROOVE), StrokeKind::Inside);
    painter.galley(cap.center() - line.size() / 2.0, line, INK);
    cap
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

/// The direction so many `turns` clockwise from straight up.
pub fn clockwise(turns: f32) -> Vec2 {
    Vec2::angled((turns - 0.25) * std::f32::consts::TAU)
}

/// Part of a circle, in turns clockwise from its top.
pub fn arc(
    painter: &Painter,
    centre: Pos2,
    radius: f32,
    turns: RangeInclusive<f32>,
    stroke: Stroke,
) {
    let point =
        |step: u8| centre + radius * clockwise(egui::lerp(turns.clone(), f32::from(step) / 40.0));
    if turns.end() - turns.start() > 0.01 {
        painter.line((0..=40).map(point).collect(), stroke);
    }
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
