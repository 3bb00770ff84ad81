//! What the player has done so far.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Record;

/// The best that a tide has been passed with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    /// The tide's number.
    pub tide: u8,
    /// The best letter.
    pub grade: char,
    /// The most Remembrance.
    pub remembrance: u32,
}

/// What lasts from one game to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Progress {
    /// How many steps of the first lesson are behind the player.
    pub lessons: usize,
    /// The Primer's open entries, by their places in [`PRIMER`](crate::content::story::PRIMER).
    entries: BTreeSet<usize>,
    /// Those that have not been looked at.
    unread: BTreeSet<usize>,
    best: Vec<Best>,
}

impl Progress {
    /// The record for a tide, once it has been passed.
    pub fn best(&self, tide: u8) -> Option<Best> {
        self.best.iter().find(|best| best.tide == tide).copied()
    }

    /// Notes a passed tide. The answer is whether it beat an earlier Remembrance.
    pub fn record(&mut self, tide: u8, grade: char, remembrance: f32) -> bool {
        let remembrance = remembrance.round() as u32;
        let Some(best) = self.best.iter_mut().find(|best| best.tide == tide) else {
            self.best.push(Best { tide, grade, remembrance });
            return false;
        };
        best.grade = std::cmp::min_by_key(best.grade, grade, |&grade| (grade != 'S', grade));
        let is_beaten = remembrance > best.remembrance;
        best.remembrance = best.remembrance.max(remembrance);
        is_beaten
    }

    /// Whether an entry of the Primer is open.
    pub fn has_entry(&self, entry: usize) -> bool {
        self.entries.contains(&entry)
    }

    /// Opens an entry. The answer is whether it was closed.
    pub fn open_entry(&mut self, entry: usize) -> bool {
        self.entries.insert(entry) && self.unread.insert(entry)
    }

    /// The open entries that have not been looked at, in order.
    pub fn unread(&self) -> impl Iterator<Item = usize> {
        self.unread.iter().copied()
    }

    /// Notes that an entry has been looked at.
    pub fn read_entry(&mut self, entry: usize) {
        self.unread.remove(&entry);
    }
}

impl Record for Progress {
    const NAME: &str = "progress";

    fn check(&self) -> Result<(), String> {
        let pages = crate::content::story::PRIMER.len();
        match self.entries.union(&self.unread).find(|&&entry| entry >= pages) {
            Some(entry) => Err(format!("{entry} is past the Primer's {pages} entries")),
            None => Ok(()),
        }
    }
}
