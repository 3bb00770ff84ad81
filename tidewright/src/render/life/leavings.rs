//! The shapes of what grows or is left on the shore. Each has a radius of about one unit.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec4, vec3};

use crate::noise::Random;
use crate::render::figure::{Coat, Figure, Motion, PAINT, WHITE, round};

const LEAF: Coat = Coat::matte(0.27, 0.42, 0.13);

/// A leaf that rises from the origin, and arches over toward `tip`.
fn blade(figure: &mut Figure, tip: Vec3, width: f32, coat: Coat) {
    let aside = tip.cross(Vec3::Y).normalize() * width;
    let point = |u: f32, v: f32| {
        let rib = tip * vec3(v, (2.0 * v).sin() / 2f32.sin(), v);
        rib + aside * (2.0 * u - 1.0) * (PI * (0.08 + 0.9 * v * v)).sin()
    };
    figure.sheet([1, 3], point, |_, _| coat.thin());
}

/// A ball of few triangles.
fn bead(figure: &mut Figure, centre: Vec3, radius: f32, coat: Coat) {
    let point =
        |u, v: f32| centre + radius * (round(u) * (PI * v).sin() - Vec3::Y * (PI * v).cos());
    figure.sheet([5, 3], point, |_, _| coat);
}

/// `count` directions, each with its share of the way from the middle to the edge.
fn spiral(count: u32) -> impl Iterator<Item = (Vec3, f32)> {
    (0..count).map(move |n| (round(0.382 * n as f32), ((n as f32 + 0.5) / count as f32).sqrt()))
}

fn in_the_wind(figure: &mut Figure, build: impl FnOnce(&mut Figure)) {
    figure.group(build).moving(Motion::Sways, |point| vec3(0.15 * point.y * point.y, point.x, 0.0));
}

/// A cushion of narrow leaves under round flowers, like thrift.
pub fn flowers(figure: &mut Figure) {
    in_the_wind(figure, |figure| {
        for (way, out) in spiral(13) {
            blade(
                figure,
                way * out + Vec3::Y * (0.75 - 0.5 * out),
                0.13,
                LEAF.times(0.9 + 0.6 * out),
            );
        }
        for (way, out) in spiral(7) {
            let head = way * 0.6 * out + Vec3::Y * (1.3 - 0.5 * out);
            figure.limb(3, &[[0.0, 0.0, 0.0, 0.03], head.extend(0.025).into()], |_, _| LEAF);
            bead(figure, head, 0.17, PAINT);
        }
    });
}

/// Broad leaves with fruit among them.
pub fn bush(figure: &mut Figure) {
    in_the_wind(figure, |figure| {
        for (way, out) in spiral(14) {
            blade(
                figure,
                way * out + Vec3::Y * (1.0 - 0.8 * out),
                0.24,
                LEAF.times(1.4 - 0.6 * out),
            );
        }
        for (way, out) in spiral(5) {
            bead(figure, -way * 0.65 * out + Vec3::Y * (1.05 - 0.55 * out), 0.14, PAINT);
        }
    });
}

/// Fat fingers with coloured tips, like samphire.
pub fn succulent(figure: &mut Figure) {
    for (way, out) in spiral(8) {
        let joint = |reach: f32, rise: f32, radius| {
            (way * out * reach + Vec3::Y * rise * (1.25 - 0.7 * out)).extend(radius).into()
        };
        let finger = [
            joint(0.2, 0.0, 0.1),
            joint(0.65, 0.45, 0.15),
            joint(0.8, 0.85, 0.12),
            joint(0.82, 1.0, 0.0),
        ];
        let green = Coat::glossy(0.36, 0.52, 0.16).thin();
        figure.limb(5, &finger, |_, link| if link == 2 { PAINT } else { green });
    }
}

/// Limp ribbons.
pub fn weed(figure: &mut Figure) {
    in_the_wind(figure, |figure| {
        for (way, out) in spiral(9) {
            blade(
                figure,
                way * 1.2 * out + Vec3::Y * (0.6 - 0.48 * out),
                0.2,
                PAINT.times(1.2 - 0.5 * out),
            );
        }
    });
}

/// An iced bun with a cherry.
pub fn treat(figure: &mut Figure) {
    let paper = |side, _| if side % 2 == 0 { WHITE } else { Coat::matte(0.1, 0.45, 0.7) };
    figure.lathe(14, &[[0.0, 0.0], [0.6, 0.0], [0.85, 0.75]], paper);
    for (height, radius) in [(0.85, 0.95), (1.15, 0.68), (1.4, 0.4)] {
        figure.egg(Vec3::Y * height, vec3(radius, 0.28, radius), PAINT);
    }
    figure.egg(Vec3::Y * 1.78, Vec3::splat(0.22), Coat::glossy(0.7, 0.01, 0.02));
}

/// A bowl of woven straw, lined with petals of its builder's colour and trimmed with shells.
pub fn nest(figure: &mut Figure) {
    let mut random = Random(7);
    figure.egg(Vec3::ZERO, vec3(0.85, 0.12, 0.85), Coat::matte(0.2, 0.11, 0.04));
    for (way, out) in spiral(6) {
        figure.egg(
            0.5 * way * out + Vec3::Y * 0.12,
            vec3(0.24, 0.09, 0.24),
            PAINT.times(1.0 - 0.3 * out),
        );
    }
    for strand in 0..22 {
        let (start, rise) = (random.next(), strand as f32 / 22.0);
        let (reach, slant) =
            (0.8 + 0.2 * rise + random.between(-0.1, 0.1), random.between(-0.2, 0.2));
        let spine = [0.0, 0.25, 0.5, 0.75, 1.0].map(|along: f32| {
            let height = 0.08 + 0.42 * rise + slant * (along - 0.5);
            let point =
                round(start + 0.36 * along) * (reach + 0.15 * along.powi(4)) + Vec3::Y * height;
            point.extend(0.1 - 0.07 * along * along).into()
        });
        let straw = Coat::matte(0.42, 0.24, 0.08).times(random.between(0.45, 1.4));
        figure.limb(4, &spine, |_, _| if strand % 8 == 5 { LEAF } else { straw });
    }
    for (way, _) in spiral(4) {
        bead(figure, way + Vec3::Y * 0.56, 0.12, WHITE);
    }
}

/// A grey heap, with a last spark of its colour above it.
pub fn ashes(figure: &mut Figure) {
    let heap = |u: f32, v: f32| {
        round(u) * (1.0 - v) * (1.0 + 0.1 * (3.0 * TAU * u).sin())
            + Vec3::Y * 0.5 * (0.5 * PI * v).sin().powi(2)
    };
    figure.sheet([12, 4], heap, |_, ring| {
        Coat::matte(0.3, 0.3, 0.33).times(0.7 + 0.25 * ring as f32)
    });
    let spark = Coat(Vec3::ONE, Vec4::new(0.3, 1.0, 0.0, 2.0));
    in_the_wind(figure, |figure| {
        figure.lathe(
            8,
            &[[0.0, 0.75], [0.16, 0.83], [0.19, 0.97], [0.08, 1.2], [0.0, 1.45]],
            |_, _| spark,
        );
    });
}
