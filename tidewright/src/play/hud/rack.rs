//! Along the bottom: the tools, and one line with the next useful thing.

use egui::{Align2, Context, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::content::{SandUse, TOOLS, ToolSpec};
use crate::play::app::Shell;
use crate::play::lesson::{LESSON, Step};
use crate::play::ui::*;
use crate::play::{Play, advice, life};

const SLOT: Vec2 = vec2(62.0, 76.0);

pub fn show(context: &Context, shell: &Shell, play: &mut Play) -> Rect {
    let taught = LESSON.get(shell.progress.lessons).and_then(|step| step.tool);
    let taught = taught.filter(|_| !life::tidings::has_line(play));
    let shown = place("rack", Align2::CENTER_BOTTOM, Vec2::ZERO).show(context, |ui| {
        paper().inner_margin(5).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for spec in &TOOLS {
                    if play.world.has_tool(spec.tool) {
                        slot(ui, play, spec, taught == Some(spec.tool));
                    }
                }
            });
        });
    });
    shown.response.rect
}

fn slot(ui: &mut Ui, play: &mut Play, spec: &ToolSpec, is_taught: bool) {
    let is_chosen = play.hand.tool == spec.tool && play.means().is_none();
    let Control { response, rect, glow } = tile(ui, spec.name, SLOT, is_chosen);
    if response.clicked() {
        play.take_up(spec.tool);
    }
    let (painter, below_top) = (ui.painter(), |y| rect.center_top() + vec2(0.0, y));
    if is_taught && !is_chosen {
        let beat = 2.0 * (3.0 * Manner::of(ui).time_s).sin();
        painter.rect_stroke(rect, 9, Stroke::new(2.0, CORAL), StrokeKind::Inside);
        let arrow =
            [vec2(-8.0, -10.0), vec2(8.0, -10.0), Vec2::ZERO].map(|at| below_top(beat - 3.0) + at);
        painter.add(Shape::convex_polygon(arrow.into(), CORAL, Stroke::NONE));
    }
    icons::tool(painter, spec.tool, below_top(23.0 - glow) + vec2(3.0, 0.0), 31.0);
    let key: String = play.settings.keys.label(spec.tool.into()).chars().take(2).collect();
    painter.text(rect.min + vec2(6.0, 4.0), Align2::LEFT_TOP, key, sans(12.0), FAINT);
    painter.text(below_top(49.0), Align2::CENTER_CENTER, spec.name, sans(13.5), INK);
    let (tag, colour) = match spec.sand {
        SandUse::Takes => ("takes", CORAL),
        SandUse::Adds => ("adds", SEA),
        SandUse::Moves => ("moves", DAMP),
        SandUse::None => ("no sand", FAINT),
    };
    painter.text(below_top(64.0), Align2::CENTER_CENTER, tag, sans(12.0), colour);
}

/// The line above the rack, which keeps clear of the tool's options.
pub fn hint(context: &Context, shell: &mut Shell, play: &Play, [rack, options]: [Rect; 2]) -> Rect {
    let is_watchers = life::tidings::has_line(play);
    let doubt = play
        .is_call_doubted()
        .then_some("Not all that is asked is built. Call again if you mean it.");
    let warning = doubt.or(advice::warning(play, play.is_mould_full()));
    let step = LESSON.get(shell.progress.lessons).filter(|_| doubt.is_none() && !is_watchers);
    let is_in_hand = |step: &Step| step.tool == Some(play.hand.tool);
    let step = step.filter(|step| warning.is_none() || !is_in_hand(step));
    let area = place("hint", Align2::CENTER_BOTTOM, vec2(0.0, rack.height() + 12.0));
    let shown = area.interactable(step.is_some()).show(context, |ui| {
        ui.set_max_width(2.0 * (options.left() - rack.center().x - 8.0).max(150.0));
        match step {
            Some(step) => lesson(ui, shell, play, step),
            None if is_watchers => life::tidings::line(ui, play),
            None => {
                let text = warning.map_or_else(|| advice::hint(play), Into::into);
                lozenge(ui, |ui| prose(ui, &text, sans(14.5), WHITE));
            }
        }
    });
    shown.response.rect
}

fn lesson(ui: &mut Ui, shell: &mut Shell, play: &Play, step: &Step) {
    let text = match step.tool.filter(|&tool| tool != play.hand.tool) {
        Some(tool) => {
            format!(
                "Choose {}, below, or press {}.",
                tool.spec().name,
                play.settings.keys.label(tool.into())
            )
        }
        None => (step.text)(play).into(),
    };
    let width = ui.available_width();
    lozenge(ui, |ui| {
        ui.horizontal(|ui| {
            let (_, ring) = ui.allocate_space(Vec2::splat(26.0));
            let (painter, number) = (ui.painter(), shell.progress.lessons + 1);
            arc(painter, ring.center(), 11.5, 0.0..=1.0, Stroke::new(2.5, FAINT));
            arc(
                painter,
                ring.center(),
                11.5,
                0.0..=(step.done)(play).min(1.0),
                Stroke::new(2.5, SAND),
            );
            painter.text(ring.center(), Align2::CENTER_CENTER, number, sans(13.0), WHITE);
            let galley = painter.layout(text, sans(15.0), WHITE, width - 120.0);
            ui.label(galley);
            let Control { response, rect, glow } =
                control(ui, "Skip", vec2(38.0, 26.0), Sense::click());
            let colour = SHALLOWS.lerp_to_gamma(WHITE, glow);
            ui.painter().text(
                rect.right_center(),
                Align2::RIGHT_CENTER,
                "Skip",
                sans(13.0),
                colour,
            );
            if response.clicked() {
                shell.progress.lessons = LESSON.len();
            }
        });
    });
}
