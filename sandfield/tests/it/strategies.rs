//! Random fields, settings and edits, from the everyday to the limits.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use sandfield::glam::{Vec2, vec2};
use sandfield::{Config, *};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x5a4d),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Default::default()
    }
}

/// A field to make, with its settings.
#[derive(Clone, Debug)]
pub struct Setup {
    pub config: Config,
    /// Chooses each cell's column.
    pub seed: u64,
    /// The size of heights and depths, in metres.
    pub relief: f64,
    /// The side of the square patch at the centre that is random; the rest is flat, dry and still.
    pub patch: f32,
    pub material: Material,
    pub weather: Weather,
    pub edges: [Edge; 4],
}

/// The accounts of every setup: a pail, a nearly empty one, and a bottomless one.
pub type Accounts = [AccountId; 3];

impl Setup {
    pub fn build(&self) -> (Headless, Accounts) {
        let mut state = StateHash(self.seed);
        let mut unit = move || {
            state = state.with(1);
            // A third of the draws are exactly zero or one.
            ((state.0 >> 11) as f64 / (1u64 << 53) as f64 * 1.5 - 0.25).clamp(0.0, 1.0)
        };
        let top_speed = 0.8 * (9.81 * self.config.deepest_water.0).sqrt();
        let column = |point: Vec2| {
            if point.abs().max_element() > self.patch / 2.0 {
                return Column::sand(Metres(0.0), Metres(0.5));
            }
            Column {
                bed: Metres(-self.relief * unit()),
                sand: Metres(self.relief * unit()),
                moisture: Fraction(unit()),
                packing: Fraction(unit()),
                water: Metres((self.relief * unit()).min(WATER_LIMIT.0)),
                velocity: vec2((2.0 * unit() - 1.0) as f32, (2.0 * unit() - 1.0) as f32)
                    * top_speed as f32,
            }
        };
        let mut field = Headless::new(self.config, column).unwrap();
        field.set_material(self.material).unwrap();
        field.set_weather(self.weather).unwrap();
        for (side, edge) in Side::ALL.into_iter().zip(&self.edges) {
            field.set_edge(side, edge.clone()).unwrap();
        }
        let layer = self.config.grid.volume(Quanta(self.config.grid.cell_count() as i64 * 100_000));
        let accounts = [
            ("pail", Account { exposure: 1.5, ..Account::holding(layer, Fraction(0.5)) }),
            ("crumbs", Account::holding(self.config.grid.volume(Quanta(37)), Fraction(0.0))),
            ("quarry", Account::bottomless(Fraction(0.7))),
        ];
        let accounts = accounts.map(|(name, account)| field.open_account(name, account).unwrap());
        (field, accounts)
    }
}

/// Every rate at the top of its range.
const VIOLENT: Material = Material {
    dry_repose: Degrees(5.0),
    damp_repose: Degrees(89.0),
    saturated_repose: Degrees(5.0),
    packed_repose: Degrees(89.0),
    packed_saturated_repose: Degrees(89.0),
    mobility: SquareMetresPerSecond(4.0),
    tallest_column: Metres(100.0),
    tallest_cliff: Metres(256.0),
    crust: Fraction(1.0),
    slurry_packing: Fraction(1.0),
    slaking: PerSecond(1.0),
    wicking: SquareMetresPerSecond(0.01),
    soaking: MetresPerSecond(0.5),
    seepage: MetresPerSecond(0.5),
    friction: 0.1,
    viscous_drag: MetresPerSecond(0.1),
    form_drag: 8.0,
    calm_speed: MetresPerSecond(0.0),
    bed_load: Metres(0.1),
    undercutting: MetresPerSecond(1.0),
    loosening: PerSecond(10.0),
    fluidising_speed: MetresPerSecond(0.25),
    resistance: Fraction(0.0),
};

fn material() -> impl Strategy<Value = Material> {
    let frictionless = Material::BEACH_SAND.frictionless();
    prop::sample::select(vec![
        Material::BEACH_SAND,
        Material::DESERT_SAND,
        Material::SNOW,
        Material::SOIL,
        frictionless,
        VIOLENT,
    ])
}

fn weather(relief: f64) -> impl Strategy<Value = Weather> {
    let rate = |most: f64| prop_oneof![Just(0.0), 0.0..most];
    (rate(1.0), rate(0.1), rate(0.1), prop::option::of(-relief..relief)).prop_map(
        |(drying, evaporation, rain, table)| Weather {
            drying: PerSecond(drying),
            evaporation: MetresPerSecond(evaporation),
            rain: MetresPerSecond(rain),
            water_table: table.map(Metres),
        },
    )
}

fn edge(relief: f64) -> impl Strategy<Value = Edge> {
    let wave = (relief.min(16.0) * f64::from(QUANTA_PER_METRE)) as i32;
    let sea = (-relief..relief, prop::collection::vec(-wave..=wave, 0..6))
        .prop_map(|(level, waves)| Edge::Sea { level: Metres(level), waves });
    prop_oneof![2 => Just(Edge::Wall), 1 => Just(Edge::Open), 1 => sea]
}

/// Odd and oblong grids with sides in `sides`, over the whole range of cell sizes, with relief up to `most_relief`.
pub fn setup(sides: std::ops::Range<u32>, most_relief: f64) -> impl Strategy<Value = Setup> {
    let scale = prop_oneof![
        4 => (0.04..0.4, 0.2..3.0),
        1 => (0.4..=1.0, 3.0..=32.0),
        1 => (0.002..0.01, Just(0.2)),
    ];
    let relief = prop_oneof![Just(most_relief), 0.01..most_relief];
    (sides.clone(), sides, scale, any::<u64>(), relief).prop_flat_map(
        |(width, height, (cell, deepest), seed, relief)| {
            let config = Config {
                deepest_water: Metres(deepest),
                ..Grid::new(width, height, Metres(cell)).unwrap().into()
            };
            (material(), weather(relief), prop::array::uniform4(edge(relief))).prop_map(
                move |(material, weather, edges)| Setup {
                    config,
                    seed,
                    relief,
                    patch: f32::MAX,
                    material,
                    weather,
                    edges,
                },
            )
        },
    )
}

/// An edit in shares of a setup's size, so that one strategy fits them all.
#[derive(Clone, Debug)]
pub struct Stroke {
    kind: u8,
    ends: [f32; 4],
    radius: f64,
    shares: [f64; 3],
    accounts: [usize; 2],
}

pub fn strokes(ticks: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Vec<Stroke>>> {
    let share = || prop_oneof![1 => Just(0.0), 1 => Just(1.0), 4 => 0.0..1.0];
    let stroke = (
        0..11u8,
        prop::array::uniform4(-0.7..0.7f32),
        0.0..0.5,
        prop::array::uniform3(share()),
        [0..3usize, 0..3usize],
    )
        .prop_map(|(kind, ends, radius, shares, accounts)| Stroke {
            kind,
            ends,
            radius,
            shares,
            accounts,
        });
    prop::collection::vec(prop::collection::vec(stroke, 0..5), ticks)
}

impl Stroke {
    pub fn edit(&self, setup: &Setup, accounts: Accounts) -> Edit {
        let extent = setup.config.grid.extent().min(Vec2::splat(setup.patch));
        let (start, end) =
            (vec2(self.ends[0], self.ends[1]) * extent, vec2(self.ends[2], self.ends[3]) * extent);
        let radius = Metres(self.radius * f64::from(extent.min_element()));
        let [size, level, share] = self.shares;
        let brush = Brush { from: start, to: end, radius, softness: Fraction(share) };
        let (depth, to, packing) = (
            Metres(size * setup.relief),
            Metres((2.0 * level - 1.0) * setup.relief),
            Fraction(level),
        );
        let dome = HeightMask::from_fn(7, 5, |at| (1.0 - at.length()).max(0.0)).unwrap();
        let shape = PlacedMask { turn: Degrees(share * 360.0), ..dome.at(start, end.abs()) };
        let [from, into] = self.accounts.map(|index| accounts[index]);
        match self.kind {
            0 => Edit::Dig { brush, depth, into },
            1 => Edit::Add { brush, depth, packing, from },
            2 => Edit::Raise { brush, to, most: depth, packing, from },
            3 => Edit::Carve { brush, to, most: depth, into },
            4 => Edit::Level { brush, to, most: depth, account: from },
            5 => Edit::Pack { brush, amount: Fraction(size) },
            6 => Edit::Wet { brush, amount: Fraction(size) },
            7 => Edit::Stamp { shape, base: to, height: depth, packing, from },
            8 => Edit::Imprint { shape, base: to, depth, into },
            9 => Edit::Water { brush, depth: Metres(to.0.clamp(-WATER_LIMIT.0, WATER_LIMIT.0)) },
            _ => Edit::Transfer {
                from,
                into,
                volume: CubicMetres(size * f64::from(extent.element_product())),
            },
        }
    }
}

pub fn edits(strokes: &[Stroke], setup: &Setup, accounts: Accounts) -> Vec<Edit> {
    strokes.iter().map(|stroke| stroke.edit(setup, accounts)).collect()
}

/// The same setups and edits on every run, most of them everyday and some at the limits.
pub fn scenarios(count: u32) -> impl Iterator<Item = (Setup, Vec<Vec<Stroke>>)> {
    let mut runner = TestRunner::deterministic();
    let scenario =
        (prop_oneof![3 => setup(8..32, 1.0), 1 => setup(8..20, HEIGHT_LIMIT.0)], strokes(16..24));
    (0..count).map(move |_| scenario.new_tree(&mut runner).unwrap().current())
}
