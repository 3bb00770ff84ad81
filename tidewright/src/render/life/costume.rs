//! What each living thing looks like.

use glam::{Vec3, vec3};
use shorelife::Figure;

use super::jelly::TRIMS;
use super::role::Thing;

/// Of a glim of size 1.
const GLIM_RADIUS_M: f32 = 0.16;
/// On a darker glim than this, the face would be lost.
const LEAST_LUMA: f32 = 0.22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Jelly { form: [u8; 3] },
    Thing(Thing),
}

pub struct Costume {
    pub part: Part,
    pub radius_m: f32,
    /// How high it hops, in its radii.
    pub bounce: f32,
    pub paint: Vec3,
    pub glow: f32,
    pub eye_size: f32,
    pub is_sick: bool,
    pub is_dyed: bool,
    pub is_balloon: bool,
    pub trims: [bool; TRIMS.len()],
}

pub fn has_mark(figure: &Figure, mark: &str) -> bool {
    figure.marks.iter().any(|its| its.as_str() == mark)
}

impl Costume {
    /// A kind that is not known here is drawn as a glim is, and a mark that is not known is not.
    pub fn of(figure: &Figure) -> Self {
        let has = |mark| has_mark(figure, mark);
        let (part, radius_m) = match figure.body.kind.as_str() {
            "grazer" => (Part::Thing(Thing::Grazer), 0.17),
            "stalker" => (Part::Thing(Thing::Stalker), 0.3),
            "shark" => (Part::Thing(Thing::Shark), 0.55),
            "nest" => (Part::Thing(Thing::Nest), 0.23),
            "ashes" => (Part::Thing(Thing::Ashes), 0.15),
            _ => (Part::Jelly { form: figure.form }, GLIM_RADIUS_M),
        };
        let mut paint = Vec3::from(figure.colour).max(Vec3::splat(0.01)).min(Vec3::splat(0.95));
        if matches!(part, Part::Jelly { .. }) {
            paint += (LEAST_LUMA - paint.dot(vec3(0.21, 0.72, 0.07))).max(0.0) * (1.0 - paint);
        }
        if has("elder") || has("spooked") {
            paint = paint.lerp(Vec3::splat(0.8), 0.3);
        }
        if has("sick") {
            paint = paint.lerp(vec3(0.4, 0.48, 0.16), 0.6);
        }
        let radius_m = radius_m * if has("puffed") { 2.2 } else { 1.0 };
        Self {
            part,
            radius_m: radius_m * if figure.size > 0.1 { figure.size.min(8.0) } else { 0.1 },
            bounce: if has("elder") || has("sick") {
                0.4
            } else if has("dancing") {
                1.8
            } else {
                0.9
            },
            paint,
            glow: if has("glow") { 1.0 } else { 0.2 },
            eye_size: if has("baby") { 1.22 } else { 1.0 },
            is_sick: has("sick"),
            is_dyed: has("dyed"),
            is_balloon: has("floating") || has("puffed"),
            trims: TRIMS.map(|(mark, _)| has(mark)),
        }
    }

    pub fn is_still(&self) -> bool {
        matches!(self.part, Part::Thing(Thing::Nest | Thing::Ashes))
    }
}
