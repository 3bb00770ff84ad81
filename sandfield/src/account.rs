//! Places off the ground where sand is kept: a pail, a mould, the air.

use bytemuck::{Pod, Zeroable};

use crate::error::{Error, check_range};
use crate::grid::Grid;
use crate::units::{CubicMetres, Fraction};

/// The most accounts that a field can have.
pub const MOST_ACCOUNTS: usize = 256;

/// An open account of a field, from [`Field::open_account`](crate::Field::open_account).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AccountId(pub(crate) u32);

impl AccountId {
    /// The number by which WGSL knows this account.
    pub fn index(self) -> u32 {
        self.0
    }

    pub(crate) fn checked(self, open: usize) -> Result<u32, Error> {
        if (self.0 as usize) < open {
            Ok(self.0)
        } else {
            Err(Error::UnknownAccount { index: self.0, open })
        }
    }
}

/// How an account starts. The default is empty, and does not dry.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Account {
    /// The sand in it, up to 2^52 quanta.
    pub volume: CubicMetres,
    /// That sand's moisture. What is paid in mixes with it by volume.
    pub moisture: Fraction,
    /// How fast it dries, as a multiple of [`Weather::drying`](crate::Weather::drying): 0 to 16.
    pub exposure: f64,
    /// Whether it gives without limit, always at its own moisture. Its balance then goes below
    /// zero by what it has issued, so the field's total still never changes.
    pub bottomless: bool,
}

impl Account {
    /// An account that starts with `volume` of sand.
    pub fn holding(volume: CubicMetres, moisture: Fraction) -> Self {
        Self { volume, moisture, ..Self::default() }
    }

    /// An account that never runs out.
    pub fn bottomless(moisture: Fraction) -> Self {
        Self { moisture, bottomless: true, ..Self::default() }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub(crate) struct AccountWords {
    pub balance: [u32; 2],
    pub moisture: i32,
    pub bottomless: u32,
    pub exposure: i32,
    pub unused: u32,
}

impl AccountWords {
    pub fn encode(account: &Account, grid: &Grid) -> Result<Self, Error> {
        Ok(Self {
            balance: grid.checked_quanta("account volume in cubic metres", account.volume)?.words(),
            moisture: account.moisture.fixed("account moisture")? << 5,
            bottomless: account.bottomless.into(),
            exposure: (check_range("account exposure", account.exposure, 0.0, 16.0)? * 256.0)
                as i32,
            unused: 0,
        })
    }
}
