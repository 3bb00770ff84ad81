//! The renderer's numbers for one frame.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::settings::{Detail, View, Water};
use super::tiles::RIPPLES_PER_TILE;
use crate::error::{Error, within};
use crate::sea::Sea;
use crate::spectrum::CHOP_TRAINS;
use crate::units::GRAVITY;

/// Each octave of ripples: its wavelength in metres, and its slope over the steepest octave's.
pub const OCTAVES: [(f32, f32); CHOP_TRAINS] =
    [(0.13, 0.75), (0.37, 1.0), (1.03, 1.0), (2.9, 0.8), (8.3, 0.7), (23.0, 0.55)];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Octave {
    heading: Vec2,
    scroll: Vec2,
    turn: Vec2,
    slope: f32,
    padding: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Frame {
    pub clip_from_offset: Mat4,
    ray_from_pixel: [Vec4; 3],
    pub eye: Vec3,
    pub split_widths: f32,
    absorption: Vec3,
    finest_m: f32,
    shallow_colour: Vec3,
    murk: f32,
    deep_colour: Vec3,
    whitecaps: f32,
    silt_colour: Vec3,
    clock_s: f32,
    depth_terms: Vec2,
    pixels: Vec2,
    octaves: [Octave; CHOP_TRAINS],
}

impl Frame {
    pub fn new(
        sea: &Sea,
        view: &View,
        water: &Water,
        detail: &Detail,
        pixels: Vec2,
    ) -> Result<Self, Error> {
        let eye = view.view_from_world.inverse().w_axis.truncate();
        within("the eye's distance from the origin", eye.length(), 0.0..=1e6)?;
        let lens = view.clip_from_view;
        within(
            "the near plane of a reversed-Z perspective",
            lens.w_axis.z * -lens.z_axis.w,
            1e-6..=1e6,
        )?;
        let rotation = Mat3::from_mat4(view.view_from_world);
        let clip_from_offset = lens * Mat4::from_mat3(rotation);

        // Clip x, y and w fix a direction; w = 1 is one metre along the view axis.
        let columns = [0, 1, 2].map(|column| clip_from_offset.col(column));
        let [x, y, z] = columns.map(|column| Vec3::new(column.x, column.y, column.w));
        let clip_from_pixel = Mat3::from_cols(
            Vec3::X * 2.0 / pixels.x,
            Vec3::Y * -2.0 / pixels.y,
            Vec3::new(-1.0, 1.0, 1.0),
        );
        let ray_from_pixel = Mat3::from_cols(x, y, z).inverse() * clip_from_pixel;
        Ok(Self {
            clip_from_offset,
            ray_from_pixel: [0, 1, 2].map(|column| ray_from_pixel.col(column).extend(0.0)),
            eye,
            split_widths: detail.mesh,
            absorption: water.absorption,
            finest_m: super::patches::FINEST_M,
            shallow_colour: water.shallow_colour,
            murk: water.murk,
            deep_colour: water.deep_colour,
            whitecaps: ((sea.wind().length() - 6.0) / 7.0).clamp(0.0, 1.0),
            silt_colour: water.silt_colour,
            clock_s: sea.time().0.rem_euclid(1000.0) as f32,
            depth_terms: Vec2::new(lens.z_axis.z, lens.w_axis.z),
            pixels,
            octaves: std::array::from_fn(|index| octave(sea, index)),
        })
    }
}

/// Each octave takes its heading from a chop train, and hides with it while the wind turns.
fn octave(sea: &Sea, index: usize) -> Octave {
    let ((wavelength_m, share), train) =
        (OCTAVES[index], sea.spectrum.chop[(index + 4) % CHOP_TRAINS]);
    let heading = train.carrier.wavevector.normalize();
    // The pattern travels at the group speed, and its crests move through it as fast again.
    let periods = 0.5 * sea.time().0 * (f64::from(GRAVITY / wavelength_m) / TAU).sqrt();
    Octave {
        heading,
        scroll: Vec2::X * -(periods / f64::from(RIPPLES_PER_TILE)).fract() as f32,
        turn: Vec2::from_angle((periods.fract() * TAU) as f32),
        // Cox and Munk (1954): the variance of the sea's slope grows in step with the wind.
        slope: share * train.presence * ((0.003 + 0.005_12 * sea.wind().length()) / 4.0).sqrt(),
        padding: 0.0,
    }
}

#[cfg(test)]
mod tests {
    use testkit::{Shader, assert_layout};

    use super::*;

    #[test]
    fn uniforms_match_the_shader() {
        let source = crate::gpu::pipelines::shade_source(crate::wgsl::DAYLIGHT, &Detail::HIGH);
        let shader = Shader::validate("shade", &source);
        assert_layout!(shader, "SeaOctave", Octave { heading, scroll, turn, slope });
        assert_layout!(
            shader,
            "SeaFrame",
            Frame {
                clip_from_offset,
                ray_from_pixel,
                eye,
                split_widths,
                absorption,
                finest_m,
                shallow_colour,
                murk,
                deep_colour,
                whitecaps,
                silt_colour,
                clock_s,
                depth_terms,
                pixels,
                octaves,
            }
        );
    }
}
