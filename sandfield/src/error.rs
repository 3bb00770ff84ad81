//! Why a call was refused.

use std::ops::RangeInclusive;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(OutOfRange),
    /// One of the starting columns is invalid.
    #[error("cell ({x}, {z}): {cause}")]
    BadColumn {
        /// The cell's column.
        x: u32,
        /// The cell's row.
        z: u32,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// One of a tick's edits is invalid.
    #[error("edit {index}: {cause}")]
    BadEdit {
        /// Its place in the list.
        index: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// A slice does not have one value for each cell.
    #[error("{found} values were given for {expected} cells")]
    WrongLength {
        /// The slice's length.
        found: usize,
        /// The number of cells.
        expected: usize,
    },
    /// There are more of something than one call or one field takes.
    #[error("{count} {what} are more than the limit of {limit}")]
    TooMany {
        /// What there are too many of.
        what: &'static str,
        /// How many there are.
        count: u64,
        /// How many there may be.
        limit: u64,
    },
    /// The account was not opened on this field.
    #[error("account {index} is not one of this field's {open} accounts")]
    UnknownAccount {
        /// The account's number.
        index: u32,
        /// How many accounts are open.
        open: usize,
    },
    /// An account of this name is open already.
    #[error("an account named {0:?} is open already")]
    DuplicateAccount(String),
    /// A snapshot, baseline or surface belongs to a field with another grid or step.
    #[error("this {0} was made for a field with another grid or step")]
    OtherGrid(&'static str),
    /// A patch was offered to a state that it does not start from.
    #[error("this patch starts from another state")]
    OtherState,
    /// Steps of undo were offered a field that they were not made for.
    #[error("these steps of undo belong to another field")]
    OtherField,
    /// The bytes are not a snapshot's.
    #[error("this is not a sound snapshot of sand: {0}")]
    BadSnapshot(&'static str),
    /// A read-back failed, which means that the device was lost.
    #[error("the GPU did not answer: {0}")]
    DeviceLost(String),
    /// No GPU or software adapter could be opened.
    #[error("no usable graphics adapter: {0}")]
    NoAdapter(String),
}

/// A number that is NaN or outside its range.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{name} is {value}, but must be from {min} to {max}")]
pub struct OutOfRange {
    /// What the number is, with its unit.
    pub name: &'static str,
    /// The number.
    pub value: f64,
    /// The least allowed.
    pub min: f64,
    /// The most allowed.
    pub max: f64,
}

impl OutOfRange {
    /// Gives `value` back if it is in `range`.
    pub fn check(
        name: &'static str,
        value: impl Into<f64>,
        range: RangeInclusive<f64>,
    ) -> Result<f64, Self> {
        let (value, min, max) = (value.into(), *range.start(), *range.end());
        range.contains(&value).then_some(value).ok_or(Self { name, value, min, max })
    }
}

pub(crate) fn check_range(
    name: &'static str,
    value: f64,
    min: f64,
    max: f64,
) -> Result<f64, Error> {
    OutOfRange::check(name, value, min..=max).map_err(Error::OutOfRange)
}

pub(crate) fn check_count(what: &'static str, count: usize, limit: usize) -> Result<(), Error> {
    if count <= limit {
        Ok(())
    } else {
        Err(Error::TooMany { what, count: count as u64, limit: limit as u64 })
    }
}

pub(crate) fn check_length(found: usize, expected: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::WrongLength { found, expected }) }
}
