//! The accounts and the water's books, as read back from the GPU.

use bytemuck::{Pod, Zeroable};

use crate::account::{AccountId, AccountWords, MOST_ACCOUNTS};
use crate::units::{FULL, Fraction, Quanta};

/// The part of `SandBooks` that outlives a tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub(crate) struct LedgerWords {
    pub accounts: [AccountWords; MOST_ACCOUNTS],
    pub water: [[u32; 2]; 8],
}

/// Where `LedgerWords` starts in `SandBooks`, after the count of landed tiles.
pub(crate) const LEDGER_OFFSET: u64 = 8;
/// Where the tiles start in `SandBooks`, after each account's four totals, share and crumb cell.
pub(crate) const TILES_OFFSET: u64 =
    LEDGER_OFFSET + (size_of::<LedgerWords>() + MOST_ACCOUNTS * 40) as u64;
pub(crate) const TILE_BYTES: u64 = 16;

/// What one account holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    /// The name that it was opened with.
    pub name: String,
    /// Its sand. Below zero only for a bottomless account.
    pub sand: Quanta,
    /// That sand's moisture.
    pub moisture: Fraction,
}

/// All the water that has come and gone since the field was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaterLedger {
    /// In across an edge.
    pub entered: Quanta,
    /// Out across an edge.
    pub left: Quanta,
    /// Added by edits, such as springs.
    pub poured: Quanta,
    /// Removed by edits.
    pub drained: Quanta,
    /// Fallen as rain.
    pub rained: Quanta,
    /// Risen from below the water table.
    pub seeped: Quanta,
    /// Sunk into the sand.
    pub soaked: Quanta,
    /// Gone into the air.
    pub evaporated: Quanta,
}

impl WaterLedger {
    /// Sources less sinks: exactly how much more water stands on the field than at the start.
    pub fn net(&self) -> Quanta {
        self.entered + self.poured + self.rained + self.seeped
            - self.left
            - self.drained
            - self.soaked
            - self.evaporated
    }
}

/// Everything that is not on the ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Ledger {
    /// The accounts, in the order that they were opened.
    pub accounts: Vec<Balance>,
    /// The water's sources and sinks.
    pub water: WaterLedger,
}

impl Ledger {
    pub(crate) fn decode(words: &LedgerWords, names: &[String]) -> Self {
        let balance = |(name, account): (&String, &AccountWords)| Balance {
            name: name.clone(),
            sand: Quanta::from_words(account.balance),
            moisture: Fraction::from_fixed((account.moisture >> 5).min(FULL)),
        };
        let [entered, left, poured, drained, rained, seeped, soaked, evaporated] =
            words.water.map(Quanta::from_words);
        Self {
            accounts: names.iter().zip(&words.accounts).map(balance).collect(),
            water: WaterLedger {
                entered,
                left,
                poured,
                drained,
                rained,
                seeped,
                soaked,
                evaporated,
            },
        }
    }

    /// One account, if it was open when this was read.
    pub fn account(&self, account: AccountId) -> Option<&Balance> {
        self.accounts.get(account.0 as usize)
    }

    /// The sand in one account; none if it was not yet open.
    pub fn sand_in(&self, account: AccountId) -> Quanta {
        self.account(account).map_or(Quanta(0), |balance| balance.sand)
    }

    /// The sand in all the accounts.
    pub fn held(&self) -> Quanta {
        self.accounts.iter().map(|balance| balance.sand).sum()
    }
}
