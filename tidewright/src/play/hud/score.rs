//! At the top right: the Remembrance, the pail, and the buttons that a finger needs.

use egui::{Align2, Shape, Stroke, Ui, vec2};

use crate::play::app::Shell;
use crate::play::ui::icons::Glyph;
use crate::play::ui::*;
use crate::play::{Play, Screen, advice, life};
use crate::settings::Action;
use crate::world::Store;

/// The pail has no limit, but its picture must be full at some point.
const FULL_M3: f32 = 22.0;

pub fn show(ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
    ui.spacing_mut().item_spacing.y = 0.0;
    if play.has_glims() {
        life::tidings::population(ui, play);
    } else {
        remembrance(ui, play);
    }
    pail(ui, play.readings.stores.pail);
    ui.add_space(5.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 13.0;
        let named =
            |action: Action| format!("{} ({})", action.name(), shell.settings.keys.label(action));
        for (glyph, action, is_possible) in [
            (Glyph::Undo, Action::Undo, play.world.can_undo()),
            (Glyph::Redo, Action::Redo, play.world.can_redo()),
        ] {
            let shown =
                ui.add_enabled_ui(is_possible, |ui| glyph_button(ui, glyph, &named(action)));
            if shown.inner.clicked() {
                play.act(action, false);
            }
        }
        if glyph_button(ui, Glyph::Camera, &named(Action::Photo)).clicked() {
            shell.open(Screen::Photo);
        }
        if glyph_button(ui, Glyph::Pause, "Pause (Esc)").clicked() {
            shell.open(Screen::Pause);
        }
    });
}

fn remembrance(ui: &mut Ui, play: &Play) {
    eyebrow(ui, "Remembrance");
    let seconds = if Manner::of(ui).is_motion_reduced { 0.0 } else { 0.5 };
    let counted =
        ui.ctx().animate_value_with_time(ui.scope_id(), play.readings.tally.remembrance, seconds);
    say(ui, counted.floor().to_string(), serif(42.0), INK);
}

/// A pail, as full and as dark as the real one.
fn pail(ui: &mut Ui, pail: Store) {
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 44.0));
    let (painter, foot) = (ui.painter(), room.left_bottom() + vec2(19.0, -4.0));
    let outline = |share: f32| {
        let (half, up) = (12.0 + 5.0 * share, -27.0 * share);
        [vec2(-half, up), vec2(half, up), vec2(12.0, 0.0), vec2(-12.0, 0.0)]
            .map(|at| foot + at)
            .to_vec()
    };
    let share = if pail.is_bottomless {
        1.0
    } else {
        (pail.volume_m3 as f32 / FULL_M3).clamp(0.0, 1.0).sqrt()
    };
    arc(painter, foot - vec2(0.0, 21.0), 17.5, -0.2..=0.2, Stroke::new(1.3, FAINT));
    painter.add(Shape::convex_polygon(outline(1.0), WHITE, Stroke::NONE));
    if share > 0.04 {
        let colour = SAND.lerp_to_gamma(DAMP, pail.moisture as f32);
        painter.add(Shape::convex_polygon(outline(share), colour, Stroke::NONE));
    }
    painter.add(Shape::closed_line(outline(1.0), Stroke::new(2.0, SEA)));

    let wetness = format!("{}, {} wet", advice::wetness(pail.moisture), percent(pail.moisture));
    let (volume, wetness) = match pail.volume_m3 {
        _ if pail.is_bottomless => ("Bottomless pail".into(), wetness),
        ..0.02 => ("Empty pail".into(), "dig to fill it".into()),
        volume_m3 => (format!("{volume_m3:.1} m³ in the pail"), wetness),
    };
    let beside = room.left_center() + vec2(48.0, 2.0);
    painter.text(beside, Align2::LEFT_BOTTOM, volume, sans(14.0), INK);
    painter.text(beside, Align2::LEFT_TOP, wetness, sans(13.0), FAINT);
}
