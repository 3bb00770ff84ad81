//! The single query, the batched one and the edge are one wave.

use seafield::glam::{Vec2, Vec3Swizzles};
use seafield::{Bed, Degrees, Metres, Sea, SeaState, Seconds, Surface};

use crate::{points, sea};

fn storm() -> Sea {
    let mut sea = sea(SeaState { level: Metres(0.3), ..SeaState::STORM });
    sea.set_time(Seconds(4321.0 / 60.0)).unwrap();
    sea
}

#[test]
fn a_batch_of_any_length_gives_what_single_queries_give() {
    let sea = storm();
    for count in [0, 1, 15, 16, 17, 500] {
        let points = points(count);
        let mut batch = vec![Surface::default(); count];
        sea.surfaces(&points, &mut batch).unwrap();
        assert_eq!(batch, points.iter().map(|&point| sea.surface(point)).collect::<Vec<_>>());
    }
}

#[test]
fn the_edge_is_the_surface_above_the_still_level() {
    let (sea, mut edge) = (storm(), [0; 61]);
    sea.edge(Vec2::new(-30.0, 24.0), Vec2::new(30.0, 24.0), &mut edge);
    for (x, units) in (-30..).zip(edge) {
        let above = sea.surface(Vec2::new(x as f32, 24.0)).height.0 - sea.level().0;
        assert_eq!(units, (above * Sea::EDGE_UNITS_PER_METRE as f32) as i32);
    }
}

/// Replays depend on these integers. They may change only with the model, never with the platform.
#[test]
fn the_edge_has_the_same_bits_everywhere() {
    let mut edge = [0; 5];
    storm().edge(Vec2::new(-24.0, 24.0), Vec2::new(24.0, 24.0), &mut edge);
    assert_eq!(edge, [-189_715, -218_302, -368_958, -96_573, 96_819]);
}

#[test]
fn a_sea_without_waves_is_exactly_flat() {
    let mut edge = [1; 9];
    let state = SeaState::regular(Metres(0.0), Seconds(5.0), Degrees(0.0));
    sea(SeaState { level: Metres(-0.3), ..state }).edge(
        Vec2::new(0.0, -30.0),
        Vec2::new(9.0, 90.0),
        &mut edge,
    );
    assert_eq!(edge, [0; 9]);
}

/// Root-mean-square error over root-mean-square value.
fn relative_error(pairs: impl Iterator<Item = (Vec2, Vec2)>) -> f32 {
    let sums = pairs.map(|(given, measured)| {
        Vec2::new(given.distance_squared(measured), measured.length_squared())
    });
    let Vec2 { x: error, y: size } = sums.sum();
    (error / size).sqrt()
}

#[test]
fn the_normal_is_that_of_the_height() {
    for (sea, limit) in [(Sea::new(Bed::deep(), SeaState::STORM).unwrap(), 0.01), (storm(), 0.25)] {
        let height = |point| sea.surface(point).height.0;
        let error =
            relative_error(points(400).into_iter().filter(|point| point.y > 0.0).map(|point| {
                let rise =
                    |step: Vec2| (height(point + step * 0.02) - height(point - step * 0.02)) / 0.04;
                let normal = sea.surface(point).normal;
                (-normal.xz() / normal.y, Vec2::new(rise(Vec2::X), rise(Vec2::Y)))
            }));
        assert!(error < limit, "{error}");
    }
}

#[test]
fn something_that_moves_with_the_water_stays_on_the_surface() {
    let now = Sea::new(Bed::deep(), SeaState { surge: Metres(0.0), ..SeaState::STORM }).unwrap();
    let mut soon = now.clone();
    soon.set_time(Seconds(0.01)).unwrap();
    let error = relative_error(points(400).into_iter().map(|point| {
        let Surface { height, velocity, .. } = now.surface(point);
        let rise = (soon.surface(point + velocity.xz() * 0.01).height.0 - height.0) / 0.01;
        (Vec2::X * velocity.y, Vec2::X * rise)
    }));
    assert!(error < 0.08, "{error}");
}
