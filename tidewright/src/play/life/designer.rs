//! The page on which a species is designed.

use egui::ecolor::HsvaGamma;
use egui::{Align2, Rgba, Ui, vec2};
use shorelife::watcher::{Design, Designer, LONGEST_NAME, Offer, Wish};
use shorelife::words::NEW_TRIBE;
use shorelife::{Climate, Group, Name};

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
    /// The offer that was last pointed at.
    explained: Name,
}

impl Draft {
    fn points_left(&self, offers: &[Offer]) -> u8 {
        Design::POINTS.saturating_sub(self.design.spent(offers)) as u8
    }
}

impl Default for Draft {
    fn default() -> Self {
        let design = Design { form: [0, 1, 1], ..Design::default() };
        Self { design, hue: 330.0, depth: 0.55, explained: Name::NONE }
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
            spend(middle, draft, &offers, "Skills", |it| it == Group::Skill);
            spend(middle, draft, &offers, "Nature", |it| {
                !matches!(it, Group::Skill | Group::Trait)
            });
            spend(right, draft, &offers, "Rare traits, 3 points each", |it| it == Group::Trait);
            is_sent = dispatch(right, draft, &offers, wait_s);
        });
    });
    // A module may have been switched off since its trait was chosen.
    draft.design.steps.retain(|name, _| offers.iter().any(|offer| offer.name == *name));
    let design = is_sent.then(|| Design { name: name_of(&draft.design), ..draft.design.clone() });
    if design.is_some_and(|design| play.wish(Wish::Design(design))) {
        play.watch.draft.design.name.clear();
        if let Some(landing) = play.shore().news().iter().rfind(|event| event.kind == NEW_TRIBE) {
            shell.notices.say(&landing.text);
            landing.subject.into_iter().for_each(|first| play.visit(first));
        }
        shell.back();
    }
}

/// The name that was typed. Without one, as for a player with no keyboard, it is called by its looks.
fn name_of(Design { name, form, .. }: &Design) -> String {
    let [body, _, pattern] = form.map(usize::from);
    let marked = ["Plain", "Bibbed", "Spotted", "Striped", "Capped"][pattern];
    if name.trim().is_empty() { format!("{marked} {}", FORMS[0].1[body]) } else { name.clone() }
}

fn looks(ui: &mut Ui, Draft { design, hue, depth, .. }: &mut Draft) {
    let [red, green, blue, _] =
        Rgba::from(HsvaGamma { h: *hue / 360.0, s: *depth, v: 0.95, a: 1.0 }).to_array();
    design.colour = [red, green, blue].map(|part| part.clamp(0.0, 1.0));
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 170.0));
    ui.painter().rect_filled(room, 10, GROOVE.lerp_to_gamma(SAND, 0.25));
    let (looks, time_s) = ((design.colour, design.form), Manner::of(ui).time_s);
    portrait::paint(ui.painter(), (room.center(), 156.0), looks, 1.0, time_s);
    ui.add_space(6.0);
    let hint = name_of(design);
    name_field(ui, &mut design.name, &hint, (room.width(), LONGEST_NAME));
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

/// A row for each offer of some groups.
fn spend(ui: &mut Ui, draft: &mut Draft, offers: &[Offer], heading: &str, has: fn(Group) -> bool) {
    eyebrow(ui, heading);
    for offer in offers.iter().filter(|offer| has(offer.group)) {
        let spare = draft.points_left(offers) / offer.cost;
        let steps = draft.design.steps.entry(offer.name).or_default();
        let affordable = *steps + spare;
        let row = pips(ui, &title(offer.name), steps, offer.most);
        *steps = affordable.min(*steps);
        if row.hovered() || row.gained_focus() {
            draft.explained = offer.name;
        }
    }
    ui.add_space(8.0);
}

/// What an offer does, the points that are left, and the button. The answer is whether it was pressed.
fn dispatch(ui: &mut Ui, draft: &Draft, offers: &[Offer], wait_s: u32) -> bool {
    let (heading, about) = match offers.iter().find(|offer| offer.name == draft.explained) {
        Some(offer) => (title(offer.name), &*offer.about),
        None => ("Ten points".into(), "Spend them as you like. No trait is useful everywhere."),
    };
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 140.0));
    let (painter, inside) = (ui.painter(), room.shrink(12.0));
    painter.rect_filled(room, 10, WHITE);
    painter.text(inside.min, Align2::LEFT_TOP, heading, serif(20.0), INK);
    let about = lines(ui, about, italic(17.0), SEA, (inside.width(), 4));
    painter.galley(inside.min + vec2(0.0, 28.0), about, SEA);

    let (left, (_, room)) =
        (draft.points_left(offers), ui.allocate_space(vec2(room.width(), 42.0)));
    let text = format!("{left} {} left", if left == 1 { "point" } else { "points" });
    ui.painter().text(room.left_center(), Align2::LEFT_CENTER, text, serif(20.0), INK);
    let purse = room.with_min_x(room.right() - 140.0);
    paint_pips(ui.painter(), purse, [left, Design::POINTS as u8], SAND);
    let pressed = match wait_s {
        1.. => button(ui, &format!("The next can land in {}", minutes(wait_s as f32))),
        0 => chief_button(ui, "Land a tribe of five"),
    };
    pressed.clicked()
}
