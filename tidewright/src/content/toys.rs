//! The toys that the Adorn tool places.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The most toys that a beach holds.
pub const MOST_TOYS: usize = 320;
/// The longest dimensions that a toy may be given.
pub const TOY_SIZE_M: RangeInclusive<f32> = 0.15..=3.0;

/// Something to set on the sand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Toy {
    /// A flag that streams downwind.
    Pennant,
    /// A striped sunshade.
    Parasol,
    /// It turns with the wind.
    Pinwheel,
    /// It lights the sand from dusk, while it stands.
    Lantern,
    /// A child's pail, with a spade beside it.
    PailAndSpade,
    /// A sailing boat.
    Boat,
    /// A ribbed shell.
    Scallop,
    /// Five arms.
    Starfish,
    /// A bleached branch.
    Driftwood,
    /// A clump of fronds.
    Kelp,
    /// Green glass, corked.
    Bottle,
    /// A stack of stones.
    Cairn,
}

/// How a toy meets the ground. `toys/toy.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// Set upright whatever the slope, it leans only as the slope changes.
    Planted = 0,
    /// It lies along the slope.
    Resting = 1,
    /// It rests until the water lifts it.
    Buoyant = 2,
}

/// A toy's figures.
#[derive(Debug)]
pub struct ToySpec {
    /// The toy.
    pub toy: Toy,
    /// Its name on the shelf and in scripts.
    pub name: &'static str,
    /// Its longest dimension, unless it is told.
    pub size_m: f32,
    /// How it meets the ground.
    pub stance: Stance,
    /// How far it turns in going over.
    pub fall_degrees: f32,
    /// How far that lifts its foot, as a share of its size.
    pub fall_lift: f32,
}

const fn spec(
    toy: Toy,
    name: &'static str,
    stance: Stance,
    [size_m, fall_degrees, fall_lift]: [f32; 3],
) -> ToySpec {
    ToySpec { toy, name, size_m, stance, fall_degrees, fall_lift }
}

/// Every toy, in the order of the shelf.
#[rustfmt::skip]
pub static TOYS: [ToySpec; 12] = [
    //                                                          size fall   lift
    spec(Toy::Pennant,      "Pennant",        Stance::Planted, [1.1, 87.0,  0.01]),
    spec(Toy::Parasol,      "Parasol",        Stance::Planted, [1.4, 60.0,  0.0 ]),
    spec(Toy::Pinwheel,     "Pinwheel",       Stance::Planted, [0.8, 80.0,  0.01]),
    spec(Toy::Lantern,      "Lantern",        Stance::Planted, [0.9, 84.0,  0.06]),
    spec(Toy::PailAndSpade, "Pail and spade", Stance::Resting, [0.5, 82.0,  0.23]),
    spec(Toy::Boat,         "Toy boat",       Stance::Buoyant, [0.6, 32.0,  0.03]),
    spec(Toy::Scallop,      "Scallop",        Stance::Resting, [0.3, 172.0, 0.22]),
    spec(Toy::Starfish,     "Starfish",       Stance::Resting, [0.3, 176.0, 0.12]),
    spec(Toy::Driftwood,    "Driftwood",      Stance::Buoyant, [1.0, 4.0,   0.0 ]),
    spec(Toy::Kelp,         "Kelp",           Stance::Planted, [0.45, 72.0, 0.03]),
    spec(Toy::Bottle,       "Bottle",         Stance::Buoyant, [0.3, 84.0,  0.14]),
    spec(Toy::Cairn,        "Cairn",          Stance::Resting, [0.3, 0.0,   0.0 ]),
];

impl Toy {
    /// Its figures.
    pub fn spec(self) -> &'static ToySpec {
        &TOYS[self as usize]
    }
}
