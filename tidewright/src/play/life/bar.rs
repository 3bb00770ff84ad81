//! At the bottom left: the watcher's bar, with the Shared Tide and the adopted glims.

use egui::{Align2, Context, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2};
use shorelife::Look;
use shorelife::watcher::{Adoption, Cooldown, Designer, Prank, Pranks, SharedTide, Treats};
use shorelife::words::MOOD;

use super::almanac::{self, Tab};
use super::camera::Lead;
use super::{Means, icons, portrait, wording};
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::icons::Mark;
use crate::play::ui::*;
use crate::settings::Action;

const SLOT: Vec2 = vec2(64.0, 54.0);
const WIDTH: f32 = 4.0 * SLOT.x;

impl Play {
    pub(super) fn wait_for(&self, means: Means) -> Cooldown {
        let wait = match means {
            Means::Eye => None,
            Means::Treat => self.shore().module::<Treats>().map(|treats| treats.wait),
            Means::Prank => self.shore().module::<Pranks>().map(|pranks| pranks.wait),
        };
        wait.unwrap_or_default()
    }
}

/// `inset` keeps it clear of the rack.
pub fn show(context: &Context, shell: &mut Shell, play: &mut Play, inset: Vec2) -> Rect {
    let shown = place("watcher", Align2::LEFT_BOTTOM, inset).show(context, |ui| {
        paper().inner_margin(6).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            pets(ui, play);
            gauge(ui, play);
            ui.horizontal(|ui| means(ui, play));
            ui.horizontal(|ui| pages(ui, shell, play));
        });
    });
    shown.response.rect
}

fn means(ui: &mut Ui, play: &mut Play) {
    for (means, name, icon, action) in [
        (Means::Eye, "Watch", icons::WATCH, Action::Watch),
        (Means::Treat, "Treat", icons::TREAT, Action::Treat),
        (Means::Prank, "Prank", icons::PRANK, Action::Prank),
    ] {
        let is_held = play.means() == Some(means);
        if slot(ui, play, (name, icon, Some(action)), is_held, play.wait_for(means)) {
            play.take_means(means);
        }
    }
    let is_on = play.watch.camera.lead() == Some(Lead::Director);
    let director = ("Director", icons::DIRECTOR, Some(Action::Director));
    if slot(ui, play, director, is_on, Cooldown::default()) {
        play.watch.camera.toggle(Lead::Director);
    }
}

fn pages(ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
    for (name, tab, icon) in almanac::TABS {
        let designer = play.shore().module::<Designer>().filter(|_| tab == Tab::Design);
        let wait = designer.map(|designer| designer.wait).unwrap_or_default();
        let action = (tab == play.watch.tab).then_some(Action::Almanac);
        if slot(ui, play, (name, icon, action), false, wait) {
            play.watch.tab = tab;
            shell.open(crate::play::Screen::Almanac);
        }
    }
}

/// While it must be waited for, a clock takes the place of its picture.
fn slot(
    ui: &mut Ui,
    play: &Play,
    (name, icon, action): (&str, &[Mark], Option<Action>),
    is_chosen: bool,
    wait: Cooldown,
) -> bool {
    let Control { response, rect, glow } = tile(ui, name, SLOT, is_chosen);
    let (painter, tick) = (ui.painter(), play.shore().ticks());
    let middle = rect.center_top() + vec2(2.0, 20.0 - glow);
    match wait.left_s(tick) {
        0 => crate::play::ui::icons::paint(painter, icon, middle, 27.0, None),
        left_s => {
            painter.circle_stroke(middle, 13.0, Stroke::new(2.5, GROOVE));
            arc(painter, middle, 13.0, 1.0 - wait.left(tick)..=1.0, Stroke::new(2.5, CORAL));
            let left =
                if left_s > 99 { format!("{}m", left_s.div_ceil(60)) } else { left_s.to_string() };
            painter.text(middle, Align2::CENTER_CENTER, left, sans(12.0), INK);
        }
    }
    if let Some(action) = action {
        let key: String = play.settings.keys.label(action).chars().take(2).collect();
        painter.text(rect.min + vec2(6.0, 3.0), Align2::LEFT_TOP, key, sans(12.0), FAINT);
    }
    painter.text(
        rect.center_bottom() - vec2(0.0, 11.0),
        Align2::CENTER_CENTER,
        name,
        sans(12.5),
        INK,
    );
    response.clicked()
}

/// A trough that the sea runs into.
fn gauge(ui: &mut Ui, play: &Play) {
    let Some(tide) = play.shore().module::<SharedTide>() else { return };
    let (room, response) = ui.allocate_exact_size(vec2(WIDTH, 52.0), Sense::hover());
    let (room, manner) = (room.shrink2(vec2(8.0, 5.0)), Manner::of(ui));
    let (painter, line) = (ui.painter(), room.top() + 10.0);
    painter.text(pos2(room.left(), line), Align2::LEFT_CENTER, "The Shared Tide", serif(19.0), INK);
    let count = format!("{} of {}", tide.points, SharedTide::FULL);
    painter.text(pos2(room.right(), line), Align2::RIGHT_CENTER, count, sans(13.0), FAINT);

    let seconds = if manner.is_motion_reduced { 0.0 } else { 0.6 };
    let share = tide.points as f32 / SharedTide::FULL as f32;
    let share = ui.ctx().animate_value_with_time(response.id, share, seconds);
    let trough = room.with_min_y(room.bottom() - 15.0);
    painter.rect_filled(trough, 7, GROOVE);
    let water = trough.with_max_x(trough.left() + 15.0 + (trough.width() - 15.0) * share);
    painter.rect_filled(water, 7, SHALLOWS.lerp_to_gamma(SEA, share));
    let crest = |step: u16| {
        let along = 2.0 * f32::from(step);
        water.left_center() + vec2(5.0 + along, 1.8 * (along / 3.5 - 2.0 * manner.time_s).sin())
    };
    let steps = (water.width() - 10.0) as u16 / 2;
    painter.line((0..=steps).map(crest).collect(), Stroke::new(1.3, WHITE));
    response.on_hover_text(
        "All that you do as a watcher fills it. Full, it brings what the shore needs most.",
    );
    if let Some(last) = &tide.last {
        let when = wording::ago(last.tick, play.shore().ticks());
        let (_, row) = ui.allocate_space(vec2(WIDTH, 20.0));
        let text = format!("{} came {when}", wording::title(last.label));
        ui.painter().text(row.min + vec2(8.0, -3.0), Align2::LEFT_TOP, text, italic(16.0), SEA);
    }
}

fn pets(ui: &mut Ui, play: &mut Play) {
    let context = play.shore().context();
    let pets = play.shore().module::<Adoption>().map_or(&[][..], Adoption::pets);
    let mut pressed = None;
    if pets.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        for pet in pets {
            let Some(look) = context.get::<Look>(pet.glim) else { continue };
            let size = vec2(WIDTH / pets.len() as f32, 36.0);
            let Control { response, rect, .. } =
                tile(ui, &pet.name, size, play.watch.chosen == Some(pet.glim));
            let (room, mood) =
                (rect.left_center() + vec2(18.0, -1.0), context.stat(pet.glim, MOOD));
            portrait::paint(ui.painter(), (room, 28.0), (look.colour, look.form), mood, 0.0);
            let name = one_line(ui, &pet.name, serif(17.0), INK, rect.width() - 38.0);
            ui.painter().galley(rect.left_center() + vec2(34.0, -0.5 * name.size().y), name, INK);
            pressed = pressed.or(response.clicked().then_some(pet.glim));
        }
    });
    ui.add_space(4.0);
    pressed.into_iter().for_each(|glim| play.visit(glim));
}

/// The choice of prank, which takes the place of a tool's options.
pub fn pranks(ui: &mut Ui, play: &mut Play) {
    use Prank::*;
    let names = [("Dance", Dance), ("Float", Float), ("Boo", Boo), ("Puff", Puff), ("Dye", Dye)];
    say(ui, "Prank", serif(20.0), INK);
    segments(ui, &mut play.watch.prank, &names);
    let about = match play.watch.prank {
        Dance => "They dance in a ring.",
        Float => "They rise like balloons.",
        Boo => "They scatter.",
        Puff => "They swell, and waddle.",
        Dye => "They turn every colour.",
    };
    say(ui, about, italic(16.5), FAINT);
}
