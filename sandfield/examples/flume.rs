//! Runs frictionless water over a fixed bed between walls, and prints `x_m,h_m`.
//!
//! `cargo run --release -p sandfield --example flume -- IN.csv --seconds T`

#[path = "common/channel.rs"]
mod channel;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;

/// Runs frictionless water over a fixed bed between walls, and prints `x_m,h_m`.
#[derive(Parser)]
struct Args {
    /// A CSV file with columns x_m, bed_m and h_m, in 8 to 4096 evenly spaced rows. An empty depth is dry.
    input: PathBuf,
    /// How long the water runs.
    #[arg(long)]
    seconds: f64,
}

/// The columns x, bed and depth.
fn read_columns(text: &str) -> Result<[Vec<f64>; 3]> {
    // Only lines before the header are comments: a spreadsheet's #N/A must not drop its row.
    let lines = text.trim_start_matches('\u{feff}').lines();
    let comments =
        lines.clone().take_while(|line| line.starts_with('#') || line.trim().is_empty()).count();
    let table: Vec<&str> = lines.skip(comments).collect();
    let in_header =
        |&mark: &u8| table.first().is_some_and(|header| header.contains(char::from(mark)));
    let delimiter = [b';', b'\t'].into_iter().find(in_header).unwrap_or(b',');
    let table = table.join("\n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .trim(csv::Trim::All)
        .flexible(true)
        .from_reader(table.as_bytes());
    let header = reader.headers()?.clone();
    let rows = reader.records().collect::<Result<Vec<_>, _>>()?;
    let column = |name: &str| {
        let index = header.iter().position(|found| found.eq_ignore_ascii_case(name));
        let index = index.with_context(|| {
            format!("the first line must name x_m, bed_m and h_m, but has no {name}")
        })?;
        let value = |row: &csv::StringRecord| {
            let line = row.position().map_or(0, csv::Position::line) + comments as u64;
            ensure!(
                row.len() == header.len(),
                "line {line} has {} values, but the header has {}",
                row.len(),
                header.len()
            );
            match (&row[index], row[index].parse::<f64>()) {
                ("", _) if name == "h_m" => Ok(0.0),
                (_, Ok(value)) if value.is_finite() && (name != "h_m" || value >= 0.0) => Ok(value),
                (cell, _) => bail!("line {line}: {cell:?} is not a valid {name}"),
            }
        };
        rows.iter()
            .filter(|row| row.iter().any(|cell| !cell.is_empty()))
            .map(value)
            .collect::<Result<Vec<f64>>>()
    };
    Ok([column("x_m")?, column("bed_m")?, column("h_m")?])
}

fn even_spacing(x: &[f64]) -> Result<f64> {
    ensure!((8..=4096).contains(&x.len()), "there are {} rows, but must be 8 to 4096", x.len());
    let spacing = (x[x.len() - 1] - x[0]) / (x.len() - 1) as f64;
    // Loose enough for positions that were rounded when they were written.
    if let Some(pair) =
        x.windows(2).find(|pair| (pair[1] - pair[0] - spacing).abs() >= 0.25 * spacing.abs())
    {
        bail!("x_m must be evenly spaced by {spacing}, but goes from {} to {}", pair[0], pair[1]);
    }
    Ok(spacing.abs())
}

fn main() -> Result<()> {
    let Args { input, seconds } = Args::parse();
    ensure!(
        seconds.is_finite() && seconds >= 0.0,
        "--seconds is {seconds}, but must be zero or more"
    );
    let in_file = || format!("in {}", input.display());
    let [x, bed, water] = read_columns(&std::fs::read_to_string(&input).with_context(in_file)?)
        .with_context(in_file)?;
    let depths =
        channel::run_channel(even_spacing(&x).with_context(in_file)?, &bed, &water, seconds)?;

    let mut out = std::io::stdout().lock();
    writeln!(out, "x_m,h_m")?;
    for (x, depth) in x.iter().zip(depths) {
        writeln!(out, "{x},{depth:.9}")?;
    }
    Ok(())
}
