//! Not one quantum is made or lost.

use grains::glam::{Vec2, Vec3, vec2, vec3};
use grains::sandfield::{
    AccountId, Column, CubicMetres, Fraction, Metres, MetresPerSecond, Quanta, Seconds,
};
use grains::{Config, Emitter, Height, Mouth};
use proptest::prelude::*;
use testkit::gpu;

use crate::rig::{Rig, floor, seeded, square};

const CELLS: u32 = 20;

/// An emitter whose lengths are in cells, and which has no account yet.
#[derive(Clone, Debug)]
struct Plan {
    kind: u8,
    account: usize,
    /// Per grain, as a power of two of quanta.
    load: f64,
    grains: u32,
    path: [[f32; 2]; 2],
    height: f64,
    radius: f64,
    velocity: [f32; 3],
}

fn plans() -> impl Strategy<Value = Plan> {
    let point = || prop::array::uniform2(-12.0f32..12.0);
    let velocity = prop_oneof![4 => prop::array::uniform3(-2.0f32..2.0), 1 => prop::array::uniform3(-24.0f32..24.0)];
    let load = prop_oneof![4 => -3.0..14.0, 1 => 14.0..29.9];
    let shape = ([point(), point()], -0.3..0.5, 0.0..4.0, velocity);
    (0u8..3, 0usize..3, load, 1u32..400, shape).prop_map(
        |(kind, account, load, grains, (path, height, radius, velocity))| Plan {
            kind,
            account,
            load,
            grains,
            path,
            height,
            radius,
            velocity,
        },
    )
}

impl Plan {
    fn emitter(&self, rig: &Rig, sources: [AccountId; 3]) -> (Emitter, Quanta) {
        let grid = rig.field.grid();
        let [from, to] = self.path.map(|point| Vec2::from(point) * grid.cell().0 as f32);
        let height = Metres(self.height);
        let height =
            if height.0 > 0.2 { Height::At(height) } else { Height::Above(Metres(height.0.abs())) };
        let mouth = Mouth { from, to, height, radius: Metres(self.radius * grid.cell().0) };
        let wanted = Quanta((self.load.exp2() * f64::from(self.grains.min(160))) as i64);
        let (from, volume) = (sources[self.account], grid.volume(wanted));
        let (grains, velocity) = (self.grains, self.velocity.into());
        let emitter = match self.kind {
            0 => Emitter::Pour { from, volume, grains, mouth, velocity },
            1 => Emitter::Spoil {
                from,
                volume,
                grains,
                mouth,
                velocity,
                spread: MetresPerSecond(2.0),
            },
            _ => Emitter::Blob { from, volume, mouth, radius: grid.cell(), wetting: Fraction(0.5) },
        };
        (emitter, wanted)
    }
}

fn grounds() -> impl Strategy<Value = Vec<Column>> {
    let column = (-0.3..0.3, 0.0..0.4, prop_oneof![3 => Just(0.0), 1 => 0.0..0.3]);
    let column = column.prop_map(|(ground, depth, water)| Column {
        water: Metres(water),
        ..Column::sand(Metres(ground), Metres(depth))
    });
    prop::collection::vec(column, 1..40)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn emitted_is_in_the_air_or_deposited_or_returned(
        ground in grounds(),
        cell_m in prop_oneof![Just(0.012), Just(0.1), Just(0.75)],
        slots in prop_oneof![1u32..8, 8u32..600, 600u32..5000],
        lifetime in 0.0..0.5,
        stocks in prop::array::uniform2(0.0f64..26.0),
        wind in prop::array::uniform3(-24.0f32..24.0),
        sliding: bool,
        ticks in prop::collection::vec(prop::collection::vec(plans(), 0..4), 4..12),
    ) {
        let grid = square(CELLS, cell_m);
        let column = |point: Vec2| {
            let cell = ((point - grid.origin()) / grid.cell().0 as f32).as_uvec2();
            ground[(cell.y * CELLS + cell.x) as usize % ground.len()]
        };
        let config = |config| {
            Config { grains: slots, lifetime: Seconds(lifetime), deep_water: Metres(0.1), ..config }
        };
        let mut rig = Rig { sliding, ..Rig::with(grid, column, config) };
        rig.pool.set_wind(wind.into()).unwrap();
        let stocks = stocks.map(|power| Quanta(power.exp2() as i64));
        let [small, large] = [("small", stocks[0]), ("large", stocks[1])]
            .map(|(name, stock)| rig.open(name, grid.volume(stock).0, 0.3));
        let sources = [small, large, rig.hopper];
        let returns = [rig.accounts.off_field, rig.accounts.in_water, rig.accounts.too_old, rig.accounts.no_room];
        let ground_at_first = rig.census().ground;

        // What each source has paid is worked out here, and not read from the ledger.
        let mut held = [stocks[0].0, stocks[1].0, 0];
        let mut emitted = Quanta(0);
        for tick in 0.. {
            let plans = ticks.get(tick).map_or(&[][..], Vec::as_slice);
            let mut emitters = Vec::new();
            for plan in plans {
                let (emitter, wanted) = plan.emitter(&rig, sources);
                let paid = if plan.account == 2 { wanted.0 } else { wanted.0.min(held[plan.account]) };
                held[plan.account] -= paid;
                emitted = emitted + Quanta(paid);
                emitters.push(emitter);
            }
            rig.run(1, &emitters);

            let (census, in_the_air) = (rig.census(), rig.flying().volume());
            let sand_in = |account| census.ledger.sand_in(account);
            let returned = returns.map(sand_in).into_iter().sum();
            prop_assert_eq!(sources.map(sand_in), held.map(Quanta), "tick {}", tick);
            prop_assert_eq!(sand_in(rig.accounts.air), in_the_air, "tick {}", tick);
            prop_assert_eq!(emitted, in_the_air + (census.ground - ground_at_first) + returned, "tick {}", tick);
            if tick >= ticks.len() && rig.pool.is_idle() {
                prop_assert_eq!(in_the_air, Quanta(0));
                break;
            }
        }
    }
}

/// Throws a litre, and checks that all of it ends on the account that `fate` picks.
fn ends_on(mut rig: Rig, velocity: Vec3, fate: fn(&Rig) -> AccountId) {
    let from = rig.open("pail", 0.001, 0.6);
    let mouth = Mouth::at(vec3(0.0, 1.0, 0.0), Metres(0.1));
    rig.run(1, &[Emitter::Pour { from, volume: CubicMetres(0.001), grains: 300, mouth, velocity }]);
    rig.run(60, &[]);
    let balance = rig.census().ledger.account(fate(&rig)).unwrap().clone();
    assert_eq!(balance.sand, rig.field.grid().quanta(CubicMetres(0.001)));
    assert!((balance.moisture.0 - 0.6).abs() < 0.002, "{balance:?}");
}

#[test]
fn a_grain_that_leaves_the_field_is_booked() {
    let rig = Rig::new(square(16, 0.1), floor).frozen();
    ends_on(rig, vec3(-9.0, 0.0, 2.0), |rig| rig.accounts.off_field);
}

#[test]
fn a_grain_that_falls_in_deep_water_is_booked() {
    let rig = Rig::new(square(16, 0.1), |_| Column::rock(Metres(-1.0)).flooded_to(Metres(0.0)));
    ends_on(rig.frozen(), Vec3::ZERO, |rig| rig.accounts.in_water);
}

#[test]
fn a_grain_that_flies_too_long_is_booked() {
    let rig =
        Rig::with(square(16, 0.1), floor, |config| Config { lifetime: Seconds(0.3), ..config });
    ends_on(rig.frozen(), Vec3::Y, |rig| rig.accounts.too_old);
}

#[test]
fn shallow_water_lets_sand_through_to_the_bed() {
    let mut rig = Rig::new(square(16, 0.1), |at| floor(at).flooded_to(Metres(0.3))).frozen();
    rig.run(1, &[rig.pour(Mouth::at(Vec3::Y, Metres(0.1)), 0.001, 300, Vec3::ZERO)]);
    rig.run(40, &[]);
    assert_eq!(rig.census().ground, rig.field.grid().quanta(CubicMetres(0.001)));
}

#[test]
fn a_full_pool_turns_newcomers_away() {
    let grid = square(16, 0.1);
    let mut rig = Rig::with(grid, floor, |config| Config { grains: 250, ..config });
    let pour = |grains: u32| {
        let volume = grid.volume(Quanta(7 * i64::from(grains)));
        rig.pour(Mouth::at(vec3(0.0, 5.0, 0.0), Metres(0.1)), volume.0, grains, Vec3::ZERO)
    };
    let (some, too_many) = (pour(100), pour(1000));
    rig.run(3, &[some]);
    assert_eq!(
        (rig.flying().grains().count(), rig.sand_in(rig.accounts.no_room)),
        (250, Quanta(7 * 50))
    );
    rig.run(1, &[too_many]);
    assert_eq!(rig.sand_in(rig.accounts.no_room), Quanta(7 * 1050));
}

#[test]
fn more_than_a_cell_can_take_goes_to_no_room() {
    let grid = square(16, 0.01);
    let mut rig = Rig::new(grid, floor).frozen();
    let wanted = Quanta(37 << 32);
    let mouth = Mouth::above(vec2(0.005, 0.005), Metres(0.0), Metres(0.0));
    rig.run(1, &[rig.pour(mouth, grid.volume(wanted).0, 3000, Vec3::ZERO)]);
    gpu().run(|encoder| rig.pool.land_all(encoder, &mut rig.field)).unwrap();
    let (census, refused) = (rig.census(), rig.sand_in(rig.accounts.no_room));
    assert!(refused.0 > 36 << 32);
    assert_eq!(census.ground + refused, wanted);
}

#[test]
fn landing_everything_empties_the_air_at_once() {
    let mut rig = Rig::new(square(16, 0.1), floor);
    rig.run(10, &[rig.pour(Mouth::at(vec3(0.0, 3.0, 0.0), Metres(0.2)), 0.001, 300, Vec3::ZERO)]);
    let flying = rig.flying().volume();
    gpu().run(|encoder| rig.pool.land_all(encoder, &mut rig.field)).unwrap();
    assert!(rig.pool.is_idle() && flying.0 > 0);
    assert_eq!((rig.census().ground, rig.sand_in(rig.accounts.air)), (flying, Quanta(0)));
}
