//! What the post passes are told about a frame.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec4Swizzles, vec2};

use crate::noise::smoothstep;
use crate::render::Shot;
use crate::render::scene::Frame;
use crate::render::shutter::{Joining, Sample};

/// `Controls` of `post/stage.wgsl`, where the fields are described.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Controls {
    pub last_from_clip: Mat4,
    pub jitter_pixels: Vec2,
    pub sun_uv: Vec2,
    pub share: f32,
    pub ticks: f32,
    pub blur_pixels: f32,
    pub focus_depth: f32,
    pub near_m: f32,
    pub exposure: f32,
    pub sky_exposure: f32,
    pub night: f32,
    pub bloom: f32,
    pub shafts: f32,
    pub grain: f32,
    pub time_s: f32,
    pub liveliness: f32,
    pub padding: [f32; 3],
}

impl Controls {
    pub fn new(
        shot: &Shot,
        sample: &Sample,
        frame: &Frame,
        sky_exposure: f32,
        has_glims: bool,
    ) -> Self {
        let (options, photo) = (shot.options, shot.options.photo.unwrap_or_default());
        let (last_from_clip, ticks) = match sample.joining {
            Joining::Follows { last_from_clip, ticks } => (last_from_clip, ticks as f32),
            Joining::Averages => (Mat4::IDENTITY, 0.0),
        };
        let uv_from_device = vec2(0.5, -0.5);
        let sun = shot.view.clip_from_world() * frame.sun_direction.extend(0.0);
        let sun_device = sun.xy() / sun.w.max(0.01);
        // Shafts fade as the sun leaves the picture, and as it sets.
        let shafts = smoothstep(2.0, 1.1, sun_device.abs().max_element())
            * smoothstep(0.0, 0.2, sun.w)
            * smoothstep(-0.02, 0.02, frame.sun_direction.y);
        let near_m = shot.view.clip_from_view.w_axis.z;
        Self {
            last_from_clip,
            jitter_pixels: sample.jitter * uv_from_device * UVec2::from(shot.size).as_vec2(),
            sun_uv: 0.5 + sun_device * uv_from_device,
            share: sample.share,
            ticks,
            blur_pixels: sample.blur_pixels,
            focus_depth: near_m / photo.focus_m,
            near_m,
            exposure: photo.exposure_stops.exp2(),
            sky_exposure,
            night: frame.night,
            bloom: options.bloom,
            shafts: if options.shafts { shafts } else { 0.0 },
            grain: options.grain,
            time_s: frame.ornament_time_s,
            // A hopping face is smeared where a flag is not.
            liveliness: if has_glims { 0.65 } else { 0.18 },
            padding: [0.0; 3],
        }
    }
}
