//! Lines that come and go at the top of the screen.

use egui::{Align2, Context, Order, Vec2};

use crate::play::ui::*;

const MOST: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// Each with the seconds that it has left, and whether it tells of a fault.
    shown: Vec<(String, f32, bool)>,
}

impl Notices {
    /// Shows some news, in place of the last, for long enough to read it.
    pub fn say(&mut self, text: impl Into<String>) {
        self.shown.retain(|&(.., is_fault)| is_fault);
        self.add(text.into(), 2.0, false);
    }

    /// Tells of a fault, for longer.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(text.into(), 8.0, true);
    }

    fn add(&mut self, text: String, least_s: f32, is_fault: bool) {
        let seconds = least_s + text.len().min(300) as f32 / 18.0;
        self.shown.retain(|(shown, ..)| *shown != text);
        self.shown.push((text, seconds, is_fault));
        self.shown.drain(..self.shown.len().saturating_sub(MOST));
    }

    pub fn is_showing(&self) -> bool {
        !self.shown.is_empty()
    }

    pub fn advance(&mut self, seconds: f32) {
        self.shown.iter_mut().for_each(|(_, left_s, _)| *left_s -= seconds);
        self.shown.retain(|&(_, left_s, _)| left_s > 0.0);
    }

    pub(super) fn show(&self, context: &Context) {
        let mut inset = Vec2::ZERO;
        for (text, left_s, _) in &self.shown {
            let area =
                place(text, Align2::CENTER_TOP, inset).order(Order::Tooltip).interactable(false);
            let shown = area.show(context, |ui| {
                ui.multiply_opacity((left_s / 0.4).min(1.0));
                ui.set_max_width(440.0);
                lozenge(ui, |ui| prose(ui, text, sans(14.5), WHITE));
            });
            inset.y += shown.response.rect.height() + 6.0;
        }
    }
}
