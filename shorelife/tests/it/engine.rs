//! The core, with modules that know nothing of glims.

use serde::{Deserialize, Serialize};
use serde_json::json;
use shorelife::glam::{Vec2, vec2};
use shorelife::words::{DEEPEST, LEAP, SPEED, SWITCHED_OFF, TIDE};
use shorelife::*;

const ANT: Name = name!("ant");
const ZEAL: Name = name!("zeal");
const ANTS: Name = name!("ants");
const RIVAL: Name = name!("rival");

/// Level ground, with deep water beyond x = 40, and a step of 2 paces up to all before x = 5.
#[derive(Clone)]
struct Table;

impl Habitat for Table {
    fn size(&self) -> Vec2 {
        Vec2::splat(64.0)
    }

    fn ground(&self, at: Vec2) -> Ground {
        let water = if at.x > 40.0 { 2.0 } else { 0.0 };
        Ground { height: 2.0 * f32::from(at.x < 5.0) - water, water, ..Ground::default() }
    }

    fn daylight(&self) -> f32 {
        1.0
    }

    fn fork(&self) -> Box<dyn Habitat> {
        Box::new(Self)
    }
}

/// One ant, which works at a score of 0.5 or walks east at the score of a setting.
#[derive(Default, Serialize, Deserialize)]
struct Ants {
    arrivals: u32,
}

#[derive(Serialize, Deserialize)]
struct Load(u32);

impl Module for Ants {
    fn info() -> Info {
        Info::new(ANTS, &[], "")
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Setting::number(RIVAL, "", [0.0, 0.0, 2.0]));
        to.setting(Setting::number(name!("east"), "", [0.0, 24.0, 64.0]));
        to.stat(Stat::share(ZEAL, Group::Personality, 0.5));
        to.component::<Load>(name!("load"));
        to.system(1, |_, context| {
            if context.all(ANT).is_empty() {
                let ant = context.spawn(ANT, vec2(10.0, 10.0), Look::default());
                context.insert(ant, Load(7));
            }
            Ok(())
        });
        let work =
            |_: &mut Self, _: &mut Context, _: &Me| Ok(Some(Plan::new(0.5, "Work.").seconds(9.0)));
        to.action(Action::new(name!("work"), ANT), work, |_, _, _, _| Ok(()));
        let walk = |_: &mut Self, context: &mut Context, _: &Me| {
            let goal = vec2(context.setting(name!("east")), 10.0);
            Ok(Some(Plan::new(context.setting(RIVAL), "East.").target(goal).reach(0.0)))
        };
        to.action(Action::new(name!("walk"), ANT).leaning(ZEAL, 0.5), walk, |ants, _, _, _| {
            ants.arrivals += 1;
            Ok(())
        });
    }
}

/// Its second version counts in a text, and has loads in pairs.
#[derive(Default, Serialize, Deserialize)]
struct NewAnts(String);

#[derive(Serialize, Deserialize, PartialEq, Debug)]
struct Loads([u32; 2]);

impl Module for NewAnts {
    fn info() -> Info {
        Info { version: 2, ..Ants::info() }
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Setting::number(RIVAL, "", [0.0, 0.0, 2.0]));
        to.migration(|from, old| Ok(json!(format!("{} from {from}", old["arrivals"]))));
        to.versioned_component::<Loads>(name!("load"), 2, |_, old| Ok(json!([old, 0])));
    }
}

/// Modifies every ant when told to, offers two tides, and fails on every `EVERY`th tick.
#[derive(Default, Serialize, Deserialize)]
struct Meddler<const EVERY: u64>;

impl<const EVERY: u64> Module for Meddler<EVERY> {
    fn info() -> Info {
        Info::new(name!("meddler"), &[ANTS], "")
    }

    fn register(to: &mut Registrar<Self>) {
        to.command(name!("meddle"), |_, context, modifier: Modifier| {
            context.all(ANT).iter().for_each(|&ant| context.modify(ant, modifier));
            Ok(())
        });
        to.command(name!("call"), |_, context, (): ()| {
            context.call_tide();
            Ok(())
        });
        for (name, need) in [(name!("wanted"), 0.7), (name!("idle"), 0.2)] {
            to.tide(Tide { name, text: "It comes.".into() }, move |_, _| Ok(need), |_, _| Ok(()));
        }
        to.system(EVERY, |_, context| match context.tick() % 2 {
            0 => Err(Fault("no".into())),
            _ => panic!("never"),
        });
    }
}

type Sound = Meddler<{ u64::MAX }>;

fn table<M: Module>() -> World {
    let modules = [Blueprint::of::<Ants>(), Blueprint::of::<M>()];
    let mut world = World::new(1, Box::new(Table), &modules).unwrap();
    world.tick();
    world
}

fn ant(world: &World) -> Card {
    world.card(world.context().all(ANT)[0]).unwrap()
}

fn set(world: &mut World, key: &str, value: serde_json::Value) -> Result<(), Error> {
    world.command(&Command::Set { module: ANTS, key: key.parse()?, value })
}

fn meddle(world: &mut World, modifier: Modifier) {
    world.command(&Command::new(name!("meddle"), modifier)).unwrap();
}

/// What the ant does after a minute in which its other choice has this score.
fn doings(world: &mut World, rival: f32) -> Vec<Name> {
    set(world, "rival", json!(rival)).unwrap();
    world.run(8);
    let mut seen: Vec<_> = (0..300).map(|_| (world.tick(), ant(world).body.action).1).collect();
    seen.dedup();
    seen
}

#[test]
fn the_action_in_hand_is_worth_twelve_hundredths_more() {
    let (mut world, [work, walk]) = (table::<Sound>(), [name!("work"), name!("walk")]);
    // Noise is under 0.05.
    assert_eq!(doings(&mut world, 0.565), [work]);
    assert_eq!(doings(&mut world, 0.675), [walk]);
    assert_eq!(doings(&mut world, 0.435), [walk]);
    assert_eq!(doings(&mut world, 0.325), [work]);
    assert_eq!(ant(&world).thought, "Work.");
}

#[test]
fn a_personality_multiplies_a_score() {
    let mut world = table::<Sound>();
    meddle(&mut world, Modifier::add(ZEAL, ZEAL, 0.5));
    assert_eq!(doings(&mut world, 0.37), [name!("work")]);
    assert_eq!(doings(&mut world, 0.46), [name!("walk")]);
}

#[test]
fn a_creature_walks_at_its_speed_and_stays_out_of_deep_water() {
    let mut world = table::<Sound>();
    set(&mut world, "rival", json!(2)).unwrap();
    while ant(&world).body.pace == 0.0 {
        world.tick();
    }
    world.run(24);
    assert!((ant(&world).body.at.x - 17.0).abs() < 1e-3, "{:?}", ant(&world).body);
    world.run(27);
    assert!(world.module::<Ants>().unwrap().arrivals > 0);

    set(&mut world, "east", json!(60)).unwrap();
    world.run(600);
    assert!((39.0..=40.0).contains(&ant(&world).body.at.x), "{:?}", ant(&world).body);
    meddle(&mut world, Modifier::add(DEEPEST, ZEAL, 2.0));
    world.run(600);
    assert!(ant(&world).body.at.distance(vec2(60.0, 10.0)) < 0.01);
}

#[test]
fn a_wall_stops_only_those_who_cannot_leap_it() {
    let reached = |leap: f32| {
        let mut world = table::<Sound>();
        meddle(&mut world, Modifier::times(LEAP, ZEAL, leap / 1e7));
        set(&mut world, "east", json!(2)).unwrap();
        set(&mut world, "rival", json!(2)).unwrap();
        world.run(400);
        ant(&world).body.at.x
    };
    assert!(reached(1.9) >= 5.0 && reached(2.1) < 2.01);
}

#[test]
fn modifiers_stack_replace_their_like_and_end() {
    let mut world = table::<Sound>();
    let speed = |world: &World| world.context().stat(ant(world).id, SPEED);
    meddle(&mut world, Modifier::add(SPEED, name!("wind"), 5.0));
    meddle(&mut world, Modifier::add(SPEED, name!("wind"), 0.6));
    meddle(&mut world, Modifier::times(SPEED, name!("sugar"), 3.0).lasting(2.0));
    assert_eq!(speed(&world), 6.0);
    world.run(15);
    assert_eq!(speed(&world), 2.0);
    world.command(&Command::Switch { module: name!("meddler"), is_on: false }).unwrap();
    assert_eq!(speed(&world), 1.4);
}

#[test]
fn settings_are_typed() {
    let mut world = table::<Sound>();
    let before = world.hash();
    let refusal = |world: &mut World, key, value| set(world, key, value).unwrap_err().to_string();
    assert_eq!(
        refusal(&mut world, "rival", json!(3)),
        "`rival` must be a number from 0 to 2, not 3"
    );
    assert!(refusal(&mut world, "rival", json!("1")).ends_with("not \"1\""));
    assert_eq!(refusal(&mut world, "rivals", json!(1)), "there is no setting called `rivals`");
    assert_eq!(world.hash(), before);
    set(&mut world, "RIVAL", json!(1)).unwrap();
    assert_eq!(world.modules()[0].settings[0].1, 1.0);
}

#[test]
fn five_failures_in_a_hundred_ticks_switch_off_that_module_alone() {
    let mut rare = table::<Meddler<25>>();
    rare.run(1000);
    assert!(rare.modules()[1].is_on && rare.modules()[1].last_fault.is_some());

    let (mut often, mut news) = (table::<Meddler<23>>(), Vec::new());
    set(&mut often, "rival", json!(2)).unwrap();
    for _ in 0..200 {
        often.tick();
        news.extend(often.news().iter().map(|event| (event.tick, event.kind, event.text.clone())));
    }
    let told = "The meddler module kept failing, and is switched off: no";
    assert_eq!(news, [(114, SWITCHED_OFF, told.into())]);
    assert_eq!(
        often.modules().iter().map(|module| module.is_on).collect::<Vec<_>>(),
        [true, false]
    );
    assert!(often.module::<Ants>().unwrap().arrivals > 50);
}

#[test]
fn the_most_needed_tide_comes() {
    let mut world = table::<Sound>();
    world.command(&Command::new(name!("call"), ())).unwrap();
    assert_eq!(
        (world.census().times(TIDE), world.census().times_with(TIDE, name!("wanted"))),
        (1, 1)
    );
}

#[test]
fn an_upgrade_migrates_and_a_refused_install_changes_nothing() {
    let mut world = table::<Sound>();
    set(&mut world, "rival", json!(0.25)).unwrap();
    let (id, hash) = (ant(&world).id, world.hash());
    let before = world.install(Blueprint::of::<NewAnts>()).unwrap();
    assert_eq!(world.module::<NewAnts>().unwrap().0, "0 from 1");
    assert_eq!(*world.context().get::<Loads>(id).unwrap(), Loads([7, 0]));
    assert_eq!(world.modules()[0].settings[0].1, 0.25);
    let old = [Blueprint::of::<Ants>(), Blueprint::of::<Sound>()];
    assert_eq!(World::restore(&before, Box::new(Table), &old).unwrap().hash(), hash);

    let hash = world.hash();
    let refusal = world.install(Blueprint::of::<Ants>()).unwrap_err();
    assert_eq!((refusal, world.hash()), (Error::Older { module: ANTS, offered: 1, held: 2 }, hash));
}

#[test]
fn modules_must_have_what_they_need_and_share_no_name() {
    let refusal = |modules: &[_]| World::new(1, Box::new(Table), modules).unwrap_err().to_string();
    let needy = refusal(&[Blueprint::of::<Sound>()]);
    assert_eq!(needy, "the module `meddler` needs `ants`, which is not installed");
    assert!(
        refusal(&[Blueprint::of::<Ants>(), Blueprint::of::<Ants>()])
            .ends_with("there is one already")
    );
}
