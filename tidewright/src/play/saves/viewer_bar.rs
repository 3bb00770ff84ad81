//! The controls of a replay.

use egui::{Align2, Context, Ui, Vec2, vec2};

use super::viewer::Export;
use super::{Viewer, Wish};
use crate::clock;
use crate::play::app::Shell;
use crate::play::ui::icons::Glyph;
use crate::play::ui::*;

const SPEEDS: [(&str, f32); 4] = [("½×", 0.5), ("1×", 1.0), ("4×", 4.0), ("16×", 16.0)];
const EXPORTS: [(&str, Export); 3] = [
    ("Time-lapse GIF", Export::Gif),
    ("Scene script", Export::Script),
    ("Numbered PNGs", Export::Pictures),
];

pub fn show(context: &Context, shell: &mut Shell) {
    let saves = &mut shell.saves;
    let Some(viewer) = &mut saves.viewer else { return };
    let mut export = None;
    place("replay", Align2::CENTER_BOTTOM, Vec2::ZERO).show(context, |ui| {
        card(ui, 480.0, |ui| {
            let [played, all] = viewer.progress().map(|ticks| clock::seconds(ticks as u32));
            let title = |ui: &mut Ui| {
                say(ui, if viewer.is_filming() { "Filming…" } else { "Replay" }, serif(24.0), INK);
            };
            spread(ui, title, |ui| {
                if glyph_button(ui, Glyph::Close, "Close (Esc)").clicked() {
                    saves.wish = Some(Wish::StopWatching);
                }
                say(ui, format!("{} of {}", minutes(played), minutes(all)), sans(14.0), FAINT);
            });
            viewer.caveats.iter().for_each(|caveat| prose(ui, caveat, sans(13.5), CORAL));
            bar(ui, played / all.max(f32::EPSILON), SEA);
            ui.add_space(4.0);
            if viewer.is_filming() {
                if button(ui, "Stop").clicked() {
                    viewer.stop_filming();
                }
                return;
            }
            if transport(ui, viewer) {
                saves.wish = Some(Wish::Rewind);
            }
            // In a browser, each numbered picture would be a download of its own.
            export = buttons(ui, &EXPORTS[..EXPORTS.len() - usize::from(crate::IS_IN_BROWSER)]);
        });
    });
    export.into_iter().for_each(|export| saves.export(export));
}

/// The answer is whether to go back to the start.
fn transport(ui: &mut Ui, viewer: &mut Viewer) -> bool {
    let text = match (viewer.is_over(), viewer.is_paused) {
        (true, _) => "Again",
        (_, true) => "Play",
        _ => "Pause",
    };
    ui.columns(2, |halves| {
        let [left, right] = halves else { return false };
        right.add_space(4.0);
        right.allocate_ui(vec2(right.available_width(), 30.0), |ui| {
            segments(ui, &mut viewer.speed, &SPEEDS)
        });
        left.columns(2, |quarters| {
            let is_pressed = chief_button(&mut quarters[0], text).clicked();
            viewer.is_paused ^= is_pressed;
            button(&mut quarters[1], "Rewind").clicked() || (is_pressed && viewer.is_over())
        })
    })
}
