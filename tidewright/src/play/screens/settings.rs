//! The player's settings. Each applies as it is changed, with the beach in view.

use egui::{Context, Sense, Ui, vec2};

use super::{Screen, step};
use crate::gpu::Preset;
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::*;
use crate::render::{Look, Options};
use crate::settings::{Action, Bindings, Progress, Settings};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Picture,
    Play,
}

pub fn show(context: &Context, shell: &mut Shell, play: &Play) {
    shore(context, "settings", |ui| {
        say(ui, "Settings", serif(40.0), INK);
        let tabs = [("Picture", Tab::Picture), ("Sound and play", Tab::Play)];
        segments(ui, &mut shell.pages.settings, &tabs);
        ui.add_space(4.0);
        ui.push_id(shell.pages.settings as u8, |ui| {
            // Both tabs are as tall, so that nothing moves under the pointer.
            ui.set_min_height(416.0);
            match shell.pages.settings {
                Tab::Picture => picture(ui, &mut shell.settings, play),
                Tab::Play => playing(ui, shell),
            }
        });
        if chief_button(ui, "Done").clicked() {
            shell.back();
        }
    });
}

pub fn look(ui: &mut Ui, settings: &mut Settings) {
    let steps = stepper(ui, "Look", settings.look.name());
    settings.look = step(Look::all(), settings.look, steps);
}

fn picture(ui: &mut Ui, settings: &mut Settings, play: &Play) {
    use Preset::*;
    let presets =
        [("Auto", Auto), ("Low", Low), ("Medium", Medium), ("High", High), ("Ultra", Ultra)];
    let cell_cm = 100.0 * crate::content::BEACH_SIDE_M / play.world.field().grid().size().x as f32;
    figure(ui, "Quality", &format!("sand in cells of {cell_cm:.1} cm"));
    segments(ui, &mut settings.quality, &presets);
    slider(ui, "Render scale", &mut settings.render_scale, Settings::RENDER_SCALE, percent);
    switch(ui, "Full screen", &mut settings.full_screen);
    ripple(ui, 96.0);
    look(ui, settings);
    slider(
        ui,
        "Field of view",
        &mut settings.field_of_view,
        Options::FIELD_OF_VIEW_DEGREES,
        degrees,
    );
    slider(ui, "Bloom", &mut settings.bloom, Options::BLOOM, percent);
    slider(ui, "Film grain", &mut settings.grain, Options::GRAIN, percent);
    switch(ui, "Sun shafts", &mut settings.sun_shafts);
    switch(ui, "Glitter", &mut settings.glitter);
    prose(ui, settings.look.description(), italic(16.5), FAINT);
}

fn playing(ui: &mut Ui, shell: &mut Shell) {
    let settings = &mut *shell.settings;
    slider(ui, "Volume", &mut settings.volume, Settings::VOLUME, percent);
    slider(ui, "Music", &mut settings.music_volume, Settings::VOLUME, percent);
    slider(ui, "Sea and tools", &mut settings.effects_volume, Settings::VOLUME, percent);
    ripple(ui, 96.0);
    slider(ui, "Camera speed", &mut settings.camera_speed, Settings::CAMERA_SPEED, percent);
    switch(ui, "Invert the orbit", &mut settings.invert_orbit);
    ripple(ui, 96.0);
    // A slider would move from under the pointer as it was dragged.
    let steps = stepper(ui, "Interface size", &percent(settings.interface_scale));
    if steps != 0 {
        let (scale, range) =
            ((10.0 * settings.interface_scale).round() + steps as f32, Settings::INTERFACE_SCALE);
        settings.interface_scale = (scale / 10.0).clamp(*range.start(), *range.end());
    }
    switch(ui, "Reduced motion", &mut settings.reduced_motion);
    switch(ui, "Tides wait to be called", &mut settings.untimed);
    ui.add_space(6.0);
    if let Some(screen) =
        buttons(ui, &[("Change the keys", Screen::Keys), ("Erase progress", Screen::Erase)])
    {
        shell.open(screen);
    }
}

pub fn erase(context: &Context, shell: &mut Shell) {
    let cost = "Your best grades are forgotten, and the Primer is closed. Saved castles are kept.";
    let Some(is_sure) = question(context, ["Erase it all?", cost, "Keep my progress", "Erase it"])
    else {
        return;
    };
    if is_sure {
        *shell.progress = Progress::default();
    }
    shell.back();
}

pub fn keys(context: &Context, shell: &mut Shell) {
    let Shell { pages, settings, .. } = shell;
    let actions: Vec<_> = Action::all().collect();
    let is_closed = page(context, "Keys", vec2(1060.0, 470.0), |ui| {
        scroll(ui, "keys", |ui| {
            ui.spacing_mut().item_spacing = vec2(24.0, 2.0);
            ui.columns(4, |columns| {
                for (ui, actions) in
                    columns.iter_mut().zip(actions.chunks(actions.len().div_ceil(4)))
                {
                    for &action in actions {
                        let is_asked = pages.rebinding == Some(action);
                        let cap = if is_asked {
                            "Press a key…".into()
                        } else {
                            settings.keys.label(action)
                        };
                        if first(key_row(ui, action.name(), &[cap], Sense::click())).clicked() {
                            pages.rebinding = Some(action);
                        }
                    }
                }
            });
            ui.add_space(14.0);
            ui.columns_const(|[note, reset]| {
                let how = "Choose an action, then press its new key. Keys are named by their places on a US keyboard.";
                prose(note, how, sans(13.5), FAINT);
                if button(reset, "Use the usual keys").clicked() {
                    settings.keys = Bindings::default();
                }
            });
        });
    });
    if is_closed {
        shell.back();
    }
}
