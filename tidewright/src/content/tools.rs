//! The tools on the rack.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The radii that a tool may be given.
pub const RADIUS_M: RangeInclusive<f32> = 0.15..=4.5;
/// The forces that a tool may be given.
pub const FORCE: RangeInclusive<f32> = 0.0..=1.0;
/// The heights that a rampart or a cast may be given.
pub const HEIGHT_M: RangeInclusive<f32> = 0.1..=3.2;
/// How high a rampart stands unless it is told.
pub const RAMPART_HEIGHT_M: f32 = 0.8;

/// Something to work the sand with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    /// Digs, into the pail.
    Shovel,
    /// Pours falling grains.
    Pail,
    /// Packs damp sand.
    Pat,
    /// Wets sand.
    Water,
    /// Scoops sand, then turns it out as a shape.
    Mould,
    /// Raises a packed wall.
    Rampart,
    /// Cuts down to the height first pressed on.
    Carve,
    /// Cuts and fills to the height first pressed on.
    Level,
    /// Dribbles wet sand.
    Drip,
    /// Places, moves and removes toys.
    Adorn,
}

/// What a tool does to the pail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SandUse {
    /// It takes sand from the beach.
    Takes,
    /// It adds sand to the beach.
    Adds,
    /// It does either, as the ground requires.
    Moves,
    /// It moves no sand.
    None,
}

/// A tool's figures.
#[derive(Debug)]
pub struct ToolSpec {
    /// The tool.
    pub tool: Tool,
    /// Its name on the rack and, in any letter case, in scripts.
    pub name: &'static str,
    /// The first tide of the Novena that has it.
    pub from_tide: u8,
    /// What it does to the pail.
    pub sand: SandUse,
    /// The radius that it starts with.
    pub radius_m: f32,
    /// The force that it starts with.
    pub force: f32,
    /// How fast it works at that force: m³/s for what pours, shares a second for Pat and Water,
    /// and m/s for the rest.
    pub rate: f32,
    /// One line on how to use it.
    pub hint: &'static str,
}

const fn spec(
    tool: Tool,
    name: &'static str,
    from_tide: u8,
    sand: SandUse,
    [radius_m, force, rate]: [f32; 3],
    hint: &'static str,
) -> ToolSpec {
    ToolSpec { tool, name, from_tide, sand, radius_m, force, rate, hint }
}

/// Every tool, in the order of the rack and of the number keys.
#[rustfmt::skip]
pub static TOOLS: [ToolSpec; 10] = [
    //                             tide                 radius force rate
    spec(Tool::Shovel,  "Shovel",  1, SandUse::Takes, [1.0,  0.62, 0.84], "Drag to dig. What you dig goes into the pail."),
    spec(Tool::Pail,    "Pail",    1, SandUse::Adds,  [0.8,  0.55, 0.96], "Hold to pour. Then wet the heap and pat it."),
    spec(Tool::Pat,     "Pat",     1, SandUse::None,  [1.1,  0.55, 1.73], "Pat damp sand. Packed, it stands and counts eight times over."),
    spec(Tool::Water,   "Water",   1, SandUse::None,  [1.6,  0.60, 0.78], "Wet the sand until it is dark. Too much and it runs."),
    spec(Tool::Mould,   "Mould",   1, SandUse::Moves, [0.95, 1.0,  1.0 ], "Hold on damp sand to fill the mould."),
    spec(Tool::Rampart, "Rampart", 2, SandUse::Adds,  [0.45, 0.90, 2.3 ], "Drag to raise a wall, level with its start."),
    spec(Tool::Carve,   "Carve",   3, SandUse::Takes, [0.4,  0.62, 1.6 ], "Press low, then drag through a wall to cut down to that height."),
    spec(Tool::Level,   "Level",   3, SandUse::Moves, [1.8,  0.60, 1.2 ], "Drag to spread the height that you first pressed on."),
    spec(Tool::Drip,    "Drip",    4, SandUse::Adds,  [0.4,  0.75, 0.15], "Hold still to dribble a spire."),
    spec(Tool::Adorn,   "Adorn",   5, SandUse::None,  [1.1,  1.0,  1.0 ], "Click to set a toy down. Drag one to move it; Delete removes it."),
];

impl Tool {
    /// Its figures.
    pub fn spec(self) -> &'static ToolSpec {
        &TOOLS[self as usize]
    }

    /// Whether it works toward the height on which its stroke began.
    pub fn is_anchored(self) -> bool {
        matches!(self, Self::Rampart | Self::Carve | Self::Level)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_tool_finds_its_own_row() {
        assert!(super::TOOLS.iter().all(|row| row.tool.spec().name == row.name));
    }
}
