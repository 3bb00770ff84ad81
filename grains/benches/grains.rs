//! GPU time of a tick and of drawing, by timestamp queries.

#[path = "../tests/it/studio.rs"]
mod studio;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use grains::glam::{Vec2, Vec3};
use grains::sandfield::{Account, Column, CubicMetres, Field, Fraction, Grid, Metres, Solver};
use grains::{Accounts, Config, Effect, Emitter, Kernels, Mouth, Pool, wgpu};
use studio::Studio;
use testkit::gpu;

const MILLION: u32 = 1_000_000;
/// Ticks in one measurement, so that the stopwatch's own cost does not count.
const BATCH: u32 = 16;

/// A pour onto 512² cells over 48 m. The field's own tick is not run, or timed.
struct Scene {
    field: Field,
    pool: Pool,
    emitters: Vec<Emitter>,
    effects: Vec<Effect>,
}

impl Scene {
    fn new(slots: u32, grains: u32, volume_m3: f64, height_m: f64, radius_m: f64) -> Self {
        let solver = Solver::new(&gpu().device);
        let grid = Grid::new(512, 512, Metres(48.0 / 512.0)).unwrap();
        let mut field =
            Field::new(&solver, grid, |_| Column::sand(Metres(0.0), Metres(1.0))).unwrap();
        let from = field.open_account("hopper", Account::bottomless(Fraction(0.1))).unwrap();
        let air = field.open_account("air", Account::default()).unwrap();
        let config = Config { grains: slots, ..Accounts::returning_to(air, from).into() };
        let pool = Pool::new(&Kernels::new(&solver), &mut field, config).unwrap();
        let mouth = Mouth::above(Vec2::ZERO, Metres(height_m), Metres(radius_m));
        let (volume, velocity) = (CubicMetres(volume_m3), Vec3::NEG_Y);
        let pour = (grains > 0).then_some(Emitter::Pour { from, volume, grains, mouth, velocity });
        Self { field, pool, emitters: pour.into_iter().collect(), effects: Vec::new() }
    }

    fn tick(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.pool.tick(encoder, &mut self.field, &self.emitters, &self.effects).unwrap();
    }

    /// Pours until as many grains land as start, and says how many are then in flight.
    fn steady(mut self, name: &str) -> Self {
        (0..150).for_each(|_| gpu().run(|encoder| self.tick(encoder)));
        let flying = gpu().run(|encoder| self.pool.snapshot(encoder, &self.field));
        println!(
            "{name}: {} grains in flight",
            flying.wait(&gpu().device).unwrap().grains().count()
        );
        self
    }
}

/// The scene is made only if the benchmark is chosen.
fn time(
    criterion: &mut Criterion,
    name: &str,
    make: impl Fn() -> Scene,
    mut record: impl FnMut(&mut Scene, &mut wgpu::CommandEncoder),
) {
    let mut scene = None;
    let mut group = criterion.benchmark_group("grains");
    group.sampling_mode(SamplingMode::Flat).sample_size(10).bench_function(name, |bencher| {
        let scene = scene.get_or_insert_with(|| make().steady(name));
        bencher.iter_custom(|rounds| {
            let mut batch =
                || gpu().time(|encoder| (0..BATCH).for_each(|_| record(scene, encoder)));
            (0..rounds).map(|_| batch() / BATCH).sum::<Duration>()
        });
    });
}

fn ticks(criterion: &mut Criterion) {
    // Enough on each tick to keep just over a million in flight, through a fall of about a second.
    let spread = || Scene::new(11 << 17, 15_000, 0.1, 5.7, 20.0);
    let one_spot = || Scene::new(5 << 18, 18_700, 1.7e-4, 6.2, 0.0);
    time(criterion, "million/spread", spread, Scene::tick);
    time(criterion, "million/one_spot", one_spot, Scene::tick);
    // Every grain is made, and lands on the same four cells, in the one tick.
    let at_once = || {
        let mut scene = Scene::new(MILLION, MILLION, 0.01, 0.0, 0.0);
        if let Emitter::Pour { mouth, .. } = &mut scene.emitters[0] {
            *mouth = Mouth::at(Vec3::NEG_Y, Metres(0.0));
        }
        scene
    };
    time(criterion, "million/one_spot_at_once", at_once, Scene::tick);
    time(criterion, "pail", pail, Scene::tick);
    let calm = || Scene { effects: vec![Effect::Spray { count: 720 }], ..idle() };
    time(criterion, "calm_sea", calm, Scene::tick);
    time(criterion, "idle", idle, Scene::tick);
}

fn idle() -> Scene {
    Scene::new(MILLION, 0, 0.0, 0.0, 0.0)
}

fn pail() -> Scene {
    Scene::new(1 << 17, 1000, 1e-4, 1.3, 0.25)
}

/// At 1600 x 900, with the clearing of the picture, which `draw/nothing` shows alone.
fn drawing(criterion: &mut Criterion) {
    let studio = Studio::new(1600, 900);
    for (name, make, distance_m) in [
        ("draw/nothing", idle as fn() -> Scene, 17.0),
        ("draw/pail_from_17_m", pail, 17.0),
        ("draw/pail_from_3_m", pail, 3.0),
    ] {
        let view = studio.view(Vec3::Y, distance_m);
        time(criterion, name, make, |scene, encoder| {
            studio.draw(encoder, &mut scene.pool, &view).unwrap();
        });
    }
}

criterion_group!(benches, ticks, drawing);
criterion_main!(benches);
