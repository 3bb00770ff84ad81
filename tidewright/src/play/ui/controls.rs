//! Things to press. Each works by pointer, finger and keyboard.

use egui::{
    Align2, Color32, Margin, Rect, Response, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::icons::{self, Glyph};
use super::interface::Manner;
use super::theme::*;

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

/// A field of this width, in which to type a name of at most so many characters.
pub fn name_field(
    ui: &mut Ui,
    name: &mut String,
    hint: &str,
    (width, most): (f32, usize),
) -> Response {
    let field = TextEdit::singleline(name).hint_text(hint).char_limit(most).font(serif(20.0));
    ui.add_sized(vec2(width, 38.0), field.margin(Margin::symmetric(12, 7)))
}

/// Whether Enter has just been pressed in a field.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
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
