//! The nine tides, and how one is judged.

use super::{SeaState, Sun};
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
    /// The time allowed for building.
    pub ebb_s: f32,
    /// The time from low water back to low water.
    pub flood_s: f32,
    /// Wave height as a multiple of an ordinary day's.
    pub swell: f32,
    /// The sun as the ebb begins.
    pub sun: Sun,
    /// The Remembrance that must stand after the flood.
    pub remembrance: f32,
    /// The share of what was built that must stand after the flood.
    pub kept: f32,
}

const fn tide(
    number: u8,
    name: &'static str,
    [low_m, high_m]: [f32; 2],
    [ebb_s, flood_s]: [f32; 2],
    swell: f32,
    [elevation, azimuth]: [f32; 2],
    [remembrance, kept]: [f32; 2],
) -> Tide {
    let sun = Sun { elevation, azimuth };
    Tide { number, name, low_m, high_m, ebb_s, flood_s, swell, sun, remembrance, kept }
}

/// The tides in order.
#[rustfmt::skip]
pub static TIDES: [Tide; 9] = [
    //                             low    high    ebb    flood  swell   sun            must stand
    tide(1, "First Salt",         [-0.34, 0.30], [170.0,  62.0], 0.55, [ 35.0, 196.0], [ 320.0, 0.75]),
    tide(2, "The Bucket Turns",   [-0.32, 0.44], [170.0,  66.0], 0.68, [ 44.0, 176.0], [ 520.0, 0.70]),
    tide(3, "A Ditch and a Bank", [-0.30, 0.56], [180.0,  72.0], 0.80, [ 41.0, 150.0], [ 760.0, 0.70]),
    tide(4, "The Packing Tide",   [-0.28, 0.66], [180.0,  78.0], 0.94, [ 33.0, 127.0], [1000.0, 0.66]),
    tide(5, "Gold Water",         [-0.26, 0.76], [185.0,  84.0], 1.08, [ 23.0, 108.0], [1350.0, 0.66]),
    tide(6, "The Lanterns",       [-0.24, 0.86], [190.0,  90.0], 1.22, [ 13.0,  94.0], [1700.0, 0.60]),
    tide(7, "Swell from the West",[-0.22, 0.95], [195.0,  96.0], 1.48, [  5.0,  84.0], [1900.0, 0.60]),
    tide(8, "Dusk Water",         [-0.20, 1.04], [200.0, 104.0], 1.66, [ -4.0,  76.0], [2300.0, 0.55]),
    tide(9, "The Ninth Tide",     [-0.18, 1.14], [215.0, 120.0], 1.85, [-13.0,  68.0], [2700.0, 0.50]),
];

/// A letter for a finished tide, from `'S'` and `'A'` down to `'E'`.
pub type Grade = char;

impl Tide {
    /// The tide after this one.
    pub fn next(&self) -> Option<&'static Self> {
        TIDES.get(usize::from(self.number))
    }

    /// The sea when `progress` of the flood has passed; 0 and 1 are both low water.
    pub fn sea(&self, progress: f32) -> SeaState {
        let risen = smoothstep(0.0, 0.42, progress) * smoothstep(1.0, 0.6, progress);
        SeaState {
            level_m: lerp(self.low_m, self.high_m, risen),
            swell: self.swell * lerp(0.55, 1.17, risen),
        }
    }

    /// The sun when `progress` of ebb and flood together has passed.
    pub fn sun_at(&self, progress: f32) -> Sun {
        self.sun.toward(self.next().unwrap_or(self).sun, 0.55 * progress)
    }

    /// Whether each objective is met: enough Remembrance, and enough of it kept.
    pub fn objectives_met(&self, remembrance: f32, kept: f32) -> [bool; 2] {
        [remembrance >= self.remembrance, kept >= self.kept]
    }

    /// The grade for what stands after the flood.
    pub fn grade(&self, remembrance: f32, kept: f32) -> Grade {
        let met = self.objectives_met(remembrance, kept).into_iter().filter(|&met| met).count();
        let built = remembrance / self.remembrance;
        // Keeping all of next to nothing earns next to nothing.
        let points =
            (55.0 * built).min(88.0) + (32.0 * kept.min(1.0) + 6.5 * met as f32) * built.min(1.0);
        // A failed tide earns no more than a C.
        let points = if met == 2 { points } else { points.min(67.0) };
        let grades = [(96.0, 'S'), (84.0, 'A'), (68.0, 'B'), (50.0, 'C'), (30.0, 'D')];
        grades.into_iter().find(|&(least, _)| points >= least).map_or('E', |(_, grade)| grade)
    }
}

#[cfg(test)]
mod tests {
    use super::TIDES;

    #[test]
    fn a_flood_rises_holds_and_falls() {
        for tide in &TIDES {
            let levels = [0.0, 0.42, 0.6, 1.0].map(|progress| tide.sea(progress).level_m);
            let wanted = [tide.low_m, tide.high_m, tide.high_m, tide.low_m];
            assert!(levels.iter().zip(wanted).all(|(level, want)| (level - want).abs() < 1e-6));
        }
    }

    #[test]
    fn grades_follow_what_stands() {
        let grades = [(0.0, 0.0), (5.0, 1.0), (310.0, 0.9), (320.0, 0.75), (500.0, 0.9)]
            .map(|(remembrance, kept)| TIDES[0].grade(remembrance, kept));
        assert_eq!(grades, ['E', 'E', 'C', 'A', 'S']);
    }
}
