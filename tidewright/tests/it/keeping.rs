//! A player's games are kept: over quitting, loading, another quality and a lost device.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use glam::vec2;
use tidewright::gpu::Gpu;
use tidewright::play::{Input, Launch, Next, Screen};
use tidewright::save::{Folder, Library};
use tidewright::settings::{Memory, Storage};
use tidewright::world::{Audit, Setup};
use winit::keyboard::KeyCode;

use crate::player::{FORMAT, PRESS, Player, RELEASE};
use crate::{assert_near, gpu};

pub fn launch(gpu: &Gpu, home: &Path, setup: Option<Setup>) -> Player {
    let storage = Memory::default();
    storage.write("settings.toml", b"quality = 'low'").unwrap();
    let mut player = Player::new(gpu, storage, Launch { setup, grid: Some(64) });
    player.app.keep_games_in(Library::new(Folder(home.into())));
    player.settle();
    player
}

fn dig(player: &mut Player) {
    player.point_at(vec2(1.0, 1.0), 2);
    player.act(&[PRESS], 2);
    player.point_at(vec2(-1.0, 2.0), 2);
    player.act(&[RELEASE], 1);
}

fn audit(player: &mut Player) -> Audit {
    let mut encoder = player.gpu.encoder();
    let answer = player.app.play_mut().unwrap().world_mut().audit(&mut encoder);
    player.gpu.queue.submit([encoder.finish()]);
    answer.wait(&player.gpu).unwrap()
}

/// Clicks with no time passing afterwards, and waits for what that sets going.
pub fn choose(player: &mut Player, text: &str) {
    let pixel = player.find(text).unwrap_or_else(|| panic!("no `{text}`"));
    player.act(&[Input::Pointer(pixel)], 1);
    player.act(&[PRESS, RELEASE], 0);
    player.settle();
}

#[test]
fn a_game_is_named_replayed_continued_and_deleted() {
    let home = tempfile::tempdir().unwrap();
    let mut player = launch(gpu(), home.path(), Some(Setup::default()));
    dig(&mut player);
    player.tap(KeyCode::Escape, 4);
    let dug = audit(&mut player);
    player.click("Save or load");
    player.click("Vellamar");
    player.act(&[Input::Key(KeyCode::ControlLeft, true), Input::Key(KeyCode::KeyA, true)], 1);
    player.act(&[Input::Key(KeyCode::ControlLeft, false)], 1);
    player.act(&"../Keep".chars().map(Input::Character).collect::<Vec<_>>(), 1);
    choose(&mut player, "Save this beach");
    assert!(player.find("Saved “../Keep”").is_some() && player.find("Save over it").is_some());

    choose(&mut player, "Replay");
    assert_eq!(player.app.screen(), Screen::Replay);
    player.click("Pause");
    let paused_at = player.play().world().ticks();
    player.click("16×");
    assert_eq!(player.play().world().ticks(), paused_at);
    player.click("Play");
    player.act(&[], 14);
    assert!(player.find("Again").is_some());
    assert_eq!(audit(&mut player).hash, dug.hash, "the mouse's game did not replay");
    player.tap(KeyCode::Escape, 2);
    assert!(player.app.screen() == Screen::Beach && player.play().world().can_undo());

    dig(&mut player);
    let last = audit(&mut player);
    assert_eq!(player.app.close().unwrap(), Next::Quit);
    let mut player = launch(gpu(), home.path(), None);
    choose(&mut player, "Continue");
    assert_eq!((player.app.screen(), audit(&mut player).hash), (Screen::Beach, last.hash));

    player.app.open(Screen::Saves);
    player.act(&[], 4);
    assert!(player.find("../Keep 2").is_some(), "it offers to save over what may be another's");
    player.click("Delete");
    assert_eq!(player.app.screen(), Screen::Delete);
    player.tap(KeyCode::Tab, 2);
    player.tap(KeyCode::Enter, 1);
    player.settle();
    assert!(player.find("Autosave").is_none());
    choose(&mut player, "Load");
    assert_eq!(audit(&mut player).hash, dug.hash);
    // The game that the load put down is kept, although its autosave had been deleted.
    assert_eq!(Library::new(Folder(home.path().into())).list().unwrap().len(), 2);
}

#[test]
fn a_lost_device_resumes_from_the_autosave_and_unsaved_work_is_asked_about() {
    let (home, doomed) = (tempfile::tempdir().unwrap(), Gpu::headless().unwrap());
    let folder = home.path().join("saves");
    let mut player = launch(&doomed, &folder, Some(Setup::default()));
    dig(&mut player);
    player.tap(KeyCode::Escape, 1);
    let dug = audit(&mut player);
    (0..41).for_each(|_| _ = player.frame(Duration::from_millis(250), None));
    player.settle();
    player.tap(KeyCode::Escape, 1);
    dig(&mut player);

    doomed.device.destroy();
    let lost = player.app.frame(Duration::ZERO, None).unwrap_err().to_string();
    assert!(lost.contains("it was lost"), "{lost}");
    player.gpu = gpu().clone();
    player.app.recover(gpu(), FORMAT);
    player.settle();
    assert_eq!(audit(&mut player).hash, dug.hash);
    assert!(player.find("The graphics device was lost").is_some());

    std::fs::remove_dir_all(&folder).and_then(|()| std::fs::write(&folder, "in the way")).unwrap();
    dig(&mut player);
    assert_eq!(player.app.close().unwrap(), Next::Frame);
    player.act(&[], 4);
    assert!(
        player.find("Not saved: cannot write").is_some() && player.find("Quit anyway").is_some()
    );
    player.click("Stay");
    std::fs::remove_file(&folder).unwrap();
    assert_eq!(player.app.close().unwrap(), Next::Quit);
    assert_eq!(Library::new(Folder(folder)).list().unwrap().len(), 1);
}

#[test]
fn a_save_from_another_grid_keeps_its_sand() {
    let home = tempfile::tempdir().unwrap();
    let save = tidewright::save::Save::read_from(crate::saves::FORMAT_1).unwrap();
    let ground_m3 = save.sand().grid().volume(save.sand().ground()).0;
    let finer =
        tidewright::save::Save::new("Fine", save.state.on_grid(80).unwrap(), &Default::default());
    finer.write(&home.path().join("from a friend.tide")).unwrap();
    let mut player = launch(gpu(), home.path(), None);
    choose(&mut player, "Continue");
    assert_eq!(player.app.screen(), Screen::Pause, "the flood did not wait");
    assert_eq!(player.play().world().field().grid().size().x, 64);
    assert_near(audit(&mut player).ground_m3, ground_m3, 1e-5);

    // Its replay changes grid where the game did, in the way that a change of quality does.
    player.app.open(Screen::Saves);
    player.act(&[], 4);
    choose(&mut player, "Replay");
    player.act(&[], 2);
    player.settle();
    assert_eq!(player.play().world().field().grid().size().x, 80);
    assert_near(audit(&mut player).ground_m3, ground_m3, 0.1);
}

#[test]
fn a_dropped_picture_is_offered_as_a_beach_and_the_last_game_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut player = launch(gpu(), home.path(), Some(Setup::default()));
    dig(&mut player);
    let mut drop = |bytes: &[u8]| {
        player.app.open_file("dropped.png".as_ref(), Ok(Cursor::new(bytes))).unwrap();
        player.settle();
        player.act(&[], 3);
        (player.app.screen(), player.app.words().iter().any(|words| words.text.contains("cut off")))
    };
    let ramp = crate::heightmap::grey([8, 8], |x, _| x as u16);
    assert_eq!(drop(&ramp[..40]), (Screen::Beach, true));
    assert!(matches!(drop(&ramp).0, Screen::Ground(_)));

    player.click("Endless Sand");
    player.wait_for_beach();
    assert_near(player.play().world().coast().height_m(vec2(23.9, 0.0)).into(), 3.0, 0.01);
    assert_eq!(Library::new(Folder(home.path().into())).list().unwrap().len(), 1);
}

#[test]
fn a_dropped_save_is_opened_and_work_is_saved_with_no_frame() {
    let home = tempfile::tempdir().unwrap();
    let mut player = launch(gpu(), home.path(), Some(Setup::default()));
    assert!(!player.app.save_work().unwrap(), "nothing has been built");
    dig(&mut player);
    let dug = audit(&mut player);
    assert!(player.app.save_work().unwrap());
    while player.app.tend_saves().unwrap() {
        player.gpu.wait().unwrap();
    }
    assert!(!player.app.save_work().unwrap());
    let file = home.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let bytes = std::fs::read(file).unwrap();

    dig(&mut player);
    player.app.open_file("Keep.TIDE".as_ref(), Ok(Cursor::new([]))).unwrap();
    player.settle();
    assert!(player.find("Keep.TIDE: this file is empty, so it is not a save").is_some());
    player.app.open_file("renamed.png".as_ref(), Ok(Cursor::new(bytes))).unwrap();
    player.settle();
    assert_eq!(audit(&mut player).hash, dug.hash);
}
