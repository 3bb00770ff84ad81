//! Named numbers that one module keeps and any may read or modify.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Name, name};

/// Paces a second on level ground.
pub const SPEED: Name = name!("speed");
/// The share of that which is kept in water.
pub const SWIM: Name = name!("swim");
/// The gradient that halves it.
pub const CLIMB: Name = name!("climb");
/// The most that a creature rises in one stride. What is steeper is a wall to it.
pub const LEAP: Name = name!("leap");
/// The deepest water that a creature goes into.
pub const DEEPEST: Name = name!("deepest");
/// The shallowest, for one that cannot leave the water.
pub const SHALLOWEST: Name = name!("shallowest");
/// Paces a second up and down. A creature with any flies, and ignores the ground.
pub const FLIGHT: Name = name!("flight");
/// How far it sees.
pub const SIGHT: Name = name!("sight");
/// The ticks from one decision to the next.
pub const PONDER: Name = name!("ponder");

/// The most modifiers on one entity. The oldest gives way.
const MOST_MODIFIERS: usize = 64;

/// Where a stat appears on a [`Card`](crate::Card).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    /// Nowhere.
    Hidden,
    /// From 0, desperate, to 1, content.
    Need,
    /// A heritable leaning, from 0 to 1.
    Personality,
    /// How well a climate is borne, from 0 to 1.
    Tolerance,
    /// A level from 1 to 5. Its fraction is progress to the next.
    Skill,
    /// How well a food is known, from 0 to 1.
    Food,
    /// A rare trait, which is had at 1. It shows as a mark too.
    Trait,
    /// A state, such as `sick`, that shows from 0.5.
    Mark,
}

/// A number that every entity has, and so has the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stat {
    /// Its name.
    pub name: Name,
    /// Where it is shown.
    pub group: Group,
    /// Its value until it is set.
    pub start: f32,
    /// The least and the most that it can be.
    pub range: [f32; 2],
}

impl Stat {
    /// One from 0 to 1.
    pub const fn share(name: Name, group: Group, start: f32) -> Self {
        Self { name, group, start, range: [0.0, 1.0] }
    }

    /// A hidden one that is never below 0.
    pub const fn amount(name: Name, start: f32) -> Self {
        Self { name, group: Group::Hidden, start, range: [0.0, 1e7] }
    }

    /// A mark, which starts unshown.
    pub const fn mark(name: Name) -> Self {
        Self::share(name, Group::Mark, 0.0)
    }

    fn bounded(&self, value: f32) -> f32 {
        // Unlike `clamp`, these take a NaN to the least value, and never panic.
        value.max(self.range[0]).min(self.range[1])
    }

    /// Those that the core's minds and legs read.
    pub(crate) const CORE: [Self; 9] = [
        Self { range: [0.0, 100.0], ..Self::amount(SPEED, 1.4) },
        Self { range: [0.0, 10.0], ..Self::amount(SWIM, 0.5) },
        Self { range: [0.01, 100.0], ..Self::amount(CLIMB, 1.0) },
        Self::amount(LEAP, 1e7),
        Self::amount(DEEPEST, 0.5),
        Self::amount(SHALLOWEST, 0.0),
        Self { range: [0.0, 100.0], ..Self::amount(FLIGHT, 0.0) },
        Self { range: [0.0, 32.0], ..Self::amount(SIGHT, 9.0) },
        Self { range: [1.0, 600.0], ..Self::amount(PONDER, 8.0) },
    ];
}

/// A change to a stat, which becomes its base plus every `add`, times every `factor`.
///
/// It replaces the same module's modifier of the same stat and cause, and ends if that module is
/// switched off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifier {
    /// What it changes.
    pub stat: Name,
    /// Why.
    pub cause: Name,
    /// What it adds.
    pub add: f32,
    /// What it multiplies by.
    pub factor: f32,
    /// How long it lasts, if it ends.
    pub seconds: Option<f32>,
}

impl Modifier {
    /// One that adds. Adding 0 removes it.
    pub const fn add(stat: Name, cause: Name, add: f32) -> Self {
        Self { stat, cause, add, factor: 1.0, seconds: None }
    }

    /// One that multiplies. A factor of 1 removes it.
    pub const fn times(stat: Name, cause: Name, factor: f32) -> Self {
        Self { stat, cause, add: 0.0, factor, seconds: None }
    }

    /// The same, for a time.
    pub const fn lasting(self, seconds: f32) -> Self {
        Self { seconds: Some(seconds), ..self }
    }
}

/// Every stat that the world has ever had, in the order that sheets keep them.
#[derive(Clone, Default)]
pub(crate) struct Columns {
    pub stats: Vec<Stat>,
    places: FxHashMap<Name, usize>,
}

impl Columns {
    pub fn declare(&mut self, stat: Stat) {
        let place = *self.places.entry(stat.name).or_insert(self.stats.len());
        self.stats.resize(self.stats.len().max(place + 1), stat);
        self.stats[place] = stat;
    }

    #[inline]
    pub fn of(&self, name: Name) -> Option<usize> {
        self.places.get(&name).copied()
    }

    /// A stat that nobody has registered reads as 0.
    #[inline]
    pub fn read(&self, values: &[f32], name: Name) -> f32 {
        self.of(name).map_or(0.0, |column| values[column])
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Applied {
    pub module: Name,
    cause: Name,
    column: usize,
    add: f32,
    factor: f32,
    pub until: Option<u64>,
}

/// One entity's stats.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sheet {
    pub bases: Vec<f32>,
    #[serde(skip)]
    pub values: Vec<f32>,
    modifiers: Vec<Applied>,
}

impl Sheet {
    /// Gives it any columns that it lacks, and works out every value.
    pub fn fitted(mut self, columns: &Columns) -> Self {
        self.bases.truncate(columns.stats.len());
        self.bases.extend(columns.stats[self.bases.len()..].iter().map(|stat| stat.start));
        self.values.clone_from(&self.bases);
        self.modifiers.retain(|modifier| modifier.column < columns.stats.len());
        (0..columns.stats.len()).for_each(|column| self.refresh(columns, column));
        self
    }

    pub fn set(&mut self, columns: &Columns, name: Name, base: impl FnOnce(f32) -> f32) {
        let Some(column) = columns.of(name) else { return };
        self.bases[column] = columns.stats[column].bounded(base(self.bases[column]));
        self.refresh(columns, column);
    }

    pub fn modify(&mut self, columns: &Columns, module: Name, modifier: Modifier, tick: u64) {
        let Modifier { stat, cause, add, factor, seconds } = modifier;
        let Some(column) = columns.of(stat) else { return };
        self.modifiers.retain(|old| (old.column, old.cause, old.module) != (column, cause, module));
        if (add, factor) != (0.0, 1.0) && add.is_finite() && factor.is_finite() {
            let until = seconds.map(|seconds| tick.saturating_add(super::ticks(seconds)));
            self.modifiers.push(Applied { module, cause, column, add, factor, until });
        }
        self.refresh(columns, column);
        if self.modifiers.len() > MOST_MODIFIERS {
            let oldest = self.modifiers.remove(0);
            self.refresh(columns, oldest.column);
        }
    }

    pub fn drop_modifiers(&mut self, columns: &Columns, has_ended: impl Fn(&Applied) -> bool) {
        while let Some(place) = self.modifiers.iter().position(&has_ended) {
            let ended = self.modifiers.remove(place);
            self.refresh(columns, ended.column);
        }
    }

    fn refresh(&mut self, columns: &Columns, column: usize) {
        let own = self.modifiers.iter().filter(|modifier| modifier.column == column);
        let (sum, factor) = own.fold((self.bases[column], 1.0), |(sum, factor), modifier| {
            (sum + modifier.add, factor * modifier.factor)
        });
        self.values[column] = columns.stats[column].bounded(sum * factor);
    }
}
