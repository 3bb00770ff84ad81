//! What is fixed when a pool is made.

use sandfield::{AccountId, Field, Metres, Seconds};

use crate::error::Error;

/// Where a pool's sand is booked when it is not on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accounts {
    /// Holds exactly what is in flight. Open it empty, and use it for nothing else.
    pub air: AccountId,
    /// Takes the grains that leave the grid.
    pub off_field: AccountId,
    /// Takes the grains that fall in water deeper than [`Config::deep_water`].
    pub in_water: AccountId,
    /// Takes the grains that outlive [`Config::lifetime`].
    pub too_old: AccountId,
    /// Takes the grains that find their slot in use, and sand that would pile above the field's height limit.
    pub no_room: AccountId,
}

impl Accounts {
    /// Whatever does not land goes to `home`.
    pub fn returning_to(air: AccountId, home: AccountId) -> Self {
        Self { air, off_field: home, in_water: home, too_old: home, no_room: home }
    }

    /// The air's number, and the others' in the order of the fates in `shaders/flight/motion.wgsl`.
    pub(crate) fn indices(&self, field: &Field) -> Result<(u32, [u32; 4]), Error> {
        let returns = [self.off_field, self.in_water, self.too_old, self.no_room];
        if returns.contains(&self.air) {
            return Err(Error::AirInUse);
        }
        for account in returns {
            field.account_index(account)?;
        }
        Ok((field.account_index(self.air)?, returns.map(AccountId::index)))
    }
}

/// What is fixed when a pool is made. [`Accounts`] convert into one with the defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Config {
    /// Where sand is booked.
    pub accounts: Accounts,
    /// Slots for grains, at 40 bytes each: at least 1, and 131,072 by default.
    ///
    /// Slots are used in turn, so allow for all that is emitted during the longest flight.
    /// With `motes`, WebGPU's default limits allow 4,194,304.
    pub grains: u32,
    /// Slots for weightless particles, at 40 bytes each: 65,536 by default.
    pub motes: u32,
    /// How long a grain may fly: up to 60 s, 4 s by default. The pool is idle this long after its last emitter.
    pub lifetime: Seconds,
    /// In water up to this deep a grain sinks straight to the bed: 0 to 256 m, 0.5 m by default.
    pub deep_water: Metres,
}

impl From<Accounts> for Config {
    fn from(accounts: Accounts) -> Self {
        Self {
            accounts,
            grains: 1 << 17,
            motes: 1 << 16,
            lifetime: Seconds(4.0),
            deep_water: Metres(0.5),
        }
    }
}
