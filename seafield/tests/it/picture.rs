//! What the renderer draws, read back as colours and places.

use seafield::glam::{Mat4, UVec2, Vec3, Vec3Swizzles};
use seafield::{
    Bed, Degrees, Detail, GpuSea, Lighting, Metres, Sea, SeaState, Seconds, View, Water,
};
use testkit::gpu;

use crate::bed;
use crate::stage::{Cell, Pond, Stage};

const SIZE: UVec2 = UVec2::new(256, 144);
const SAND: Vec3 = Vec3::new(0.625, 0.5, 0.375);
const FLAT: SeaState = SeaState::regular(Metres(0.0), Seconds(5.0), Degrees(0.0));
/// A scene with nothing in sight.
const EMPTY: [f32; 3] = [-1e5, 0.0, -1e6];

fn stage(sea: &Sea, pond: Option<&Pond>) -> Stage {
    let mirror = GpuSea::new(&gpu().device, &gpu().queue, sea);
    if let Some(pond) = pond {
        gpu().run(|encoder| pond.shore.step(&gpu().queue, encoder, Seconds(0.0)));
    }
    Stage::new(SIZE, &mirror, pond.map(|pond| &pond.shore), Lighting::DAYLIGHT, Detail::HIGH)
}

#[test]
fn the_mesh_is_the_queried_surface_and_reaches_the_horizon_without_a_crack() {
    let sea = Sea::new(Bed::deep(), SeaState::STORM).unwrap();
    let mut stage = stage(&sea, None);
    for eye in
        [Vec3::new(3.3, 2.5, -7.1), Vec3::new(-5000.0, 6.0, 9000.0), Vec3::new(0.0, 400.0, 0.0)]
    {
        // The camera is level, so the horizon is halfway down.
        stage.set(eye, eye + Vec3::new(60.0, 0.0, 80.0), EMPTY);
        let pixels = stage.render(&sea);
        let (sky, water) = pixels.split_at(pixels.len() / 2);
        assert!(sky.iter().all(|pixel| *pixel == (Vec3::ZERO, None)));
        for (i, (colour, place)) in water.iter().enumerate() {
            let place = place.unwrap_or_else(|| panic!("a hole at pixel {i}, from {eye}"));
            assert!(
                colour.is_finite() && colour.min_element() > 0.0,
                "{colour} at pixel {i}, from {eye}"
            );
            if place.distance(eye) < 15.0 {
                let error = place.y - sea.surface(place.xz()).height.0;
                assert!(error.abs() < 0.015, "{error} m at {place}");
            }
        }
    }
}

#[test]
fn water_deepens_from_clear_to_blue_and_dry_land_is_untouched() {
    let sea = Sea::new(bed(|at| -at.y / 5.0), FLAT).unwrap();
    let mut stage = stage(&sea, None);
    stage.set(Vec3::new(0.0, 40.0, 0.0), Vec3::new(0.0, 0.0, 12.0), [0.0, 0.2, -1e6]);
    let pixels = stage.render(&sea);
    let mean = |from: f32, to: f32| {
        let band = pixels.iter().filter(|pixel| (from..to).contains(&pixel.1.unwrap().z));
        band.clone().map(|pixel| pixel.0).sum::<Vec3>() / band.count() as f32
    };
    let [land, shallows, deep] = [mean(-5.0, -1.0), mean(0.3, 0.8), mean(25.0, 30.0)];
    assert_eq!(land, SAND);
    assert!(shallows.x > 0.6 * SAND.x && shallows.x > shallows.z, "{shallows}");
    assert!(deep.z > 3.0 * deep.x, "{deep}");
}

#[test]
fn a_pool_meets_a_steep_face_level_reflects_it_and_does_not_leak() {
    let sea = Sea::new(bed(|_| -0.5), SeaState { level: Metres(-3.0), ..FLAT }).unwrap();
    let pond = Pond::new(96, 24.0);
    // The wall is one cell thick, with water half a metre deep on its +z side only.
    pond.fill(|at| match at.y {
        0.0.. => Cell { ground: -0.5, depth: 0.5, ..Cell::default() },
        -0.25.. => Cell { ground: 2.0, ..Cell::default() },
        _ => Cell { ground: -0.5, ..Cell::default() },
    });
    let mut stage = stage(&sea, Some(&pond));
    stage.set(Vec3::new(1.5, 1.2, 7.0), Vec3::ZERO, [-0.5, 0.0, 0.0]);
    let pixels = stage.render(&sea);
    let before_wall = |depth: f32| {
        let is_before = move |place: Vec3| place.x.abs() < 3.0 && (0.01..depth).contains(&place.z);
        pixels.iter().filter(move |pixel| pixel.1.is_some_and(is_before))
    };
    assert!(before_wall(0.5).count() > 100);
    assert!(before_wall(5.0).all(|pixel| pixel.1.unwrap().y.abs() < 0.003));
    // Further out the eye looks through the water at sand, so any red is the wall's reflection.
    let redness = |pixel: &(Vec3, _)| pixel.0.x - pixel.0.y;
    let mirrored =
        before_wall(4.0).filter(|pixel| pixel.1.unwrap().z > 3.0 && redness(pixel) > 0.03);
    assert!(mirrored.count() > 1000);

    stage.set(Vec3::new(1.5, 3.0, -7.0), Vec3::ZERO, [-0.5, 0.0, 0.0]);
    let behind =
        stage.render(&sea).into_iter().filter(|pixel| pixel.1.is_some_and(|place| place.z < -0.3));
    assert!(behind.map(|pixel| pixel.0).all(|colour| colour == SAND));
}

#[test]
fn simulated_water_joins_the_sea_without_a_step() {
    let sea = Sea::new(bed(|_| -2.0), FLAT).unwrap();
    let pond = Pond::new(96, 24.0);
    pond.fill(|_| Cell { ground: -2.0, depth: 2.2, ..Cell::default() });
    let mut stage = stage(&sea, Some(&pond));
    stage.set(Vec3::new(0.0, 30.0, -1.0), Vec3::ZERO, [-2.0, 0.0, -1e6]);
    for place in stage.render(&sea).into_iter().map(|pixel| pixel.1.unwrap()) {
        let inside = 12.0 - place.xz().abs().max_element();
        let allowed = match inside {
            ..-0.6 => -0.002..0.002,
            ..0.2 => -0.002..0.04,
            2.6.. => 0.198..0.202,
            _ => -0.002..0.202,
        };
        assert!(allowed.contains(&place.y), "{place}");
    }
}

#[test]
fn lighting_can_be_replaced_and_a_bad_view_is_refused() {
    let sea = Sea::new(Bed::deep(), SeaState::CALM).unwrap();
    let mut stage = stage(&sea, None);
    let (hooks, _) = Lighting::DAYLIGHT.wgsl.split_once("fn sea_light_finish").unwrap();
    let wgsl = &format!(
        "{hooks} fn sea_light_finish(pixel: SeaPixel) -> vec4f {{ return vec4f(pixel.position, 1.0); }}"
    );
    stage.renderer.set_lighting(&gpu().device, Lighting { wgsl, layout: None });
    stage.set(Vec3::new(0.0, 5.0, -1.0), Vec3::ZERO, EMPTY);
    assert!(
        stage.render(&sea).iter().all(|(colour, place)| colour.abs_diff_eq(place.unwrap(), 0.01))
    );

    for view in [
        View { clip_from_view: Mat4::IDENTITY, ..stage.view },
        View { view_from_world: Mat4::NAN, ..stage.view },
    ] {
        assert!(
            gpu()
                .run(|encoder| stage.renderer.prepare(
                    &gpu().queue,
                    encoder,
                    &sea,
                    &view,
                    &Water::CLEAR,
                    None
                ))
                .is_err()
        );
    }
}
