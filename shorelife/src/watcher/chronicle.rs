//! The world's history.

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Context, Event, Info, Module, Name, Outcome, Registrar, name, seconds, ticks};

/// When it is full, it forgets so many entries.
const FORGOTTEN: usize = 60;
/// Events of one sort that are less than notable share an entry for so long.
const RUN_S: f32 = 300.0;
const NOTABLE: f32 = 0.45;
const LONGEST_TEXT: usize = 240;

/// Writes down every event that has text, whoever tells it.
///
/// It is bounded. An entry twice as interesting is kept sixteen times as long, so the last hour is
/// told closely and the distant past by its landmarks.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Chronicle {
    entries: Vec<Entry>,
}

/// A line of the [`Chronicle`]. It displays as a sentence or two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// When.
    pub tick: u64,
    /// What happened.
    pub text: String,
    /// From 0 to 1.
    pub interest: f32,
    /// Where, if anywhere.
    pub at: Option<Vec2>,
    /// How many like it came within five minutes, and have no entry of their own.
    pub more: u32,
    /// Its event's kind.
    pub kind: Name,
    label: Name,
    /// The tick of the first of those.
    began: u64,
}

impl fmt::Display for Entry {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        match self.more {
            0 => to.write_str(&self.text),
            more => write!(to, "{} (And {more} more like it.)", self.text),
        }
    }
}

/// An event's interest, whatever its module gave.
pub fn interest(event: &Event) -> f32 {
    if event.interest > 0.01 { event.interest.min(1.0) } else { 0.01 }
}

/// Its text on one line of bounded length, with a capital.
pub fn sentence(event: &Event) -> String {
    let plain = |letter: char| if letter.is_control() { ' ' } else { letter };
    let mut letters = event.text.trim().chars().map(plain);
    let mut text: String = letters.by_ref().take(LONGEST_TEXT).collect();
    text.extend(letters.next().map(|_| '…'));
    // Only an article is touched: a name keeps the case that it was given.
    if text.starts_with("a ") {
        text.replace_range(..1, "A");
    }
    text
}

impl Module for Chronicle {
    fn info() -> Info {
        Info::new(name!("chronicle"), &[], "Writes the history, and keeps what matters.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.on_news(Self::write);
    }
}

impl Chronicle {
    /// The most entries that it holds.
    pub const MOST: usize = 360;

    /// All of it, oldest first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The `most` entries after a tick that best tell what happened, oldest first. It prefers the
    /// interesting, and those unlike the rest.
    pub fn since(&self, tick: u64, most: usize) -> Vec<&Entry> {
        let mut entries: Vec<_> = self.entries.iter().filter(|entry| entry.tick > tick).collect();
        entries.reverse();
        entries.sort_by(|a, b| b.interest.total_cmp(&a.interest));
        let mut told = std::collections::BTreeMap::<Name, f32>::new();
        let worth = |entry: &'_ Entry, alike: &mut f32| {
            *alike += 1.0;
            entry.interest / *alike
        };
        let mut ranked: Vec<_> = entries
            .into_iter()
            .map(|it| (worth(it, told.entry(it.kind).or_default()), it))
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut chosen: Vec<_> = ranked.into_iter().take(most).map(|(_, entry)| entry).collect();
        chosen.sort_by_key(|entry| entry.tick);
        chosen
    }

    fn write(&mut self, _: &mut Context, event: &Event) -> Outcome {
        let &Event { tick, kind, label, .. } = event;
        let (text, interest, at) =
            (sentence(event), interest(event), event.at.filter(|at| at.is_finite()));
        let mut entry = Entry { tick, text, interest, at, more: 0, kind, label, began: tick };
        let is_recent = |then: u64| tick < then + ticks(RUN_S);
        let is_alike = |old: &Entry| {
            let is_everyday = old.interest.max(interest) < NOTABLE;
            (old.kind, old.label) == (kind, label)
                && is_recent(old.began)
                && (is_everyday || old.text == entry.text)
        };
        let recent = self.entries.partition_point(|old| !is_recent(old.tick));
        if let Some(place) = self.entries[recent..].iter().position(is_alike) {
            let old = self.entries.remove(recent + place);
            let (more, began) = (old.more.saturating_add(1), old.began);
            entry = Entry { more, began, ..if old.interest > interest { old } else { entry } };
        }
        self.entries.insert(self.entries.partition_point(|old| old.tick <= entry.tick), entry);
        if self.entries.len() > Self::MOST {
            self.forget(tick);
        }
        Ok(())
    }

    fn forget(&mut self, tick: u64) {
        let fading = |entry: &Entry| {
            let squared = entry.interest * entry.interest;
            (1.0 + seconds(tick.saturating_sub(entry.tick))) / (squared * squared)
        };
        self.entries.sort_by(|a, b| fading(a).total_cmp(&fading(b)));
        self.entries.truncate(Self::MOST - FORGOTTEN);
        self.entries.sort_by_key(|entry| entry.tick);
    }
}
