//! The title, and the choices before a game.

use egui::{Context, Ui};

use super::{Screen, tides};
use crate::content::story::PREMISE;
use crate::content::{Beach, Mode};
use crate::play::app::{Request, Shell};
use crate::play::saves::Card;
use crate::play::ui::*;
use crate::world::Setup;

/// A mode's name, a line on it, and a paragraph.
pub fn words(mode: Mode) -> [&'static str; 3] {
    match mode {
        Mode::Novena => [
            "The Novena",
            "Nine tides, from morning to dark",
            "One castle and nine tides, each higher than the last. Build while the water is out, \
             and see what it leaves you.",
        ],
        Mode::SlackWater => [
            "Slack Water",
            "A whole day, every tool, and no clock",
            "Two soft tides a day, which take nothing unless you tell them to. Every tower still \
             has to be dug from somewhere.",
        ],
        Mode::EndlessSand => [
            "Endless Sand",
            "A bottomless pail and a still sea",
            "The pail is always full and always damp. The sea keeps its distance until you send \
             for it.",
        ],
        Mode::LivingShore => [
            "The Living Shore",
            "Small creatures live on what you build",
            "Glims flee the tide, fish in your moat, nest behind your walls and climb your towers. \
             Nobody commands them, and they live on while you are away.",
        ],
    }
}

pub fn mode_name(mode: Mode) -> &'static str {
    words(mode)[0]
}

pub fn title(context: &Context, shell: &mut Shell) {
    shore(context, "menu", |ui| {
        say(ui, "Tidewright", serif(70.0), INK);
        ripple(ui, 96.0);
        prose(ui, PREMISE, italic(18.0), FAINT);
        ui.add_space(14.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let left = shell.has_left_game.then(|| "Back to the beach that you left".to_owned());
        if let Some(about) = left.or_else(|| shell.saves.newest().map(Card::line))
            && first(menu_item(ui, "Continue", &about)).clicked()
        {
            shell.request = Some(Request::Continue);
        }
        for mode in [Mode::Novena, Mode::SlackWater, Mode::EndlessSand, Mode::LivingShore] {
            let [name, about, _] = words(mode);
            if first(menu_item(ui, name, about)).clicked() {
                shell.open(Screen::NewGame(mode));
            }
        }
        ui.add_space(14.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        if let Some(screen) =
            buttons(ui, &[("How to play", Screen::Help), (primer_label(shell), Screen::Primer)])
        {
            shell.open(screen);
        }
        let others =
            [("Saves", Some(Screen::Saves)), ("Settings", Some(Screen::Settings)), ("Quit", None)];
        let last = others.len() - usize::from(crate::IS_IN_BROWSER);
        match buttons(ui, &others[usize::from(!shell.saves.has_library())..last]) {
            Some(Some(screen)) => shell.open(screen),
            Some(None) => shell.request = Some(Request::Quit),
            None => {}
        }
    });
}

pub fn primer_label(shell: &Shell) -> &'static str {
    if shell.progress.unread().next().is_some() { "The Primer (new)" } else { "The Primer" }
}

pub fn new_game(context: &Context, shell: &mut Shell, mode: Mode) {
    let [name, _, about] = words(mode);
    shore(context, name, |ui| {
        say(ui, name, serif(44.0), INK);
        prose(ui, about, italic(18.0), FAINT);
        ripple(ui, 96.0);
        ui.add_space(8.0);
        let beach = if mode == Mode::Novena { record(ui, shell) } else { choose_beach(ui, shell) };
        ui.add_space(12.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        warn_of_loss(ui, shell);
        if chief_button(ui, "Go down to the beach").clicked() {
            shell.request = Some(Request::Start(Setup { mode, beach, ..Setup::default() }));
        }
        if button(ui, "Back").clicked() {
            shell.back();
        }
    });
}

/// Says so if a new beach would take the place of one that is not kept.
pub fn warn_of_loss(ui: &mut Ui, shell: &Shell) {
    let has_game = shell.has_left_game || shell.is_in_game();
    if has_game && (shell.saves.is_at_risk() || !shell.saves.has_library()) {
        let cost = "This takes the place of the beach that you left, which could not be saved.";
        prose(ui, cost, sans(14.0), CORAL);
    }
}

fn record(ui: &mut Ui, shell: &mut Shell) -> Beach {
    let bests: Vec<_> = (1..=9).filter_map(|tide| shell.progress.best(tide)).collect();
    if let Some(most) = bests.iter().map(|best| best.remembrance).max() {
        eyebrow(ui, "Your best");
        tides::novena(ui, None, |tide| shell.progress.best(tide).map(|best| best.grade));
        figure(ui, "Most Remembrance", &most.to_string());
        ui.add_space(10.0);
    }
    eyebrow(ui, "The clock");
    for (title, about, is_untimed) in [
        ("Timed", "Each tide comes in about three minutes", false),
        ("Untimed", "Each tide waits until you call it", true),
    ] {
        if menu_choice(ui, title, about, shell.settings.untimed == is_untimed).clicked() {
            shell.settings.untimed = is_untimed;
        }
    }
    Beach::default()
}

fn choose_beach(ui: &mut Ui, shell: &mut Shell) -> Beach {
    eyebrow(ui, "The beach");
    ui.spacing_mut().item_spacing.y = 3.0;
    for (_, beach) in Beach::NAMED {
        if menu_choice(ui, beach.title(), beach.description(), shell.pages.beach == beach).clicked()
        {
            shell.pages.beach = beach;
        }
    }
    prose(ui, "Or drop a PNG heightmap on the window.", sans(13.5), FAINT);
    shell.pages.beach
}
