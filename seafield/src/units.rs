//! Units for the values that cross the API. Vectors are plain `glam` types, in metres.

/// A length or a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Metres(pub f32);

/// A time or a duration. Double precision keeps a clock exact for years.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Seconds(pub f64);

/// A speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct MetresPerSecond(pub f32);

/// An angle. As a heading, 0 travels toward -z and 90 toward +x.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Degrees(pub f32);

/// Acceleration due to gravity, m/s².
pub(crate) const GRAVITY: f32 = 9.81;
