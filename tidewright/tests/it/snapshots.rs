//! The default look stays as it was last approved, to the eye rather than to the bit.
//!
//! After a change that is meant, look at the new pictures and accept them with `BLESS=1`.

use std::path::Path;

use glam::{Mat3, Vec3, vec2, vec3};
use image::RgbImage;
use tidewright::camera::Orbit;
use tidewright::content::Sun;
use tidewright::gpu::Preset;
use tidewright::headless::read_picture;
use tidewright::render::{Options, Overlay, Photo, Shot};
use tidewright::{Renderer, World};

use crate::{gpu, runner, script};

const SIZE: [u32; 2] = [192, 108];
/// Pixels are judged in squares of this side, in which grain and sparkle average out.
const BLOCK: u32 = 6;
/// In Oklab, where about 0.02 can just be seen side by side.
const MEAN_LIMIT: f32 = 0.006;
const BLOCK_LIMIT: f32 = 0.04;

const SCENE: &str = "mode = 'novena'\ntide = 6\nuntimed = true
    step = [{ use = 'shovel', path = [[3, -3], [5, -4]], radius = 2, force = 1, seconds = 1 },
            { use = 'mould', fill_at = 'pail', at = [0, -2], radius = 1.6, height = 1.4 },
            { use = 'adorn', toy = 'lantern', at = [-1.5, -4.5] }]";

/// Ottosson's Oklab (2020) of a block's mean colour.
fn seen(picture: &RgbImage, left: u32, top: u32) -> Vec3 {
    let linear = |n| picture.get_pixel(left + n % BLOCK, top + n / BLOCK).0.map(f32::from);
    let light = (0..BLOCK * BLOCK).map(|n| (Vec3::from(linear(n)) / 255.0).powf(2.2)).sum::<Vec3>();
    let rows = |rows: [[f32; 3]; 3]| Mat3::from_cols_array_2d(&rows).transpose();
    let cones = rows([[0.412, 0.536, 0.051], [0.212, 0.681, 0.107], [0.088, 0.282, 0.63]]);
    let opposed = rows([[0.21, 0.794, -0.004], [1.978, -2.429, 0.451], [0.026, 0.783, -0.809]]);
    opposed * (cones * light / (BLOCK * BLOCK) as f32).map(f32::cbrt)
}

/// Why two pictures would be told apart, if they would.
fn difference(ours: &RgbImage, approved: &RgbImage) -> Option<String> {
    if ours.dimensions() != approved.dimensions() {
        return Some("it has another size".into());
    }
    let along = |side: u32| (0..side).step_by(BLOCK as usize);
    let blocks = along(ours.height()).flat_map(|y| along(ours.width()).map(move |x| (x, y)));
    let gaps: Vec<_> =
        blocks.map(|(x, y)| seen(ours, x, y).distance(seen(approved, x, y))).collect();
    let mean = gaps.iter().sum::<f32>() / gaps.len() as f32;
    // A crab's path is in floats, and may differ between adapters.
    let changed = gaps.iter().filter(|&&gap| gap > BLOCK_LIMIT).count();
    (mean > MEAN_LIMIT || changed > 3)
        .then(|| format!("it is off by {mean:.4} on average, and plainly in {changed} blocks"))
}

fn check(name: &str, picture: &RgbImage) -> Option<String> {
    let file = format!("{name}.png");
    let approved = Path::new("tests/snapshots").join(&file);
    if std::env::var_os("BLESS").is_some() {
        picture.save(&approved).unwrap();
    }
    let fault = difference(picture, &image::open(approved).unwrap().into_rgb8())?;
    let new = std::env::temp_dir().join(format!("tidewright-{file}"));
    picture.save(&new).unwrap();
    Some(format!("{name}: {fault}; see {}", new.display()))
}

#[test]
fn a_tower_looks_as_approved_by_day_at_sunset_at_night_and_with_its_marks() {
    let scene = script(SCENE);
    let mut runner = runner(&scene, 160, None);
    runner.play(&scene, &mut drop).unwrap();
    let world = &mut World::restore(gpu(), &runner.state().unwrap()).unwrap();
    let format = wgpu::TextureFormat::Rgba8Unorm;
    // Left to itself, each adapter would choose its own detail.
    let mut renderer = Renderer::new(&gpu().with(Preset::Low), world, format).unwrap();
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let target = sandfield::gpu::describe_texture("snapshot", SIZE, format, usage);
    let target = gpu().device.create_texture(&target);
    let high_water_m = world.high_water_m();

    let camera = Orbit { target: vec2(0.0, -2.0), distance_m: 9.0, yaw: 40.0, pitch: 14.0 };
    let mut take = |camera: Orbit, hour, high_water_m| {
        let photo = Some(Photo { sun: Some(Sun::at_hour(hour)), ..Photo::default() });
        let shot = Shot {
            view: camera.view(world.coast(), world.sea().level_m, SIZE[0] as f32 / SIZE[1] as f32),
            size: SIZE,
            lag_s: 0.0,
            overlay: Overlay { high_water_m, ..Overlay::default() },
            options: Options { photo, ..Options::default() },
        };
        let mut encoder = gpu().encoder();
        renderer
            .render(&mut encoder, world, &shot, &target.create_view(&Default::default()))
            .unwrap();
        gpu().queue.submit([encoder.finish()]);
        read_picture(gpu(), &target).unwrap()
    };
    let above = Orbit { distance_m: 14.0, pitch: 30.0, ..camera };
    let unmarked = take(above, 10.5, None);
    let pictures = [
        ("day", take(camera, 10.5, None)),
        ("sunset", take(camera, 18.4, None)),
        ("night", take(camera, 22.0, None)),
        ("marks", take(above, 10.5, high_water_m)),
    ];
    let faults: Vec<_> =
        pictures.iter().filter_map(|(name, picture)| check(name, picture)).collect();
    assert!(faults.is_empty(), "{faults:#?}\nIf the change is meant, run again with BLESS=1.");

    // The comparison is keen enough to see two thin lines, and a slight cast.
    assert!(difference(&unmarked, &pictures[3].1).is_some());
    let mut cooler = unmarked.clone();
    for pixel in cooler.pixels_mut() {
        pixel.0 =
            (Vec3::from(pixel.0.map(f32::from)) * vec3(0.96, 1.0, 1.0)).to_array().map(|c| c as u8);
    }
    assert!(difference(&cooler, &unmarked).is_some());
}
