//! The beach as a habitat.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use shorelife::{Climate, Ground, Habitat};

use super::chart::Chart;
use super::lie::Lie;
use super::{PACE_M, TICKS_A_STEP, to_metres};
use crate::clock::TICK_RATE;
use crate::content::{BEACH_SIDE_M, Beach, LivingTide, Sun};

/// How far ahead glims see the tide coming.
pub(crate) const WARNING_TICKS: u32 = 20 * TICK_RATE;
/// The steady day that passes while no sand is simulated.
pub(super) const DAY_TICKS: u32 = 2 * LivingTide::TICKS;
/// How far above the sea's level its waves run.
const RUN_UP_M: f32 = 0.2;

/// The sea and the sun on one of life's steps.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Outlook {
    pub beach: Beach,
    /// Only a Living Shore has one.
    pub tide: Option<LivingTide>,
    pub level_m: f32,
    /// The highest that the sea will be within [`WARNING_TICKS`].
    pub coming_m: f32,
    pub hour: f32,
    /// Whether the water is simulated and read back, rather than worked out from the tide.
    pub is_real: bool,
}

impl Outlook {
    /// So many ticks of the tide and of the day later, with no sand simulated.
    pub(super) fn later(self, tide_ticks: u64, day_ticks: u64) -> Self {
        let Some(tide) = self.tide.map(|tide| tide.after(tide_ticks)) else { return self };
        let days = (day_ticks % u64::from(DAY_TICKS)) as f32 / DAY_TICKS as f32;
        Self {
            tide: Some(tide),
            level_m: tide.sea(self.beach).level_m,
            coming_m: tide.highest_m(self.beach, WARNING_TICKS),
            hour: (self.hour + 24.0 * days) % 24.0,
            is_real: false,
            ..self
        }
    }
}

/// Left alone, as in a module's trial, it goes on with tides and days of its own.
#[derive(Clone)]
pub(super) struct Strand {
    chart: Arc<Chart>,
    /// Crabs and gulls do without it.
    lie: Option<Arc<Lie>>,
    /// What it was last told, and for which of the shore's ticks.
    told: (Outlook, u64),
    now: Outlook,
    daylight: f32,
}

fn daylight(hour: f32) -> f32 {
    // The sun's light outlasts it by the twilight.
    ((Sun::at_hour(hour).elevation + 6.0) / 72.0).clamp(0.0, 1.0)
}

impl Strand {
    pub fn new(chart: Arc<Chart>, lie: Option<Arc<Lie>>, now: Outlook, tick: u64) -> Self {
        Self { chart, lie, told: (now, tick), now, daylight: daylight(now.hour) }
    }

    fn with_lie(&self, lie: &Lie, point: Vec2, ground_m: f32) -> Ground {
        let (plot, Outlook { level_m, coming_m, is_real, .. }) = (lie.plot(point), self.now);
        let wash_m = self.chart.wash_m(point).filter(|_| is_real);
        let surface_m = wash_m.map_or(level_m, |wash_m| wash_m.max(level_m));
        let sea_m = if plot.is_reached_by(surface_m) { surface_m - ground_m } else { 0.0 };
        let beyond_m = if is_real { level_m } else { lie.high_water_m } + 1.5 * RUN_UP_M;
        let pool_m = match plot.is_basin {
            // The last tide has filled it.
            true if !is_real && plot.sill_m < lie.high_water_m => plot.sill_m - ground_m,
            false if plot.sill_m < beyond_m => 0.0,
            _ => self.chart.water_m(point),
        };
        let reach_m = coming_m + if plot.is_basin { 0.0 } else { RUN_UP_M };
        let is_sea = sea_m > 0.0 && pool_m <= 0.0 && !plot.is_basin;
        // Shallows and pools are safe to wade in until the tide turns.
        let is_slack = coming_m <= level_m && (ground_m < level_m || plot.is_basin);
        Ground {
            height: ground_m / PACE_M,
            water: sea_m.max(pool_m).max(0.0) / PACE_M,
            fertility: plot.fertility,
            climate: Climate::Plains,
            is_sea,
            is_threatened: plot.is_reached_by(reach_m) && ground_m < reach_m && !is_slack,
        }
    }
}

impl Habitat for Strand {
    fn size(&self) -> Vec2 {
        Vec2::splat(BEACH_SIDE_M / PACE_M)
    }

    fn ground(&self, at: Vec2) -> Ground {
        let point = to_metres(at);
        let ground_m = self.chart.ground_m(point);
        if let Some(lie) = &self.lie {
            return self.with_lie(lie, point, ground_m);
        }
        let sea_m = self.chart.wash_m(point).map_or(0.0, |wash_m| wash_m - ground_m);
        let water = sea_m.max(self.chart.water_m(point)) / PACE_M;
        Ground { height: ground_m / PACE_M, water, is_sea: sea_m > 0.0, ..Ground::default() }
    }

    fn daylight(&self) -> f32 {
        self.daylight
    }

    fn fork(&self) -> Box<dyn Habitat> {
        Box::new(self.clone())
    }

    fn advance(&mut self, tick: u64) {
        let (told, told_tick) = self.told;
        if tick > told_tick {
            let ticks = (tick - told_tick) * TICKS_A_STEP;
            self.now = told.later(ticks, ticks);
            self.daylight = daylight(self.now.hour);
        }
    }
}
