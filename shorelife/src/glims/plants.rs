//! Each climate's plants, which grow back where the ground allows.

use glam::{Vec2, uvec2};
use serde::{Deserialize, Serialize};

use super::lives;
use crate::words::{GROWTH, NEW_GROUND};
use crate::{
    Climate, Context, Food, Info, Larder, Module, Morsel, Name, Registrar, Setting, Stat, name,
};

/// Each patch is tended once in so many ticks.
const PERIOD: u32 = 100;
const REGROWTH: Name = name!("regrowth");
const MOST_MEADOWS: usize = 16;
/// Plants bear a tide, but not water as deep as this.
const DROWNING: f32 = 2.5;
/// In each climate one plant is common knowledge, and a richer one has to be learnt.
const PLANTS: [(Name, Climate, f32, f32); 8] = [
    (name!("saltbush"), Climate::Desert, 0.32, 0.4),
    (name!("cactus"), Climate::Desert, 0.5, 0.0),
    (name!("samphire"), Climate::Plains, 0.28, 0.6),
    (name!("sea-pea"), Climate::Plains, 0.38, 0.1),
    (name!("fern"), Climate::Jungle, 0.24, 0.5),
    (name!("fig"), Climate::Jungle, 0.4, 0.1),
    (name!("lichen"), Climate::Tundra, 0.3, 0.4),
    (name!("cloudberry"), Climate::Tundra, 0.48, 0.0),
];

#[derive(Default, Serialize, Deserialize)]
pub struct Plants {
    is_sown: bool,
    /// Discs of new ground, where plants grow twice as fast.
    meadows: Vec<(Vec2, f32)>,
}

impl Module for Plants {
    fn info() -> Info {
        Info::new(name!("plants"), &[name!("life")], "Each climate grows plants of its own.")
    }

    fn register(to: &mut Registrar<Self>) {
        let about = "How often a plant grows back in a life";
        to.setting(Setting::number(REGROWTH, about, [0.0, 5.0, 20.0]));
        to.stat(Stat::amount(GROWTH, 1.0));
        for (name, climate, nourishment, known) in PLANTS {
            to.food(Food { name, nourishment, climate: Some(climate), is_gathered: true, known });
        }
        to.system(1, |plants, context| {
            plants.tend(context);
            Ok(())
        });
        to.on(NEW_GROUND, |plants, _, event| {
            plants.meadows.splice(0..0, event.at.map(|at| (at, event.value)));
            plants.meadows.truncate(MOST_MEADOWS);
            Ok(())
        });
    }
}

impl Plants {
    fn tend(&mut self, context: &mut Context) {
        let (size, registry) = (context.larder.size(), context.registry());
        let rate =
            lives(context, PERIOD.into()) * context.setting(REGROWTH) * context.world_stat(GROWTH);
        // A world opens with its plants grown.
        let (first, stride) =
            if self.is_sown { (context.tick() % u64::from(PERIOD), PERIOD) } else { (0, 1) };
        let mut has_sown = self.is_sown;
        for index in (first as u32..size.element_product()).step_by(stride as usize) {
            let corner = uvec2(index % size.x, index / size.x).as_vec2() * Larder::PATCH;
            let held = context.larder.get(corner);
            let at = held.map_or_else(
                || corner + context.random.within(Vec2::splat(Larder::PATCH)),
                |held| held.at,
            );
            let ground = context.ground(at);
            let can_grow = ground.fertility > 0.0 && ground.water < DROWNING;
            match held {
                Some(other) if !registry.is_plant(other.food) && other.amount > 0.0 => {}
                Some(eaten) if !registry.is_plant(eaten.food) => context.larder.clear(at),
                Some(_) if !can_grow => context.larder.clear(at),
                Some(plant) => {
                    let is_meadow =
                        self.meadows.iter().any(|meadow| at.distance(meadow.0) < meadow.1);
                    let grown = rate * (ground.fertility + f32::from(is_meadow));
                    context.larder.put(Morsel { amount: (plant.amount + grown).min(1.0), ..plant });
                }
                None if can_grow => {
                    let native =
                        registry.foods.iter().filter(|food| food.climate == Some(ground.climate));
                    let chosen = native.clone().nth(context.random.below(native.count()));
                    let amount = if self.is_sown { 0.0 } else { context.random.unit() };
                    chosen.into_iter().for_each(|food| {
                        context.larder.put(Morsel { food: food.name, at, amount })
                    });
                    has_sown = true;
                }
                None => {}
            }
        }
        self.is_sown = has_sown;
    }
}
