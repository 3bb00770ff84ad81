//! The nine tides, and how one is judged.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Objective::{self, Courtyard, Kept, Lantern, Moat, Packing, Peak, Remembrance, Toys};
use super::{Counts, Progress, SeaState, Sun};
use crate::noise::{lerp, smoothstep};

/// One tide of the Novena.
#[derive(Debug, PartialEq)]
pub struct Tide {
    /// From 1 to 9.
    pub number: u8,
    /// Its title.
    pub name: &'static str,
    /// The sea's level while the player builds.
    pub low_m: f32,
    /// The sea's level at the top of the flood.
    pub high_m: f32,
    /// Only beach that lay below this height scores. The sea covers all of that, and not thinly.
    pub reach_m: f32,
    /// The time allowed for building.
    pub ebb_s: f32,
    /// The time from low water back to low water.
    pub flood_s: f32,
    /// Wave height as a multiple of an ordinary day's.
    pub swell: f32,
    /// The sun as the ebb begins.
    pub sun: Sun,
    /// All must be met. The first is the Remembrance.
    pub objectives: &'static [Objective],
}

const fn tide(
    number: u8,
    name: &'static str,
    [low_m, high_m, reach_m]: [f32; 3],
    [ebb_s, flood_s]: [f32; 2],
    swell: f32,
    [elevation, azimuth]: [f32; 2],
    objectives: &'static [Objective],
) -> Tide {
    let sun = Sun { elevation, azimuth };
    Tide { number, name, low_m, high_m, reach_m, ebb_s, flood_s, swell, sun, objectives }
}

/// The tides in order.
#[rustfmt::skip]
pub static TIDES: [Tide; 9] = [
    //                              low   high  reach    ebb   flood  swell   sun
    tide(1, "First Salt",         [-0.34, 0.30, 0.24], [170.0, 62.0], 0.55, [ 42.0, 204.0], &[Remembrance( 320.0), Kept(0.65), Packing(0.5)]),
    tide(2, "The Bucket Turns",   [-0.35, 0.40, 0.26], [170.0, 64.0], 0.63, [ 47.0, 178.0], &[Remembrance( 520.0), Kept(0.68), Peak(2.0)]),
    tide(3, "A Ditch and a Bank", [-0.36, 0.50, 0.28], [180.0, 68.0], 0.72, [ 42.0, 150.0], &[Remembrance( 760.0), Kept(0.70), Moat(10.0)]),
    tide(4, "The Packing Tide",   [-0.37, 0.66, 0.30], [180.0, 76.0], 0.92, [ 33.0, 127.0], &[Remembrance(1000.0), Kept(0.76), Packing(0.85), Courtyard(4.0)]),
    tide(5, "Gold Water",         [-0.38, 0.74, 0.32], [185.0, 78.0], 0.98, [ 23.0, 108.0], &[Remembrance(1200.0), Kept(0.74), Peak(2.5), Courtyard(4.0)]),
    tide(6, "The Lanterns",       [-0.39, 0.82, 0.34], [190.0, 80.0], 1.04, [ 13.0,  94.0], &[Remembrance(1400.0), Kept(0.72), Toys(6), Courtyard(4.0)]),
    tide(7, "Swell from the West",[-0.40, 0.88, 0.36], [195.0, 82.0], 1.14, [  5.0,  84.0], &[Remembrance(1600.0), Kept(0.70), Courtyard(12.0)]),
    tide(8, "Dusk Water",         [-0.41, 0.96, 0.38], [200.0, 86.0], 1.22, [ -2.0,  76.0], &[Remembrance(1750.0), Kept(0.68), Peak(2.8), Courtyard(6.0)]),
    tide(9, "The Ninth Tide",     [-0.42, 1.08, 0.40], [215.0, 96.0], 1.40, [ -9.0,  68.0], &[Remembrance(1900.0), Kept(0.64), Lantern, Courtyard(6.0)]),
];

/// Where the sun is when the last tide has gone.
const NIGHT: Sun = Sun { elevation: -18.0, azimuth: 60.0 };

/// How a tide went.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// The tide's number.
    pub number: u8,
    /// Whether every objective was met.
    pub passed: bool,
    /// The Remembrance after the flood, as a share of that before it.
    pub kept: f32,
    /// From `'S'` and `'A'` down to `'E'`.
    pub grade: char,
    /// The Remembrance after the flood.
    pub remembrance: f32,
    /// How far the highest sand then stood over high water.
    pub peak_m: f32,
    /// The mean packing of what was left.
    pub packing: f32,
    /// Each objective, in order.
    pub objectives: Vec<Progress>,
}

impl Tide {
    /// How far through a flood the sea has risen fully, and how far when it begins to fall.
    pub const HIGH_WATER: [f32; 2] = [0.42, 0.6];

    /// The tide with a number from 1 to 9.
    pub fn numbered(number: u8) -> Option<&'static Self> {
        TIDES.get(usize::from(number).checked_sub(1)?)
    }

    /// The tide after this one.
    pub fn next(&self) -> Option<&'static Self> {
        Self::numbered(self.number + 1)
    }

    /// The sea when `progress` of the flood has passed; 0 and 1 are both low water.
    pub fn sea(&self, progress: f32) -> SeaState {
        let [risen_at, falls_at] = Self::HIGH_WATER;
        let risen = smoothstep(0.0, risen_at, progress) * smoothstep(1.0, falls_at, progress);
        // It falls to the next tide's ebb, so that the sea never jumps.
        let ebb = if progress > risen_at { self.next().unwrap_or(self) } else { self };
        SeaState {
            level_m: lerp(ebb.low_m, self.high_m, risen),
            swell: lerp(0.55 * ebb.swell, 1.17 * self.swell, risen),
        }
    }

    /// The sun when `progress` of the tide has passed. Each tide leaves it where the next finds it.
    pub fn sun_at(&self, progress: f32) -> Sun {
        self.sun.toward(self.next().map_or(NIGHT, |next| next.sun), progress)
    }

    /// The verdict on a flood.
    pub fn judge(&self, counts: &Counts) -> Verdict {
        let objectives: Vec<_> =
            self.objectives.iter().map(|objective| objective.progress(counts)).collect();
        let met = objectives.iter().filter(|objective| objective.met).count();
        let (passed, kept) = (met == objectives.len(), counts.kept());
        let built = match self.objectives.first() {
            Some(Remembrance(least)) => counts.remembrance() / least,
            _ => 1.0,
        };
        // Keeping all of next to nothing earns next to nothing.
        let care = 32.0 * kept.min(1.0) + 13.0 * met as f32 / objectives.len() as f32;
        let points = (40.0 * built).min(62.0) + care * built.min(1.0);
        // A passed tide earns at least a B, and a failed one at most a C.
        let points = if passed { points.max(68.0) } else { points.min(67.0) };
        let grades = [(100.0, 'S'), (86.0, 'A'), (68.0, 'B'), (50.0, 'C'), (30.0, 'D')];
        let grade = grades.into_iter().find(|&(least, _)| points >= least);
        Verdict {
            number: self.number,
            passed,
            kept,
            grade: grade.map_or('E', |(_, grade)| grade),
            remembrance: counts.after.remembrance,
            peak_m: counts.after.peak_m,
            packing: counts.after.packing,
            objectives,
        }
    }
}

impl Serialize for Tide {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.number.serialize(to)
    }
}

impl<'de> Deserialize<'de> for &'static Tide {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let number = u8::deserialize(from)?;
        Tide::numbered(number)
            .ok_or_else(|| de::Error::custom(format!("there is no tide {number}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Tally;

    #[test]
    fn a_flood_rises_holds_and_falls_to_the_next_ebb() {
        for (tide, next) in TIDES.iter().zip(&TIDES[1..]) {
            let levels = [0.0, 0.42, 0.6, 1.0].map(|progress| tide.sea(progress).level_m);
            let wanted = [tide.low_m, tide.high_m, tide.high_m, next.low_m];
            assert!(levels.iter().zip(wanted).all(|(level, want)| (level - want).abs() < 1e-6));
            assert!(next.high_m > tide.high_m && next.swell > tide.swell);
            assert_eq!(tide.sun_at(1.0), next.sun_at(0.0));
        }
    }

    #[test]
    fn a_tide_is_passed_only_by_building_enough_and_keeping_it() {
        let floods = [
            (0.0, 0.0),
            (5.0, 5.0),
            (310.0, 300.0),
            (900.0, 400.0),
            (400.0, 330.0),
            (440.0, 400.0),
            (560.0, 520.0),
        ];
        let verdicts = floods.map(|(before, after)| {
            let [before, after] = [before, after].map(|remembrance| Tally {
                remembrance,
                packing: 0.8,
                ..Tally::default()
            });
            let verdict = TIDES[0].judge(&Counts { before, top: before, after });
            (verdict.passed, verdict.grade)
        });
        let failed = [(false, 'E'), (false, 'E'), (false, 'C'), (false, 'C')];
        assert_eq!(verdicts[..4], failed);
        assert_eq!(verdicts[4..], [(true, 'B'), (true, 'A'), (true, 'S')]);
    }
}
