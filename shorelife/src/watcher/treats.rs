//! Cakes from the sky.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::limits::{Cooldown, in_habitat};
use super::shared_tide::fill;
use crate::words::{ATE, FOOD, GLIM, GREED, MOOD};
use crate::{
    Action, Context, Event, Food, Id, Info, Me, Modifier, Module, Morsel, Name, Outcome, Plan,
    Refusal, Registrar, name, ticks,
};

/// The food, the command that drops it, and the event that tells of that.
pub const TREAT: Name = name!("treat");
const FEAST: Name = name!("feast");

const CAKES: f32 = 6.0;
/// How far off they are smelt, in paces.
const SCENT: f32 = 24.0;
const KEEP_S: f32 = 180.0;
const POINTS: u32 = 10;

/// Six cakes, once a minute. Glims come running, and each takes one.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Treats {
    /// Until the next.
    pub wait: Cooldown,
    heaps: Vec<Heap>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Heap {
    at: Vec2,
    spoils: u64,
    /// What grew in its patch, which comes back.
    covered: Option<Morsel>,
    eaters: Vec<Id>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Where {
    at: Vec2,
}

fn cakes(context: &Context, at: Vec2) -> Option<Morsel> {
    context.larder.get(at).filter(|morsel| morsel.food == TREAT)
}

impl Module for Treats {
    fn info() -> Info {
        Info::new(name!("treats"), &[], "A watcher drops cakes, and glims come running.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Cooldown::setting("treats", [5.0, 60.0, 600.0]));
        to.food(Food {
            name: TREAT,
            nourishment: 0.5,
            climate: None,
            is_gathered: false,
            known: 1.0,
        });
        to.command(TREAT, Self::scatter);
        to.action(Action::new(FEAST, GLIM).leaning(GREED, 0.15), Self::smell, Self::feast);
        to.system(5, Self::clear_away);
    }
}

impl Treats {
    fn scatter(&mut self, context: &mut Context, Where { at }: Where) -> Result<(), Refusal> {
        let at = in_habitat(context, at)?;
        if !context.ground(at).is_dry() {
            return Err(Refusal::Invalid("treats would melt in the water".into()));
        }
        self.wait.begin(context)?;
        let (mut covered, mut amount) = (context.larder.get(at), CAKES);
        if let Some(old) = cakes(context, at) {
            let same = self.heaps.iter().position(|heap| heap.at == old.at);
            covered = same.and_then(|heap| self.heaps.remove(heap).covered);
            amount += old.amount;
        }
        context.larder.put(Morsel { food: TREAT, at, amount });
        let spoils = context.tick() + ticks(KEEP_S);
        self.heaps.push(Heap { at, spoils, covered, eaters: Vec::new() });
        context.emit(Event::new(TREAT).at(at).told(0.3, "Little cakes fall out of a clear sky."));
        fill(context, POINTS);
        Ok(())
    }

    fn smell(&mut self, context: &mut Context, me: &Me) -> Outcome<Option<Plan>> {
        let is_wanted = |heap: &&Heap| {
            heap.at.distance(me.body.at) < SCENT
                && (!heap.eaters.contains(&me.id) || me.stat(FOOD) < 0.4)
                && context.ground(heap.at).is_safe()
                && cakes(context, heap.at).is_some_and(|left| left.amount > 0.0)
        };
        Ok(self.heaps.iter().rev().find(is_wanted).map(|heap| {
            let plan = Plan::new(0.7 + 0.45 * (1.0 - me.stat(FOOD)), "Cake! Me first!");
            plan.target(heap.at).reach(1.0).haste(1.6).seconds(3.0)
        }))
    }

    fn feast(&mut self, context: &mut Context, glim: Id, plan: &Plan) -> Outcome {
        let heap = self.heaps.iter_mut().find(|heap| Some(heap.at) == plan.place());
        let Some(heap) = heap.filter(|heap| cakes(context, heap.at).is_some()) else {
            return Ok(());
        };
        if let Some(eaten) = context.larder.take(heap.at, 1.0).filter(|eaten| eaten.amount > 0.0) {
            heap.eaters.push(glim);
            context.modify(glim, Modifier::add(MOOD, TREAT, 0.3).lasting(120.0));
            context.emit(Event::about(ATE, glim).label(TREAT).value(eaten.amount));
        }
        Ok(())
    }

    fn clear_away(&mut self, context: &mut Context) -> Outcome {
        self.heaps.retain(|heap| {
            let Some(left) = cakes(context, heap.at) else { return false };
            let keeps = left.amount > 0.0
                && context.tick() < heap.spoils
                && context.ground(heap.at).is_dry();
            if !keeps {
                context.larder.clear(heap.at);
                heap.covered.into_iter().for_each(|plant| context.larder.put(plant));
            }
            keeps
        });
        Ok(())
    }
}
