//! The Shared Tide, and what it brings.

use serde::{Deserialize, Serialize};
use shorelife::glam::Vec2;
use shorelife::watcher::{FILLS_TIDE, SharedTide};
use shorelife::words::*;
use shorelife::*;

use super::{Cue, Shore};

/// Fills the gauge, and gives the tide that came.
fn bring(shore: &mut Shore) -> Name {
    shore.tell(Event::new(FILLS_TIDE).value(119.0));
    assert_eq!(shore.of::<SharedTide>().points, 119);
    shore.tell(Event::new(FILLS_TIDE).value(1.0));
    assert_eq!(shore.of::<SharedTide>().points, 0);
    shore.of::<SharedTide>().last.as_ref().unwrap().label
}

/// A shore that is fed, safe, skilled, varied and roomy.
fn content() -> Shore {
    let mut shore = Shore::new();
    shore.cue(Cue::Set(FOOD, 1.0));
    shore.cue(Cue::SetWorld(SPECIES_ALIVE, 9.0));
    SKILLS.into_iter().for_each(|skill| shore.cue(Cue::Set(skill, 5.0)));
    shore
}

const SKILLS: [Name; 5] = [SWIMMING, CLIMBING, FORAGING, SPRINTING, BUILDING];

#[test]
fn it_brings_what_is_lacking_for_ten_minutes() {
    let lacks: [(fn(&mut Shore), _, _, _); 4] = [
        (|shore| shore.cue(Cue::Set(FOOD, 0.2)), "abundance", GROWTH, 3.0),
        (
            |shore| shore.cue(Cue::Kill(shore.glim(0), Some(shore.glim(1)))),
            "quiet-night",
            MENACE,
            0.0,
        ),
        (
            |shore| SKILLS.into_iter().for_each(|it| shore.cue(Cue::Set(it, 1.0))),
            "insight",
            INSIGHT,
            3.0,
        ),
        (|shore| shore.cue(Cue::SetWorld(SPECIES_ALIVE, 1.0)), "mutation", MUTATION, 3.0),
    ];
    for (lack, tide, stat, value) in lacks {
        let mut shore = content();
        lack(&mut shore);
        assert_eq!(bring(&mut shore).as_str(), tide);
        shore.wait(598.0);
        assert_eq!(shore.0.context().world_stat(stat), value);
        shore.wait(4.0);
        assert_eq!(shore.0.context().world_stat(stat), 1.0);
    }
}

#[test]
fn a_crowded_shore_is_given_land() {
    let mut shore = content();
    let twelve = serde_json::json!({ "count": 12 });
    (0..8).for_each(|_| shore.tell(Event { details: twelve.clone(), ..Event::new(LAND_TRIBE) }));
    let before = shore.0.habitat().fork();
    assert_eq!(bring(&mut shore), NEW_GROUND);
    let at = shore.0.news().iter().rev().find_map(|event| event.at).unwrap();
    assert!(before.ground(at).is_sea && shore.0.habitat().ground(at).is_dry());
}

/// Poor land that nothing can raise, and barren but for one strip.
struct Strip;

impl Habitat for Strip {
    fn size(&self) -> Vec2 {
        Vec2::splat(24.0)
    }

    fn ground(&self, at: Vec2) -> Ground {
        Ground { fertility: if at.x < 8.0 { 0.3 } else { 0.0 }, ..Ground::default() }
    }

    fn daylight(&self) -> f32 {
        1.0
    }

    fn fork(&self) -> Box<dyn Habitat> {
        Box::new(Self)
    }
}

#[test]
fn where_no_land_can_rise_poor_land_turns_green() {
    let mut shore = Shore(World::new(1, Box::new(Strip), &standard_modules()).unwrap());
    shore.0.install(Blueprint::of::<super::Stage>()).unwrap();
    shore.wait(1.0);
    let grown = |shore: &Shore| shore.0.morsels().iter().filter(|it| it.amount >= 1.0).count();
    let before = grown(&shore);
    assert_eq!(bring(&mut shore), NEW_GROUND);
    assert!(grown(&shore) >= before + 3);
}

#[derive(Default, Serialize, Deserialize)]
struct Rain;

impl Module for Rain {
    fn info() -> Info {
        Info::new(name!("rain"), &[], "A tide of its own.")
    }

    fn register(to: &mut Registrar<Self>) {
        let tide = Tide { name: name!("rain"), text: "It rains.".into() };
        to.tide(tide, |_, _| Ok(0.9), |_, _| Ok(()));
    }
}

#[test]
fn another_modules_tide_competes() {
    let mut shore = content();
    shore.0.install(Blueprint::of::<Rain>()).unwrap();
    assert_eq!(bring(&mut shore), name!("rain"));
}
