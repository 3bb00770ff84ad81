//! What the game says about the sand under the pointer, and about what to do next.

use super::hand::Hand;
use super::readings::Readings;
use crate::content::{SandUse, Tool};
use crate::world::{Ground, World};

const BARE_M: f64 = 0.04;
const DRY: f64 = 0.3;
const DAMP: f64 = 0.55;
const SOAKED: f64 = 0.9;

pub fn verdict(ground: &Ground) -> &'static str {
    match *ground {
        Ground { sand_m, .. } if sand_m < BARE_M => "No sand here",
        Ground { water_m, .. } if water_m > 0.02 => "Under water",
        Ground { moisture, .. } if moisture > SOAKED => "Too wet: it will run",
        Ground { packing, .. } if packing > 0.45 => "Strong",
        Ground { moisture, .. } if moisture > DAMP => "Ready to pat",
        Ground { moisture, .. } if moisture > DRY => "Wants a little water",
        Ground { .. } => "Too dry to stand",
    }
}

pub fn lacks_sand(tool: Tool, readings: &Readings) -> bool {
    let pail = readings.stores.pail;
    tool.spec().sand == SandUse::Adds && !pail.is_bottomless && pail.volume_m3 < 0.02
}

pub fn hint(world: &World, hand: &Hand, readings: &Readings) -> String {
    let (tool, mould) = (hand.tool, readings.stores.mould);
    let here = |test: fn(Ground) -> bool| readings.ground.is_some_and(test);
    let is_inland = readings.hit.is_some_and(|hit| !world.is_scored(glam::vec2(hit.x, hit.z)));
    let filled = hand.cast().filled(mould.volume_m3);
    let line = match tool {
        Tool::Mould if filled >= 1.0 && mould.moisture < DRY => {
            "This sand is too dry to stand. Turn it out, and scoop nearer the sea."
        }
        Tool::Mould if filled >= 1.0 && mould.moisture > SOAKED => {
            "This sand is too wet to stand. Turn it out, and scoop further up."
        }
        Tool::Mould if filled > 0.0 && filled < 1.0 => {
            return format!("Keep scooping: {:.0}% full.", (100.0 * filled).floor());
        }
        Tool::Adorn if world.free_toy_slot().is_none() => {
            "The beach holds no more toys. Point at one and press Delete."
        }
        _ if lacks_sand(tool, readings) => "The pail is empty. Dig with the Shovel.",
        Tool::Rampart if readings.stores.pail.moisture < DRY => {
            "The pail is too dry for a wall. Dig damp sand, near the sea."
        }
        Tool::Pail | Tool::Rampart | Tool::Drip if is_inland => INLAND,
        Tool::Mould if filled >= 1.0 && is_inland => INLAND,
        Tool::Mould if filled >= 1.0 => "Full. Click to turn it out.",
        Tool::Water if here(|ground| ground.moisture > SOAKED) => "Enough: any wetter and it runs.",
        Tool::Shovel if here(|ground| ground.sand_m < BARE_M) => "That is hardpack. Dig elsewhere.",
        Tool::Pat if here(|ground| ground.moisture < DRY) => {
            "Dry sand will not pack. Water it first."
        }
        _ => tool.spec().hint,
    };
    line.into()
}

const INLAND: &str =
    "Only what the tide can reach is remembered. Build seaward of the dashed line.";
