//! The shapes of glims, before `life/glim.wgsl` bends them. There a coat's translucency marks the
//! body, and a lever is where an arm goes when it is raised.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};

use crate::render::figure::{Build, Coat, Figure, Motion, PAINT, WHITE, round};

/// How many crests a glim can have.
pub const CRESTS: u8 = 6;

/// The marks that add something to a glim, and what each adds.
pub const TRIMS: [(&str, Build); 5] = [
    ("adopted", crown),
    ("prickly", prickles),
    ("webbed", flippers),
    ("thick-coat", ruff),
    ("cool-skin", frost),
];

const IVORY: Coat = Coat::matte(0.95, 0.85, 0.6);

fn ball(u: f32, v: f32) -> Vec3 {
    round(u) * (PI * v).sin() - Vec3::Y * (PI * v).cos()
}

/// An egg from one point to another, so wide and so deep.
fn lobe(figure: &mut Figure, sides: u32, [from, to]: [Vec3; 2], girth: Vec2, coat: Coat) {
    let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
    let radii = vec3(girth.x, 0.5 * from.distance(to), girth.y);
    let point = |u, v| from.midpoint(to) + turn * (radii * ball(u, v));
    figure.sheet([sides, sides - 1], point, |_, _| coat);
}

fn raised(point: Vec3) -> Vec3 {
    Vec3::Y * 1.5 * (point.z.abs() - 0.8).max(0.0)
}

/// A unit ball, with its arms and its crest.
pub fn glim(figure: &mut Figure, crest: u8, is_near: bool) {
    let (patches, sides) = if is_near { ([36, 24], 12) } else { ([14, 10], 6) };
    figure.sheet(patches, ball, |_, _| Coat(Vec3::ONE, vec4(0.0, 1.0, 1.0, 0.0)));
    let leaf = Coat::matte(0.2, 0.62, 0.08);
    for side in [-1.0, 1.0] {
        let at = |x, y, z: f32| vec3(x, y, side * z);
        let joint = |x, y, z, radius| [x, y, side * z, radius];
        let arm = [at(0.2, -0.08, 0.65), at(0.35, -0.34, 1.17)];
        let arm = figure.group(|figure| lobe(figure, sides, arm, Vec2::splat(0.18), PAINT));
        arm.moving(Motion::Tumbles, raised);
        match crest {
            1 => {
                lobe(figure, sides, [at(0.0, 1.25, 0.0), at(0.0, 1.55, 0.7)], vec2(0.2, 0.15), leaf)
            }
            2 => lobe(
                figure,
                sides,
                [at(0.0, 0.6, 0.3), at(-0.1, 1.8, 0.72)],
                vec2(0.14, 0.27),
                PAINT,
            ),
            3 => {
                let stalk = [
                    joint(0.1, 0.85, 0.25, 0.06),
                    joint(0.1, 1.3, 0.35, 0.04),
                    joint(0.25, 1.55, 0.55, 0.035),
                ];
                figure.limb(5, &stalk, |_, _| PAINT);
                let bulb = [at(0.22, 1.45, 0.52), at(0.33, 1.73, 0.64)];
                lobe(figure, sides, bulb, Vec2::splat(0.17), Coat(vec3(1.0, 0.8, 0.25), Vec4::W));
            }
            5 => {
                let (root, tip) = (joint(0.1, 0.65, 0.42, 0.22), joint(0.1, 1.42, 0.58, 0.0));
                let horn = [root, joint(0.1, 0.98, 0.64, 0.17), joint(0.1, 1.24, 0.68, 0.1), tip];
                figure.limb(sides, &horn, |_, _| IVORY);
            }
            _ => {}
        }
    }
    if crest == 1 {
        figure.rod(Vec3::Y * 0.9, Vec3::Y * 1.33, 0.055, leaf);
    } else if crest == 4 {
        for (angle, reach) in [(1.2, 1.4), (1.6, 1.52), (2.0, 1.46), (2.4, 1.35), (2.8, 1.25)] {
            let out = Vec2::from_angle(angle).extend(0.0);
            lobe(figure, sides, [0.6 * out, reach * out], vec2(0.24, 0.17), PAINT.times(0.75));
        }
    }
}

fn crown(figure: &mut Figure) {
    let gold = Coat(vec3(1.0, 0.62, 0.04), Vec4::W * 0.5);
    // Up the outside, and down the inside.
    let point = |u: f32, v: f32| {
        let rise = (PI * v).sin() * (0.5 + 0.13 * (5.0 * TAU * u).cos());
        round(u) * (0.42 + 0.25 * rise - 0.1 * v) + Vec3::Y * (0.84 + rise)
    };
    figure.sheet([10, 2], point, |_, _| gold);
}

/// So many directions, spread over all of the ball that is not its face or its foot.
fn over_the_back(count: u32) -> impl Iterator<Item = Vec3> {
    let all =
        (0..count).map(move |n| ball(0.382 * n as f32, 0.48 + 0.42 * n as f32 / count as f32));
    all.filter(|out| out.x < 0.35 + 0.3 * out.y)
}

fn prickles(figure: &mut Figure) {
    for out in over_the_back(26) {
        let spine = [(0.92 * out).extend(0.11).into(), (1.35 * out).extend(0.0).into()];
        figure.limb(4, &spine, |_, _| IVORY);
    }
}

fn flippers(figure: &mut Figure) {
    for side in [-1.0, 1.0] {
        for fan in [-0.25, 0.0, 0.25] {
            let toe = [vec3(0.4, -0.5, 0.4 * side), vec3(1.35, -0.46, (0.65 + fan) * side)];
            lobe(figure, 5, toe, vec2(0.12, 0.17), Coat::matte(1.0, 0.45, 0.06));
        }
    }
}

fn ruff(figure: &mut Figure) {
    for tuft in 0..12 {
        let out = round(tuft as f32 / 12.0);
        let ends = [0.65, 1.2].map(|reach| reach * out - Vec3::Y * (0.3 + 0.12 * out.x));
        lobe(figure, 8, ends, Vec2::splat(0.27), WHITE);
    }
}

/// Beads of dew.
fn frost(figure: &mut Figure) {
    for out in over_the_back(14) {
        lobe(figure, 5, [0.88 * out, 1.16 * out], Vec2::splat(0.13), Coat::matte(0.6, 0.88, 1.0));
    }
}

/// A unit disc.
pub fn pool(figure: &mut Figure) {
    figure.sheet([10, 1], |u, v| round(u) * v, |_, _| WHITE);
}
