//! Wave gauges. They read only the surface's height, as those in a flume do.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{DVec2, Vec2};
use seafield::{Sea, Seconds};

const SAMPLES: u32 = 360;

/// The height at `point` through one period.
fn record(sea: &mut Sea, point: Vec2) -> Result<Vec<f64>> {
    let period = sea.state().swell.period.0;
    let sample = |sample| {
        sea.set_time(Seconds(period * f64::from(sample) / f64::from(SAMPLES)))?;
        Ok(f64::from(sea.surface(point).height.0))
    };
    (0..SAMPLES).map(sample).collect()
}

/// From trough to crest.
pub fn wave_height(sea: &mut Sea, point: Vec2) -> Result<f64> {
    let heights = record(sea, point)?;
    let (low, high) = heights.iter().fold((f64::MAX, f64::MIN), |(l, h), &v| (l.min(v), h.max(v)));
    Ok(high - low)
}

/// The gradient of the phase, from the delays between gauges `reach` either side of `point`.
pub fn wavevector(sea: &mut Sea, point: Vec2, reach: f32) -> Result<DVec2> {
    let mut phasor = |point| -> Result<DVec2> {
        let turn = |sample| DVec2::from_angle(TAU * f64::from(sample) / f64::from(SAMPLES));
        Ok((0..).zip(record(sea, point)?).map(|(sample, height)| turn(sample) * height).sum())
    };
    let mut along = |axis: Vec2| -> Result<f64> {
        let delay = phasor(point - axis * reach)?.angle_to(phasor(point + axis * reach)?);
        Ok(delay / f64::from(2.0 * reach))
    };
    Ok(DVec2::new(along(Vec2::X)?, along(Vec2::Y)?))
}
