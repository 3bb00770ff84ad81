//! All that can be asked of a world from outside, as plain data.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Blueprint, Error, Fault, Name, Refusal, World};

/// Something to do between two ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Command {
    /// One that a module has registered.
    Do {
        /// Which.
        name: Name,
        /// What it takes.
        #[serde(default)]
        args: Value,
    },
    /// Changes a setting.
    Set {
        /// Whose.
        module: Name,
        /// Which.
        key: Name,
        /// A number, or true or false.
        value: Value,
    },
    /// Switches a module on or off. Its data is kept.
    Switch {
        /// Which.
        module: Name,
        /// Whether it is to run.
        is_on: bool,
    },
    /// [Installs](World::install) a script.
    Install {
        /// Its text.
        source: String,
    },
}

impl Command {
    /// A module's command, with its arguments.
    pub fn new(name: Name, args: impl Serialize) -> Self {
        Self::Do { name, args: serde_json::to_value(args).unwrap_or_default() }
    }
}

impl World {
    /// Carries out a command, now.
    pub fn command(&mut self, command: &Command) -> Result<(), Error> {
        let done = match command {
            Command::Do { name, args } => self.obey(*name, args),
            Command::Set { module, key, value } => self.change_setting(*module, *key, value),
            Command::Switch { module, is_on } => {
                self.slot_of(*module).map(|slot| self.switch(slot, *is_on))
            }
            Command::Install { source } => {
                return self.install(Blueprint::from_source(Name::NONE, source)?).map(drop);
            }
        };
        self.conclude();
        done
    }

    fn slot_of(&self, name: Name) -> Result<usize, Error> {
        let found = self.slots.iter().position(|slot| slot.parts.info.id == name);
        found.ok_or(Error::Unknown { what: "module", name })
    }

    fn obey(&mut self, name: Name, args: &Value) -> Result<(), Error> {
        let mut running = self.slots.iter_mut().filter(|slot| !slot.health.is_off);
        let found = running.find_map(|slot| {
            Some((slot.parts.commands.iter().position(|command| command.0 == name)?, slot))
        });
        let (place, slot) = found.ok_or(Error::Unknown { what: "command", name })?;
        let answer = slot.call(&mut self.context, |parts, state, context| {
            match (parts.commands[place].1)(state, context, args) {
                Err(Refusal::Failed(fault)) => Err(fault),
                answer => Ok(answer),
            }
        });
        let fault = || slot.health.last_fault.clone().unwrap_or(Fault(String::new()));
        Ok(answer.unwrap_or_else(|| Err(fault().into()))?)
    }

    fn change_setting(&mut self, module: Name, key: Name, value: &Value) -> Result<(), Error> {
        let slot = self.slot_of(module)?;
        let settings = &self.slots[slot].parts.settings;
        let place = settings.iter().position(|setting| setting.key == key);
        let place = place.ok_or(Error::Unknown { what: "setting", name: key })?;
        self.context.dials[slot].1[place].1 = settings[place].check(value)?;
        Ok(())
    }
}
