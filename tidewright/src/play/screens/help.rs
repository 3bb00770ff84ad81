//! How to play, on one page.

use egui::{Context, Sense, Ui, Vec2, vec2};

use crate::content::Tool;
use crate::play::app::Shell;
use crate::play::ui::*;
use crate::play::{Play, life};
use crate::settings::{Action, Bindings};

const RULES: [(Tool, &str, &str); 5] = [
    (
        Tool::Shovel,
        "All sand comes from somewhere",
        "What you dig goes into the pail, and what you build comes out of it.",
    ),
    (
        Tool::Water,
        "Damp sand stands",
        "Dry sand slides and soaked sand runs. The beach is dampest near the sea.",
    ),
    (
        Tool::Pat,
        "Packed sand lasts",
        "It resists the waves, and counts eight times as much as loose.",
    ),
    (
        Tool::Mould,
        "Build where the tide will come",
        "Remembrance is sand raised above high water, seaward of the red line.",
    ),
    (
        Tool::Rampart,
        "Give the sea something else",
        "A ditch with a packed bank behind it takes the waves before your towers do.",
    ),
];

pub fn show(context: &Context, shell: &mut Shell, play: &mut Play) {
    let is_closed = page(context, "How to play", vec2(1000.0, 572.0), |ui| {
        let mut is_on_glims = shell.pages.is_help_on_glims.unwrap_or(play.has_glims());
        if segments(ui, &mut is_on_glims, &[("Sand and sea", false), ("The glims", true)]) {
            shell.pages.is_help_on_glims = Some(is_on_glims);
        }
        scroll(ui, "help", |ui| {
            ui.spacing_mut().item_spacing.x = 26.0;
            ui.columns_const(|[sand, tools, camera]| {
                (tools.spacing_mut().item_spacing.y, camera.spacing_mut().item_spacing.y) =
                    (1.0, 1.0);
                if is_on_glims {
                    rules(sand, "The shore", life::help::RULES);
                    watcher_keys(tools, &shell.settings.keys);
                } else {
                    let marked =
                        RULES.map(|(tool, rule, why)| (icons::tool_marks(tool), rule, why));
                    rules(sand, "The sand", marked);
                    tool_keys(tools, &shell.settings.keys);
                }
                camera_keys(camera, &shell.settings.keys);
                camera.add_space(14.0);
                if button(camera, "Take the first lesson again").clicked() {
                    (shell.progress.lessons, play.deeds) = Default::default();
                    shell.notices.say("The lesson will be waiting on the beach.");
                }
            });
        });
    });
    if is_closed {
        shell.back();
    }
}

fn rules(ui: &mut Ui, heading: &str, rules: [(&[icons::Mark], &str, &str); 5]) {
    eyebrow(ui, heading);
    for (icon, rule, why) in rules {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(12.0, 2.0);
            let (_, room) = ui.allocate_space(Vec2::splat(34.0));
            icons::paint(ui.painter(), icon, room.center(), 32.0, None);
            ui.vertical(|ui| {
                prose(ui, rule, serif(19.0), INK);
                prose(ui, why, sans(13.5), FAINT);
            });
        });
        ui.add_space(6.0);
    }
}

fn keyed(ui: &mut Ui, keys: &Bindings, rows: &[(&str, &[Action])]) {
    for (name, actions) in rows {
        let caps: Vec<_> = actions.iter().map(|&action| keys.label(action)).collect();
        key_row(ui, name, &caps, Sense::hover());
    }
}

fn fixed(ui: &mut Ui, rows: &[(&str, &[&str])]) {
    rows.iter().for_each(|(name, caps)| _ = key_row(ui, name, caps, Sense::hover()));
}

fn tool_keys(ui: &mut Ui, keys: &Bindings) {
    use Action::*;
    eyebrow(ui, "The tools");
    fixed(ui, &[("Use the tool", &["Left button"]), ("Gently, in mid-stroke", &["Shift"])]);
    key_row(
        ui,
        "Choose a tool",
        &[keys.label(Shovel), "…".into(), keys.label(Adorn)],
        Sense::hover(),
    );
    let rows: [(_, &[_]); 11] = [
        ("Size", &[Smaller, Larger]),
        ("Turn a mould or a toy", &[TurnLeft, TurnRight]),
        ("Hold for a line", &[Line]),
        ("Hold for a ring", &[Ring]),
        ("Cast from the pail", &[CastAgain]),
        ("Remove a toy", &[RemoveToy]),
        ("Undo, redo", &[Undo, Redo]),
        ("Call the tide", &[CallTide]),
        ("Photograph", &[Photo]),
        ("Next look", &[NextLook]),
        ("Hide the interface", &[Hide]),
    ];
    keyed(ui, keys, &rows);
    fixed(ui, &[("Pause, or go back", &["Esc"])]);
}

fn watcher_keys(ui: &mut Ui, keys: &Bindings) {
    use Action::*;
    eyebrow(ui, "The watcher");
    fixed(ui, &[("A glim's card", &["Click it"]), ("Poke it", &["Click again"])]);
    let rows: [(_, &[_]); 8] = [
        ("Watch; again, the next glim", &[Watch]),
        ("Treats; again, drop them", &[Treat]),
        ("Pranks; again, the next", &[Prank]),
        ("Poke", &[Poke]),
        ("Adopt, or rename", &[Adopt]),
        ("Follow, or stop", &[Follow]),
        ("The director", &[Director]),
        ("The almanac", &[Almanac]),
    ];
    keyed(ui, keys, &rows);
    fixed(ui, &[("Close the card", &["Esc"])]);
}

fn camera_keys(ui: &mut Ui, keys: &Bindings) {
    use Action::*;
    eyebrow(ui, "The camera");
    let drags: [(_, &[_]); 3] = [
        ("Orbit", &["Right drag", "Shift + drag"]),
        ("Pan", &["Middle drag", "Alt + drag"]),
        ("Zoom", &["Wheel", "Pinch"]),
    ];
    fixed(ui, &drags);
    keyed(ui, keys, &[("Move", &[Ahead, Left, Back, Right]), ("Turn", &[OrbitLeft, OrbitRight])]);
    ui.add_space(14.0);
    eyebrow(ui, "By touch");
    let touches: [(_, &[_]); 3] = [
        ("Use the tool", &["One finger"]),
        ("Pan, pinch, twist", &["Two fingers"]),
        ("Orbit and tilt", &["Three fingers"]),
    ];
    fixed(ui, &touches);
}
