//! How the map and its key show living things. `zoom` is 1 on the usual island.

use glam::{Vec2, Vec3};
use shorelife::words::{ASHES, GLIM, GRAZER, NEST, SHARK, STALKER};
use shorelife::{Figure, Ground, Morsel};

use super::canvas::{Canvas, FOAM, INK, rgb};
use super::terrain::palette;

pub fn morsel(canvas: &mut Canvas, at: Vec2, zoom: f32, morsel: &Morsel, ground: Ground) {
    let radius = zoom * morsel.amount.min(1.2).sqrt();
    if !ground.is_dry() {
        return canvas.disc(at, 1.3 * radius, FOAM, 0.4 * radius.min(1.0));
    }
    let (leaf, radius) = (palette(ground.climate)[3], 2.4 * radius);
    canvas.disc(at + 0.5 * radius, radius, INK, 0.13);
    canvas.disc(at, radius, leaf, 0.8 * radius.min(1.0));
    canvas.disc(at - 0.3 * radius, 0.45 * radius, FOAM, 0.16);
}

/// A tapering body, from the middle of its tail to that of its head.
fn beast(canvas: &mut Canvas, at: Vec2, spine: Vec2, colour: Vec3) {
    for (edge, colour) in [(0.8, INK), (0.0, colour)] {
        for along in (0..8).map(|step| step as f32 / 7.0) {
            let radius = spine.length() * (0.36 - 0.24 * along) + edge;
            canvas.disc(at + spine * (0.5 - along), radius, colour, 1.0);
        }
    }
}

pub fn figure(canvas: &mut Canvas, at: Vec2, zoom: f32, figure: &Figure) {
    let colour = figure.colour.map(egui::ecolor::gamma_from_linear).into();
    let way = zoom * figure.body.heading;
    match figure.body.kind {
        GLIM => {
            let radius = zoom * (2.2 + 2.2 * figure.size.min(1.5));
            canvas.disc(at + 0.35 * radius, radius + 1.6, INK, 0.35);
            canvas.disc(at, radius + 1.2, FOAM, 1.0);
            canvas.disc(at, radius, colour, 1.0);
            canvas.disc(at - 0.35 * radius, 0.28 * radius, FOAM, 0.7);
        }
        GRAZER => beast(canvas, at, 5.0 * way, rgb(0xc9a883)),
        STALKER => beast(canvas, at, 9.0 * way, rgb(0x8a2320)),
        SHARK => beast(canvas, at, 11.0 * way, rgb(0x8497a3)),
        NEST => canvas.disc(at, 3.0 * zoom, rgb(0x98642e), 0.55),
        ASHES => canvas.disc(at, 2.0 * zoom, rgb(0x6b6b70), 0.6),
        _ => canvas.disc(at, 3.0 * zoom, colour, 1.0),
    }
}
