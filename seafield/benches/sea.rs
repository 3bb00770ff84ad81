//! What the sea costs: queries and charts on the CPU, and each pass on the GPU.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/stage.rs"]
mod stage;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use seafield::glam::{UVec2, Vec2, Vec3};
use seafield::{Bed, Detail, GpuSea, Lighting, Metres, Sea, SeaState, Seconds, Surface, wgpu};
use stage::{Cell, Pond, Stage};
use testkit::gpu;

fn beach() -> Bed {
    let (min, max) = (Vec2::new(-127.0, -30.0), Vec2::new(127.0, 224.0));
    Bed::from_fn(min, max, Metres(2.0), |at| Metres(-at.y / 20.0)).unwrap()
}

/// A level between two charts, which is the slower case.
const STATE: SeaState = SeaState { level: Metres(0.3), ..SeaState::STORM };

fn cpu(criterion: &mut Criterion) {
    let bed = beach();
    let mut sea = Sea::new(bed.clone(), STATE).unwrap();
    let points: Vec<Vec2> = (0..1000)
        .map(|i| (Vec2::new(0.754_877_7, 0.569_840_3) * i as f32).fract() * 100.0)
        .collect();
    let mut surfaces = vec![Surface::default(); points.len()];
    criterion.bench_function("1000 points, one at a time", |bencher| {
        bencher.iter(|| {
            for (surface, &point) in surfaces.iter_mut().zip(black_box(&points)) {
                *surface = sea.surface(point);
            }
            black_box(&mut surfaces);
        });
    });
    criterion.bench_function("1000 points, batched", |bencher| {
        bencher.iter(|| sea.surfaces(black_box(&points), black_box(&mut surfaces)));
    });
    criterion.bench_function("a tick and 64 edge samples", |bencher| {
        bencher.iter(|| {
            sea.cut_to(STATE, Seconds(sea.time().0 + 1.0 / 60.0)).unwrap();
            sea.edge(Vec2::new(-24.0, 24.0), Vec2::splat(24.0), black_box(&mut [0; 64]));
        });
    });
    criterion.bench_function("chart a swell at one level, 128² nodes", |bencher| {
        bencher.iter(|| Sea::new(bed.clone(), SeaState::STORM));
    });
}

fn time(criterion: &mut Criterion, name: &str, mut record: impl FnMut(&mut wgpu::CommandEncoder)) {
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|runs| (0..runs).map(|_| gpu().time(&mut record)).sum());
    });
}

/// Foamy surf fills three quarters of a 1600 x 900 picture, half of it simulated.
fn passes(criterion: &mut Criterion) {
    let sea = Sea::new(beach(), STATE).unwrap();
    let mirror = GpuSea::new(&gpu().device, &gpu().queue, &sea);
    let pond = Pond::new(1024, 48.0);
    pond.fill(|at| {
        let (ground, swell) = (-at.y / 20.0, (at.y * 0.8).sin());
        Cell {
            ground,
            depth: (0.3 + 0.1 * swell - ground).max(0.0),
            velocity: Vec2::Y * -swell,
            rise: swell,
        }
    });
    let step = |encoder: &mut _| pond.shore.step(&gpu().queue, encoder, Seconds(0.1));
    gpu().run(|encoder| (0..20).for_each(|_| step(encoder)));
    time(criterion, "shore step, 1024² cells", step);
    for (name, detail) in [("high", Detail::HIGH), ("low", Detail::LOW)] {
        let mut stage = Stage::new(
            UVec2::new(1600, 900),
            &mirror,
            Some(&pond.shore),
            Lighting::DAYLIGHT,
            detail,
        );
        stage.set(Vec3::new(0.0, 9.5, -22.0), Vec3::new(0.0, 0.0, -1.0), [0.0, 0.05, -3.0]);
        gpu().run(|encoder| stage.prepare(encoder, &sea));
        time(criterion, &format!("prepare, {name}"), |encoder| stage.prepare(encoder, &sea));
        time(criterion, &format!("draw, {name}"), |encoder| stage.draw(encoder));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = cpu, passes
}
criterion_main!(benches);
