//! The drawn ground is true to the cells, hides their grid, and is lit as it is told.

#[path = "../../examples/common/photograph.rs"]
mod photograph;

use sandfield::glam::camera::rh::proj::directx::perspective_infinite_reverse;
use sandfield::glam::camera::rh::view::look_at_mat4;
use sandfield::glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles, vec2, vec3};
use sandfield::render::{Landscape, Terrain, Untouched, View, wgsl};
use sandfield::*;

use crate::support::{DAMP, shallow};

const CELL: f32 = 0.05;
const RADIUS: f32 = 0.6;

fn level(_: Vec2) -> Untouched {
    Untouched::bare(Metres(0.0))
}

/// A metre high, with a wall so many cells thick.
fn tower(at: Vec2, cells: f32) -> f64 {
    (0.5 + (RADIUS - at.length()) / (cells * CELL)).clamp(0.0, 1.0).into()
}

fn from_above() -> View {
    let camera = look_at_mat4(vec3(0.0, 8.0, 0.0), Vec3::ZERO, Vec3::NEG_Z);
    View::new(camera, perspective_infinite_reverse(0.8, 1.0, 0.1), 64)
}

/// The drawn height and slope at each point, through the public WGSL.
fn drawn(ground: impl Fn(Vec2) -> f64 + Sync, points: &[Vec2]) -> Vec<Vec4> {
    let testkit::Gpu { device, queue, .. } = testkit::gpu();
    let grid = Grid::new(64, 48, Metres(CELL.into())).unwrap();
    let column = |at| Column::sand(Metres(ground(at)), Metres(2.0));
    let mut field = Field::new(&Solver::new(device), grid, column).unwrap();
    let mut surface = Surface::new(&field).unwrap();
    let landscape = Landscape { ground: &level, reach: Metres(0.0) };
    let mut terrain = Terrain::new(field.solver().device(), queue, &surface, &landscape).unwrap();

    let points: Vec<_> = points.iter().map(|point| [point.x, point.y, 0.0, 0.0]).collect();
    let buffer = gpu::buffer_of(device, "points", &points, gpu::STORAGE_USAGE);
    let (types, resources): (Vec<_>, Vec<_>) = terrain.bindings().into_iter().unzip();
    let layouts = [&types[..], &[gpu::WRITE]].map(|types| gpu::layout(device, "probe", types));
    let groups = [
        gpu::bind(device, "terrain", &layouts[0], resources),
        gpu::bind_buffers(device, "points", &layouts[1], &[&buffer]),
    ];
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts.each_ref().map(Some),
            ..Default::default()
        })),
        module: &gpu::shader(
            device,
            "probe",
            &[wgsl::TERRAIN, include_str!("render.wgsl")].concat(),
        ),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    testkit::gpu().run(|encoder| {
        surface.update(encoder, &mut field).unwrap();
        terrain.prepare(encoder, &from_above()).unwrap();
        let mut pass = gpu::begin(encoder, "probe");
        (0..).zip(&groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        gpu::dispatch(&mut pass, &pipeline, [points.len() as u32 / 64, 1]);
    });
    testkit::gpu().read_buffer(&buffer)
}

#[test]
fn a_tower_is_round_with_sharp_edges_and_a_slope_stays_flat() {
    let slope = |at: Vec2| 0.6 * (at.x - 1.0) + 0.3 * at.y;
    let ring = |radius: f32| (0..128).map(move |n| Vec2::from_angle(0.049 * n as f32) * radius);
    let on_slope = ring(0.1).map(|at| at + vec2(1.3, 0.5));
    let rings = [RADIUS, RADIUS - 1.5 * CELL, RADIUS + 1.5 * CELL].into_iter().flat_map(ring);
    let points: Vec<_> = rings.chain(on_slope).collect();
    // The second wall is sheer, and the grid makes a staircase of it, whose faces are 30° astray.
    for (cells, most_astray, most_askew) in [(1.5, 0.12, 2.0), (0.001, 0.6, 11.0)] {
        let ground = |at: Vec2| if at.x > 1.0 { slope(at).into() } else { tower(at, cells) };
        let found = drawn(ground, &points);
        let worst = |ring: usize, miss: &dyn Fn(Vec4, Vec2) -> f32| {
            (128 * ring..128 * ring + 128)
                .map(|n| miss(found[n], points[n]).abs())
                .fold(0.0, f32::max)
        };
        let astray = worst(0, &|wall, _| (wall.x - 0.5) / wall.yz().length() / CELL);
        let askew = worst(0, &|wall, at| wall.yz().angle_to(-at).to_degrees());
        let lost = worst(1, &|top, _| 1.0 - top.x).max(worst(2, &|foot, _| foot.x));
        assert!(astray < most_astray, "a wall of {cells} is {astray} cells out of round");
        assert!(askew < most_askew, "a wall of {cells} faces {askew}° astray");
        // The spline alone loses 2 to 3 cm.
        assert!(lost < 0.02, "a wall of {cells} has its edges rounded by {lost} m");
        assert!(worst(3, &|plane, at| plane.x - slope(at)) < 1e-4);
        assert!(worst(3, &|plane, _| plane.yz().distance(vec2(0.6, 0.3))) < 0.01);
    }
}

#[test]
fn sand_is_warm_and_darker_when_damp_and_its_shadows_are_cool() {
    let mut field = shallow(70, 50, CELL.into(), |at| {
        let moisture = if at.y > 0.7 { DAMP } else { Fraction(0.0) };
        Column::sand(Metres(tower(at, 1.5)), Metres(2.0)).with_skin(moisture, Fraction(0.0))
    });
    let landscape = Landscape { ground: &level, reach: Metres(20.0) };
    let view = View { to_sun: vec3(1.0, 1.0, 0.0), ..from_above() };
    let picture = photograph::photograph(&mut field, &landscape, &view, 64).unwrap();
    let colour = |x: u32, y: u32| {
        let pixels = (0..9).map(|n| picture.get_pixel(x - 1 + n % 3, y - 1 + n / 3).0);
        pixels.map(|pixel| Vec4::from(pixel.map(f32::from))).sum::<Vec4>() / 9.0
    };
    let (dry, damp, shade) = (colour(44, 31), colour(44, 41), colour(22, 31));
    assert!(dry.x > 170.0 && dry.x > dry.z + 25.0, "dry sand is {dry}");
    assert!(damp.y < dry.y - 15.0, "damp sand is {damp}");
    assert!(shade.x < dry.x - 60.0 && shade.z / shade.x > dry.z / dry.x, "the shadow is {shade}");
    // The sky is the only thing that is much bluer than it is red.
    let holes = picture.pixels().filter(|pixel| pixel[2] > 200 && pixel[2] - 30 > pixel[0]);
    assert_eq!(holes.count(), 0);
}

#[test]
fn a_bad_landscape_or_view_is_refused() {
    let mut field = shallow(16, 16, 0.1, crate::support::flat);
    let surface = Surface::new(&field).unwrap();
    let terrain = |surface, ground, reach| {
        Terrain::new(
            field.solver().device(),
            field.queue(),
            surface,
            &Landscape { ground, reach: Metres(reach) },
        )
    };
    let refusal = |result: Result<Terrain, Error>| result.err().unwrap().to_string();
    assert!(refusal(terrain(&surface, &level, -1.0)).contains("reach in metres is -1"));
    let unknown = |_| Untouched::bare(Metres(f64::NAN));
    assert!(refusal(terrain(&surface, &unknown, 0.0)).contains("height in metres is NaN"));

    let mut terrain = terrain(&surface, &level, 0.0).unwrap();
    let good = from_above();
    for bad in [
        View { height: 0, ..good },
        View { to_sun: Vec3::ZERO, ..good },
        View { view_from_world: Mat4::ZERO, ..good },
        View { skylight: Vec3::NAN, ..good },
    ] {
        let result = field.record(|_, encoder| terrain.prepare(encoder, &bad));
        assert!(matches!(result, Err(Error::OutOfRange { .. })), "{bad:?}");
    }
}
