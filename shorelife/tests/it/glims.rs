//! Glims' lives, on a small island and on ground made for the purpose.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::json;
use shorelife::glam::{Vec2, vec2};
use shorelife::glims::Landing;
use shorelife::words::*;
use shorelife::*;

/// Lets a test reach into the world as a module would.
#[derive(Default, Serialize, Deserialize)]
struct Hand;

impl Module for Hand {
    fn info() -> Info {
        Info::new(name!("hand"), &[], "")
    }

    fn register(to: &mut Registrar<Self>) {
        to.command(name!("emit"), |_, context, event: Event| {
            context.emit(event);
            Ok(())
        });
        to.command(name!("kill"), |_, context, ids: Vec<Id>| {
            ids.into_iter().for_each(|id| context.kill(id, name!("fate"), None));
            Ok(())
        });
    }
}

/// Rich, level land of one climate, at noon.
#[derive(Clone)]
struct Field(Climate);

impl Habitat for Field {
    fn size(&self) -> Vec2 {
        Vec2::splat(64.0)
    }

    fn ground(&self, _: Vec2) -> Ground {
        Ground { fertility: 1.5, climate: self.0, ..Ground::default() }
    }

    fn daylight(&self) -> f32 {
        1.0
    }

    fn fork(&self) -> Box<dyn Habitat> {
        Box::new(self.clone())
    }
}

fn world(habitat: impl Habitat) -> World {
    let modules = [glims::modules(), vec![Blueprint::of::<Hand>()]].concat();
    let mut world = World::new(3, Box::new(habitat), &modules).unwrap();
    world.tick();
    world
}

fn emit(world: &mut World, event: Event) {
    world.command(&Command::new(name!("emit"), event)).unwrap();
}

fn set(world: &mut World, module: Name, key: Name, value: f32) {
    world.command(&Command::Set { module, key, value: json!(value) }).unwrap();
}

/// One glim, landed as asked.
fn land(world: &mut World, home: Climate, stats: &[(Name, f32)]) -> Id {
    let stats = stats.iter().copied().collect();
    let asked = Landing {
        count: Some(1),
        at: Some(vec2(30.0, 30.0)),
        home: Some(home),
        stats,
        ..Landing::default()
    };
    emit(world, Event { details: json!(asked), ..Event::new(LAND_TRIBE) });
    *world.context().all(GLIM).last().unwrap()
}

/// Runs until there is news of a kind.
fn await_news(world: &mut World, kind: Name) -> Event {
    let heard = (0..20_000).find_map(|_| {
        world.tick();
        world.news().iter().find(|event| event.kind == kind).cloned()
    });
    heard.unwrap_or_else(|| panic!("no `{kind}`"))
}

/// Three hours of a small island: its census, and what each stage of life was seen to do.
static HISTORY: LazyLock<(Census, BTreeMap<Name, BTreeSet<Name>>)> = LazyLock::new(|| {
    let (mut world, mut doings) =
        (world(Island::sized(3, 200).unwrap()), BTreeMap::<_, BTreeSet<_>>::new());
    for _ in 0..3 * 120 {
        world.run(ticks(30.0));
        for figure in world.view().figures {
            figure
                .marks
                .iter()
                .for_each(|&mark| _ = doings.entry(mark).or_default().insert(figure.body.action));
        }
    }
    assert_eq!(world.modules().into_iter().find_map(|module| module.last_fault), None);
    (world.census(), doings)
});

#[test]
fn food_and_hunters_hold_a_population_that_lives_and_changes() {
    let census = &HISTORY.0;
    assert!((60..250).contains(&census.count(GLIM)), "{census:?}");
    assert_eq!(census.times(NEW_EPOCH), 1);
    assert!(census.times_with(NEW_SPECIES, BORN) > 0, "{census:?}");
    for cause in [AGE, name!("hunger"), STALKER, SHARK] {
        assert!(census.times_with(DIED, cause) > 0, "nobody died of {cause}: {census:?}");
    }
    for kind in [PAIRED, GRIEVED, ARRIVED, TALKED, WATCHED, NESTED, CAUGHT, CLIMBED] {
        assert!(census.times(kind) > 0, "no `{kind}`: {census:?}");
    }
    for skill in [SWIMMING, CLIMBING, FORAGING, SPRINTING, BUILDING] {
        assert!(census.times_with(LEARNT, skill) > 0, "nobody learnt {skill}");
    }
}

#[test]
fn each_stage_of_life_has_its_own_ways() {
    let does = |stage, action| HISTORY.1[&stage].contains(&action);
    assert!(does(BABY, name!("follow")) && !does(BABY, name!("court")));
    assert!(does(YOUNGSTER, name!("copy")) && !does(ELDER, name!("copy")));
    assert!(does(ADULT, name!("court")) && does(ADULT, name!("nurse")));
}

#[test]
fn the_island_has_four_belts_each_with_its_own_plants() {
    let world = world(Island::new(7));
    let mut grown = BTreeMap::<_, BTreeSet<_>>::new();
    for plant in world
        .morsels()
        .into_iter()
        .filter(|morsel| world.context().registry().is_plant(morsel.food))
    {
        grown
            .entry(plant.food)
            .or_default()
            .insert(world.habitat().ground(plant.at).climate.name());
    }
    assert_eq!((grown.len(), world.habitat().size()), (8, Vec2::splat(320.0)));
    assert!(grown.values().all(|climates| climates.len() == 1), "{grown:?}");
    assert_eq!(grown.into_values().flatten().collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn tribes_of_three_to_six_land_far_apart() {
    let (world, mut tribes) = (world(Island::new(7)), BTreeMap::<_, Vec<_>>::new());
    for &id in &*world.context().all(GLIM) {
        tribes
            .entry(world.context().stat(id, TRIBE) as u32)
            .or_default()
            .push(world.context().body(id).unwrap().at);
    }
    assert_eq!(tribes.len(), 7);
    for (number, tribe) in &tribes {
        assert!((3..=6).contains(&tribe.len()));
        assert!(
            tribes.range(number + 1..).all(|(_, other)| other[0].distance(tribe[0]) > 45.0),
            "{tribes:?}"
        );
    }
}

#[test]
fn if_all_die_a_new_epoch_begins() {
    let mut world = world(Field(Climate::Plains));
    world.command(&Command::new(name!("kill"), &*world.context().all(GLIM))).unwrap();
    assert_eq!(world.census().count(GLIM), 0);
    world.tick();
    assert_eq!(world.context().world_stat(EPOCH), 2.0);
    assert!(world.census().count(GLIM) >= 6);
}

#[test]
fn a_tribe_that_lands_before_the_first_tick_opens_the_first_epoch() {
    let modules = [glims::modules(), vec![Blueprint::of::<Hand>()]].concat();
    let mut world = World::new(3, Box::new(Field(Climate::Plains)), &modules).unwrap();
    land(&mut world, Climate::Plains, &[]);
    world.run(2);
    assert_eq!((world.context().world_stat(EPOCH), world.census().count(GLIM)), (1.0, 1));
}

#[test]
fn one_setting_paces_age_and_hunger() {
    let after_a_minute = |minutes| {
        let mut world = world(Field(Climate::Plains));
        set(&mut world, name!("life"), name!("minutes"), minutes);
        world.command(&Command::Switch { module: name!("plants"), is_on: false }).unwrap();
        let glim = world.context().all(GLIM)[0];
        world.run(100);
        let before = world.context().stats(glim, [AGE, FOOD]);
        world.run(ticks(60.0));
        let after = world.context().stats(glim, [AGE, FOOD]);
        [after[0] - before[0], before[1] - after[1]]
    };
    let ([age, hunger], [fast_age, fast_hunger]) = (after_a_minute(60.0), after_a_minute(30.0));
    assert!(
        (age - 1.0 / 60.0).abs() < 1e-4 && (fast_age - 1.0 / 30.0).abs() < 1e-4,
        "{age} {fast_age}"
    );
    assert!((fast_hunger / hunger - 2.0).abs() < 0.05, "{hunger} {fast_hunger}");
}

#[test]
fn an_elder_slows_and_its_kin_come_to_its_ashes() {
    let mut world = world(Field(Climate::Plains));
    let born = await_news(&mut world, BORN);
    let (mother, mate) = (born.other.unwrap(), born.third.unwrap());
    let speed = |world: &World| world.context().stat(mother, SPEED);
    let young = speed(&world);
    while world.context().stat(mother, ELDER) == 0.0 {
        assert!(world.context().is_alive(mother));
        world.tick();
    }
    assert!(speed(&world) < 0.65 * young);

    let mood = world.context().stat(mate, MOOD);
    world.command(&Command::new(name!("kill"), [mother])).unwrap();
    let ashes = *world.context().all(ASHES).last().unwrap();
    assert!(world.context().stat(mate, MOOD) < mood - 0.2);
    let grieved = std::iter::repeat_with(|| await_news(&mut world, GRIEVED))
        .find(|event| event.other == Some(ashes));
    assert!(grieved.unwrap().at.unwrap().distance(world.context().body(ashes).unwrap().at) < 3.0);
}

#[test]
fn talk_passes_on_skills_foods_and_traits_but_never_tolerance() {
    let (mut world, [fig, glow, desert]) =
        (world(Field(Climate::Plains)), [name!("fig"), name!("glow"), name!("desert")]);
    let pupil = land(&mut world, Climate::Plains, &[]);
    let teacher = land(&mut world, Climate::Desert, &[(SWIMMING, 5.0), (fig, 1.0), (glow, 1.0)]);
    let [tolerance, deepest] = world.context().stats(pupil, [desert, DEEPEST]);
    (0..3000).for_each(|_| emit(&mut world, Event::about(TALKED, pupil).other(teacher)));
    let learnt = world.context().stats(pupil, [SWIMMING, fig, glow, desert, DEEPEST]);
    assert!(
        learnt[0] > 4.9 && learnt[1] > 0.99 && learnt[2] == 1.0 && learnt[4] > 4.0 * deepest,
        "{learnt:?}"
    );
    assert_eq!((learnt[3], world.context().stat(teacher, desert)), (tolerance, 0.85));
}

#[test]
fn tolerance_is_learnt_by_living_there_and_is_inherited() {
    let (mut world, tundra) = (world(Field(Climate::Tundra)), Climate::Tundra.name());
    let stranger = land(&mut world, Climate::Jungle, &[]);
    world.run(100);
    let [raw, hungry] = world.context().stats(stranger, [tundra, APPETITE]);
    world.run(ticks(1200.0));
    let [used, fed] = world.context().stats(stranger, [tundra, APPETITE]);
    assert!(raw < 0.2 && used > raw + 0.25 && fed < 0.93 * hungry, "{raw} {used} {hungry} {fed}");

    let born = await_news(&mut world, BORN);
    let [child, one, other] =
        [born.subject, born.other, born.third].map(|id| world.context().stat(id.unwrap(), tundra));
    assert!((one.min(other) - 0.05..one.max(other) + 0.05).contains(&child) && child > 0.3);
}

#[test]
fn no_trait_is_useful_everywhere() {
    let appetite = |climate, coat: f32| {
        let mut world = world(Field(climate));
        let glim = land(&mut world, climate, &[(name!("thick-coat"), coat)]);
        world.run(100);
        world.context().stat(glim, APPETITE)
    };
    assert!(appetite(Climate::Tundra, 1.0) < 0.9 * appetite(Climate::Tundra, 0.0));
    assert!(appetite(Climate::Desert, 1.0) > 1.1 * appetite(Climate::Desert, 0.0));

    let worse_if_more = [SHOWINESS, HEAT_STRAIN, COLD_STRAIN, EXPOSURE];
    let registry = world(Field(Climate::Plains)).context().registry();
    for rare in registry.skills.iter().filter(|skill| skill.is_trait) {
        let helps = rare
            .effects
            .iter()
            .map(|(stat, factor)| (*factor > 1.0) != worse_if_more.contains(stat));
        assert_eq!(
            helps.collect::<BTreeSet<_>>().len(),
            2,
            "{} is all gain or all loss",
            rare.name
        );
    }
}

#[test]
fn only_a_child_far_from_every_species_founds_one() {
    let founders =
        |drift| {
            let mut world = world(Field(Climate::Plains));
            set(&mut world, name!("heredity"), name!("drift"), drift);
            let first = world.card(world.context().all(GLIM)[0]).unwrap().look;
            let children: Vec<_> = (0..8)
                .map(|_| {
                    let child = await_news(&mut world, BORN).subject.unwrap();
                    world.card(child).unwrap()
                })
                .collect();
            let is_new = |child: &&Card| child.stat(SPECIES) > Some(2.0);
            assert!(
                children.iter().filter(is_new).all(|child| child.look.species != first.species
                    && child.look.colour != first.colour)
            );
            children.iter().filter(is_new).count()
        };
    assert_eq!(founders(0.0), 0);
    assert!(founders(1.0) > 1);
}
