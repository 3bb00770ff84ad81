//! At the left, in the Novena: the tide, its clock, its objectives and the water gauge.

use egui::{Align2, Rect, Shape, Stroke, Ui, pos2, vec2};

use crate::clock;
use crate::content::Tide;
use crate::play::ui::*;
use crate::play::{Play, screens};
use crate::settings::Action;
use crate::world::Phase;

/// With less than this left, the ebb's clock warns.
const HURRY_S: f32 = 20.0;

pub fn show(ui: &mut Ui, play: &mut Play) {
    let (tide, phase) = (play.world.tide(), play.world.phase());
    ui.spacing_mut().item_spacing = vec2(7.0, 4.0);
    ui.horizontal(|ui| {
        say(ui, screens::numeral(tide.number), serif(22.0), CORAL);
        say(ui, tide.name, serif(22.0), INK);
    });
    let (doing, left_s, whole_s, colour) = match phase {
        Phase::Ebb { left: Some(left) } if clock::seconds(left) < HURRY_S => {
            ("The tide is turning", Some(clock::seconds(left)), tide.ebb_s, CORAL)
        }
        Phase::Ebb { left } => ("The water is out", left.map(clock::seconds), tide.ebb_s, SAND),
        Phase::Flood { left } => {
            let passed = 1.0 - clock::seconds(left) / tide.flood_s;
            let stage = Tide::HIGH_WATER.iter().filter(|&&turn| passed > turn).count();
            let doing = ["The sea is coming", "High water", "The sea is leaving"][stage];
            (doing, Some(clock::seconds(left)), tide.flood_s, SEA)
        }
        _ => return,
    };
    figure(ui, doing, &left_s.map_or("no clock".into(), minutes));
    bar(ui, left_s.map_or(1.0, |left_s| left_s / whole_s), colour);
    ui.add_space(3.0);
    for objective in play.world.objectives(play.readings.tally) {
        screens::objective(ui, &objective, 13.5, false);
    }
    ui.add_space(3.0);
    gauge(ui, tide, play.world.sea().level_m, play.readings.tally.peak_m);
    if matches!(phase, Phase::Ebb { .. }) {
        ui.add_space(3.0);
        let call =
            button(ui, if play.is_call_doubted() { "Call it anyway" } else { "Call the tide" });
        let key = play.settings.keys.label(Action::CallTide);
        paint_cap(
            ui.painter(),
            call.rect.right_center() - vec2(9.0, 1.0),
            Align2::RIGHT_CENTER,
            &key,
        );
        if call.clicked() {
            play.act(Action::CallTide, false);
        }
    }
}

/// A tower as high as the player's peak, the sea where it is, and a dashed line where it will come to.
fn gauge(ui: &mut Ui, tide: &Tide, level_m: f32, peak_m: f32) {
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 66.0));
    let (pool, time_s) = (room.with_max_x(room.left() + 84.0), Manner::of(ui).time_s);
    let painter = ui.painter();
    painter.rect_filled(pool, 8, WHITE);
    let (high_y, low_y) = (pool.top() + 38.0, pool.bottom() - 9.0);
    if peak_m > 0.0 {
        let top = high_y - 3.0 - 31.0 * (peak_m / 3.0).min(1.0);
        let block = |left: f32, right: f32, top: f32| {
            let x = pool.center().x;
            painter.rect_filled(
                Rect::from_x_y_ranges(x + left..=x + right, top..=low_y + 3.0),
                1,
                SAND,
            );
        };
        block(-13.0, 13.0, top + 4.0);
        [-13.0, -3.0, 7.0].into_iter().for_each(|left| block(left, left + 6.0, top));
    }
    let sea_y = egui::remap_clamp(level_m, tide.low_m..=tide.high_m, low_y..=high_y);
    let crest = |x: u8| {
        pos2(
            pool.left() + 2.0 * f32::from(x),
            sea_y + 1.3 * (f32::from(x) / 2.2 + 1.5 * time_s).sin(),
        )
    };
    let (surface, water): (Vec<_>, _) =
        ((0..=42).map(crest).collect(), SHALLOWS.gamma_multiply(0.8));
    let bed = pool.with_min_y(low_y + 2.0);
    painter.rect_filled(bed, egui::CornerRadius { sw: 8, se: 8, ..Default::default() }, water);
    fill_from(painter, &surface, |at| pos2(at.x, bed.top()), water);
    painter.line(surface, Stroke::new(1.3, SEA));
    let line = [pos2(pool.left(), high_y), pos2(pool.right(), high_y)];
    painter.extend(Shape::dashed_line(&line, Stroke::new(1.3, INK), 5.0, 4.0));

    let peak = if peak_m > 0.0 { format!("+{}", metres(peak_m)) } else { "none".into() };
    let sea = metres(level_m - tide.high_m);
    let rows = [("Your peak", peak), ("High water", metres(0.0)), ("The sea", sea)];
    for (y, (name, value)) in [11.0, 33.0, 55.0].into_iter().zip(rows) {
        painter.text(
            pos2(pool.right() + 11.0, room.top() + y),
            Align2::LEFT_CENTER,
            name,
            sans(13.0),
            FAINT,
        );
        painter.text(
            pos2(room.right(), room.top() + y),
            Align2::RIGHT_CENTER,
            value,
            sans(13.0),
            INK,
        );
    }
}
