//! What a trial found: the glims over time, and a table.

use egui::{Align2, Color32, Rect, Stroke, Ui, vec2};
use shorelife::trial::Difference;

use crate::play::life::wording::capital;
use crate::play::ui::*;

const SIDES: [(&str, Color32); 2] = [("Without", DAMP), ("With", SEA)];
const ROW: f32 = 21.0;
const COLUMN: f32 = 58.0;

pub fn show(ui: &mut Ui, found: &Difference) {
    if let Some(fault) = &found.fault {
        let end =
            if found.is_switched_off { "kept failing, and was switched off" } else { "failed" };
        prose(ui, &format!("It {end}: {fault}"), sans(14.0), CORAL);
    }
    ui.columns_const(|[left, right]| {
        eyebrow(left, &format!("Glims over {:.0} minutes", shorelife::seconds(found.ticks) / 60.0));
        chart(left, &found.population);
        let caveat = "The two copies have different luck, so a small difference may be chance.";
        left.vertical(|ui| prose(ui, caveat, sans(12.5), FAINT));
        right.spacing_mut().item_spacing.y = 0.0;
        row(right, "", SIDES.map(|side| side.0.into()), false);
        for (index, change) in found.changes.iter().enumerate() {
            row(right, &capital(&change.what), change.shown(), index % 2 == 0);
        }
    });
}

fn row(ui: &mut Ui, what: &str, figures: [String; 2], is_shaded: bool) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let painter = ui.painter();
    painter.rect_filled(rect, 5, if is_shaded { WHITE } else { PAPER });
    let name = one_line(ui, what, sans(13.0), INK, rect.width() - 2.0 * COLUMN - 4.0);
    painter.galley(rect.left_center() + vec2(6.0, -0.5 * name.size().y), name, INK);
    for ((figure, (_, ink)), inset) in figures.iter().zip(SIDES).zip([COLUMN + 6.0, 6.0]) {
        let end = rect.right_center() - vec2(inset, 0.0);
        painter.text(end, Align2::RIGHT_CENTER, figure, sans(13.0), ink);
    }
}

fn chart(ui: &mut Ui, population: &[[u32; 2]]) {
    let (_, card) = ui.allocate_space(vec2(ui.available_width() - 10.0, 170.0));
    let (painter, most) = (ui.painter(), population.as_flattened().iter().max().unwrap_or(&0));
    painter.rect_filled(card, 10, WHITE);
    let plot = Rect::from_min_max(card.min + vec2(38.0, 16.0), card.max - vec2(14.0, 16.0));
    let top = (most + 1).next_multiple_of(10);
    for count in [0, top / 2, top] {
        let left = plot.lerp_inside(vec2(0.0, 1.0 - count as f32 / top as f32));
        painter.hline(plot.x_range(), left.y, Stroke::new(1.0, GROOVE));
        painter.text(left - vec2(7.0, 0.0), Align2::RIGHT_CENTER, count, sans(12.0), FAINT);
    }
    for (side, (_, ink)) in SIDES.into_iter().enumerate() {
        let point = |(step, counts): (usize, &[u32; 2])| {
            let along = step as f32 / (population.len() - 1).max(1) as f32;
            plot.lerp_inside(vec2(along, 1.0 - counts[side] as f32 / top as f32))
        };
        painter.line(population.iter().enumerate().map(point).collect(), Stroke::new(2.0, ink));
    }
}
