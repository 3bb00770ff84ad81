//! What a script leaves behind.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::LifeReport;
use crate::content::Verdict;
use crate::world::{Adornment, Ground};

/// The state at the end of a script. `--json` prints it under these names.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// A digest of the whole simulation.
    pub hash: String,
    /// The sixtieths of a second that were played.
    pub ticks: u64,
    /// Cells along a side.
    pub grid: u32,
    /// What it ran on.
    pub adapter: String,
    /// A fresh count of all the sand, less the count at the start.
    pub drift_quanta: i64,
    /// Where the sand is.
    pub sand_m3: SandAccounts,
    /// What each `probe` step found.
    pub probes: Vec<Ground>,
    /// The toys, if there are any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub toys: Vec<Adornment>,
    /// The glims, on a Living Shore.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub life: Option<LifeReport>,
    /// The score.
    pub remembrance: f32,
    /// How the last flood went.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tide: Option<Verdict>,
    /// How each flood went.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tides: Vec<Verdict>,
    /// The steps that could not be played, because the tide before them was failed, or because
    /// there was not so much to undo or redo, or because the shore refused them.
    pub skipped_steps: usize,
    /// Why the shore refused each of those.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refusals: Vec<String>,
}

/// Cubic metres of sand, by where it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SandAccounts {
    /// On the beach.
    pub ground: f64,
    /// Falling.
    pub air: f64,
    /// In the pail. A bottomless one goes below zero by what it has issued.
    pub pail: f64,
    /// In the mould.
    pub mould: f64,
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let SandAccounts { ground, air, pail, mould } = self.sand_m3;
        writeln!(
            out,
            "Played       {} ticks on {}² cells, on {}",
            self.ticks, self.grid, self.adapter
        )?;
        writeln!(out, "State hash   {}", self.hash)?;
        writeln!(
            out,
            "Sand         ground {ground:.3}, air {air:.3}, pail {pail:.3}, mould {mould:.3} m³"
        )?;
        writeln!(out, "Drift        {}", self.drift_quanta)?;
        writeln!(out, "Remembrance  {:.0}", self.remembrance)?;
        if !self.toys.is_empty() {
            let standing = self.toys.iter().filter(|toy| toy.standing).count();
            writeln!(out, "Toys         {standing} of {} standing", self.toys.len())?;
        }
        for Verdict { number, passed, grade, objectives, .. } in &self.tides {
            let outcome = if *passed { "passed" } else { "failed" };
            writeln!(out, "Tide {number}       {outcome} with grade {grade}")?;
            for objective in objectives {
                let outcome = if objective.met { "met" } else { "missed" };
                writeln!(out, "  {outcome:<10} {}: {}", objective.text, objective.figure)?;
            }
        }
        if self.skipped_steps > 0 {
            writeln!(
                out,
                "Skipped      {} of the steps, which could not be played",
                self.skipped_steps
            )?;
        }
        self.refusals.iter().try_for_each(|refusal| writeln!(out, "Refused      {refusal}"))?;
        for (number, Ground { ground_m, sand_m, water_m, moisture, packing }) in
            (1..).zip(&self.probes)
        {
            write!(
                out,
                "Probe {number:<6} ground {ground_m:.3}, sand {sand_m:.3}, water {water_m:.3} m; "
            )?;
            writeln!(out, "{:.0}% wet, {:.0}% packed", 100.0 * moisture, 100.0 * packing)?;
        }
        self.life.iter().try_for_each(|life| write!(out, "\nLife\n{life}"))
    }
}

pub(super) fn write_heights(
    snapshot: &sandfield::Snapshot,
    out: &mut impl Write,
) -> io::Result<()> {
    let width = snapshot.grid().size().x;
    (1..).zip(snapshot.columns()).try_for_each(|(count, column): (u32, _)| {
        write!(out, "{:.7}{}", column.ground().0, if count % width == 0 { '\n' } else { ',' })
    })
}
