//! The weather on the water.

use crate::error::{Error, within};
use crate::units::{Degrees, Metres, MetresPerSecond, Seconds};

/// Everything that decides the waves, apart from the bed and the clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeaState {
    /// The height of still water, tide included: -10,000 to 10,000 m.
    pub level: Metres,
    /// The long waves, which feel the bed.
    pub swell: Swell,
    /// The wind, which raises chop and ripples.
    pub wind: Wind,
    /// The most that the whole sea slowly rises and falls about `level`: 0 to 5 m.
    pub surge: Metres,
    /// Picks the phases and the exact headings of the wave trains.
    pub seed: u32,
}

/// Long waves, as they are in deep water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swell {
    /// Root-mean-square height from trough to crest: 0 to 30 m. Significant height is 1.41 times this.
    pub height: Metres,
    /// The time between crests: 0.5 to 30 s.
    pub period: Seconds,
    /// The way that the waves travel.
    pub heading: Degrees,
    /// How far the lesser trains stray to either side of `heading`: 0 (endless crests) to 60°.
    pub spread: Degrees,
    /// How strongly waves come in sets, about eight waves apart: 0 (all alike) to 1.
    pub sets: f32,
}

/// The wind over the water.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wind {
    /// 0 to 40 m/s. Whitecaps begin at about 7.
    pub speed: MetresPerSecond,
    /// The way that it blows.
    pub heading: Degrees,
}

impl SeaState {
    /// A low swell and a light breeze. This is the default.
    pub const CALM: Self = Self {
        level: Metres(0.0),
        swell: Swell {
            height: Metres(0.3),
            period: Seconds(5.0),
            heading: Degrees(8.0),
            spread: Degrees(22.0),
            sets: 0.6,
        },
        wind: Wind { speed: MetresPerSecond(3.5), heading: Degrees(25.0) },
        surge: Metres(0.05),
        seed: 1,
    };

    /// Heavy surf and whitecaps.
    pub const STORM: Self = Self {
        swell: Swell { height: Metres(1.4), period: Seconds(6.5), ..Self::CALM.swell },
        wind: Wind { speed: MetresPerSecond(13.0), ..Self::CALM.wind },
        surge: Metres(0.2),
        ..Self::CALM
    };

    /// One regular wave train and nothing else, as in a flume.
    pub const fn regular(height: Metres, period: Seconds, heading: Degrees) -> Self {
        Self {
            swell: Swell { height, period, heading, spread: Degrees(0.0), sets: 0.0 },
            wind: Wind { speed: MetresPerSecond(0.0), heading },
            surge: Metres(0.0),
            ..Self::CALM
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        within("level", self.level.0, -1e4..=1e4)?;
        within("swell.height", self.swell.height.0, 0.0..=30.0)?;
        within("swell.period", self.swell.period.0, 0.5..=30.0)?;
        within("swell.heading", self.swell.heading.0, -720.0..=720.0)?;
        within("swell.spread", self.swell.spread.0, 0.0..=60.0)?;
        within("swell.sets", self.swell.sets, 0.0..=1.0)?;
        within("wind.speed", self.wind.speed.0, 0.0..=40.0)?;
        within("wind.heading", self.wind.heading.0, -720.0..=720.0)?;
        within("surge", self.surge.0, 0.0..=5.0)
    }
}

impl Default for SeaState {
    fn default() -> Self {
        Self::CALM
    }
}
