//! Solitary waves running up Synolakis's plane beach and round Briggs's conical island.

use anyhow::{Context, Result};
use sandfield::glam::{UVec2, Vec2, vec2};
use sandfield::{
    Column, Config, Edge, Grid, Headless, Material, Metres, MetresPerSecond, Seconds, Side,
    Snapshot,
};
use validate::{Folders, Plot, Scorecard, Series, Table};

const GRAVITY: f64 = 9.81;
/// The still depth that every case is scaled to, in metres.
const DEPTH: f64 = 2.0;
const BEACH_RUN: f64 = 19.85;
/// A smooth laboratory flume at that scale. Its two drags were chosen to fit Synolakis's run-ups.
const FLUME: Material = Material {
    friction: 0.002,
    form_drag: 0.0,
    viscous_drag: MetresPerSecond(0.002),
    ..Material::BEACH_SAND
};
/// Water thinner than this share of the depth is not counted as run-up.
const WET: f64 = 1e-4;

/// Lengths in depths and times in √(depth / g), as the reference files have them.
struct Basin {
    field: Headless,
    /// Each cell's highest wet surface so far.
    highest: Vec<f64>,
}

impl Basin {
    /// A solitary wave of `height` with its crest at x = `crest`, travelling toward -x over `bed`.
    fn new(
        size: UVec2,
        cell: f64,
        height: f64,
        crest: f64,
        material: Material,
        bed: impl Fn(Vec2) -> f64 + Sync,
    ) -> Result<Self> {
        let grid = Grid::new(size.x, size.y, Metres(cell * DEPTH))?;
        let config = Config { deepest_water: Metres(DEPTH * (1.5 + 6.0 * height)), ..grid.into() };
        let mut field = Headless::new(config, |point| {
            let at = point / DEPTH as f32;
            let surface =
                height / ((0.75 * height).sqrt() * (f64::from(at.x) - crest)).cosh().powi(2);
            let velocity = vec2((-surface * (GRAVITY * DEPTH).sqrt()) as f32, 0.0);
            Column {
                velocity,
                ..Column::rock(Metres(bed(at) * DEPTH)).flooded_to(Metres(surface * DEPTH))
            }
        })?;
        field.set_material(material)?;
        field.set_edge(Side::HighX, Edge::calm_sea(Metres(0.0)))?;
        Ok(Self { field, highest: vec![f64::MIN; grid.cell_count()] })
    }

    fn run_until(&mut self, time: f64) -> Result<Snapshot> {
        let end = (time * (DEPTH / GRAVITY).sqrt() * 60.0).round() as u64;
        loop {
            let ticks = end.saturating_sub(self.field.ticks()).min(6);
            self.field.run(Seconds(ticks as f64 / 60.0))?;
            let snapshot = self.field.snapshot()?;
            for (highest, column) in self.highest.iter_mut().zip(snapshot.columns()) {
                if column.water.0 > WET * DEPTH {
                    *highest = highest.max(column.surface().0 / DEPTH);
                }
            }
            if self.field.ticks() >= end {
                return Ok(snapshot);
            }
        }
    }

    /// The highest that water has stood on land that starts dry, among the cells that `counts` accepts.
    fn runup(&self, bed: impl Fn(Vec2) -> f64 + Sync, counts: impl Fn(Vec2) -> bool) -> f64 {
        let grid = self.field.grid();
        let centres = grid.cells().map(|cell| grid.centre_of(cell) / DEPTH as f32);
        centres
            .zip(&self.highest)
            .filter(|&(at, _)| bed(at) > 0.0 && counts(at))
            .map(|(_, &highest)| highest)
            .fold(0.0, f64::max)
    }
}

/// The plane beach. `shore` is where the still shoreline lies on the grid.
struct Beach {
    basin: Basin,
    shore: f64,
    /// When the wave has run all the way up.
    spent: f64,
}

impl Beach {
    fn new(height: f64, material: Material) -> Result<Self> {
        let half_length = 20f64.sqrt().acosh() / (0.75 * height).sqrt();
        let (land, sea) = (4.0 + 50.0 * height, BEACH_RUN + 3.0 * half_length);
        // A cell's rise must be small beside the run-up.
        let cell = if height < 0.045 { 0.05 } else { 0.1 };
        let cells = ((land + sea) / cell) as u32;
        let shore = land - f64::from(cells) * cell / 2.0;
        let basin = Basin::new(
            UVec2::new(cells, 8),
            cell,
            height,
            shore + BEACH_RUN + half_length,
            material,
            |at| Self::bed(shore, at),
        )?;
        Ok(Self { basin, shore, spent: 50.0 + half_length })
    }

    fn bed(shore: f64, at: Vec2) -> f64 {
        ((shore - f64::from(at.x)) / BEACH_RUN).max(-1.0)
    }

    /// The surface at each of `x`, and the RMS error against the `expected` values that are wet.
    fn profile(
        &mut self,
        time: f64,
        x: &[f64],
        expected: &[f64],
    ) -> Result<(Vec<(f64, f64)>, f64)> {
        let snapshot = self.basin.run_until(time)?;
        let surface = |&x: &f64| {
            Ok((
                x,
                snapshot.probe(vec2(((x + self.shore) * DEPTH) as f32, 0.0))?.surface().0 / DEPTH,
            ))
        };
        let found = x.iter().map(surface).collect::<Result<Vec<_>>>()?;
        let squares: Vec<f64> = found
            .iter()
            .zip(expected)
            .map(|(a, b)| (a.1 - b).powi(2))
            .filter(|square| square.is_finite())
            .collect();
        Ok((found, (squares.iter().sum::<f64>() / squares.len() as f64).sqrt()))
    }

    fn runup(mut self) -> Result<f64> {
        self.basin.run_until(self.spent)?;
        Ok(self.basin.runup(|at| Self::bed(self.shore, at), |_| true))
    }
}

fn percent_off(found: f64, expected: f64) -> f64 {
    100.0 * (found / expected - 1.0)
}

pub fn score(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    analytic(folders, card)?;
    laboratory_profiles(folders, card)?;
    laboratory_maxima(folders, card)?;
    island(folders, card)
}

fn analytic(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let table = Table::read(&folders.data, "runup_analytic_profiles.csv")?;
    let x = table.numbers("x_over_d")?;
    let mut beach = Beach::new(0.019, FLUME.frictionless())?;
    let (mut series, mut worst) = (Vec::new(), 0f64);
    for time in (35..=70).step_by(5) {
        let exact = table.numbers(&format!("eta_over_d_t{time}"))?;
        let (found, error) = beach.profile(time.into(), &x, &exact)?;
        worst = worst.max(error);
        if time % 15 == 10 {
            series.push(Series::Line(format!("t = {time}: sandfield"), found));
            series.push(Series::Dots(
                format!("t = {time}: exact"),
                x.iter().copied().zip(exact).step_by(3).collect(),
            ));
        }
    }
    card.check(
        "Run-up of the analytic wave, H/d = 0.019",
        percent_off(beach.runup()?, 0.0909),
        5.0,
        "%",
    );
    card.note("Its worst profile, RMS", 1e3 * worst, "‰ of d");
    Plot { title: "A solitary wave on a plane beach", x: "x / d", y: "surface / d", series }
        .save(&folders.plots.join("sandfield-runup.svg"))
}

fn laboratory_profiles(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let table = Table::read(&folders.data, "runup_synolakis_lab_profiles.csv")?;
    let (heights, times) = (table.numbers("H_over_d")?, table.numbers("t_over_T")?);
    let (x, surface) = (table.numbers("x_over_d")?, table.numbers("eta_over_d")?);
    let rows: Vec<usize> = (0..x.len()).collect();
    for wave in rows.chunk_by(|&a, &b| heights[a] == heights[b]) {
        let mut beach = Beach::new(heights[wave[0]], FLUME)?;
        let mut worst = 0f64;
        for moment in wave.chunk_by(|&a, &b| times[a] == times[b]) {
            let rows = moment[0]..moment[0] + moment.len();
            worst = worst.max(beach.profile(times[moment[0]], &x[rows.clone()], &surface[rows])?.1);
        }
        card.note(
            &format!("Laboratory wave H/d = {}, worst profile, RMS", heights[wave[0]]),
            1e3 * worst,
            "‰ of d",
        );
    }
    Ok(())
}

/// Single runs scatter by about a tenth, so each wave is scored against a power law through its neighbours.
fn measured_runup(runs: &[(f64, f64)], height: f64) -> f64 {
    let near = |&&(other, _): &&(f64, f64)| {
        (other / height).ln().abs() < 0.5 && (other > 0.045) == (height > 0.045)
    };
    let logs: Vec<(f64, f64)> = runs
        .iter()
        .filter(near)
        .map(|&(other, runup)| ((other / height).ln(), runup.ln()))
        .collect();
    let mean = |value: &dyn Fn(f64, f64) -> f64| {
        logs.iter().map(|&(x, y)| value(x, y)).sum::<f64>() / logs.len() as f64
    };
    let (x, y) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope = mean(&|a, b| (a - x) * (b - y)) / mean(&|a, _| (a - x).powi(2));
    (y - slope * x).exp()
}

fn laboratory_maxima(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let table = Table::read(&folders.data, "runup_synolakis_lab_maximum.csv")?;
    let runs: Vec<(f64, f64)> =
        table.numbers("H_over_d")?.into_iter().zip(table.numbers("R_over_d")?).collect();
    let mut found = Vec::new();
    for height in [0.01, 0.0185, 0.03, 0.06, 0.1, 0.2, 0.3, 0.45] {
        let runup = Beach::new(height, FLUME)?.runup()?;
        let (kind, limit) = if height > 0.045 { ("breaking", 10.0) } else { ("unbroken", 5.0) };
        card.check(
            &format!("Laboratory run-up, {kind}, H/d = {height}"),
            percent_off(runup, measured_runup(&runs, height)),
            limit,
            "%",
        );
        found.push((height, runup));
    }
    let logs =
        |points: Vec<(f64, f64)>| points.into_iter().map(|(x, y)| (x.log10(), y.log10())).collect();
    let series = vec![
        Series::Line("sandfield".into(), logs(found)),
        Series::Dots("Synolakis 1987".into(), logs(runs)),
    ];
    Plot { title: "Greatest run-up", x: "log10 (wave height / d)", y: "log10 (run-up / d)", series }
        .save(&folders.plots.join("sandfield-runup-maximum.svg"))
}

fn island(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    const BASIN_DEPTH_CM: f64 = 32.0;
    let table = Table::read(&folders.data, "runup_conical_island_lab.csv")?;
    let measured: Vec<(f64, f64)> =
        table.numbers("angle_deg")?.into_iter().zip(table.numbers("runup_cm")?).collect();
    let centre = vec2(-10.0, 0.0);
    let bed = |at: Vec2| {
        ((360.0 / BASIN_DEPTH_CM - f64::from(at.distance(centre))) / 4.0)
            .clamp(0.0, 62.5 / BASIN_DEPTH_CM)
            - 1.0
    };
    let mut basin = Basin::new(UVec2::new(480, 400), 0.125, 0.096, 12.0, FLUME, bed)?;
    for side in Side::ALL {
        let edge = if matches!(side, Side::LowZ | Side::HighZ) {
            Edge::Wall
        } else {
            Edge::calm_sea(Metres(0.0))
        };
        basin.field.set_edge(side, edge)?;
    }
    basin.run_until(48.0)?;

    // The wave comes from +x, which the laboratory calls 270 degrees.
    let runup = |angle: f64| {
        let direction = Vec2::from_angle((angle - 270.0).to_radians() as f32);
        BASIN_DEPTH_CM
            * basin.runup(bed, |at| {
                (at - centre).dot(direction) > 0.0 && (at - centre).perp_dot(direction).abs() < 0.15
            })
    };
    let errors: Vec<(f64, f64)> = measured
        .iter()
        .map(|&(angle, height)| (angle, percent_off(runup(angle), height)))
        .collect();
    let lee = errors
        .iter()
        .find(|error| error.0 == 90.0)
        .context("the island has no gauge at 90 degrees")?;
    card.check("Conical island, run-up in the lee", lee.1, 20.0, "%");
    card.note(
        "Conical island, mean error all round",
        errors.iter().map(|error| error.1.abs()).sum::<f64>() / errors.len() as f64,
        "%",
    );
    let found =
        (0..=72).map(|step| f64::from(step) * 5.0).map(|angle| (angle, runup(angle))).collect();
    let series = vec![
        Series::Line("sandfield".into(), found),
        Series::Dots("Briggs et al. 1995".into(), measured),
    ];
    Plot {
        title: "Run-up round a conical island",
        x: "angle (270° faces the wave)",
        y: "run-up (cm)",
        series,
    }
    .save(&folders.plots.join("sandfield-island.svg"))
}
