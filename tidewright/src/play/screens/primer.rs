//! The Tidewright's Primer: a list of entries, and the one that is open.

use egui::{Align2, Context, Ui, vec2};

use super::tides;
use crate::content::TIDES;
use crate::content::story::{PRIMER, RIDDLES};
use crate::play::app::Shell;
use crate::play::ui::icons::Glyph;
use crate::play::ui::*;

pub fn show(context: &Context, shell: &mut Shell) {
    let is_closed = page(context, "The Tidewright’s Primer", vec2(900.0, 545.0), |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(310.0);
                scroll(ui, "contents", |ui| contents(ui, shell));
            });
            ui.add_space(24.0);
            ui.vertical(|ui| scroll(ui, "entry", |ui| entry(ui, shell)));
        });
    });
    if is_closed {
        shell.back();
    }
}

fn contents(ui: &mut Ui, Shell { pages, progress, .. }: &mut Shell) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for (index, entry) in PRIMER.iter().enumerate() {
        let (is_open, tide) = (progress.has_entry(index), TIDES.get(index));
        let title = match tide {
            _ if is_open => entry.title,
            Some(tide) => tide.name,
            None => "A hidden page",
        };
        let line = tile(ui, title, vec2(ui.available_width(), 39.0), pages.entry == index);
        let response = if pages.entry == index { first(line.response) } else { line.response };
        if response.clicked() || response.gained_focus() {
            pages.entry = index;
        }
        let (painter, at) = (ui.painter(), |x| line.rect.left_center() + vec2(x, 0.0));
        let number = tide.map_or("§", |tide| tides::numeral(tide.number));
        painter.text(at(24.0), Align2::CENTER_CENTER, number, serif(15.0), CORAL);
        let (font, ink) = if is_open { (serif(18.0), INK) } else { (italic(18.0), FAINT) };
        painter.text(at(48.0), Align2::LEFT_CENTER, title, font, ink);
        let end = at(line.rect.width() - 17.0);
        if !is_open {
            icons::glyph(painter, Glyph::Lock, end, 14.0, FAINT.gamma_multiply(0.6));
        } else if progress.unread().any(|unread| unread == index) {
            painter.circle_filled(end, 4.0, CORAL);
        }
    }
}

fn entry(ui: &mut Ui, Shell { pages, progress, .. }: &mut Shell) {
    let (index, entry) = (pages.entry, &PRIMER[pages.entry]);
    if !progress.has_entry(index) {
        ui.add_space(170.0);
        let why = TIDES.get(index).map_or_else(
            || RIDDLES[index - TIDES.len()].into(),
            |tide| format!("This page is still wet. It can be read once you have seen tide {} of the Novena go out.", tides::numeral(tide.number)),
        );
        return prose(ui, &why, italic(21.0), FAINT);
    }
    progress.read_entry(index);
    say(ui, entry.title, serif(29.0), INK);
    for paragraph in entry.text {
        ui.add_space(3.0);
        prose(ui, paragraph, serif(21.0), INK);
    }
    ui.add_space(4.0);
    ripple(ui, 96.0);
    prose(ui, entry.rule, italic(22.0), SEA);
}
