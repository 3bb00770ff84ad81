//! The seam: `seafield` drives one end of a `sandfield` channel whose other end is a wall.
//!
//! A short burst of waves passes a gauge at mid-channel, passes it again on its way back from the
//! wall, and should then leave. Whatever passes a third time was reflected by the driven edge.

use std::f64::consts::PI;

use anyhow::Result;
use glam::Vec2;
use sandfield::{Column, Edge, Grid, Headless, Side, TICKS_PER_SECOND};
use seafield::{Bed, Degrees, Metres, Sea, SeaState, Seconds};
use validate::{Folders, Plot, Scorecard, Series};

const CELL: f64 = 48.0 / 256.0;
const CELLS: u32 = 288;
const LENGTH: f64 = CELL * CELLS as f64;
const BURST_S: f64 = 10.0;
const READING_S: f64 = 0.1;

pub fn reflection(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let mut series = Vec::new();
    for (depth, period, height) in [(1.5, 5.0, 0.05), (1.0, 5.0, 0.3), (2.5, 2.5, 0.1)] {
        let name = format!("{height} m, {period} s waves in {depth} m");
        let Run { passes, sent, readings } = run(depth, period, height)?;
        card.check(
            &format!("Reflected at the driven edge, {name}"),
            100.0 * passes[2] / passes[1],
            10.0,
            "%",
        );
        if series.is_empty() {
            card.check(
                &format!("Height that enters against height sent, {name}"),
                100.0 * (passes[0] / sent - 1.0),
                10.0,
                "%",
            );
            series.push(Series::Line(name, readings));
        }
    }
    let title = "Waves come in, return from a wall, and leave";
    Plot { title, x: "time (s)", y: "surface at mid-channel (m)", series }
        .save(&folders.plots.join("sea-edge.svg"))
}

/// Sizes are the root of the time integral of the elevation's square.
struct Run {
    passes: [f64; 3],
    sent: f64,
    readings: Vec<(f64, f64)>,
}

fn run(depth: f64, period: f64, height: f32) -> Result<Run> {
    let still = sandfield::Metres(0.0);
    let grid = Grid::new(16, CELLS, sandfield::Metres(CELL))?;
    let mut channel =
        Headless::new(grid, |_| Column::rock(sandfield::Metres(-depth)).flooded_to(still))?;
    let corner = 0.5 * grid.extent();
    let bed = Bed::from_fn(-corner, corner, Metres(1.0), |_| Metres(-depth as f32))?;
    let state = |height| SeaState::regular(Metres(height), Seconds(period), Degrees(0.0));
    let mut sea = Sea::new(bed, state(height))?;

    let crossing = LENGTH / (9.81 * depth).sqrt();
    let (mut passes, mut sent, mut readings) = ([0.0; 3], 0.0, Vec::new());
    let tick_s = 1.0 / f64::from(TICKS_PER_SECOND);
    for reading in 1..=(3.5 * crossing / READING_S) as u32 {
        for _ in 0..(READING_S / tick_s).round() as u32 {
            let time = (channel.ticks() + 1) as f64 * tick_s;
            let envelope = (PI * (time / BURST_S).min(1.0)).sin().powi(2);
            sea.cut_to(state(height * envelope as f32), Seconds(time))?;
            let mut waves = vec![0; 8];
            sea.edge(Vec2::new(-corner.x, corner.y), corner, &mut waves);
            sent += (f64::from(waves[4]) / f64::from(Sea::EDGE_UNITS_PER_METRE)).powi(2) * tick_s;
            channel.set_edge(Side::HighZ, Edge::Sea { level: still, waves })?;
            channel.edit(&[])?;
        }
        let (time, elevation) =
            (f64::from(reading) * READING_S, channel.probe(Vec2::ZERO)?.surface().0);
        passes[((time / crossing - 0.45).max(0.0) as usize).min(2)] +=
            elevation * elevation * READING_S;
        readings.push((time, elevation));
    }
    Ok(Run { passes: passes.map(f64::sqrt), sent: sent.sqrt(), readings })
}
