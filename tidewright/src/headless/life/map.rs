//! A map of the island and all that lives on it, painted on the CPU in sRGB.

use glam::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use image::RgbImage;
use rayon::prelude::*;
use shorelife::words::{ASHES, GLIM, GRAZER, NEST, SHARK, STALKER};
use shorelife::{Climate, Figure, Ground, Habitat, Morsel, World};

const SIDE: u32 = 1280;
/// Towards the light, in the north-west, with z up.
const SUN: Vec3 = vec3(-0.5, -0.55, 0.67);
const CONTOUR_PACES: f32 = 2.0;

const fn rgb(hex: u32) -> Vec3 {
    let [_, r, g, b] = hex.to_be_bytes();
    vec3(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
}

const INK: Vec3 = rgb(0x1b3440);
const FOAM: Vec3 = rgb(0xfffdf8);
const STRAND: Vec3 = rgb(0xf0dfb2);

/// A climate's poor soil, its rich soil, its heights and its plants.
fn palette(climate: Climate) -> [Vec3; 4] {
    let colours = match climate {
        Climate::Tundra => [0xd3dad6, 0xa3b8ab, 0xfafcff, 0x56796f],
        Climate::Plains => [0xc6c885, 0x93b765, 0xb9ad8a, 0x547f38],
        Climate::Jungle => [0x72a862, 0x3f8a55, 0x7d9468, 0x1c5a38],
        Climate::Desert => [0xeccb8c, 0xd9b070, 0xc58a5a, 0x7f8a45],
    };
    colours.map(rgb)
}

fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn soil(ground: &Ground) -> Vec3 {
    let [poor, rich, high, _] = palette(ground.climate);
    let soil = poor.lerp(rich, ramp(0.2, 1.3, ground.fertility));
    soil.lerp(high, 0.85 * ramp(5.0, 12.0, ground.height))
}

/// The ground about a point, as a cubic B-spline through the habitat's cells.
#[derive(Default)]
struct Smoothed {
    height: f32,
    slope: Vec2,
    soil: Vec3,
}

impl Smoothed {
    fn at(cells: &[(f32, Vec3)], size: UVec2, at: Vec2) -> Self {
        let corner = (at - 0.5).floor();
        let (t, s) = (at - 0.5 - corner, 1.5 + corner - at);
        let middle = |t: Vec2| t * t * (0.5 * t - 1.0) + 2.0 / 3.0;
        let weights = [s * s * s / 6.0, middle(t), middle(s), t * t * t / 6.0];
        let slopes = [-0.5 * s * s, t * (1.5 * t - 2.0), s * (2.0 - 1.5 * s), 0.5 * t * t];
        let mut sum = Self::default();
        for (x, y) in (0..16).map(|index| (index % 4, index / 4)) {
            let cell = (corner + vec2(x as f32, y as f32) - 1.0).as_uvec2().min(size - 1);
            let (height, soil) = cells[(cell.y * size.x + cell.x) as usize];
            sum.height += weights[x].x * weights[y].y * height;
            sum.soil += weights[x].x * weights[y].y * soil;
            sum.slope += height * vec2(slopes[x].x * weights[y].y, weights[x].x * slopes[y].y);
        }
        sum
    }

    /// `pixel` is a pixel's side in paces.
    fn colour(&self, pixel: f32) -> Vec3 {
        let Self { height, slope, soil } = *self;
        let pixels_from = |rise: f32| rise / (pixel * slope.length().max(1e-3));
        let line = |rise: f32, width: f32| ramp(width, 0.0, pixels_from(rise).abs());
        let lit = (-1.5 * slope).extend(1.0).normalize().dot(SUN) - SUN.z;
        let land = STRAND.lerp(soil, ramp(0.25, 0.9, height));
        let land = land.lerp(FOAM, 0.75 * lit.max(0.0)).lerp(INK, 0.55 * (-lit).max(0.0));
        let contour = height - CONTOUR_PACES * (height / CONTOUR_PACES).round().max(1.0);
        let land = land.lerp(INK, 0.07 * line(contour, 1.2));
        let water = rgb(0xa5dfd6).lerp(rgb(0x3fa3b4), 1.0 - (0.9 * height.min(0.0)).exp());
        let water = water.lerp(rgb(0x14506e), ramp(0.0, -9.0, height));
        let swell = 0.22 * line(height + 0.9, 1.3) + 0.1 * line(height + 2.2, 1.3);
        let water = water.lerp(FOAM, swell + 0.75 * line(height, 2.4));
        water.lerp(land, ramp(-0.7, 0.7, pixels_from(height)))
    }
}

struct Canvas {
    size: UVec2,
    /// Pixels to a pace.
    scale: f32,
    pixels: Vec<Vec3>,
}

impl Canvas {
    fn of(habitat: &dyn Habitat) -> Self {
        let (cells, scale) =
            (habitat.size().as_uvec2(), SIDE as f32 / habitat.size().max_element());
        let centre =
            |index: u32, size: UVec2| uvec2(index % size.x, index / size.x).as_vec2() + 0.5;
        let grounds =
            (0..cells.element_product()).map(|index| habitat.ground(centre(index, cells)));
        let samples: Vec<_> = grounds.map(|ground| (ground.height, soil(&ground))).collect();
        let size = (habitat.size() * scale).round().as_uvec2();
        let pixels = (0..size.element_product()).into_par_iter().map(|index| {
            Smoothed::at(&samples, cells, centre(index, size) / scale).colour(1.0 / scale)
        });
        Self { size, scale, pixels: pixels.collect() }
    }

    /// Paints a disc, whose centre and radius are in pixels.
    fn disc(&mut self, centre: Vec2, radius: f32, colour: Vec3, opacity: f32) {
        let low = (centre - radius - 1.0).as_uvec2();
        let high = (centre + radius + 2.0).as_uvec2().min(self.size);
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let cover = radius + 0.5 - centre.distance(uvec2(x, y).as_vec2() + 0.5);
            let pixel = &mut self.pixels[(y * self.size.x + x) as usize];
            *pixel = pixel.lerp(colour, opacity * cover.clamp(0.0, 1.0));
        }
    }

    /// How much smaller than usual things are drawn, on a large island.
    fn zoom(&self) -> f32 {
        (self.scale / 4.0).sqrt().min(1.6)
    }

    fn morsel(&mut self, morsel: &Morsel, ground: Ground) {
        let (at, radius) = (morsel.at * self.scale, self.zoom() * morsel.amount.min(1.2).sqrt());
        if !ground.is_dry() {
            return self.disc(at, 1.3 * radius, FOAM, 0.4 * radius.min(1.0));
        }
        let (leaf, radius) = (palette(ground.climate)[3], 2.4 * radius);
        self.disc(at + 0.5 * radius, radius, INK, 0.13);
        self.disc(at, radius, leaf, 0.8 * radius.min(1.0));
        self.disc(at - 0.3 * radius, 0.45 * radius, FOAM, 0.16);
    }

    /// A tapering body that points the way it is going.
    fn beast(&mut self, figure: &Figure, length: f32, colour: Vec3) {
        let (at, length) = (figure.body.at * self.scale, length * self.zoom());
        for (edge, colour) in [(0.8, INK), (0.0, colour)] {
            for along in (0..8).map(|step| step as f32 / 7.0) {
                let centre = at + figure.body.heading * length * (0.5 - along);
                self.disc(centre, length * (0.36 - 0.24 * along) + edge, colour, 1.0);
            }
        }
    }

    fn figure(&mut self, figure: &Figure) {
        let (at, zoom) = (figure.body.at * self.scale, self.zoom());
        let colour = figure.colour.map(egui::ecolor::gamma_from_linear).into();
        match figure.body.kind {
            GLIM => {
                let radius = zoom * (2.2 + 2.2 * figure.size.min(1.5));
                self.disc(at + 0.35 * radius, radius + 1.6, INK, 0.35);
                self.disc(at, radius + 1.2, FOAM, 1.0);
                self.disc(at, radius, colour, 1.0);
                self.disc(at - 0.35 * radius, 0.28 * radius, FOAM, 0.7);
            }
            GRAZER => self.beast(figure, 5.0, rgb(0xc9a883)),
            STALKER => self.beast(figure, 9.0, rgb(0x8a2320)),
            SHARK => self.beast(figure, 11.0, rgb(0x8497a3)),
            NEST => self.disc(at, 3.0 * zoom, rgb(0x98642e), 0.55),
            ASHES => self.disc(at, 2.0 * zoom, rgb(0x6b6b70), 0.6),
            _ => self.disc(at, 3.0 * zoom, colour, 1.0),
        }
    }
}

pub fn draw(world: &World) -> RgbImage {
    let mut canvas = Canvas::of(world.habitat());
    for morsel in world.morsels() {
        canvas.morsel(&morsel, world.habitat().ground(morsel.at));
    }
    let mut figures = world.view().figures;
    figures.sort_by_key(|it| (it.body.kind == GLIM, ![NEST, ASHES].contains(&it.body.kind)));
    figures.iter().for_each(|figure| canvas.figure(figure));
    RgbImage::from_fn(canvas.size.x, canvas.size.y, |x, y| {
        let pixel = 255.0 * canvas.pixels[(y * canvas.size.x + x) as usize];
        image::Rgb(pixel.round().to_array().map(|channel| channel as u8))
    })
}
