//! How a tide went.

use egui::{Align2, Context, Shape, Stroke, Ui, vec2};

use super::{Screen, tides};
use crate::Command;
use crate::content::story::PRIMER;
use crate::content::{Objective, Verdict};
use crate::play::Play;
use crate::play::app::{Request, Shell};
use crate::play::ui::*;
use crate::sound::Cue;

pub fn show(context: &Context, shell: &mut Shell, play: &mut Play) {
    let (tide, Some(verdict)) = (play.world.tide(), play.world.verdict()) else { return };
    shore(context, "summary", |ui| {
        eyebrow(ui, &format!("Tide {}  ·  {}", tides::numeral(tide.number), tide.name));
        say(
            ui,
            if verdict.passed { "The shape is kept" } else { "The sea forgets it" },
            serif(39.0),
            INK,
        );
        result(ui, &verdict, shell.is_new_best == Some(true));
        ripple(ui, 96.0);
        for (asked, got) in tide.objectives.iter().zip(&verdict.objectives) {
            tides::objective(ui, got, 15.5, true);
            if !got.met {
                prose(ui, asked.advice(), sans(13.0), FAINT);
            }
        }
        ui.add_space(4.0);
        if !tide.objectives.iter().any(|asked| matches!(asked, Objective::Peak(_))) {
            figure(ui, "Peak, over high water", &metres(verdict.peak_m));
        }
        if !tide.objectives.iter().any(|asked| matches!(asked, Objective::Packing(_))) {
            figure(ui, "Packing", &percent(verdict.packing));
        }
        ui.add_space(4.0);
        let entry = usize::from(tide.number) - 1;
        if menu_item(ui, PRIMER[entry].title, "Read it in the Primer").clicked() {
            shell.pages.entry = entry;
            shell.open(Screen::Primer);
        }
        ui.add_space(4.0);
        onward(ui, shell, play, &verdict);
    });
}

fn onward(ui: &mut Ui, shell: &mut Shell, play: &mut Play, verdict: &Verdict) {
    let (text, command) = match play.world.tide().next() {
        _ if !verdict.passed => ("Try this tide again", Some(Command::Retry)),
        Some(_) => ("On to the next tide", Some(Command::NextTide)),
        None => ("Watch the water go", None),
    };
    // A click that was meant for the last wave must not throw the castle away.
    if chief_button(ui, text).clicked() && (verdict.passed || Manner::of(ui).screen_s > 0.6) {
        play.queued.extend(command);
        if command.is_none() {
            shell.pages.ending_s = 0.0;
            shell.sound.cue(Cue::Ending);
            shell.open(Screen::Ending);
        }
    }
    let others =
        [("Try again", Some(Screen::Retry)), ("Photograph", Some(Screen::Photo)), ("Menu", None)];
    match buttons(ui, &others[usize::from(!verdict.passed)..]) {
        Some(Some(screen)) => shell.open(screen),
        Some(None) => shell.request = Some(Request::Menu),
        None => {}
    }
}

/// The grade on a seal, and the Remembrance counting up beside it.
fn result(ui: &mut Ui, verdict: &Verdict, is_new_best: bool) {
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 104.0));
    let (manner, mut painter) = (Manner::of(ui), ui.painter().clone());
    let counted = (0..4).map(|beat| manner.arrived(0.2 + 0.3 * beat as f32)).sum::<f32>() / 4.0;
    let (centre, figure) =
        (room.left_center() + vec2(50.0, 0.0), room.left_center() + vec2(122.0, 12.0));
    let remembrance = (verdict.remembrance * counted).floor().to_string();
    painter.text(figure, Align2::LEFT_BOTTOM, remembrance, serif(54.0), INK);
    let name = if is_new_best { "Remembrance: your best yet" } else { "Remembrance" };
    painter.text(figure, Align2::LEFT_TOP, name, sans(14.0), FAINT);

    painter.multiply_opacity(manner.arrived(0.5));
    let colour = if verdict.passed { SEA } else { CORAL };
    let scallop = |lobe: u8| {
        Shape::circle_filled(centre + 39.0 * clockwise(f32::from(lobe) / 18.0), 8.5, colour)
    };
    painter.extend((0..18).map(scallop));
    painter.circle_filled(centre, 41.0, colour);
    painter.circle_stroke(centre, 35.0, Stroke::new(1.2, PAPER));
    painter.text(centre, Align2::CENTER_CENTER, verdict.grade, serif(54.0), WHITE);
}
