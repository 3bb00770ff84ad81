//! A module's typed settings.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, Name};

/// The values that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Range {
    /// Any number from the first to the second.
    Number(f32, f32),
    /// A whole one.
    Whole(i32, i32),
    /// Off or on, which reads as 0 or 1.
    Switch,
}

/// A number that a module's user may change. A change holds from the next tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// Its name within its module.
    pub key: Name,
    /// What it does, with its unit, for a form.
    pub about: String,
    /// What it may be.
    pub range: Range,
    /// What it is until it is changed.
    pub default: f32,
}

impl Setting {
    /// One that takes any number in a range.
    pub fn number(key: Name, about: &str, [least, default, most]: [f32; 3]) -> Self {
        Self { key, about: about.into(), range: Range::Number(least, most), default }
    }

    /// A value as a number, if the setting takes it.
    pub fn check(&self, value: &Value) -> Result<f32, Error> {
        let number = value.as_f64().map(|number| number as f32);
        let (taken, wanted) = match self.range {
            Range::Number(least, most) => (
                number.filter(|number| (least..=most).contains(number)),
                format!("a number from {least} to {most}"),
            ),
            Range::Whole(least, most) => (
                number.filter(|n| n.fract() == 0.0 && (least as f32..=most as f32).contains(n)),
                format!("a whole number from {least} to {most}"),
            ),
            Range::Switch => (
                value.as_bool().map(f32::from).or(number.filter(|n| [0.0, 1.0].contains(n))),
                "true or false".into(),
            ),
        };
        let found = || value.to_string().chars().take(40).collect();
        taken.ok_or_else(|| Error::BadSetting { key: self.key, wanted, found: found() })
    }
}
