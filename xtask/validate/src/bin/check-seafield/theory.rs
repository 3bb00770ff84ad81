//! Small waves over straight contours, against linear theory and Snell's law.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::Vec2;
use seafield::{Bed, Degrees, Metres, Sea, SeaState, Seconds};
use validate::{Folders, Plot, Scorecard, Series, Table};

use crate::gauge;

const PERIOD: f64 = 8.0;
const DEEP_WAVELENGTH: f64 = 9.81 * PERIOD * PERIOD / TAU;
const SLOPE: f32 = 1.0 / 20.0;

/// One row of the linear-theory table.
struct Row {
    depth: f64,
    wavelength: f64,
    shoaling: f64,
}

fn rows(folders: &Folders) -> Result<Vec<Row>> {
    let table = Table::read(&folders.data, "waves_linear_theory.csv")?;
    let (depths, lengths) = (table.numbers("d_over_L0")?, table.numbers("L_over_L0")?);
    let row = |(i, shoaling): (usize, f64)| Row {
        depth: depths[i] * DEEP_WAVELENGTH,
        wavelength: lengths[i] * DEEP_WAVELENGTH,
        shoaling,
    };
    Ok(table.numbers("Ks")?.into_iter().enumerate().map(row).collect())
}

fn worst(errors: impl IntoIterator<Item = f64>) -> f64 {
    errors.into_iter().map(f64::abs).max_by(f64::total_cmp).unwrap_or(f64::NAN)
}

pub fn shoaling(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let rows = rows(folders)?;
    let relative = |depth: f64| (depth / DEEP_WAVELENGTH).log10();
    let exact =
        |value: fn(&Row) -> f64| rows.iter().map(|row| (relative(row.depth), value(row))).collect();
    let mut series = vec![
        Series::Line("L / L₀, theory".into(), exact(|row| row.wavelength / DEEP_WAVELENGTH)),
        Series::Line("H / H₀, theory".into(), exact(|row| row.shoaling)),
    ];
    // The second case has a game's cells, and a tide halfway between two charts.
    let cases = [
        ("the whole table, 5 cm cells", 0.05, 0.0, 0.0, 5e-6),
        ("2 m cells, mid-tide, from 2 m deep", 2.0, 0.25, 1.99, 0.02),
    ];
    for (name, cell, level, least_depth, height) in cases {
        let max = Vec2::new(cell, 1.05 * DEEP_WAVELENGTH as f32 / SLOPE);
        let bed =
            Bed::from_fn(Vec2::new(-cell, -10.0), max, Metres(cell), |at| Metres(-at.y * SLOPE))?;
        let state = SeaState::regular(Metres(height), Seconds(PERIOD), Degrees(0.0));
        let mut sea = Sea::new(bed, SeaState { level: Metres(level), ..state })?;
        let mut measured = Vec::new();
        for row in rows.iter().filter(|row| row.depth >= least_depth) {
            let point = Vec2::new(0.0, (row.depth as f32 - level) / SLOPE);
            let reach = (row.depth as f32).max(cell);
            let wavelength = TAU / gauge::wavevector(&mut sea, point, reach.min(20.0))?.length();
            measured.push((
                row,
                wavelength,
                gauge::wave_height(&mut sea, point)? / f64::from(height),
            ));
        }
        let lengths = worst(measured.iter().map(|(row, length, _)| length / row.wavelength - 1.0));
        let heights = worst(measured.iter().map(|(row, _, height)| height / row.shoaling - 1.0));
        card.check(&format!("Wavelength, worst of {name}"), 100.0 * lengths, 1.0, "%");
        card.check(&format!("Shoaling, worst of {name}"), 100.0 * heights, 1.0, "%");
        if least_depth == 0.0 {
            let dots = measured.iter().flat_map(|&(row, length, height)| {
                [length / DEEP_WAVELENGTH, height].map(|value| (relative(row.depth), value))
            });
            series.push(Series::Dots("seafield".into(), dots.collect()));
        }
    }
    let plot = Plot {
        title: "Dispersion and shoaling",
        x: "log₁₀ (depth / L₀)",
        y: "ratio to deep water",
        series,
    };
    plot.save(&folders.plots.join("sea-shoaling.svg"))
}

pub fn refraction(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    const HEIGHT: f32 = 0.02;
    let mut rows = rows(folders)?;
    rows.retain(|row| (1.0..=20.0).contains(&row.depth));
    let mut series = Vec::new();
    // A coast that runs across the grid shows any bias toward the grid's axes.
    let coasts = [
        ("coast along x", 0.0_f32, Vec2::new(-8.0, -20.0), Vec2::new(8.0, 1200.0), 2.0),
        (
            "coast at 30° to the grid",
            30.0,
            Vec2::new(-1000.0, -700.0),
            Vec2::new(1000.0, 1300.0),
            4.0,
        ),
    ];
    for (name, turn, min, max, cell) in coasts {
        let seaward = Vec2::from_angle(turn.to_radians()).rotate(Vec2::Y);
        // The turned coast must end inside the bed, so it belongs to an island 1.4 km long.
        let ground = |at: Vec2| {
            let beyond_end =
                if turn == 0.0 { 0.0 } else { (at.perp_dot(seaward).abs() - 700.0).max(0.0) };
            Metres(-SLOPE * (at.dot(seaward) + 4.0 * beyond_end))
        };
        let bed = Bed::from_fn(min, max, Metres(cell), ground)?;
        let (mut angles, mut heights, mut dots) = (Vec::new(), Vec::new(), Vec::new());
        let headings: &[f64] =
            if turn == 0.0 { &[-45.0, 15.0, 30.0, 60.0, 75.0] } else { &[-30.0, -15.0, 20.0] };
        for &deep_angle in headings {
            let heading = Degrees(deep_angle as f32 + turn);
            let mut sea =
                Sea::new(bed.clone(), SeaState::regular(Metres(HEIGHT), Seconds(PERIOD), heading))?;
            let mut snell = Vec::new();
            for row in rows.iter().filter(|row| row.depth as f32 >= 0.45 * cell) {
                let point = seaward * (row.depth as f32 / SLOPE);
                let wavevector = gauge::wavevector(&mut sea, point, 0.5 * cell)?;
                let angle = (-seaward.as_dvec2()).angle_to(wavevector).to_degrees();
                let exact =
                    (deep_angle.to_radians().sin() * row.wavelength / DEEP_WAVELENGTH).asin();
                let spreading = (deep_angle.to_radians().cos() / exact.cos()).sqrt();
                let height = gauge::wave_height(&mut sea, point)? / f64::from(HEIGHT);
                angles.push(angle - exact.to_degrees());
                heights.push(height / (row.shoaling * spreading) - 1.0);
                snell.push((row.depth, exact.to_degrees()));
                dots.push((row.depth, angle));
            }
            if turn == 0.0 {
                series.push(Series::Line(format!("Snell, {deep_angle}° offshore"), snell));
            }
        }
        card.check(&format!("Refracted angle, worst, {name}"), worst(angles), 1.0, "°");
        card.check(&format!("Refracted height, worst, {name}"), 100.0 * worst(heights), 1.0, "%");
        if turn == 0.0 {
            series.push(Series::Dots("seafield".into(), dots));
        }
    }
    let plot = Plot {
        title: "Refraction of an 8 s swell",
        x: "depth (m)",
        y: "angle to the shore's normal (°)",
        series,
    };
    plot.save(&folders.plots.join("sea-refraction.svg"))
}
