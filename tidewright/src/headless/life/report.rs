//! What `tidewright life` prints, and a script says of a Living Shore.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use shorelife::trial::Difference;
use shorelife::words::{BORN, EPOCH, GLIM, NEW_SPECIES, PASSED, SPECIES_ALIVE};
use shorelife::{Fault, Name, World};

use super::TICKS_IN_HOUR;

/// How a world of glims stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// A digest of all of it.
    pub hash: String,
    seed: u64,
    /// The fifths of a second that it has lived.
    pub ticks: u64,
    /// The glims that are alive.
    pub population: u32,
    births: u64,
    /// How many are alive.
    species: u32,
    /// How many there have ever been.
    species_founded: u64,
    /// It is 1 until all have died once.
    pub epoch: u32,
    /// Of glims, by cause.
    deaths: BTreeMap<Name, u64>,
    /// The entities of each kind.
    kinds: BTreeMap<Name, u32>,
    /// How often each kind of event has happened.
    events: BTreeMap<Name, u64>,
    modules: Vec<ModuleState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) trial: Option<Difference>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct ModuleState {
    id: Name,
    version: u32,
    on: bool,
    fault: Option<Fault>,
}

impl Report {
    pub(crate) fn of(world: &World, seed: u64) -> Self {
        let census = world.census();
        let modules = world.modules().into_iter().map(|view| ModuleState {
            id: view.info.id,
            version: view.info.version,
            on: view.is_on,
            fault: view.last_fault,
        });
        Self {
            hash: format!("{:016x}", world.hash()),
            seed,
            ticks: world.ticks(),
            population: census.count(GLIM),
            births: census.times(BORN),
            species: world.context().world_stat(SPECIES_ALIVE) as u32,
            species_founded: census.times(NEW_SPECIES),
            epoch: world.context().world_stat(EPOCH) as u32,
            deaths: census.events.get(&PASSED).cloned().unwrap_or_default(),
            events: census.events.keys().map(|&kind| (kind, census.times(kind))).collect(),
            kinds: census.kinds,
            modules: modules.collect(),
            trial: None,
        }
    }
}

fn listed(counts: &BTreeMap<Name, impl fmt::Display>) -> String {
    let counts: Vec<_> = counts.iter().map(|(name, count)| format!("{name} {count}")).collect();
    if counts.is_empty() { "none".into() } else { counts.join(", ") }
}

fn failure(to: &mut fmt::Formatter, id: Name, is_on: bool, fault: &Option<Fault>) -> fmt::Result {
    let state = if is_on { "still on" } else { "switched off" };
    fault.iter().try_for_each(|fault| writeln!(to, "fault       {id}, {state}: {fault}"))
}

impl fmt::Display for Report {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        writeln!(to, "hash        {}", self.hash)?;
        writeln!(to, "hours       {:.2}", self.ticks as f64 / TICKS_IN_HOUR)?;
        writeln!(to, "epoch       {}", self.epoch)?;
        writeln!(to, "population  {}", self.population)?;
        writeln!(to, "births      {}", self.births)?;
        writeln!(to, "species     {} alive, of {}", self.species, self.species_founded)?;
        writeln!(to, "deaths      {}", listed(&self.deaths))?;
        writeln!(to, "kinds       {}", listed(&self.kinds))?;
        self.modules.iter().try_for_each(|it| failure(to, it.id, it.on, &it.fault))?;
        let Some(trial) = &self.trial else { return Ok(()) };
        let title = format!("{} for {:.2} h", trial.module, trial.ticks as f64 / TICKS_IN_HOUR);
        writeln!(to, "\n{title:32}{:>10}{:>10}", "without", "with")?;
        for change in &trial.changes {
            let [without, with] = change.shown();
            writeln!(to, "{:32}{without:>10}{with:>10}", change.what)?;
        }
        failure(to, trial.module, !trial.is_switched_off, &trial.fault)
    }
}
