//! GPU time, by timestamp queries, of updating the tables and of drawing the background.

use criterion::Criterion;
use skylut::glam::Vec3;
use skylut::glam::camera::rh::{proj::directx, view};
use skylut::*;
use testkit::gpu;

const WIDTH: u32 = 1600;
const HEIGHT: u32 = 900;

/// Times `record`, which gets the number of the frame.
fn bench(
    criterion: &mut Criterion,
    name: &str,
    mut record: impl FnMut(&mut wgpu::CommandEncoder, u32),
) {
    let mut frame = 0;
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|count| {
            let time = |_| {
                frame += 1;
                gpu().time(|encoder| record(encoder, frame))
            };
            (0..count).map(time).sum()
        });
    });
}

fn weather(sun_elevation: f32, frame: u32) -> Conditions {
    let sun = direction(Degrees(sun_elevation + (frame % 100) as f32 * 0.01), Degrees(100.0));
    Conditions { time: Seconds((frame % 1000) as f32 / 60.0), ..Conditions::new(sun) }
}

fn updates(criterion: &mut Criterion, sky: &mut Sky) {
    let queue = &gpu().queue;
    for (name, sun_elevation) in
        [("update/moving sun", 30.0), ("update/moving sun and moon", -10.0)]
    {
        bench(criterion, name, |encoder, frame| {
            assert!(sky.update(queue, encoder, &weather(sun_elevation, frame)).unwrap().sky_view);
        });
    }
    bench(criterion, "update/drifting clouds", |encoder, frame| {
        let sun = weather(30.0, 0).sun;
        sky.update(queue, encoder, &Conditions { sun, ..weather(30.0, frame) }).unwrap();
    });
    bench(criterion, "update/every table", |encoder, frame| {
        let airs = [Atmosphere::EARTH_CLEAR, Atmosphere::EARTH_HAZY];
        sky.set_atmosphere(airs[frame as usize % 2]).unwrap();
        assert!(sky.update(queue, encoder, &weather(-10.0, frame)).unwrap().atmosphere);
    });
    sky.set_atmosphere(Atmosphere::EARTH_CLEAR).unwrap();
}

/// A level camera, so half the picture is sky. The other half is drawn too, as ground.
fn background(criterion: &mut Criterion, sky: &mut Sky) {
    let (device, queue) = (&gpu().device, &gpu().queue);
    let colour = wgpu::TextureFormat::Rgba16Float;
    let background = Background::new(device, sky, Target { colour, depth: None, sample_count: 1 });
    let canvas = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: colour,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    let canvas = canvas.create_view(&Default::default());
    let camera = directx::perspective_infinite_reverse(0.9, WIDTH as f32 / HEIGHT as f32, 0.1)
        * view::look_to_mat4(Vec3::ZERO, Vec3::Z, Vec3::Y);
    let view = View::new(camera, WIDTH, HEIGHT);
    for (name, sun_elevation) in [("day", 20.0), ("night", -13.0)] {
        gpu().run(|encoder| {
            sky.update(queue, encoder, &weather(sun_elevation, 0)).unwrap();
            background.prepare(queue, encoder, &view).unwrap();
        });
        bench(criterion, &format!("background/prepare, {name}"), |encoder, _| {
            background.prepare(queue, encoder, &view).unwrap();
        });
        bench(criterion, &format!("background/draw, {name}"), |encoder, _| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &canvas,
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })],
                ..Default::default()
            });
            background.draw(&mut pass);
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    println!("on {}", gpu().info.name);
    let mut sky = Sky::new(&gpu().device, Atmosphere::EARTH_CLEAR).unwrap();
    bench(&mut criterion, "stopwatch alone", |_, _| ());
    updates(&mut criterion, &mut sky);
    background(&mut criterion, &mut sky);
    criterion.final_summary();
}
