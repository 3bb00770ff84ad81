//! Decides where in the pixel and on the lens each frame is taken, and how it joins the last.

use std::f32::consts::TAU;

use glam::{Mat4, UVec2, Vec2, Vec3, vec2};

use super::{Options, Shot};
use crate::camera::View;

/// A moving picture visits this many places in each pixel.
const LIVE_PLACES: u32 = 8;
/// A still picture gains nothing from more samples than this.
const MOST_SAMPLES: u32 = 256;
/// The widest lens's radius. It is half this when focused at `CLOSE_M`, and narrows on from there, or
/// a close-up would be all blur.
const WIDEST_LENS_M: f32 = 0.33;
const CLOSE_M: f32 = 8.0;

/// How one frame is taken.
pub struct Sample {
    /// The shot's view, moved within the pixel and across the lens.
    pub view: View,
    /// The move within the pixel, in device coordinates.
    pub jitter: Vec2,
    pub joining: Joining,
    /// The least share of the picture that this frame takes.
    pub share: f32,
    /// The radius in pixels that the horizon is blurred by, to fill the gaps between lens samples.
    pub blur_pixels: f32,
}

/// How a frame joins those before it.
#[derive(Clone, Copy)]
pub enum Joining {
    /// They are moved to where the camera now sees them, and trusted less the more ticks have passed.
    Follows { last_from_clip: Mat4, ticks: u64 },
    /// Nothing has moved, so they are averaged.
    Averages,
}

/// What the picture so far shows.
#[derive(Clone, Copy)]
struct Seen {
    clip_from_world: Mat4,
    size: [u32; 2],
    options: Options,
    tick: u64,
}

#[derive(Default)]
pub struct Shutter {
    seen: Option<Seen>,
    frames: u32,
}

impl Shutter {
    /// The next frame of a moving picture, or of photo mode. `None` when photo mode's is complete.
    pub fn next(&mut self, shot: &Shot, tick: u64) -> Option<Sample> {
        let Shot { size, options, .. } = *shot;
        let now = Seen { clip_from_world: shot.view.clip_from_world(), size, options, tick };
        let last = self.seen.filter(|last| last.size == size && last.options.look == options.look);
        self.frames = self.frames.wrapping_add(1);
        if options.photo.is_some() {
            // A smoothed camera never quite stops.
            let is_same = |last: Seen| {
                (last.options, last.tick) == (options, tick)
                    && last.clip_from_world.abs_diff_eq(now.clip_from_world, 2e-4)
            };
            if !last.is_some_and(is_same) {
                (self.seen, self.frames) = (Some(now), 0);
            }
            return (self.frames < MOST_SAMPLES).then(|| still(shot, self.frames, self.frames + 1));
        }

        self.seen = Some(now);
        let last = last.filter(|last| last.options.photo.is_none());
        let from = last.unwrap_or(now);
        // In single precision a still camera would seem to creep.
        let last_from_clip =
            from.clip_from_world.as_dmat4() * now.clip_from_world.as_dmat4().inverse();
        let place = self.frames % LIVE_PLACES;
        let offset = (vec2(place as f32, (3 * place % LIVE_PLACES) as f32) + 0.5) / 8.0 - 0.5;
        let (view, jitter) = jittered(shot.view, offset, size);
        Some(Sample {
            view,
            jitter,
            joining: Joining::Follows {
                last_from_clip: last_from_clip.as_mat4(),
                ticks: tick.abs_diff(from.tick),
            },
            share: if last.is_some() { 0.0 } else { 1.0 },
            blur_pixels: 0.0,
        })
    }
}

/// Sample `index` of a still picture that will have `count`.
pub fn still(shot: &Shot, index: u32, count: u32) -> Sample {
    let photo = shot.options.photo.unwrap_or_default();
    let lens_m = WIDEST_LENS_M * photo.aperture * photo.focus_m / (photo.focus_m + CLOSE_M);
    // Each sample stands for a patch of the lens, and the patches together cover it.
    let patch = (count as f32).sqrt().recip();
    let [along, round] = [5, 7].map(|base| radical_inverse(index + 1, base));
    let aside = Vec2::from_angle(TAU * round) * lens_m * (along * (1.0 - patch * patch)).sqrt();

    // The eye steps aside, and the view is sheared so that the plane of focus stays where it was.
    let mut view = shot.view;
    let zoom = vec2(view.clip_from_view.x_axis.x, view.clip_from_view.y_axis.y);
    view.eye += view.view_from_world.transpose().transform_vector3(aside.extend(0.0));
    view.view_from_world = Mat4::from_translation(-aside.extend(0.0)) * view.view_from_world;
    view.clip_from_view.z_axis -= (zoom * aside / photo.focus_m).extend(0.0).extend(0.0);

    let offset = Vec2::from([2, 3].map(|base| (radical_inverse(index, base) + 0.5).fract())) - 0.5;
    let (view, jitter) = jittered(view, offset, shot.size);
    Sample {
        view,
        jitter,
        joining: Joining::Averages,
        share: 1.0 / (index + 1) as f32,
        blur_pixels: patch * lens_m / photo.focus_m * 0.5 * zoom.y * shot.size[1] as f32,
    }
}

fn jittered(mut view: View, offset_pixels: Vec2, size: [u32; 2]) -> (View, Vec2) {
    let jitter = 2.0 * offset_pixels / UVec2::from(size).as_vec2();
    view.clip_from_view = Mat4::from_translation(Vec3::from((jitter, 0.0))) * view.clip_from_view;
    (view, jitter)
}

/// One axis of Halton's sequence, from 0 to 1.
fn radical_inverse(index: u32, base: u32) -> f32 {
    match index {
        0 => 0.0,
        _ => ((index % base) as f32 + radical_inverse(index / base, base)) / base as f32,
    }
}
