//! How a module says what it adds to a world.

use std::any::Any;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    Action, Context, Event, Fault, Food, Gene, Group, Id, Info, Me, Name, Plan, Refusal, Registry,
    Setting, Skill, Stat, Tide,
};

/// What a module's functions return: their result, or a fault that counts against the module.
pub type Outcome<T = ()> = Result<T, Fault>;

type Hook<Given, Made = Outcome> = Box<dyn Fn(&mut dyn Any, &mut Context, &Given) -> Made>;
type Obey = Hook<Value, Result<(), Refusal>>;
type Save = Box<dyn Fn(&Context, Id) -> Option<Value>>;
type Load = Box<dyn Fn(&mut Context, Id, u32, Value) -> Outcome>;
type Revive = Box<dyn Fn(Option<(u32, Value)>) -> Outcome<Box<dyn Any>>>;

pub(crate) struct Deed {
    pub action: Action,
    pub consider: Hook<Me, Outcome<Option<Plan>>>,
    pub finish: Hook<(Id, Plan)>,
}

pub(crate) struct Boon {
    pub tide: Tide,
    pub need: Hook<(), Outcome<f32>>,
    pub bring: Hook<()>,
}

pub(crate) struct Stored {
    pub name: Name,
    pub version: u32,
    pub save: Save,
    pub load: Load,
}

/// All that a module has registered, with its type erased.
pub(crate) struct Parts {
    pub info: Info,
    pub registry: Registry,
    pub settings: Vec<Setting>,
    pub systems: Vec<(u64, Hook<()>)>,
    /// `None` hears every event that has text.
    pub listeners: Vec<(Option<Name>, Hook<Event>)>,
    pub deeds: Vec<Deed>,
    pub commands: Vec<(Name, Obey)>,
    pub boons: Vec<Boon>,
    pub components: Vec<Stored>,
    pub save: fn(&dyn Any) -> Value,
    /// Makes its state, from a version of it or afresh.
    pub revive: Revive,
}

/// Collects a module's parts. `S` is its state, which each of its functions is given.
pub struct Registrar<S> {
    pub(crate) parts: Parts,
    state: PhantomData<S>,
}

fn hook<S: Any, Given, Made>(
    call: impl Fn(&mut S, &mut Context, &Given) -> Made + 'static,
) -> Hook<Given, Made> {
    Box::new(move |state, context, given| {
        call(state.downcast_mut().expect("a module is given its own state"), context, given)
    })
}

fn to_value(data: &impl Serialize) -> Value {
    // What JSON cannot hold, such as a map with lists for keys, is found when it is restored.
    serde_json::to_value(data).unwrap_or_default()
}

impl<S: Any + Default + Serialize + DeserializeOwned> Registrar<S> {
    /// Begins a module. [`Blueprint::of`](crate::Blueprint::of) does this for a [`Module`](crate::Module).
    pub fn new(info: Info) -> Self {
        let parts = Parts {
            info,
            registry: Registry::default(),
            settings: Vec::new(),
            systems: Vec::new(),
            listeners: Vec::new(),
            deeds: Vec::new(),
            commands: Vec::new(),
            boons: Vec::new(),
            components: Vec::new(),
            save: |state| to_value(&state.downcast_ref::<S>()),
            revive: Box::new(|_| Ok(Box::new(S::default()))),
        };
        let mut registrar = Self { parts, state: PhantomData };
        registrar.migration(|_, state| Ok(state));
        registrar
    }

    /// Says how the state of an earlier version of the module becomes this version's.
    pub fn migration(&mut self, migrate: impl Fn(u32, Value) -> Outcome<Value> + 'static) {
        let own = self.parts.info.version;
        self.parts.revive = Box::new(move |held| {
            Ok(Box::new(match held {
                None => S::default(),
                Some((version, state)) if version == own => serde_json::from_value(state)?,
                Some((version, state)) => serde_json::from_value(migrate(version, state)?)?,
            }))
        });
    }

    /// Has a component kept in snapshots, at version 1.
    pub fn component<C: hecs::Component + Serialize + DeserializeOwned>(&mut self, name: Name) {
        self.versioned_component::<C>(name, 1, |_, data| Ok(data));
    }

    /// The same at a later version, with the way from each earlier one.
    pub fn versioned_component<C: hecs::Component + Serialize + DeserializeOwned>(
        &mut self,
        name: Name,
        version: u32,
        migrate: impl Fn(u32, Value) -> Outcome<Value> + 'static,
    ) {
        let save = |context: &Context, id| context.get::<C>(id).map(|data| to_value(&*data));
        self.custom_component(name, version, save, move |context, id, held, data| {
            let data = if held == version { data } else { migrate(held, data)? };
            context.insert(id, serde_json::from_value::<C>(data)?);
            Ok(())
        });
    }

    /// A component that is saved and loaded by hand. `load` is told the version that was saved.
    pub fn custom_component(
        &mut self,
        name: Name,
        version: u32,
        save: impl Fn(&Context, Id) -> Option<Value> + 'static,
        load: impl Fn(&mut Context, Id, u32, Value) -> Outcome + 'static,
    ) {
        let (save, load) = (Box::new(save), Box::new(load));
        self.parts.components.push(Stored { name, version, save, load });
    }

    /// Adds a setting, which [`Context::setting`] reads.
    pub fn setting(&mut self, setting: Setting) {
        self.parts.settings.push(setting);
    }

    /// Adds a stat.
    pub fn stat(&mut self, stat: Stat) {
        self.parts.registry.stats.push(stat);
    }

    /// Adds a gene.
    pub fn gene(&mut self, gene: Gene) {
        self.stat(Stat::share(gene.name, gene.group, gene.start));
        self.parts.registry.genes.push(gene);
    }

    /// Adds a skill or a rare trait.
    pub fn skill(&mut self, skill: Skill) {
        self.stat(match skill.is_trait {
            true => Stat::share(skill.name, Group::Trait, 0.0),
            false => Stat { name: skill.name, group: Group::Skill, start: 1.0, range: [1.0, 5.0] },
        });
        self.parts.registry.skills.push(skill);
    }

    /// Adds a food.
    pub fn food(&mut self, food: Food) {
        self.stat(Stat::share(food.name, Group::Food, food.known));
        self.parts.registry.foods.push(food);
    }

    /// Adds a system that runs once in every `ticks`. Systems run in the order of their modules,
    /// then of these calls.
    pub fn system(&mut self, ticks: u64, run: impl Fn(&mut S, &mut Context) -> Outcome + 'static) {
        self.parts
            .systems
            .push((ticks.max(1), hook(move |state, context, ()| run(state, context))));
    }

    /// Listens for a kind of event.
    pub fn on(
        &mut self,
        kind: Name,
        hear: impl Fn(&mut S, &mut Context, &Event) -> Outcome + 'static,
    ) {
        self.parts.listeners.push((Some(kind), hook(hear)));
    }

    /// Listens for every event that has text, whoever tells it.
    pub fn on_news(&mut self, hear: impl Fn(&mut S, &mut Context, &Event) -> Outcome + 'static) {
        self.parts.listeners.push((None, hook(hear)));
    }

    /// Adds an action. `consider` is asked at every decision, and should be quick to give no plan.
    /// `finish` is called when a plan has been carried through.
    pub fn action(
        &mut self,
        action: Action,
        consider: impl Fn(&mut S, &mut Context, &Me) -> Outcome<Option<Plan>> + 'static,
        finish: impl Fn(&mut S, &mut Context, Id, &Plan) -> Outcome + 'static,
    ) {
        let finish = hook(move |state, context, (id, plan): &_| finish(state, context, *id, plan));
        self.parts.deeds.push(Deed { action, consider: hook(consider), finish });
    }

    /// Adds a command, whose arguments are read as an `A`.
    pub fn command<A: DeserializeOwned>(
        &mut self,
        name: Name,
        obey: impl Fn(&mut S, &mut Context, A) -> Result<(), Refusal> + 'static,
    ) {
        let read_and_obey = move |state: &mut S, context: &mut Context, args: &Value| {
            let args = A::deserialize(args).map_err(|cause| Refusal::Invalid(cause.to_string()))?;
            obey(state, context, args)
        };
        self.parts.commands.push((name, hook(read_and_obey)));
    }

    /// Adds a tide. `need` says how much the world needs it, from 0 to 1.
    pub fn tide(
        &mut self,
        tide: Tide,
        need: impl Fn(&mut S, &mut Context) -> Outcome<f32> + 'static,
        bring: impl Fn(&mut S, &mut Context) -> Outcome + 'static,
    ) {
        self.parts.boons.push(Boon {
            tide,
            need: hook(move |state, context, ()| need(state, context)),
            bring: hook(move |state, context, ()| bring(state, context)),
        });
    }
}

impl<S> std::fmt::Debug for Registrar<S> {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.debug_struct("Registrar").field("info", &self.parts.info).finish_non_exhaustive()
    }
}
