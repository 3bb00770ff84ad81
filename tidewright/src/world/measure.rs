//! Questions about the world. Each is recorded into an encoder, and changes nothing.

use glam::{Vec2, Vec3};
use sandfield::{Grid, Ledger, Ray, Snapshot};
use serde::Serialize;
use wgpu::CommandEncoder;

use super::{Accounts, Answer, World};
use crate::Result;
use crate::content::Mode;

/// What stands at a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ground {
    /// The height of the top of the sand.
    pub ground_m: f64,
    /// The depth of sand over the hardpack.
    pub sand_m: f64,
    /// The depth of water over the sand.
    pub water_m: f64,
    /// From 0 to 1.
    pub moisture: f64,
    /// From 0 to 1.
    pub packing: f64,
}

/// The sand in a pail or a mould.
#[derive(Clone, Copy, Debug, Default)]
pub struct Store {
    /// How much. A bottomless pail's goes below zero by what it has issued.
    pub volume_m3: f64,
    /// From 0 to 1.
    pub moisture: f64,
    /// Whether it never runs out.
    pub is_bottomless: bool,
}

/// The sand that is off the ground.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stores {
    /// In the pail.
    pub pail: Store,
    /// In the mould.
    pub mould: Store,
}

/// A fresh count of all the sand, and a digest of the whole state.
#[derive(Clone, Copy, Debug)]
pub struct Audit {
    /// The same on every GPU for the same commands.
    pub hash: sandfield::StateHash,
    /// The ground and every account together, in the solver's own integers. It never changes.
    pub total_quanta: i64,
    /// The sand on the ground.
    pub ground_m3: f64,
    /// The sand in flight.
    pub air_m3: f64,
    /// The rest.
    pub stores: Stores,
}

fn stores(ledger: &Ledger, grid: Grid, accounts: Accounts, mode: Mode) -> Stores {
    let store = |account, is_bottomless| Store {
        volume_m3: grid.volume(ledger.sand_in(account)).0,
        moisture: ledger.account(account).map_or(0.0, |balance| balance.moisture.0),
        is_bottomless,
    };
    Stores {
        pail: store(accounts.pail, mode == Mode::EndlessSand),
        mould: store(accounts.mould, false),
    }
}

impl World {
    /// What stands at a point. The answer is the same on every GPU.
    pub fn probe(&mut self, encoder: &mut CommandEncoder, point: Vec2) -> Result<Answer<Ground>> {
        Ok(Answer::new(self.field.probe(encoder, &[point])?, |columns| Ground {
            ground_m: columns[0].ground().0,
            sand_m: columns[0].sand.0,
            water_m: columns[0].water.0,
            moisture: columns[0].moisture.0,
            packing: columns[0].packing.0,
        }))
    }

    /// All that stands at each of some points, the water's velocity included.
    pub(crate) fn columns(
        &mut self,
        encoder: &mut CommandEncoder,
        points: &[Vec2],
    ) -> Result<Answer<Vec<sandfield::Column>>> {
        Ok(Answer::new(self.field.probe(encoder, points)?, |columns| columns))
    }

    /// Where a ray meets the simulated ground.
    pub fn pick(
        &mut self,
        encoder: &mut CommandEncoder,
        origin: Vec3,
        direction: Vec3,
    ) -> Result<Answer<Option<Vec3>>> {
        Ok(Answer::new(self.field.cast_rays(encoder, &[Ray { origin, direction }])?, |hits| {
            hits[0]
        }))
    }

    /// What the pail and the mould hold.
    pub fn stores(&mut self, encoder: &mut CommandEncoder) -> Answer<Stores> {
        let (grid, accounts, mode) = (self.field.grid(), self.accounts, self.setup.mode);
        Answer::new(self.field.ledger(encoder), move |ledger| stores(&ledger, grid, accounts, mode))
    }

    /// Counts and hashes everything.
    pub fn audit(&mut self, encoder: &mut CommandEncoder) -> Answer<Audit> {
        let (grid, accounts, mode) = (self.field.grid(), self.accounts, self.setup.mode);
        let is_air_dropped = self.errands.empty_air;
        let flying = self.air.pool.snapshot(encoder, &self.field);
        let toys = self.toys.snapshot(encoder, &self.field);
        let counted = Answer::new(self.field.census(encoder), |census| census);
        counted.and(flying, |census, flying| (census, flying)).and(
            toys,
            move |(census, flying), toys| Audit {
                hash: toys.hash(flying.hash(census.hash)),
                total_quanta: census.total_sand().0,
                ground_m3: grid.volume(census.ground).0,
                air_m3: grid
                    .volume(if is_air_dropped {
                        census.ledger.sand_in(accounts.air)
                    } else {
                        flying.volume()
                    })
                    .0,
                stores: stores(&census.ledger, grid, accounts, mode),
            },
        )
    }

    /// Every cell and account.
    pub fn snapshot(&mut self, encoder: &mut CommandEncoder) -> Answer<Snapshot> {
        Answer::new(self.field.snapshot(encoder), |snapshot| snapshot)
    }
}
