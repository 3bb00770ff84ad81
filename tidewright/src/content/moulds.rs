//! The moulds. A shape is a relief from 0 to 1 over the square from -1 to 1, facing -y.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use libm::{atan2f, cosf};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::noise::{lerp, smoothstep};

/// A shape to cast.
#[derive(Debug)]
pub struct Mould {
    /// Its name on screen and, with hyphens for spaces, in scripts.
    pub name: &'static str,
    /// Half its width, unless it is told.
    pub radius_m: f32,
    /// Its height, unless it is told.
    pub height_m: f32,
    /// The moisture that it casts best at, from 0 to 1. Tall, fine shapes want more.
    pub ideal_moisture: f64,
    relief: Relief,
}

#[derive(Debug)]
enum Relief {
    Fixed(fn(Vec2) -> f32),
    /// It takes a number of merlons.
    Notched(fn(Vec2, f32) -> f32),
}

/// How many merlons stand on a rim. With none, the parapet is plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Merlons(u32);

/// More merlons were asked for than a rim has room for.
#[derive(Debug, thiserror::Error)]
#[error("a rim has at most {most} merlons, not {0}", most = Merlons::MOST)]
pub struct TooManyMerlons(pub u32);

impl Merlons {
    /// The most that there can be.
    pub const MOST: u32 = 16;

    /// The number.
    pub fn get(self) -> u32 {
        self.0
    }

    pub(crate) fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for Merlons {
    fn default() -> Self {
        Self(9)
    }
}

impl TryFrom<u32> for Merlons {
    type Error = TooManyMerlons;

    fn try_from(count: u32) -> Result<Self, TooManyMerlons> {
        if count <= Self::MOST { Ok(Self(count)) } else { Err(TooManyMerlons(count)) }
    }
}

impl PartialEq for Mould {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Serialize for Mould {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(to)
    }
}

impl<'de> Deserialize<'de> for &'static Mould {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        let mould = MOULDS.iter().find(|mould| mould.name == name);
        mould.ok_or_else(|| de::Error::custom(format!("there is no mould called {name:?}")))
    }
}

/// Every mould.
pub static MOULDS: [Mould; 10] = [
    Mould::new("Round turret", [0.95, 1.55], 0.55, Relief::Notched(round_turret)),
    Mould::new("Square keep", [1.05, 1.35], 0.55, Relief::Fixed(square_keep)),
    Mould::new("Gatehouse", [1.3, 1.25], 0.58, Relief::Fixed(gatehouse)),
    Mould::new("Star fort", [1.35, 0.95], 0.55, Relief::Fixed(star_fort)),
    Mould::new("Ziggurat", [1.25, 1.25], 0.5, Relief::Fixed(ziggurat)),
    Mould::new("Spire", [0.7, 2.1], 0.68, Relief::Fixed(spire)),
    Mould::new("Scallop", [0.95, 0.5], 0.42, Relief::Fixed(scallop)),
    Mould::new("Fish", [1.2, 0.46], 0.42, Relief::Fixed(fish)),
    Mould::new("Crab", [1.2, 0.42], 0.45, Relief::Fixed(crab)),
    Mould::new("Starfish", [1.2, 0.34], 0.38, Relief::Fixed(starfish)),
];

impl Mould {
    /// Samples along each side of [`relief`](Self::relief).
    pub const SAMPLES: u32 = 96;

    const fn new(name: &'static str, size_m: [f32; 2], ideal: f64, relief: Relief) -> Self {
        Self { name, radius_m: size_m[0], height_m: size_m[1], ideal_moisture: ideal, relief }
    }

    /// Whether its number of merlons can be chosen.
    pub fn takes_merlons(&self) -> bool {
        matches!(self.relief, Relief::Notched(_))
    }

    /// Its place in [`MOULDS`].
    pub fn index(&self) -> usize {
        MOULDS.iter().take_while(|&other| other != self).count()
    }

    /// The shape on a square of samples, row by row. The cast and its preview both come from it.
    pub fn relief(&self, merlons: Merlons) -> Vec<f32> {
        let axis = (0..Self::SAMPLES).map(|n| (2 * n + 1) as f32 / Self::SAMPLES as f32 - 1.0);
        let points = axis.clone().flat_map(|y| axis.clone().map(move |x| vec2(x, y)));
        let height = |point| match self.relief {
            Relief::Fixed(relief) => relief(point),
            Relief::Notched(relief) => relief(point, merlons.0 as f32),
        };
        points.map(|point| height(point).clamp(0.0, 1.0)).collect()
    }
}

/// 1 well inside an outline and 0 outside it. The sides lean as a bucket's do, so that they stand.
fn wall(inset: f32) -> f32 {
    (inset / 0.17).clamp(0.0, 1.0)
}

fn edge(inside: f32) -> f32 {
    smoothstep(-0.02, 0.02, inside)
}

/// A cosine with `count` crests round the centre.
fn around(point: Vec2, count: f32) -> f32 {
    cosf(count * atan2f(point.x, point.y))
}

/// A tower with a floor inside a parapet, which is notched where `merlon` is negative.
fn battlements(inset: f32, parapet: f32, merlon: f32) -> f32 {
    let rim = edge(0.17 + parapet - inset);
    wall(inset).min(0.8 + rim * (0.04 + 0.16 * smoothstep(-0.25, 0.05, merlon)))
}

fn box_inset(point: Vec2, half_size: Vec2) -> f32 {
    (half_size - point.abs()).min_element()
}

fn dome(point: Vec2, half_size: Vec2) -> f32 {
    (1.0 - (point / half_size).length_squared()).max(0.0).sqrt()
}

/// A rounded ridge from one point to another.
fn limb(point: Vec2, from: Vec2, to: Vec2, half_width: f32) -> f32 {
    let share = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    dome(point - from - (to - from) * share, Vec2::splat(half_width))
}

fn round_turret(point: Vec2, merlons: f32) -> f32 {
    battlements(0.99 - point.length(), 0.24, around(point, merlons))
}

fn square_keep(point: Vec2) -> f32 {
    let along = point.abs().min_element();
    let block =
        0.87 * battlements(box_inset(point, Vec2::splat(0.93)), 0.2, cosf(along * TAU / 0.4));
    block.max(wall(box_inset(point.abs() - 0.67, Vec2::splat(0.32))))
}

fn gatehouse(point: Vec2) -> f32 {
    let in_tower = vec2(point.x.abs() - 0.6, point.y);
    let notches = in_tower.abs().min_element() - 0.06;
    let tower = battlements(box_inset(in_tower, vec2(0.39, 0.45)) * 1.3, 0.17, 8.0 * notches);
    let curtain = wall(1.3 * (0.3 - point.y.abs())).min(0.62) * f32::from(point.x.abs() < 0.6);
    tower.max(curtain.min(lerp(0.1, 1.0, wall(1.5 * (point.x.abs() - 0.1)))))
}

fn star_fort(point: Vec2) -> f32 {
    let from_point = libm::acosf(around(point, 5.0)) / std::f32::consts::PI;
    let outline = lerp(1.04, 0.62, from_point).min(0.98);
    battlements(1.4 * (outline - point.length()), 0.22, around(point, 10.0))
}

fn ziggurat(point: Vec2) -> f32 {
    let step = |half: f32| wall(3.0 * box_inset(point, Vec2::splat(half))) / 3.0;
    step(0.99) + step(0.69) + step(0.39)
}

fn spire(point: Vec2) -> f32 {
    let twist = 7.0 * atan2f(point.x, point.y) + 7.0 * point.length();
    let out = point.length() / (0.92 + 0.07 * cosf(twist));
    (1.0 - out) * (1.0 + 0.55 * out)
}

fn scallop(point: Vec2) -> f32 {
    let from_hinge = point + vec2(0.0, 0.85);
    let rib = around(from_hinge, 24.0);
    let shell = dome(point, Vec2::splat(0.95 + 0.03 * rib));
    let ribbed = shell * (0.87 + 0.13 * rib * smoothstep(0.2, 0.9, from_hinge.length()));
    ribbed.max(0.4 * wall(2.0 * box_inset(point + vec2(0.0, 0.8), vec2(0.5, 0.19))))
}

fn fish(point: Vec2) -> f32 {
    let gill = smoothstep(0.05, 0.0, (point.distance(vec2(0.9, 0.0)) - 0.55).abs());
    let eye = dome(point - vec2(0.64, 0.1), Vec2::splat(0.09));
    let body = dome(point - vec2(0.22, 0.0), vec2(0.76, 0.46)) * (1.0 - 0.15 * gill - 0.4 * eye);
    let tail = wall(2.0 * (0.8 * (-0.36 - point.x) - point.y.abs()).min(point.x + 0.98));
    body.max(tail * (0.48 + 0.06 * around(point + vec2(0.3, 0.0), 22.0)))
}

fn crab(point: Vec2) -> f32 {
    let half = vec2(point.x.abs(), point.y);
    let leg = |knee: Vec2, foot| {
        limb(half, vec2(0.3, 0.15), knee, 0.07).max(limb(half, knee, foot, 0.06))
    };
    let legs = leg(vec2(0.75, 0.05), vec2(0.92, 0.2))
        .max(leg(vec2(0.7, 0.33), vec2(0.84, 0.56)))
        .max(leg(vec2(0.53, 0.55), vec2(0.58, 0.82)));
    let pincer = 1.0 - limb(half, vec2(0.54, -0.66), vec2(0.4, -0.9), 0.055);
    let claw = (dome(half - vec2(0.56, -0.6), vec2(0.21, 0.27)) * pincer)
        .max(0.7 * limb(half, vec2(0.35, -0.1), vec2(0.62, -0.4), 0.09));
    let eye = dome(half - vec2(0.15, -0.3), Vec2::splat(0.09));
    dome(point - vec2(0.0, 0.08), vec2(0.55, 0.42)).max(0.42 * legs).max(0.7 * claw).max(0.9 * eye)
}

fn starfish(point: Vec2) -> f32 {
    // Folded into one arm, which lies along +y.
    let angle = libm::acosf(around(point, 5.0)) / 5.0;
    let (across, along) = (point.length() * libm::sinf(angle), point.length() * cosf(angle));
    let arm = dome(vec2(across, (along - 0.85).max(0.0)), vec2(0.3 - 0.21 * along.min(1.0), 0.13));
    (arm * (0.85 - 0.45 * along)).max(dome(point, Vec2::splat(0.27)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turret_has_as_many_merlons_as_it_is_asked_for() {
        let side = Mould::SAMPLES as f32;
        for count in 0..=Merlons::MOST {
            let relief = MOULDS[0].relief(Merlons(count));
            let is_high = |degrees: u16| {
                let at =
                    (0.7 * Vec2::from_angle(f32::from(degrees).to_radians()) + 1.0) * side / 2.0;
                relief[(at.y.floor() * side + at.x.floor()) as usize] > 0.92
            };
            let rises = (0..90).filter(|step| !is_high(4 * step) && is_high(4 * step + 4)).count();
            assert_eq!(rises as u32, count);
        }
        let refusal = serde_json::from_str::<Merlons>("17").unwrap_err().to_string();
        assert!(refusal.contains("at most 16 merlons, not 17"), "{refusal}");
    }

    #[test]
    fn every_shape_reaches_its_height_and_stays_inside_its_square() {
        let side = Mould::SAMPLES as usize;
        for mould in &MOULDS {
            let relief = mould.relief(Merlons::default());
            assert!(relief.iter().any(|&height| height > 0.95), "{}", mould.name);
            let rim =
                (0..side).flat_map(|n| [n, n * side, n * side + side - 1, side * (side - 1) + n]);
            assert!(rim.map(|index| relief[index]).all(|height| height < 0.05), "{}", mould.name);
        }
    }
}
