//! Why a call was refused.

use sandfield::OutOfRange;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(OutOfRange),
    /// One of a tick's emitters or effects is invalid.
    #[error("{list} {index}: {cause}")]
    BadSource {
        /// "emitter" or "effect".
        list: &'static str,
        /// Its place in that list.
        index: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// The air's account was named as a source or as a place to return sand to.
    #[error("the air's account holds the grains in flight, and can have no other use")]
    AirInUse,
    /// The field or the snapshot has another grid than the pool.
    #[error("this {0} has another grid than the pool")]
    OtherGrid(&'static str),
    /// A snapshot comes from a pool of another size, in which other grains would find room.
    #[error("the snapshot is of a pool of {found} grains, but this one holds {expected}")]
    OtherCapacity {
        /// The capacity of the snapshot's pool.
        found: u32,
        /// The capacity of this one.
        expected: u32,
    },
    /// Bytes are not a snapshot that this version can read.
    #[error("not a snapshot of grains: {0}")]
    BadSnapshot(&'static str),
    /// A camera's matrix has no eye.
    #[error("clip_from_world is not a finite perspective projection")]
    BadCamera,
    /// The field refused.
    #[error(transparent)]
    Field(#[from] sandfield::Error),
}

pub(crate) fn within(
    name: &'static str,
    value: impl Into<f64>,
    range: std::ops::RangeInclusive<f64>,
) -> Result<f64, Error> {
    OutOfRange::check(name, value, range).map_err(Error::OutOfRange)
}
