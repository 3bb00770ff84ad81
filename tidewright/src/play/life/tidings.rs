//! What the watcher is told: notices, refusals, the next useful thing and the director's caption.

use egui::Ui;
use shorelife::watcher::{Adoption, SharedTide};
use shorelife::words::{GLIM, SPECIES_ALIVE};

use super::Means;
use super::camera::Lead;
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::*;
use crate::settings::Action;
use crate::sound::Cue;

const FRESH_S: f32 = 30.0;

/// The number of the last notice that was said, and the tick of the last tide.
#[derive(Clone, Copy)]
pub struct Heard {
    notice: u64,
    tide: u64,
}

/// Says whatever is new.
pub fn tell(shell: &mut Shell, Play { world, watch, .. }: &mut Play) {
    if let Some(refusal) = watch.refusal.take() {
        shell.notices.say(refusal);
        shell.sound.cue(Cue::Refuse);
    }
    let shore = world.life().shore();
    let notices = shore.module::<Adoption>().map_or(&[][..], Adoption::notices);
    let tide = shore.module::<SharedTide>().and_then(|tide| tide.last.as_ref());
    let now = Heard {
        notice: notices.last().map_or(0, |last| last.number),
        tide: tide.map_or(0, |tide| tide.tick),
    };
    let before = watch.heard.replace(now).unwrap_or(now);
    let tide = tide.filter(|tide| tide.tick > before.tide);
    let latest = notices[notices.len().saturating_sub(2)..].iter();
    // What happened during an absence has been told already.
    let latest = latest.filter(|notice| notice.tick + shorelife::ticks(FRESH_S) > shore.ticks());
    let news = latest.filter(|notice| notice.number > before.notice).map(|notice| &*notice.text);
    let news: Vec<_> = news.chain(tide.map(|tide| &*tide.text)).collect();
    if !news.is_empty() {
        shell.notices.say(news.join(" "));
        shell.sound.cue(if tide.is_some() { Cue::Objective } else { Cue::Notice });
    }
}

/// The count of glims, where the other modes have the Remembrance.
pub fn population(ui: &mut Ui, play: &Play) {
    let context = play.shore().context();
    eyebrow(ui, "Glims");
    ui.horizontal(|ui| {
        let count = say(ui, context.all(GLIM).len().to_string(), serif(42.0), INK);
        let species = format!("of {} species", context.world_stat(SPECIES_ALIVE));
        let at = count.rect.right_bottom() + egui::vec2(8.0, -9.0);
        ui.painter().text(at, egui::Align2::LEFT_BOTTOM, species, sans(13.0), FAINT);
    });
}

/// Whether the watcher has the line above the rack.
pub fn has_line(play: &Play) -> bool {
    play.means().is_some() || play.watch.camera.shot().is_some()
}

/// That line.
pub fn line(ui: &mut Ui, play: &Play) {
    if let Some(shot) = play.watch.camera.shot() {
        let colour = if shot.is_quiet { WHITE } else { WHITE.lerp_to_gamma(SAND, 0.45) };
        return lozenge(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            prose(ui, &shot.why, italic(21.0), colour);
            prose(
                ui,
                "The director has the camera, until you move it or click.",
                sans(12.5),
                SHALLOWS,
            );
        });
    }
    let key = |action| play.settings.keys.label(action);
    let wait_s = play.means().map_or(0, |it| play.wait_for(it).left_s(play.shore().ticks()));
    let text = match play.means() {
        Some(Means::Treat) if wait_s > 0 => format!("More treats in {wait_s} s."),
        Some(Means::Treat) => "Click on dry sand to drop treats.".into(),
        Some(Means::Prank) if wait_s > 0 => format!("Another prank in {wait_s} s."),
        Some(Means::Prank) => "Click to play it on all the glims in the ring.".into(),
        _ if play.watch.camera.lead() == Some(Lead::Chosen) => {
            format!("Drag to go round it. {} goes to the next glim.", key(Action::Watch))
        }
        _ if play.watch.chosen.is_some() => "Click it again to poke it.".into(),
        _ => format!("Click a glim for its card, or press {} to find one.", key(Action::Watch)),
    };
    lozenge(ui, |ui| prose(ui, &text, sans(14.5), WHITE));
}
