//! What can be seen of a world from outside, as plain data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::mind::Mind;
use super::stats::Sheet;
use super::world::Tally;
use crate::{Body, Fault, Group, Id, Info, Look, Morsel, Name, Setting, World};

/// All that moves or stands, for drawing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// When.
    pub tick: u64,
    /// From 0 at night to 1 with the sun at its highest.
    pub daylight: f32,
    /// In the order of their ids.
    pub figures: Vec<Figure>,
}

impl View {
    /// One of its figures.
    pub fn figure(&self, id: Id) -> Option<&Figure> {
        self.figures.get(self.figures.binary_search_by_key(&id, |figure| figure.id).ok()?)
    }
}

/// One entity in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Which.
    pub id: Id,
    /// Its kind, place, motion and action.
    pub body: Body,
    /// As in its [`Look`].
    pub colour: [f32; 3],
    /// Likewise.
    pub size: f32,
    /// Likewise.
    pub form: [u8; 3],
    /// The marks and rare traits that it has.
    pub marks: Vec<Name>,
}

/// All that there is to tell of one entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// Which.
    pub id: Id,
    /// Its kind, place, motion and action.
    pub body: Body,
    /// Its names and looks.
    pub look: Look,
    /// Why it is doing that.
    pub thought: String,
    /// Every stat, with its group, in the order of their modules.
    pub stats: Vec<(Name, Group, f32)>,
}

impl Card {
    /// One of its stats.
    pub fn stat(&self, name: Name) -> Option<f32> {
        self.stats.iter().find(|stat| stat.0 == name).map(|stat| stat.2)
    }
}

/// A module as it stands, with all that a form needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModuleView {
    /// What it is.
    pub info: Info,
    /// Whether it runs.
    pub is_on: bool,
    /// Whether it is a script.
    pub is_script: bool,
    /// How it last failed.
    pub last_fault: Option<Fault>,
    /// Each setting, with its value.
    pub settings: Vec<(Setting, f32)>,
    /// The commands that it takes.
    pub commands: Vec<Name>,
}

/// Counts of what there is, and of all that has happened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Census {
    /// When.
    pub tick: u64,
    /// The entities of each kind.
    pub kinds: BTreeMap<Name, u32>,
    /// The events of each kind since the world began, by label.
    pub events: Tally,
}

impl Census {
    /// How many there are of a kind.
    pub fn count(&self, kind: Name) -> u32 {
        self.kinds.get(&kind).copied().unwrap_or(0)
    }

    /// How often a kind of event has happened.
    pub fn times(&self, kind: Name) -> u64 {
        self.events.get(&kind).map_or(0, |labels| labels.values().sum())
    }

    /// The same, with one label.
    pub fn times_with(&self, kind: Name, label: Name) -> u64 {
        self.events.get(&kind).and_then(|labels| labels.get(&label)).copied().unwrap_or(0)
    }
}

impl World {
    /// Every entity.
    pub fn view(&self) -> View {
        let context = &self.context;
        let marks = context
            .registry
            .stats
            .iter()
            .filter(|stat| matches!(stat.group, Group::Mark | Group::Trait));
        let marks: Vec<_> =
            marks.filter_map(|stat| Some((stat.name, context.columns.of(stat.name)?))).collect();
        let figure = |id| {
            let (look, sheet) = (context.get::<Look>(id)?, context.get::<Sheet>(id)?);
            let marks = marks.iter().filter(|mark| sheet.values[mark.1] >= 0.5).map(|mark| mark.0);
            let Look { colour, size, form, .. } = *look;
            Some(Figure { id, body: context.body(id)?, colour, size, form, marks: marks.collect() })
        };
        let mut figures: Vec<_> = context.everyone().filter_map(figure).collect();
        figures.sort_unstable_by_key(|figure| figure.id);
        View { tick: context.tick, daylight: context.daylight(), figures }
    }

    /// Every plant, shoal and treat.
    pub fn morsels(&self) -> Vec<Morsel> {
        self.context.larder.all().copied().collect()
    }

    /// One entity, if it is still here.
    pub fn card(&self, id: Id) -> Option<Card> {
        let context = &self.context;
        let thought = context.get::<Mind>(id)?.plan.as_ref().map(|plan| plan.thought.to_string());
        let stats = context.registry.stats.iter();
        Some(Card {
            id,
            body: context.body(id)?,
            look: context.get::<Look>(id)?.clone(),
            thought: thought.unwrap_or("What next?".into()),
            stats: stats.map(|stat| (stat.name, stat.group, context.stat(id, stat.name))).collect(),
        })
    }

    /// Every module, in order.
    pub fn modules(&self) -> Vec<ModuleView> {
        let views =
            self.slots.iter().zip(&self.context.dials).map(|(slot, (_, values))| ModuleView {
                info: slot.parts.info.clone(),
                is_on: !slot.health.is_off,
                is_script: slot.blueprint.source.is_some(),
                last_fault: slot.health.last_fault.clone(),
                settings: slot
                    .parts
                    .settings
                    .iter()
                    .cloned()
                    .zip(values.iter().map(|value| value.1))
                    .collect(),
                commands: slot.parts.commands.iter().map(|command| command.0).collect(),
            });
        views.collect()
    }

    /// Its counts.
    pub fn census(&self) -> Census {
        let kinds = self.context.kinds.iter().map(|(&kind, ids)| (kind, ids.len() as u32));
        Census { tick: self.ticks(), kinds: kinds.collect(), events: self.tally.clone() }
    }
}
