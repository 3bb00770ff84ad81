//! A script's values, to and from the world's. A creature is its id, and a place is `[x, y]`.

use glam::Vec2;
use rhai::{Dynamic, FnPtr};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::limits;
use super::sandbox::Answer;
use crate::{Id, Name};

/// Well within an `f32`, so that no snapshot comes to hold an infinity.
const LARGEST: f64 = 1e18;
const BYTES_IN_ITEM: usize = 16;

/// How many items a value holds, unless that is over `most` or it is too deep.
pub fn weight(value: &Dynamic, most: usize) -> Option<usize> {
    fn add(value: &Dynamic, depth: usize, left: &mut usize) -> Option<()> {
        let mut take = |items| left.checked_sub(items).map(|rest| *left = rest);
        if value.is_string() {
            take(value.as_immutable_string_ref().ok()?.len() / BYTES_IN_ITEM)?;
        } else if value.is_array() {
            let (items, depth) = (value.as_array_ref().ok()?, depth.checked_sub(1)?);
            take(items.len())?;
            items.iter().try_for_each(|item| add(item, depth, left))?;
        } else if value.is_map() {
            let (items, depth) = (value.as_map_ref().ok()?, depth.checked_sub(1)?);
            take(items.keys().map(|key| 1 + key.len() / BYTES_IN_ITEM).sum())?;
            items.values().try_for_each(|item| add(item, depth, left))?;
        }
        Some(())
    }
    let mut left = most;
    add(value, limits::VALUE_DEPTH, &mut left).map(|()| most - left)
}

pub fn too_many<T>(what: &str, limit: usize) -> Answer<T> {
    Err(format!("too many {what}: the limit is {limit}").into())
}

/// A number, whether it was written as `2` or as `2.0`.
pub fn number(value: &Dynamic) -> Answer<f64> {
    match value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64)) {
        Ok(number) if number.abs() <= LARGEST => Ok(number),
        Ok(number) => Err(format!("{number:e} is not a number within ±{LARGEST:e}").into()),
        Err(found) => Err(format!("a number is needed, not {found}").into()),
    }
}

pub fn amount(value: &Dynamic) -> Answer<f32> {
    number(value).map(|number| number as f32)
}

pub fn word(text: &str) -> Answer<Name> {
    text.parse().map_err(|cause: crate::Error| cause.to_string().into())
}

pub fn creature(number: i64) -> Answer<Id> {
    Id::from_bits(number as u64).ok_or_else(|| format!("{number} is not a creature").into())
}

pub fn from_creature(id: Id) -> Dynamic {
    (id.to_bits() as i64).into()
}

pub fn from_place(at: Vec2) -> Dynamic {
    Dynamic::from_array(at.to_array().map(|along| f64::from(along).into()).into())
}

/// A value as it is stored, if it has at most `most` items. A function becomes its name.
pub fn to_json(value: &Dynamic, most: usize) -> Answer<Value> {
    fn convert(value: &Dynamic) -> Answer<Value> {
        Ok(if let Ok(items) = value.as_array_ref() {
            items.iter().map(convert).collect::<Answer<_>>()?
        } else if let Ok(items) = value.as_map_ref() {
            let entries = items.iter().map(|(key, item)| Ok((key.to_string(), convert(item)?)));
            Value::Object(entries.collect::<Answer<_>>()?)
        } else if value.is_float() {
            number(value)?.into()
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            function.fn_name().into()
        } else {
            rhai::serde::from_dynamic(value)
                .map_err(|_| format!("a {} cannot be kept or sent", value.type_name()))?
        })
    }
    weight(value, most).map_or_else(|| too_many("items", most), |_| convert(value))
}

pub fn from_data(data: &impl Serialize) -> Answer<Dynamic> {
    rhai::serde::to_dynamic(data)
}

/// Reads a map of options, in which `2.0` may stand for a whole number.
pub fn read<T: DeserializeOwned>(value: impl Into<Dynamic>) -> Answer<T> {
    fn make_whole(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(make_whole),
            Value::Object(items) => items.values_mut().for_each(make_whole),
            _ if value.is_f64() => {
                let whole = value.as_f64().filter(|number| number.fract() == 0.0);
                whole.into_iter().for_each(|whole| *value = (whole as i64).into());
            }
            _ => {}
        }
    }
    let mut json = to_json(&value.into(), limits::ITEMS)?;
    make_whole(&mut json);
    serde_json::from_value(json).map_err(|cause| cause.to_string().into())
}

/// Text for people, on one line and of a bounded length.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Sentence(pub String);

impl TryFrom<String> for Sentence {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (found, limit) = (text.len(), limits::SENTENCE_BYTES);
        match found <= limit {
            true => Ok(Self(text.replace(char::is_control, " "))),
            false => Err(format!("a sentence has at most {limit} bytes, not {found}")),
        }
    }
}

/// A number from 0 to 1.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f32")]
pub struct Share(pub f32);

impl TryFrom<f32> for Share {
    type Error = String;

    fn try_from(number: f32) -> Result<Self, String> {
        let share = (0.0..=1.0).contains(&number).then_some(Self(number));
        share.ok_or_else(|| format!("a number from 0 to 1 is needed, not {number}"))
    }
}
