//! Weightless particles appear where they should, and go.

use grains::glam::{Vec2, Vec3, vec2};
use grains::sandfield::{Column, Metres, MetresPerSecond};
use grains::wgpu::{self, util::DeviceExt};
use grains::{Config, Effect, Mouth};
use testkit::gpu;

use crate::rig::{Rig, square};

/// Land where x < 0, and water beyond.
fn shore() -> Rig {
    let ground = |at: Vec2| Column::rock(Metres(if at.x < 0.0 { 0.0 } else { -1.0 }));
    Rig::new(square(32, 0.25), |at| ground(at).flooded_to(Metres(0.0))).frozen()
}

/// Where the weightless particles are, as x and z.
fn motes(rig: &Rig) -> Vec<Vec2> {
    let (grid, slots) = (rig.field.grid(), gpu().read_buffer::<[i32; 8]>(rig.pool.particles()));
    let metres = grid.cell().0 as f32 / 65536.0;
    let live = slots[rig.pool.config().grains as usize..].iter().filter(|slot| slot[3] != 0);
    live.map(|slot| grid.origin() + vec2(slot[0] as f32, slot[2] as f32) * metres).collect()
}

fn shown(rig: &mut Rig, effect: Effect) -> Vec<Vec2> {
    rig.run_with(1, &[], &[effect]);
    let shown = motes(rig);
    rig.run(125, &[]);
    assert_eq!(motes(rig), [], "left over from {effect:?}");
    shown
}

#[test]
fn dust_and_spoil_come_from_land_and_splashes_from_water() {
    let mut rig = shore();
    let before = rig.hash();
    let (like, count, speed) = (rig.hopper, 1200, MetresPerSecond(1.0));
    let mouth = Mouth::above(Vec2::ZERO, Metres(0.02), Metres(2.0));
    for (effect, side) in [
        (Effect::Dust { like, count, mouth }, -1.0),
        (Effect::Spoil { like, count, mouth, velocity: Vec3::Y * 2.0, spread: speed }, -1.0),
        (Effect::Splash { by: None, count, mouth, speed }, 1.0),
    ] {
        let motes = shown(&mut rig, effect);
        assert!((400..800).contains(&motes.len()), "{} of {effect:?}", motes.len());
        assert!(motes.iter().all(|at| at.x * side > -0.1), "{effect:?}");
    }
    assert_eq!(rig.hash(), before);
}

#[test]
fn dust_needs_dry_sand() {
    let mut rig = shore();
    let mouth = Mouth::above(vec2(-2.0, 0.0), Metres(0.1), Metres(0.5));
    let [dry, damp, wet, none] =
        [("dry", 1.0, 0.0), ("damp", 1.0, 0.33), ("wet", 1.0, 0.7), ("none", 0.0, 0.0)].map(
            |(name, volume, moisture)| {
                let like = rig.open(name, volume, moisture);
                shown(&mut rig, Effect::Dust { like, count: 1000, mouth }).len()
            },
        );
    assert_eq!((dry, wet, none), (1000, 0, 0));
    assert!((400..600).contains(&damp), "{damp}");
}

#[test]
fn an_empty_account_makes_no_splash() {
    let mut rig = shore();
    let mouth = Mouth::above(vec2(2.0, 0.0), Metres(0.1), Metres(0.5));
    let drops = [("full", 1.0), ("empty", 0.0)].map(|(name, volume)| {
        let by = Some(rig.open(name, volume, 0.5));
        shown(&mut rig, Effect::Splash { by, count: 800, mouth, speed: MetresPerSecond(1.0) }).len()
    });
    assert_eq!(drops, [800, 0]);
}

#[test]
fn spray_rises_only_where_the_map_shows_surf() {
    let mut rig = shore();
    assert_eq!(shown(&mut rig, Effect::Spray { count: 2400 }), []);

    let mut texels = [[0.0f32; 4]; 16];
    texels[4 + 3][3] = 3.0;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 4, height: 4, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let (order, texels) = (Default::default(), bytemuck::cast_slice(&texels));
    let map = gpu().device.create_texture_with_data(&gpu().queue, &descriptor, order, texels);
    rig.pool.set_spray_map(Some(&map.create_view(&Default::default())));
    for effect in [Effect::Spray { count: 2400 }, Effect::Mist { count: 2400 }] {
        let motes = shown(&mut rig, effect);
        assert!(motes.len() > 1200, "{} of {effect:?}", motes.len());
        assert!(motes.iter().all(|at| at.abs_diff_eq(vec2(3.0, -1.0), 1.15)), "{effect:?}");
    }
}

#[test]
fn a_pool_may_have_few_slots_for_effects_or_none() {
    for slots in [0, 7] {
        let config = |config| Config { motes: slots, ..config };
        let mut rig = Rig::with(square(16, 1.0), crate::rig::floor, config).frozen();
        let (mouth, flare) = (Mouth::at(Vec3::Y, Metres(0.1)), MetresPerSecond(0.0));
        let shower = Effect::Shower { count: 100, mouth, velocity: Vec3::ZERO, flare };
        assert_eq!(shown(&mut rig, shower).len(), slots as usize);
    }
}
