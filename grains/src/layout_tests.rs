//! Every linked shader is valid, and every struct is laid out alike in Rust and WGSL.

use testkit::{Shader, assert_layout};

use crate::particle::Particle;
use crate::pool::{MOST_SOURCES, Tick};
use crate::render::ViewWords;
use crate::ring::Window;
use crate::source::Source;
use crate::wgsl;

#[test]
fn the_flight_kernels_match() {
    Shader::validate("motes", &wgsl::flight(wgsl::MOTES));
    let shader = Shader::validate("grains", &wgsl::flight(wgsl::GRAINS));
    assert_layout!(shader, "GrainParticle", Particle { position, load, drift, fall, matter, look });
    assert_layout!(
        shader,
        "Window",
        Window { base, capacity, start, length, born, first_source, end_source, unused }
    );
    #[rustfmt::skip]
    assert_layout!(shader, "Source", Source {
        start, first, end, count, velocity, spread, promised, wanted, each, extra, account, wetting,
        radius, flare, clump_radius, clump, fray, drag, look, footing, needs, seed, depth
    });

    // Rust's `Tick` stops where the sources start.
    macro_rules! offsets {
        ($($field:ident),+) => { vec![$((stringify!($field), std::mem::offset_of!(Tick, $field))),+] };
    }
    #[rustfmt::skip]
    let members = offsets!(
        grains, motes, wind, cells_per_metre, lifetime, deep_water, grounded, air, returns, sources
    );
    let size = size_of::<Tick>() + 2 * MOST_SOURCES * size_of::<Source>();
    assert_eq!(shader.layout("Tick"), (size, members));
}

#[test]
fn the_drawing_shaders_match() {
    let hooks = "fn grain_light(position: vec3f) -> GrainLight { return GrainLight(); }
        fn grain_sand_colour(moisture: f32) -> vec3f { return vec3f(); }
        fn grain_ground_height_m(point: vec2f) -> f32 { return 0.0; }";
    Shader::validate("draw", &[hooks, wgsl::DRAW].concat());
    Shader::validate("particle", wgsl::PARTICLE);
    let shader = Shader::validate("list", wgsl::LIST);
    #[rustfmt::skip]
    assert_layout!(shader, "GrainView", ViewWords {
        clip_from_world, eye, pixel_m, origin_m, cell_m, lag_s, shutter_s, faintest, first_mote,
        clock_s, motes, grains, shadow
    });
}
