//! What a script may do to the world. Each is checked at once, and done when its call has ended.

use glam::Vec2;
use rhai::{Dynamic, Engine, Map};
use serde::Deserialize;
use serde_json::Value;

use super::call::{Call, Host};
use super::limits;
use super::sandbox::Answer;
use super::senses::{offer, paid, place, stat};
use super::values::{Sentence, Share, amount, creature, read, to_json, word};
use crate::words::DIED;
use crate::{Context, Event, Id, Look, Modifier, Morsel, Name};

const SIZES: [f32; 2] = [0.1, 10.0];
const MOST_MEALS: f32 = 100.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModifierOptions {
    add: Option<f32>,
    factor: Option<f32>,
    seconds: Option<f32>,
    cause: Option<Name>,
}

fn modifier(world: &Context, call: &mut Call, name: &str, options: Map) -> Answer<Modifier> {
    let ModifierOptions { add, factor, seconds, cause } = read(options)?;
    let (stat, cause) = (stat(world, name)?, cause.unwrap_or(world.module()));
    call.count_modifier(stat, cause)?;
    Ok(Modifier { stat, cause, add: add.unwrap_or(0.0), factor: factor.unwrap_or(1.0), seconds })
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct EventOptions {
    subject: Option<Id>,
    other: Option<Id>,
    third: Option<Id>,
    at: Option<Vec2>,
    label: Name,
    value: f32,
    details: Value,
    text: Sentence,
    interest: Option<Share>,
}

fn emit(world: &Context, call: &mut Call, kind: Name, options: Map) -> Answer<()> {
    options.get("details").map(|details| to_json(details, limits::CREATURE_ITEMS)).transpose()?;
    let EventOptions { subject, other, third, at, label, value, details, text, interest } =
        read(options)?;
    call.count_event(world, kind, label)?;
    let at = at.map(|at| world.inside(at));
    let event = Event { subject, other, third, at, label, value, details, ..Event::new(kind) };
    let usual = if text.0.is_empty() { 0.0 } else { 0.3 };
    call.change(move |world| world.emit(event.told(interest.map_or(usual, |it| it.0), text.0)))
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LookOptions {
    name: Sentence,
    species: Sentence,
    colour: Option<[Share; 3]>,
    size: Option<f32>,
    form: [u8; 3],
}

fn create(world: &Context, call: &mut Call, kind: Name, at: Vec2, options: Map) -> Answer<()> {
    let (LookOptions { name, species, colour, size, form }, usual) =
        (read(options)?, Look::default());
    let colour = colour.map_or(usual.colour, |shares| shares.map(|share| share.0));
    let size = size.unwrap_or(usual.size).clamp(SIZES[0], SIZES[1]);
    let look = Look { name: name.0, species: species.0, colour, size, form };
    call.create(world, move |world| world.spawn(kind, at, look))
}

fn put_food(world: &Context, call: &mut Call, food: Name, at: Vec2, meals: f32) -> Answer<()> {
    world.registry.food(food).ok_or_else(|| format!("there is no food `{food}`"))?;
    let morsel = Morsel { food, at: world.inside(at), amount: meals.clamp(0.0, MOST_MEALS) };
    call.change(move |world| world.larder.put(morsel))
}

/// Works out some values now, and holds back a change that uses them.
macro_rules! later {
    ($call:ident, $($name:ident = $value:expr),* => |$world:ident| $change:expr) => {{
        $(let $name = $value;)*
        $call.change(move |$world| _ = $change)
    }};
}

pub fn register(engine: &mut Engine, host: &Host) {
    offer!(engine, host, |world, call| {
        "set"(id: i64, name: &str, to: Dynamic) =>
            later!(call, id = creature(id)?, name = stat(world, name)?, to = amount(&to)? =>
                |world| world.set(id, name, to));
        "nudge"(id: i64, name: &str, by: Dynamic) =>
            later!(call, id = creature(id)?, name = stat(world, name)?, by = amount(&by)? =>
                |world| world.nudge(id, name, by));
        "modify"(id: i64, name: &str, options: Map) =>
            later!(call, id = creature(id)?, it = modifier(world, call, name, options)? =>
                |world| world.modify(id, it));
        "set_world"(name: &str, to: Dynamic) =>
            later!(call, name = stat(world, name)?, to = amount(&to)? =>
                |world| world.set_world(name, to));
        "modify_world"(name: &str, options: Map) =>
            later!(call, it = modifier(world, call, name, options)? =>
                |world| world.modify_world(it));

        "remember"(key: &str, value: Dynamic) =>
            call.remember(world, None, key, value).map(|all| drop(paid(&host, all)));
        "remember"(id: i64, key: &str, value: Dynamic) =>
            call.remember(world, Some(creature(id)?), key, value).map(|all| drop(paid(&host, all)));

        "startle"(id: i64) => later!(call, id = creature(id)? => |world| world.startle(id));
        "place"(id: i64, at: Dynamic) =>
            later!(call, id = creature(id)?, at = place(world, &at)? => |world| world.place(id, at));
        "remove"(id: i64) => later!(call, id = creature(id)? => |world| world.remove(id));
        "kill"(id: i64, cause: &str) => {
            call.count_event(world, DIED, word(cause)?)?;
            later!(call, id = creature(id)?, cause = word(cause)? => |world| world.kill(id, cause, None))
        };
        "create"(kind: &str, at: Dynamic, look: Map) =>
            create(world, call, word(kind)?, place(world, &at)?, look);

        "put_food"(food: &str, at: Dynamic, meals: Dynamic) =>
            put_food(world, call, word(food)?, place(world, &at)?, amount(&meals)?);
        "take_food"(at: Dynamic, most: Dynamic) => {
            let (at, most) = (place(world, &at)?, amount(&most)?.max(0.0));
            call.change(move |world| _ = world.larder.take(at, most))?;
            Ok(world.larder.get(at).map_or(0.0, |morsel| f64::from(morsel.amount.min(most))))
        };
        "raise_ground"(at: Dynamic, radius: Dynamic) => {
            call.count_raising()?;
            later!(call, at = place(world, &at)?, radius = amount(&radius)? =>
                |world| world.raise_ground(at, radius))
        };

        "emit"(kind: &str, options: Map) => emit(world, call, word(kind)?, options);
        "call_tide"() => call.change(Context::call_tide);
        "refuse"(why: &str) => {
            call.refusal = Some(Sentence::try_from(why.to_owned())?.0);
            Err::<(), _>(why.into())
        };
    });
}
