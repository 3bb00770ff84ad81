use glam::{Vec3Swizzles, vec2};
use testkit::{Shader, assert_layout};

use super::*;
use crate::Renderer;
use crate::command::{Cast, Command, Stroke};
use crate::content::{MOULDS, Mode, Tool};
use crate::world::Setup;

#[test]
fn shaders_are_valid_and_match_rust() {
    Shader::validate("figures", &drawing_shader());
    let shader = Shader::validate("life", &moving_shader());
    assert_layout!(
        shader,
        "Cue",
        Cue {
            across,
            focus_m,
            up,
            shadow_texel,
            to_light,
            time_s,
            focus,
            wind_run_m,
            wind,
            tool,
            step_s,
            sea_level_m,
            cell_m,
            steps,
            lip,
            heading,
            tipped
        }
    );
    let sizes = ["Stage", "Creature"].map(|name| shader.layout(name).0 as u64);
    assert_eq!(sizes, [STAGE_BYTES, CREATURE_BYTES]);
}

#[test]
fn each_toy_is_about_as_large_as_it_says() {
    for spec in &TOYS {
        let mut figure = Figure::default();
        models::build(spec.toy, &mut figure);
        let above_ground =
            figure.corners.iter().map(|corner| corner.point.with_y(corner.point.y.max(0.0)));
        let (low, high) = above_ground.fold((Vec3::ZERO, Vec3::ZERO), |(low, high), point| {
            assert!(point.is_finite(), "{}", spec.name);
            (low.min(point), high.max(point))
        });
        let share = (high - low).max_element() / spec.size_m;
        assert!((0.85..1.2).contains(&share), "{} is {share} of its size", spec.name);
    }
}

struct Watch {
    gpu: Gpu,
    world: World,
    renderer: Renderer,
}

impl Watch {
    /// Gives a command for so many tenths of a second. Returns each creature's place and phase.
    fn play(&mut self, command: Option<Command>, tenths: u32) -> Vec<(Vec3, f32)> {
        let mut encoder = self.gpu.encoder();
        for _ in 0..tenths {
            (0..6).for_each(|_| self.world.tick(&mut encoder, command.as_slice()).unwrap());
            self.renderer.follow(&mut encoder, &mut self.world).unwrap();
        }
        let creatures = &self.renderer.toys.creatures;
        let read = self.world.field().read_back(
            &mut encoder,
            &[(creatures, 0..creatures.size())],
            |parts| {
                let records =
                    parts[0].chunks(CREATURE_BYTES as usize).map(bytemuck::pod_read_unaligned);
                Ok(records.map(|words: [f32; 16]| (Vec3::from_slice(&words), words[11])).collect())
            },
        );
        self.gpu.queue.submit([encoder.finish()]);
        read.wait(&self.gpu.device).unwrap()
    }
}

#[test]
fn crabs_dash_rest_and_flee_and_a_gull_lands_on_a_tower() {
    let gpu = Gpu::headless().unwrap();
    let world =
        World::new(&gpu, Setup { mode: Mode::EndlessSand, ..Setup::default() }, 96).unwrap();
    let renderer = Renderer::new(&gpu, &world, wgpu::TextureFormat::Rgba8Unorm).unwrap();
    let (tower, crabs) = (vec2(0.0, -8.0), CRABS as usize);
    let base_m = world.coast().height_m(tower);
    let mut watch = Watch { gpu, world, renderer };
    let cast = Cast::new(&MOULDS[0], 1.1.into(), 1.2.into());
    watch.play(Some(Command::Scoop { cast, at: tower.into() }), 22);
    let (base, turn) = (base_m.into(), 0.0.into());
    let mut before = watch.play(Some(Command::TurnOut { cast, at: tower.into(), base, turn }), 1);

    let mut dashes = 0;
    for _ in 0..40 {
        let after = watch.play(None, 3);
        for (&(from, old_phase), &(to, phase)) in before.iter().zip(&after).take(crabs) {
            assert_eq!(from.xz() == to.xz(), old_phase == phase, "legs and body disagree");
            assert!(to.y > watch.world.sea().level_m, "a crab is in the sea at {to}");
            dashes += u32::from(from.xz() != to.xz());
        }
        before = after;
    }
    assert!((80..360).contains(&dashes), "crabs moved in {dashes} of 440 looks");
    let is_perched = |(at, _): &&(Vec3, f32)| at.xz().distance(tower) < 1.2 && at.y < base_m + 1.4;
    assert_eq!(before[crabs..].iter().filter(is_perched).count(), 1, "{before:?}");

    let spot = (before[0].0.xz() + vec2(0.0, 0.3)).into();
    let (radius, force) = (0.5.into(), 0.1.into());
    let pat = Stroke { tool: Tool::Pat, from: spot, to: spot, radius, force, anchor: base };
    let after = watch.play(Some(Command::Stroke(pat)), 12);
    assert!(after[0].0.xz().distance(spot.get()) > 2.0, "{:?} to {:?}", before[0], after[0]);

    let flood = Command::Sea { level: Some(0.7.into()), swell: None, over: 480 };
    watch.play(Some(flood), 1);
    let fled = watch.play(None, 160);
    let mut in_water = |all: &[(Vec3, f32)]| {
        let is_wet = |(at, _): &&(Vec3, f32)| {
            let mut encoder = watch.gpu.encoder();
            let ground = watch.world.probe(&mut encoder, at.xz()).unwrap();
            watch.gpu.queue.submit([encoder.finish()]);
            ground.wait(&watch.gpu).unwrap().water_m > 0.01
        };
        all[..crabs].iter().filter(is_wet).count()
    };
    assert!(in_water(&after) > 5, "the sea has not reached where they were");
    assert_eq!(in_water(&fled), 0, "{fled:?}");
}
