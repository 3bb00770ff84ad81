//! Starting a beach from a picture.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::{Vec2, vec2};
use png::{BitDepth, ColorType};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tidewright::content::{Beach, Coast};
use tidewright::heightmap::{Fault, Heightmap};
use tidewright::script::Script;

use crate::{assert_near, play};

/// A PNG whose pixels have the bytes that `pixel` gives. A palette runs from white down to black.
fn picture(
    [width, height]: [u32; 2],
    colours: ColorType,
    depth: BitDepth,
    pixel: impl Fn(u32, u32) -> Vec<u8>,
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(colours);
    encoder.set_depth(depth);
    if colours == ColorType::Indexed {
        encoder.set_palette(Vec::from_iter((0..=255).rev().flat_map(|grey| [grey; 3])));
    }
    let bytes = (0..width * height).flat_map(|index| pixel(index % width, index / width));
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(bytes)).unwrap();
    file
}

pub fn grey(size: [u32; 2], shade: impl Fn(u32, u32) -> u16) -> Vec<u8> {
    picture(size, ColorType::Grayscale, BitDepth::Sixteen, |x, z| shade(x, z).to_be_bytes().into())
}

pub fn embedded(file: &[u8]) -> String {
    format!("heightmap = 'data:image/png;base64,{}'\n", BASE64_STANDARD.encode(file))
}

fn chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let body = [kind, data].concat();
    [&(data.len() as u32).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat()
}

/// An 8-bit grey PNG, put together from the rows as they are stored.
fn assembled([width, height]: [u32; 2], is_interlaced: bool, rows: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    std::io::copy(&mut flate2::read::ZlibEncoder::new(rows, Default::default()), &mut packed)
        .unwrap();
    let head =
        [&width.to_be_bytes()[..], &height.to_be_bytes(), &[8, 0, 0, 0, is_interlaced.into()]];
    let chunks = [chunk(b"IHDR", &head.concat()), chunk(b"IDAT", &packed), chunk(b"IEND", &[])];
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunks.concat()].concat()
}

fn decode(file: &[u8]) -> Heightmap {
    Heightmap::decode(file, None).unwrap()
}

#[test]
fn every_kind_of_png_gives_the_same_ground() {
    use ColorType::*;
    let shade = |x: u32, z: u32| (40 + 3 * x + z) as u8;
    let wanted = decode(&grey([40, 40], |x, z| u16::from(shade(x, z)) * 257));
    assert_near(wanted.height_m(vec2(-24.0, -24.0)).into(), -1.0, 0.01);
    assert_near(wanted.height_m(vec2(12.0, -12.0)).into(), -1.0 + 4.0 * 98.0 / 156.0, 0.01);
    for (depth, bytes) in [(BitDepth::Eight, 1), (BitDepth::Sixteen, 2)] {
        for (colours, greys, alphas) in
            [(Grayscale, 1, 0), (GrayscaleAlpha, 1, 1), (Rgb, 3, 0), (Rgba, 3, 1)]
        {
            let pixel =
                |x, z| [vec![shade(x, z); greys * bytes], vec![255; alphas * bytes]].concat();
            assert_eq!(decode(&picture([40, 40], colours, depth, pixel)), wanted, "{colours:?}");
        }
    }
    let indexed = picture([40, 40], Indexed, BitDepth::Eight, |x, z| vec![255 - shade(x, z)]);
    assert_eq!(decode(&indexed), wanted);
}

#[test]
fn an_interlaced_png_is_put_back_in_order() {
    // Of the seven passes, the second and the third have no pixel in so small a picture.
    let passes: [&[u8]; 6] =
        [&[0, 10], &[0, 30], &[0, 70, 90], &[0, 20], &[0, 80], &[0, 40, 50, 60]];
    let plain = [0, 10, 20, 30, 0, 40, 50, 60, 0, 70, 80, 90];
    let interlaced = decode(&assembled([3, 3], true, &passes.concat()));
    assert_eq!(interlaced, decode(&assembled([3, 3], false, &plain)));
}

#[test]
fn any_shape_keeps_its_proportions() {
    let wide = decode(&grey([3001, 30], |x, _| 9000 + x as u16));
    assert!(wide.reach_m().abs_diff_eq(vec2(24.0, 0.24), 0.001), "{}", wide.reach_m());
    assert_near(wide.height_m(vec2(12.0, 0.0)).into(), 2.0, 0.005);
    let tall = Heightmap::decode(&grey([1, 2], |_, z| z as u16), Some([0.5, 1.5])).unwrap();
    assert_eq!(tall.reach_m(), vec2(12.0, 24.0));
    assert_near(tall.height_m(Vec2::ZERO).into(), 1.0, 0.001);
    assert_near(decode(&grey([1, 1], |_, _| 777)).height_m(Vec2::ONE).into(), 0.2, 0.001);
}

#[test]
fn what_is_transparent_lies_lowest_and_does_not_set_the_scale() {
    let pixel = |x: u32, _| [[255, 0], [100, 255], [120, 255]][x as usize / 100].into();
    let map = decode(&picture([300, 9], ColorType::GrayscaleAlpha, BitDepth::Eight, pixel));
    for (x, wanted_m) in [(-16.0, -1.0), (0.0, -1.0), (16.0, 3.0)] {
        assert_near(map.height_m(vec2(x, 0.0)).into(), wanted_m, 0.001);
    }
}

#[test]
fn bad_files_are_told_apart() {
    let said = |file: &[u8]| Heightmap::decode(file, None).unwrap_err().to_string();
    let good = grey([20, 20], |x, z| (x * z * 150) as u16);
    assert!(said(b"").contains("empty"));
    assert!(said(b"mode = 'novena'").contains("must be a PNG"));
    assert!(said(b"\xff\xd8\xff\xe0 JFIF").contains("JPEG"));
    for length in 1..good.len() {
        assert!(said(&good[..length]).contains("cut off"), "{length}: {}", said(&good[..length]));
    }
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 4;
    assert!(said(&flipped).contains("corrupt"));
    assert!(said(&assembled([40_000, 1], false, &[])).contains("40000x1"));
    assert!(said(&assembled([20_000, 20_000], false, &[])).contains("270 million"));
    let unseen = picture([4, 4], ColorType::GrayscaleAlpha, BitDepth::Eight, |_, _| vec![9, 0]);
    assert!(said(&unseen).contains("transparent"));
    assert!(matches!(Heightmap::decode(&good, Some([0.0, f32::NAN])), Err(Fault::Scale(_))));

    let script = Script::parse(Path::new("in/a.toml"), b"seed = 2\nheightmap = 'No Such.png'");
    let said = script.unwrap_err().to_string().replace('\\', "/");
    assert!(said.starts_with("in/a.toml:2: in/No Such.png: "), "{said}");
}

/// Gives each chunk the checksum of what it now holds, so that damage gets past that check.
fn with_checksums_mended(mut file: Vec<u8>) -> Vec<u8> {
    let mut start = 8;
    while let Some(length) = file.get(start..start + 4) {
        let end = start + 8 + u32::from_be_bytes(length.try_into().unwrap()) as usize;
        if end + 4 > file.len() {
            break;
        }
        let sum = crc32fast::hash(&file[start + 4..end]);
        file[end..end + 4].copy_from_slice(&sum.to_be_bytes());
        start = end + 4;
    }
    file
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_or_gives_sound_ground(
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
        is_mended: bool,
    ) {
        static WHOLE: std::sync::LazyLock<Heightmap> =
            std::sync::LazyLock::new(|| decode(&grey([256, 2], |x, z| (x * 200 + z) as u16)));
        let mut file = WHOLE.png().to_vec();
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut file) = *byte);
        let file = if is_mended { with_checksums_mended(file) } else { file };
        if let Ok(map) = Heightmap::decode(&file, None) {
            prop_assert!(is_mended || map == *WHOLE);
            prop_assert!((-25.0..=100.0).contains(&map.height_m(vec2(23.0, -5.0))));
        }
    }
}

#[test]
fn the_scenery_meets_a_heightmap_with_no_step() {
    let map = decode(&grey([60, 30], |x, z| ((x * 7 + z * 5) % 23 * 2000) as u16));
    let (own, inlaid) =
        (Coast::new(Beach::Vellamar, 1), Coast::inlaid(Beach::Vellamar, 1, Some(map)));
    for degrees in 0..360 {
        let out = Vec2::from_angle((degrees as f32).to_radians());
        let edge = out / (out / map.reach_m()).abs().max_element();
        assert_near(inlaid.height_m(edge * 1.0001).into(), map.height_m(edge).into(), 0.03);
        assert_eq!(inlaid.height_m(out * 130.0), own.height_m(out * 130.0));
    }
}

#[test]
fn a_script_plays_on_a_heightmap_whose_cliffs_stand_and_whose_sea_comes_in() {
    // A slope down to the sea, with a sheer block a metre and a half high.
    let is_block = |x, z| (120..136).contains(&x) && (40..56).contains(&z);
    let file =
        grey([256, 256], |x, z| if is_block(x, z) { 60_000 } else { 150 * (255 - z) as u16 });
    let steps = "step = [{ sea = { level = 0.2 } }, { wait = 6 }, { probe = [1.125, -15.375] }, { probe = [0, 18] }]";
    let report = play(&format!("{}relief = [-1, 2]\n{steps}", embedded(&file)), 64);
    assert_near(report.probes[0].ground_m, 2.0, 0.002);
    assert_near(report.probes[1].ground_m, -1.0 + 3.0 * 150.0 * 31.5 / 60_000.0, 0.02);
    assert!(report.probes[1].water_m > 0.75, "{:?}", report.probes[1]);
}
