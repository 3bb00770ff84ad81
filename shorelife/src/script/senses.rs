//! What a script may ask of the world.

use glam::Vec2;
use rhai::{Array, Dynamic, Engine, Map};

use super::call::Host;
use super::limits;
use super::sandbox::Answer;
use super::values::{amount, creature, from_creature, from_data, from_place, number, weight, word};
use crate::{Body, Context, Id, Look, Name, Seen, TICK_RATE};

/// Offers scripts a function whose body has the world and the call in hand.
macro_rules! offer {
    ($engine:ident, $host:ident, |$world:pat_param, $call:pat_param| {
        $($name:literal($($argument:ident: $type:ty),*) => $body:expr;)+
    }) => {$({
        let $host = $host.clone();
        $engine.register_fn($name, move |$($argument: $type),*| {
            $host.with(|#[allow(unused)] $world, #[allow(unused)] $call| $body)
        });
    })+};
}
pub(super) use offer;

/// A creature's place, or `[x, y]`.
pub fn place(world: &Context, value: &Dynamic) -> Answer<Vec2> {
    if let Ok(id) = value.as_int() {
        return Ok(body(world, id)?.at);
    }
    match value.as_array_ref().as_ref().map(|items| &items[..]) {
        Ok([x, y]) => Ok(Vec2::new(amount(x)?, amount(y)?)),
        _ => Err(format!("a creature or [x, y] is needed, not {}", value.type_name()).into()),
    }
}

/// The name of a stat that the world has, so that a mistyped one does not pass for 0.
pub fn stat(world: &Context, text: &str) -> Answer<Name> {
    let name = word(text)?;
    world.columns.of(name).map(|_| name).ok_or_else(|| format!("there is no stat `{name}`").into())
}

fn body(world: &Context, id: i64) -> Answer<Body> {
    world.body(creature(id)?).ok_or("that creature is no longer here: ask is_alive first".into())
}

fn reach(value: &Dynamic) -> Answer<f32> {
    let (found, limit) = (amount(value)?, limits::REACH);
    let taken = (0.0..=limit).contains(&found).then_some(found);
    taken.ok_or_else(|| format!("a search reaches from 0 to {limit} paces, not {found}").into())
}

/// The others of a kind around a place or a creature.
fn around(
    host: &Host,
    world: &Context,
    centre: &Dynamic,
    radius: &Dynamic,
    kind: &str,
) -> Answer<Vec<Seen>> {
    let (kind, own) = (word(kind)?, centre.as_int().ok().and_then(|id| creature(id).ok()));
    let mut seen: Vec<_> = world.near(place(world, centre)?, reach(radius)?).collect();
    host.fuel.burn(8 + seen.len() / 2);
    seen.retain(|seen| seen.kind == kind && Some(seen.id) != own);
    Ok(seen)
}

fn nearest(mut seen: Vec<Seen>) -> Array {
    seen.sort_by_key(|seen| seen.distance.to_bits());
    seen.iter().take(limits::NEIGHBOURS).map(|seen| from_creature(seen.id)).collect()
}

fn count_marked(host: &Host, world: &Context, kind: &str, mark: &str) -> Answer<i64> {
    let (all, mark) = (world.all(word(kind)?), stat(world, mark)?);
    host.fuel.burn(all.len() / 2);
    Ok(all.iter().filter(|&&id| world.stat(id, mark) >= 0.5).count() as i64)
}

fn food_near(host: &Host, world: &Context, at: Vec2, reach: f32, food: Name) -> Answer<Dynamic> {
    host.fuel.burn((reach * reach / 8.0) as usize);
    let found = world.larder.near(at, reach).filter(|it| it.food == food && it.amount > 0.0);
    let nearest = found.min_by_key(|morsel| morsel.at.distance_squared(at).to_bits());
    from_data(&nearest.filter(|morsel| morsel.at.distance(at) <= reach))
}

/// Pays for a value by its size.
pub fn paid(host: &Host, value: Dynamic) -> Dynamic {
    host.fuel.burn(weight(&value, usize::MAX).unwrap_or_default());
    value
}

fn species(world: &Context, id: Id) -> String {
    world.get::<Look>(id).map(|look| look.species.clone()).unwrap_or_default()
}

fn ground(world: &Context, at: Vec2) -> Answer<Map> {
    let ground = world.ground(at);
    let mut map: Map = from_data(&ground)?.try_cast().unwrap_or_default();
    map.insert("is_safe".into(), ground.is_safe().into());
    Ok(map)
}

pub fn register(engine: &mut Engine, host: &Host) {
    offer!(engine, host, |world, call| {
        "tick"() => Ok(world.tick() as i64);
        "seconds"() => Ok(world.tick() as f64 / f64::from(TICK_RATE));
        "daylight"() => Ok(f64::from(world.daylight()));
        "size"() => Ok(from_place(world.size()));
        "setting"(key: &str) => host.setting(world, word(key)?);
        "has_stat"(name: &str) => Ok(stat(world, name).is_ok());
        "stat"(name: &str) => Ok(f64::from(world.world_stat(stat(world, name)?)));
        "ground"(at: Dynamic) => ground(world, place(world, &at)?);
        "distance"(a: Dynamic, b: Dynamic) =>
            Ok(f64::from(place(world, &a)?.distance(place(world, &b)?)));
        "recall"(key: &str) => Ok(paid(&host, call.recall(world, None, key)?));

        "count"(kind: &str) => Ok(world.all(word(kind)?).len() as i64);
        "count"(kind: &str, mark: &str) => count_marked(&host, world, kind, mark);
        "near"(centre: Dynamic, radius: Dynamic, kind: &str) =>
            Ok(nearest(around(&host, world, &centre, &radius, kind)?));
        "crowd"(centre: Dynamic, radius: Dynamic, kind: &str) =>
            Ok(around(&host, world, &centre, &radius, kind)?.len() as i64);
        "food_near"(at: Dynamic, radius: Dynamic, food: &str) =>
            food_near(&host, world, place(world, &at)?, reach(&radius)?, word(food)?);

        "get$is_alive"(id: i64) => Ok(creature(id).is_ok_and(|id| world.is_alive(id)));
        "get$at"(id: i64) => Ok(from_place(body(world, id)?.at));
        "get$kind"(id: i64) => Ok(body(world, id)?.kind.to_string());
        "get$action"(id: i64) => Ok(body(world, id)?.action.to_string());
        "get$has_arrived"(id: i64) => Ok(body(world, id)?.has_arrived);
        "get$name"(id: i64) => Ok(world.name(creature(id)?));
        "get$species"(id: i64) => Ok(species(world, creature(id)?));
        "stat"(id: i64, name: &str) => Ok(f64::from(world.stat(creature(id)?, stat(world, name)?)));
        "base"(id: i64, name: &str) => Ok(f64::from(world.base(creature(id)?, stat(world, name)?)));
        "has"(id: i64, mark: &str) => Ok(world.stat(creature(id)?, stat(world, mark)?) >= 0.5);
        "recall"(id: i64, key: &str) => Ok(paid(&host, call.recall(world, Some(creature(id)?), key)?));

        "random"() => Ok(f64::from(call.random.unit()));
        "random"(low: Dynamic, high: Dynamic) =>
            Ok(number(&low)? + (number(&high)? - number(&low)?) * f64::from(call.random.unit()));
        "chance"(probability: Dynamic) => Ok(call.random.chance(amount(&probability)?));
        "bell"() => Ok(f64::from(call.random.bell()));
        "pick"(items: Array) => Ok(items.get(call.random.below(items.len())).cloned().unwrap_or_default());
        "anyone"(kind: &str) =>
            Ok(call.random.pick(&world.all(word(kind)?)).map(from_creature).unwrap_or_default());
        "somewhere"(at: Dynamic, radius: Dynamic) =>
            Ok(from_place(world.inside(place(world, &at)? + amount(&radius)? * call.random.in_disc())));
    });
}
