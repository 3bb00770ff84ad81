//! A glim, drawn flat.

use egui::{Color32, Painter, Pos2, Rgba, Shape, Stroke, vec2};

use crate::play::ui::*;

/// What each part of a look's form can be.
pub const FORMS: [(&str, &[&str]); 3] = [
    ("Body", &["Dumpling", "Droplet", "Bell", "Pudding", "Bean"]),
    ("Crest", &["Bare", "Sprout", "Ears", "Feelers", "Fin", "Horns"]),
    ("Pattern", &["Plain", "Belly", "Spots", "Stripes", "Cap"]),
];
const STEPS: u8 = 22;

/// From linear light.
pub fn tint([red, green, blue]: [f32; 3]) -> Color32 {
    Rgba::from_rgb(red, green, blue).into()
}

/// A body's height, and its half width at a share of that, on a square of side 2.
fn profile(body: usize, up: f32) -> [f32; 2] {
    let round = |power: f32| (1.0 - up.powf(power)).max(0.0).sqrt();
    let foot = 0.72 + 0.28 * (1.0 - (1.0 - (5.0 * up).min(1.0)).powi(2)).sqrt();
    let [height, half] = match body {
        0 => [1.15, 0.78 * round(2.4)],
        1 => [1.4, 0.72 * round(2.0) * (1.0 - 0.6 * up.powi(3))],
        2 => [1.25, round(4.0) * (0.56 + 0.36 * (1.0 - up).powi(3))],
        3 => [1.05, round(12.0) * (0.8 - 0.24 * up)],
        _ => [1.4, 0.55 * round(4.5)],
    };
    [height, half * foot]
}

/// Paints one that fills a square of this side. Its mood, from 0 to 1, bends its mouth.
pub fn paint(
    painter: &Painter,
    (centre, side): (Pos2, f32),
    (colour, form): ([f32; 3], [u8; 3]),
    mood: f32,
    time_s: f32,
) {
    let [body, crest, pattern] =
        std::array::from_fn(|part| usize::from(form[part]) % FORMS[part].1.len());
    let (unit, squash) = (0.5 * side, 1.0 + 0.025 * (3.0 * time_s).sin());
    let at = |x: f32, y: f32| centre + unit * vec2(x * squash, 0.85 - y / squash);
    let (skin, top) = (tint(colour), profile(body, 0.0)[0]);
    let (dark, pale) = (skin.lerp_to_gamma(INK, 0.32), skin.lerp_to_gamma(WHITE, 0.55));
    let oval = |x, y, [wide, tall]: [f32; 2], fill| {
        painter.add(Shape::ellipse_filled(at(x, y), unit * vec2(wide, tall), fill));
    };
    let line = |points: &[[f32; 2]], width: f32, ink| {
        let points = points.iter().map(|&[x, y]| at(x, y)).collect();
        painter.line(points, Stroke::new((width * unit).max(1.0), ink));
    };
    let flank = |[low, high]: [f32; 2], steps: u8| -> Vec<Pos2> {
        let point = |step: u8| {
            let share =
                0.5 - 0.5 * (std::f32::consts::PI * f32::from(step) / f32::from(steps)).cos();
            let up = egui::lerp(low..=high, share);
            at(profile(body, up)[1], up * top)
        };
        (0..=steps).map(point).collect()
    };
    let mirror = |point: Pos2| egui::pos2(2.0 * centre.x - point.x, point.y);

    oval(0.0, 0.0, [0.85, 0.1], INK.gamma_multiply(0.14));
    for side in [-1.0, 1.0] {
        let spike = |corners: [[f32; 2]; 3], fill| {
            let corners = corners.map(|[x, y]| at(side * x, top + y)).to_vec();
            painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
        };
        match crest {
            1 => {
                line(&[[0.0, top - 0.1], [0.0, top + 0.2]], 0.05, KELP);
                oval(side * 0.17, top + 0.24, [0.18, 0.09], KELP);
            }
            2 => {
                oval(side * 0.33, top, [0.16, 0.3], dark);
                oval(side * 0.33, top + 0.02, [0.08, 0.19], pale);
            }
            3 => {
                line(
                    &[
                        [side * 0.1, top - 0.2],
                        [side * 0.18, top + 0.12],
                        [side * 0.34, top + 0.28],
                    ],
                    0.04,
                    dark,
                );
                oval(side * 0.36, top + 0.3, [0.09, 0.09], SAND);
            }
            4 => spike([[-0.02, -0.2], [0.24, -0.2], [-0.02, 0.36]], dark),
            5 => spike([[0.08, -0.25], [0.42, -0.4], [0.48, 0.22]], SAND),
            _ => {}
        }
    }
    let right = flank([0.0, 1.0], STEPS);
    fill_from(painter, &right, mirror, skin);
    let band = |span, fill| fill_from(painter, &flank(span, 8), mirror, fill);
    let shade = skin.lerp_to_gamma(INK, 0.16);
    band([0.0, 0.08], shade);
    match pattern {
        1 => oval(0.0, 0.2 * top, [0.36, 0.17 * top], pale),
        2 => [[-0.3, 0.18], [0.32, 0.22], [0.14, 0.78], [0.02, 0.15], [-0.14, 0.72]]
            .into_iter()
            .for_each(|[x, up]| oval(x, up * top, [0.075; 2], pale)),
        3 => [0.14, 0.66, 0.82].into_iter().for_each(|up| band([up, up + 0.08], pale)),
        4 => band([0.7, 1.0], pale),
        _ => {}
    }
    let outline = right.iter().copied().chain(right.iter().rev().skip(1).copied().map(mirror));
    painter.add(Shape::closed_line(outline.collect(), Stroke::new((0.03 * unit).max(1.2), dark)));
    oval(-0.55 * profile(body, 0.76)[1], 0.76 * top, [0.06, 0.09], WHITE.gamma_multiply(0.75));
    let (eye, bend) = (0.5 * top, 0.16 * (mood - 0.4));
    for side in [-0.23, 0.23] {
        oval(side, eye, [0.085, 0.11], INK);
        oval(side - 0.025, eye + 0.04, [0.032; 2], WHITE);
    }
    let lip = |step: i8| {
        [0.035 * f32::from(step), eye - 0.17 + bend * (f32::from(step * step) / 9.0 - 0.5)]
    };
    line(&[-3, -2, -1, 0, 1, 2, 3].map(lip), 0.035, INK);
}
