//! The places to build, as data. [`Coast`](super::Coast) turns one into ground.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{SeaState, Stream};

/// The side of the simulated square, which is centred on the origin.
pub const BEACH_SIDE_M: f32 = 48.0;

/// A place to build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Beach {
    /// A bay between headlands, with rocks and dunes.
    #[default]
    Vellamar,
    /// A pocket of sand under cliffs, behind a broken reef.
    Cove,
    /// A spring runs down the beach, in a shallow valley.
    Stream,
    /// An even slope for experiments: ground at -z / 20, with 2 m of loose sand.
    Plain,
}

/// A group of rocks: x, z, the radius and height of the chief one, and how many lie round it.
pub(super) type Outcrop = (f32, f32, f32, f32, usize);

/// A ridge that runs out to sea.
pub(super) struct Headland {
    pub root: Vec2,
    pub tip: Vec2,
    pub half_width_m: f32,
    pub height_m: f32,
    /// The depth of the water that its outer half stands in.
    pub foot_m: f32,
}

const fn headland(root: Vec2, tip: Vec2, [half_width_m, height_m, foot_m]: [f32; 3]) -> Headland {
    Headland { root, tip, half_width_m, height_m, foot_m }
}

pub(super) struct Layout {
    title: &'static str,
    description: &'static str,
    /// How far to each side the shore runs straight, and the distance over which it then curves.
    pub bay_m: [f32; 2],
    pub outcrops: &'static [Outcrop],
    pub headlands: &'static [Headland],
    pub stream: Option<Stream>,
}

const VELLAMAR: Layout = Layout {
    title: "Vellamar",
    description: "A wide bay between headlands, where the nine tides come.",
    bay_m: [30.0, 260.0],
    outcrops: &[
        (-16.5, 12.5, 2.8, 2.9, 7),
        (18.5, 7.0, 2.4, 2.1, 6),
        (-19.0, -18.0, 2.2, 1.5, 4),
        (17.5, -19.0, 2.5, 1.8, 4),
        (28.0, 15.0, 3.6, 3.2, 6),
        (-37.0, 20.0, 4.6, 4.0, 6),
        (58.0, 62.0, 6.5, 9.0, 5),
        (-70.0, 14.0, 5.0, 3.6, 5),
    ],
    headlands: &[
        headland(vec2(400.0, 20.0), vec2(215.0, 400.0), [75.0, 27.0, 14.0]),
        headland(vec2(-860.0, 0.0), vec2(-600.0, 1000.0), [150.0, 50.0, 14.0]),
    ],
    stream: None,
};

const COVE: Layout = Layout {
    title: "The Cove",
    description: "A pocket of sand under cliffs. Its rocks break the swell, and funnel it.",
    bay_m: [6.0, 4.0],
    outcrops: &[
        (-17.0, 5.0, 3.4, 3.6, 8),
        (-12.5, 14.0, 2.6, 2.6, 6),
        (16.0, 2.0, 3.0, 3.0, 7),
        (14.5, 13.0, 3.3, 3.9, 8),
        (3.5, 17.5, 1.4, 2.0, 4),
        (-8.5, 3.5, 0.8, 0.6, 3),
        (-17.0, -8.0, 2.8, 2.6, 6),
        (18.0, -11.0, 3.2, 2.8, 6),
        (-25.0, 19.0, 4.6, 5.5, 6),
        (27.0, 24.0, 4.2, 5.0, 6),
        (-16.0, 64.0, 4.5, 11.0, 5),
    ],
    headlands: &[
        headland(vec2(62.0, -40.0), vec2(64.0, 80.0), [26.0, 15.0, 5.0]),
        headland(vec2(-60.0, -40.0), vec2(-72.0, 110.0), [27.0, 19.0, 6.0]),
    ],
    stream: None,
};

const STREAM: Layout = Layout {
    title: "The Stream",
    description: "Fresh water crosses the sand. Dam it, turn it, or let it fill a moat.",
    bay_m: [30.0, 260.0],
    outcrops: &[
        (0.2, -22.3, 1.7, 1.7, 5),
        (-19.0, 10.0, 2.2, 2.0, 5),
        (30.0, 9.0, 3.4, 2.8, 6),
        (-52.0, 48.0, 5.5, 7.5, 5),
    ],
    headlands: &[
        headland(vec2(-380.0, 10.0), vec2(-250.0, 420.0), [80.0, 24.0, 14.0]),
        headland(vec2(900.0, 0.0), vec2(700.0, 900.0), [160.0, 46.0, 14.0]),
    ],
    stream: Some(Stream { spring: vec2(0.0, -19.5), flow_m3_s: 0.35 }),
};

const PLAIN: Layout = Layout {
    title: "Plain",
    description: "An even slope and a calm sea, for experiments.",
    bay_m: [0.0; 2],
    outcrops: &[],
    headlands: &[],
    stream: None,
};

impl Beach {
    /// Each beach with its name in scripts.
    pub const NAMED: [(&str, Self); 4] = [
        ("vellamar", Self::Vellamar),
        ("cove", Self::Cove),
        ("stream", Self::Stream),
        ("plain", Self::Plain),
    ];

    pub(super) fn layout(self) -> &'static Layout {
        match self {
            Self::Vellamar => &VELLAMAR,
            Self::Cove => &COVE,
            Self::Stream => &STREAM,
            Self::Plain => &PLAIN,
        }
    }

    /// Its name on screen.
    pub fn title(self) -> &'static str {
        self.layout().title
    }

    /// A line about it.
    pub fn description(self) -> &'static str {
        self.layout().description
    }

    /// The fresh water that runs down it.
    pub fn stream(self) -> Option<Stream> {
        self.layout().stream
    }

    /// How far above the sea the sand is still damp when play begins.
    pub fn damp_height_m(self) -> f32 {
        if self == Self::Plain { 0.4 } else { 0.95 }
    }

    /// The sea where no tide commands it.
    pub fn resting_sea(self) -> SeaState {
        match self {
            Self::Plain => SeaState { level_m: -0.3, swell: 0.0 },
            Self::Stream => SeaState { level_m: -0.36, swell: 0.3 },
            _ => SeaState { level_m: -0.26, swell: 0.45 },
        }
    }

    /// Whether a sandbox's resting sea is kept from wearing the sand. A stream must be free to.
    pub fn is_sheltered(self) -> bool {
        self != Self::Plain && self.stream().is_none()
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
