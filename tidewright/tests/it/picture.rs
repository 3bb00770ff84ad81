//! The whole picture has sky, sea and sand where they belong, and shows what was built.

use image::RgbImage;
use tidewright::World;
use tidewright::headless::{Photographer, Runner};

use crate::{gpu, script};

/// The mean colour of a patch five pixels square.
fn patch(picture: &RgbImage, x: u32, y: u32) -> [i32; 3] {
    let pixels = || (0..25).map(|n| picture.get_pixel(x - 2 + n % 5, y - 2 + n / 5));
    [0, 1, 2].map(|channel| pixels().map(|pixel| i32::from(pixel[channel])).sum::<i32>() / 25)
}

#[test]
fn the_beach_is_drawn_and_a_new_tower_casts_a_shadow() {
    let scene = script(
        "mode = 'endless-sand'\nhour = 17.1\ncamera = { target = [0, -6], distance = 12, pitch = 14 }
         step = [{ use = 'rampart', path = [0, -6], radius = 1.5, height = 2, seconds = 1 }]",
    );
    let world = World::new(gpu(), scene.setup, 96).unwrap();
    // A width whose rows are not a multiple of 256 bytes.
    let photographer = Photographer::new(gpu(), &world, scene.camera, [201, 120]).unwrap();
    let mut runner = Runner::new(gpu(), world, None).unwrap();
    runner.photographer = Some(photographer);
    let before = runner.picture(Photographer::take).unwrap().unwrap();
    assert_eq!(before.dimensions(), (201, 120));
    let ([sky_red, _, sky_blue], [sea_red, _, sea_blue]) =
        (patch(&before, 190, 4), patch(&before, 150, 31));
    assert!(sky_blue > sky_red && sky_blue > 120, "the sky is {:?}", patch(&before, 190, 4));
    assert!(sea_blue > sea_red + 10, "the sea is {:?}", patch(&before, 150, 31));
    let [red, _, blue] = patch(&before, 104, 72);
    assert!(red > 160 && red > blue + 30, "the sand is {:?}", patch(&before, 104, 72));

    runner.play(&scene, &mut drop).unwrap();
    let after = runner.picture(Photographer::take).unwrap().unwrap();
    assert!(patch(&after, 104, 72)[0] < red - 40, "the shadow is {:?}", patch(&after, 104, 72));
    // On the right, since a gull's shadow crosses the left.
    assert!(
        (patch(&after, 180, 105)[0] - patch(&before, 180, 105)[0]).abs() < 6,
        "open sand changed"
    );
}
