//! What a trial measures.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::words::{BORN, DIED, GLIM, PASSED};
use crate::{Census, Fault, Group, Name, World};

/// How often a trial looks at its glims.
const SAMPLES: u64 = 120;

/// How a world went without a module and with it. Each pair is in that order.
///
/// The two forks have different luck from the module's first throw of the dice, so a small
/// difference may be chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// The module that was tried.
    pub module: Name,
    /// For how long.
    pub ticks: u64,
    /// The number of glims, from the first tick to the last in even steps.
    pub population: Vec<[u32; 2]>,
    /// The glims, their births, deaths and needs, and whatever happened on one side alone.
    pub changes: Vec<Change>,
    /// How the module last failed, if it did.
    pub fault: Option<Fault>,
    /// Whether it failed often enough to be switched off.
    pub is_switched_off: bool,
}

/// One figure of a [`Difference`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// What it is, in a few words.
    pub what: String,
    /// Without the module.
    pub without: f64,
    /// With it.
    pub with: f64,
    /// Whether it is a mean from 0 to 1, and not a count.
    pub is_share: bool,
}

/// In the order in which they are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Measure {
    Glims,
    Births,
    Deaths(Name),
    Marked(Name),
    Doing(Name),
    Need(Name),
    Others(Name),
    Events(Name),
}

impl Measure {
    fn change(self, [without, with]: [f64; 2]) -> Option<Change> {
        use Measure::*;
        // There are dozens of these, which matter only when the module brings or ends them.
        let is_one_sided = (without == 0.0) != (with == 0.0);
        let (what, is_share, is_listed) = match self {
            Glims => ("glims at the end".into(), false, true),
            Births => ("births".into(), false, true),
            Deaths(cause) => (format!("deaths by {cause}"), false, without + with > 0.0),
            Marked(mark) => (format!("glims marked {mark}"), true, is_one_sided),
            Doing(action) => (format!("time spent on {action}"), true, is_one_sided),
            Need(need) => (format!("mean {need}"), true, true),
            Others(kind) => (format!("{kind} count"), false, without != with),
            Events(kind) => (format!("{kind} events"), false, is_one_sided),
        };
        is_listed.then_some(Change { what, without, with, is_share })
    }
}

/// One fork, and what has been seen of it.
pub struct Watch {
    world: World,
    before: Census,
    ticks: u64,
    population: Vec<u32>,
    /// Over every glim in every sample.
    sums: BTreeMap<Measure, f64>,
}

impl Watch {
    pub fn new(world: World, ticks: u64) -> Self {
        let (population, sums) = Default::default();
        let mut watch = Self { before: world.census(), world, ticks, population, sums };
        watch.sample();
        watch
    }

    pub fn tick(&mut self) {
        self.world.tick();
        let step = |ticks: u64| ticks * SAMPLES / self.ticks;
        let run = self.world.ticks() - self.before.tick;
        if step(run) != step(run - 1) {
            self.sample();
        }
    }

    fn sample(&mut self) {
        let context = self.world.context();
        let (glims, registry) = (context.all(GLIM), context.registry());
        self.population.push(glims.len() as u32);
        for stat in &registry.stats {
            let values = glims.iter().map(|&id| f64::from(context.stat(id, stat.name)));
            let (measure, sum) = match stat.group {
                Group::Need => (Measure::Need(stat.name), values.sum()),
                Group::Mark => (Measure::Marked(stat.name), values.map(f64::round).sum::<f64>()),
                _ => continue,
            };
            *self.sums.entry(measure).or_default() += sum;
        }
        let actions = glims.iter().filter_map(|&id| Some(context.body(id)?.action));
        for action in actions.filter(|&action| action != Name::NONE) {
            *self.sums.entry(Measure::Doing(action)).or_default() += 1.0;
        }
    }

    fn figures(&self) -> BTreeMap<Measure, f64> {
        let (before, after) = (&self.before, self.world.census());
        let seen = self.population.iter().copied().map(f64::from).sum::<f64>().max(1.0);
        let mut figures: BTreeMap<_, _> =
            self.sums.iter().map(|(&measure, sum)| (measure, sum / seen)).collect();
        figures.extend([(Measure::Glims, 0.0), (Measure::Births, 0.0)]);
        for (&kind, &count) in &after.kinds {
            let measure = if kind == GLIM { Measure::Glims } else { Measure::Others(kind) };
            figures.insert(measure, count.into());
        }
        for (&kind, labels) in &after.events {
            for (&label, times) in labels {
                let measure = match kind {
                    BORN => Measure::Births,
                    PASSED => Measure::Deaths(label),
                    DIED => continue,
                    _ => Measure::Events(kind),
                };
                let since = times - before.times_with(kind, label);
                *figures.entry(measure).or_default() += since as f64;
            }
        }
        figures
    }
}

impl Difference {
    pub(super) fn between(module: Name, [without, with]: &[Watch; 2]) -> Self {
        let figures = [without.figures(), with.figures()];
        let measures: BTreeSet<_> = figures.iter().flat_map(BTreeMap::keys).collect();
        let change = |measure: &Measure| {
            measure.change(figures.each_ref().map(|side| side.get(measure).copied().unwrap_or(0.0)))
        };
        let view = with.world.modules().into_iter().find(|view| view.info.id == module);
        let population = without.population.iter().zip(&with.population);
        Self {
            module,
            ticks: with.ticks,
            population: population.map(|(&without, &with)| [without, with]).collect(),
            changes: measures.into_iter().filter_map(change).collect(),
            is_switched_off: view.as_ref().is_some_and(|view| !view.is_on),
            fault: view.and_then(|view| view.last_fault),
        }
    }
}

impl Change {
    /// Its two figures as text.
    pub fn shown(&self) -> [String; 2] {
        [self.without, self.with].map(|figure| match self.is_share {
            true => format!("{:.1}%", 100.0 * figure),
            false => figure.to_string(),
        })
    }
}
