//! What can be wrong with a caller's input.

use std::ops::RangeInclusive;

use glam::Vec3;

/// An input that the sky cannot use. Nothing has changed when one is returned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// A number is outside its range, or is not a number.
    #[error("{name} is {value}, but must be from {min} to {max}")]
    OutOfRange {
        /// The field, as Rust spells it.
        name: &'static str,
        /// Its value, or the first channel that is wrong.
        value: f32,
        /// The least value allowed.
        min: f32,
        /// The greatest value allowed.
        max: f32,
    },
    /// A direction is zero or not finite.
    #[error("{name} is {value}, which is not a direction")]
    NotADirection {
        /// The field, as Rust spells it.
        name: &'static str,
        /// Its value.
        value: Vec3,
    },
    /// A camera matrix is orthographic, singular or not finite.
    #[error("clip_from_world is not a perspective projection")]
    NotAPerspective,
}

pub(crate) fn within(
    name: &'static str,
    value: f32,
    range: RangeInclusive<f32>,
) -> Result<(), InputError> {
    let (min, max) = (*range.start(), *range.end());
    range.contains(&value).then_some(()).ok_or(InputError::OutOfRange { name, value, min, max })
}

pub(crate) fn all_within(
    name: &'static str,
    values: Vec3,
    range: RangeInclusive<f32>,
) -> Result<(), InputError> {
    values.to_array().into_iter().try_for_each(|value| within(name, value, range.clone()))
}

pub(crate) fn unit(name: &'static str, value: Vec3) -> Result<Vec3, InputError> {
    value.try_normalize().ok_or(InputError::NotADirection { name, value })
}
