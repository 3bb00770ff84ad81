use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use shorelife::{Figure, View};
use testkit::{Shader, assert_layout};

use super::costume::{Costume, Part};
use super::manner::{Manner, STARTLED};
use super::*;
use crate::Renderer;
use crate::camera::Orbit;
use crate::command::{Cast, Command};
use crate::content::{Beach, MOULDS, Mode};
use crate::headless::read_picture;
use crate::render::sighting::{between, made_up};
use crate::world::Setup;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[test]
fn shaders_are_valid_and_match_rust() {
    let shader = Shader::validate("walk", &walking_shader());
    assert_layout!(shader, "Goal", Goal { at, radius_m, footing, step_s, cell_m });
    assert_eq!(shader.layout("Spot").0, SPOT_BYTES);
    let shader = Shader::validate("life", &drawing_shader());
    assert_layout!(
        shader,
        "Role",
        Role {
            offset,
            spot,
            attitude,
            paint,
            scale,
            lean,
            stretch,
            phase,
            face,
            build,
            tilt,
            hop_m,
            vigour,
            glow,
            pattern,
            eye_size,
            rash
        }
    );
}

/// Shows `frame` each moment of so many seconds, in which life's views have the figures of `at`.
fn play(seconds: u32, fps: u32, at: impl Fn(f32) -> Vec<Figure>, mut frame: impl FnMut(&Moment)) {
    for count in 0..=seconds * fps {
        let (tick, share) = (5 * count / fps, (5 * count % fps) as f32 / fps as f32);
        let [before, now] =
            [tick, tick + 1].map(|tick| View { figures: at(tick as f32 / 5.0), ..View::default() });
        let (time_s, step_s) = (f64::from(count) / f64::from(fps), 1.0 / fps as f32);
        frame(&Moment { sightings: between(&before, &now, share), time_s, step_s });
    }
}

#[test]
fn a_glim_hops_evenly_and_alike_at_any_frame_rate() {
    let hops = [20, 60, 144].map(|fps| {
        let (mut troupe, mut goals, mut heights) = (Troupe::default(), Vec::new(), Vec::new());
        play(
            4,
            fps,
            |seconds| vec![made_up(0, "glim", vec2(0.5 * seconds, 0.0))],
            |moment| {
                troupe.follow(moment, &mut goals);
                let pose = &troupe.actors[0].as_ref().unwrap().pose;
                assert!((0.6..1.4).contains(&pose.stretch), "{} at {fps}", pose.stretch);
                heights.push(pose.hop_m);
            },
        );
        for pair in goals.windows(2) {
            let speed = (pair[1].at.x - pair[0].at.x) * fps as f32;
            assert!((speed - 0.5).abs() < 0.005, "{speed} m/s at {fps}");
        }
        heights.windows(2).filter(|pair| pair[0] == 0.0 && pair[1] > 0.0).count()
    });
    assert!(hops[0] >= 8 && hops.iter().all(|count| count.abs_diff(hops[0]) <= 1), "{hops:?}");
}

#[test]
fn two_in_one_place_stand_side_by_side() {
    let (mut troupe, mut goals) = (Troupe::default(), Vec::new());
    let pair = |_| [0, 1].map(|number| made_up(number, "glim", Vec2::ZERO)).into();
    play(2, 10, pair, |moment| troupe.follow(moment, &mut goals));
    let [.., one, other] = goals[..] else { panic!("nobody came") };
    assert!((0.29..0.4).contains(&one.at.distance(other.at)), "{} and {}", one.at, other.at);
}

#[test]
fn past_the_limit_newcomers_wait_for_those_who_leave() {
    let most = MOST_ACTORS as u32;
    let crowd = |seconds| {
        let first = if seconds < 0.3 { 0 } else { most };
        (first..most + 3).map(|number| made_up(number, "nest", Vec2::ZERO)).collect()
    };
    let (mut troupe, mut drawn) = (Troupe::default(), Vec::new());
    play(1, 10, crowd, |moment| {
        troupe.follow(moment, &mut Vec::new());
        drawn.push(troupe.actors.iter().flatten().count());
    });
    assert_eq!((drawn[0], drawn[10], troupe.actors.len()), (MOST_ACTORS, 3, MOST_ACTORS));
}

#[test]
fn what_a_new_module_brings_is_drawn_sensibly() {
    assert_eq!(Manner::of("flee-fire", true), STARTLED);
    assert_eq!(Manner::of("long_nap", false).sign, Some(Thing::Snore));
    assert_eq!(Manner::of("long_nap", true).sign, None);
    assert_eq!(Manner::of("juggle", false), Manner::of("", false));
    let (colour, marks) = ([f32::NAN, -3.0, 9.0], vec!["lucky".parse().unwrap()]);
    let odd =
        Figure { colour, marks, size: f32::NAN, form: [255; 3], ..made_up(0, "yeti", Vec2::ZERO) };
    let costume = Costume::of(&odd);
    assert_eq!(costume.part, Part::Jelly { form: [255; 3] });
    assert!(costume.radius_m > 0.0 && costume.paint.cmpgt(Vec3::ZERO).all());
    assert!(costume.paint.max_element() < 1.0);
}

#[test]
fn glims_stand_on_the_sand_float_on_the_sea_climb_a_tower_by_its_wall_and_are_seen() {
    let gpu = Gpu::headless().unwrap();
    let setup = Setup { mode: Mode::EndlessSand, beach: Beach::Plain, ..Setup::default() };
    let mut world = World::new(&gpu, setup, 96).unwrap();
    let mut renderer = Renderer::new(&gpu, &world, FORMAT).unwrap();
    assert!(renderer.players.life.is_none(), "a beach without glims has paid for them");

    // The plain beach's ground is at -z / 20, and its sea at -0.3.
    let (tower, mut encoder) = (vec2(0.0, -10.0), gpu.encoder());
    let cast = Cast::new(&MOULDS[0], 1.1.into(), 1.2.into());
    let turn_out = Command::TurnOut { cast, at: tower.into(), base: 0.5.into(), turn: 0.0.into() };
    for command in [Command::Refill(cast), turn_out, Command::BringGlims] {
        world.tick(&mut encoder, &[command]).unwrap();
    }
    renderer.follow(&mut encoder, &mut world).unwrap();
    gpu.queue.submit([encoder.finish()]);
    let life = renderer.players.life.as_mut().unwrap();
    life.forget();

    let climber = |seconds: f32| tower - Vec2::X * (2.0 - 3.0 * seconds).max(0.0);
    let places = |seconds| [vec2(5.0, -6.0), vec2(0.0, 16.0), climber(seconds)];
    let figures =
        |seconds| (0..).zip(places(seconds)).map(|(n, at)| made_up(n, "glim", at)).collect();
    let mut feet: Vec<[Vec3; 3]> = Vec::new();
    play(2, 20, figures, |moment| {
        let mut encoder = gpu.encoder();
        life.follow(&mut encoder, &world, moment);
        let spots = [(&life.spots, 0..3 * SPOT_BYTES as u64)];
        let read = world.field().read_back(&mut encoder, &spots, |parts| {
            let spots: [[f32; 8]; 3] = bytemuck::pod_read_unaligned(parts[0]);
            Ok(spots.map(|spot| Vec3::from_slice(&spot)))
        });
        gpu.queue.submit([encoder.finish()]);
        feet.push(read.wait(&gpu.device).unwrap());
    });
    let [stander, swimmer, climber] = feet[40];
    assert!((stander.y - 0.3).abs() < 0.005, "{stander}");
    assert!((-0.4..-0.33).contains(&swimmer.y), "{swimmer}");
    assert!(climber.y > 1.3 && climber.xz().distance(tower) < 0.05, "{climber}");
    let leap_m = feet.windows(2).map(|pair| pair[1][2].y - pair[0][2].y).fold(0.0, f32::max);
    assert!(leap_m < 0.18, "it rose {leap_m} m in a frame");

    let camera = Orbit { target: stander.xz(), distance_m: 2.0, yaw: 0.0, pitch: 60.0 };
    let (view, size) = (camera.view(world.coast(), -0.3, 1.0), [32; 2]);
    let shot =
        Shot { view, size, lag_s: 0.0, overlay: Default::default(), options: Default::default() };
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let output = parts::texture(&gpu.device, "picture", size, FORMAT, usage);
    let mut encoder = gpu.encoder();
    renderer.render(&mut encoder, &mut world, &shot, &output).unwrap();
    gpu.queue.submit([encoder.finish()]);
    let picture = read_picture(&gpu, output.texture()).unwrap();
    // Nothing else on the sand is blue.
    let blue = picture.pixels().filter(|pixel| pixel[2] > pixel[0].saturating_add(40)).count();
    assert!((15..90).contains(&blue), "the glim covers {blue} pixels");
}
