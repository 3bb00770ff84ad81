//! Grazers, which eat the glims' plants, and stalkers, which eat grazers and glims.

use serde::{Deserialize, Serialize};

use super::{everywhere, lives, seek};
use crate::words::*;
use crate::{
    Action, Context, Event, Id, Info, Look, Me, Modifier, Module, Name, Outcome, Plan, Registrar,
    Seen, Setting, name,
};

const PERIOD: u64 = 50;
const NUMBERS: Name = name!("numbers");

struct Breed {
    kind: Name,
    colour: [f32; 3],
    stats: [(Name, f32); 5],
    /// The bellies that it empties in a glim's life.
    appetite: f32,
    /// Its young in such a life, while it is fed and has fewer than `company` others within `territory`.
    young: f32,
    company: usize,
    territory: f32,
    /// While there is less than one in so many square paces, more swim in.
    area_each: f32,
}

const BREEDS: [Breed; 2] = [
    Breed {
        kind: GRAZER,
        colour: [0.55, 0.45, 0.3],
        stats: [(SPEED, 1.0), (SIGHT, 7.0), (PONDER, 12.0), (LEAP, 0.9), (DEEPEST, 0.2)],
        appetite: 8.0,
        young: 4.0,
        company: 3,
        territory: 16.0,
        area_each: 4_000.0,
    },
    Breed {
        kind: STALKER,
        colour: [0.12, 0.08, 0.16],
        // Walls and moats keep it out.
        stats: [(SPEED, 1.3), (SIGHT, 14.0), (PONDER, 8.0), (LEAP, 0.7), (DEEPEST, 0.2)],
        appetite: 7.0,
        young: 1.5,
        company: 1,
        territory: 45.0,
        area_each: 30_000.0,
    },
];

#[derive(Default, Serialize, Deserialize)]
pub struct Wildlife;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Beast {
    /// From 1, full, through 0, empty, to -1, starved.
    belly: f32,
    /// What is left of its life, in glims' lives.
    life: f32,
}

impl Module for Wildlife {
    fn info() -> Info {
        let about = "Grazers eat the glims' plants, and stalkers eat both of them.";
        Info::new(name!("wildlife"), &[name!("life")], about)
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Setting::number(
            NUMBERS,
            "How readily animals arrive and breed",
            [0.0, 1.0, 3.0],
        ));
        to.component::<Beast>(name!("beast"));
        to.system(PERIOD, |_, context| {
            BREEDS.iter().for_each(|breed| breed.live(context));
            Ok(())
        });
        let nothing = |_: &mut Self, _: &mut Context, _, _: &Plan| Ok(());
        let both = |name| Action { kinds: vec![GRAZER, STALKER], ..Action::new(name, GRAZER) };
        to.action(
            both(name!("roam")).one_in(2),
            |_, context, me| Ok(consider_roaming(context, me)),
            nothing,
        );
        to.action(
            both(name!("bolt")).replanning(),
            |_, context, me| Ok(consider_bolting(context, me)),
            nothing,
        );
        let graze = Action::new(name!("graze"), GRAZER).one_in(1);
        to.action(
            graze,
            |_, context, me| Ok(consider_grazing(context, me)),
            |_, context, id, plan| {
                let eaten = plan.place().and_then(|at| context.larder.take(at, 1.0));
                fill(context, id, 0.4 * eaten.map_or(0.0, |plant| plant.amount));
                Ok(())
            },
        );
        let hunt = Action::new(HUNT, STALKER).replanning();
        to.action(
            hunt,
            |_, context, me| Ok(consider_hunting(context, me)),
            |_, context, id, plan| pounce(context, id, plan),
        );
    }
}

impl Breed {
    fn spawn(&self, context: &mut Context, at: glam::Vec2) {
        let (size, life) = (context.random.between(0.85, 1.15), context.random.between(0.8, 1.4));
        let id =
            context.spawn(self.kind, at, Look { colour: self.colour, size, ..Look::default() });
        context.insert(id, Beast { belly: 0.6, life });
        self.stats.iter().for_each(|&(stat, value)| context.set(id, stat, value));
    }

    fn live(&self, context: &mut Context) {
        let (herd, step, numbers) =
            (context.all(self.kind), lives(context, PERIOD), context.setting(NUMBERS));
        for &id in &*herd {
            let (Some(body), Some(beast)) = (context.body(id), context.get_mut::<Beast>(id)) else {
                continue;
            };
            *beast = Beast { belly: beast.belly - step * self.appetite, life: beast.life - step };
            if beast.belly < -1.0 || beast.life < 0.0 {
                context.remove(id);
            } else if beast.belly > 0.4 && context.random.chance(numbers * self.young * step) {
                let about =
                    context.near(body.at, self.territory).filter(|seen| seen.kind == self.kind);
                if about.count() <= self.company {
                    self.spawn(context, body.at);
                }
            }
        }
        let lacking =
            numbers * context.size().element_product() / self.area_each - herd.len() as f32;
        // Stalkers leave the first tribes in peace.
        let is_welcome = self.kind == GRAZER
            || context.all(GLIM).len() as f32 > context.size().element_product() / 900.0;
        for _ in 0..lacking.ceil() as u32 {
            if is_welcome && context.random.chance(6.0 * step * lacking.min(1.0)) {
                let site = seek(context, everywhere(context), 6, |_, _, ground| {
                    ground.is_safe().then_some(ground.fertility)
                });
                site.into_iter().for_each(|site| self.spawn(context, site.0));
            }
        }
    }
}

fn belly(context: &Context, id: Id) -> f32 {
    context.get::<Beast>(id).map_or(1.0, |beast| beast.belly)
}

fn fill(context: &mut Context, id: Id, by: f32) {
    context
        .get_mut::<Beast>(id)
        .into_iter()
        .for_each(|beast| beast.belly = (beast.belly.max(0.0) + by).min(1.0));
}

fn consider_roaming(context: &mut Context, me: &Me) -> Option<Plan> {
    let ahead = me.body.at + 4.0 * me.body.heading;
    let (at, _) = seek(context, (ahead, 12.0), 2, |_, _, ground| {
        ground.is_safe().then_some(ground.fertility)
    })?;
    let pause_s = 12.0 * belly(context, me.id).max(0.0);
    Some(Plan::new(0.2, "Onward.").target(at).haste(0.7).seconds(pause_s))
}

/// From a stalker, if it is a grazer, and from the sea.
fn consider_bolting(context: &mut Context, me: &Me) -> Option<Plan> {
    let hunter =
        me.nearest(STALKER).filter(|hunter| me.body.kind == GRAZER && hunter.action == HUNT);
    if hunter.is_none()
        && (me.body.ground.is_safe() || !(me.body.ground.is_sea || me.body.ground.is_threatened))
    {
        return None;
    }
    let (at, _) = seek(context, (me.body.at, 9.0), 6, |_, at, ground| {
        Some(
            hunter.map_or(ground.height, |hunter| hunter.at.distance(at))
                + 6.0 * f32::from(ground.is_safe()),
        )
    })?;
    Some(Plan::new(1.0, "Away!").target(at).haste(2.0))
}

fn consider_grazing(context: &Context, me: &Me) -> Option<Plan> {
    if belly(context, me.id) > 0.6 {
        return None;
    }
    let registry = context.registry();
    // It passes over the stubble that glims will eat, so it thrives only where they are few.
    let grown = context.larder.near(me.body.at, 6.0).filter(|plant| {
        plant.amount > 0.6 && registry.is_plant(plant.food) && context.ground(plant.at).is_safe()
    });
    let plant = grown.min_by_key(|plant| plant.at.distance_squared(me.body.at).to_bits())?;
    Some(Plan::new(0.6, "Munch.").target(plant.at).seconds(6.0))
}

fn consider_hunting(context: &Context, me: &Me) -> Option<Plan> {
    let will = (0.45 - belly(context, me.id)).clamp(0.0, 0.5) * context.world_stat(MENACE).min(2.0);
    if will < 0.05 || me.stat(SPEED) < 1.0 {
        return None;
    }
    let lure = |seen: &Seen| match seen.kind {
        GRAZER => Some((seen.distance, seen.id)),
        GLIM => Some((2.0 * seen.distance / context.stat(seen.id, SHOWINESS).max(0.01), seen.id)),
        _ => None,
    };
    let prey = me.near.iter().filter_map(lure).filter(|prey| prey.0 < 1.3 * me.stat(SIGHT));
    let (_, prey) = prey.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Plan::new(0.4 + will, "Dinner.").target(prey).reach(1.2).haste(2.6))
}

fn pounce(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    let Some(prey) = plan.entity().filter(|&prey| context.is_alive(prey)) else { return Ok(()) };
    let chance = 0.35 * context.stat(prey, EXPOSURE) * context.world_stat(MENACE).min(1.0);
    // Hit or miss, it is winded.
    context.modify(id, Modifier::times(SPEED, HUNT, 0.5).lasting(25.0));
    let is_glim = context.body(prey).is_some_and(|body| body.kind == GLIM);
    if context.random.chance(chance) {
        fill(context, id, 1.0);
        // A grazer's death is no news, and is not counted with the glims'.
        if is_glim { context.kill(prey, STALKER, Some(id)) } else { _ = context.remove(prey) }
    } else if is_glim {
        context.startle(prey);
        let text = format!("{} slips out of a stalker's jaws.", context.name(prey));
        context.emit(Event::about(name!("escaped"), prey).other(id).told(0.35, text));
    }
    Ok(())
}
