//! A light meter that needs no read-back.

use std::f32::consts::PI;

use crate::atmosphere::Atmosphere;
use crate::conditions::Conditions;
use crate::error::{InputError, within};
use crate::units::elevation;

/// The factor from cd/m² to the values that shaders see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exposure {
    /// Follows the sun and the moon, so that sunlit white is about 1 and moonlit white about 0.2.
    /// It is a smooth function of [`Conditions`], with no memory, so it never lags or flickers.
    Auto {
        /// Stops brighter than that: -20 to 20.
        compensation: f32,
    },
    /// This factor, from 10⁻⁹ to 10⁴. Noon wants about 3e-5.
    Fixed(f32),
}

impl Default for Exposure {
    fn default() -> Self {
        Self::Auto { compensation: 0.0 }
    }
}

/// For an elevation in degrees, the illuminance that is shown as white, as log10 of a share of the
/// light above the air. It falls more slowly than the real light, so that dusk looks like dusk.
const METER: [(f32, f32); 16] = [
    (-24.0, -9.5),
    (-16.0, -7.05),
    (-14.0, -6.45),
    (-12.0, -5.94),
    (-10.0, -5.33),
    (-8.0, -4.52),
    (-6.0, -3.6),
    (-4.0, -2.68),
    (-2.0, -1.92),
    (0.0, -1.38),
    (2.0, -1.1),
    (5.0, -0.8),
    (10.0, -0.57),
    (20.0, -0.34),
    (40.0, -0.16),
    (70.0, -0.07),
];

/// How many times darker than sunlight moonlight is shown.
const MOON_DIMMING: f32 = 3.0;

/// The illuminance that is shown as white on a moonless night, in lux.
const DARKEST_WHITE: f32 = 0.06;

fn meter(degrees: f32) -> f32 {
    let next = METER.partition_point(|&(at, _)| at < degrees).clamp(1, METER.len() - 1);
    let ((x0, y0), (x1, y1)) = (METER[next - 1], METER[next]);
    10f32.powf(y0 + (y1 - y0) * ((degrees - x0) / (x1 - x0)).min(1.0))
}

/// The illuminance in lux that automatic exposure shows as white.
pub(crate) fn metered_white(atmosphere: &Atmosphere, conditions: &Conditions) -> f32 {
    let sun = atmosphere.sunlight.luminous() * meter(elevation(conditions.sun).0);
    let moon =
        conditions.moon.map(|moon| moon.light().luminous() * meter(elevation(moon.direction).0));
    sun + MOON_DIMMING * moon.unwrap_or(0.0) + DARKEST_WHITE
}

/// The graduated filter. It darkens as the light fails, so that the sky turns to night while the
/// ground stays readable.
pub(crate) struct Filter {
    /// For a dim sky. It passes 1 by day, when the sky is darker than sunlit ground.
    pub gain: f32,
    /// The share of white above which it holds the sky back further.
    pub onset: f32,
}

impl Filter {
    pub fn new(metered_white: f32) -> Self {
        let daylight = (metered_white / 1e5).min(1.0);
        Self { gain: 1.45 * daylight.powf(0.08), onset: 0.36 * daylight.powf(0.025) }
    }
}

impl Exposure {
    pub(crate) fn validate(self) -> Result<(), InputError> {
        match self {
            Self::Auto { compensation } => {
                within("exposure.compensation", compensation, -20.0..=20.0)
            }
            Self::Fixed(factor) => within("exposure", factor, 1e-9..=1e4),
        }
    }

    pub(crate) fn factor(self, metered_white: f32) -> f32 {
        match self {
            Self::Auto { compensation } => compensation.exp2() * PI / metered_white,
            Self::Fixed(factor) => factor,
        }
    }
}
