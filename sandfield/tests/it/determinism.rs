//! The result depends on the calls alone: not on sleeping, batching or the adapter.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use sandfield::glam::vec2;
use sandfield::testing::{Setup, setup, strokes};
use sandfield::wgpu::DeviceType;
use sandfield::{Config, *};
use testkit::gpu;

use crate::support::{DAMP, seeded, shallow};

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn sleeping_tiles_give_the_same_hash_as_none(setup in setup(60..80, Metres(0.6)), ticks in strokes(4..8), dry in any::<bool>()) {
        // Rain or a sea would keep every tile awake, and so prove little.
        let setup = Setup {
            patch: setup.config.grid.cell().0 as f32 * 10.0,
            weather: Weather { rain: MetresPerSecond(0.0), ..setup.weather },
            edges: if dry { Default::default() } else { [setup.edges[0].clone(), Edge::Wall, Edge::Open, Edge::Wall] },
            ..setup
        };
        let (mut sleeper, accounts) = setup.build()?;
        let (mut waker, _) = Setup { config: Config { sleeping: false, ..setup.config }, ..setup.clone() }.build()?;
        let pause = Seconds(0.3 / f64::from(sleeper.steps_per_tick()));
        for strokes in &ticks {
            for field in [&mut sleeper, &mut waker] {
                field.edit(&setup.edits(strokes, accounts))?;
                field.run(pause)?;
            }
            prop_assert_eq!(sleeper.census()?.hash, waker.census()?.hash, "after tick {}", waker.ticks());
        }
    }
}

/// A damp heap with no crust stands, sleeps, dries and must wake to slump.
#[test]
fn a_sleeping_heap_slumps_as_it_dries() {
    let hashes = [true, false].map(|sleeping| {
        let config = Config {
            sleeping,
            deepest_water: Metres(0.5),
            ..Grid::new(64, 48, Metres(0.1)).unwrap().into()
        };
        let heap = |point: glam::Vec2| f64::from(0.8 - point.length()).max(0.0);
        let mut field = Headless::new(config, |point| {
            Column::sand(Metres(heap(point)), Metres(1.0 + heap(point)))
                .with_skin(DAMP, Fraction(0.0))
        })
        .unwrap();
        field.set_material(Material::DESERT_SAND).unwrap();
        field.set_weather(Weather { drying: PerSecond(0.15), ..Weather::default() }).unwrap();
        field.run(Seconds(5.0)).unwrap();
        assert!(field.probe(vec2(0.0, 0.0)).unwrap().ground().0 < 0.62);
        field.census().unwrap().hash
    });
    assert_eq!(hashes[0], hashes[1]);
}

/// Waves, weather and most kinds of edit, in submissions of `batch` ticks.
fn busy_beach(adapter: DeviceType, batch: u64) -> StateHash {
    let config =
        Config { deepest_water: Metres(0.8), ..Grid::new(47, 61, Metres(0.125)).unwrap().into() };
    let field = Field::new(&Solver::tuned_for(&gpu().device, adapter), config, |point| {
        Column::sand(Metres(f64::from(-point.y / 8.0)), Metres(1.0))
            .with_skin(DAMP, Fraction(0.0))
            .flooded_to(Metres(0.0))
    });
    let mut field = Headless::wrap(field.unwrap(), &gpu().queue);
    let pail = field
        .open_account("pail", Account { exposure: 1.0, ..Account::holding(CubicMetres(0.5), DAMP) })
        .unwrap();
    let weather = Weather {
        drying: PerSecond(0.02),
        evaporation: MetresPerSecond(1e-4),
        rain: MetresPerSecond(0.0),
        water_table: Some(Metres(-0.1)),
    };
    field.set_weather(weather).unwrap();
    let turret = HeightMask::from_fn(16, 16, |at| f32::from(at.length_squared() < 0.9)).unwrap();
    for _ in 0..240 / batch {
        let prepare = |field: &mut Field, edits: &mut Vec<Edit>| {
            let tick = field.ticks() as i32;
            let swell = ((tick % 120 - 60).abs() - 30) * 6000;
            field.set_edge(
                Side::HighZ,
                Edge::Sea { level: Metres(0.05), waves: vec![swell, swell / 2, swell] },
            )?;
            let along = vec2(tick as f32 / 32.0 - 2.0, 0.0);
            let brush = Brush::line(along, along + vec2(0.1, 0.05), Metres(0.5));
            edits.push(match tick / 30 {
                0 | 1 => Edit::Dig { brush, depth: Metres(0.02), into: pail },
                2 => Edit::Add { brush, depth: Metres(0.05), packing: Fraction(0.0), from: pail },
                3 => Edit::Pack { brush, amount: Fraction(0.2) },
                4 => Edit::Stamp {
                    shape: turret.at(vec2(0.0, 0.8), vec2(1.2, 1.2)),
                    base: Metres(0.0),
                    height: Metres(1.5),
                    packing: Fraction(0.8),
                    from: pail,
                },
                5 => Edit::Level { brush, to: Metres(0.1), most: Metres(0.02), account: pail },
                _ => Edit::Water { brush, depth: Metres(0.01) },
            });
            Ok(())
        };
        field.run_with(Seconds(batch as f64 / 60.0), prepare).unwrap();
    }
    field.census().unwrap().hash
}

/// Any change to the physics changes this hash, and must say so in the changelog.
#[test]
fn every_adapter_tuning_and_batch_size_gives_the_known_hash() {
    for (adapter, batch) in [(DeviceType::Cpu, 1), (DeviceType::DiscreteGpu, 48)] {
        assert_eq!(busy_beach(adapter, batch).to_string(), "23bf06a6d76d6ea2");
    }
}

/// Random fields reach arithmetic that a beach does not, where a driver's compiler may slip.
#[test]
fn every_adapter_gives_the_known_hash_of_random_fields() {
    let mut runner = TestRunner::deterministic();
    let scenario = (
        prop_oneof![3 => setup(8..32, Metres(1.0)), 1 => setup(8..20, HEIGHT_LIMIT)],
        strokes(16..24),
    );
    let hashes = (0..40).map(|_| {
        let (setup, ticks) = scenario.new_tree(&mut runner).unwrap().current();
        let (mut field, accounts) = setup.build().unwrap();
        ticks.iter().for_each(|strokes| field.edit(&setup.edits(strokes, accounts)).unwrap());
        field.census().unwrap().hash.0
    });
    assert_eq!(hashes.fold(StateHash(0), StateHash::with).to_string(), "14aaef306e79c9fa");
}

/// On a grid this large every adapter gives each workgroup several tiles, which small grids never do on a GPU.
#[test]
fn every_adapter_steps_all_the_tiles_of_the_widest_grid() {
    let grid = Grid::new(4096, 465, Metres(0.25)).unwrap();
    // One peg in each tile of every tenth row of tiles.
    let is_peg = |cell: glam::UVec2| cell.x % 15 == 7 && cell.y % 150 == 7;
    let column =
        |cell| Column { sand: Metres(if is_peg(cell) { 2.0 } else { 0.0 }), ..Column::default() };
    let mut field =
        Headless::from_columns(grid, &grid.cells().map(column).collect::<Vec<_>>()).unwrap();
    field.run(Seconds(3.0 / 60.0)).unwrap();
    let snapshot = field.snapshot().unwrap();
    let pegs: Vec<Metres> = grid
        .cells()
        .filter(|&cell| is_peg(cell))
        .map(|cell| snapshot.column(cell).unwrap().sand)
        .collect();
    assert!(pegs[0].0 < 1.5 && pegs.iter().all(|&peg| peg == pegs[0]), "{pegs:?}");
}

#[test]
fn one_quantum_in_one_cell_changes_the_hash() {
    let hash = |bump: f32| {
        let depth = |point: glam::Vec2| {
            Metres(
                1.0 + f64::from(point.distance(vec2(bump, 0.25)) < 0.1)
                    / f64::from(QUANTA_PER_METRE),
            )
        };
        shallow(8, 8, 0.5, |point| Column { sand: depth(point), ..Column::default() })
            .census()
            .unwrap()
            .hash
    };
    let (none, here, there) = (hash(9.0), hash(0.25), hash(0.75));
    assert!(none != here && here != there && there != none);
}
