//! Random fields and settings, from the everyday to the limits.

use std::ops::Range;

use glam::{Vec2, vec2};
use proptest::prelude::*;

use crate::*;

/// A field to make, with its settings.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The grid and the step.
    pub config: Config,
    /// Chooses each cell's column.
    pub seed: u64,
    /// The size of heights and depths.
    pub relief: Metres,
    /// The side, in metres, of the square patch at the centre that is random; the rest is flat, dry and still.
    pub patch: f32,
    /// What the ground is made of.
    pub material: Material,
    /// Sun, rain and ground water.
    pub weather: Weather,
    /// In the order of [`Side::ALL`].
    pub edges: [Edge; 4],
}

/// The accounts of every setup: a pail, a nearly empty one, and a bottomless one.
pub type Accounts = [AccountId; 3];

impl Setup {
    /// Makes the field, with random sand and moving water in every cell, and opens its accounts.
    pub fn build(&self) -> Result<(Headless, Accounts), Error> {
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
                bed: Metres(-self.relief.0 * unit()),
                sand: Metres(self.relief.0 * unit()),
                moisture: Fraction(unit()),
                packing: Fraction(unit()),
                water: Metres((self.relief.0 * unit()).min(WATER_LIMIT.0)),
                velocity: vec2((2.0 * unit() - 1.0) as f32, (2.0 * unit() - 1.0) as f32)
                    * top_speed as f32,
            }
        };
        let grid = self.config.grid;
        let columns: Vec<_> = grid.cells().map(|cell| grid.centre_of(cell)).map(column).collect();
        let mut field = Headless::from_columns(self.config, &columns)?;
        field.set_material(self.material)?;
        field.set_weather(self.weather)?;
        for (side, edge) in Side::ALL.into_iter().zip(&self.edges) {
            field.set_edge(side, edge.clone())?;
        }
        let layer = self.config.grid.volume(Quanta(self.config.grid.cell_count() as i64 * 100_000));
        let accounts = [
            ("pail", Account { exposure: 1.5, ..Account::holding(layer, Fraction(0.5)) }),
            ("crumbs", Account::holding(self.config.grid.volume(Quanta(37)), Fraction(0.0))),
            ("quarry", Account::bottomless(Fraction(0.7))),
        ];
        let [pail, crumbs, quarry] =
            accounts.map(|(name, account)| field.open_account(name, account));
        Ok((field, [pail?, crumbs?, quarry?]))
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

/// Odd and oblong grids over the whole range of cell sizes, in every material, weather and edge.
///
/// `sides` is held to 8 to 4096 cells, and `most_relief` to 0.02 to 128 m.
pub fn setup(sides: Range<u32>, most_relief: Metres) -> impl Strategy<Value = Setup> {
    let least = sides.start.clamp(8, 4096);
    let sides = least..sides.end.clamp(least + 1, 4097);
    let most_relief = if most_relief.0 > 0.02 { most_relief.0.min(HEIGHT_LIMIT.0) } else { 0.02 };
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
                ..Grid::new(width, height, Metres(cell)).expect("all are in range").into()
            };
            (material(), weather(relief), prop::array::uniform4(edge(relief))).prop_map(
                move |(material, weather, edges)| Setup {
                    config,
                    seed,
                    relief: Metres(relief),
                    patch: f32::MAX,
                    material,
                    weather,
                    edges,
                },
            )
        },
    )
}
