//! Chooses what to look at.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::chronicle::{interest, sentence};
use crate::{Context, Event, Id, Info, Module, Name, Outcome, Registrar, name, seconds};

/// A moment is held at least so long, or half as long if something far greater happens.
const HOLD_S: f32 = 10.0;
const FAR_GREATER: f32 = 0.4;
/// After this, a moment is over, and one that is still waiting has been missed.
const STALE_S: f32 = 24.0;
const MOST_WAITING: usize = 24;
const REMEMBERED: usize = 12;

/// Picks the best [`Moment`] from the events that have text and a place, whoever tells them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Director {
    waiting: Vec<Moment>,
    /// The last is the latest.
    shown: Vec<Moment>,
    is_showing: bool,
}

/// Something worth seeing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// When it was chosen. No two are chosen in one tick.
    pub tick: u64,
    /// Where it happened.
    pub at: Vec2,
    /// Whom to follow, while they live.
    pub subject: Option<Id>,
    /// Why to look, in a sentence.
    pub why: String,
    /// The kind of its event.
    pub kind: Name,
    /// From 0 to 1.
    pub interest: f32,
}

impl Module for Director {
    fn info() -> Info {
        Info::new(name!("director"), &[], "Picks the best moment to look at, and says why.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.on_news(Self::hear);
        to.system(3, Self::choose);
    }
}

impl Director {
    /// What to look at now, unless all is quiet.
    pub fn moment(&self) -> Option<&Moment> {
        self.shown.last().filter(|_| self.is_showing)
    }

    fn hear(&mut self, _: &mut Context, event: &Event) -> Outcome {
        let &Event { tick, kind, subject, .. } = event;
        let Some(at) = event.at.filter(|at| at.is_finite()) else { return Ok(()) };
        let (why, interest) = (sentence(event), interest(event));
        self.waiting.push(Moment { tick, at, subject, why, kind, interest });
        if self.waiting.len() > MOST_WAITING {
            let worst = self.ranked(tick).min_by(|a, b| a.1.total_cmp(&b.1));
            worst.into_iter().for_each(|(place, _)| _ = self.waiting.remove(place));
        }
        Ok(())
    }

    /// Each waiting moment's place and worth, which falls as it ages and as its like is shown.
    fn ranked(&self, tick: u64) -> impl Iterator<Item = (usize, f32)> {
        let worth = move |moment: &Moment| {
            // The one just shown counts four times.
            let shown = self.shown.iter().chain(self.shown.last().into_iter().cycle().take(3));
            let alike = shown.filter(|shown| shown.kind == moment.kind).count();
            let is_repeat = self.shown.iter().any(|shown| {
                shown.why == moment.why && age_s(shown, tick) < REMEMBERED as f32 * STALE_S
            });
            let freshness = 1.0 - age_s(moment, tick) / STALE_S;
            if is_repeat { 0.0 } else { moment.interest * freshness / (1.0 + 0.7 * alike as f32) }
        };
        self.waiting.iter().map(worth).enumerate()
    }

    fn choose(&mut self, context: &mut Context) -> Outcome {
        let tick = context.tick();
        self.waiting.retain(|moment| age_s(moment, tick) < STALE_S);
        let held = self.moment().map(|moment| (age_s(moment, tick), moment.interest));
        self.is_showing = held.is_some_and(|(held_s, _)| held_s < STALE_S);
        let least = match held {
            Some((held_s, _)) if held_s < 0.5 * HOLD_S => return Ok(()),
            Some((held_s, interest)) if held_s < HOLD_S => interest + FAR_GREATER,
            _ => 0.0,
        };
        let best = self.ranked(tick).max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((place, _)) = best.filter(|&(_, worth)| worth > least) {
            self.shown.push(Moment { tick, ..self.waiting.remove(place) });
            self.shown.drain(..self.shown.len().saturating_sub(REMEMBERED));
            self.is_showing = true;
        }
        Ok(())
    }
}

fn age_s(moment: &Moment, tick: u64) -> f32 {
    seconds(tick.saturating_sub(moment.tick))
}
