//! The steps of a Living Shore.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use glam::Vec2;
use shorelife::script::SHIPPED;
use shorelife::watcher::{Adoption, Design, Prank, Wish};
use shorelife::words::GLIM;
use shorelife::{Blueprint, Climate, Command, Id, Name, World};

use super::fields::{Read, Table, Value};
use super::read::ON_THE_BEACH;
use super::{MOST_LIVED, Step};
use crate::camera::Orbit;
use crate::life::to_paces;

pub const ACTIONS: [&str; 9] =
    ["live", "treat", "poke", "adopt", "release", "prank", "design", "set", "install"];

const PRANKS: [(&str, Prank); 5] = [
    ("dance", Prank::Dance),
    ("float", Prank::Float),
    ("boo", Prank::Boo),
    ("puff", Prank::Puff),
    ("dye", Prank::Dye),
];

/// What a script does as the watcher. It names a glim by a point near it, in paces.
#[derive(Clone, Debug, PartialEq)]
pub enum WatchStep {
    /// Gives a command that names no glim.
    Give(Command),
    /// Pokes the nearest glim.
    Poke(Vec2),
    /// Adopts the nearest that has not been, under a name.
    Adopt(Vec2, String),
    /// Lets go of the one that was given a name.
    Release(String),
}

impl WatchStep {
    /// What it comes to on a shore: nothing, if the glim that it wants is not there.
    pub(crate) fn on(&self, shore: &World) -> Option<Command> {
        let pets = shore.module::<Adoption>().map_or(&[][..], Adoption::pets);
        let nearest = |at: Vec2, is_wanted: &dyn Fn(Id) -> bool| {
            let (context, glims) = (shore.context(), shore.context().all(GLIM));
            let distance = |&id: &Id| context.body(id).map(|body| body.at.distance(at).to_bits());
            glims.iter().copied().filter(|&id| is_wanted(id)).min_by_key(distance)
        };
        let wish = match self {
            Self::Give(command) => return Some(command.clone()),
            Self::Poke(at) => Wish::Poke { glim: nearest(*at, &|_| true)? },
            Self::Adopt(at, name) => {
                let glim = nearest(*at, &|id| pets.iter().all(|pet| pet.glim != id))?;
                Wish::Adopt { glim, name: name.clone() }
            }
            Self::Release(name) => {
                Wish::Release { glim: pets.iter().find(|pet| pet.name == name.trim())?.glim }
            }
        };
        Some(wish.into())
    }
}

/// Reads a step whose `action` is one of [`ACTIONS`].
pub fn step(table: &Table, action: &str, value: Value, folder: &Path) -> Read<Step> {
    let has_place = matches!(action, "adopt" | "prank");
    table.allow(&format!("a `{action}` step"), &[action, "at"][..1 + usize::from(has_place)])?;
    let place = |value: Value| value.point(ON_THE_BEACH).map(to_paces);
    let at = table.read("at", place)?.unwrap_or(to_paces(Orbit::default().target));
    let give = |wish: Wish| WatchStep::Give(wish.into());
    Ok(Step::Watch(match action {
        "live" => {
            let seconds = value.number(0.0..=MOST_LIVED.as_secs_f32())?;
            return Ok(Step::Live(Duration::from_secs_f32(seconds)));
        }
        "treat" => give(Wish::Treat { at: place(value)? }),
        "poke" => WatchStep::Poke(place(value)?),
        "adopt" => WatchStep::Adopt(at, value.text()?.into()),
        "release" => WatchStep::Release(value.text()?.into()),
        "prank" => give(Wish::Prank { prank: value.choice("prank", &PRANKS)?, at }),
        "design" => give(Wish::Design(design(&value.table()?)?)),
        "install" => WatchStep::Give(install(value, folder)?),
        _ => WatchStep::Give(setting(&value.table()?)?),
    }))
}

/// `Life Span` and `life_span` are `life-span`.
fn word(text: &str, written: Value) -> Read<Name> {
    let name = text.trim().replace([' ', '_'], "-").parse();
    name.map_err(|cause: shorelife::Error| written.fault(cause.to_string()))
}

fn three<T>(value: Value, read: impl Fn(Value) -> Read<T>) -> Read<[T; 3]> {
    let items = value.list("three numbers")?.into_iter().map(read).collect::<Read<Vec<_>>>()?;
    items.try_into().map_err(|_| value.fault("this must be three numbers"))
}

fn design(table: &Table) -> Read<Design> {
    table.allow("`design`", &["name", "colour", "form", "home", "steps"])?;
    let byte = |value: Value| Ok(value.whole(0..=u8::MAX.into())? as u8);
    let climates = Climate::ALL.map(|climate| (climate.name(), climate));
    let climates = climates.each_ref().map(|(name, climate)| (name.as_str(), *climate));
    let steps = |value: Value| {
        let step = |steps: Value| Ok((word(steps.key(), steps)?, byte(steps)?));
        value.table()?.values().map(step).collect::<Read<BTreeMap<_, _>>>()
    };
    let colour = |value| three(value, |share| share.number(0.0..=1.0));
    Ok(Design {
        name: table.read("name", Value::text)?.unwrap_or("Newcomers").into(),
        colour: table.read("colour", colour)?.unwrap_or([0.3, 0.7, 0.9]),
        form: table.read("form", |value| three(value, byte))?.unwrap_or_default(),
        home: table.read("home", |value| value.choice("climate", &climates))?.unwrap_or_default(),
        steps: table.read("steps", steps)?.unwrap_or_default(),
    })
}

/// A module that comes with the game is known by its id, and a file is looked for in `folder`.
fn install(value: Value, folder: &Path) -> Read<Command> {
    let (file, id) = (value.text()?, value.name()?);
    if let Some((_, source)) = SHIPPED.iter().find(|(file, _)| *file == format!("{id}.rhai")) {
        return Ok(Command::Install { source: source.to_string() });
    }
    let opened = File::open(folder.join(file)).map_err(|cause| format!("{file}: {cause}"));
    let read = |text| Blueprint::read_script(file, text).map_err(|cause| cause.to_string());
    let module = opened.and_then(read).map_err(|cause| value.fault(cause))?;
    Ok(Command::Install { source: module.source().unwrap_or_default().into() })
}

fn setting(table: &Table) -> Read<Command> {
    table.allow("`set`", &["module", "key", "value"])?;
    let needed = |key| table.get(key).ok_or_else(|| table.fault(format!("`set` needs a `{key}`")));
    let name = |key| needed(key).and_then(|value| word(value.text()?, value));
    let value = needed("value")?;
    let number = || value.number(f32::MIN..=f32::MAX).map(Into::into);
    let value = value.flag().map(Into::into).or_else(|_| number())?;
    Ok(Command::Set { module: name("module")?, key: name("key")?, value })
}
