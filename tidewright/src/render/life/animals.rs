//! The shapes of the animals that glims live among. Each faces +x and is about two units long.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3, Vec4, vec2, vec3};

use crate::render::figure::{BLACK, Coat, Figure, Motion, PAINT, WHITE, round};

/// Mirrors a spine across the middle of a body.
fn on_side<const N: usize>(side: f32, spine: [[f32; 4]; N]) -> [[f32; 4]; N] {
    spine.map(|[x, y, z, radius]| [x, y, side * z, radius])
}

/// A sea snail, with a banded shell.
pub fn grazer(figure: &mut Figure) {
    let flesh = Coat::glossy(0.82, 0.68, 0.5);
    #[rustfmt::skip]
    let foot = [
        [-1.1, 0.03, 0.0, 0.0], [-0.6, 0.1, 0.0, 0.24], [0.1, 0.14, 0.0, 0.34], [0.6, 0.24, 0.0, 0.28],
        [0.8, 0.55, 0.0, 0.22],
    ];
    figure.limb(8, &foot, |_, _| flesh);
    figure.egg(vec3(0.84, 0.62, 0.0), vec3(0.27, 0.24, 0.26), flesh);
    for side in [-1.0, 1.0] {
        let whorl = |u: f32, v: f32| {
            let (size, out) = (0.4 * (-2.1 * v).exp(), Vec2::from_angle(-1.2 - 2.2 * TAU * v));
            let tube = Vec2::from_angle(TAU * u) * size;
            let flat = vec2(-0.2, 0.78) + out * (size + tube.x);
            flat.extend(side * (0.42 * v + tube.y))
        };
        let cream = Coat::glossy(0.9, 0.8, 0.62);
        figure.sheet([6, 22], whorl, |_, band| if band % 3 == 2 { cream } else { PAINT });
        figure.rod(vec3(0.85, 0.75, side * 0.1), vec3(0.98, 1.15, side * 0.22), 0.04, flesh);
        figure.egg(vec3(0.99, 1.2, side * 0.23), Vec3::splat(0.09), BLACK);
    }
}

/// A low, spiny lizard whose eyes shine.
pub fn stalker(figure: &mut Figure) {
    let (spine, eye) = (Coat::glossy(0.75, 0.12, 0.04), Coat(vec3(1.0, 0.75, 0.05), Vec4::W * 3.0));
    #[rustfmt::skip]
    let body = [
        [-1.6, 0.62, 0.0, 0.0], [-1.25, 0.36, 0.0, 0.07], [-0.8, 0.36, 0.0, 0.15], [-0.4, 0.46, 0.0, 0.28],
        [0.1, 0.5, 0.0, 0.31], [0.5, 0.46, 0.0, 0.2], [0.8, 0.48, 0.0, 0.26], [1.15, 0.42, 0.0, 0.17], [1.36, 0.38, 0.0, 0.0],
    ];
    figure.limb(8, &body, |_, _| PAINT);
    for [x, y, _, radius] in &body[1..7] {
        let spike = [[*x, *y, 0.0, 0.6 * radius], [x - 0.2, y + 1.7 * radius + 0.12, 0.0, 0.0]];
        figure.limb(4, &spike, |_, _| spine);
    }
    for side in [-1.0, 1.0] {
        figure.egg(vec3(0.95, 0.6, side * 0.16), vec3(0.1, 0.06, 0.07), eye);
        let fang = [[1.15, 0.34, 0.11, 0.04], [1.17, 0.16, 0.11, 0.0]];
        figure.limb(4, &on_side(side, fang), |_, _| WHITE);
        for (x, phase) in [(0.3, 0.0), (-0.45, PI)] {
            #[rustfmt::skip]
            let leg = [
                [x, 0.45, 0.2, 0.13], [x - 0.1, 0.5, 0.55, 0.09], [x + 0.02, 0.06, 0.62, 0.06], [x + 0.28, 0.0, 0.66, 0.0],
            ];
            figure.limb(5, &on_side(side, leg), |_, _| PAINT).moving(Motion::Strides, |point| {
                vec3(2.2 * (point.z.abs() - 0.2).max(0.0), phase + 0.5 * PI * side, 0.0)
            });
        }
    }
}

/// A fin that stands on a line along x, swept back.
fn fin(figure: &mut Figure, root: Vec3, size: Vec2, coat: Coat) {
    let point = |u: f32, v: f32| {
        let chord = round(u) * vec3(0.5, 0.0, 0.08) * (1.0 - v * v).max(0.0).powf(0.8);
        root + (chord + vec3(-0.6 * v * v, 0.0, 0.0)) * size.x + Vec3::Y * size.y * v
    };
    figure.sheet([6, 4], point, |_, _| coat);
}

/// A fish, whose middle is at the origin.
pub fn fish(figure: &mut Figure) {
    figure.egg(Vec3::ZERO, vec3(0.8, 0.3, 0.24), PAINT);
    fin(figure, vec3(0.0, 0.2, 0.0), vec2(0.6, 0.35), PAINT);
    // The tail is splayed, so that it shows from above.
    for (up, side) in [(0.4, -1.0), (-0.4, 1.0)] {
        let tail = [
            [-0.6, 0.0, 0.0, 0.06],
            [-0.95, 0.5 * up, 0.15 * side, 0.14],
            [-1.3, up, 0.3 * side, 0.0],
        ];
        figure.limb(4, &tail, |_, _| WHITE);
    }
}

/// All but its fins are under the origin.
pub fn shark(figure: &mut Figure) {
    let slate = Coat::glossy(0.09, 0.11, 0.14);
    figure.egg(vec3(-0.1, -0.12, 0.0), vec3(1.3, 0.26, 0.3), slate);
    fin(figure, Vec3::Y * 0.1, vec2(0.65, 0.85), slate);
    fin(figure, vec3(-1.3, -0.15, 0.0), vec2(0.4, 0.75), slate);
    for side in [-1.0, 1.0] {
        let flipper = figure.group(|figure| fin(figure, Vec3::ZERO, vec2(0.5, 0.85), slate));
        flipper.put(
            Affine3A::from_translation(vec3(0.4, -0.15, 0.0))
                * Affine3A::from_rotation_x(1.8 * side),
        );
    }
}
