//! What a player may choose about the picture.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Look;
use crate::camera::View;
use crate::content::Sun;

/// How the picture is made. A value outside its range counts as the nearest end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The art style.
    pub look: Look,
    /// From the top of the picture to the bottom.
    pub field_of_view_degrees: f32,
    /// The glow round bright things.
    pub bloom: f32,
    /// Film grain.
    pub grain: f32,
    /// Whether a low sun throws shafts past what stands before it.
    pub shafts: bool,
    /// Whether the sea and the sand sparkle.
    pub glitter: bool,
    /// Stills what moves only for ornament: grain, snow, and the sway of Rockpool.
    pub reduced_motion: bool,
    /// Photo mode. While it is set and nothing changes, each frame refines the last.
    #[serde(skip)]
    pub photo: Option<Photo>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            look: Look::default(),
            field_of_view_degrees: 48.0,
            bloom: 0.6,
            grain: 0.0,
            shafts: true,
            glitter: true,
            reduced_motion: false,
            photo: None,
        }
    }
}

impl Options {
    /// The fields of view allowed.
    pub const FIELD_OF_VIEW_DEGREES: RangeInclusive<f32> = 35.0..=80.0;
    /// The strengths of bloom allowed.
    pub const BLOOM: RangeInclusive<f32> = 0.0..=1.5;
    /// The strengths of grain allowed.
    pub const GRAIN: RangeInclusive<f32> = 0.0..=1.0;

    /// `view` with this field of view: what the renderer draws, and so what to pick with.
    pub fn framed(&self, mut view: View) -> View {
        let half_angle = 0.5 * self.clamped().field_of_view_degrees.to_radians();
        let zoom = 1.0 / (half_angle.tan() * view.clip_from_view.y_axis.y);
        view.clip_from_view.x_axis *= zoom;
        view.clip_from_view.y_axis *= zoom;
        view
    }

    /// These options within their ranges. What is not a number takes its default.
    pub fn clamped(&self) -> Self {
        let usual = Self::default();
        Self {
            field_of_view_degrees: within(
                self.field_of_view_degrees,
                Self::FIELD_OF_VIEW_DEGREES,
                usual.field_of_view_degrees,
            ),
            bloom: within(self.bloom, Self::BLOOM, usual.bloom),
            grain: within(self.grain, Self::GRAIN, usual.grain),
            photo: self.photo.map(Photo::clamped),
            ..*self
        }
    }
}

/// The settings of photo mode's camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Photo {
    /// Where the sun is drawn; `None` leaves it where the world has it. The world is not told.
    pub sun: Option<Sun>,
    /// Each stop doubles the light.
    pub exposure_stops: f32,
    /// The distance along the view's axis at which things are sharp.
    pub focus_m: f32,
    /// From 0, a pinhole, to 1, a lens so wide that the castle looks like a model.
    pub aperture: f32,
}

impl Default for Photo {
    fn default() -> Self {
        Self { sun: None, exposure_stops: 0.0, focus_m: 15.0, aperture: 0.0 }
    }
}

impl Photo {
    /// The sun's elevations allowed, in degrees.
    pub const ELEVATION: RangeInclusive<f32> = -20.0..=85.0;
    /// The exposures allowed.
    pub const EXPOSURE_STOPS: RangeInclusive<f32> = -2.5..=2.5;
    /// The distances of focus allowed.
    pub const FOCUS_M: RangeInclusive<f32> = 0.5..=100.0;
    /// The apertures allowed.
    pub const APERTURE: RangeInclusive<f32> = 0.0..=1.0;

    fn clamped(self) -> Self {
        let usual = Self::default();
        Self {
            sun: self.sun.map(|sun| Sun {
                elevation: within(sun.elevation, Self::ELEVATION, 45.0),
                azimuth: within(sun.azimuth % 360.0, -360.0..=360.0, 90.0),
            }),
            exposure_stops: within(self.exposure_stops, Self::EXPOSURE_STOPS, usual.exposure_stops),
            focus_m: within(self.focus_m, Self::FOCUS_M, usual.focus_m),
            aperture: within(self.aperture, Self::APERTURE, usual.aperture),
        }
    }
}

fn within(value: f32, range: RangeInclusive<f32>, usual: f32) -> f32 {
    if value.is_nan() { usual } else { value.clamp(*range.start(), *range.end()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_as_people_write_them() {
        let read: Options = toml::from_str("look = 'TinToy'\nbloom = 9\ngrain = nan").unwrap();
        let look = "tintoy".parse().unwrap();
        assert_eq!(read.clamped(), Options { look, bloom: 1.5, ..Options::default() });
        let written = toml::to_string(&read.clamped()).unwrap();
        assert_eq!(toml::from_str(&written), Ok(read.clamped()));
    }
}
