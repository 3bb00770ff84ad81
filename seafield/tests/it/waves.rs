//! What the bed does to the waves.

use seafield::glam::{Vec2, Vec3Swizzles};
use seafield::{Bed, Degrees, Metres, Sea, SeaState, Seconds, Surface, Swell};

use crate::bed;

fn regular(bed: Bed, height: f32, heading: f32) -> Sea {
    Sea::new(bed, SeaState::regular(Metres(height), Seconds(4.0), Degrees(heading))).unwrap()
}

/// The height of the wave at `point`, and the surface at its crest.
fn gauge(sea: &mut Sea, point: Vec2) -> (f32, Surface) {
    let mut record: Vec<Surface> = (0..200)
        .map(|step| {
            sea.set_time(Seconds(f64::from(step) * 0.02)).unwrap();
            sea.surface(point)
        })
        .collect();
    record.sort_by(|a, b| a.height.0.total_cmp(&b.height.0));
    (record[199].height.0 - record[0].height.0, record[199])
}

#[test]
fn deep_water_has_the_height_asked_for() {
    let (height, _) = gauge(&mut regular(Bed::deep(), 0.8, 40.0), Vec2::new(300.0, -70.0));
    assert!((height - 0.8).abs() < 0.002, "{height}");
}

#[test]
fn a_small_wave_shoals_and_turns_as_linear_theory_says() {
    // A 4 s wave is 16.22 m long in 2 m of water and 24.98 m long in the deep. Ks is 0.9548.
    let angle = (45_f32.to_radians().sin() * 16.22 / 24.98).asin();
    let expected = 0.02 * 0.9548 * (45_f32.to_radians().cos() / angle.cos()).sqrt();
    for level in [0.0, 0.8] {
        let mut sea = regular(bed(|at| -at.y / 20.0), 0.02, 45.0);
        sea.cut_to(SeaState { level: Metres(level), ..*sea.state() }, Seconds(0.0)).unwrap();
        let (height, crest) = gauge(&mut sea, Vec2::new(-90.0, (2.0 - level) * 20.0));
        assert!((height / expected - 1.0).abs() < 0.01, "{height} for {expected}");
        let turned = Vec2::NEG_Y.angle_to(crest.velocity.xz());
        assert!((turned - angle).abs() < 1_f32.to_radians(), "{turned} for {angle}");
    }
}

#[test]
fn a_coast_may_face_any_way() {
    let measure = |quarter: u8| {
        let turn = Vec2::from_angle(f32::from(quarter) * std::f32::consts::FRAC_PI_2);
        let seaward = turn.rotate(Vec2::Y);
        let bed = Bed::from_fn(Vec2::splat(-120.0), Vec2::splat(120.0), Metres(4.0), |at| {
            Metres(-5.0 - at.dot(seaward) / 15.0)
        });
        gauge(&mut regular(bed.unwrap(), 0.2, 50.0 + 90.0 * f32::from(quarter)), seaward * -50.0).0
    };
    for quarter in 1..4 {
        assert!((measure(quarter) - measure(0)).abs() < 1e-3, "quarter turn {quarter}");
    }
}

#[test]
fn depth_limits_a_wave_and_the_excess_breaks() {
    let mut sea = regular(bed(|at| -at.y / 20.0), 1.2, 0.0);
    assert_eq!(gauge(&mut sea, Vec2::new(0.0, 120.0)).1.breaking, 0.0);
    let (height, crest) = gauge(&mut sea, Vec2::new(0.0, 20.0));
    assert!((0.5..0.9).contains(&height), "{height} m in 1 m of water");
    assert_eq!(crest.breaking, 1.0);
}

#[test]
fn a_bar_shelters_the_lagoon_behind_it_and_a_pond_is_still() {
    let with_bar = |top: f32| {
        bed(move |at| {
            (-3.0 - at.y.max(0.0) / 20.0).max(top - ((at.y - 60.0).abs() - 6.0).max(0.0) / 4.0)
        })
    };
    let behind = |top| gauge(&mut regular(with_bar(top), 1.0, 0.0), Vec2::new(0.0, 10.0));
    assert!(behind(-5.0).0 > 0.85);
    let (height, crest) = behind(-0.5);
    assert!((0.15..0.45).contains(&height) && crest.breaking == 0.0, "{height}, {crest:?}");
    assert!(behind(1.5).0 < 1e-3);
}

#[test]
fn waves_wrap_round_an_island_and_weaken_in_its_lee() {
    let island = Bed::from_fn(Vec2::splat(-150.0), Vec2::splat(150.0), Metres(3.0), |at| {
        Metres((40.0 - at.length()) / 8.0)
    });
    let mut sea = regular(island.unwrap(), 0.3, 0.0);
    let [front, flank, lee] =
        [Vec2::Y, Vec2::X, Vec2::NEG_Y].map(|side| gauge(&mut sea, side * 50.0));
    assert!(front.0 > flank.0 && lee.0 < 0.4 * front.0, "{} {} {}", front.0, flank.0, lee.0);
    let inward = flank.1.velocity.xz().normalize().dot(Vec2::NEG_X);
    assert!(inward > 0.5, "{inward}");
}

#[test]
fn sets_vary_the_height_and_keep_the_energy() {
    let record = |sets| {
        let state = SeaState::regular(Metres(0.4), Seconds(5.0), Degrees(0.0));
        let mut sea =
            Sea::new(Bed::deep(), SeaState { swell: Swell { sets, ..state.swell }, ..state })
                .unwrap();
        let heights: Vec<f32> = (0..4000)
            .map(|step| {
                sea.set_time(Seconds(f64::from(step) * 0.25)).unwrap();
                sea.surface(Vec2::ZERO).height.0
            })
            .collect();
        let energy = heights.iter().map(|height| height * height).sum::<f32>() / 4000.0;
        ((8.0 * energy).sqrt(), heights.into_iter().fold(0.0, f32::max))
    };
    let (even, grouped) = (record(0.0), record(1.0));
    assert!((even.0 - 0.4).abs() < 0.01 && (grouped.0 - 0.4).abs() < 0.01, "{even:?} {grouped:?}");
    assert!(grouped.1 > 1.4 * even.1, "{even:?} {grouped:?}");
}
