//! The tick.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::event::{INSTALLED, SWITCHED_OFF, TIDE};
use super::mind::{self, DeedIndex};
use super::module::Slot;
use super::{TICK_RATE, walk};
use crate::{Blueprint, Context, Error, Event, Habitat, Module, Name, Registry, Snapshot};

/// Events beget events for so many rounds in a tick, and no more than so many in a round.
const MOST_ROUNDS: usize = 12;
const MOST_EVENTS: usize = 1 << 16;

/// How often each kind of event has happened, by label.
pub type Tally = BTreeMap<Name, BTreeMap<Name, u64>>;

/// Where the parts of the modules that are on are to be found.
#[derive(Default)]
pub(crate) struct Wiring {
    by_kind: BTreeMap<Name, Vec<DeedIndex>>,
    by_name: FxHashMap<Name, DeedIndex>,
    listeners: FxHashMap<Option<Name>, Vec<(usize, usize)>>,
}

/// A habitat, its creatures, and the modules that rule them.
///
/// The same seed, habitat, modules and commands give the same [hash](Self::hash) on any machine.
pub struct World {
    pub(crate) context: Context,
    pub(crate) slots: Vec<Slot>,
    pub(crate) wiring: Wiring,
    pub(crate) tally: Tally,
    pub(crate) news: Vec<Event>,
}

impl World {
    /// An empty world, which its modules fill as it ticks.
    pub fn new(seed: u64, habitat: Box<dyn Habitat>, modules: &[Blueprint]) -> Result<Self, Error> {
        Self::restore(&Snapshot::empty(seed), habitat, modules)
    }

    /// Lets a fifth of a second pass: systems run, creatures think and move, and events are heard.
    pub fn tick(&mut self) {
        self.news.clear();
        let Self { context, slots, wiring, .. } = self;
        context.tick += 1;
        let tick = context.tick;
        context.habitat.advance(tick);
        if tick.is_multiple_of(TICK_RATE.into()) {
            context.drop_modifiers(|modifier| modifier.until.is_some_and(|until| until <= tick));
        }
        for slot in slots.iter_mut() {
            for system in 0..slot.parts.systems.len() {
                // Each is a little out of step with the others, to spread the work.
                let due = tick + (slot.index + 3 * system) as u64;
                if due.is_multiple_of(slot.parts.systems[system].0) {
                    slot.call(context, |parts, state, context| {
                        (parts.systems[system].1)(state, context, &())
                    });
                }
            }
        }
        let mut finished = Vec::new();
        for (&kind, deeds) in &wiring.by_kind {
            mind::think(slots, context, kind, deeds);
            walk::walk(context, kind, &mut finished);
        }
        for (id, action, plan) in finished {
            if let Some(&(slot, deed)) =
                wiring.by_name.get(&action).filter(|_| context.is_alive(id))
            {
                slots[slot].call(context, |parts, state, context| {
                    (parts.deeds[deed].finish)(state, context, &(id, plan))
                });
            }
        }
        self.conclude();
    }

    /// Runs so many ticks.
    pub fn run(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.tick());
    }

    /// The ticks that have passed.
    pub fn ticks(&self) -> u64 {
        self.context.tick
    }

    /// The events with text of the last tick, and of any commands since.
    pub fn news(&self) -> &[Event] {
        &self.news
    }

    /// Its entities and stats, to read.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// A module's own state.
    pub fn module<M: Module>(&self) -> Option<&M> {
        self.slots.iter().find_map(|slot| slot.state.downcast_ref())
    }

    /// Its habitat.
    pub fn habitat(&self) -> &dyn Habitat {
        &*self.context.habitat
    }

    /// The same as its own type, to bring up to date.
    pub fn habitat_mut<H: Habitat>(&mut self) -> Option<&mut H> {
        (&mut *self.context.habitat as &mut dyn Any).downcast_mut()
    }

    /// Its modules, with which a snapshot of it can be [restored](Self::restore).
    pub fn blueprints(&self) -> Vec<Blueprint> {
        self.slots.iter().map(|slot| slot.blueprint.clone()).collect()
    }

    /// Adds a module, or upgrades the one with its id and migrates its data.
    ///
    /// It returns the snapshot that was taken first. If it fails, nothing has changed.
    pub fn install(&mut self, blueprint: Blueprint) -> Result<Snapshot, Error> {
        let (before, id) = (self.snapshot(), blueprint.id);
        let mut modules = self.blueprints();
        modules.retain(|module| module.id != id);
        modules.push(blueprint);
        *self = Self::restore(&before, self.habitat().fork(), &modules)?;
        if let Some(slot) = self.slots.iter().position(|slot| slot.blueprint.id == id) {
            self.slots[slot].health = Default::default();
            self.rewire();
            let version = self.slots[slot].parts.info.version;
            let text = format!("A new rule holds: {id}, version {version}.");
            self.context.caller = slot;
            self.context.emit(Event::new(INSTALLED).label(id).told(0.7, text));
        }
        self.conclude();
        Ok(before)
    }

    pub(crate) fn switch(&mut self, slot: usize, is_on: bool) {
        let Slot { health, parts, .. } = &mut self.slots[slot];
        health.is_off = !is_on;
        health.fault_ticks.clear();
        if !is_on {
            self.context.drop_modifiers(|modifier| modifier.module == parts.info.id);
        }
        self.rewire();
    }

    pub(crate) fn rewire(&mut self) {
        let (mut wiring, mut registry) = (Wiring::default(), Registry::default());
        for Slot { index, parts, .. } in self.slots.iter().filter(|slot| !slot.health.is_off) {
            registry.extend(&parts.registry);
            for (place, deed) in parts.deeds.iter().enumerate() {
                wiring.by_name.insert(deed.action.name, (*index, place));
                for &kind in &deed.action.kinds {
                    wiring.by_kind.entry(kind).or_default().push((*index, place));
                }
            }
            for (place, (kind, _)) in parts.listeners.iter().enumerate() {
                wiring.listeners.entry(*kind).or_default().push((*index, place));
            }
        }
        (self.wiring, self.context.registry) = (wiring, Rc::new(registry));
    }

    /// Ends a tick or a command, and leaves nothing pending that a snapshot would miss.
    pub(crate) fn conclude(&mut self) {
        for _ in 0..MOST_ROUNDS {
            if std::mem::take(&mut self.context.is_tide_called) {
                self.bring_tide();
            }
            self.retire_failed();
            let mut events = std::mem::take(&mut self.context.events);
            if events.is_empty() {
                break;
            }
            events.truncate(MOST_EVENTS);
            events.into_iter().for_each(|event| self.deliver(event));
        }
        self.retire_failed();
        self.context.is_tide_called = false;
        self.context.events.clear();
        self.context.settle();
    }

    fn deliver(&mut self, event: Event) {
        *self.tally.entry(event.kind).or_default().entry(event.label).or_default() += 1;
        let is_news = !event.text.is_empty();
        let keys = [Some(event.kind), None].into_iter().take(1 + usize::from(is_news));
        for &(slot, place) in keys.filter_map(|key| self.wiring.listeners.get(&key)).flatten() {
            self.slots[slot].call(&mut self.context, |parts, state, context| {
                (parts.listeners[place].1)(state, context, &event)
            });
        }
        self.news.extend(is_news.then_some(event));
    }

    fn retire_failed(&mut self) {
        for slot in std::mem::take(&mut self.context.failed) {
            self.switch(slot, false);
            let Slot { parts, health, .. } = &self.slots[slot];
            let cause = health.last_fault.as_ref().map_or("", |fault| &fault.0);
            let text =
                format!("The {} module kept failing, and is switched off: {cause}", parts.info.id);
            self.context.caller = slot;
            self.context.emit(Event::new(SWITCHED_OFF).label(parts.info.id).told(0.9, text));
        }
    }

    fn bring_tide(&mut self) {
        let Self { slots, context, .. } = self;
        let mut needs = Vec::new();
        for slot in slots.iter_mut() {
            for boon in 0..slot.parts.boons.len() {
                let need = slot.call(context, |parts, state, context| {
                    (parts.boons[boon].need)(state, context, &())
                });
                needs.extend(
                    need.filter(|need| need.is_finite()).map(|need| (need, slot.index, boon)),
                );
            }
        }
        let Some((_, slot, boon)) = needs.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return;
        };
        slots[slot].call(context, |parts, state, context| {
            let boon = &parts.boons[boon];
            (boon.bring)(state, context, &())?;
            context.emit(Event::new(TIDE).label(boon.tide.name).told(0.8, &boon.tide.text));
            Ok(())
        });
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.debug_struct("World").field("tick", &self.ticks()).finish_non_exhaustive()
    }
}
