//! What is said before a tide.

use egui::{Align2, Context, Ui, Vec2};

use super::{Screen, tides};
use crate::Command;
use crate::content::story::EPIGRAPHS;
use crate::content::{Objective, TOOLS, Tide};
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::icons::Glyph;
use crate::play::ui::*;

const REMEMBRANCE: &str = "That is Remembrance: sand raised above high water, between the red line \
    and the sea. Packed sand counts most.";

pub fn show(context: &Context, shell: &mut Shell, play: &mut Play) {
    let (tide, verdicts) = (play.world.tide(), play.world.verdicts());
    let is_learning = tide.number == 1 && shell.is_learning();
    let is_timed = !is_learning && !shell.settings.untimed;
    place("briefing's pause", Align2::RIGHT_TOP, Vec2::ZERO).show(context, |ui| {
        let pause =
            paper().inner_margin(4).show(ui, |ui| glyph_button(ui, Glyph::Pause, "Pause (Esc)"));
        if pause.inner.clicked() {
            shell.open(Screen::Pause);
        }
    });
    shore(context, "briefing", |ui| {
        let grade = |number| verdicts.iter().find(|verdict| verdict.number == number);
        tides::novena(ui, Some(tide.number), |number| grade(number).map(|verdict| verdict.grade));
        ui.add_space(6.0);
        say(ui, tide.name, serif(39.0), INK);
        prose(ui, EPIGRAPHS[usize::from(tide.number) - 1], italic(19.0), FAINT);
        ripple(ui, 96.0);
        ui.add_space(4.0);
        eyebrow(ui, "Asked of you");
        for objective in tide.objectives {
            say(ui, objective.text(), sans(15.5), INK);
            let advice = match objective {
                Objective::Remembrance(_) if tide.number == 1 => REMEMBRANCE,
                // The first two are asked every time, and need explaining once.
                Objective::Remembrance(_) | Objective::Kept(_) if tide.number > 1 => continue,
                _ => objective.advice(),
            };
            ui.add_space(-5.0);
            prose(ui, advice, sans(13.5), FAINT);
        }
        new_tools(ui, tide);
        ui.add_space(6.0);
        let time = if is_timed { minutes(tide.ebb_s) } else { "Untimed".into() };
        let facts = [
            ("Time to build", time),
            ("The sea rises", metres(tide.high_m - tide.low_m)),
            ("The flood lasts", minutes(tide.flood_s)),
        ];
        ui.columns(facts.len(), |columns| {
            for (ui, (name, value)) in columns.iter_mut().zip(facts) {
                ui.spacing_mut().item_spacing.y = 0.0;
                say(ui, value, serif(24.0), INK);
                say(ui, name, sans(13.0), FAINT);
            }
        });
        ui.add_space(4.0);
        if is_learning {
            prose(ui, "This once, the sea waits while you learn.", italic(18.0), FAINT);
        } else {
            switch(ui, "Wait until I call the tide", &mut shell.settings.untimed);
        }
        if chief_button(ui, "Begin").clicked() {
            play.queued.push(Command::Begin { is_timed });
        }
    });
}

fn new_tools(ui: &mut Ui, tide: &Tide) {
    let tools = TOOLS.iter().filter(|spec| spec.from_tide == tide.number && tide.number > 1);
    let tools: Vec<_> = tools.collect();
    if tools.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        ui.set_min_height(34.0);
        eyebrow(ui, "New on the rack");
        for spec in tools {
            let (_, room) = ui.allocate_space(Vec2::splat(30.0));
            icons::tool(ui.painter(), spec.tool, room.center(), 28.0);
            say(ui, spec.name, sans(14.5), INK);
        }
    });
}
