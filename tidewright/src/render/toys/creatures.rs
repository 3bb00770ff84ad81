//! The shapes of a crab and a gull.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use crate::noise::{lerp, smoothstep};
use crate::render::figure::{BLACK, Coat, Figure, Motion, PAINT, WHITE, YELLOW};

/// A crab whose shell is one unit wide. It walks along x.
pub fn crab(figure: &mut Figure) {
    let pale = Coat::matte(0.9, 0.62, 0.4);
    figure.egg(vec3(0.0, 0.38, 0.0), vec3(0.5, 0.19, 0.38), PAINT);
    figure.egg(vec3(0.0, 0.3, -0.02), vec3(0.44, 0.14, 0.34), pale);
    for side in [-1.0, 1.0] {
        let mirrored = |[x, y, z, radius]: [f32; 4]| [side * x, y, z, radius];
        for leg in 0..4 {
            let fan = 0.2 * leg as f32 - 0.2;
            let spine = [
                [0.35, 0.32, 0.5 * fan, 0.06],
                [0.72, 0.5, 1.2 * fan, 0.055],
                [0.95, 0.26, 1.7 * fan, 0.04],
                [1.0, 0.0, 1.9 * fan, 0.012],
            ];
            let phase = PI * (leg as f32 + 0.5 * side);
            figure
                .limb(4, &spine.map(mirrored), |_, joint| if joint == 2 { pale } else { PAINT })
                .moving(Motion::Strides, |point| {
                    vec3(smoothstep(0.4, 1.0, point.x.abs()), phase, 0.0)
                });
        }
        let arm = [
            [0.3, 0.33, -0.2, 0.07],
            [0.6, 0.36, -0.42, 0.07],
            [0.5, 0.42, -0.6, 0.15],
            [0.36, 0.45, -0.7, 0.12],
            [0.13, 0.54, -0.78, 0.0],
        ];
        figure.limb(6, &arm.map(mirrored), |_, joint| if joint == 3 { pale } else { PAINT });
        let thumb = [[0.4, 0.38, -0.68, 0.07], [0.15, 0.33, -0.77, 0.0]];
        figure.limb(4, &thumb.map(mirrored), |_, _| pale);
        let eye = [
            [0.13, 0.45, -0.28, 0.03],
            [0.15, 0.62, -0.32, 0.03],
            [0.155, 0.68, -0.33, 0.06],
            [0.16, 0.75, -0.34, 0.0],
        ];
        figure.limb(5, &eye.map(mirrored), |_, joint| if joint == 0 { pale } else { BLACK });
    }
}

/// A gull on its feet with its wings spread, in metres.
pub fn gull(figure: &mut Figure) {
    let grey = Coat::matte(0.42, 0.46, 0.52);
    #[rustfmt::skip]
    let body = [
        [0.0, 0.19, 0.27, 0.0], [0.0, 0.185, 0.17, 0.03], [0.0, 0.18, 0.07, 0.064], [0.0, 0.185, -0.03, 0.078],
        [0.0, 0.205, -0.1, 0.068], [0.0, 0.25, -0.145, 0.044], [0.0, 0.29, -0.165, 0.03],
    ];
    figure.limb(10, &body, |_, _| WHITE);
    figure.egg(vec3(0.0, 0.295, -0.175), vec3(0.038, 0.04, 0.052), WHITE);
    let bill =
        [[0.0, 0.293, -0.215, 0.015], [0.0, 0.287, -0.265, 0.012], [0.0, 0.275, -0.285, 0.0]];
    figure.limb(5, &bill, |_, _| YELLOW);
    let tail = |u: f32, v: f32| vec3((u - 0.5) * (0.06 + 0.06 * v), 0.19, 0.15 + 0.14 * v);
    figure.sheet([2, 1], tail, |_, _| WHITE.thin());
    for side in [-1.0, 1.0] {
        figure.egg(vec3(side * 0.032, 0.307, -0.195), Vec3::splat(0.007), BLACK);
        let leading = |out: f32| -0.08 - 0.06 * (PI * out).sin() + 0.2 * out.powi(3);
        let chord = |out: f32| 0.17 * (1.0 - out.powi(3)) + 0.01;
        let wing = |u: f32, v: f32| {
            let arch = 0.22 + 0.085 * (2.3 * u).sin() - 0.02 * v * v;
            vec3(side * (0.04 + 0.58 * u), arch, leading(u) + chord(u) * v)
        };
        let feathers = |u, v| match (u, v) {
            (8.., _) => BLACK,
            (_, 3) => WHITE.thin(),
            _ => grey.thin(),
        };
        figure.sheet([10, 4], wing, feathers).moving(Motion::Beats, |point| {
            // Folded, it lies along the flank and crosses over the tail.
            let out = ((point.x.abs() - 0.04) / 0.58).clamp(0.0, 1.0);
            let round = lerp(1.9, 0.05, (point.z - leading(out)) / chord(out));
            let girth = 0.012 + 0.078 * (PI * (0.3 + 0.7 * out)).sin().max(0.0).powf(1.3);
            vec3(
                side * girth * round.sin(),
                0.19 + 0.02 * out * out + girth * round.cos(),
                lerp(-0.07, 0.34, out),
            )
        });
        let leg = figure.group(|figure| {
            let hip = vec3(side * 0.028, 0.13, 0.0);
            figure.rod(hip, hip.with_y(-0.02), 0.006, YELLOW);
            figure.egg(vec3(hip.x, 0.003, -0.02), vec3(0.02, 0.005, 0.03), YELLOW);
        });
        leg.moving(Motion::Tucks, |point| vec3(0.5 * point.x, 0.16, 0.14 - point.y));
    }
}
