//! GPU time of the solver's step, and the time that each call takes from start to finish.
//!
//! A software adapter runs only the small grids.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use sandfield::glam::{Vec2, Vec3, vec2};
use sandfield::*;
use testkit::gpu;

/// Ticks that a churning field stays churning for, before it is restored.
const FRESH_TICKS: u64 = 30;

const SUNNY: Weather = Weather {
    drying: PerSecond(0.0085),
    water_table: Some(Metres(-0.3)),
    evaporation: MetresPerSecond(0.0),
    rain: MetresPerSecond(0.0),
};

/// A tiny grid, a thin strip, square ones over the game's 48 m, and a fine one whose ticks have many steps.
fn grids() -> impl Iterator<Item = Grid> {
    let largest = if gpu().info.device_type == wgpu::DeviceType::Cpu { 512 } else { 4096 };
    let square = |side: u32| Grid::new(side, side, Metres(48.0 / f64::from(side)));
    let squares = [512, 1024, 4096].into_iter().filter(move |&side| side <= largest).map(square);
    let others = [(37, 11, 0.25), (4001, 23, 0.047), (512, 512, 0.012)];
    let others = others.map(|(width, depth, cell)| Grid::new(width, depth, Metres(cell)));
    others.into_iter().chain(squares).map(Result::unwrap)
}

fn label(name: &str, grid: Grid) -> String {
    format!("{name}/{}x{}@{:.0}mm", grid.size().x, grid.size().y, grid.cell().0 * 1e3)
}

/// Fast shallow water that carries sand in every cell, over dunes of some height.
fn churning(point: Vec2, dunes: f32) -> Column {
    let ground = Metres(f64::from(dunes * (point.x * 7.0).sin() * (point.y * 7.0).cos()));
    let sand = Column::sand(ground, Metres(1.0)).with_skin(Fraction(1.0), Fraction(0.1));
    Column { velocity: vec2(1.6, 1.2), ..sand.flooded_to(Metres(0.35)) }
}

/// A beach with a still sea on it.
fn settled(point: Vec2) -> Column {
    Column::sand(Metres(f64::from(-point.y / 20.0)), Metres(2.0))
        .with_skin(Fraction(1.0), Fraction(0.0))
        .flooded_to(Metres(-0.3))
}

type Scene = fn(Vec2) -> Column;

/// In the worst case the dunes are too steep as well, so every cell does all of a step's work.
const SCENES: [(&str, Scene); 3] = [
    ("storm", |point| churning(point, 0.01)),
    ("worst", |point| churning(point, 0.15)),
    ("settled", settled),
];

fn field(solver: &Solver, grid: Grid, column: Scene) -> Headless {
    let mut field = Headless::wrap(Field::new(solver, grid, column).unwrap(), &gpu().queue);
    field.set_weather(SUNNY).unwrap();
    field
}

/// Whole ticks, weather included, divided by their steps.
fn steps(criterion: &mut Criterion) {
    let solver = Solver::new(&gpu().device);
    let mut group = criterion.benchmark_group("step");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for grid in grids() {
        for (name, column) in SCENES {
            let mut prepared = None;
            group.bench_function(label(name, grid), |bencher| {
                let (field, start) = prepared.get_or_insert_with(|| {
                    let mut field = field(&solver, grid, column);
                    let start = field.snapshot().unwrap();
                    (field, start)
                });
                bencher.iter_custom(|steps| {
                    let steps_a_run = FRESH_TICKS * u64::from(field.steps_per_tick());
                    let runs = steps.div_ceil(steps_a_run).min(4);
                    let run = |_| {
                        if name != "settled" {
                            field.restore(start).unwrap();
                        }
                        field.edit(&[]).unwrap();
                        gpu().time(|encoder| {
                            (0..FRESH_TICKS).for_each(|_| field.tick(encoder, &[]).unwrap())
                        })
                    };
                    (0..runs)
                        .map(run)
                        .sum::<Duration>()
                        .mul_f64(steps as f64 / (runs * steps_a_run) as f64)
                });
            });
        }
    }
}

/// Wall time, with the wait for the GPU.
fn calls(criterion: &mut Criterion) {
    let solver = Solver::new(&gpu().device);
    let mut group = criterion.benchmark_group("call");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for grid in grids() {
        let mut prepared = None;
        let mut time =
            |name: &str, call: &mut dyn FnMut(&mut Headless, AccountId) -> Result<(), Error>| {
                group.bench_function(label(name, grid), |bencher| {
                    let (field, pail) = prepared.get_or_insert_with(|| {
                        let mut field =
                            field(&solver, grid, |_| Column::sand(Metres(1.0), Metres(2.0)));
                        let pail = field.open_account("pail", Account::default()).unwrap();
                        (field, pail)
                    });
                    bencher.iter_custom(|count| {
                        let start = Instant::now();
                        (0..count).for_each(|_| call(field, *pail).unwrap());
                        start.elapsed()
                    });
                });
            };
        let spots: Vec<Vec2> = (0..1000)
            .map(|index| {
                (vec2((index % 40) as f32, (index / 40) as f32) - 20.0) * grid.extent() / 64.0
            })
            .collect();
        let dig = |at, radius, into| Edit::Dig {
            brush: Brush::disc(at, Metres(radius)),
            depth: Metres(1e-5),
            into,
        };
        let rays: Vec<Ray> = spots
            .iter()
            .map(|spot| Ray {
                origin: Vec3::new(spot.x, 9.0, -20.0),
                direction: Vec3::new(0.0, -0.4, 1.0),
            })
            .collect();

        time("create", &mut |_, _| Field::new(&solver, grid, settled).map(drop));
        time("tick", &mut |field, _| field.edit(&[]));
        time("one dig", &mut |field, pail| field.edit(&[dig(vec2(0.0, -5.0), 1.5, pail)]));
        time("1000 digs", &mut |field, pail| {
            field.edit(&spots.iter().map(|&at| dig(at, 0.15, pail)).collect::<Vec<_>>())
        });
        time("1000 probes", &mut |field, _| {
            field.ask(|field, encoder| field.probe(encoder, &spots)).map(drop)
        });
        time("1000 rays", &mut |field, _| {
            field.ask(|field, encoder| field.cast_rays(encoder, &rays)).map(drop)
        });
        time("survey", &mut |field, _| field.survey(&Region::whole(&grid)).map(drop));
        time("census", &mut |field, _| field.census().map(drop));
        time("dig and patch", &mut |field, pail| {
            let mark = field.mark();
            field.edit(&[dig(vec2(0.0, -5.0), 1.5, pail)])?;
            field
                .ask(|field, encoder| field.patch(encoder, mark, grid.cell_count() / 4000 + 500))
                .map(drop)
        });
        time("snapshot", &mut |field, _| field.snapshot().map(drop));
        let mut kept = None;
        time("restore", &mut |field, _| {
            let snapshot = kept.get_or_insert_with(|| field.snapshot().unwrap());
            field.restore(snapshot)
        });
        time("to bytes and back", &mut |field, _| {
            let snapshot = kept.get_or_insert_with(|| field.snapshot().unwrap());
            Snapshot::from_bytes(&snapshot.to_bytes()).map(drop)
        });
        time("resample", &mut |field, _| {
            let snapshot = kept.get_or_insert_with(|| field.snapshot().unwrap());
            let half = grid.size().map(|cells| (cells / 2).max(8));
            snapshot.resampled(Grid::new(half.x, half.y, Metres(2.0 * grid.cell().0))?).map(drop)
        });
        let mut undo = None;
        time("checkpoint and undo", &mut |field, _| {
            let undo = undo.get_or_insert_with(|| Undo::new(field, 4, 4 << 20).unwrap());
            field.record(|field, encoder| undo.checkpoint(encoder, field, ()))?;
            field.record(|field, encoder| undo.undo(encoder, field, ())).map(drop)
        });
        let mut surface = None;
        time("dig and surface", &mut |field, pail| {
            let surface = surface.get_or_insert_with(|| Surface::new(field).unwrap());
            field.edit(&[dig(vec2(0.0, -5.0), 1.5, pail)])?;
            field.record(|field, encoder| surface.update(encoder, field))
        });
    }
}

criterion_group!(benches, steps, calls);
criterion_main!(benches);
