//! Photo mode's controls, and the photograph on its way to a file.

use egui::{Align2, Context, Ui, Vec2};

use super::{Notices, settings};
use crate::content::Sun;
use crate::play::Play;
use crate::play::app::Shell;
use crate::play::ui::icons::Glyph;
use crate::play::ui::*;
use crate::render::{self, Options, Photo, Saving};
use crate::settings::Action;
use crate::sound::Cue;
use crate::{Renderer, Result};

/// Photographs that are being taken or written.
#[derive(Default)]
pub struct Darkroom {
    /// From 0 to 1, while one is being taken.
    progress: Option<f32>,
    saving: Vec<Saving>,
    /// Whether to take them at the window's size, and not at 4K.
    is_small: bool,
}

impl Darkroom {
    pub fn is_exposing(&self) -> bool {
        self.progress.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_exposing() || !self.saving.is_empty()
    }

    /// Moves each photograph on, and tells where it went.
    pub fn develop(
        &mut self,
        mut renderer: Option<&mut Renderer>,
        notices: &mut Notices,
    ) -> Result<()> {
        if let Some(picture) =
            renderer.as_mut().map_or(Ok(None), |renderer| renderer.collect_photograph())?
        {
            self.saving.push(Saving::begin(crate::settings::pictures(), picture));
        }
        self.progress = renderer.and_then(|renderer| renderer.photograph_progress());
        self.saving.retain_mut(|saving| {
            let finished = saving.finished();
            match &finished {
                Some(Ok(file)) => notices.say(format!("Saved as {}", file.display())),
                Some(Err(fault)) => notices.warn(format!("The photograph was not saved: {fault}")),
                None => {}
            }
            finished.is_none()
        });
        Ok(())
    }
}

pub fn show(context: &Context, shell: &mut Shell, play: &mut Play) {
    place("photo", Align2::RIGHT_BOTTOM, Vec2::ZERO).show(context, |ui| {
        card(ui, 290.0, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let close = |ui: &mut Ui| {
                if glyph_button(ui, Glyph::Close, "Close (Esc)").clicked() {
                    shell.back();
                }
            };
            spread(ui, |ui| _ = say(ui, "Photograph", serif(24.0), INK), close);
            if let Some(progress) = shell.darkroom.progress {
                say(ui, "Hold still…", italic(18.0), FAINT);
                return bar(ui, progress, SEA);
            }
            settings::look(ui, &mut shell.settings);
            let sun = play.world.sun();
            play.photo.iter_mut().for_each(|photo| camera(ui, photo, sun));
            let lens = play.lens_degrees.get_or_insert(shell.settings.field_of_view);
            slider(ui, "Lens", lens, Options::FIELD_OF_VIEW_DEGREES, degrees);
            shutter(ui, shell, play);
            let hide = shell.settings.keys.label(Action::Hide);
            prose(ui, &format!("Click the sand to focus. {hide} hides this."), sans(13.0), FAINT);
        });
    });
}

fn camera(ui: &mut Ui, photo: &mut Photo, world_sun: Sun) {
    let mut sun =
        photo.sun.unwrap_or(Sun { azimuth: world_sun.azimuth.rem_euclid(360.0), ..world_sun });
    if slider(ui, "Sun height", &mut sun.elevation, Photo::ELEVATION, degrees)
        | slider(ui, "Bearing", &mut sun.azimuth, 0.0..=360.0, degrees)
    {
        photo.sun = Some(sun);
    }
    slider(ui, "Exposure", &mut photo.exposure_stops, Photo::EXPOSURE_STOPS, |stops| {
        format!("{stops:+.1}")
    });
    slider(ui, "Focus", &mut photo.focus_m, Photo::FOCUS_M, |focus_m| format!("{focus_m:.1} m"));
    slider(ui, "Aperture", &mut photo.aperture, Photo::APERTURE, percent);
}

fn shutter(ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
    let limit = play.gpu.device.limits().max_texture_dimension_2d;
    let fitted =
        |size| crate::play::Viewport { size, scale: 1.0 }.drawn_size(limit).unwrap_or([1; 2]);
    let window: [u32; 2] = play.size.as_uvec2().into();
    let large = fitted(render::photo_size(window));
    let small = fitted(window).min(large);
    let [small_name, large_name] =
        [small, large].map(|[width, height]| format!("{width} × {height}"));
    segments(ui, &mut shell.darkroom.is_small, &[(&small_name, true), (&large_name, false)]);
    ui.add_space(4.0);
    if chief_button(ui, "Take the photograph").clicked()
        && let Some(renderer) = &mut play.renderer
    {
        match renderer.begin_photograph(if shell.darkroom.is_small { small } else { large }) {
            Ok(()) => shell.sound.cue(Cue::Shutter),
            Err(fault) => shell.notices.warn(fault.to_string()),
        }
    }
}
