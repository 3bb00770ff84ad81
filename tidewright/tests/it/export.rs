//! Exports, as other programs' readers find them.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use sandfield::Snapshot;
use tidewright::export::Format;

use crate::heightmap::embedded;
use crate::{assert_near, runner, script};

const TOWER: Vec2 = vec2(6.25, -10.25);

fn sand_after(scene: &str) -> Snapshot {
    let script = script(scene);
    let mut runner = runner(&script, 96, None);
    runner.play(&script, &mut drop).unwrap();
    runner.ask(|world, encoder| Ok(world.snapshot(encoder))).unwrap()
}

/// Vellamar with a tower, off centre so that a mirror image would show.
fn castle() -> &'static Snapshot {
    static SAND: LazyLock<Snapshot> = LazyLock::new(|| {
        let tower =
            "use = 'mould', fill_at = 'pail', at = [6.25, -10.25], radius = 1.5, height = 2";
        sand_after(&format!("mode = 'endless-sand'\nstep = [{{ {tower} }}]"))
    });
    &SAND
}

fn ground_m(point: Vec2) -> f32 {
    castle().probe(point).unwrap().ground().0 as f32
}

/// Holds triangles to being a closed block whose top is the beach, in the world's own axes.
fn assert_is_the_beach(triangles: &[[Vec3; 3]]) {
    let mut edges = HashMap::new();
    for [a, b, c] in triangles.iter().map(|at| at.map(|at| (at * 1000.0).round().as_ivec3())) {
        for edge in [(a, b), (b, c), (c, a)] {
            *edges.entry(edge).or_insert(0) += 1;
        }
    }
    assert!(edges.iter().all(|(&(a, b), &uses)| uses == 1 && edges.get(&(b, a)) == Some(&1)));

    let corners = || triangles.iter().flatten();
    let floor_m = corners().map(|corner| corner.y).fold(f32::MAX, f32::min);
    for corner in corners().filter(|corner| corner.y > floor_m) {
        assert_near(corner.y.into(), ground_m(corner.xz()).into(), 0.001);
    }
    let tower = corners().filter(|corner| corner.xz().distance(TOWER) < 1.5);
    assert!(tower.map(|corner| corner.y).fold(0.0, f32::max) > ground_m(TOWER + 3.0) + 1.4);

    let volume: f64 = triangles.iter().map(|&[a, b, c]| f64::from(a.dot(b.cross(c))) / 6.0).sum();
    let wanted: f64 =
        castle().columns().map(|cell| (cell.ground().0 - f64::from(floor_m)) / 4.0).sum();
    assert_near(volume / (48.0 * 48.0), wanted / (48.0 * 48.0), 0.002);
}

#[test]
fn the_stl_is_a_watertight_block_on_the_printers_bed() {
    let mesh = stl_io::read_stl(&mut Cursor::new(Format::Stl.encode(castle()))).unwrap();
    mesh.validate().unwrap();
    let points: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.0.into()).collect();
    assert_eq!(points.iter().copied().fold(Vec3::MAX, Vec3::min), Vec3::ZERO);
    assert_eq!(points.iter().copied().fold(Vec3::MIN, Vec3::max).xy(), Vec2::splat(192.0));

    let corner = points.iter().find(|point| point.xy() == Vec2::ZERO && point.z > 0.0).unwrap();
    let floor_m = ground_m(vec2(-24.0, 24.0)) - corner.z / 4.0;
    let in_world = |at: usize| {
        let point = points[at] / 4.0;
        Vec3::new(point.x - 24.0, point.z + floor_m, 24.0 - point.y)
    };
    assert_is_the_beach(&Vec::from_iter(mesh.faces.iter().map(|face| face.vertices.map(in_world))));
}

#[test]
fn the_gltf_has_the_ground_darker_where_it_is_wet_and_the_sea_on_it() {
    let file = gltf::Gltf::from_slice(&Format::Glb.encode(castle())).unwrap();
    let part = |number| {
        let node = file.default_scene().unwrap().nodes().nth(number);
        let primitive = node.unwrap().mesh().unwrap().primitives().next().unwrap();
        let reader = primitive.reader(|_| file.blob.as_deref());
        let points: Vec<_> = reader.read_positions().unwrap().map(Vec3::from).collect();
        assert!(reader.read_normals().unwrap().all(|normal| Vec3::from(normal).is_normalized()));
        let corners = reader.read_indices().unwrap().into_u32().map(|at| points[at as usize]);
        let triangles = Vec::from_iter(corners).as_chunks().0.to_vec();
        (triangles, points, Vec::from_iter(reader.read_colors(0).unwrap().into_rgba_f32()))
    };
    let (triangles, points, colours) = part(0);
    assert_is_the_beach(&triangles);
    let red_near = |point: Vec2| {
        let distance = |at: &usize| (points[*at].xz().distance(point) * 1000.0) as u32;
        colours[(0..points.len()).min_by_key(distance).unwrap()][0]
    };
    assert!(red_near(vec2(0.0, -20.0)) > 1.4 * red_near(vec2(0.0, 15.0)));

    let (_, points, colours) = part(1);
    for point in points.into_iter().filter(|point| point.xz().abs().max_element() < 24.0) {
        let wanted = castle().probe(point.xz()).unwrap();
        assert!(wanted.water.0 > 0.004);
        assert_near(point.y.into(), wanted.surface().0, 0.001);
    }
    assert!(colours.iter().all(|[red, _, blue, opacity]| blue > red && *opacity < 1.0));
}

#[test]
fn the_heightmap_records_its_scale() {
    let file = Format::Png.encode(castle());
    let reader = png::Decoder::new(Cursor::new(&file)).read_info().unwrap();
    let [black, white] = ["Height of black in metres", "Height of white in metres"].map(|key| {
        let text = reader.info().uncompressed_latin1_text.iter().find(|text| text.keyword == key);
        text.unwrap().text.parse::<f64>().unwrap()
    });
    let image::DynamicImage::ImageLuma16(picture) = image::load_from_memory(&file).unwrap() else {
        panic!("not 16-bit grey")
    };
    assert_eq!(picture.dimensions(), (96, 96));
    for (&sample, cell) in picture.iter().zip(castle().columns()) {
        assert_near(black + (white - black) * f64::from(sample) / 65535.0, cell.ground().0, 1e-4);
    }
}

#[test]
fn an_exported_heightmap_comes_back_at_its_true_heights_and_stands() {
    let scene = embedded(&Format::Png.encode(castle()));
    for (steps, tolerance_m) in [("", 1e-4), ("step = [{ wait = 2 }]", 0.02)] {
        for (back, cell) in sand_after(&format!("{scene}{steps}")).columns().zip(castle().columns())
        {
            assert_near(back.ground().0, cell.ground().0, tolerance_m);
        }
    }
}
