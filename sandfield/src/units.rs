//! The units of the public API, and their fixed-point forms.

use crate::error::{Error, check_range};

/// Heights are whole numbers of quanta, and this many make a metre (2^20).
pub const QUANTA_PER_METRE: i32 = 1 << 20;

/// The simulation's fixed rate. A tick is one or more equal steps: see [`Field::steps_per_tick`](crate::Field::steps_per_tick).
pub const TICKS_PER_SECOND: u32 = 60;

/// Hardpack, ground and water levels lie within this distance of zero.
pub const HEIGHT_LIMIT: Metres = Metres(128.0);

/// The integer that stands for a whole [`Fraction`].
pub(crate) const FULL: i32 = 32767;

macro_rules! units {
    ($($(#[$doc:meta])* $name:ident),+ $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
        pub struct $name(pub f64);
    )+};
}

units! {
    /// A length, height or depth.
    Metres,
    /// A speed, or a rate at which a depth changes.
    MetresPerSecond,
    /// A volume.
    CubicMetres,
    /// A flow for each metre of width, or a diffusivity.
    SquareMetresPerSecond,
    /// A duration.
    Seconds,
    /// A rate of change of a [`Fraction`].
    PerSecond,
    /// An angle.
    Degrees,
    /// A share from 0 to 1, such as moisture or packing.
    Fraction,
}

/// An exact volume: the number of 2^-20 m layers on one cell. [`Grid::volume`](crate::Grid::volume)
/// turns it into cubic metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Quanta(pub i64);

impl Quanta {
    pub(crate) fn from_words([low, high]: [u32; 2]) -> Self {
        Self((i64::from(high) << 32) | i64::from(low))
    }

    pub(crate) fn words(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> 32) as u32]
    }
}

impl std::ops::Add for Quanta {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl std::ops::Sub for Quanta {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl std::iter::Sum for Quanta {
    fn sum<I: Iterator<Item = Self>>(volumes: I) -> Self {
        volumes.fold(Self(0), |sum, volume| sum + volume)
    }
}

impl Metres {
    pub(crate) fn from_quanta(quanta: i32) -> Self {
        Self(f64::from(quanta) / f64::from(QUANTA_PER_METRE))
    }

    pub(crate) fn quanta(self) -> i32 {
        (self.0 * f64::from(QUANTA_PER_METRE)).round() as i32
    }

    pub(crate) fn within(self, name: &'static str, min: f64, max: f64) -> Result<i32, Error> {
        check_range(name, self.0, min, max).map(|_| self.quanta())
    }

    pub(crate) fn height(self, name: &'static str) -> Result<i32, Error> {
        self.within(name, -HEIGHT_LIMIT.0, HEIGHT_LIMIT.0)
    }

    pub(crate) fn depth(self, name: &'static str) -> Result<i32, Error> {
        self.within(name, 0.0, 2.0 * HEIGHT_LIMIT.0)
    }
}

impl Fraction {
    pub(crate) fn from_fixed(fixed: i32) -> Self {
        Self(f64::from(fixed) / f64::from(FULL))
    }

    pub(crate) fn fixed(self, name: &'static str) -> Result<i32, Error> {
        Ok((check_range(name, self.0, 0.0, 1.0)? * f64::from(FULL)).round() as i32)
    }
}
