//! What the renderer promises of the picture.

use std::sync::{LazyLock, Mutex};

use grains::glam::{Mat4, Vec2, Vec3, vec2};
use grains::sandfield::{Column, Fraction, Metres, Seconds};
use grains::{Config, Error, Mouth, View};
use testkit::gpu;

use crate::rig::{Rig, floor, square};
use crate::studio::Studio;

const SIDE: u32 = 96;
const SUN: usize = 0;
const SKY: usize = 2;

static STUDIO: LazyLock<Mutex<Studio>> = LazyLock::new(|| Mutex::new(Studio::new(SIDE, SIDE)));

fn view(target: Vec3, distance: f32) -> View {
    View {
        faintest: Fraction(0.0),
        shadow: Fraction(0.0),
        ..STUDIO.lock().unwrap().view(target, distance)
    }
}

/// One channel of each pixel, with its place from the picture's centre.
#[derive(PartialEq)]
struct Picture(Vec<(Vec2, f32)>);

impl Picture {
    fn take(rig: &mut Rig, view: View, channel: usize) -> Self {
        let studio = STUDIO.lock().unwrap();
        gpu().run(|encoder| studio.draw(encoder, &mut rig.pool, &view)).unwrap();
        let pixels = gpu().read_texture::<[half::f16; 4]>(studio.picture.texture());
        let place = |index| vec2((index % SIDE) as f32, (index / SIDE) as f32) - 47.5;
        Self((0..).map(place).zip(pixels.iter().map(|pixel| pixel[channel].to_f32())).collect())
    }

    fn sum(&self, weight: impl Fn(Vec2) -> f32) -> f32 {
        self.0.iter().map(|&(at, light)| light * weight(at)).sum()
    }

    fn light(&self) -> f32 {
        self.sum(|_| 1.0)
    }

    fn mean(&self, of: impl Fn(Vec2) -> f32) -> f32 {
        self.sum(of) / self.light()
    }
}

/// One grain about a centimetre across, and where it is.
fn lone_grain(height: f32, velocity: Vec3) -> (Rig, Vec3) {
    let mut rig = Rig::new(square(64, 0.1), |_| Column::rock(Metres(-1.0))).frozen();
    rig.run(1, &[rig.pour(Mouth::at(Vec3::Y * height, Metres(0.0)), 2e-5, 1, velocity)]);
    rig.run(3, &[]);
    let position = rig.flying().grains().next().unwrap().position;
    (rig, position)
}

fn stream() -> Rig {
    let mut rig = Rig::with(square(32, 0.1), floor, |config| Config { grains: 20_000, ..config });
    rig.run(45, &[rig.pour(Mouth::at(Vec3::Y * 2.0, Metres(0.25)), 0.004, 500, Vec3::NEG_Y)]);
    rig
}

#[test]
fn a_grain_smaller_than_a_pixel_does_not_shimmer() {
    let (mut rig, at) = lone_grain(2.0, Vec3::ZERO);
    let mut light = |offset: Vec2, distance: f32| {
        let target = at + offset.extend(0.0) * distance / SIDE as f32;
        Picture::take(&mut rig, view(target, distance), SKY).light() * distance * distance
    };
    // At 3 m it is about a third of a pixel across.
    let expected = light(Vec2::ZERO, 3.0);
    for step in 0..25 {
        let offset = vec2((step % 5) as f32, (step / 5) as f32) / 5.0;
        let share = light(offset, 3.0 + 0.1 * step as f32) / expected;
        assert!((share - 1.0).abs() < 0.06, "{share} of its light at {offset}");
    }
}

#[test]
fn motion_streaks_a_grain_and_adds_no_light() {
    let (mut rig, at) = lone_grain(2.0, Vec3::X * 20.0);
    let streak = Picture::take(&mut rig, view(at, 1.5), SKY);
    let dot = Picture::take(&mut rig, View { shutter: Seconds(0.0), ..view(at, 1.5) }, SKY);
    let length = |picture: &Picture| {
        (picture.mean(|at| at.x * at.x) / picture.mean(|at| at.y * at.y)).sqrt()
    };
    assert!(
        length(&streak) > 4.0 && length(&dot) < 1.2,
        "{} and {}",
        length(&streak),
        length(&dot)
    );
    assert!((streak.light() / dot.light() - 1.0).abs() < 0.06);

    let behind_px = 0.01 * rig.flying().grains().next().unwrap().velocity.x * SIDE as f32 / 1.5;
    let earlier = Picture::take(&mut rig, View { lag: Seconds(0.01), ..view(at, 1.5) }, SKY);
    assert!((earlier.mean(|at| at.x) + behind_px).abs() < 0.2, "{}", earlier.mean(|at| at.x));
}

#[test]
fn a_stream_is_lit_as_one_round_body() {
    let (mut rig, view) = (stream(), view(Vec3::Y, 2.0));
    let [sun, sky] = [SUN, SKY].map(|channel| Picture::take(&mut rig, view, channel));
    let lean = |picture: &Picture| picture.mean(|at| at.x.signum());
    assert!(lean(&sun) > 0.35 && lean(&sky).abs() < 0.08, "{} and {}", lean(&sun), lean(&sky));
    assert!(sun == Picture::take(&mut rig, view, SUN), "the order of drawing changed");
}

#[test]
fn thinning_keeps_the_light() {
    let (mut rig, view) = (stream(), view(Vec3::Y, 4.0));
    let all = Picture::take(&mut rig, view, SKY);
    let few = Picture::take(&mut rig, View { faintest: Fraction(0.25), ..view }, SKY);
    assert!(
        few != all && (few.light() / all.light() - 1.0).abs() < 0.08,
        "{} of {}",
        few.light(),
        all.light()
    );
}

#[test]
fn a_grain_fades_into_the_ground() {
    // The studio's ground is at 0, and the field's lies lower, so only the fade can hide a grain.
    let light_at = |height: f32| {
        let (mut rig, at) = lone_grain(height + 0.018, Vec3::ZERO);
        Picture::take(&mut rig, view(at, 2.0), SKY).light()
    };
    let [clear, touching, buried] = [0.2, 0.01, -0.05].map(light_at);
    assert!(
        (0.15..0.8).contains(&(touching / clear)) && buried == 0.0,
        "{clear}, {touching}, {buried}"
    );
}

#[test]
fn a_stream_casts_its_shadow_on_the_ground_away_from_the_sun() {
    let (mut rig, plain) = (stream(), view(Vec3::Y * 0.8, 4.0));
    let [without, with] = [0.0, 1.0]
        .map(|shadow| Picture::take(&mut rig, View { shadow: Fraction(shadow), ..plain }, SKY));
    // Against black, the shade's own colour shows as added light.
    let added = |place: fn(Vec2) -> bool| {
        with.sum(|at| f32::from(place(at))) - without.sum(|at| f32::from(place(at)))
    };
    let (behind, all) = (added(|at| at.x < 0.0 && at.y > 12.0), added(|_| true));
    assert!(all > 5.0 && behind > 0.9 * all, "{behind} of {all}");
}

#[test]
fn an_idle_pool_draws_nothing_and_a_bad_camera_is_refused() {
    let (mut rig, good) = (Rig::new(square(8, 0.1), floor), view(Vec3::Y, 2.0));
    let studio = STUDIO.lock().unwrap();
    let mut draw = |view| gpu().run(|encoder| studio.draw(encoder, &mut rig.pool, &view));
    assert_eq!(draw(good), Ok(false));
    for clip_from_world in [Mat4::IDENTITY, Mat4::ZERO, Mat4::NAN] {
        assert_eq!(draw(View { clip_from_world, ..good }), Err(Error::BadCamera));
    }
    assert!(draw(View { height: 0, ..good }).is_err());
}
