//! What the crate refuses, and why.

use std::ops::RangeInclusive;

use glam::Vec2;

/// An input that the crate cannot use. Nothing has changed when one is returned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its documented range, or is NaN.
    #[error("{name} is {value}, but must be from {min} to {max}")]
    OutOfRange {
        /// The field or argument.
        name: &'static str,
        /// What was given.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The greatest that is allowed.
        max: f64,
    },
    /// The bed would have too many nodes.
    #[error("the bed needs {requested} nodes and the limit is {limit}; use larger cells")]
    BedTooLarge {
        /// How many nodes the area and cell size come to.
        requested: u64,
        /// [`Bed::MAX_NODES`](crate::Bed::MAX_NODES).
        limit: u64,
    },
    /// The bed's height function returned NaN or infinity.
    #[error("the bed's height at {at} is {height}")]
    BedNotFinite {
        /// Where, as (x, z).
        at: Vec2,
        /// What it returned.
        height: f32,
    },
    /// Two things that must be the same size are not.
    #[error("{name} has size {found}, but {expected} is needed")]
    SizeMismatch {
        /// The argument.
        name: &'static str,
        /// Its size.
        found: usize,
        /// The size that it must have.
        expected: usize,
    },
    /// A texture has the wrong format, usage or sample count.
    #[error("{name} must be {needed}")]
    UnsuitableTexture {
        /// The argument.
        name: &'static str,
        /// What it must be.
        needed: &'static str,
    },
}

/// Checks that `value` is in `range`.
pub(crate) fn within(
    name: &'static str,
    value: impl Into<f64>,
    range: RangeInclusive<f64>,
) -> Result<(), Error> {
    let value = value.into();
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::OutOfRange { name, value, min: *range.start(), max: *range.end() })
}
