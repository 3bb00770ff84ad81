//! What is drawn over the beach while the player builds. It keeps to the edges, and leaves the
//! middle clear.

mod day;
mod options;
mod rack;
mod score;
mod tide;

use egui::{Align2, Area, Context, Id, Order, Rect, Vec2, vec2};

use super::app::Shell;
use super::guide::Course;
use super::ui::*;
use super::{Play, advice, life};
use crate::content::Tool;

pub fn show(context: &Context, shell: &mut Shell, play: &mut Play) {
    let left = place("left", Align2::LEFT_TOP, Vec2::ZERO).show(context, |ui| {
        card(ui, 240.0, |ui| match play.world.day() {
            Some(today) => day::show(ui, shell, play, today),
            None => tide::show(ui, play),
        });
    });
    let score = place("score", Align2::RIGHT_TOP, Vec2::ZERO)
        .show(context, |ui| card(ui, 176.0, |ui| score::show(ui, shell, play)));
    let rack = rack::show(context, shell, play);
    let options = options::show(context, shell, play, [rack, score.response.rect]);
    let hint = rack::hint(context, shell, play, [rack, options]);
    let mut cards = vec![left.response.rect, score.response.rect, rack, options, hint];
    if play.has_glims() {
        cards.push(life::bar::show(context, shell, play, beside(context, rack)));
    }
    if !life::name_tag(context, play) && play.means().is_none() {
        ring_centre(context, play);
        readout(context, play, &cards);
    }
}

/// The inset of a card in a bottom corner, which rises above the rack if there is no room beside it.
fn beside(context: &Context, rack: Rect) -> Vec2 {
    let is_crowded = context.content_rect().right() - rack.right() < 290.0;
    vec2(0.0, if is_crowded { rack.height() + 8.0 } else { 0.0 })
}

/// A dot at the point that a ring would go round.
fn ring_centre(context: &Context, play: &Play) {
    if play.course() != Course::Ring {
        return;
    }
    let centre = play.orbit().target;
    let pixel = play.pixel_of(glam::vec3(centre.x, play.world.coast().height_m(centre), centre.y));
    let at = context.content_rect().lerp_inside(Vec2::from((pixel / play.size).to_array()));
    let painter = context.layer_painter(egui::LayerId::background());
    painter.circle(at, 5.0, WHITE, egui::Stroke::new(2.0, INK));
}

/// What the sand under the pointer is like, beside the pointer and clear of the cards.
fn readout(context: &Context, play: &Play, cards: &[Rect]) {
    let is_wanted = !play.hand.is_working() || matches!(play.hand.tool, Tool::Pat | Tool::Water);
    let ground = play.readings.ground.filter(|_| is_wanted && play.aim().is_some());
    let (Some(ground), Some(pointer)) = (ground, context.pointer_latest_pos()) else { return };
    let is_clear = |room: &Rect| {
        context.content_rect().contains_rect(*room)
            && !cards.iter().any(|card| card.intersects(*room))
    };
    let beside = |corner: Align2| {
        corner.anchor_size(pointer - corner.to_sign() * vec2(56.0, 34.0), vec2(250.0, 52.0))
    };
    let corners = [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM];
    let Some(room) = corners.map(beside).into_iter().find(is_clear) else { return };
    let area = Area::new(Id::unique("readout")).order(Order::Tooltip).interactable(false);
    area.fixed_pos(room.min).fade_in(false).show(context, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 0.0;
        paper().corner_radius(10).inner_margin(vec2(10.0, 6.0)).show(ui, |ui| {
            say(ui, advice::verdict(&ground), sans(14.0), INK);
            let [wet, packed] = [ground.moisture, ground.packing].map(percent);
            let figures = format!("{wet} wet · {packed} packed · {:.1} m deep", ground.sand_m);
            say(ui, figures, sans(12.5), FAINT);
        });
    });
}
