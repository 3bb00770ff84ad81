//! The marks that several screens use for tides and their objectives.

use egui::{Align2, Painter, Pos2, Stroke, Ui, Vec2, vec2};

use crate::content::{Progress, TIDES};
use crate::play::ui::icons::{self, Glyph};
use crate::play::ui::*;

pub fn numeral(tide: u8) -> &'static str {
    ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][usize::from(tide) - 1]
}

/// The nine tides in a row. One that has a grade shows it, and the `present` one is ringed.
pub fn novena(ui: &mut Ui, present: Option<u8>, grade: impl Fn(u8) -> Option<char>) {
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 34.0));
    for tide in &TIDES {
        let along = f32::from(tide.number - 1) / 8.0;
        let centre = room.shrink2(vec2(16.0, 0.0)).lerp_inside(vec2(along, 0.5));
        let (text, fill, ink) = match grade(tide.number) {
            Some(grade) => (grade.to_string(), SEA, WHITE),
            None => (numeral(tide.number).into(), GROOVE.gamma_multiply(0.6), FAINT),
        };
        let ring =
            if present == Some(tide.number) { Stroke::new(2.0, CORAL) } else { Stroke::NONE };
        ui.painter().circle(centre, 15.5, fill, ring);
        let font = serif(if grade(tide.number).is_some() { 18.0 } else { 14.0 });
        ui.painter().text(centre, Align2::CENTER_CENTER, text, font, ink);
    }
}

/// An objective and its figure. Once it `is_judged`, one that is unmet is crossed.
pub fn objective(ui: &mut Ui, progress: &Progress, size: f32, is_judged: bool) {
    let named = |ui: &mut Ui| {
        let (_, room) = ui.allocate_space(Vec2::splat(16.0));
        mark(ui.painter(), room.center(), progress, is_judged);
        say(ui, &progress.text, sans(size), INK);
    };
    spread(ui, named, |ui| _ = say(ui, &progress.figure, sans(size), FAINT));
}

fn mark(painter: &Painter, centre: Pos2, progress: &Progress, is_judged: bool) {
    if progress.met || is_judged {
        let (glyph, colour) = if progress.met { (Glyph::Tick, SEA) } else { (Glyph::Close, CORAL) };
        painter.circle_filled(centre, 8.0, colour);
        return icons::glyph(painter, glyph, centre, 12.0, WHITE);
    }
    painter.circle_stroke(centre, 6.0, Stroke::new(2.2, GROOVE.lerp_to_gamma(DAMP, 0.25)));
    arc(painter, centre, 7.1, 0.0..=progress.share, Stroke::new(2.4, SEA));
}
