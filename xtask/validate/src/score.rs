//! The command line that every validation program takes, and the table that it prints.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

/// Where the reference data is, and where plots go.
pub struct Folders {
    /// The folder of reference CSV files.
    pub data: PathBuf,
    /// The folder for plots. It exists.
    pub plots: PathBuf,
}

impl Folders {
    /// Reads `DATA PLOTS` from the command line.
    pub fn from_args() -> Result<Self> {
        let args: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
        let Ok([data, plots]) = <[PathBuf; 2]>::try_from(args) else {
            bail!("expected two arguments: the reference data folder and a folder for plots");
        };
        std::fs::create_dir_all(&plots)?;
        Ok(Self { data, plots })
    }
}

/// Prints scores as the rows of a Markdown table, and remembers the misses.
pub struct Scorecard {
    misses: Vec<String>,
}

impl Scorecard {
    /// Prints the table's heading.
    pub fn new(title: &str) -> Self {
        println!("\n## {title}\n\n| Case | Measured | Limit | |\n|---|---|---|---|");
        Self { misses: Vec::new() }
    }

    /// Scores an error whose size may be at most `limit`.
    pub fn check(&mut self, case: &str, error: f64, limit: f64, unit: &str) {
        let met = error.abs() <= limit;
        let verdict = if met { "met" } else { "MISSED" };
        println!("| {case} | {error:.2} {unit} | {limit} {unit} | {verdict} |");
        if !met {
            self.misses.push(case.to_owned());
        }
    }

    /// Reports a figure that has no limit.
    pub fn note(&self, case: &str, value: f64, unit: &str) {
        println!("| {case} | {value:.2} {unit} | | |");
    }

    /// Fails if any limit was missed.
    pub fn finish(self) -> Result<()> {
        ensure!(self.misses.is_empty(), "missed: {}", self.misses.join("; "));
        Ok(())
    }
}
