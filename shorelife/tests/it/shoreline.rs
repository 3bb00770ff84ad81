//! Crabs and gulls, on a slope with one tower.

use shorelife::glam::{Vec2, vec2};
use shorelife::shoreline::{CRAB, GULL, PERCH, Shoreline};
use shorelife::{Blueprint, Body, Ground, Habitat, Name, World, ticks};

const TOWER: Vec2 = vec2(64.0, 43.0);

#[derive(Clone)]
struct Slope {
    sea: f32,
    tower: f32,
}

impl Habitat for Slope {
    fn size(&self) -> Vec2 {
        Vec2::splat(128.0)
    }

    fn ground(&self, at: Vec2) -> Ground {
        let tower = self.tower * (3.0 - at.distance(TOWER)).clamp(0.0, 1.0);
        let height = (64.0 - at.y.clamp(0.0, 128.0)) / 20.0 + tower;
        Ground { height, water: (self.sea - height).max(0.0), is_sea: true, ..Ground::default() }
    }

    fn daylight(&self) -> f32 {
        1.0
    }

    fn fork(&self) -> Box<dyn Habitat> {
        Box::new(self.clone())
    }
}

fn shore(seed: u64) -> World {
    let slope = Box::new(Slope { sea: -1.0, tower: 3.2 });
    let mut world = World::new(seed, slope, &[Blueprint::of::<Shoreline>()]).unwrap();
    world.tick();
    world
}

fn all(world: &World, kind: Name) -> Vec<Body> {
    let bodies = world.view().figures.into_iter().map(|figure| figure.body);
    bodies.filter(|body| body.kind == kind).collect()
}

fn perched(world: &World) -> Vec<Body> {
    all(world, GULL).into_iter().filter(|gull| gull.action == PERCH).collect()
}

fn slope(world: &mut World) -> &mut Slope {
    world.habitat_mut().unwrap()
}

#[test]
fn crabs_dash_and_rest_by_turns_on_dry_sand() {
    let (mut world, mut dashes) = (shore(1), 0);
    for _ in 0..ticks(120.0) {
        let before = all(&world, CRAB);
        world.tick();
        for (from, to) in before.iter().zip(all(&world, CRAB)) {
            assert_eq!(from.at == to.at, to.pace == 0.0, "legs and body disagree");
            assert_eq!(world.habitat().ground(to.at).water, 0.0, "{to:?}");
            dashes += u32::from(from.at != to.at);
        }
    }
    assert_eq!((all(&world, CRAB).len(), all(&world, GULL).len()), (11, 7));
    assert!((1300..4000).contains(&dashes), "crabs moved in {dashes} of 6,600 looks");
}

#[test]
fn crabs_keep_ahead_of_a_flood_and_bolt_from_a_tool() {
    let mut world = shore(2);
    let is_wet = |world: &World, crab: &Body| world.habitat().ground(crab.at).water > 0.0;
    let first = all(&world, CRAB);
    for _ in 0..ticks(8.0) {
        slope(&mut world).sea += 0.06;
        world.tick();
        assert!(!all(&world, CRAB).iter().any(|crab| is_wet(&world, crab)));
    }
    assert!(first.iter().filter(|crab| is_wet(&world, crab)).count() > 5, "no flood came");

    let tool = all(&world, CRAB)[0].at + vec2(0.0, 0.8);
    for _ in 0..ticks(1.4) {
        world.command(&Shoreline::disturb(tool)).unwrap();
        world.tick();
    }
    assert!(all(&world, CRAB).iter().all(|crab| crab.at.distance(tool) > 5.3));
}

#[test]
fn one_gull_lands_on_a_tower_and_leaves_for_a_tool_or_if_it_falls() {
    let upsets: [fn(&mut World); 2] = [
        |world| world.command(&Shoreline::disturb(TOWER + 5.0)).unwrap(),
        |world| slope(world).tower = 2.5,
    ];
    for (seed, upset) in (3..).zip(upsets) {
        let mut world = shore(seed);
        world.run(ticks(20.0));
        let [gull] = perched(&world)[..] else { panic!("{:#?}", all(&world, GULL)) };
        assert!(gull.at.distance(TOWER) < 2.1 && gull.altitude < 0.05 && gull.pace == 0.0);
        upset(&mut world);
        world.tick();
        assert_eq!(perched(&world), []);
    }
}

#[test]
fn gulls_wheel_smoothly_for_ever_if_no_tower_is_free() {
    let mut world = shore(5);
    let top = (0..25).map(|at| TOWER + vec2((at % 5) as f32, (at / 5) as f32) - 2.0);
    world.command(&Shoreline::set_clutter(&top.collect::<Vec<_>>())).unwrap();
    world.run(ticks(10.0));
    for _ in 0..ticks(130.0) {
        let before = all(&world, GULL);
        world.tick();
        for (from, to) in before.iter().zip(all(&world, GULL)) {
            let lift = to.ground.height + to.altitude - from.ground.height - from.altitude;
            assert!(to.pace > 9.0 && to.altitude > 5.0, "{to:?}");
            assert!(from.heading.dot(to.heading) > 0.97 && lift.abs() < 0.7, "{from:?} {to:?}");
        }
    }
}
