//! The encyclopedia's page.

use egui::{Align2, Ui, vec2};
use shorelife::watcher::{Article, Encyclopedia};

use super::portrait;
use super::wording::{ago, list};
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::*;

pub fn show(ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
    let shore = play.shore();
    let Some(book) = shore.module::<Encyclopedia>() else { return };
    let articles = book.articles(shore.context());
    let everyone: u32 = articles.iter().map(|article| article.count).sum();
    spread(
        ui,
        |ui| eyebrow(ui, &format!("{} living species · {} extinct", articles.len(), book.extinct)),
        |ui| _ = say(ui, "Choose one to visit its eldest", sans(13.0), FAINT),
    );
    let mut pressed = None;
    scroll(ui, "species", |ui| {
        let width = 0.5 * (ui.available_width() - ui.spacing().item_spacing.x);
        for pair in articles.chunks(2) {
            ui.horizontal(|ui| {
                for one in pair {
                    if article(ui, one, width, (everyone, shore.ticks())) {
                        pressed = Some(one.eldest);
                    }
                }
            });
        }
        ui.add_space(8.0);
        let how = "A child that is far enough from every species founds a new one. So can you, under Design.";
        ui.vertical_centered(|ui| say(ui, how, italic(17.0), FAINT));
    });
    if let Some(eldest) = pressed {
        play.visit(eldest);
        shell.back();
    }
}

/// The answer is whether it was pressed.
fn article(ui: &mut Ui, article: &Article, width: f32, (everyone, now): (u32, u64)) -> bool {
    let Article { species, count, character, home, gifts, .. } = article;
    let Control { response, rect, glow } =
        control(ui, &species.name, vec2(width, 118.0), egui::Sense::click());
    if !ui.is_rect_visible(rect) {
        return response.clicked();
    }
    let painter = ui.painter();
    painter.rect_filled(rect, 10, WHITE.lerp_to_gamma(GROOVE, 0.5 * glow));
    let (square, time_s) = (rect.left_center() + vec2(56.0, -3.0), Manner::of(ui).time_s);
    portrait::paint(painter, (square, 88.0), (species.colour, species.form), 0.9, time_s);
    let origin = match (&species.forebear, ago(species.founded, now)) {
        (Some(forebear), when) => format!("Arose from the {forebear} {when}"),
        (None, when) => format!("Landed {when}"),
    };
    let gifts = if gifts.is_empty() { "No great gifts yet".into() } else { list(gifts.clone()) };
    let nature = format!("{character}; at home in the {}", home.name());
    for (text, font, ink, [y, spare]) in [
        (&species.name, serif(24.0), INK, [8.0, 170.0]),
        (&nature, italic(16.5), SEA, [37.0, 120.0]),
        (&gifts, sans(13.0), INK, [58.0, 120.0]),
        (&origin, sans(13.0), FAINT, [77.0, 120.0]),
    ] {
        painter.galley(
            rect.min + vec2(110.0, y),
            one_line(ui, text, font, ink, width - spare),
            ink,
        );
    }
    painter.text(rect.right_top() + vec2(-14.0, 8.0), Align2::RIGHT_TOP, count, serif(24.0), INK);
    let track =
        egui::Rect::from_min_max(rect.min + vec2(110.0, 100.0), rect.max - vec2(14.0, 10.0));
    paint_bar(painter, track, *count as f32 / everyone as f32, portrait::tint(species.colour));
    response.clicked()
}
