//! Dam breaks, a lake at rest and Thacker's bowls.

use anyhow::Result;
use sandfield::glam::Vec2;
use sandfield::{Column, Config, Grid, Headless, Material, Metres, Seconds};
use validate::{Folders, Plot, Scorecard, Series, Table};

use crate::channel::run_channel;

/// The L1 error, as a percentage of the exact solution's integral.
fn l1_percent(found: &[f64], exact: &[f64]) -> f64 {
    100.0 * found.iter().zip(exact).map(|(a, b)| (a - b).abs()).sum::<f64>()
        / exact.iter().sum::<f64>()
}

fn compared(name: &str, x: &[f64], found: &[f64], exact: &[f64]) -> [Series; 2] {
    let points = |y: &[f64]| x.iter().copied().zip(y.iter().copied()).collect::<Vec<_>>();
    let sparse = points(exact).into_iter().step_by(x.len().div_ceil(70)).collect();
    [
        Series::Line(format!("{name}: sandfield"), points(found)),
        Series::Dots(format!("{name}: exact"), sparse),
    ]
}

fn depths(table: &Table) -> Result<Vec<f64>> {
    Ok(table.numbers("h_m")?.into_iter().map(|depth| depth.max(0.0)).collect())
}

pub fn score(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    dam_breaks(folders, card)?;
    lake(folders, card)?;
    rocking_plane(folders, card)?;
    radial_bowl(folders, card)
}

fn dam_breaks(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let mut series = Vec::new();
    for (name, file, downstream) in [
        ("Dry dam break", "swe_ritter_dry_dam_break.csv", 0.0),
        ("Wet dam break", "swe_stoker_wet_dam_break.csv", 0.001),
    ] {
        let table = Table::read(&folders.data, file)?;
        let (x, exact) = (table.numbers("x_m")?, depths(&table)?);
        let start: Vec<f64> = x.iter().map(|&x| if x < 5.0 { 0.005 } else { downstream }).collect();
        let found = run_channel(x[1] - x[0], &table.numbers("bed_m")?, &start, 6.0)?;
        // Still water would flatter the score, so only what has moved is counted.
        let moved = |values: &[f64]| {
            (0..x.len())
                .filter(|&i| (exact[i] - start[i]).abs() > 1e-9)
                .map(|i| values[i])
                .collect::<Vec<_>>()
        };
        card.check(
            &format!("{name}, L1 where the water has moved"),
            l1_percent(&moved(&found), &moved(&exact)),
            2.0,
            "%",
        );
        card.check(&format!("{name}, L1 over the channel"), l1_percent(&found, &exact), 2.0, "%");
        let in_mm = |depths: &[f64]| depths.iter().map(|depth| depth * 1e3).collect::<Vec<_>>();
        series.extend(compared(name, &x, &in_mm(&found), &in_mm(&exact)));
    }
    Plot { title: "Dam breaks after 6 s", x: "x (m)", y: "depth (mm)", series }
        .save(&folders.plots.join("sandfield-dam-breaks.svg"))
}

fn lake(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let table = Table::read(&folders.data, "swe_lake_at_rest_emerged_bump.csv")?;
    let (x, start) = (table.numbers("x_m")?, depths(&table)?);
    let found = run_channel(x[1] - x[0], &table.numbers("bed_m")?, &start, 100.0)?;
    let worst = found.iter().zip(&start).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    card.check("Lake at rest, greatest change in 100 s", worst * 1e6, 0.1, "µm");
    Ok(())
}

/// A time in periods and in seconds, then the positions, the bed and the depths at that time.
type Moment = (f64, f64, [Vec<f64>; 3]);

fn moments(table: &Table, position: &str) -> Result<Vec<Moment>> {
    let names: Vec<&str> = table.columns().collect();
    let (periods, seconds) = (table.numbers(names[0])?, table.numbers(names[1])?);
    let columns = [table.numbers(position)?, table.numbers("bed_m")?, depths(table)?];
    let rows: Vec<usize> = (0..periods.len()).collect();
    let moment = |rows: &[usize]| {
        (
            periods[rows[0]],
            seconds[rows[0]],
            columns.each_ref().map(|column| rows.iter().map(|&row| column[row]).collect()),
        )
    };
    Ok(rows.chunk_by(|&a, &b| periods[a] == periods[b]).map(moment).collect())
}

fn rocking_plane(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    let moments = moments(&Table::read(&folders.data, "swe_thacker_1d.csv")?, "x_m")?;
    let (_, _, [x, bed, start]) = &moments[0];
    let mut series = Vec::new();
    for (periods, seconds, [_, _, exact]) in &moments[1..] {
        let found = run_channel(x[1] - x[0], bed, start, *seconds)?;
        card.check(
            &format!("Thacker's channel, L1 after {periods} periods"),
            l1_percent(&found, exact),
            5.0,
            "%",
        );
        series.extend(compared(&format!("{periods} periods"), x, &found, exact));
    }
    Plot { title: "Thacker's rocking surface", x: "x (m)", y: "depth (m)", series }
        .save(&folders.plots.join("sandfield-thacker.svg"))
}

fn radial_bowl(folders: &Folders, card: &mut Scorecard) -> Result<()> {
    // Ten times the size, so that times are √10 as long.
    const SCALE: f64 = 10.0;
    let moments = moments(&Table::read(&folders.data, "swe_thacker_2d_radial.csv")?, "r_m")?;
    let (_, _, [radii, _, start]) = &moments[0];
    let start_depth = |r: f64| {
        let next = radii.partition_point(|&known| known < r).clamp(1, radii.len() - 1);
        let share = (r - radii[next - 1]) / (radii[next] - radii[next - 1]);
        (start[next - 1] + (start[next] - start[next - 1]) * share).max(0.0)
    };
    let grid = Grid::new(160, 160, Metres(SCALE * 4.0 / 160.0))?;
    let mut field = Headless::new(Config::from(grid), |point| {
        let r = f64::from(point.length()) / SCALE;
        Column {
            water: Metres(SCALE * start_depth(r)),
            ..Column::rock(Metres(SCALE * 0.1 * (r * r - 1.0)))
        }
    })?;
    field.set_material(Material::default().frictionless())?;
    for (periods, seconds, [radii, _, exact]) in &moments[1..] {
        let elapsed = field.ticks() as f64 / 60.0;
        field.run(Seconds(seconds * SCALE.sqrt() - elapsed))?;
        let snapshot = field.snapshot()?;
        for (name, direction) in [("an axis", Vec2::X), ("a diagonal", Vec2::ONE.normalize())] {
            let depth =
                |r: &f64| Ok(snapshot.probe(direction * (r * SCALE) as f32)?.water.0 / SCALE);
            let found = radii.iter().map(depth).collect::<Result<Vec<_>>>()?;
            card.check(
                &format!("Thacker's round bowl, L1 along {name} after {periods} periods"),
                l1_percent(&found, exact),
                5.0,
                "%",
            );
        }
    }
    Ok(())
}
