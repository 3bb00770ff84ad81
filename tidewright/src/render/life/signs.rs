//! The shapes that say what a glim is doing, and what it holds or wears. Each faces +x, and has a
//! radius of about one unit.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3, vec4};

use crate::render::figure::{Coat, Figure, WHITE, round};

/// A coat that can be read at night.
const fn bright(red: f32, green: f32, blue: f32) -> Coat {
    Coat(vec3(red, green, blue), vec4(0.4, 0.0, 0.0, 1.0))
}

const GOLD: Coat = bright(1.0, 0.62, 0.04);
const CLOUD: Coat = bright(1.0, 1.0, 1.0);
const INK: Coat = bright(0.08, 0.14, 0.6);

/// A cushion with this outline, which is given the angle from its top.
fn cushion(figure: &mut Figure, outline: impl Fn(f32) -> Vec2, coat: Coat) {
    let point = |u: f32, v: f32| {
        let flat = outline(TAU * u) * (PI * v).sin();
        vec3(0.3 * (PI * v).cos(), flat.y, flat.x)
    };
    figure.sheet([20, 4], point, |_, _| coat);
}

pub fn heart(figure: &mut Figure) {
    let outline = |t: f32| {
        let rise = 0.81 * t.cos() - 0.31 * (2.0 * t).cos() - 0.125 * (3.0 * t).cos();
        vec2(t.sin().powi(3), rise - 0.06 * (4.0 * t).cos())
    };
    cushion(figure, outline, bright(1.0, 0.04, 0.14));
}

pub fn tear(figure: &mut Figure) {
    let outline = |t: f32| vec2(0.8 * t.sin() * (0.5 * t).sin(), t.cos());
    cushion(figure, outline, bright(0.1, 0.45, 1.0));
}

pub fn star(figure: &mut Figure) {
    cushion(figure, |t| vec2(t.sin(), t.cos()) * (0.8 + 0.28 * (5.0 * t).cos()), GOLD);
}

/// A Z.
pub fn snore(figure: &mut Figure) {
    let corners = [(0.65, 0.55), (0.65, -0.55), (-0.65, 0.55), (-0.65, -0.55)];
    for pair in corners.map(|(y, z)| vec3(0.0, y, z)).windows(2) {
        let past = 0.1 * (pair[1] - pair[0]);
        figure.rod(pair[0] - past, pair[1] + past, 0.17, bright(0.2, 0.3, 1.0));
    }
}

/// An exclamation mark.
pub fn alarm(figure: &mut Figure) {
    let red = bright(1.0, 0.1, 0.02);
    figure.lathe(
        8,
        &[[0.0, -0.3], [0.16, -0.22], [0.33, 0.9], [0.22, 1.12], [0.0, 1.2]],
        |_, _| red,
    );
    figure.egg(Vec3::Y * -0.75, Vec3::splat(0.26), red);
}

/// A bubble with three dots in it.
pub fn speech(figure: &mut Figure) {
    figure.egg(Vec3::Y * 0.15, vec3(0.2, 0.75, 1.1), CLOUD);
    figure.limb(4, &[[0.0, -0.3, 0.2, 0.3], [0.0, -1.05, 0.5, 0.0]], |_, _| CLOUD);
    for z in [-0.5, 0.0, 0.5] {
        figure.egg(vec3(0.18, 0.15, z), vec3(0.08, 0.17, 0.17), INK);
    }
}

/// Green bubbles.
pub fn fumes(figure: &mut Figure) {
    for (y, z, radius) in [(-0.6, 0.2, 0.26), (0.0, -0.35, 0.36), (0.65, 0.3, 0.46)] {
        figure.egg(vec3(0.0, y, z), Vec3::splat(radius), bright(0.25, 0.55, 0.03));
    }
}

/// Points down at the chosen one.
pub fn pointer(figure: &mut Figure) {
    figure.lathe(4, &[[0.0, -1.0], [0.75, 0.4], [0.0, 0.9]], |_, _| GOLD);
}

/// Lies round the chosen one.
pub fn ring(figure: &mut Figure) {
    let point = |u, v| round(u) * (1.0 + 0.06 * round(v).x) + Vec3::Y * (0.1 + 0.06 * round(v).z);
    figure.sheet([24, 4], point, |_, _| GOLD);
}

/// A rod, a line and a float, in the radii of the glim that holds it.
pub fn rod(figure: &mut Figure) {
    let cane = [
        [0.4, 0.3, 0.95, 0.07],
        [1.6, 1.7, 0.7, 0.06],
        [2.6, 2.35, 0.4, 0.05],
        [3.5, 2.45, 0.2, 0.035],
    ];
    figure.limb(5, &cane, |_, _| Coat::glossy(0.2, 0.08, 0.02));
    let float = vec3(3.55, 0.3, 0.2);
    figure.rod(vec3(3.5, 2.45, 0.2), float, 0.018, WHITE);
    figure.egg(float, Vec3::splat(0.17), WHITE);
    figure.egg(float + Vec3::Y * 0.1, Vec3::splat(0.18), bright(0.9, 0.04, 0.02));
}
