use testkit::{Shader, assert_layout};

use super::*;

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
