//! The untouched ground, from the simulated square out to the hills.

use glam::{Vec2, Vec3, vec2};
use sandfield::{Fraction, Metres};

use super::beaches::{self, Headland};
use super::{BEACH_SIDE_M, Beach, Boulder, inlay};
use crate::heightmap::Heightmap;
use crate::noise::{Random, fractal, lerp, smoothstep};

const SAND_DEPTH_M: f32 = 2.0;

struct Outcrop {
    centre: Vec2,
    spread_m: f32,
    boulders: Vec<Boulder>,
}

/// A beach with its seed: the height of the untouched ground anywhere.
pub struct Coast {
    beach: Beach,
    seed: u32,
    heightmap: Option<Heightmap>,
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
        Self::inlaid(beach, seed, None)
    }

    /// The same, with a heightmap in place of its ground and its rocks, as far as that reaches.
    pub fn inlaid(beach: Beach, seed: u32, heightmap: Option<Heightmap>) -> Self {
        let mut coast = Self { beach, seed, heightmap, outcrops: Vec::new() };
        let mut random = Random(seed);
        let outcrops = beach.layout().outcrops.iter();
        coast.outcrops = outcrops.map(|&outcrop| coast.outcrop(outcrop, &mut random)).collect();
        if let Some(map) = heightmap {
            coast.outcrops.retain(|rocks| inlay::outside_m(map, rocks.centre) > rocks.spread_m);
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
        let sand_left = self.beach.stream().map_or(1.0, |stream| stream.sand_left(point));
        let hardpack_m = rock_tops.fold(surface - SAND_DEPTH_M * sand_left, f32::max);
        Column { hardpack_m, sand_m: (surface - hardpack_m).max(0.0) }
    }

    /// The loose sand and the water at a point when play begins: soaked at the water's edge, damp
    /// where the last tide lay, and dry above.
    pub(crate) fn untouched(&self, point: Vec2, sea_level_m: f32) -> sandfield::Column {
        let Column { hardpack_m, sand_m } = self.column(point);
        let above_sea_m = hardpack_m + sand_m - sea_level_m;
        let damp_m = self.beach.damp_height_m();
        let moisture = lerp(0.08, 0.62, smoothstep(damp_m, 0.5 * damp_m, above_sea_m))
            + 0.375 * smoothstep(0.16, 0.0, above_sea_m);
        let (bank, brook_m) =
            self.beach.stream().map_or((0.0, 0.0), |at| (at.damp(point), at.water_m(point)));
        let packing = self.heightmap.map_or(0.0, |map| inlay::packing(map, point));
        let metres = |value: f32| Metres(value.into());
        sandfield::Column { bed: metres(hardpack_m), sand: metres(sand_m), ..Default::default() }
            .with_skin(Fraction(moisture.max(0.85 * bank).into()), Fraction(packing.into()))
            .flooded_to(metres(if brook_m > 0.0 {
                sea_level_m.max(hardpack_m + sand_m + brook_m)
            } else {
                sea_level_m
            }))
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
        match self.heightmap {
            Some(map) => inlay::surface_m(map, point, |point| self.scenery_m(point)),
            None => self.scenery_m(point),
        }
    }

    fn scenery_m(&self, point: Vec2) -> f32 {
        match self.beach {
            Beach::Plain => (-point.y / 20.0).clamp(-14.0, 5.0),
            beach => {
                let cut_m = beach.stream().map_or(0.0, |stream| stream.cut_m(point));
                self.bay_m(point) + self.headlands_m(point) - cut_m
            }
        }
    }

    fn bay_m(&self, point: Vec2) -> f32 {
        let [straight_m, curve_m] = self.beach.layout().bay_m;
        let along = (point.x.abs() - straight_m).max(0.0);
        let z = point.y - 0.3 * along * along / (along + curve_m);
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
        let rise = |&Headland { root, tip, half_width_m, height_m, foot_m }: &Headland| {
            let share =
                ((point - root).dot(tip - root) / root.distance_squared(tip)).clamp(0.0, 1.0);
            let inside = 1.0 - point.distance(root + (tip - root) * share) / half_width_m;
            if inside < -0.6 {
                return 0.0;
            }
            let crags = fractal(point / (0.8 * half_width_m), 4, self.seed ^ 50);
            let cliff = smoothstep(0.0, 0.3, inside + 0.42 * crags);
            let crown =
                (0.55 + 0.6 * smoothstep(0.1, 1.1, inside) + 0.2 * crags) * (1.3 - 0.5 * share);
            cliff * (foot_m * smoothstep(0.0, 0.5, share) + height_m * crown)
        };
        self.beach.layout().headlands.iter().map(rise).sum()
    }

    fn outcrop(&self, layout: beaches::Outcrop, random: &mut Random) -> Outcrop {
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
