use testkit::{Shader, assert_layout};

use super::*;
use crate::render::sighting::{between, made_up};

#[test]
fn shaders_are_valid_and_match_rust() {
    Shader::validate("figures", &drawing_shader());
    let shader = Shader::validate("life", &moving_shader());
    assert_layout!(
        shader,
        "Cue",
        Cue {
            across,
            focus_m,
            up,
            shadow_texel,
            to_light,
            time_s,
            focus,
            wind_run_m,
            wind,
            heading,
            lip,
            cell_m,
            tipped
        }
    );
    assert_layout!(
        shader,
        "Creature",
        poses::Creature { at, scale, paint, heading, phase, vigour, folded, bank, grounded }
    );
    assert_eq!(shader.layout("Stage").0 as u64, STAGE_BYTES);
}

#[test]
fn each_toy_is_about_as_large_as_it_says() {
    for spec in &TOYS {
        let mut figure = Figure::default();
        models::build(spec.toy, &mut figure);
        let above_ground =
            figure.corners.iter().map(|corner| corner.point.with_y(corner.point.y.max(0.0)));
        let (low, high) = above_ground.fold((Vec3::ZERO, Vec3::ZERO), |(low, high), point| {
            assert!(point.is_finite(), "{}", spec.name);
            (low.min(point), high.max(point))
        });
        let share = (high - low).max_element() / spec.size_m;
        assert!((0.85..1.2).contains(&share), "{} is {share} of its size", spec.name);
    }
}

#[test]
fn a_crab_strides_only_while_it_moves_and_a_gull_folds_its_wings_on_a_perch() {
    let view = |x_m: f32, altitude| {
        let [crab, mut gull] =
            [(0, "crab"), (1, "gull")].map(|(n, kind)| made_up(n, kind, Vec2::X * x_m));
        gull.body.altitude = altitude;
        shorelife::View { figures: vec![crab, gull], ..Default::default() }
    };
    let mut creatures = Creatures::default();
    let mut after = |before, now| {
        let moment = Moment { sightings: between(&before, &now, 0.5), time_s: 0.0, step_s: 0.1 };
        (0..10).for_each(|_| assert_eq!(poses::follow(&mut creatures, &moment, Vec2::Y), [1, 1]));
        [creatures[0], creatures[CRABS]]
    };
    let [running, flying] = after(view(0.0, 8.0), view(0.2, 8.0));
    assert!((running.at.x - 0.1).abs() < 1e-4 && running.phase > 0.0 && running.vigour == 1.0);
    assert_eq!((flying.at.y, flying.folded, flying.grounded), (3.0, 0.0, 0.0));
    let [resting, perched] = after(view(0.2, 0.0), view(0.2, 0.0));
    assert_eq!((resting.phase, resting.vigour), (running.phase, 0.0));
    assert!(perched.folded > 0.99 && perched.grounded > 0.99);
}
