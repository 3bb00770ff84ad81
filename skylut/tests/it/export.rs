//! The latitude-longitude export.

use std::f32::consts::PI;

use skylut::glam::Vec3;
use skylut::*;
use testkit::gpu;

use crate::rig::*;

#[test]
fn it_holds_the_unfiltered_sky_in_physical_units() {
    let mut rig = rig();
    let panorama =
        rig.set(Conditions { graduated_filter: 1.0, ..bare(8.0) }).export(360, Contents::SkyOnly);
    rig.set(bare(8.0));
    for view in [towards(80.0, 10.0), towards(12.0, 100.0), towards(20.0, -90.0), Vec3::NEG_Y] {
        assert_close(panorama.sample(view) * rig.sky.exposure(), rig.at(view).radiance, 0.015);
    }
}

#[test]
fn the_sun_is_in_its_place_with_its_true_energy_at_any_size() {
    let mut rig = rig();
    rig.set(Conditions { sun: towards(30.0, 135.0), ..bare(0.0) });
    for width in [256, 1024] {
        let [with, without] =
            [Contents::Everything, Contents::SkyOnly].map(|c| rig.export(width, c));
        let angle = 2.0 * PI / width as f32;
        let (mut lux, mut centre) = (0.0, (0.0, 0.0));
        for (index, (a, b)) in (0..).zip(with.pixels().iter().zip(without.pixels())) {
            let (column, row) = ((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);
            let light = luminance(a - b) * angle * angle * (row * angle).sin();
            lux += light;
            centre = (centre.0 + light * column * angle, centre.1 + light * row * angle);
        }
        assert!((lux / luminance(with.key_light().0) - 1.0).abs() < 0.08, "{lux} lux at {width}");
        let degrees = Vec3::new(centre.0, centre.1, 0.0) / lux * 180.0 / PI;
        assert_close(degrees, Vec3::new(225.0, 60.0, 0.0), 0.005);
    }
}

#[test]
#[cfg(feature = "hdr")]
fn an_hdr_file_reads_back() {
    let panorama = rig().set(bare(40.0)).export(34, Contents::SkyOnly);
    let mut file = Vec::new();
    panorama.write_hdr(&mut file, 0.5).unwrap();
    let read = image::load_from_memory(&file).unwrap().into_rgb32f();
    assert_eq!(read.dimensions(), (34, 17));
    for (read, written) in read.pixels().zip(panorama.pixels()) {
        assert_close(read.0, written * 0.5, 0.05);
    }
}

#[test]
fn bad_requests_are_errors() {
    let (device, queue) = (&gpu().device, &gpu().queue);
    let fresh = Sky::new(device, Atmosphere::MARS).unwrap();
    let export = |width| fresh.export(device, queue, width, Contents::Everything);
    assert!(matches!(export(64), Err(ExportError::NeverUpdated)));
    for width in [0, 63, 4098, u32::MAX] {
        assert!(
            matches!(export(width), Err(ExportError::Width { requested, .. }) if requested == width)
        );
    }
}
