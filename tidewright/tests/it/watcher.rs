//! The Living Shore's interface, by mouse, finger and key.

use std::time::Duration;

use glam::{Vec2, Vec3Swizzles, vec2};
use shorelife::watcher::{Adoption, Chronicle, Design, Director, Encyclopedia, SharedTide, Wish};
use shorelife::words::{GLIM, SWIMMING};
use shorelife::{Id, Module, name};
use tidewright::camera::Orbit;
use tidewright::life::to_metres;
use tidewright::play::{Input, Screen};
use winit::event::TouchPhase::{Ended, Started};
use winit::keyboard::KeyCode::*;

use crate::controls::player;
use crate::player::{PRESS, Player, RELEASE};

/// On a new shore, with the camera taken from the director.
fn watcher() -> Player {
    let mut player = player("mode = 'living-shore'", 64);
    player.tap(KeyI, 8);
    player
}

impl Player {
    fn of<M: Module>(&self) -> &M {
        self.play().world().life().shore().module().unwrap()
    }

    fn eldest(&self) -> Id {
        self.play().world().life().shore().context().all(GLIM)[0]
    }

    fn pixel_of(&self, glim: Id) -> Vec2 {
        self.play().pixel_of(self.play().place_of(glim).unwrap())
    }

    /// Looks down on the eldest glim.
    fn look_at_eldest(&mut self) -> Id {
        let (glim, play) = (self.eldest(), self.app.play_mut().unwrap());
        let target = play.place_of(glim).unwrap().xz();
        play.set_orbit(Orbit { target, distance_m: 4.0, yaw: 0.0, pitch: 70.0 });
        self.act(&[Input::Pointer(self.pixel_of(glim))], 1);
        glim
    }

    /// How far a glim is from the point that the camera looks at.
    fn miss_m(&self, glim: Id) -> f32 {
        self.play().place_of(glim).unwrap().xz().distance(self.play().orbit().target)
    }

    #[track_caller]
    fn assert_says(&self, start: &str) {
        assert!(self.find(start).is_some(), "no `{start}` in {:#?}", self.app.words());
    }
}

#[test]
fn a_glim_is_clicked_poked_adopted_and_fed_while_the_tools_still_dig() {
    let mut player = watcher();
    let pail = player.pail_after(&[], 1);
    assert_eq!(player.pail_after(&[PRESS], 4), pail, "the watcher's eye dug");
    player.act(&[RELEASE], 1);
    player.click("Shovel");
    player.act(&[Input::Pointer(vec2(640.0, 400.0))], 3);
    assert!(player.pail_after(&[PRESS], 6) > pail);
    let pail = player.pail_after(&[RELEASE], 6);

    let glim = player.look_at_eldest();
    let click = [Input::Pointer(player.pixel_of(glim)), PRESS, RELEASE];
    assert_eq!((player.pail_after(&click, 4), player.play().chosen()), (pail, Some(glim)));
    let look = player.play().world().life().shore().card(glim).unwrap().look;
    for text in [&look.name, &look.species, "Adult", "“", "Love", "Swimming", "Traits"] {
        player.assert_says(text);
    }
    player.click("Poke");
    player.assert_says("1 of 120");
    player.click("Adopt");
    player.type_in("Sir Wobble the Third of Vellamar");
    player.tap(Enter, 4);
    assert_eq!(player.of::<Adoption>().pets()[0].name, "Sir Wobble the Third");
    player.assert_says(&format!("{} is adopted, and named Sir Wobble", look.name));

    player.click("Treat");
    player.look_at_eldest();
    player.act(&[PRESS, RELEASE], 2);
    let morsels = player.play().world().life().shore().morsels();
    let treat = morsels.iter().find(|morsel| morsel.food == name!("treat")).unwrap();
    assert!(to_metres(treat.at).distance(player.play().orbit().target) < 0.3);
    player.act(&[PRESS, RELEASE], 3);
    player.assert_says("Not for another 60 s.");
    assert_eq!(player.of::<SharedTide>().points, 1 + 15 + 10);
}

#[test]
fn a_finger_alone_chooses_plays_a_prank_and_lands_a_species() {
    let mut player = watcher();
    let touch = |player: &mut Player, at| {
        player.act(&[Input::Touch(1, Started, at), Input::Touch(1, Ended, at)], 6);
    };
    let glim = player.look_at_eldest();
    let at = player.pixel_of(glim);
    touch(&mut player, at);
    assert_eq!(player.play().chosen(), Some(glim));
    for button in ["Prank", "Float"] {
        let at = player.find(button).unwrap();
        touch(&mut player, at);
    }
    touch(&mut player, at);
    let card = player.play().world().life().shore().card(glim).unwrap();
    assert_eq!(card.stat(name!("floating")), Some(1.0));
    for button in ["Design", "Land a tribe"] {
        let at = player.find(button).unwrap();
        touch(&mut player, at);
    }
    player.assert_says("Bibbed Dumpling");
    assert_eq!(player.app.screen(), Screen::Beach);
}

#[test]
fn keys_alone_find_follow_and_name_a_glim_and_design_a_species() {
    let mut player = watcher();
    player.act(&[Input::PointerLeft], 1);
    player.tap(KeyV, 70);
    let glim = player.eldest();
    assert!(player.play().chosen() == Some(glim) && player.miss_m(glim) < 0.6);
    player.act(&[Input::Key(KeyQ, true)], 4);
    player.act(&[Input::Key(KeyQ, false)], 1);
    player.assert_says("Unfollow");
    player.act(&[Input::Key(KeyW, true)], 2);
    player.act(&[Input::Key(KeyW, false)], 1);
    player.assert_says("Follow");

    player.act(&[Input::Key(KeyN, true), Input::Character('n'), Input::Key(KeyN, false)], 4);
    player.act(&[Input::Key(KeyB, true), Input::Character('B'), Input::Key(KeyB, false)], 1);
    player.type_in("o");
    player.tap(Enter, 4);
    assert_eq!(player.of::<Adoption>().pets()[0].name, "Bo");
    player.tap(Escape, 2);
    assert_eq!((player.app.screen(), player.play().chosen()), (Screen::Beach, None));

    let ticks = player.play().world().ticks();
    let press = |player: &mut Player, key, times| (0..times).for_each(|_| _ = player.tap(key, 2));
    press(&mut player, KeyB, 1);
    press(&mut player, Tab, 4);
    press(&mut player, Enter, 1);
    // Past any further tabs, to the field.
    while player.find("Nib").is_none() && player.play().world().ticks() < ticks + 150 {
        press(&mut player, Tab, 1);
        player.type_in("Nib");
    }
    press(&mut player, Tab, 7);
    press(&mut player, ArrowRight, 6);
    player.assert_says("6 points left");
    player.click("Land a tribe");
    let articles =
        player.of::<Encyclopedia>().articles(player.play().world().life().shore().context());
    let nibs = articles.iter().find(|article| article.species.name == "Nib").unwrap();
    assert_eq!((nibs.count, &nibs.gifts[..]), (5, &[SWIMMING][..]));
    assert_eq!(player.play().chosen(), Some(nibs.eldest));
}

#[test]
fn the_director_flies_to_its_moment_says_why_and_yields() {
    let mut player = player("mode = 'living-shore'", 64);
    player.act(&[], 10);
    let moment = player.of::<Director>().moment().cloned().expect("a tribe has just landed");
    player.assert_says(&moment.why);
    assert!(player.miss_m(moment.subject.unwrap()) > 2.0, "it cut");
    player.act(&[], 60);
    assert!(player.miss_m(moment.subject.unwrap()) < 0.6 && player.play().orbit().distance_m < 4.0);
    player.act(&[Input::Pointer(vec2(640.0, 300.0))], 1);
    player.act(&[Input::Wheel(-1.0)], 2);
    assert!(player.find(&moment.why).is_none());
    player.act(&[], 12);
    let orbit = player.play().orbit();
    player.act(&[], 10);
    assert!(player.play().orbit().target.distance(orbit.target) < 1e-3);
    player.click("Director");
    player.assert_says("The director has the camera");
}

#[test]
fn every_page_is_legible_and_the_middle_of_the_beach_is_clear() {
    let mut player = watcher();
    player.app.play_mut().unwrap().world_mut().life_mut().live(Duration::from_secs(600));
    player.act(&[Input::PointerLeft], 1);
    for _ in 0..3 {
        [KeyV, KeyN].into_iter().for_each(|key| _ = player.tap(key, 3));
        player.type_in(&"W".repeat(20));
        player.tap(Enter, 2);
    }
    player.tap(KeyV, 2);
    player.tap(KeyN, 3);
    player.assert_says("You have three already");
    player.act(&[], 100);
    for (size, scale) in [([1280, 720], 1.0), ([1024, 768], 1.5)] {
        player.resize(size, scale);
        let pixels = glam::UVec2::from(size).as_vec2();
        for [low, high] in player.assert_legible() {
            let overlap = high.min(pixels * vec2(0.7, 0.75)) - low.max(pixels * vec2(0.3, 0.15));
            assert!(overlap.min_element() < 0.0, "text at {low} is in the way at {size:?}");
        }
        for page in ["Chronicle", "Species", "Design", "Modules"] {
            player.click(page);
            player.assert_legible();
            if page == "Chronicle" {
                let entries = player.of::<Chronicle>().entries();
                assert!(entries.iter().rev().take(3).all(|it| player.find(&it.text).is_some()));
            }
            player.tap(Escape, 3);
        }
        player.tap(F1, 3);
        player.assert_says("Nobody controls a glim");
        player.assert_legible();
        player.tap(Escape, 3);
    }
}

#[test]
fn a_full_gauge_brings_a_tide_and_says_so() {
    let mut player = watcher();
    let life = player.app.play_mut().unwrap().world_mut().life_mut();
    for name in ["Nib", "Nob", "Nub", "Neb"] {
        life.live(Duration::from_secs(300));
        life.obey(Wish::Design(Design { name: name.into(), ..Design::default() }).into()).unwrap();
    }
    player.act(&[], 3);
    player.assert_says("The Shared Tide brings");
    player.assert_says("0 of 120");
    assert!(player.app.words().iter().any(|words| words.text.ends_with(" came just now")));
    player.assert_legible();
}

#[test]
fn keys_scroll_the_chronicle_and_fly_to_an_entry() {
    let mut player = watcher();
    player.app.play_mut().unwrap().world_mut().life_mut().live(Duration::from_secs(900));
    let is_landing = |text: &str| text.contains("glims, lands in the");
    player.tap(KeyB, 3);
    let shows_landing = |player: &Player| player.app.words().iter().any(|it| is_landing(&it.text));
    assert!(!shows_landing(&player));
    for _ in 0..player.of::<Chronicle>().entries().len() + 6 {
        if !shows_landing(&player) {
            // The page takes this long to glide to the next row.
            player.tap(Tab, 8);
        }
    }
    assert!(shows_landing(&player), "the keyboard did not reach the oldest entries");
    let before = player.play().orbit().target;
    player.tap(Enter, 20);
    assert_eq!(player.app.screen(), Screen::Beach);
    assert!(player.play().orbit().target.distance(before) > 0.5);
}
