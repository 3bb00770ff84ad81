//! Tribes land, keep together and branch. If all die, new ones land.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Landing, everywhere, lives, naming, seek};
use crate::words::*;
use crate::{
    Action, Context, Event, Ground, Id, Info, Look, Me, Module, Outcome, Plan, Registrar, Stat,
    name,
};

const PERIOD: u64 = 50;
/// An epoch begins with a tribe for each so many square paces, and two at least.
const AREA_EACH: f32 = 14_000.0;
const MOST_LANDING: u32 = 12;
/// Further than this from its tribe's middle, a glim is on its own.
const RANGE: f32 = 32.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Tribes {
    epoch: u32,
    founded: u32,
    tribes: BTreeMap<u32, Tribe>,
}

#[derive(Serialize, Deserialize)]
struct Tribe {
    name: String,
    middle: Vec2,
}

impl Module for Tribes {
    fn info() -> Info {
        let about =
            "Small tribes land far apart, and keep together. If all die, a new epoch begins.";
        Info::new(name!("tribes"), &[name!("life")], about)
    }

    fn register(to: &mut Registrar<Self>) {
        to.stat(Stat::amount(TRIBE, 0.0));
        to.stat(Stat::amount(EPOCH, 0.0));
        to.system(1, Self::begin_epoch);
        to.system(PERIOD, Self::regroup);
        to.on(LAND_TRIBE, |tribes, context, event| {
            tribes.land(context, Landing::of(event)).map(drop)
        });
        to.on(BORN, |_, context, event| {
            if let (Some(child), Some(mother)) = (event.subject, event.other) {
                context.set(child, TRIBE, context.base(mother, TRIBE));
            }
            Ok(())
        });
        to.on(ARRIVED, Self::take_in);
        let rejoin = Action::new(name!("rejoin"), GLIM).leaning(SOCIABILITY, 0.5).one_in(4);
        to.action(rejoin, Self::consider_rejoining, |_, _, _, _| Ok(()));
    }
}

impl Tribes {
    fn begin_epoch(&mut self, context: &mut Context) -> Outcome {
        // A tribe that was asked for before the first tick opens the first epoch.
        let mut has_begun = self.epoch == 0 && !context.all(GLIM).is_empty();
        if context.all(GLIM).is_empty() {
            self.tribes.clear();
            for _ in 0..((context.size().element_product() / AREA_EACH) as u32).max(2) {
                has_begun |= self.land(context, Landing::default())?;
            }
        }
        if has_begun {
            self.epoch += 1;
            context.set_world(EPOCH, self.epoch as f32);
            let text = match self.epoch {
                1 => "The first glims come ashore.".into(),
                epoch => {
                    format!("No glim was left. New ones come ashore, and epoch {epoch} begins.")
                }
            };
            context.emit(Event::new(NEW_EPOCH).value(self.epoch as f32).told(1.0, text));
        }
        Ok(())
    }

    /// It returns whether there was anywhere to land.
    fn land(&mut self, context: &mut Context, mut asked: Landing) -> Outcome<bool> {
        let worth = |_: &_, at: Vec2, ground: Ground| {
            let apart =
                self.tribes.values().map(|tribe| tribe.middle.distance(at)).fold(150.0, f32::min);
            let at_home = f32::from(asked.home == Some(ground.climate));
            ground.is_safe().then_some(apart * ground.fertility.min(0.7) + 200.0 * at_home)
        };
        let site = asked.at.or_else(|| Some(seek(context, everywhere(context), 80, worth)?.0));
        let Some(middle) = site.map(|site| context.inside(site)) else { return Ok(false) };
        let count =
            asked.count.unwrap_or(3 + context.random.below(4) as u32).clamp(1, MOST_LANDING);
        let climate = context.ground(middle).climate;
        asked.home.get_or_insert(climate);
        let (details, number) = (serde_json::to_value(&asked)?, self.found(context, middle));
        let mut first = None;
        for _ in 0..count {
            let safe =
                seek(context, (middle, 3.0), 4, |_, _, ground| ground.is_safe().then_some(0.0));
            let look = Look { name: naming::glim(&mut context.random), ..Look::default() };
            let id = context.spawn(GLIM, safe.map_or(middle, |safe| safe.0), look);
            context.set(id, TRIBE, number as f32);
            let event = Event::about(LANDED, id).other(*first.get_or_insert(id));
            context.emit(Event { details: details.clone(), ..event });
        }
        let who = asked.species.map_or("glims".into(), |species| format!("of the {species}"));
        let name = &self.tribes[&number].name;
        let text = format!("The {name} tribe, {count} {who}, lands in the {}.", climate.name());
        context
            .emit(Event { subject: first, ..Event::new(NEW_TRIBE).label(LANDED).told(0.6, text) });
        Ok(true)
    }

    fn found(&mut self, context: &mut Context, middle: Vec2) -> u32 {
        self.founded += 1;
        let mut name = naming::tribe(&mut context.random);
        while self.tribes.values().any(|tribe| tribe.name == name) {
            name = format!(
                "{} {name}",
                context.random.pick(&["New", "Far", "Little"]).unwrap_or_default()
            );
        }
        self.tribes.insert(self.founded, Tribe { name, middle });
        self.founded
    }

    fn of(&self, context: &Context, id: Id) -> Option<&Tribe> {
        self.tribes.get(&(context.stat(id, TRIBE) as u32))
    }

    fn regroup(&mut self, context: &mut Context) -> Outcome {
        let (mut sums, mut strays) = (BTreeMap::<u32, (Vec2, f32)>::new(), Vec::new());
        for &id in &*context.all(GLIM) {
            let (Some(body), [tribe, adult, away]) =
                (context.body(id), context.stats(id, [TRIBE, ADULT, TRAVELLER]))
            else {
                continue;
            };
            let sum = sums.entry(tribe as u32).or_default();
            *sum = (sum.0 + body.at, sum.1 + 1.0);
            let is_far = self
                .tribes
                .get(&(tribe as u32))
                .is_none_or(|own| own.middle.distance(body.at) > RANGE);
            strays.extend((is_far && adult > away).then_some((id, body.at)));
        }
        self.tribes.retain(|number, tribe| {
            sums.get(number).inspect(|(sum, count)| tribe.middle = sum / count).is_some()
        });
        for (id, at) in strays {
            let chance = 20.0 * lives(context, PERIOD);
            if context.random.chance(chance) {
                self.rehome(context, id, at);
            }
        }
        Ok(())
    }

    /// A stray joins the tribe whose land it is on, or else starts one with those about it.
    fn rehome(&mut self, context: &mut Context, id: Id, at: Vec2) {
        let about: Vec<_> = context.near(at, 12.0).filter(|seen| seen.kind == GLIM).collect();
        let is_local = |other: &Id| {
            self.of(context, *other).is_some_and(|tribe| tribe.middle.distance(at) < RANGE)
        };
        if let Some(host) = about.iter().map(|seen| seen.id).find(is_local) {
            context.set(id, TRIBE, context.base(host, TRIBE));
        } else if about.len() >= 3 {
            let number = self.found(context, at);
            about.iter().for_each(|seen| context.set(seen.id, TRIBE, number as f32));
            let (name, tribe) = (context.name(id), &self.tribes[&number].name);
            let text = format!("{name} and {} others start the {tribe} tribe.", about.len() - 1);
            context.emit(Event::about(NEW_TRIBE, id).told(0.35, text));
        }
    }

    fn take_in(&mut self, context: &mut Context, event: &Event) -> Outcome {
        let (Some(id), Some(host)) = (event.subject, event.other) else { return Ok(()) };
        if let (Some(from), Some(to)) = (self.of(context, id), self.of(context, host))
            && from.name != to.name
        {
            let text =
                format!("{} brings the ways of {} to {}.", context.name(id), from.name, to.name);
            context.emit(Event::about(name!("joined"), id).other(host).told(0.3, text));
        }
        context.set(id, TRIBE, context.base(host, TRIBE));
        Ok(())
    }

    fn consider_rejoining(&mut self, context: &mut Context, me: &Me) -> Outcome<Option<Plan>> {
        let tribe = self.tribes.get(&(me.stat(TRIBE) as u32)).filter(|_| !me.is(TRAVELLER));
        let way =
            tribe.map(|tribe| tribe.middle - me.body.at).filter(|way| way.length() > 0.5 * RANGE);
        let leg = way.map(|way| me.body.at + way.clamp_length_max(10.0));
        let leg = leg.filter(|&leg| context.ground(leg).is_safe());
        Ok(leg.map(|leg| Plan::new(0.3, "Where has everyone gone?").target(leg).reach(2.0)))
    }
}
