//! One call of a script's function. It reads the world as it stood when the call began, and its
//! changes are held back until it has ended well.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{Dynamic, Map};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::limits;
use super::sandbox::{Answer, Fuel};
use super::values::{from_data, to_json, too_many};
use crate::{Context, Id, Name, Random, Range, Setting};

scoped_tls::scoped_thread_local!(static WORLD: Context);

/// What a script module keeps from tick to tick.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub memory: Value,
    pub used: Used,
}

/// How much of its limits it has used.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Used {
    /// The tick in which the operations and events were counted.
    tick: u64,
    operations: u64,
    events: usize,
    event_sorts: BTreeSet<(Name, Name)>,
    modifier_sorts: BTreeSet<(Name, Name)>,
    creations: Vec<Id>,
    raisings: usize,
}

impl Used {
    /// A new version has events and modifiers of its own.
    pub fn forget_sorts(&mut self) {
        (self.event_sorts, self.modifier_sorts) = Default::default();
    }

    pub fn begin_tick(&mut self, tick: u64) {
        (self.tick, self.operations, self.events) = (tick, 0, 0);
    }
}

/// What each script remembers of one creature.
#[derive(Default)]
pub struct Memories(pub BTreeMap<Name, Value>);

impl Memories {
    pub fn of(world: &Context, id: Id, module: Name) -> Option<Value> {
        world.get::<Self>(id)?.0.get(&module).cloned()
    }

    pub fn store(world: &mut Context, id: Id, module: Name, memory: Value) {
        match world.get_mut::<Self>(id) {
            Some(memories) => _ = memories.0.insert(module, memory),
            None => world.insert(id, Self([(module, memory)].into())),
        }
    }
}

/// A change that is held back. It gives any entity that it makes.
type Change = Box<dyn FnOnce(&mut Context) -> Option<Id>>;

/// All that the call in hand has done so far.
pub struct Call {
    pub random: Random,
    /// Why a command is not carried out.
    pub refusal: Option<String>,
    state: State,
    changes: Vec<Change>,
    /// The memories that it has written: a creature's, or the world's.
    written: BTreeMap<Option<Id>, Value>,
    /// What it adds to the state's counts.
    added: Used,
    creations: usize,
}

fn add_sort(
    held: &BTreeSet<(Name, Name)>,
    added: &mut BTreeSet<(Name, Name)>,
    sort: (Name, Name),
) -> usize {
    if !held.contains(&sort) {
        added.insert(sort);
    }
    held.len() + added.len()
}

fn within(what: &str, found: usize, limit: usize) -> Answer<()> {
    if found > limit { too_many(what, limit) } else { Ok(()) }
}

impl Call {
    pub fn change(&mut self, change: impl FnOnce(&mut Context) + 'static) -> Answer<()> {
        self.hold(Box::new(|world| {
            change(world);
            None
        }))
    }

    pub fn create(
        &mut self,
        world: &Context,
        make: impl FnOnce(&mut Context) -> Id + 'static,
    ) -> Answer<()> {
        let made = &mut self.state.used.creations;
        self.creations += 1;
        if made.len() + self.creations > limits::CREATIONS {
            made.retain(|&id| world.is_alive(id));
        }
        within("entities of its making", made.len() + self.creations, limits::CREATIONS)?;
        self.hold(Box::new(|world| Some(make(world))))
    }

    fn hold(&mut self, change: Change) -> Answer<()> {
        within("changes in one call", self.changes.len() + 1, limits::CALL_CHANGES)?;
        self.changes.push(change);
        Ok(())
    }

    pub fn count_event(&mut self, world: &Context, kind: Name, label: Name) -> Answer<()> {
        let (used, added) = (&self.state.used, &mut self.added);
        let limit = limits::TICK_EVENTS + world.ecs.len() as usize;
        added.events += 1;
        within("events in one tick", used.events + added.events, limit)?;
        let sorts = add_sort(&used.event_sorts, &mut added.event_sorts, (kind, label));
        within("kinds and labels of event", sorts, limits::EVENT_SORTS)
    }

    pub fn count_modifier(&mut self, stat: Name, cause: Name) -> Answer<()> {
        let held = &self.state.used.modifier_sorts;
        let sorts = add_sort(held, &mut self.added.modifier_sorts, (stat, cause));
        within("stats and causes of modifier", sorts, limits::MODIFIER_SORTS)
    }

    pub fn count_raising(&mut self) -> Answer<()> {
        self.added.raisings += 1;
        within("discs of ground", self.state.used.raisings + self.added.raisings, limits::RAISINGS)
    }

    fn memory<T>(&self, world: &Context, of: Option<Id>, read: impl FnOnce(&Value) -> T) -> T {
        match (self.written.get(&of), of) {
            (Some(written), _) => read(written),
            (None, None) => read(&self.state.memory),
            (None, Some(id)) => {
                let memories = world.get::<Memories>(id);
                let own = memories.as_ref().and_then(|all| all.0.get(&world.module()));
                read(own.unwrap_or(&Value::Null))
            }
        }
    }

    pub fn recall(&self, world: &Context, of: Option<Id>, key: &str) -> Answer<Dynamic> {
        self.memory(world, of, |memory| from_data(&memory[key]))
    }

    /// Remembering `()` forgets. It returns the whole memory, which is what the work is charged by.
    pub fn remember(
        &mut self,
        world: &Context,
        of: Option<Id>,
        key: &str,
        value: Dynamic,
    ) -> Answer<Dynamic> {
        let mut memory: Map = self.memory(world, of, from_data)?.try_cast().unwrap_or_default();
        match value.is_unit() {
            true => memory.remove(key),
            false => memory.insert(key.into(), value),
        };
        let memory = memory.into();
        let most = if of.is_some() { limits::CREATURE_ITEMS } else { limits::WORLD_ITEMS };
        self.written.insert(of, to_json(&memory, most)?);
        within("changes in one call", self.written.len(), limits::CALL_CHANGES)?;
        Ok(memory)
    }

    fn commit(self, world: &mut Context, state: &mut State) {
        let Self { random, changes, written, added, .. } = self;
        let (used, module) = (&mut state.used, world.module());
        world.random = random;
        used.events += added.events;
        used.raisings += added.raisings;
        used.event_sorts.extend(added.event_sorts);
        used.modifier_sorts.extend(added.modifier_sorts);
        used.creations.extend(changes.into_iter().filter_map(|change| change(world)));
        for (of, memory) in written {
            match of {
                Some(id) => Memories::store(world, id, module, memory),
                None => state.memory = memory,
            }
        }
    }
}

/// What the functions that a script may call share with whoever calls the script.
#[derive(Clone, Default)]
pub struct Host {
    pub fuel: Fuel,
    pub settings: Rc<RefCell<Vec<Setting>>>,
    call: Rc<RefCell<Option<Call>>>,
}

impl Host {
    /// Gives one of those functions the world, for a few operations.
    pub fn with<T>(&self, work: impl FnOnce(&Context, &mut Call) -> Answer<T>) -> Answer<T> {
        self.fuel.burn(2);
        match &mut *self.call.borrow_mut() {
            Some(call) if WORLD.is_set() => WORLD.with(|world| work(world, call)),
            _ => Err("the world cannot be reached while a module loads or migrates".into()),
        }
    }

    pub fn setting(&self, world: &Context, key: Name) -> Answer<Dynamic> {
        let (settings, value) = (self.settings.borrow(), world.setting(key));
        match settings.iter().find(|setting| setting.key == key).map(|setting| setting.range) {
            Some(Range::Number(..)) => Ok(f64::from(value).into()),
            Some(Range::Whole(..)) => Ok((value as i64).into()),
            Some(Range::Switch) => Ok((value != 0.0).into()),
            None => Err(format!("this module has no setting called `{key}`").into()),
        }
    }

    /// Runs a script's function against the world, and makes all of its changes or none. A failure
    /// comes with the refusal that it stands for, if it is one.
    pub fn transact<T>(
        &self,
        state: &mut State,
        world: &mut Context,
        run: impl FnOnce() -> Answer<T>,
    ) -> (Answer<T>, Option<String>) {
        if state.used.tick != world.tick() {
            state.used.begin_tick(world.tick());
        }
        let in_tick = limits::TICK_OPERATIONS + limits::ENTITY_OPERATIONS * world.ecs.len() as u64;
        let allowed = in_tick.saturating_sub(state.used.operations).min(limits::CALL_OPERATIONS);
        self.fuel.fill(allowed);
        self.call.replace(Some(Call {
            random: world.random.clone(),
            refusal: None,
            state: std::mem::take(state),
            changes: Vec::new(),
            written: BTreeMap::new(),
            added: Used::default(),
            creations: 0,
        }));
        let answer = WORLD.set(world, run);
        let mut call = self.call.take().expect("a script cannot end its own call");
        *state = std::mem::take(&mut call.state);
        state.used.operations += allowed - self.fuel.left();
        let refusal = call.refusal.take();
        if answer.is_ok() && refusal.is_none() {
            call.commit(world, state);
        }
        (answer, refusal)
    }
}
