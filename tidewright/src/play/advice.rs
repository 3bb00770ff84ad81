//! What the game says about the sand under the pointer, and about what to do next.

use super::Play;
use super::guide::Course;
use super::readings::Readings;
use crate::content::{Objective, SandUse, Tool};
use crate::settings::Action;
use crate::world::{Ground, Phase};

const BARE_M: f64 = 0.04;
/// Drier sand takes little packing.
const PACKS: f64 = 0.2;
const DRY: f64 = 0.3;
const DAMP: f64 = 0.55;
const SOAKED: f64 = 0.9;
/// How far under its ideal moisture a mould may be without a warning.
const LEEWAY: f64 = 0.14;

pub fn verdict(ground: &Ground) -> &'static str {
    match *ground {
        Ground { sand_m, .. } if sand_m < BARE_M => "No sand here",
        Ground { water_m, .. } if water_m > 0.02 => "Under water",
        Ground { moisture, .. } if moisture > SOAKED => "Too wet: it will run",
        Ground { packing, .. } if packing > 0.45 => "Strong",
        Ground { moisture, .. } if moisture > DAMP => "Damp: ready to mould or pat",
        Ground { moisture, .. } if moisture > DRY => "Wants a little water",
        Ground { .. } => "Too dry to stand",
    }
}

/// A word for a moisture.
pub fn wetness(moisture: f64) -> &'static str {
    let words = [(SOAKED, "soaked"), (DAMP, "damp"), (DRY, "drying")];
    words.into_iter().find(|&(least, _)| moisture > least).map_or("dry", |(_, word)| word)
}

pub fn lacks_sand(tool: Tool, readings: &Readings) -> bool {
    let pail = readings.stores.pail;
    tool.spec().sand == SandUse::Adds && !pail.is_bottomless && pail.volume_m3 < 0.02
}

/// What would go wrong if the tool were used now.
pub fn warning(
    Play { world, hand, readings, .. }: &Play,
    is_mould_full: bool,
) -> Option<&'static str> {
    let (tool, mould) = (hand.tool, readings.stores.mould);
    let here = |test: fn(Ground) -> bool| readings.ground.is_some_and(test);
    let is_inland = readings.hit.is_some_and(|hit| !world.is_scored(glam::vec2(hit.x, hit.z)));
    let is_casting = tool == Tool::Mould && is_mould_full;
    Some(match tool {
        _ if is_casting && mould.moisture < hand.cast().mould.ideal_moisture - LEEWAY => {
            "This sand is dry for this mould. Turn it out, and scoop nearer the sea."
        }
        _ if is_casting && mould.moisture > SOAKED => {
            "This sand is too wet to stand. Turn it out, and scoop further up."
        }
        Tool::Adorn if world.free_toy_slot().is_none() => "The beach holds no more toys.",
        _ if lacks_sand(tool, readings) => "The pail is empty. Dig with the Shovel.",
        Tool::Rampart if readings.stores.pail.moisture < DRY => {
            "The pail is too dry for a wall. Dig damp sand, near the sea."
        }
        _ if is_inland && (is_casting || tool.spec().sand == SandUse::Adds) => {
            "Only what the tide can reach is remembered. Build seaward of the red line."
        }
        Tool::Water if here(|ground| ground.moisture > SOAKED) => "Enough: any wetter and it runs.",
        Tool::Shovel if here(|ground| ground.sand_m < BARE_M) => "That is hardpack. Dig elsewhere.",
        Tool::Pat if here(|ground| ground.moisture < PACKS) => {
            "Dry sand will not pack. Water it first."
        }
        _ => return None,
    })
}

/// The objective that is furthest from being met, of those that building can meet.
pub fn unmet(Play { world, readings, .. }: &Play) -> Option<Objective> {
    let objectives = world.tide().objectives.iter().zip(world.objectives(readings.tally));
    let unmet = objectives.filter(|(asked, got)| !got.met && !asked.awaits_flood());
    unmet.min_by(|a, b| a.1.share.total_cmp(&b.1.share)).map(|(&asked, _)| asked)
}

/// Whether enough would be left if the sea took all that it is allowed to.
fn has_margin(Play { world, readings, .. }: &Play) -> bool {
    match *world.tide().objectives {
        [Objective::Remembrance(least), Objective::Kept(share), ..] => {
            readings.tally.remembrance * share >= least
        }
        _ => true,
    }
}

/// The next useful thing.
pub fn hint(play: &Play) -> String {
    let Play { world, hand, .. } = play;
    let (filled, key) = (play.mould_filled(), |action| play.settings.keys.label(action));
    let is_known =
        play.deeds.seconds(hand.tool) > 3.0 || (hand.tool == Tool::Mould && play.deeds.casts > 0);
    match (hand.tool, world.phase(), unmet(play)) {
        (Tool::Mould, ..) if filled >= 1.0 => {
            let [left, right] = [Action::TurnLeft, Action::TurnRight].map(key);
            format!("Full. Click to turn it out; the {left} and {right} keys turn it round.")
        }
        (Tool::Mould, ..) if filled > 0.0 => {
            format!("Keep scooping: {:.0}% full.", (100.0 * filled).floor())
        }
        _ if play.course() == Course::Ring && !hand.is_working() => {
            "Drag round the dot. Move the camera to move it.".into()
        }
        (Tool::Adorn, ..) if hand.removes_toys => "Click a toy to take it away.".into(),
        (Tool::Adorn, ..) => format!(
            "Click to set a toy down. Drag one to move it; {} removes it.",
            key(Action::RemoveToy)
        ),
        (_, Phase::Flood { .. }, _) => "Your tools still work. Mend what the waves take.".into(),
        (_, Phase::Ebb { .. }, None) if !has_margin(play) => {
            "That is what is asked, but the sea will take some. Build more.".into()
        }
        (_, Phase::Ebb { .. }, None) => format!(
            "That is enough, if it lasts. Strengthen it, or call the tide ({}).",
            key(Action::CallTide)
        ),
        (Tool::Mould, ..) if is_known => {
            format!("Hold to scoop, or press {} to cast from the pail.", key(Action::CastAgain))
        }
        (_, _, Some(asked)) if is_known => asked.advice().into(),
        (tool, ..) => tool.spec().hint.into(),
    }
}
