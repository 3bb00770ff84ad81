//! Steep waves that shoal and break on a ramp, against laboratory measurements.

use anyhow::Result;
use glam::Vec2;
use seafield::{Bed, Degrees, Metres, Sea, SeaState, Seconds};
use validate::{Folders, Plot, Scorecard, Series, Table};

use crate::gauge;

/// A flat floor, then a ramp. Distances run shoreward from the ramp's toe.
struct Flume(Sea);

impl Flume {
    /// The wave maker is turned up until a gauge on the floor reads `height`.
    fn new(depth: f32, run_per_rise: f32, period: f64, height: f64) -> Result<Self> {
        let (min, max) = (Vec2::new(-0.05, -1.1 * depth * run_per_rise), Vec2::new(0.05, 2.0));
        let bed = Bed::from_fn(min, max, Metres(0.05), |at| {
            Metres((-at.y).max(0.0) / run_per_rise - depth)
        })?;
        let mut state = SeaState::regular(Metres(height as f32), Seconds(period), Degrees(0.0));
        let mut flume = Self(Sea::new(bed, state)?);
        for _ in 0..5 {
            state.swell.height.0 *= (height / flume.height_at(-0.5)?) as f32;
            flume.0.cut_to(state, Seconds(0.0))?;
        }
        Ok(flume)
    }

    fn height_at(&mut self, distance: f64) -> Result<f64> {
        gauge::wave_height(&mut self.0, Vec2::new(0.0, -distance as f32))
    }

    /// The root-mean-square error at the gauges, in millimetres, and both curves.
    fn compare(
        &mut self,
        name: &str,
        distances: &[f64],
        heights: &[f64],
    ) -> Result<(f64, Vec<Series>)> {
        let mut squares = 0.0;
        for (&distance, height) in distances.iter().zip(heights) {
            squares += (self.height_at(distance)? - height).powi(2);
        }
        let curve =
            (0..=110).map(|step| f64::from(step) * 0.1).map(|x| Ok((x, self.height_at(x)?)));
        let series = vec![
            Series::Line("seafield".into(), curve.collect::<Result<_>>()?),
            Series::Dots(
                name.into(),
                distances.iter().copied().zip(heights.iter().copied()).collect(),
            ),
        ];
        Ok((1e3 * (squares / heights.len() as f64).sqrt(), series))
    }
}

fn plot<'a>(title: &'a str, series: Vec<Series>) -> Plot<'a> {
    Plot { title, x: "distance from the toe (m)", y: "wave height (m)", series }
}

pub fn hansen_svendsen(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let table = Table::read(&folders.data, "waves_hansen_svendsen_plunging.csv")?;
    let mut flume = Flume::new(0.36, 34.26, 3.33, 0.040)?;
    let (error, series) = flume.compare(
        "Hansen and Svendsen 1979",
        &table.numbers("x_m")?,
        &table.numbers("H_m")?,
    )?;
    card.check("Plunging breaker (Hansen and Svendsen), RMS error of height", error, 7.0, "mm");
    plot("A plunging breaker", series).save(&folders.plots.join("sea-plunging.svg"))
}

pub fn ting_kirby(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let table = Table::read(&folders.data, "waves_ting_kirby_spilling.csv")?;
    let mut flume = Flume::new(0.4, 35.0, 2.0, 0.125)?;
    let (error, series) = flume.compare(
        "Ting and Kirby 1994",
        &table.numbers("x_from_toe_m")?,
        &table.numbers("H_m")?,
    )?;
    card.note("Spilling breaker (Ting and Kirby), RMS error of height", error, "mm");
    plot("A spilling breaker", series).save(&folders.plots.join("sea-spilling.svg"))
}
