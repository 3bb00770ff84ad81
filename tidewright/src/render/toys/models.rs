//! The twelve toys, each at its usual size.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3, ivec2, vec3, vec4};

use crate::content::Toy;
use crate::noise::{lerp, white};
use crate::render::figure::{BLACK, Coat, Figure, Motion, PAINT, WHITE, YELLOW, round};

const WOOD: Coat = Coat::matte(0.36, 0.2, 0.09);

pub fn build(toy: Toy, figure: &mut Figure) {
    match toy {
        Toy::Pennant => pennant(figure),
        Toy::Parasol => parasol(figure),
        Toy::Pinwheel => pinwheel(figure),
        Toy::Lantern => lantern(figure),
        Toy::PailAndSpade => pail_and_spade(figure),
        Toy::Boat => boat(figure),
        Toy::Scallop => scallop(figure),
        Toy::Starfish => starfish(figure),
        Toy::Driftwood => driftwood(figure),
        Toy::Kelp => kelp(figure),
        Toy::Bottle => bottle(figure),
        Toy::Cairn => cairn(figure),
    }
}

/// A stick that goes on into the sand.
fn stake(figure: &mut Figure, height: f32, radius: f32, coat: Coat) {
    figure.rod(Vec3::Y * -0.12, Vec3::Y * height, radius, coat);
}

fn mottled(coat: Coat, depth: f32) -> impl Fn(u32, u32) -> Coat {
    move |u, v| coat.times(1.0 - depth * white(ivec2(u as i32, v as i32), 3))
}

fn pennant(figure: &mut Figure) {
    stake(figure, 1.07, 0.013, WOOD);
    figure.egg(Vec3::Y * 1.08, Vec3::splat(0.028), YELLOW);
    let cloth = |u: f32, v: f32| vec3(0.62 * u, 0.88 + 0.33 * (v - 0.5) * (1.0 - 0.97 * u), 0.0);
    figure
        .sheet([14, 3], cloth, |u, _| if u == 2 || u == 3 { WHITE } else { PAINT }.thin())
        .moving(Motion::Streams, |point| point / 0.62);
}

fn parasol(figure: &mut Figure) {
    let whole = figure.group(|figure| {
        stake(figure, 1.36, 0.017, WHITE);
        figure.egg(Vec3::Y * 1.38, vec3(0.024, 0.035, 0.024), WOOD);
        for gore in 0..12 {
            let [left, right] = [gore, gore + 1].map(|rib| round(rib as f32 / 12.0));
            let cloth = |u: f32, v: f32| {
                let (out, slack) = (v.min(0.84) / 0.84, 4.0 * u * (1.0 - u));
                let valance = (v - 0.84).max(0.0) * (0.25 + 0.3 * slack);
                let height = 1.34 - 0.27 * out.powf(1.9) - 0.012 * slack * out - valance;
                left.lerp(right, u) * 0.66 * out + Vec3::Y * height
            };
            figure.sheet([3, 6], cloth, |_, _| if gore % 2 == 0 { PAINT } else { WHITE }.thin());
            let rib = left * 0.4 + Vec3::Y * 1.22;
            figure.limb(3, &[[0.0, 1.0, 0.0, 0.005], rib.extend(0.005).into()], |_, _| WHITE);
        }
    });
    whole.put(Affine3A::from_rotation_z(0.1)).moving(Motion::Sways, |point| {
        vec3(0.04 * point.y * point.y, 0.0, 0.03 * point.with_y(0.0).length_squared())
    });
}

fn pinwheel(figure: &mut Figure) {
    let hub = vec3(0.0, 0.59, -0.03);
    stake(figure, 0.6, 0.011, WHITE);
    figure.egg(hub - Vec3::Z * 0.035, Vec3::splat(0.022), WHITE);
    let coats = [Coat::glossy(0.8, 0.04, 0.03), YELLOW, Coat::glossy(0.02, 0.22, 0.75)];
    for vane in 0..6 {
        // A triangle with one corner curled back to the hub.
        let paper = |u: f32, v: f32| {
            let curl = vec3(
                0.135 * (PI * v).sin(),
                0.11 * (PI * v).sin(),
                -0.05 * v - 0.03 * (PI * v).sin(),
            );
            curl.lerp(vec3(0.0, 0.215, 0.0), u)
        };
        let turn = Quat::from_rotation_z(TAU * vane as f32 / 6.0);
        figure
            .sheet([2, 6], paper, |_, _| coats[vane % 3].thin())
            .put(Affine3A::from_rotation_translation(turn, hub))
            .moving(Motion::Spins, |_| hub);
    }
}

fn lantern(figure: &mut Figure) {
    let pane = Coat(vec3(0.5, 0.4, 0.22), vec4(0.5, 0.0, 0.5, 1.0));
    stake(figure, 0.45, 0.02, BLACK);
    let cup = [[0.02, 0.4], [0.045, 0.45], [0.1, 0.47], [0.1, 0.5], [0.0, 0.5]];
    figure.lathe(6, &cup, |_, _| BLACK);
    figure.lathe(6, &[[0.085, 0.5], [0.118, 0.72]], |_, _| pane);
    for corner in (0..6).map(|corner| round(corner as f32 / 6.0)) {
        figure.rod(corner * 0.088 + Vec3::Y * 0.5, corner * 0.121 + Vec3::Y * 0.72, 0.007, BLACK);
    }
    let roof = [[0.0, 0.72], [0.15, 0.715], [0.15, 0.73], [0.05, 0.8], [0.035, 0.835], [0.0, 0.84]];
    figure.lathe(6, &roof, |_, _| PAINT.times(0.7));
    let ring = |u: f32, v: f32| {
        let out = vec3((TAU * u).cos(), (TAU * u).sin(), 0.0);
        Vec3::Y * 0.865 + out * (0.032 + 0.007 * round(v).x) + Vec3::Z * 0.007 * round(v).z
    };
    figure.sheet([10, 4], ring, |_, _| BLACK);
}

const SAND: Coat = Coat::matte(0.5, 0.36, 0.205);

fn pail(figure: &mut Figure, sides: u32) {
    #[rustfmt::skip]
    let wall = [
        [0.0, 0.0], [0.11, 0.0], [0.112, 0.01], [0.128, 0.12], [0.134, 0.16], [0.148, 0.255],
        [0.162, 0.26], [0.162, 0.28], [0.144, 0.28], [0.13, 0.19], [0.0, 0.21],
    ];
    figure.lathe(sides, &wall, |_, link| match link {
        3 => WHITE,
        9 => SAND,
        _ => PAINT,
    });
    let handle: [_; 9] = std::array::from_fn(|at| {
        let out = round(at as f32 / 16.0);
        [0.165 * out.x, 0.25 - 0.09 * out.z, -0.165 * out.z, 0.008]
    });
    figure.limb(4, &handle, |_, _| YELLOW);
}

/// The player's own pail, with sand sliding over its rim toward +x.
pub fn pourer(figure: &mut Figure) {
    pail(figure, 32);
    figure.egg(vec3(0.085, 0.2, 0.0), vec3(0.055, 0.1, 0.085), SAND);
}

fn pail_and_spade(figure: &mut Figure) {
    pail(figure, 16);
    let spade = figure.group(|figure| {
        let blade = |u: f32, v: f32| {
            let across = 2.0 * u - 1.0;
            vec3(
                0.07 * across * (0.25 + 3.0 * v).min(1.0).sqrt(),
                0.19 * v,
                -0.02 * across * across,
            )
        };
        figure.sheet([4, 4], blade, |_, _| YELLOW);
        figure.rod(Vec3::Y * 0.1, Vec3::Y * 0.46, 0.013, YELLOW);
        figure.rod(vec3(-0.05, 0.46, 0.0), vec3(0.05, 0.46, 0.0), 0.016, YELLOW);
    });
    spade.put(Affine3A::from_rotation_translation(
        Quat::from_rotation_z(0.3),
        vec3(0.27, -0.02, 0.0),
    ));
}

fn boat(figure: &mut Figure) {
    let beam = |u: f32| 0.11 * (PI * (0.2 + 0.8 * u)).sin().max(0.0).powf(0.65);
    let sheer = |u: f32| 0.115 + 0.11 * (u - 0.35) * (u - 0.35);
    let hull = |u: f32, v: f32| {
        let (depth, across) = (PI * v).sin_cos();
        let length = lerp(-0.29, 0.31 - 0.09 * depth, u);
        vec3(length, sheer(u) * (1.0 - depth.max(0.0).powf(0.8)), beam(u) * across)
    };
    let strake = |_, v| if v == 0 || v == 9 { WHITE } else { PAINT };
    figure.sheet([10, 10], hull, strake);
    figure.sheet([1, 10], |u, v| hull(0.0, v).lerp(vec3(-0.29, sheer(0.0), 0.0), u), |_, _| PAINT);
    let deck = |u, v| hull(u, 0.0).lerp(hull(u, 1.0), v) - Vec3::Y * 0.008;
    figure.sheet([10, 5], deck, |_, plank| WOOD.times(1.7 + 0.3 * (plank % 2) as f32));
    let masthead = vec3(0.05, 0.6, 0.0);
    figure.rod(vec3(0.05, 0.1, 0.0), masthead, 0.008, WOOD);
    figure.rod(vec3(0.05, 0.17, 0.0), vec3(-0.27, 0.18, 0.0), 0.006, WOOD);
    for (tack, clew, head) in [(0.04, -0.26, 0.59), (0.065, 0.3, 0.54)] {
        let cloth = |u, v| vec3(lerp(tack, clew, u), 0.18, 0.0).lerp(masthead.with_y(head), v);
        let stripe = |_, v| if v == 2 && clew < 0.0 { PAINT } else { WHITE }.thin();
        figure.sheet([4, 6], cloth, stripe).moving(Motion::Billows, |point| {
            let up = (point.y - 0.18) / (head - 0.18);
            let out = (point.x - tack) / (clew - tack);
            Vec3::X * 0.22 * (out * (1.0 - up - out)).max(0.0)
        });
    }
}

fn scallop(figure: &mut Figure) {
    let (cream, coral) = (Coat::glossy(0.92, 0.84, 0.74), Coat::glossy(0.86, 0.36, 0.27));
    let shell = figure.group(|figure| {
        let fan = |u: f32, v: f32| {
            let (angle, rib) = (2.1 * (u - 0.5), (TAU * 11.0 * u).cos());
            let reach = v * (0.17 + 0.095 * (PI * u).sin().max(0.0).powf(0.8) - 0.005 * rib);
            let dome = 0.05 * (PI * v.powf(0.75)).sin() * (0.25 + 0.75 * (PI * u).sin());
            vec3(
                0.95 * reach * angle.sin(),
                0.012 + dome - 0.004 * rib * v,
                reach * angle.cos() - 0.12,
            )
        };
        figure.sheet([44, 6], fan, |u, v| match (u % 4, v) {
            (1 | 2, 3) => coral.times(1.08),
            (1 | 2, _) => cream,
            _ => coral,
        });
        let ears = |u: f32, v: f32| vec3((u - 0.5) * (0.12 + 0.02 * v), 0.012, 0.06 * v - 0.125);
        figure.sheet([5, 1], ears, |u, _| if u % 2 == 0 { cream } else { coral });
    });
    // Propped on its hinge, so that it shows from a low camera.
    shell.put(Affine3A::from_rotation_translation(Quat::from_rotation_x(-0.3), Vec3::Y * 0.03));
}

fn starfish(figure: &mut Figure) {
    let body = |u: f32, v: f32| {
        let arm = (2.0 * (5.0 * u).fract() - 1.0).abs();
        let out = (1.0 - v) * 0.048 / (1.0 - 0.7 * arm.powf(0.8));
        round(u + 0.9 * out * out) * out
            + Vec3::Y * (0.003 + 0.05 * (v * (2.0 - v)).powf(0.7) * (1.0 - 2.2 * out))
    };
    figure.sheet([40, 4], body, mottled(Coat::matte(0.85, 0.16, 0.035), 0.2));
    for (arm, v) in (0..5).flat_map(|arm| [0.2, 0.45, 0.7].map(|v| (arm, v))) {
        figure.egg(body(arm as f32 / 5.0, v), Vec3::splat(0.006), Coat::matte(0.95, 0.75, 0.5));
    }
}

fn driftwood(figure: &mut Figure) {
    let grain = |side: u32, link| {
        mottled(Coat::matte(0.47, 0.41, 0.34), 0.12)(side, link)
            .times(1.0 - 0.4 * white(ivec2(side as i32, 0), 9))
    };
    #[rustfmt::skip]
    let limbs: [&[[f32; 4]]; 4] = [
        &[
            [-0.47, 0.07, 0.0, 0.0], [-0.5, 0.07, 0.0, 0.08], [-0.4, 0.055, 0.015, 0.062],
            [-0.25, 0.06, 0.04, 0.055], [-0.12, 0.08, 0.02, 0.062], [0.02, 0.08, -0.02, 0.048],
            [0.18, 0.05, -0.05, 0.044], [0.33, 0.04, -0.03, 0.034], [0.48, 0.07, -0.07, 0.022],
            [0.5, 0.075, -0.07, 0.0],
        ],
        &[[-0.03, 0.08, 0.0, 0.04], [0.1, 0.15, 0.06, 0.03], [0.24, 0.19, 0.1, 0.024], [0.33, 0.28, 0.12, 0.014], [0.34, 0.285, 0.12, 0.0]],
        &[[-0.27, 0.06, 0.04, 0.035], [-0.22, 0.15, 0.0, 0.023], [-0.215, 0.155, 0.0, 0.0]],
        &[[-0.4, 0.05, 0.0, 0.04], [-0.46, 0.03, -0.1, 0.024], [-0.45, 0.02, -0.18, 0.0]],
    ];
    for spine in limbs {
        figure.limb(10, spine, grain);
    }
}

fn kelp(figure: &mut Figure) {
    let olive = Coat::glossy(0.13, 0.17, 0.02);
    figure.egg(Vec3::ZERO, vec3(0.05, 0.03, 0.05), olive.times(0.5));
    for frond in 0..8 {
        let chance = |seed| white(ivec2(frond, 0), seed);
        let (out, height) = (round(0.382 * frond as f32), 0.22 + 0.03 * frond as f32);
        let spine = |v: f32| {
            out * (0.3 - 0.028 * frond as f32) * v * v + Vec3::Y * height * (1.9 * v).sin()
        };
        let blade = |u: f32, v: f32| {
            let width = 0.008 + 0.075 * (PI * v * v.sqrt()).sin().max(0.0);
            let frill = (2.0 * u - 1.0).powi(2) * 0.2 * width * (22.0 * v + 3.0 * u).sin();
            spine(v) + out.cross(Vec3::Y) * (u - 0.5) * width + (out + Vec3::Y) * frill
        };
        let coat = Coat(olive.0.lerp(vec3(0.26, 0.17, 0.02), chance(1)), olive.1).thin();
        let fronds = figure.group(|figure| {
            figure.sheet([2, 12], blade, |_, _| coat);
            figure.egg(spine(0.22), vec3(0.014, 0.02, 0.014), coat.times(1.5));
        });
        fronds.moving(Motion::Sways, |point| {
            vec3(0.6 * point.length_squared(), 6.0 * chance(2), 0.04 * point.length())
        });
    }
}

fn bottle(figure: &mut Figure) {
    let glass = Coat(vec3(0.015, 0.15, 0.06), vec4(1.0, 0.0, 0.9, 0.0));
    #[rustfmt::skip]
    let profile = [
        [0.0, 0.0], [0.047, 0.0], [0.053, 0.01], [0.053, 0.055], [0.053, 0.125], [0.053, 0.16],
        [0.043, 0.19], [0.022, 0.215], [0.018, 0.26], [0.024, 0.263], [0.024, 0.275], [0.015, 0.276],
        [0.017, 0.305], [0.0, 0.306],
    ];
    let coat = |side, link| match link {
        3 if side > 5 => Coat::matte(0.85, 0.76, 0.55),
        11.. => WOOD.times(1.6),
        _ => glass,
    };
    let askew = Affine3A::from_rotation_translation(Quat::from_rotation_z(-0.22), Vec3::Y * -0.01);
    figure.lathe(14, &profile, coat).put(askew);
}

fn cairn(figure: &mut Figure) {
    let greys = [
        [0.2, 0.2, 0.22],
        [0.45, 0.4, 0.35],
        [0.13, 0.14, 0.16],
        [0.4, 0.27, 0.2],
        [0.7, 0.68, 0.64],
    ];
    let mut height = -0.008;
    for (stone, [red, green, blue]) in greys.into_iter().enumerate() {
        let (width, aside) = (0.125 - 0.021 * stone as f32, round(0.4 * stone as f32));
        let radii = vec3(width, 0.042 - 0.004 * stone as f32, 0.82 * width);
        let tilt = Quat::from_scaled_axis(0.1 * aside + Vec3::Y * stone as f32);
        let centre = aside * 0.01 + Vec3::Y * (height + radii.y);
        figure
            .egg(Vec3::ZERO, radii, Coat::matte(red, green, blue))
            .put(Affine3A::from_rotation_translation(tilt, centre))
            .moving(Motion::Tumbles, |_| {
                aside * 0.2 * (stone as f32).min(1.0) - Vec3::Y * (height + 0.008)
            });
        height += 1.8 * radii.y;
    }
}
