//! Foam, silt, gloss and spray on simulated water.

use seafield::glam::{UVec2, Vec2, Vec4};
use seafield::wgpu::TextureFormat;
use seafield::{Error, Metres, Seconds, Shore, ShoreDescriptor};
use testkit::gpu;

use crate::stage::{Cell, Pond, read, texture};

const CELLS: usize = 64;
const SIDE: f32 = 16.0;
const STILL: Cell = Cell { ground: -0.3, depth: 0.3, velocity: Vec2::ZERO, rise: 0.0 };

/// The marks along z through the middle, after `seconds` more.
fn run(pond: &Pond, seconds: f64) -> Vec<Vec4> {
    gpu().run(|encoder| {
        for _ in 0..(seconds * 20.0).round() as u32 {
            pond.shore.step(&gpu().queue, encoder, Seconds(0.05));
        }
    });
    read(pond.shore.marks()).into_iter().skip(CELLS / 2).step_by(CELLS).collect()
}

fn row(z: f32) -> usize {
    ((z / SIDE + 0.5) * CELLS as f32) as usize
}

#[test]
fn a_still_pool_is_clear() {
    let pond = Pond::new(CELLS as u32, SIDE);
    pond.fill(|_| STILL);
    assert!(run(&pond, 1.0).iter().all(|&marks| marks == Vec4::Z));
}

#[test]
fn foam_is_born_at_a_bore_rides_the_flow_and_fades() {
    let pond = Pond::new(CELLS as u32, SIDE);
    let flowing = Cell { velocity: Vec2::new(0.0, -1.5), ..STILL };
    pond.fill(|at| Cell { rise: if (at.y - 4.0).abs() < 0.5 { 1.2 } else { 0.0 }, ..flowing });
    let born = run(&pond, 0.2);
    assert!(
        born[row(4.0)].x > 0.8 && born[row(4.0)].w > 0.5 && born[row(0.0)].x == 0.0,
        "{born:?}"
    );

    pond.fill(|_| flowing);
    let carried = run(&pond, 2.0);
    let thickest = (0..CELLS).max_by(|&a, &b| carried[a].x.total_cmp(&carried[b].x)).unwrap();
    assert!(thickest.abs_diff(row(1.0)) <= 1, "row {thickest}");
    assert!(
        (0.1..0.6).contains(&carried[thickest].x) && carried[thickest].y > 0.1,
        "{}",
        carried[thickest]
    );

    pond.fill(|_| STILL);
    assert!(run(&pond, 20.0).iter().all(|marks| marks.x < 0.03 && marks.y < 0.02));
}

#[test]
fn water_that_climbs_a_wall_throws_spray() {
    let pond = Pond::new(CELLS as u32, SIDE);
    let rising = Cell { ground: -1.5, depth: 1.5, rise: 1.0, ..STILL };
    pond.fill(|at| if at.y < 0.0 { Cell { ground: 1.0, ..Cell::default() } } else { rising });
    let marks = run(&pond, 0.1);
    assert!(
        marks[row(0.1)].w > 2.0 && marks[row(3.0)].w < 0.3 && marks[row(-1.0)].w == 0.0,
        "{marks:?}"
    );
}

#[test]
fn sand_shines_when_the_water_leaves_and_then_dulls() {
    let pond = Pond::new(CELLS as u32, SIDE);
    pond.fill(|_| STILL);
    run(&pond, 0.1);
    pond.fill(|_| Cell { depth: 0.0, ..STILL });
    assert!(run(&pond, 0.5)[0].z > 0.8);
    assert!(run(&pond, 15.0)[0].z < 0.1);
}

#[test]
fn the_wrong_texture_is_refused() {
    let map = &texture(UVec2::splat(4), TextureFormat::Rgba16Float);
    let descriptor = ShoreDescriptor {
        heights: map,
        flow: map,
        origin: Vec2::ZERO,
        size: Vec2::ONE,
        bands: [Metres(0.0); 4],
    };
    let error = Shore::new(&gpu().device, &descriptor).err();
    assert_eq!(error, Some(Error::UnsuitableTexture { name: "heights", needed: "Rg32Float" }));
}
