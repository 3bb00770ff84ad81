//! The looks, the lens and the moving picture, judged by their pixels.
//!
//! Compiling shaders is most of the cost, so one test asks many things of one small scene.

use image::RgbImage;
use tidewright::camera::Orbit;
use tidewright::content::Sun;
use tidewright::headless::{Photographer, Runner};
use tidewright::render::{Look, Options, Photo};

use crate::{gpu, runner, script};

/// Its rows are not a multiple of 256 bytes.
const SIZE: [u32; 2] = [150, 96];
const SCENE: &str = "mode = 'endless-sand'\nhour = 10
    camera = { target = [0, -3], distance = 8, pitch = 11 }
    step = [
        { sea = { level = -0.1, swell = 0.6, over = 0.5 } },
        { use = 'rampart', path = [2, -3], radius = 1.1, height = 1.8, seconds = 1 },
        { use = 'adorn', toy = 'parasol', at = [-1.6, -6] },
        { wait = 1 },
    ]";

/// Left, top, right and bottom.
type Region = [u32; 4];
const WHOLE: Region = [0, 0, SIZE[0], SIZE[1]];
const HORIZON: Region = [60, 20, 148, 31];
const SEA: Region = [66, 30, 90, 37];
const SAND: Region = [10, 74, 70, 88];
const PARASOL: Region = [98, 40, 136, 56];

struct Studio {
    runner: Runner,
}

impl Studio {
    fn new() -> Self {
        let scene = script(SCENE);
        let mut runner = runner(&scene, 64, None);
        let photographer = Photographer::new(gpu(), runner.world(), scene.camera, SIZE).unwrap();
        runner.photographer = Some(photographer);
        runner.play(&scene, &mut drop).unwrap();
        Self { runner }
    }

    fn photographer(&mut self) -> &mut Photographer {
        self.runner.photographer.as_mut().unwrap()
    }

    fn still(&mut self, options: Options) -> RgbImage {
        self.photographer().options = options;
        self.runner.picture(Photographer::take).unwrap().unwrap()
    }

    fn frame(&mut self, options: Options) -> RgbImage {
        self.photographer().options = options;
        self.runner.picture(Photographer::film).unwrap().unwrap()
    }

    fn hash(&mut self) -> String {
        self.runner.ask(|world, encoder| Ok(world.audit(encoder))).unwrap().hash.to_string()
    }
}

fn at_hour(hour: f32, look: Look) -> Options {
    let photo = Photo { sun: Some(Sun::at_hour(hour)), ..Photo::default() };
    Options { look, photo: Some(photo), ..Options::default() }
}

fn mean([left, top, right, bottom]: Region, of: impl Fn(u32, u32) -> f32) -> f32 {
    let pixels = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
    pixels.map(|(x, y)| of(x, y)).sum::<f32>() / ((right - left) * (bottom - top)) as f32
}

fn rgb(picture: &RgbImage, x: u32, y: u32) -> glam::Vec3 {
    picture[(x, y)].0.map(f32::from).into()
}

fn luma(picture: &RgbImage, x: u32, y: u32) -> f32 {
    rgb(picture, x, y).dot([0.3, 0.59, 0.11].into())
}

fn colour(picture: &RgbImage, region: Region) -> glam::Vec3 {
    [0, 1, 2].map(|channel| mean(region, |x, y| rgb(picture, x, y)[channel])).into()
}

fn brightness(picture: &RgbImage, region: Region) -> f32 {
    mean(region, |x, y| luma(picture, x, y))
}

fn difference(one: &RgbImage, other: &RgbImage, region: Region) -> f32 {
    mean(region, |x, y| rgb(one, x, y).distance(rgb(other, x, y)))
}

fn sharpness(picture: &RgbImage, region: Region) -> f32 {
    mean(region, |x, y| {
        let here = luma(picture, x, y);
        (here - luma(picture, x + 1, y)).powi(2) + (here - luma(picture, x, y + 1)).powi(2)
    })
}

/// What no recolouring of `plain` could give: the spread of `styled` among pixels that were alike.
fn beyond_a_tint(plain: &RgbImage, styled: &RgbImage) -> f32 {
    let mut seen = std::collections::HashMap::new();
    let pairs = plain.enumerate_pixels().filter_map(|(x, y, pixel)| {
        let first = *seen.entry(pixel.0.map(|channel| channel / 4)).or_insert((x, y));
        (first != (x, y)).then(|| rgb(styled, x, y).distance(rgb(styled, first.0, first.1)))
    });
    let spreads: Vec<f32> = pairs.collect();
    spreads.iter().sum::<f32>() / spreads.len() as f32
}

#[test]
fn looks_the_lens_and_the_moving_picture_keep_their_promises() {
    let studio = &mut Studio::new();
    each_look_is_a_style_of_its_own_by_day_and_by_night(studio);
    focus_and_exposure_do_as_they_are_told(studio);
    glow_and_grain_do_as_they_are_told(studio);
    a_slow_turn_does_not_flicker(studio);
    nothing_leaves_a_ghost(studio);
}

fn each_look_is_a_style_of_its_own_by_day_and_by_night(studio: &mut Studio) {
    let hash = studio.hash();
    let [days, nights] = [10.0, 23.0]
        .map(|hour| Look::all().map(|look| studio.frame(at_hour(hour, look))).collect::<Vec<_>>());
    assert_eq!(studio.hash(), hash, "drawing changed the simulation");

    for (n, look) in Look::all().enumerate() {
        let [day, night] = [&days, &nights].map(|all| brightness(&all[n], WHOLE));
        assert!(night > 25.0 && night < 0.8 * day, "{look:?} is {day} by day and {night} by night");
        for all in [&days, &nights] {
            let apart = colour(&all[n], SEA).distance(colour(&all[n], SAND));
            assert!(apart > 15.0, "{look:?}'s sea is only {apart} from its sand");
            for (earlier, picture) in Look::all().zip(&all[..n]) {
                let apart = difference(picture, &all[n], WHOLE);
                assert!(apart > 20.0, "{look:?} is only {apart} from {earlier:?}");
            }
            let own = beyond_a_tint(&all[0], &all[n]);
            assert!(n == 0 || own > 8.0, "{look:?} is a tint: {own}");
        }
        let redness = |x, y| rgb(&days[n], x, y).dot([1.0, -1.0, 0.0].into());
        let red = mean(PARASOL, |x, y| f32::from(redness(x, y) > 50.0));
        assert!(red > 0.02, "{look:?} has lost the parasol's red");
    }

    let find = |id: &str| Look::all().position(|look| look.id() == id).unwrap();
    let sand = |all: &[RgbImage], id| colour(&all[find(id)], SAND);
    let (map, blueprint) = (sand(&days, "ordnance"), sand(&nights, "ordnance"));
    assert!(map.min_element() > 170.0 && blueprint.z > blueprint.x + 60.0, "{map} {blueprint}");
    let (snow, weed, enamel) =
        (sand(&days, "midwinter"), sand(&days, "rockpool"), sand(&days, "tintoy"));
    assert!(snow.z > snow.x && snow.x > 160.0, "{snow}");
    assert!(weed.y > weed.x + 15.0, "{weed}");
    assert!(enamel.x > enamel.z + 150.0, "{enamel}");
}

fn focus_and_exposure_do_as_they_are_told(studio: &mut Studio) {
    let with = |photo| Options { photo: Some(photo), ..Options::default() };
    let pinhole = studio.still(with(Photo::default()));
    assert_eq!(pinhole.dimensions(), SIZE.into());
    let [near, far] = [4.8, 100.0].map(|focus_m| {
        let picture = studio.still(with(Photo { focus_m, aperture: 1.0, ..Photo::default() }));
        [PARASOL, HORIZON].map(|region| sharpness(&picture, region) / sharpness(&pinhole, region))
    });
    assert!(near[0] > 0.6 && near[1] < 0.45, "focused on the parasol: {near:?}");
    assert!(far[0] < 0.2 && far[1] > 0.5, "focused on the horizon: {far:?}");

    let dim = studio.frame(with(Photo { exposure_stops: -1.0, ..Photo::default() }));
    let ratio = brightness(&dim, SEA) / brightness(&pinhole, SEA);
    assert!((0.62..0.78).contains(&ratio), "a stop less leaves {ratio}");
}

fn glow_and_grain_do_as_they_are_told(studio: &mut Studio) {
    let bare = Options { bloom: 0.0, shafts: false, ..at_hour(18.5, Look::default()) };
    let plain = studio.frame(bare);
    let mut gain = |options| brightness(&studio.frame(options), WHOLE) - brightness(&plain, WHOLE);
    let bloom = gain(Options { bloom: 1.5, ..bare });
    let shafts = gain(Options { shafts: true, ..bare });
    let glitter = gain(Options { glitter: false, ..bare });
    assert!(bloom > 1.0 && shafts > 1.0 && glitter < -0.1, "{bloom} {shafts} {glitter}");
    let grainy = studio.frame(Options { grain: 1.0, ..bare });
    assert!(difference(&grainy, &plain, WHOLE) > 5.0);
    assert!((brightness(&grainy, WHOLE) - brightness(&plain, WHOLE)).abs() < 1.0);

    // Grain dances from one twelfth of a second to the next, unless motion is reduced.
    let [dancing, still] = [false, true].map(|reduced_motion| {
        let options = Options { grain: 1.0, reduced_motion, ..bare };
        let before = studio.frame(options);
        (0..5).for_each(|_| studio.runner.tick(&[], &mut drop).unwrap());
        difference(&before, &studio.frame(options), SAND)
    });
    assert!(still < 0.25 * dancing, "{still} against {dancing}");
}

/// Flicker is the second difference in time, which steady motion does not have.
fn a_slow_turn_does_not_flicker(studio: &mut Studio) {
    let mut flicker = |options| {
        let turn = |_| {
            studio.photographer().camera.yaw += 0.08;
            studio.frame(options)
        };
        let frames: Vec<_> = (0..16).map(turn).collect();
        let of_three = |three: &[RgbImage]| {
            let at = |n: usize, x, y| luma(&three[n], x, y);
            mean(WHOLE, |x, y| (at(0, x, y) - 2.0 * at(1, x, y) + at(2, x, y)).powi(2))
        };
        (frames[10..].windows(3).map(of_three).sum::<f32>() / 4.0).sqrt()
    };
    // Photo mode starts afresh whenever the camera moves, so its frames are not anti-aliased.
    let raw = flicker(Options { photo: Some(Photo::default()), ..Options::default() });
    let joined = flicker(Options::default());
    eprintln!("joining frames cuts flicker from {raw:.1} to {joined:.1}");
    assert!(joined < 0.33 * raw, "flicker falls only from {raw} to {joined}");
}

fn nothing_leaves_a_ghost(studio: &mut Studio) {
    let with_parasol = studio.frame(Options::default());
    let removal = script("step = [{ use = 'adorn', remove = [-1.6, -6] }]");
    studio.runner.play(&removal, &mut drop).unwrap();
    let (live, truth) = (studio.frame(Options::default()), studio.still(Options::default()));
    let [ghost, gone] = [&live, &with_parasol].map(|picture| difference(picture, &truth, PARASOL));
    assert!(ghost < 0.25 * gone, "of a parasol worth {gone}, {ghost} stays a frame later");

    // A fifth of a second of surf, from close by.
    let storm = script("step = [{ sea = { swell = 1.8, over = 0.5 } }, { wait = 7 }]");
    studio.runner.play(&storm, &mut drop).unwrap();
    studio.photographer().camera =
        Orbit { target: [0.0, 12.0].into(), distance_m: 6.0, yaw: 0.0, pitch: 45.0 };
    let earlier = studio.still(Options::default());
    for _ in 0..12 {
        studio.frame(Options::default());
        studio.runner.tick(&[], &mut drop).unwrap();
    }
    let (live, truth) = (studio.frame(Options::default()), studio.still(Options::default()));
    let [lag, moved] = [&live, &earlier].map(|picture| difference(picture, &truth, WHOLE));
    assert!(lag < 0.4 * moved, "the sea has changed by {moved}, and the picture lags by {lag}");
}
