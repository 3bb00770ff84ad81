//! The scripts that come with the crate, among real glims.

use std::collections::BTreeSet;

use shorelife::script::SHIPPED;
use shorelife::serde_json::json;
use shorelife::words::{GLIM, PASSED, SWITCHED_OFF};
use shorelife::{Blueprint, Command, Island, Name, World, name, ticks};

use crate::scripts::{fault, reloaded};

const DISEASE: Name = name!("disease");

fn running_with(id: Name) -> World {
    let island = Box::new(Island::sized(3, 128).unwrap());
    let mut world = World::new(3, island, &shorelife::standard_modules()).unwrap();
    world.run(ticks(60.0));
    let mut shipped = SHIPPED.iter().map(|(file, text)| Blueprint::script(file, text).unwrap());
    world.install(shipped.find(|module| module.id() == id).unwrap()).unwrap();
    world
}

fn set(world: &mut World, key: Name, value: f32) {
    world.command(&Command::Set { module: DISEASE, key, value: json!(value) }).unwrap();
}

fn sick(world: &World) -> usize {
    world.view().figures.iter().filter(|figure| figure.marks.contains(&name!("sick"))).count()
}

#[test]
fn disease_installed_into_a_running_world_spreads_kills_and_survives_a_snapshot() {
    let mut world = running_with(DISEASE);
    [(name!("crowd"), 2.0), (name!("lethality"), 0.4), (name!("respite"), 0.02)]
        .into_iter()
        .for_each(|(key, value)| set(&mut world, key, value));
    world.run(ticks(60.0));
    assert!(sick(&world) > 0);
    let (mut copy, mut news) = (reloaded(&world), BTreeSet::new());
    for _ in 0..ticks(900.0) {
        world.tick();
        copy.tick();
        news.extend(world.news().iter().filter(|it| it.module == DISEASE).map(|it| it.kind));
    }
    assert_eq!((copy.hash(), fault(&world)), (world.hash(), None));
    let census = world.census();
    assert!(
        news.contains(&name!("outbreak")) && news.contains(&name!("outbreak-over")),
        "{news:?}"
    );
    assert!(census.times(name!("fell-sick")) > census.times(name!("outbreak")));
    assert!(census.times_with(PASSED, DISEASE) > 0 && census.times(name!("recovered")) > 0);
    assert!(census.count(GLIM) > 0 && census.times(SWITCHED_OFF) == 0);
}

#[test]
fn disease_passes_only_to_those_near_and_switching_it_off_cures() {
    let mut world = running_with(DISEASE);
    set(&mut world, name!("crowd"), 30.0);
    set(&mut world, name!("contagion"), 1.0);
    set(&mut world, name!("reach"), 10.0);
    let first = world.context().all(GLIM)[0];
    let infect = Command::new(name!("infect"), json!({ "glim": first }));
    world.command(&infect).unwrap();
    world.command(&infect).unwrap_err();
    world.run(ticks(4.0));
    let view = world.view();
    let source = view.figure(first).unwrap().body.at;
    let mut ill = view.figures.iter().filter(|figure| figure.marks.contains(&name!("sick")));
    assert!(sick(&world) > 1 && ill.all(|figure| figure.body.at.distance(source) < 30.0));
    assert!(sick(&world) < world.census().count(GLIM) as usize);
    world.command(&Command::Switch { module: DISEASE, is_on: false }).unwrap();
    assert_eq!(world.context().stat(first, name!("sick")), 0.0);
}

#[test]
fn glims_take_a_siesta_only_around_midday() {
    let mut world = running_with(name!("siesta"));
    for _ in 0..60 {
        world.run(ticks(10.0));
        let view = world.view();
        let is_napping = view.figures.iter().any(|figure| figure.body.action == name!("siesta"));
        assert!(!is_napping || view.daylight > 0.9);
    }
    assert_eq!(fault(&world), None);
    assert!(world.census().times(name!("napped")) > 2);
}
