//! One page with tabs, under which the shore lives on.

use egui::{Context, vec2};

use super::{chronicle, designer, icons, modules, species};
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::icons::Mark;
use crate::play::ui::*;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Chronicle,
    Species,
    Design,
    Modules,
}

pub(super) const TABS: [(&str, Tab, &[Mark]); 4] = [
    ("Chronicle", Tab::Chronicle, icons::CHRONICLE),
    ("Species", Tab::Species, icons::SPECIES),
    ("Design", Tab::Design, icons::DESIGN),
    ("Modules", Tab::Modules, icons::MODULES),
];

pub fn show(context: &Context, shell: &mut Shell, play: &mut Play) {
    let is_closed = page(context, "The Almanac", vec2(920.0, 540.0), |ui| {
        segments(ui, &mut play.watch.tab, &TABS.map(|(name, tab, _)| (name, tab)));
        ui.add_space(4.0);
        ui.push_id(play.watch.tab as u8, |ui| match play.watch.tab {
            Tab::Chronicle => chronicle::show(ui, shell, play),
            Tab::Species => species::show(ui, shell, play),
            Tab::Design => designer::show(ui, shell, play),
            Tab::Modules => modules::show(ui, shell, play),
        });
    });
    if is_closed {
        shell.back();
    }
}
