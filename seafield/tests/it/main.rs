//! `seafield`, through its public API.

#[cfg(feature = "gpu")]
mod agreement;
mod inputs;
mod motion;
#[cfg(feature = "gpu")]
mod picture;
mod query;
#[cfg(feature = "gpu")]
mod shore;
#[cfg(feature = "gpu")]
mod stage;
mod waves;

use seafield::glam::Vec2;
use seafield::{Bed, Metres, Sea, SeaState};

/// A beach that falls 1 in 20 toward +z, with a shoal and a headland's worth of bumps.
fn coast() -> Bed {
    bed(|at| -at.y / 20.0 + 0.4 * libm::sinf(at.x / 17.0) * libm::cosf(at.y / 23.0))
}

fn bed(height: impl Fn(Vec2) -> f32) -> Bed {
    let (min, max) = (Vec2::new(-96.0, -40.0), Vec2::new(96.0, 280.0));
    Bed::from_fn(min, max, Metres(4.0), |at| Metres(height(at))).unwrap()
}

fn sea(state: SeaState) -> Sea {
    Sea::new(coast(), state).unwrap()
}

/// Points spread evenly over land, surf and open sea, and past the bed's border.
fn points(count: usize) -> Vec<Vec2> {
    let spread = |i: usize| (Vec2::new(0.754_877_7, 0.569_840_3) * i as f32).fract();
    (0..count)
        .map(spread)
        .map(|at| Vec2::new(at.x * 260.0 - 130.0, at.y * at.y * 400.0 - 20.0))
        .collect()
}

fn heights(sea: &Sea, points: &[Vec2]) -> Vec<f32> {
    points.iter().map(|&point| sea.surface(point).height.0).collect()
}

fn greatest_gap(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap()
}

/// Seeded, so that every run tries the same cases.
fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(9);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
