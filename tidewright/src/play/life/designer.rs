//! The page on which a species is designed.

use egui::ecolor::HsvaGamma;
use egui::{Align2, Rgba, Ui, vec2};
use shorelife::watcher::{Design, Designer, LONGEST_NAME, Offer, Wish};
use shorelife::words::NEW_TRIBE;
use shorelife::{Climate, Group};

use super::portrait::{self, FORMS};
use super::wording::title;
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::screens::step;
use crate::play::ui::*;

/// A design, with its colour as the sliders have it.
pub struct Draft {
    design: Design,
    hue: f32,
    depth: f32,
}

impl Default for Draft {
    fn default() -> Self {
        Self { design: Design { form: [0, 1, 1], ..Design::default() }, hue: 330.0, depth: 0.55 }
    }
}

pub fn show(ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
    let shore = play.shore();
    let offers = Designer::offers(&shore.context().registry());
    let wait_s = shore.module::<Designer>().map_or(0, |it| it.wait.left_s(shore.ticks()));
    let (draft, mut is_sent) = (&mut play.watch.draft, false);
    scroll(ui, "designer", |ui| {
        ui.spacing_mut().item_spacing = vec2(26.0, 2.0);
        ui.columns_const(|[left, middle, right]| {
            looks(left, draft);
            let design = &mut draft.design;
            let mut about = spend(middle, design, &offers, "Skills", |it| it == Group::Skill);
            let is_gene = |group| !matches!(group, Group::Skill | Group::Trait);
            about = about.or(spend(middle, design, &offers, "Nature", is_gene));
            let traits = "Rare traits, 3 points each";
            about = about.or(spend(right, design, &offers, traits, |it| it == Group::Trait));
            is_sent = dispatch(
                right,
                Design::POINTS - design.spent(&offers).min(Design::POINTS),
                about,
                wait_s,
            );
        });
    });
    // A module may have been switched off since its trait was chosen.
    draft.design.steps.retain(|name, _| offers.iter().any(|offer| offer.name == *name));
    let design = draft.design.clone();
    if is_sent && play.wish(Wish::Design(design)) {
        play.watch.draft.design.name.clear();
        if let Some(landing) = play.shore().news().iter().rfind(|event| event.kind == NEW_TRIBE) {
            shell.notices.say(&landing.text);
            landing.subject.into_iter().for_each(|first| play.visit(first));
        }
        shell.back();
    }
}

fn looks(ui: &mut Ui, Draft { design, hue, depth }: &mut Draft) {
    let [red, green, blue, _] =
        Rgba::from(HsvaGamma { h: *hue / 360.0, s: *depth, v: 0.95, a: 1.0 }).to_array();
    design.colour = [red, green, blue].map(|part| part.clamp(0.0, 1.0));
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 170.0));
    ui.painter().rect_filled(room, 10, GROOVE.lerp_to_gamma(SAND, 0.25));
    let (looks, time_s) = ((design.colour, design.form), Manner::of(ui).time_s);
    portrait::paint(ui.painter(), (room.center(), 156.0), looks, 1.0, time_s);
    ui.add_space(6.0);
    name_field(ui, &mut design.name, "Name the species", (room.width(), LONGEST_NAME));
    ui.add_space(6.0);
    for ((name, choices), part) in FORMS.into_iter().zip(&mut design.form) {
        let steps = stepper(ui, name, choices[usize::from(*part)]);
        *part = step(0..choices.len() as u8, *part, steps);
    }
    slider(ui, "Hue", hue, 0.0..=360.0, degrees);
    slider(ui, "Depth", depth, 0.1..=0.9, percent);
    let steps = stepper(ui, "Home", &title(design.home.name()));
    design.home = step(Climate::ALL, design.home, steps);
}

/// A row for each offer of some groups. The answer is what the one under the pointer does.
fn spend<'o>(
    ui: &mut Ui,
    design: &mut Design,
    offers: &'o [Offer],
    heading: &str,
    has: impl Fn(Group) -> bool,
) -> Option<&'o str> {
    let mut about = None;
    eyebrow(ui, heading);
    for offer in offers.iter().filter(|offer| has(offer.group)) {
        let spare = Design::POINTS.saturating_sub(design.spent(offers)) as u8 / offer.cost;
        let steps = design.steps.entry(offer.name).or_default();
        let affordable = *steps + spare;
        let row = pips(ui, &title(offer.name), steps, offer.most);
        *steps = affordable.min(*steps);
        about = about.or((row.hovered() || row.has_focus()).then_some(&*offer.about));
    }
    ui.add_space(8.0);
    about.filter(|about| !about.is_empty())
}

/// The points that are left, and the button. The answer is whether it was pressed.
fn dispatch(ui: &mut Ui, left: usize, about: Option<&str>, wait_s: u32) -> bool {
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 58.0));
    let about =
        about.unwrap_or("Five will land, far from the others. Nothing is useful everywhere.");
    ui.painter().galley(room.min, lines(ui, about, italic(16.0), FAINT, (room.width(), 3)), FAINT);
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 30.0));
    let text = format!("{left} {} left", if left == 1 { "point" } else { "points" });
    ui.painter().text(room.left_center(), Align2::LEFT_CENTER, text, serif(20.0), INK);
    let purse = room.with_min_x(room.right() - 140.0);
    paint_pips(ui.painter(), purse, [left, Design::POINTS].map(|count| count as u8), SAND);
    ui.add_space(4.0);
    match wait_s {
        0 => button(ui, "Land a tribe of five").clicked(),
        _ => button(ui, &format!("The next boat is in {}", minutes(wait_s as f32))).clicked(),
    }
}
