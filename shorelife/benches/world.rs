//! A minute of a settled island, and the calls that a host makes between ticks.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use shorelife::{Island, Snapshot, World, standard_modules, ticks, words};

/// The second has ten times the land of the first.
const SIDES: [u32; 2] = [Island::SIDE, 1012];
const SETTLING_S: f32 = 4.0 * 3600.0;

fn islands(criterion: &mut Criterion) {
    for side in SIDES {
        let island = || Box::new(Island::sized(1, side).expect("a side within the limits"));
        let mut world = World::new(1, island(), &standard_modules()).expect("the shipped modules");
        world.run(ticks(SETTLING_S));
        let (snapshot, glims) = (world.snapshot(), world.census().count(words::GLIM));
        let bytes = snapshot.to_bytes();
        let restore = || {
            World::restore(&snapshot, world.habitat().fork(), &standard_modules()).expect("its own")
        };
        let mut group =
            criterion.benchmark_group(format!("{glims} glims, {} kB", bytes.len() / 1000));
        group.bench_function("ten minutes", |bencher| {
            bencher.iter_batched_ref(
                restore,
                |world| world.run(ticks(600.0)),
                BatchSize::PerIteration,
            );
        });
        group.bench_function("view", |bencher| bencher.iter(|| world.view()));
        group.bench_function("snapshot", |bencher| bencher.iter(|| world.snapshot()));
        group.bench_function("to bytes", |bencher| bencher.iter(|| snapshot.to_bytes()));
        group.bench_function("from bytes", |bencher| bencher.iter(|| Snapshot::from_bytes(&bytes)));
        group.bench_function("restore", |bencher| bencher.iter(restore));
        group.finish();
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(std::time::Duration::from_millis(200))
        .measurement_time(std::time::Duration::from_secs(1));
    targets = islands
}
criterion_main!(benches);
