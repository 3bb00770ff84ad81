//! Zero drift. The cells are read back and summed here, so the ledger does not check itself.

use glam::UVec2;

use crate::{Edit, Error, Headless, Quanta, Snapshot};

/// How a field failed a check.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// Sand or water was made or lost.
    #[error("by tick {tick}, sand has drifted by {} quanta and water by {}", sand.0, water.0)]
    Drift {
        /// The ticks that had run.
        tick: u64,
        /// The sand that was made; below zero, lost.
        sand: Quanta,
        /// The same for water.
        water: Quanta,
    },
    /// A cell holds less than no sand or water.
    #[error("at tick {tick}, cell {cell} holds less than nothing")]
    NegativeCell {
        /// The ticks that had run.
        tick: u64,
        /// The cell's column and row.
        cell: UVec2,
    },
    /// An account that is not bottomless holds less than no sand.
    #[error("at tick {tick}, the account {name:?} is overdrawn")]
    Overdrawn {
        /// The ticks that had run.
        tick: u64,
        /// The account's name.
        name: String,
    },
    /// The field refused an edit, or did not answer.
    #[error(transparent)]
    Field(#[from] Error),
}

/// The two numbers that no tick or edit may change. Take them once every account is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    /// The sand on the ground and in every account.
    pub sand: Quanta,
    /// The water that there must have been at the start, by the ledger's sources and sinks.
    pub water: Quanta,
}

impl Totals {
    /// Sums every cell on the CPU. It fails if a cell or an account holds less than nothing.
    pub fn of(snapshot: &Snapshot) -> Result<Self, Violation> {
        let (tick, ledger) = (snapshot.ticks(), snapshot.ledger());
        let mut cells = snapshot.grid().cells().zip(snapshot.columns());
        if let Some((cell, _)) = cells.find(|(_, column)| column.sand.0.min(column.water.0) < 0.0) {
            return Err(Violation::NegativeCell { tick, cell });
        }
        for (balance, words) in ledger.accounts.iter().zip(&snapshot.ledger.accounts) {
            if balance.sand.0 < 0 && words.bottomless == 0 {
                return Err(Violation::Overdrawn { tick, name: balance.name.clone() });
            }
        }
        let (sand, water) = (snapshot.ground() + ledger.held(), snapshot.water());
        Ok(Self { sand, water: water - ledger.water.net() })
    }

    /// Fails unless a later snapshot has these totals exactly.
    pub fn check(self, snapshot: &Snapshot) -> Result<(), Violation> {
        self.compare(Self::of(snapshot)?, snapshot.ticks())
    }

    fn compare(self, found: Self, tick: u64) -> Result<(), Violation> {
        let (sand, water) = (found.sand - self.sand, found.water - self.water);
        if found == self { Ok(()) } else { Err(Violation::Drift { tick, sand, water }) }
    }
}

/// Runs a tick for each list of edits, and checks the [`Totals`] after every one. At the end it
/// checks the GPU's own [census](crate::Field::census) too.
///
/// It reads the whole state back on each tick, so keep to grids of about 64² cells.
pub fn check_conservation(
    field: &mut Headless,
    ticks: impl IntoIterator<Item = impl AsRef<[Edit]>>,
) -> Result<(), Violation> {
    let start = Totals::of(&field.snapshot()?)?;
    for edits in ticks {
        field.edit(edits.as_ref())?;
        start.check(&field.snapshot()?)?;
    }
    let census = field.census()?;
    let counted = Totals { sand: census.total_sand(), water: census.original_water() };
    start.compare(counted, census.ticks)
}
