//! Sun, rain and ground water.

use crate::error::{Error, check_range};
use crate::units::{Metres, MetresPerSecond, PerSecond};

/// Ticks between the visits of the slow processes. Moisture changes on every second visit.
pub(crate) const WEATHER_PERIOD: u64 = 4;

/// Sun, rain and ground water, the same over the whole field. The default has none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weather {
    /// The moisture that bare sand loses: 0 to 1. A hot noon in a game is about 0.0085.
    pub drying: PerSecond,
    /// How fast standing water evaporates: 0 to 0.1 m/s.
    pub evaporation: MetresPerSecond,
    /// How fast rain falls: 0 to 0.1 m/s.
    pub rain: MetresPerSecond,
    /// The level of the ground water. It dampens sand up to 0.4 m above it and seeps into pits below it.
    /// With none, water on sand soaks away wherever it is.
    pub water_table: Option<Metres>,
}

impl Weather {
    /// Checks every value against its range.
    pub fn validate(&self) -> Result<(), Error> {
        check_range("drying a second", self.drying.0, 0.0, 1.0)?;
        check_range("evaporation in metres a second", self.evaporation.0, 0.0, 0.1)?;
        check_range("rain in metres a second", self.rain.0, 0.0, 0.1)?;
        self.water_table.unwrap_or_default().height("water table in metres").map(drop)
    }
}
