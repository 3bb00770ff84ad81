//! The five skills and the rare traits. Each trait costs something, so none suits every place.

use serde::{Deserialize, Serialize};

use crate::words::*;
use crate::{Context, Event, Info, Module, Name, Outcome, Registrar, Skill, name, seconds};

const PERIOD: u64 = 15;

type Row = (Name, &'static str, &'static [(Name, f32)]);

const SKILLS: [Row; 5] = [
    (SWIMMING, "Swims faster, and dares go deeper.", &[(SWIM, 1.2), (DEEPEST, 1.7)]),
    (CLIMBING, "Is less slowed by slopes and walls.", &[(CLIMB, 1.5)]),
    (
        FORAGING,
        "Finds food further off, and gets more from it.",
        &[(SIGHT, 1.04), (DIGESTION, 1.04)],
    ),
    (SPRINTING, "Runs faster from danger.", &[(SPRINT, 1.1)]),
    (BUILDING, "Builds nests sooner, and they last longer.", &[(CRAFT, 1.3)]),
];
const TRAITS: [Row; 5] = [
    (
        name!("glow"),
        "Sees in the dark, and is seen by hunters.",
        &[(NIGHT_SIGHT, 2.0), (SHOWINESS, 1.6)],
    ),
    (
        name!("thick-coat"),
        "Shrugs off cold, and wilts in heat.",
        &[(COLD_STRAIN, 0.2), (HEAT_STRAIN, 2.0)],
    ),
    (
        name!("cool-skin"),
        "Shrugs off heat, and shivers in cold.",
        &[(HEAT_STRAIN, 0.2), (COLD_STRAIN, 2.0)],
    ),
    (
        name!("webbed"),
        "Swims well, and waddles on land.",
        &[(SWIM, 2.0), (DEEPEST, 3.0), (SPEED, 0.85)],
    ),
    (
        name!("prickly"),
        "Is hard to bite, and hard to cuddle.",
        &[(EXPOSURE, 0.3), (FERTILITY, 0.7)],
    ),
];

#[derive(Default, Serialize, Deserialize)]
pub struct Skills;

impl Module for Skills {
    fn info() -> Info {
        Info::new(name!("skills"), &[name!("learning")], "Five skills and five rare traits.")
    }

    fn register(to: &mut Registrar<Self>) {
        for (rows, is_trait) in [(SKILLS, false), (TRAITS, true)] {
            for (name, about, effects) in rows {
                to.skill(Skill { name, is_trait, about: about.into(), effects: effects.into() });
            }
        }
        to.system(PERIOD, |_, context| exercise(context));
    }
}

/// Moving is practice.
fn exercise(context: &mut Context) -> Outcome {
    for &id in &*context.all(GLIM) {
        let (skill, effort) = match context.body(id).filter(|body| body.pace > 0.0) {
            Some(body) if !body.ground.is_dry() => (SWIMMING, 1.0),
            Some(body) if body.rise > 0.6 => (CLIMBING, 1.0),
            // It comes in short bursts, and each counts for more.
            Some(body) if body.pace > 2.0 => (SPRINTING, 4.0),
            _ => continue,
        };
        context.emit(Event::about(PRACTISED, id).label(skill).value(effort * seconds(PERIOD)));
    }
    Ok(())
}
