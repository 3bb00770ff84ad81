//! What a tide asks for, and whether it has been done.

use serde::{Deserialize, Serialize};

/// What stands on scored ground at one tick. It is the same on every GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The score.
    pub remembrance: f32,
    /// The mean packing of the sand that scores, from 0 to 1.
    pub packing: f32,
    /// How far the highest raised sand stands over high water.
    pub peak_m: f32,
    /// The length of the longest ditch. It is measured only when the tide asks for a moat.
    pub ditch_m: f32,
    /// The longest run of ditch that holds sea water, likewise.
    pub moat_m: f32,
    /// The low ground that is dry. It is measured only when the tide asks for a courtyard.
    pub dry_m2: f32,
    /// The toys that are standing.
    pub toys: u32,
    /// The lanterns among them.
    pub lanterns: u32,
}

/// A flood's three counts. While a tide is played, the present stands in for those still to come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// As the flood begins.
    pub before: Tally,
    /// Late in high water.
    pub top: Tally,
    /// When the sea has gone.
    pub after: Tally,
}

impl Counts {
    /// The share of the Remembrance that outlasted the flood. Where nothing stood, nothing is kept.
    pub fn kept(&self) -> f32 {
        let before = self.before.remembrance;
        if before < 0.5 { 0.0 } else { self.after.remembrance / before }
    }

    /// What stood right through the flood. Building as the sea leaves can mend, but not add.
    pub fn remembrance(&self) -> f32 {
        self.before.remembrance.min(self.after.remembrance)
    }

    fn least(&self, count: impl Fn(Tally) -> u32) -> f32 {
        count(self.before).min(count(self.top)).min(count(self.after)) as f32
    }
}

/// One thing that must be true for a tide to be passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objective {
    /// So much Remembrance stands before the flood and after it.
    Remembrance(f32),
    /// This share of it outlasts the flood.
    Kept(f32),
    /// Sand stands so many metres over high water, before the flood and after it.
    Peak(f32),
    /// A ditch of so many metres is dug before the flood, and holds the sea at high water.
    Moat(f32),
    /// The sand that scores is this well packed as the flood begins.
    Packing(f32),
    /// So many toys stand right through the flood.
    Toys(u32),
    /// So many square metres of ground that lies well under the sea's level are dry at high water.
    Courtyard(f32),
    /// A lantern stands right through the flood.
    Lantern,
}

/// How far an objective has got.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Progress {
    /// What is asked, in a few words.
    pub text: String,
    /// What there is so far, with its unit.
    pub figure: String,
    /// That as a share of what is asked, from 0 to 1.
    pub share: f32,
    /// Whether it is enough.
    pub met: bool,
}

impl Objective {
    /// What is asked, in a few words.
    pub fn text(self) -> String {
        match self {
            Self::Remembrance(least) => format!("Leave {least} standing"),
            Self::Kept(share) => format!("Keep {:.0}% of it", 100.0 * share),
            Self::Peak(least_m) => format!("Stand {least_m} m over high water"),
            Self::Moat(least_m) => format!("Fill {least_m} m of moat"),
            Self::Packing(share) => format!("Pack it to {:.0}%", 100.0 * share),
            Self::Toys(count) => format!("Keep {count} toys standing"),
            Self::Courtyard(least_m2) => format!("Keep {least_m2} m² of courtyard dry"),
            Self::Lantern => "Keep a lantern standing".into(),
        }
    }

    /// How to go about it, in a sentence.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Remembrance(_) => "Build where the tide will reach. Packed sand counts most.",
            Self::Kept(_) => "Pack what you build, and put something between it and the sea.",
            Self::Peak(_) => "Casts stack. Give a tall one a broad foot.",
            Self::Moat(_) => "Dig one long ditch, knee deep, where the sea will find it.",
            Self::Packing(_) => "Damp the sand, then pat it until it will take no more.",
            Self::Toys(_) => "Set them on your castle, above the waves.",
            Self::Courtyard(_) => "Wall in some bare beach, higher than the waves, with no gap.",
            Self::Lantern => "Set one where the last water cannot climb.",
        }
    }

    /// Whether only the flood can show it, so that it has no figure while the player builds.
    pub fn awaits_flood(self) -> bool {
        matches!(self, Self::Kept(_) | Self::Courtyard(_))
    }

    /// How far it has got.
    pub fn progress(self, counts: &Counts) -> Progress {
        let Counts { before, top, after } = *counts;
        let (found, wanted) = match self {
            Self::Remembrance(least) => (counts.remembrance(), least),
            Self::Kept(share) => (counts.kept(), share),
            Self::Peak(least_m) => (before.peak_m.min(after.peak_m), least_m),
            Self::Moat(least_m) => (before.ditch_m.min(top.moat_m), least_m),
            Self::Packing(share) => (before.packing, share),
            Self::Toys(count) => (counts.least(|tally| tally.toys), count as f32),
            Self::Courtyard(least_m2) => (top.dry_m2, least_m2),
            Self::Lantern => (counts.least(|tally| tally.lanterns), 1.0),
        };
        // Rounded down, so that a figure never reads as enough when it is not.
        let figure = match self {
            Self::Kept(_) | Self::Packing(_) => format!("{}%", (100.0 * found).floor()),
            Self::Peak(_) | Self::Moat(_) => format!("{:.1} m", (10.0 * found).floor() / 10.0),
            Self::Courtyard(_) => format!("{} m²", found.floor()),
            Self::Remembrance(_) | Self::Toys(_) | Self::Lantern => found.floor().to_string(),
        };
        let share = (found / wanted).clamp(0.0, 1.0);
        Progress { text: self.text(), figure, share, met: found >= wanted }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_made_only_as_the_sea_leaves_meets_nothing() {
        let plenty = Tally {
            remembrance: 900.0,
            packing: 1.0,
            peak_m: 3.0,
            ditch_m: 20.0,
            moat_m: 20.0,
            dry_m2: 20.0,
            toys: 9,
            lanterns: 2,
        };
        let throughout = Counts { before: plenty, top: plenty, after: plenty };
        let late = Counts { after: plenty, ..Counts::default() };
        for objective in [
            Objective::Remembrance(320.0),
            Objective::Kept(0.5),
            Objective::Peak(1.0),
            Objective::Moat(10.0),
            Objective::Packing(0.8),
            Objective::Toys(4),
            Objective::Courtyard(6.0),
            Objective::Lantern,
        ] {
            assert!(objective.progress(&throughout).met, "{objective:?}");
            assert!(!objective.progress(&late).met, "{objective:?}");
        }
    }

    #[test]
    fn a_near_miss_does_not_read_as_enough() {
        let tally = Tally { peak_m: 1.39, ..Tally::default() };
        let counts = Counts { before: tally, top: tally, after: tally };
        assert_eq!(Objective::Peak(1.4).progress(&counts).figure, "1.3 m");
    }
}
