//! Line and dot plots, as SVG.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

const INKS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(60, 60, 60),
];

/// One named run of points. Points with a NaN are left out.
pub enum Series {
    /// Joined by a line.
    Line(String, Vec<(f64, f64)>),
    /// Drawn as dots.
    Dots(String, Vec<(f64, f64)>),
}

impl Series {
    fn name(&self) -> &str {
        let (Self::Line(name, _) | Self::Dots(name, _)) = self;
        name
    }

    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        let (Self::Line(_, points) | Self::Dots(_, points)) = self;
        points.iter().copied().filter(|(x, y)| x.is_finite() && y.is_finite())
    }
}

/// A titled plot of several series.
pub struct Plot<'a> {
    /// The caption.
    pub title: &'a str,
    /// The horizontal axis, with its unit.
    pub x: &'a str,
    /// The vertical axis, with its unit.
    pub y: &'a str,
    /// What to draw.
    pub series: Vec<Series>,
}

impl Plot<'_> {
    /// Writes the plot to `path`.
    pub fn save(&self, path: &Path) -> Result<()> {
        let area = SVGBackend::new(path, (720, 400)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(self.title, ("sans-serif", 20))
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(self.range(|p| p.0), self.range(|p| p.1))?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(("sans-serif", 14))
            .x_desc(self.x)
            .y_desc(self.y)
            .draw()?;
        for (series, &ink) in self.series.iter().zip(INKS.iter().cycle()) {
            let dot = move |at| Circle::new(at, 2, ink.filled());
            match series {
                Series::Line(..) => {
                    chart.draw_series(LineSeries::new(series.points(), ink.stroke_width(2)))?
                }
                Series::Dots(..) => chart.draw_series(series.points().map(dot))?,
            }
            .label(series.name())
            .legend(move |(x, y)| Circle::new((x + 10, y), 4, ink.filled()));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font(("sans-serif", 14))
            .background_style(WHITE.mix(0.8))
            .draw()?;
        Ok(area.present()?)
    }

    fn range(&self, axis: fn((f64, f64)) -> f64) -> Range<f64> {
        let values = self.series.iter().flat_map(Series::points).map(axis);
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(l, h), v| (l.min(v), h.max(v)));
        let margin = ((high - low) * 0.04).max(1e-9);
        low - margin..high + margin
    }
}
