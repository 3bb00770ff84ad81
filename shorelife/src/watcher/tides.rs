//! The five tides, and how much a world needs each.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::encyclopedia::mean;
use crate::words::{
    DIED, FOOD, GLIM, GROWTH, INSIGHT, MENACE, MUTATION, SHARK, SPECIES_ALIVE, STALKER, TIDE,
};
use crate::{
    Context, Event, Ground, Info, Modifier, Module, Morsel, Name, Outcome, Registrar, Setting,
    Tide, name, ticks,
};

const LASTS: Name = name!("lasts");
const RADIUS: f32 = 9.0;
/// The square paces of dry land to a glim at which the need for more is a half.
const ELBOW_ROOM: f32 = 80.0;
/// The side of the lattice on which the land is measured.
const SAMPLES: u16 = 32;

/// Abundance, a quiet night, insight, threefold mutation, and new ground.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Tides {
    /// The glims that hunters have taken, of which a tenth are forgotten each minute.
    taken: f32,
    last: Name,
}

type Need = fn(&Tides, &Context) -> f32;

/// Those that multiply a stat of the world for a time.
const SPELLS: [(Name, Name, f32, Need, &str); 4] = [
    (
        name!("abundance"),
        GROWTH,
        3.0,
        Tides::hunger,
        "The Shared Tide brings abundance: all that grows, grows three times as fast.",
    ),
    (
        name!("quiet-night"),
        MENACE,
        0.0,
        Tides::peril,
        "The Shared Tide brings a quiet night: nothing hunts.",
    ),
    (
        name!("insight"),
        INSIGHT,
        3.0,
        Tides::ignorance,
        "The Shared Tide brings insight: every glim learns three times as fast.",
    ),
    (
        name!("mutation"),
        MUTATION,
        3.0,
        Tides::sameness,
        "The Shared Tide brings change: children are three times as unlike their parents.",
    ),
];

impl Module for Tides {
    fn info() -> Info {
        Info::new(name!("tides"), &[], "The five boons that the Shared Tide can bring.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Setting::number(LASTS, "Seconds that a tide lasts", [30.0, 600.0, 3600.0]));
        for (name, stat, factor, need, text) in SPELLS {
            to.tide(
                Tide { name, text: text.into() },
                move |tides, context| Ok(tides.freshness(name) * need(tides, context)),
                move |_, context| {
                    let lasts_s = context.setting(LASTS);
                    context.modify_world(Modifier::times(stat, TIDE, factor).lasting(lasts_s));
                    Ok(())
                },
            );
        }
        let name = name!("new-ground");
        to.tide(
            Tide { name, text: "The Shared Tide brings a new patch of good ground.".into() },
            move |tides, context| Ok(tides.freshness(name) * crowding(context)),
            |_, context| make_ground(context),
        );
        to.on(TIDE, |tides, _, event| {
            tides.last = event.label;
            Ok(())
        });
        to.on(DIED, |tides, context, event| {
            let kind = |id: Option<_>| Some(context.body(id?)?.kind);
            tides.taken += f32::from(kind(event.subject) == Some(GLIM) && event.other.is_some());
            Ok(())
        });
        to.system(ticks(60.0), |tides, _| {
            tides.taken *= 0.9;
            Ok(())
        });
    }
}

impl Tides {
    /// The same tide comes twice running only if it is badly needed.
    fn freshness(&self, tide: Name) -> f32 {
        if tide == self.last { 0.4 } else { 1.0 }
    }

    fn hunger(&self, context: &Context) -> f32 {
        (1.4 * (0.85 - mean(context, &context.all(GLIM), FOOD))).clamp(0.0, 1.0)
    }

    fn peril(&self, context: &Context) -> f32 {
        let hunters = (context.all(STALKER).len() + context.all(SHARK).len()) as f32;
        let threat = 6.0 * self.taken + hunters;
        threat / (threat + context.all(GLIM).len() as f32).max(1.0)
    }

    fn ignorance(&self, context: &Context) -> f32 {
        let (glims, registry) = (context.all(GLIM), context.registry());
        let skills = registry.skills.iter().filter(|skill| !skill.is_trait);
        let lacks: Vec<_> = skills.map(|it| (5.0 - mean(context, &glims, it.name)) / 4.0).collect();
        0.42 * lacks.iter().sum::<f32>() / lacks.len().max(1) as f32
    }

    fn sameness(&self, context: &Context) -> f32 {
        1.1 / (1.0 + context.world_stat(SPECIES_ALIVE).max(1.0))
    }
}

fn crowding(context: &Context) -> f32 {
    let (count, size) = (SAMPLES * SAMPLES, context.size());
    let place = |sample: u16| vec2((sample % SAMPLES).into(), (sample / SAMPLES).into()) + 0.5;
    let is_dry = |&sample: &u16| context.ground(place(sample) / f32::from(SAMPLES) * size).is_dry();
    let land = (0..count).filter(is_dry).count() as f32 / f32::from(count) * size.element_product();
    let wanted = ELBOW_ROOM * context.all(GLIM).len() as f32;
    wanted / (wanted + land).max(1.0)
}

/// Raises an islet from the shallows. Where none can rise, it enriches poor land.
fn make_ground(context: &mut Context) -> Outcome {
    let shallows = site(context, |ground| ground.is_sea && (0.4..2.5).contains(&ground.water));
    let (at, text) = match shallows.filter(|&at| context.raise_ground(at, RADIUS)) {
        Some(at) => (at, "New land rises out of the shallows."),
        None => {
            let can_grow = |ground: &Ground| ground.is_safe() && ground.fertility > 0.0;
            let poor = site(context, |ground| can_grow(ground) && ground.fertility < 0.6);
            let at = poor.or_else(|| site(context, can_grow)).unwrap_or(0.5 * context.size());
            context.raise_ground(at, RADIUS);
            let near = context.larder.near(at, RADIUS).filter(|it| it.at.distance(at) < RADIUS);
            for plant in near.copied().collect::<Vec<_>>() {
                context.larder.put(Morsel { amount: plant.amount.max(1.0), ..plant });
            }
            (at, "A patch of poor ground bursts into leaf.")
        }
    };
    context.emit(Event::new(name!("good-ground")).at(at).told(0.7, text));
    Ok(())
}

/// Of some places that suit, the nearest to a glim.
fn site(context: &mut Context, suits: impl Fn(&Ground) -> bool) -> Option<Vec2> {
    let (size, glims) = (context.size(), context.all(GLIM));
    let glim = context.random.pick(&glims).and_then(|glim| context.body(glim));
    let home = glim.map_or(0.5 * size, |body| body.at);
    let tried: Vec<_> = (0..400).map(|_| context.random.within(size)).collect();
    let suited = tried.into_iter().filter(|&at| suits(&context.ground(at)));
    suited.min_by(|a, b| a.distance(home).total_cmp(&b.distance(home)))
}
