//! A Living Shore keeps going: over quitting, time away, a wrong clock and a lost device.

use std::path::Path;
use std::time::Duration;

use tidewright::content::Mode;
use tidewright::gpu::Gpu;
use tidewright::life::{Life, MOST_AWAY};
use tidewright::play::{Next, Screen};
use tidewright::save::{Folder, Library};
use tidewright::world::Setup;
use winit::keyboard::KeyCode;

use crate::gpu;
use crate::keeping::{choose, launch};
use crate::player::{FORMAT, Player};

fn life(player: &Player) -> &Life {
    player.play().world().life()
}

fn mark(player: &Player) -> (u64, u64) {
    (life(player).shore().ticks(), life(player).shore().hash())
}

/// Quits, and launches again when the clock has moved by so many minutes.
fn come_back(mut player: Player, home: &Path, minutes: i64) -> Player {
    assert_eq!(player.app.close().unwrap(), Next::Quit);
    let library = Library::new(Folder(home.into()));
    let [entry] = &library.list().unwrap()[..] else { panic!("one autosave") };
    let (mut save, _) = library.load(&entry.key).unwrap();
    let now_ms = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    save.label.saved_ms = (now_ms - 60_000 * minutes) as u64;
    library.store(&entry.key, &save.to_bytes()).unwrap();
    let mut player = launch(gpu(), home, None);
    choose(&mut player, "Continue");
    player
}

#[test]
fn an_untouched_shore_is_kept_and_catches_up_on_the_time_away() {
    let home = tempfile::tempdir().unwrap();
    let (home, setup) = (home.path(), Setup { mode: Mode::LivingShore, ..Setup::default() });
    let mut player = launch(gpu(), home, Some(setup));
    player.act(&[], 10);
    let (left, sand_ticks) = (mark(&player), player.play().world().ticks());
    let player = come_back(player, home, -600);
    assert_eq!((player.app.screen(), mark(&player)), (Screen::Beach, left));

    let mut player = come_back(player, home, 18);
    while !life(&player).absence().unwrap().is_over() {
        player.frame(Duration::ZERO, None);
    }
    // The test's own seconds were spent away too.
    assert!((5400..5700).contains(&(mark(&player).0 - left.0)), "{:?}", mark(&player));
    assert_eq!(player.play().world().ticks(), sand_ticks);
    assert!(life(&player).shore().census().times(shorelife::words::FLED) > 0, "no tide came");
    player.act(&[], 4);
    assert!(player.find("What you missed").is_some());
    let chronicle = life(&player).shore().module::<shorelife::watcher::Chronicle>().unwrap();
    let best = &chronicle.since(left.0, 1)[0].text;
    assert!(player.app.words().iter().any(|words| words.text.contains(best)), "{best}");
    player.click("Back to the shore");
    assert_eq!(player.app.screen(), Screen::Beach);

    // It is quit in the middle, and is still owed all that it has not lived.
    let since = mark(&player).0;
    let mut player = come_back(player, home, 420);
    player.act(&[], 2);
    assert!(player.app.screen() == Screen::Away && player.find("Meanwhile").is_some());
    let midway = mark(&player).0;
    let player = come_back(player, home, 5);
    let absence = life(&player).absence().unwrap();
    assert!(since < midway && midway < mark(&player).0 && absence.since_tick == since);
    assert_eq!(absence.lived().as_secs(), (mark(&player).0 - since) / 5);
    assert!((425..427).contains(&((absence.lived() + absence.owed()).as_secs() / 60)));

    let mut player = come_back(player, home, 1_000_000);
    let owed = life(&player).absence().unwrap().owed();
    assert!((MOST_AWAY * 2 / 3..MOST_AWAY).contains(&owed), "{owed:?}");
    player.act(&[], 2);
    player.click("Skip the rest");
    assert!(player.find("What you missed").is_some());
}

#[test]
fn a_lost_device_resumes_glims_that_were_invited_to_a_sandbox() {
    let (home, doomed) = (tempfile::tempdir().unwrap(), Gpu::headless().unwrap());
    let mut player = launch(&doomed, home.path(), Some(Setup::default()));
    player.tap(KeyCode::Escape, 4);
    player.click("Invite the glims");
    player.act(&[], 10);
    assert!(life(&player).shore().census().count(shorelife::words::GLIM) >= 6);
    player.tap(KeyCode::Escape, 1);
    let left = mark(&player);
    (0..41).for_each(|_| _ = player.frame(Duration::from_millis(250), None));
    player.settle();
    doomed.device.destroy();
    player.app.frame(Duration::ZERO, None).unwrap_err();
    player.gpu = gpu().clone();
    player.app.recover(gpu(), FORMAT);
    player.settle();
    assert_eq!(mark(&player), left);
}
