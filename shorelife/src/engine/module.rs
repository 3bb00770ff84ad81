//! Modules, and the guard that keeps one's failures from the rest.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::registrar::Parts;
use crate::{Context, Error, Fault, Name, Outcome, Registrar};

/// So many faults within so many ticks switch a module off.
const MOST_FAULTS: usize = 5;
const FAULT_TICKS: u64 = 100;

/// What a module is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Info {
    /// Its name, which no other module in a world has.
    pub id: Name,
    /// It rises when the module's stored data changes form.
    pub version: u32,
    /// The modules that must be installed with it.
    pub requires: Vec<Name>,
    /// What it does, in a sentence.
    pub about: String,
}

impl Info {
    /// Version 1 of a module.
    pub fn new(id: Name, requires: &[Name], about: &str) -> Self {
        Self { id, version: 1, requires: requires.into(), about: about.into() }
    }
}

/// Rules written in Rust. The value is the module's own state, which snapshots keep.
pub trait Module: Any + Default + Serialize + DeserializeOwned {
    /// What it is.
    fn info() -> Info;

    /// Says what it adds.
    fn register(to: &mut Registrar<Self>);
}

/// The means to make a module, on any thread and any number of times.
#[derive(Clone)]
pub struct Blueprint {
    pub(crate) id: Name,
    /// A script's text, which snapshots carry.
    pub(crate) source: Option<String>,
    pub(crate) make: Arc<dyn Fn() -> Result<Parts, Error> + Send + Sync>,
}

impl Blueprint {
    /// That of a module written in Rust.
    pub fn of<M: Module>() -> Self {
        let make = || {
            let mut registrar = Registrar::new(M::info());
            M::register(&mut registrar);
            Ok(registrar.parts)
        };
        Self { id: M::info().id, source: None, make: Arc::new(make) }
    }

    /// Its module's id.
    pub fn id(&self) -> Name {
        self.id
    }

    /// What its module is, which it makes to find out.
    pub fn info(&self) -> Result<Info, Error> {
        Ok((self.make)()?.info)
    }

    /// Its text, if it is a script.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// That of a script which a snapshot or a command carries.
    #[cfg(feature = "scripts")]
    pub(crate) fn from_source(id: Name, source: &str) -> Result<Self, Error> {
        Self::script(&if id == Name::NONE { "script".into() } else { format!("{id}.rhai") }, source)
    }

    #[cfg(not(feature = "scripts"))]
    pub(crate) fn from_source(id: Name, _source: &str) -> Result<Self, Error> {
        Err(Error::NoScripts(id))
    }
}

impl std::fmt::Debug for Blueprint {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.debug_struct("Blueprint").field("id", &self.id).finish_non_exhaustive()
    }
}

/// Whether a module runs, and how it has failed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Health {
    pub is_off: bool,
    pub fault_ticks: Vec<u64>,
    pub last_fault: Option<Fault>,
}

/// A module in a world.
pub(crate) struct Slot {
    pub index: usize,
    pub blueprint: Blueprint,
    pub parts: Parts,
    pub state: Box<dyn Any>,
    pub health: Health,
}

impl Slot {
    /// Runs one of its functions, unless it is off. A fault or a panic is counted, and gives `None`.
    #[inline]
    pub fn call<T>(
        &mut self,
        context: &mut Context,
        run: impl FnOnce(&Parts, &mut dyn Any, &mut Context) -> Outcome<T>,
    ) -> Option<T> {
        if self.health.is_off {
            return None;
        }
        context.caller = self.index;
        match catch_unwind(AssertUnwindSafe(|| run(&self.parts, &mut *self.state, context))) {
            Ok(Ok(made)) => return Some(made),
            Ok(Err(fault)) => self.fail(context, fault),
            Err(panic) => {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
                self.fail(context, Fault(format!("it panicked: {text}")));
            }
        }
        None
    }

    #[cold]
    fn fail(&mut self, context: &mut Context, fault: Fault) {
        let Health { is_off, fault_ticks, last_fault } = &mut self.health;
        fault_ticks.retain(|&tick| context.tick().saturating_sub(tick) < FAULT_TICKS);
        fault_ticks.push(context.tick());
        *last_fault = Some(fault);
        if fault_ticks.len() >= MOST_FAULTS {
            *is_off = true;
            context.failed.push(self.index);
        }
    }
}
