//! The paper that things are written on.

use egui::{
    Align2, Area, Color32, Context, Frame, Id, LayerId, Margin, Mesh, Order, Painter, Pos2, Rect,
    ScrollArea, Shadow, Stroke, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::controls::{button, chief_button, glyph_button};
use super::icons::Glyph;
use super::interface::Manner;
use super::theme::*;

/// From a card to the edge of the screen.
pub const MARGIN: f32 = 14.0;
/// The width of a [`shore`]'s paper.
pub const SHORE_WIDTH: f32 = 440.0;

pub fn paper() -> Frame {
    let shadow =
        Shadow { offset: [0, 3], blur: 16, spread: 0, color: Color32::from_black_alpha(52) };
    Frame::new()
        .fill(PAPER)
        .corner_radius(14)
        .shadow(shadow)
        .inner_margin(Margin::symmetric(14, 12))
}

/// A place against an edge or a corner of the screen, `inset` further in than its margin.
pub fn place(name: &str, corner: Align2, inset: Vec2) -> Area {
    let offset = -corner.to_sign() * (Vec2::splat(MARGIN) + inset);
    Area::new(Id::unique(name)).anchor(corner, offset)
}

/// A card whose contents are `width` wide.
pub fn card<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = paper().show(ui, |ui| {
        ui.set_width(width);
        ui.vertical(contents).inner
    });
    shown.inner
}

/// Fills from a line, which may wave, to where `across` takes each of its points.
pub fn fill_from(painter: &Painter, line: &[Pos2], across: impl Fn(Pos2) -> Pos2, fill: Color32) {
    let mut mesh = Mesh::default();
    for (index, &point) in (0..).zip(line) {
        mesh.colored_vertex(point, fill);
        mesh.colored_vertex(across(point), fill);
        if index > 0 {
            mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| 2 * index - 2 + corner));
        }
    }
    painter.add(mesh);
}

/// A sheet down the left of the screen, whose edge laps like the swash. It leaves the beach in view.
pub fn shore<T>(context: &Context, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let screen = context.content_rect();
    let id = Id::unique(name);
    let area = Area::new(id).fixed_pos(screen.min).fade_in(false).order(Order::Foreground);
    let shown = area.show(context, |ui| {
        let sheet = screen.with_max_x(screen.left() + SHORE_WIDTH);
        ui.expand_to_include_rect(sheet);
        let manner = Manner::of(ui);
        paint_swash(ui.painter(), sheet, manner.time_s);
        ui.multiply_opacity(manner.arrived(0.0));
        // The contents' height is known from the last pass.
        let height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let room = sheet.shrink2(vec2(44.0, (0.46 * (sheet.height() - height)).max(12.0)));
        let mut ui =
            ui.new_child(UiBuilder::new().max_rect(room.with_max_y(sheet.bottom() - 12.0)));
        let scrolled = scroll(&mut ui, name, contents);
        ui.data_mut(|data| data.insert_temp(id, scrolled.1));
        if (scrolled.1 - height).abs() > 0.5 {
            context.request_discard("the sheet's height changed");
        }
        scrolled.0
    });
    shown.inner
}

fn paint_swash(painter: &Painter, sheet: Rect, time_s: f32) {
    for (reach, opacity, lag) in [(34.0, 0.16, 2.1), (17.0, 0.36, 1.0), (0.0, 1.0, 0.0)] {
        let point = |step: u16| {
            let (y, phase) = (sheet.height() * f32::from(step) / 120.0, 0.5 * time_s - lag);
            let lobes = 7.0 * (y / 83.0 + 0.6 * phase).sin() + 3.0 * (y / 31.0 - phase + lag).sin();
            let breath = 1.0 + 0.3 * phase.sin();
            pos2(sheet.right() + reach * breath + lobes * (1.0 + reach / 50.0), sheet.top() + y)
        };
        let edge: Vec<_> = (0..=120).map(point).collect();
        fill_from(painter, &edge, |at| pos2(sheet.left(), at.y), PAPER.gamma_multiply(opacity));
        painter.line(edge, Stroke::new(1.5, WHITE.gamma_multiply(opacity.sqrt())));
    }
}

/// Contents that scroll if they must, and their whole height.
pub fn scroll<T>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> (T, f32) {
    let area = ScrollArea::vertical().id_salt(name).auto_shrink([false, true]);
    // The margin keeps the focus ring from being cut off.
    let scrolled = area.show(ui, |ui| Frame::new().inner_margin(4).show(ui, contents).inner);
    (scrolled.inner, scrolled.content_size.y)
}

/// A large page in the middle of a dimmed screen. The answer is whether it was closed.
pub fn page(context: &Context, title: &str, size: Vec2, contents: impl FnOnce(&mut Ui)) -> bool {
    let screen = context.content_rect();
    context.layer_painter(LayerId::background()).rect_filled(screen, 0, INK.gamma_multiply(0.45));
    let size = size.min(screen.size() - vec2(90.0, 70.0)).max(Vec2::splat(100.0));
    let area = place(title, Align2::CENTER_CENTER, Vec2::ZERO).order(Order::Foreground);
    let mut is_closed = false;
    area.show(context, |ui| {
        paper().corner_radius(18).inner_margin(Margin::symmetric(30, 22)).show(ui, |ui| {
            ui.set_width(size.x);
            ui.set_height(size.y);
            spread(
                ui,
                |ui| _ = say(ui, title, serif(32.0), INK),
                |ui| is_closed = glyph_button(ui, Glyph::Close, "Close (Esc)").clicked(),
            );
            ripple(ui, ui.available_width());
            ui.add_space(4.0);
            contents(ui);
        });
    });
    is_closed
}

/// A wavy rule.
pub fn ripple(ui: &mut Ui, width: f32) {
    let (_, room) = ui.allocate_space(vec2(width, 10.0));
    let point = |x: u16| room.left_center() + vec2(x.into(), 1.8 * (f32::from(x) / 3.5).sin());
    ui.painter().line((0..width as u16).step_by(2).map(point).collect(), Stroke::new(1.3, SAND));
}

/// Pale words on a dark lozenge.
pub fn lozenge(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(INK.gamma_multiply(0.88)).corner_radius(16);
    frame.inner_margin(Margin::symmetric(16, 6)).show(ui, contents);
}

/// Asks before something is lost. The answer, once there is one, is whether to go ahead.
pub fn question(context: &Context, [title, cost, keep, go_ahead]: [&str; 4]) -> Option<bool> {
    shore(context, title, |ui| {
        say(ui, title, serif(44.0), INK);
        prose(ui, cost, italic(19.0), FAINT);
        ui.add_space(12.0);
        let (keeps, goes_ahead) =
            (chief_button(ui, keep).clicked(), button(ui, go_ahead).clicked());
        (keeps || goes_ahead).then_some(goes_ahead)
    })
}
