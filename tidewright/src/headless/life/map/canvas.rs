//! A picture in sRGB, and the few ways to paint on it.

use egui::epaint::text::{FontData, FontDefinitions, Fonts};
use egui::{Color32, FontFamily, FontId};
use glam::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use image::RgbImage;
use rayon::prelude::*;

pub const fn rgb(hex: u32) -> Vec3 {
    let [_, r, g, b] = hex.to_be_bytes();
    vec3(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
}

pub const INK: Vec3 = rgb(0x1b3440);
pub const FOAM: Vec3 = rgb(0xfffdf8);

/// All lengths are in pixels.
pub struct Canvas {
    size: UVec2,
    pixels: Vec<Vec3>,
    fonts: Fonts,
}

impl Canvas {
    /// `colour` is asked for the middle of each pixel.
    pub fn new(size: UVec2, colour: impl Fn(Vec2) -> Vec3 + Sync) -> Self {
        let pixel = |index| colour(uvec2(index % size.x, index / size.x).as_vec2() + 0.5);
        let pixels = (0..size.element_product()).into_par_iter().map(pixel).collect();
        let mut faces = FontDefinitions::empty();
        let face = FontData::from_static(oxifont_bundled::NOTO_SANS_REGULAR);
        faces.font_data.insert("sans".into(), face.into());
        faces.families.insert(FontFamily::Proportional, vec!["sans".into()]);
        Self { size, pixels, fonts: Fonts::new(Default::default(), faces) }
    }

    fn blend(&mut self, at: UVec2, colour: Vec3, opacity: f32) {
        if at.cmplt(self.size).all() {
            let pixel = &mut self.pixels[(at.y * self.size.x + at.x) as usize];
            *pixel = pixel.lerp(colour, opacity);
        }
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Vec3, opacity: f32) {
        for at in block((centre - radius - 1.0).as_uvec2(), (centre + radius + 2.0).as_uvec2()) {
            let cover = radius + 0.5 - centre.distance(at.as_vec2() + 0.5);
            self.blend(at, colour, opacity * cover.clamp(0.0, 1.0));
        }
    }

    /// Writes a line through `at`, which is `align` of the way from its left end to its right.
    pub fn write(&mut self, text: &str, (at, align): (Vec2, f32), size: f32, colour: Vec3) {
        let mut view = self.fonts.with_pixels_per_point(1.0);
        let line = view.layout_no_wrap(text.into(), FontId::proportional(size), Color32::WHITE);
        let (atlas, start) = (view.image(), at - vec2(align * line.size().x, 0.5 * line.size().y));
        for glyph in line.rows.iter().flat_map(|row| &row.glyphs) {
            let (corner, cell) = (glyph.pos + glyph.uv_rect.offset, glyph.uv_rect);
            let corner = (start.round() + vec2(corner.x, corner.y)).round().as_uvec2();
            let [low, high] = [cell.min, cell.max].map(|end| UVec2::from(end.map(u32::from)));
            for texel in block(low, high) {
                let cover = atlas[(texel.x as usize, texel.y as usize)].a();
                self.blend(corner + texel - low, colour, f32::from(cover) / 255.0);
            }
        }
    }

    pub fn finish(self) -> RgbImage {
        RgbImage::from_fn(self.size.x, self.size.y, |x, y| {
            let pixel = 255.0 * self.pixels[(y * self.size.x + x) as usize];
            image::Rgb(pixel.round().to_array().map(|channel| channel as u8))
        })
    }
}

/// The whole points of a rectangle, row by row.
pub fn block(low: UVec2, high: UVec2) -> impl Iterator<Item = UVec2> {
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| uvec2(x, y)))
}
