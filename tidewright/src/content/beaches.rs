//! The untouched beaches, from the simulated square out to the hills.

use glam::{Vec2, Vec3, vec2};
use serde::{Deserialize, Serialize};

use super::{Boulder, SeaState};
use crate::noise::{Random, fractal, lerp, smoothstep};

/// The side of the simulated square, which is centred on the origin.
pub const BEACH_SIDE_M: f32 = 48.0;

/// A place to build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Beach {
    /// A bay between headlands, with rocks and dunes.
    #[default]
    Vellamar,
    /// An even slope for experiments: ground at -z / 20, with 2 m of loose sand.
    Plain,
}

impl Beach {
    /// Each beach with its name in scripts.
    pub const NAMED: [(&str, Self); 2] = [("vellamar", Self::Vellamar), ("plain", Self::Plain)];

    /// How far above the sea the sand is still damp when play begins.
    pub fn damp_height_m(self) -> f32 {
        match self {
            Self::Vellamar => 0.95,
            Self::Plain => 0.4,
        }
    }

    /// The sea where no tide commands it.
    pub fn resting_sea(self) -> SeaState {
        match self {
            Self::Vellamar => SeaState { level_m: -0.26, swell: 0.45 },
            Self::Plain => SeaState { level_m: -0.3, swell: 0.0 },
        }
    }

    /// Whether a sandbox's resting sea is kept from wearing the sand here.
    pub fn is_sheltered(self) -> bool {
        self == Self::Vellamar
    }

    /// Slack Water's sea at an hour. Only a sheltered beach has tides, and they are highest at
    /// about half past one.
    pub fn soft_tide(self, hour: f32) -> SeaState {
        let resting = self.resting_sea();
        if !self.is_sheltered() {
            return resting;
        }
        let risen = 0.5 + libm::cosf((hour - 13.5) * std::f32::consts::TAU / 12.0);
        SeaState { level_m: resting.level_m + 0.13 * risen, swell: resting.swell + 0.08 * risen }
    }
}

/// Vellamar's outcrops: x, z, the radius and height of the chief rock, and how many lie round it.
const OUTCROPS: [(f32, f32, f32, f32, usize); 8] = [
    (-16.5, 12.5, 2.8, 2.9, 7),
    (18.5, 7.0, 2.4, 2.1, 6),
    (-19.0, -18.0, 2.2, 1.5, 4),
    (17.5, -19.0, 2.5, 1.8, 4),
    (28.0, 15.0, 3.6, 3.2, 6),
    (-37.0, 20.0, 4.6, 4.0, 6),
    (58.0, 62.0, 6.5, 9.0, 5),
    (-70.0, 14.0, 5.0, 3.6, 5),
];

/// Vellamar's headlands: where each leaves the land, its tip, its half-width and its height.
const HEADLANDS: [(Vec2, Vec2, f32, f32); 2] = [
    (vec2(400.0, 20.0), vec2(215.0, 400.0), 75.0, 27.0),
    (vec2(-860.0, 0.0), vec2(-600.0, 1000.0), 150.0, 50.0),
];

struct Outcrop {
    centre: Vec2,
    spread_m: f32,
    boulders: Vec<Boulder>,
}

/// A beach with its seed: the height of the untouched ground anywhere.
pub struct Coast {
    beach: Beach,
    seed: u32,
    outcrops: Vec<Outcrop>,
}

/// The untouched ground at a point.
pub(crate) struct Column {
    pub hardpack_m: f32,
    pub sand_m: f32,
}

impl Coast {
    /// Lays out a beach. The seed varies its relief and the shapes of its rocks.
    pub fn new(beach: Beach, seed: u32) -> Self {
        let mut coast = Self { beach, seed, outcrops: Vec::new() };
        if beach == Beach::Vellamar {
            let mut random = Random(seed);
            coast.outcrops = OUTCROPS.iter().map(|&o| coast.outcrop(o, &mut random)).collect();
        }
        coast
    }

    /// Which beach this is.
    pub fn beach(&self) -> Beach {
        self.beach
    }

    /// The height of the untouched ground, rocks included.
    pub fn height_m(&self, point: Vec2) -> f32 {
        let column = self.column(point);
        column.hardpack_m + column.sand_m
    }

    pub(crate) fn column(&self, point: Vec2) -> Column {
        let surface = self.surface_m(point);
        let near = |o: &&Outcrop| o.centre.distance_squared(point) < o.spread_m * o.spread_m;
        let rocks = self.outcrops.iter().filter(near).flat_map(|outcrop| &outcrop.boulders);
        let rock_tops = rocks.filter_map(|boulder| boulder.core_top_m(point));
        let hardpack_m = rock_tops.fold(surface - 2.0, f32::max);
        Column { hardpack_m, sand_m: (surface - hardpack_m).max(0.0) }
    }

    pub(crate) fn boulders(&self) -> impl Iterator<Item = &Boulder> {
        self.outcrops.iter().flat_map(|outcrop| &outcrop.boulders)
    }

    /// How thickly grass grows at a point of a given height, from 0 to 1.
    pub(crate) fn grass(&self, point: Vec2, height_m: f32) -> f32 {
        let beyond_square = smoothstep(0.0, 2.0, point.abs().max_element() - BEACH_SIDE_M / 2.0);
        if self.beach == Beach::Plain || height_m < 2.4 || beyond_square == 0.0 {
            return 0.0;
        }
        let patches = fractal(point / 9.0, 3, self.seed ^ 40);
        let far = smoothstep(40.0, 160.0, point.length()) * smoothstep(3.0, 7.0, height_m);
        beyond_square * smoothstep(2.4, 3.6, height_m) * smoothstep(-0.25, 0.35, patches + far)
    }

    /// The height of the untouched ground without its rocks.
    pub(crate) fn surface_m(&self, point: Vec2) -> f32 {
        match self.beach {
            Beach::Plain => (-point.y / 20.0).clamp(-14.0, 5.0),
            Beach::Vellamar => self.bay_m(point) + self.headlands_m(point),
        }
    }

    fn bay_m(&self, point: Vec2) -> f32 {
        let along = (point.x.abs() - 30.0).max(0.0);
        let z = point.y - 0.3 * along * along / (along + 260.0);
        // A gentle terrace that the first tide covers, steeper up the beach and under the sea.
        let bend = |past: f32, over: f32| past.max(0.0) * past.max(0.0) / (past.max(0.0) + over);
        let shore = z.max(-26.0);
        let profile =
            0.14 - 0.048 * shore + 0.06 * bend(-4.0 - shore, 8.0) - 0.05 * bend(z - 9.0, 9.0);
        let relief = lerp(0.035, 0.13, smoothstep(9.0, 24.0, point.length()));
        let mut height =
            profile.max(-14.0) + relief * fractal(point / vec2(11.0, 7.0), 2, self.seed);
        if z < -19.0 {
            let drift = point / vec2(21.0, 15.0) + 0.35 * fractal(point / 17.0, 1, self.seed ^ 10);
            let dunes = 2.9 + 2.6 * fractal(drift, 4, self.seed ^ 20);
            height += smoothstep(-19.0, -34.0, z) * dunes;
        }
        if z < -70.0 {
            let hills = 34.0 + 30.0 * fractal(point / 260.0, 3, self.seed ^ 30);
            height += smoothstep(-70.0, -480.0, z) * hills;
        }
        height
    }

    fn headlands_m(&self, point: Vec2) -> f32 {
        let rise = |&(root, tip, half_width, height): &(Vec2, Vec2, f32, f32)| {
            let share =
                ((point - root).dot(tip - root) / root.distance_squared(tip)).clamp(0.0, 1.0);
            let inside = 1.0 - point.distance(root + (tip - root) * share) / half_width;
            if inside < -0.6 {
                return 0.0;
            }
            let crags = fractal(point / (0.8 * half_width), 4, self.seed ^ 50);
            let cliff = smoothstep(0.0, 0.3, inside + 0.42 * crags);
            let crown =
                (0.55 + 0.6 * smoothstep(0.1, 1.1, inside) + 0.2 * crags) * (1.3 - 0.5 * share);
            cliff * (14.0 * smoothstep(0.0, 0.5, share) + height * crown)
        };
        HEADLANDS.iter().map(rise).sum()
    }

    fn outcrop(&self, layout: (f32, f32, f32, f32, usize), random: &mut Random) -> Outcrop {
        let (x, z, radius_m, height_m, lesser) = layout;
        let centre = vec2(x, z);
        let place = |index: usize| {
            let (scale, distance) = match index {
                0 => (1.0, 0.0),
                1 | 2 => (random.between(0.5, 0.7), random.between(0.7, 1.0)),
                _ => (random.between(0.15, 0.36), random.between(1.05, 1.7)),
            };
            let angle = x + index as f32 * 2.4;
            let at = centre + vec2(libm::cosf(angle), libm::sinf(angle)) * distance * radius_m;
            let base = Vec3::new(at.x, self.surface_m(at) + 0.1 * scale * height_m, at.y);
            Boulder::new(base, radius_m * scale, height_m * scale, random)
        };
        Outcrop { centre, spread_m: 2.3 * radius_m, boulders: (0..=lesser).map(place).collect() }
    }
}
