//! How a glim shows what it is doing.

use glam::{Vec4, vec4};
use shorelife::Figure;

use super::costume::has_mark;
use super::role::Thing;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manner {
    /// `Role::face`.
    pub face: Vec4,
    /// How high its arms are.
    pub arms: f32,
    /// Its height, as a share of the usual.
    pub stature: f32,
    /// How far it throbs, and how many times a second. Its mouth and arms keep time.
    pub pulse: [f32; 2],
    /// How far it rocks from side to side.
    pub sway: f32,
    /// Whether it has leisure to look at the player.
    pub is_idle: bool,
    /// Floats over it, or is held if it is a rod.
    pub sign: Option<Thing>,
}

const CONTENT: Manner = Manner {
    face: vec4(1.0, -1.0, 1.0, 0.0),
    arms: 0.0,
    stature: 1.0,
    pulse: [0.025, 0.5],
    sway: 0.03,
    is_idle: true,
    sign: None,
};
const BUSY: Manner = Manner { is_idle: false, ..CONTENT };
const GLAD: Manner =
    Manner { face: vec4(0.0, 1.0, 1.0, 0.8), arms: 0.9, pulse: [0.09, 2.0], sway: 0.2, ..CONTENT };
const SAD: Manner =
    Manner { face: vec4(0.9, -1.0, -1.0, 0.0), arms: -0.3, stature: 0.85, ..CONTENT };

pub const STARTLED: Manner = Manner {
    face: vec4(1.3, 0.0, -0.3, 0.9),
    arms: 1.1,
    stature: 1.12,
    pulse: [0.03, 5.0],
    sign: Some(Thing::Alarm),
    ..BUSY
};
const SICK: Manner = Manner { sway: 0.14, sign: Some(Thing::Fumes), ..SAD };

impl Manner {
    /// Its action's, unless a mark says more.
    pub fn of_figure(figure: &Figure) -> Self {
        let has = |marks: &[&str]| marks.iter().any(|mark| has_mark(figure, mark));
        let manner = Self::of(figure.body.action.as_str(), !figure.body.has_arrived);
        match manner.sign {
            _ if has(&["poked", "dancing", "floating", "dyed"]) => GLAD,
            _ if has(&["frightened", "spooked"]) => STARTLED,
            None if has(&["sick"]) => SICK,
            None if has(&["grieving"]) => SAD,
            _ => manner,
        }
    }

    /// Actions are known by a word in their names, so that a new module's `siesta-nap` or
    /// `flee-fire` looks right. Any other looks content.
    pub fn of(action: &str, is_under_way: bool) -> Self {
        let of_word = |word| Self::of_word(word, is_under_way);
        action.split(['-', '_', ' ']).find_map(of_word).unwrap_or(CONTENT)
    }

    fn of_word(word: &str, is_under_way: bool) -> Option<Self> {
        // On its way there, and once it has arrived.
        let [going, doing] = match word {
            "flee" | "escape" | "panic" | "hide" => [STARTLED; 2],
            "sleep" | "nap" | "siesta" | "rest" | "doze" => {
                let (face, sign) = (vec4(0.0, -1.0, 0.3, 0.1), Some(Thing::Snore));
                let asleep = Self { face, stature: 0.72, pulse: [0.06, 0.3], sign, ..CONTENT };
                [Self { face: vec4(0.5, -1.0, 0.0, 0.0), ..BUSY }, asleep]
            }
            "court" | "mate" | "love" | "pair" | "cuddle" | "nurse" => {
                let sign = Some(Thing::Heart);
                [Self { sign, ..BUSY }, Self { sign, is_idle: false, ..GLAD }]
            }
            "talk" | "chat" | "teach" | "gossip" | "greet" => {
                let (face, sign) = (vec4(1.0, 1.0, 1.0, 0.7), Some(Thing::Speech));
                [BUSY, Self { face, arms: 0.4, pulse: [0.04, 2.6], sign, ..BUSY }]
            }
            "grieve" | "mourn" | "cry" => {
                let sad = Self { sign: Some(Thing::Tear), is_idle: false, ..SAD };
                [sad, Self { face: vec4(0.0, -1.0, -1.0, 0.0), pulse: [0.04, 1.5], ..sad }]
            }
            "eat" | "graze" | "forage" | "feed" | "taste" | "feast" => {
                let face = vec4(0.0, 1.0, 0.6, 1.0);
                [BUSY, Self { face, arms: 0.3, stature: 0.92, pulse: [0.07, 3.0], ..CONTENT }]
            }
            "fish" => [BUSY, Self { arms: 0.3, sign: Some(Thing::Rod), ..BUSY }],
            "build" | "nest" | "dig" => [BUSY, Self { arms: 0.6, pulse: [0.16, 1.8], ..BUSY }],
            "climb" => {
                [Self { arms: 1.0, ..BUSY }, Self { face: vec4(1.0, 1.0, 1.0, 0.8), ..GLAD }]
            }
            "play" | "dance" | "cheer" | "sing" => [GLAD; 2],
            "mope" | "sulk" => [SAD; 2],
            "learn" | "copy" | "practise" => [BUSY, Self { sign: Some(Thing::Star), ..BUSY }],
            _ => return None,
        };
        Some(if is_under_way { going } else { doing })
    }
}
