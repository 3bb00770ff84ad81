//! At the bottom right: the settings of the tool in hand, which fold away, or a glim's card.

use egui::{Align2, Color32, Context, Rect, Ui, Vec2, pos2, vec2};

use crate::Command;
use crate::content::{HEIGHT_M, MOULDS, Merlons, RADIUS_M, TOY_SIZE_M, TOYS, Tool};
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::guide::Course;
use crate::play::hand::Hand;
use crate::play::life::{self, Means};
use crate::play::ui::*;
use crate::settings::Action;

const WIDTH: f32 = 240.0;

pub fn show(
    context: &Context,
    shell: &mut Shell,
    play: &mut Play,
    [rack, score]: [Rect; 2],
) -> Rect {
    let (inset, screen) = (super::beside(context, rack), context.content_rect());
    let corner = |name| place(name, Align2::RIGHT_BOTTOM, inset);
    if life::card::is_open(shell, play) {
        let tallest = screen.bottom() - inset.y - score.bottom() - 3.0 * MARGIN - 6.0;
        let shown = corner("glim").show(context, |ui| {
            card(ui, WIDTH, |ui| {
                ui.set_max_height(tallest);
                life::card::show(ui, shell, play);
            });
        });
        return shown.response.rect;
    } else if play.means() == Some(Means::Prank) {
        let pranks = |ui: &mut Ui| card(ui, WIDTH, |ui| life::bar::pranks(ui, play));
        return corner("pranks").show(context, pranks).response.rect;
    } else if play.means().is_some() {
        // The line above the rack keeps as clear of this side as of the watcher's bar.
        return Rect::from_pos(screen.right_bottom() - vec2(WIDTH + 3.0 * MARGIN, 0.0));
    }
    let shown = corner("options").show(context, |ui| {
        card(ui, WIDTH, |ui| {
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            let title = match play.hand.tool {
                Tool::Mould => play.hand.cast().mould.name,
                Tool::Adorn => play.hand.toy.spec().name,
                tool => tool.spec().name,
            };
            let mut is_open = !shell.pages.is_tool_folded;
            if fold(ui, title, &play.settings.keys.label(Action::Fold), &mut is_open) {
                ui.push_id(play.hand.tool as u8, |ui| options(ui, play));
            }
            shell.pages.is_tool_folded = !is_open;
        });
    });
    shown.response.rect
}

fn options(ui: &mut Ui, play: &mut Play) {
    let (filled, hand) = (play.mould_filled(), &mut play.hand);
    let (tool, is_shaped) = (hand.tool, matches!(hand.tool, Tool::Mould | Tool::Adorn));
    match tool {
        Tool::Mould => moulds(ui, hand),
        Tool::Adorn => toys(ui, hand),
        _ => {}
    }
    hand.adjust(|settings| {
        let sizes = if tool == Tool::Adorn { TOY_SIZE_M } else { RADIUS_M };
        slider(ui, "Size", &mut settings.radius_m, sizes, metres);
        if matches!(tool, Tool::Mould | Tool::Rampart) {
            slider(ui, "Height", &mut settings.height_m, HEIGHT_M, metres);
        }
        if !is_shaped {
            slider(ui, "Force", &mut settings.force, 0.05..=1.0, percent);
        }
    });
    if is_shaped {
        hand.turn = hand.turn.rem_euclid(360.0);
        slider(ui, "Turn", &mut hand.turn, 0.0..=359.0, degrees);
    }
    if tool == Tool::Mould && hand.cast().mould.takes_merlons() {
        let mut count = hand.merlons.get() as f32;
        slider(ui, "Merlons", &mut count, 0.0..=Merlons::MOST as f32, |count| {
            count.round().to_string()
        });
        hand.merlons = Merlons::try_from(count.round() as u32).unwrap_or_default();
    }
    if tool == Tool::Rampart {
        switch(ui, "Battlements", &mut hand.is_crenellated);
    }
    ui.add_space(4.0);
    if hand.has_course() {
        let courses = [("Free", Course::Free), ("Line", Course::Line), ("Ring", Course::Ring)];
        segments(ui, &mut hand.course, &courses);
    } else if tool == Tool::Adorn {
        segments(ui, &mut hand.removes_toys, &[("Place or move", false), ("Remove", true)]);
    } else if tool == Tool::Mould {
        let wet = percent(play.readings.stores.mould.moisture);
        let text = match filled {
            1.0.. => {
                format!("Full, {wet} wet (best at {})", percent(hand.cast().mould.ideal_moisture))
            }
            0.01.. => format!("{} full: top it up", percent(filled)),
            _ => "Fill it from the pail".into(),
        };
        if button(ui, &text).clicked() && filled < 1.0 {
            play.queued.extend([Command::Checkpoint, Command::Refill(hand.cast())]);
        }
    }
}

/// Two rows of tiles. `paint` fills each, and the answer is the one that was pressed.
fn shelf(
    ui: &mut Ui,
    names: &[&str],
    chosen: usize,
    paint: impl Fn(&Ui, usize, Rect),
) -> Option<usize> {
    let across = names.len().div_ceil(2);
    let mut pressed = None;
    for row in [0..across, across..names.len()] {
        ui.horizontal(|ui| {
            for index in row {
                let tile =
                    tile(ui, names[index], Vec2::splat(WIDTH / across as f32), index == chosen);
                paint(ui, index, tile.rect);
                pressed = pressed.or(tile
                    .response
                    .on_hover_text(names[index])
                    .clicked()
                    .then_some(index));
            }
        });
    }
    ui.add_space(4.0);
    pressed
}

fn moulds(ui: &mut Ui, hand: &mut Hand) {
    let names = MOULDS.each_ref().map(|mould| mould.name);
    let pressed = shelf(ui, &names, hand.cast().mould.index(), |ui, index, room| {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(
            mould_picture(ui.ctx(), &MOULDS[index]),
            room.shrink(3.0),
            whole,
            Color32::WHITE,
        );
    });
    pressed.into_iter().for_each(|index| hand.choose_shape(&MOULDS[index]));
}

fn toys(ui: &mut Ui, hand: &mut Hand) {
    let names = TOYS.each_ref().map(|spec| spec.name);
    let pressed = shelf(ui, &names, hand.toy as usize, |ui, index, room| {
        icons::toy(ui.painter(), TOYS[index].toy, room.center(), 29.0);
    });
    pressed.into_iter().for_each(|index| hand.choose_toy(TOYS[index].toy));
}
