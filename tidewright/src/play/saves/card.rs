//! What the player is shown of one save.

use std::sync::Arc;

use egui::ColorImage;

use crate::content::Mode;
use crate::play::screens::{mode_name, numeral};
use crate::save::{Entry, Key, now_ms};
use crate::world::Setup;

pub struct Card {
    pub key: Key,
    pub is_readable: bool,
    pub name: String,
    /// Which game it is, or why it cannot be read.
    pub about: String,
    pub saved_ms: u64,
    pub picture: Option<Arc<ColorImage>>,
}

/// What a game is called until the player names it.
pub fn place(setup: &Setup) -> String {
    match setup.mode {
        Mode::Novena => mode_name(setup.mode).into(),
        _ if setup.heightmap.is_some() => "New ground".into(),
        _ => setup.beach.title().into(),
    }
}

impl From<Entry> for Card {
    fn from(Entry { key, label }: Entry) -> Self {
        let label = match label {
            Ok(label) => label,
            Err(fault) => {
                let (name, about) = (key.to_string(), fault.to_string());
                return Self { key, is_readable: false, name, about, saved_ms: 0, picture: None };
            }
        };
        let about = match label.setup.mode {
            Mode::Novena => format!("Tide {}", numeral(label.tide)),
            _ if label.has_glims => mode_name(Mode::LivingShore).into(),
            mode => mode_name(mode).into(),
        };
        let picture = label.picture().map(|picture| {
            let size = [picture.width(), picture.height()].map(|side| side as usize);
            Arc::new(ColorImage::from_rgb(size, &picture))
        });
        Self { key, is_readable: true, name: label.name, about, saved_ms: label.saved_ms, picture }
    }
}

impl Card {
    /// Which game it is, and how long ago it was saved.
    pub fn line(&self) -> String {
        let minutes = now_ms().saturating_sub(self.saved_ms) / 60_000;
        let mut units = [(24 * 60, "day"), (60, "hour"), (1, "minute")].into_iter();
        let age = match units.find(|&(length, _)| minutes >= length) {
            None => "just now".into(),
            Some((length, unit)) if minutes < 2 * length => format!("1 {unit} ago"),
            Some((length, unit)) => format!("{} {unit}s ago", minutes / length),
        };
        if self.is_readable { format!("{}  ·  {age}", self.about) } else { self.about.clone() }
    }
}
