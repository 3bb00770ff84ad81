//! The almanac's page of modules, used as a player does.

use std::io::Cursor;
use std::path::Path;

use glam::vec2;
use shorelife::ModuleView;
use tidewright::content::Mode;
use tidewright::play::{Input, Launch, Screen};
use tidewright::settings::Memory;
use tidewright::world::Setup;

use crate::player::{PRESS, Player, RELEASE};

const BELL: &str = r#"manifest("bell", #{ version: 3, about: "A bell rings." });
    add_setting("loudness", #{ about: "How loud", start: 0, range: [0, 1] });
    add_system(#{ run: ring });
    fn ring() { if setting("loudness") > 0 { throw "it cracked"; } emit("rang", #{}); }"#;

fn bell(player: &Player) -> Option<ModuleView> {
    let modules = player.play().world().life().shore().modules();
    modules.into_iter().find(|view| view.info.id.as_str() == "bell")
}

fn drop_file(player: &mut Player, name: &str, text: &str) {
    player.app.open_file(Path::new(name), Ok(Cursor::new(text))).unwrap();
    player.act(&[], 4);
}

#[test]
fn a_dropped_script_is_tried_installed_set_and_undone() {
    let setup = Setup { mode: Mode::LivingShore, ..Setup::default() };
    let launch = Launch { setup: Some(setup), grid: Some(64) };
    let mut player = Player::new(crate::gpu(), Memory::default(), launch);
    drop_file(&mut player, "typo.rhai", "\nlet");
    assert!(player.find("typo.rhai:2: ").is_some());
    drop_file(&mut player, "bell.rhai", BELL);
    assert_eq!(player.app.screen(), Screen::Almanac);
    assert!(player.find("disease.rhai").is_some());

    player.click("10 min");
    player.click("Trial");
    while player.find("Cancel").is_some() {
        std::thread::sleep(std::time::Duration::from_millis(20));
        player.frame(std::time::Duration::ZERO, None);
    }
    player.act(&[], 1);
    assert!(player.find("Glims at the end").is_some() && bell(&player).is_none());

    player.click("Install");
    assert!(player.find("v3 · on").is_some());
    let track = player.find("Loudness").unwrap() + vec2(300.0, 0.0);
    player.act(&[Input::Pointer(track)], 1);
    player.act(&[PRESS, RELEASE], 26);
    assert!(bell(&player).is_some_and(|view| view.settings[0].1 > 0.0 && !view.is_on));
    assert!(player.find("Its last fault: line 4: it cracked").is_some());
    player.click("Runs on this shore");
    assert!(bell(&player).unwrap().is_on);

    player.click("Go back");
    assert!(bell(&player).is_some());
    player.click("Undo the install");
    assert!(bell(&player).is_none());
}
