//! Reads typed values out of TOML tables, remembering where each was written.

use std::ops::RangeInclusive;

use glam::{Vec2, vec2};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::spelling::{normal, suggest};

/// What is wrong with a script, and at which byte.
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

pub type Read<T> = Result<T, Fault>;

/// A value with the key that it was written under.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table whose keys are matched without regard to letter case.
pub struct Table<'a> {
    offset: usize,
    entries: Vec<(String, Value<'a>)>,
}

/// A question that offers the known name nearest to a misspelt one, or else lists them all.
fn offer<'n>(wrong: &str, known: impl Iterator<Item = &'n str> + Clone) -> String {
    suggest(wrong, known.clone())
        .unwrap_or_else(|| format!("the choices are {}", known.collect::<Vec<_>>().join(", ")))
}

impl<'a> Table<'a> {
    pub fn new(table: &'a DeTable<'a>, offset: usize) -> Self {
        let entry = |(key, value): (&'a Spanned<toml::de::DeString<'a>>, _)| {
            (normal(key.get_ref()), Value { key: key.get_ref(), value })
        };
        let mut entries: Vec<_> = table.iter().map(entry).collect();
        entries.sort_by_key(|(_, entry)| entry.value.span().start);
        Self { offset, entries }
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault { offset: self.offset, cause: cause.into() }
    }

    /// Refuses a key that is not `known`, or that is given twice in different letter case.
    pub fn allow(&self, place: &str, known: &[&str]) -> Read<()> {
        for (index, (name, entry)) in self.entries.iter().enumerate() {
            if !known.iter().any(|key| normal(key) == *name) {
                let offer = offer(name, known.iter().copied());
                return Err(entry.fault(format!("{place} has no key `{}`; {offer}", entry.key)));
            }
            if self.entries[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(entry.fault(format!("`{}` is given twice", entry.key)));
            }
        }
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        let key = normal(key);
        self.entries.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    /// Every value, in the order that they were written.
    pub fn values(&self) -> impl Iterator<Item = Value<'a>> {
        self.entries.iter().map(|&(_, value)| value)
    }

    /// Reads a key's value, if it is there.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(Value<'a>) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn number(&self, key: &str, range: RangeInclusive<f32>) -> Read<Option<f32>> {
        self.read(key, |value| value.number(range))
    }
}

impl<'a> Value<'a> {
    pub fn key(self) -> &'a str {
        self.key
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault { offset: self.value.span().start, cause: cause.into() }
    }

    fn wrong_kind(self, wanted: &str) -> Fault {
        let found = match self.value.get_ref() {
            DeValue::String(_) => "text in quotes",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date or time",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        self.fault(format!("`{}` must be {wanted}, not {found}", self.key))
    }

    fn any_number(self) -> Read<f64> {
        let parsed = match self.value.get_ref() {
            DeValue::Integer(n) => {
                i64::from_str_radix(n.as_str(), n.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(n) => n.as_str().parse().ok(),
            _ => return Err(self.wrong_kind("a number")),
        };
        parsed.ok_or_else(|| self.fault(format!("`{}` is too large a number", self.key)))
    }

    fn out_of_range<T: std::fmt::Display>(self, found: f64, range: &RangeInclusive<T>) -> Fault {
        let (key, low, high) = (self.key, range.start(), range.end());
        let found = if found.abs() < 1e15 { found.to_string() } else { format!("{found:e}") };
        self.fault(format!("`{key}` has {found}, but must be from {low} to {high}"))
    }

    pub fn number(self, range: RangeInclusive<f32>) -> Read<f32> {
        let number = self.any_number()?;
        let narrow = number as f32;
        if range.contains(&narrow) { Ok(narrow) } else { Err(self.out_of_range(number, &range)) }
    }

    pub fn whole(self, range: RangeInclusive<u32>) -> Read<u32> {
        let number = self.any_number()?;
        if !(f64::from(*range.start())..=f64::from(*range.end())).contains(&number) {
            Err(self.out_of_range(number, &range))
        } else if number.fract() != 0.0 {
            Err(self.fault(format!("`{}` has {number}, but must be a whole number", self.key)))
        } else {
            Ok(number as u32)
        }
    }

    pub fn flag(self) -> Read<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.wrong_kind("true or false"))
    }

    pub fn text(self) -> Read<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.wrong_kind("text in quotes"))
    }

    /// The name that is written, in its normal spelling.
    pub fn name(self) -> Read<String> {
        self.value.get_ref().as_str().map(normal).ok_or_else(|| self.wrong_kind("a name in quotes"))
    }

    pub fn choice<T: Copy>(self, what: &str, named: &[(&str, T)]) -> Read<T> {
        let name = self.name()?;
        let found = named.iter().find(|(known, _)| normal(known) == name);
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let offer = offer(&name, named.iter().map(|&(known, _)| known));
            self.fault(format!("there is no {what} called `{name}`; {offer}"))
        })
    }

    pub fn list(self, wanted: &str) -> Read<Vec<Self>> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.wrong_kind(wanted))?;
        Ok(items.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn table(self) -> Read<Table<'a>> {
        let table = self.value.get_ref().as_table();
        let table = table.ok_or_else(|| self.wrong_kind("a table such as { key = 1 }"))?;
        Ok(Table::new(table, self.value.span().start))
    }

    pub fn point(self, range: RangeInclusive<f32>) -> Read<Vec2> {
        match self.list("a point such as [2, -6]")?[..] {
            [x, z] => Ok(vec2(x.number(range.clone())?, z.number(range)?)),
            ref items => Err(self.fault(format!(
                "a point in `{}` is two numbers, [x, z], but this has {}",
                self.key,
                items.len()
            ))),
        }
    }

    /// A list of points, or one point with no list round it.
    pub fn points(self, range: RangeInclusive<f32>) -> Read<Vec<Vec2>> {
        let items = self.list("a list of points such as [[-2, -6], [2, -6]]")?;
        match items.first() {
            None => Err(self.fault(format!("`{}` needs at least one point", self.key))),
            Some(first) if !first.value.get_ref().is_array() => Ok(vec![self.point(range)?]),
            Some(_) => items.into_iter().map(|item| item.point(range.clone())).collect(),
        }
    }
}
