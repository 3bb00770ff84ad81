//! An installed module: its switch, its last fault, and a form made from its settings.

use egui::{Color32, Ui};
use shorelife::{Command, Info, ModuleView, Range, Setting};

use crate::play::life::wording::{list, title};
use crate::play::ui::*;

/// A whole number with no more values than this is stepped, and not slid.
const FEW: i64 = 20;

pub fn state(view: &ModuleView) -> (&'static str, Color32) {
    match (view.is_on, view.last_fault.is_some()) {
        (true, false) => ("on", KELP),
        (true, true) => ("faulty", CORAL),
        (false, false) => ("off", FAINT),
        (false, true) => ("failed", CORAL),
    }
}

/// A module's name, what sort it is, and what it does.
pub fn heading(ui: &mut Ui, info: &Info, sort: &str) {
    let mut note = format!("{sort} · version {}", info.version);
    if !info.requires.is_empty() {
        note += &format!(" · needs {}", list(info.requires.iter().copied()).to_lowercase());
    }
    spread(
        ui,
        |ui| _ = say(ui, title(info.id), serif(28.0), INK),
        |ui| _ = ui.label(one_line(ui, &note, sans(13.0), FAINT, ui.available_width())),
    );
    prose(ui, &info.about, italic(17.0), SEA);
}

pub fn show(ui: &mut Ui, view: &ModuleView) -> Option<Command> {
    heading(ui, &view.info, if view.is_script { "Script" } else { "Built in" });
    let (module, mut is_on) = (view.info.id, view.is_on);
    switch(ui, "Runs on this shore", &mut is_on);
    let mut command = (is_on != view.is_on).then_some(Command::Switch { module, is_on });
    if let Some(fault) = &view.last_fault {
        prose(ui, &format!("Its last fault: {fault}"), sans(13.5), CORAL);
    }
    ripple(ui, 96.0);
    if view.settings.is_empty() {
        say(ui, "It has no settings.", sans(13.5), FAINT);
    }
    for (setting, held) in &view.settings {
        let value = ui.scope(|ui| field(ui, setting, *held)).inner;
        if value != *held {
            command = Some(Command::Set { module, key: setting.key, value: value.into() });
        }
    }
    command
}

/// The answer is the setting's value, changed or not.
fn field(ui: &mut Ui, setting: &Setting, held: f32) -> f32 {
    ui.spacing_mut().item_spacing.y = -2.0;
    let name = title(setting.key);
    let value = match setting.range {
        Range::Switch => {
            let mut is_on = held != 0.0;
            switch(ui, &name, &mut is_on);
            is_on.into()
        }
        Range::Whole(least, most) if i64::from(most) - i64::from(least) < FEW => {
            (held + stepper(ui, &name, &held.to_string()) as f32).clamp(least as f32, most as f32)
        }
        Range::Whole(least, most) => slide(ui, &name, held, [least as f32, most as f32], 0),
        Range::Number(least, most) => {
            let decimals = (2.0 - (most - least).log10().floor()).clamp(0.0, 6.0) as usize;
            slide(ui, &name, held, [least, most], decimals)
        }
    };
    let usual = match setting.range {
        _ if value == setting.default => String::new(),
        Range::Switch => format!(" Usually {}.", if value == 0.0 { "on" } else { "off" }),
        _ => format!(" Usually {}.", setting.default),
    };
    let about = format!("{}.{usual}", setting.about.trim_end_matches('.'));
    prose(ui, about.trim_start_matches(['.', ' ']), sans(12.5), FAINT);
    value
}

fn slide(ui: &mut Ui, name: &str, held: f32, [least, most]: [f32; 2], decimals: usize) -> f32 {
    // The slider moves in units of the last decimal.
    let scale = 10f32.powi(decimals as i32);
    let (mut units, range) =
        (held * scale, least * scale..=(most * scale).max(least * scale + 1.0));
    match slider(ui, name, &mut units, range, |units| format!("{:.decimals$}", units / scale)) {
        true => (units.round() / scale).clamp(least, most),
        false => held,
    }
}
