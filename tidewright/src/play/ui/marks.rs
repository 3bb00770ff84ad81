//! Small things that are painted, and not pressed.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::theme::*;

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

/// So many dots out of so many, spread across `room`.
pub fn paint_pips(painter: &Painter, room: Rect, [lit, all]: [u8; 2], colour: Color32) {
    let pitch = room.width() / f32::from(all);
    for pip in 0..all {
        let centre = room.left_center() + vec2((f32::from(pip) + 0.5) * pitch, 0.0);
        painter.circle_filled(
            centre,
            (0.38 * pitch).min(8.0),
            if pip < lit { colour } else { GROOVE },
        );
    }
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
