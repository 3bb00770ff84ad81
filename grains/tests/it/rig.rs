//! A field with a pool over it, and an account for every fate.

use std::sync::LazyLock;

use grains::glam::{Vec2, Vec3};
use grains::sandfield::{
    self, Account, AccountId, Census, Column, CubicMetres, Field, Fraction, Grid, Metres, Quanta,
    Solver, StateHash,
};
use grains::{Accounts, Config, Effect, Emitter, Kernels, Mouth, Pool, Snapshot};
use proptest::test_runner::RngSeed;
use testkit::gpu;

static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new(&gpu().device));
pub static KERNELS: LazyLock<Kernels> = LazyLock::new(|| Kernels::new(&SOLVER));

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(6), None);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence, ..Default::default() }
}

pub fn square(cells: u32, cell_m: f64) -> Grid {
    Grid::new(cells, cells, Metres(cell_m)).unwrap()
}

pub fn floor(_: Vec2) -> Column {
    Column::rock(Metres(0.0))
}

pub struct Rig {
    pub field: Field,
    pub pool: Pool,
    pub accounts: Accounts,
    /// Bottomless, and dry.
    pub hopper: AccountId,
    /// Whether a tick includes the field's. If not, sand stays where it lands.
    pub sliding: bool,
}

impl Rig {
    pub fn new(grid: Grid, column: impl Fn(Vec2) -> Column + Sync) -> Self {
        Self::with(grid, column, |config| config)
    }

    pub fn with(
        grid: Grid,
        column: impl Fn(Vec2) -> Column + Sync,
        adjust: impl FnOnce(Config) -> Config,
    ) -> Self {
        let shallow = sandfield::Config { deepest_water: Metres(0.2), ..grid.into() };
        let mut field = Field::new(&SOLVER, shallow, column).unwrap();
        let [air, off_field, in_water, too_old, no_room] =
            ["air", "off field", "in water", "too old", "no room"]
                .map(|name| field.open_account(name, Account::default()).unwrap());
        let accounts = Accounts { air, off_field, in_water, too_old, no_room };
        let hopper = field.open_account("hopper", Account::bottomless(Fraction(0.0))).unwrap();
        let config = adjust(Config { grains: 1 << 13, motes: 1 << 12, ..accounts.into() });
        let pool = Pool::new(&KERNELS, &mut field, config).unwrap();
        Self { field, pool, accounts, hopper, sliding: true }
    }

    pub fn frozen(self) -> Self {
        Self { sliding: false, ..self }
    }

    pub fn open(&mut self, name: &str, volume_m3: f64, moisture: f64) -> AccountId {
        let account = Account::holding(CubicMetres(volume_m3), Fraction(moisture));
        self.field.open_account(name, account).unwrap()
    }

    /// A stream from the hopper.
    pub fn pour(&self, mouth: Mouth, volume_m3: f64, grains: u32, velocity: Vec3) -> Emitter {
        Emitter::Pour { from: self.hopper, volume: CubicMetres(volume_m3), grains, mouth, velocity }
    }

    /// All the ticks go in one encoder.
    pub fn run_with(&mut self, ticks: u32, emitters: &[Emitter], effects: &[Effect]) {
        gpu().run(|encoder| {
            for _ in 0..ticks {
                if self.sliding {
                    self.field.tick(encoder, &[]).unwrap();
                }
                self.pool.tick(encoder, &mut self.field, emitters, effects).unwrap();
            }
        });
    }

    pub fn run(&mut self, ticks: u32, emitters: &[Emitter]) {
        self.run_with(ticks, emitters, &[]);
    }

    pub fn census(&mut self) -> Census {
        gpu().run(|encoder| self.field.census(encoder)).wait(&gpu().device).unwrap()
    }

    pub fn flying(&self) -> Snapshot {
        gpu().run(|encoder| self.pool.snapshot(encoder, &self.field)).wait(&gpu().device).unwrap()
    }

    pub fn ground(&mut self) -> sandfield::Snapshot {
        gpu().run(|encoder| self.field.snapshot(encoder)).wait(&gpu().device).unwrap()
    }

    /// Each cell's centre, and what stands on it.
    pub fn columns(&mut self) -> Vec<(Vec2, Column)> {
        let grid = self.field.grid();
        grid.cells().map(|cell| grid.centre_of(cell)).zip(self.ground().columns()).collect()
    }

    pub fn sand_in(&mut self, account: AccountId) -> Quanta {
        self.census().ledger.sand_in(account)
    }

    pub fn hash(&mut self) -> StateHash {
        self.flying().hash(self.census().hash)
    }
}
