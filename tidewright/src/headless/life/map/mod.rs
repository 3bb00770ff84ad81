//! A map of the island and all that lives on it, painted on the CPU.

mod canvas;
mod key;
mod symbols;
mod terrain;

use glam::vec2;
use image::RgbImage;
use shorelife::World;
use shorelife::words::{ASHES, GLIM, NEST};

use self::canvas::Canvas;
use self::terrain::Terrain;

/// The island's side, in pixels.
const SIDE: f32 = 1280.0;

pub fn draw(world: &World) -> RgbImage {
    let (habitat, terrain) = (world.habitat(), Terrain::of(world.habitat()));
    let scale = SIDE / habitat.size().max_element();
    let zoom = (scale / 4.0).sqrt().min(1.6);
    let mut canvas = Canvas::new(vec2(SIDE + key::WIDTH, SIDE).as_uvec2(), |pixel| {
        if pixel.x < SIDE { terrain.colour(pixel, scale) } else { key::PAPER }
    });
    for morsel in world.morsels() {
        symbols::morsel(&mut canvas, scale * morsel.at, zoom, &morsel, habitat.ground(morsel.at));
    }
    let mut figures = world.view().figures;
    figures.sort_by_key(|it| (it.body.kind == GLIM, ![NEST, ASHES].contains(&it.body.kind)));
    for figure in &figures {
        symbols::figure(&mut canvas, scale * figure.body.at, zoom, figure);
    }
    key::draw(&mut canvas, SIDE, world, &figures);
    canvas.finish()
}
