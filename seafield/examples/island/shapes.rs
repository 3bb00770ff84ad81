//! The island and the buoy, as triangles.

use std::f32::consts::TAU;

use seafield::glam::{Vec2, Vec3};

/// Position, normal and albedo.
pub type Vertex = [Vec3; 3];

/// The ground's height at (x, z): a green knoll, a lobed beach, and a shelf that drops away.
pub fn ground(at: Vec2) -> f32 {
    let angle = at.to_angle();
    let radius =
        at.length() * (1.0 + 0.13 * (3.0 * angle + 1.0).sin() + 0.05 * (5.0 * angle).sin());
    let bumps = (at.x * 0.45).sin() * (at.y * 0.37).cos() + 0.5 * (at.x * 0.9 + at.y * 1.1).sin();
    let crags = (at.x * 1.3 + 2.0 * bumps).sin() * (at.y * 1.5 - 1.5 * bumps).sin();
    let knoll = (4.5 + 1.1 * bumps + 0.4 * crags) * (-radius * radius / 130.0).exp();
    let beach = (26.0 - radius) * 0.07 + 0.03 * bumps;
    knoll + beach - 0.003 * (radius - 55.0).max(0.0).powi(2)
}

pub fn island() -> Vec<Vertex> {
    sheet(256, 256, |u, v| {
        let at = Vec2::from_angle(u * TAU) * (60.0 * v + 70.0 * v.powi(4));
        let rise = |step: Vec2| ground(at - step * 0.1) - ground(at + step * 0.1);
        let normal = Vec3::new(rise(Vec2::X), 0.2, rise(Vec2::Y)).normalize();
        let grass = ((ground(at) - 1.3) * 5.0).clamp(0.0, 1.0);
        let rock = ((0.87 - normal.y) * 9.0).clamp(0.0, 1.0);
        let upland = Vec3::new(0.15, 0.22, 0.05).lerp(Vec3::new(0.33, 0.29, 0.24), rock);
        [Vec3::new(at.x, ground(at), at.y), normal, Vec3::new(0.74, 0.62, 0.43).lerp(upland, grass)]
    })
}

/// A float with a banded mast, turned on a lathe. Its waterline is at height 0.
pub fn buoy() -> Vec<Vertex> {
    let outline = [
        (0.0, -0.5),
        (0.8, -0.3),
        (0.85, 0.3),
        (0.4, 0.45),
        (0.28, 1.1),
        (0.18, 1.7),
        (0.3, 1.8),
        (0.0, 2.3),
    ];
    let band = |(index, pair): (usize, &[(f32, f32)])| {
        let (low, high) = (Vec2::from(pair[0]), Vec2::from(pair[1]));
        let albedo = if index == 4 { Vec3::splat(0.85) } else { Vec3::new(0.8, 0.06, 0.03) };
        sheet(24, 1, |u, v| {
            let around = Vec2::from_angle(u * TAU);
            let turned = |flat: Vec2| Vec3::new(around.x * flat.x, flat.y, around.y * flat.x);
            [turned(low.lerp(high, v)), turned(-(high - low).perp()), albedo]
        })
    };
    outline.windows(2).enumerate().flat_map(band).collect()
}

/// Triangles over the unit square of (u, v).
fn sheet(columns: u32, rows: u32, vertex: impl Fn(f32, f32) -> Vertex) -> Vec<Vertex> {
    let quad = |i: u32| {
        [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
            .map(|(u, v)| (i % columns + u, i / columns + v))
    };
    let corners = (0..columns * rows).flat_map(quad);
    corners.map(|(u, v)| vertex(u as f32 / columns as f32, v as f32 / rows as f32)).collect()
}
