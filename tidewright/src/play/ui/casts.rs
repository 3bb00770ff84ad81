//! A small picture of each mould, drawn from the relief that casts it.

use egui::{Color32, ColorImage, Context, Id, TextureHandle, TextureId};
use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::theme::{DAMP, SAND};
use crate::content::Mould;

const SIDE: usize = 96;
/// Samples along a pixel's side.
const FINE: usize = 2;
const TURN_RADIANS: f32 = 0.35;

/// The picture of a mould's cast. It is drawn when it is first asked for.
pub fn mould_picture(context: &Context, mould: &Mould) -> TextureId {
    let id = Id::unique(("mould", mould.name));
    let texture = context.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let texture = context.load_texture(mould.name, draw(mould), Default::default());
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    texture.id()
}

fn draw(mould: &Mould) -> ColorImage {
    let (relief, samples) = (mould.relief(Default::default()), Mould::SAMPLES as usize);
    let tall = mould.height_m / mould.radius_m;
    let height = |point: Vec2| {
        let at = (Vec2::from_angle(TURN_RADIANS).rotate(point) + 1.0) * 0.5 * samples as f32;
        let is_inside = at.min_element() >= 0.0 && at.max_element() < samples as f32;
        if is_inside { tall * relief[at.y as usize * samples + at.x as usize] } else { 0.0 }
    };
    // Flat shapes are seen from above, and towers from the side.
    let (rise, run) = if tall < 0.6 { 1.1_f32 } else { 0.55 }.sin_cos();
    let half = (0.5 * tall * run + rise).max(1.25);
    let side = SIDE * FINE;
    let mut sums = vec![Vec4::ZERO; SIDE * SIDE];
    for column in 0..side {
        // From near to far, each point paints what shows of it above all that is nearer.
        let mut painted = side;
        for step in 0..2 * side {
            let point = vec2(
                half * (2.0 * column as f32 / side as f32 - 1.0),
                1.4 * (step as f32 / side as f32 - 1.0),
            );
            let up = point.y * rise + (height(point) - 0.45 * tall) * run;
            let row = (side as f32 * (0.5 - 0.5 * up / half)) as usize;
            let slope = |by: Vec2| (height(point - by) - height(point + by)) / 0.08;
            let normal = vec3(slope(0.04 * Vec2::X), slope(0.04 * Vec2::Y), 1.0).normalize();
            if height(point) > 0.0 {
                let colour = shade(normal);
                (row..painted).for_each(|row| sums[row / FINE * SIDE + column / FINE] += colour);
            }
            painted = painted.min(row);
        }
    }
    let pixel = |sum: Vec4| {
        let [r, g, b, a] = (sum / (FINE * FINE) as f32).to_array().map(|channel| channel as u8);
        Color32::from_rgba_premultiplied(r, g, b, a)
    };
    ColorImage::new([SIDE; 2], sums.into_iter().map(pixel).collect())
}

fn shade(normal: Vec3) -> Vec4 {
    let light = normal.dot(vec3(-0.66, -0.25, 0.7)).clamp(0.0, 1.0);
    Vec4::from(DAMP.lerp_to_gamma(SAND, 1.15 * light.min(0.86)).to_array().map(f32::from))
}
