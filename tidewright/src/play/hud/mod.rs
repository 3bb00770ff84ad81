//! What is drawn over the beach. It keeps to the edges, and leaves the middle clear.

mod cards;
mod icons;
mod rack;
mod theme;

pub use theme::fonts;

use super::{Play, advice};

const MARGIN: f32 = 14.0;

/// What the player asked for with a button.
#[derive(Clone, Copy)]
pub enum Request {
    CallTide,
    NextTide,
    Restart,
    Resume,
    Quit,
}

pub fn show(ui: &egui::Ui, play: &mut Play) -> Option<Request> {
    let screen = ui.ctx().content_rect();
    let mut sheet = theme::Sheet { ui, covered: Vec::new() };
    let pointer = play.pointer.filter(|_| play.aim.is_some() && !play.hand.is_working());
    let Play { world, readings, hand, .. } = play;
    let mut request = None;
    if play.is_paused {
        request = cards::pause(&mut sheet, screen);
    } else if play.shows_hud {
        request = match world.verdict() {
            Some(verdict) => cards::summary(&mut sheet, screen, world.tide(), &verdict),
            None => cards::tide(&mut sheet, screen, world, readings),
        };
        cards::score(&mut sheet, screen, readings);
        rack::rack(&mut sheet, screen, world, hand, &advice::hint(world, hand, readings));
        rack::settings(&mut sheet, screen, hand);
        rack::keys(&sheet, screen);
        if let Some((pointer, ground)) = pointer.zip(readings.ground) {
            let pointer = egui::pos2(pointer.x, pointer.y) / ui.pixels_per_point();
            cards::readout(&sheet, screen, pointer, &ground);
        }
    }
    play.covered = sheet.covered.into_iter().map(|rect| rect * ui.pixels_per_point()).collect();
    request
}
