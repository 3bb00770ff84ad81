//! Plays the built game in headless Chromium.

mod browser;
mod player;
mod shaders;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use image::{GenericImageView, RgbImage};
use serde_json::Value;

use self::browser::PIXEL_RATIO;
use self::player::{Pixel, Player};

/// The page, in CSS pixels. A software adapter draws it.
const SIZE: [u32; 2] = [200, 124];
const GRID: &str = "grid=64";
const SCRIPT: &str = include_str!("busy.toml");
/// What follows it when hashes are compared. The save is made without, or it would have to catch up.
const LIVING_STEPS: &str =
    r#"{ glims = true }, { install = "disease" }, { live = 60 }, { wait = 0.4 }"#;
/// Of the glims' life.
const TICKS_A_MINUTE: u64 = 300;
/// Where the beach is dug by mouse and by finger, as shares of the page.
const HOLES: [[f64; 2]; 2] = [[0.42, 0.6], [0.58, 0.6]];

/// `native` is the desktop game, and `linked` a folder of the shaders that tests have linked.
pub fn all(site: &Path, native: &Path, linked: &Path) -> Result<()> {
    let player = &Player::new(site, site.with_file_name("screenshots"))?;
    let scratch = tempfile::tempdir()?;
    let save = &scratch.path().join("From the desktop.tide");
    let report = &play_natively(native, SCRIPT, save)?;
    let unclosed =
        SCRIPT.trim_end().strip_suffix(']').context("the script must end with its steps")?;
    let living = &format!("{unclosed}{LIVING_STEPS}]");
    let living_report = &play_natively(native, living, &scratch.path().join("Living.tide"))?;

    let step = |name: &str, check: &dyn Fn() -> Result<()>| {
        let began = Instant::now();
        let outcome = check().and_then(|()| player.check());
        if outcome.is_err() {
            _ = player.screenshot("failure");
        }
        let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
        eprintln!("{name} ... {verdict} ({:.0} s)", began.elapsed().as_secs_f32());
        outcome
    };
    step("each failure to start is explained", &|| failures_are_explained(player))?;
    step("a script gives the native hashes", &|| hashes_agree(player, living, living_report))?;
    step("it starts", &|| player.open(&format!("mode=slack-water&{GRID}&flowing")))?;
    let requests = player.server.requests();
    step("it fills the page at the display's ratio", &|| fills_the_page(player))?;
    step("a dig changes the pixels and the pail", &|| digs(player))?;
    step("sound has begun", &|| player.until_true("watched.loudest > 0.001"))?;
    step("every look is drawn", &|| looks_differ(player))?;
    step("a photograph is downloaded", &|| photographs(player))?;
    step("glims are invited and drawn", &|| invites_glims(player))?;
    step("every shader compiles", &|| shaders::all_compile(player, linked))?;
    step("nothing is requested after loading", &|| stays_offline(player, requests))?;
    step("a save and the settings survive a reload", &|| keeps_a_save(player))?;
    step("a dropped save opens, and an export can be dropped", &|| {
        takes_drops(player, save, report)
    })?;
    step("a lost device is replaced", &|| recovers(player))
}

/// The script's report. Its end is saved in `save`.
fn play_natively(native: &Path, text: &str, save: &Path) -> Result<Value> {
    let script = save.with_extension("toml");
    std::fs::write(&script, text)?;
    let mut game = Command::new(native);
    let played = game.arg("run").arg(script).arg("--json").arg("--save").arg(save).output();
    let played = played.with_context(|| format!("cannot start {}", native.display()))?;
    ensure!(played.status.success(), "{}", String::from_utf8_lossy(&played.stderr));
    Ok(serde_json::from_slice(&played.stdout)?)
}

fn failures_are_explained(player: &Player) -> Result<()> {
    let (browser, url) = (&player.browser, &player.server.url);
    let explains = |name: &str, words: &str| {
        let said = player.until("a message", || player.failure())?;
        ensure!(said.contains(words), "for {name}, the page says: {said}");
        let paper = player.screenshot(&format!("failed-{name}"))?[(1, 1)];
        ensure!(paper.0 == [250, 244, 231], "for {name}, the page is {paper:?}");
        Ok(())
    };
    // It shares the game's `sessionStorage`, and runs nothing.
    let blank = format!("{url}loader.js");
    browser.go(&blank)?;
    browser.resize([640, 400])?;
    for (missing, words) in [
        ("webgpu", "This browser does not have it"),
        ("adapter", "offers no graphics adapter"),
        ("network", "could not be downloaded"),
        ("device", "cannot run Tidewright"),
    ] {
        browser.evaluate("sessionStorage.without = argument", missing.into())?;
        browser.go(url)?;
        explains(missing, words)?;
    }
    player.read("sessionStorage.clear()")?;
    browser.go(&blank)?;
    browser.resize(SIZE)
}

fn fills_the_page(player: &Player) -> Result<()> {
    for size in [[SIZE[1], SIZE[0]], SIZE] {
        player.browser.resize(size)?;
        let [width, height] = size.map(|side| side * PIXEL_RATIO);
        let canvas = "document.querySelector('canvas')";
        player.until_true(&format!("{canvas}.width == {width} && {canvas}.height == {height}"))?;
    }
    ensure!(player.read("watched.speakers.length")? == 0, "sound began before any gesture");
    Ok(())
}

fn pail_m3(player: &Player) -> Result<f64> {
    player.status()?["pail_m3"].as_f64().context("there is no beach")
}

/// Waits until the pail holds so much.
fn until_pail(player: &Player, wanted_m3: f64) -> Result<()> {
    let is_wanted = |pail: &Value| pail.as_f64().is_some_and(|m3| (m3 - wanted_m3).abs() < 1e-6);
    player.until_status("pail_m3", is_wanted).map(drop)
}

/// The mean difference between two pictures near a pixel, from 0 to 255.
fn difference(pictures: [&RgbImage; 2], [x, y]: Pixel, reach: u32) -> f64 {
    let [first, second] = pictures.map(|picture| {
        picture.view(x as u32 - reach, y as u32 - reach, 2 * reach, 2 * reach).to_image()
    });
    let sum: f64 = first.iter().zip(&*second).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
    sum / first.len() as f64
}

fn pixel_at(shares: [f64; 2]) -> Pixel {
    [0, 1].map(|axis| shares[axis] * f64::from(SIZE[axis] * PIXEL_RATIO))
}

fn digs(player: &Player) -> Result<()> {
    let [hole, second_hole] = HOLES.map(pixel_at);
    let dig = |hold: &dyn Fn(bool) -> Result<()>| {
        let wanted_m3 = pail_m3(player)? + 0.5;
        hold(true)?;
        player.until_status("pail_m3", |pail| pail.as_f64() > Some(wanted_m3))?;
        hold(false)
    };
    // The tool's ring is in both pictures, and the light moves a little by itself.
    player.mouse("mouseMoved", hole)?;
    let before = player.look("undug", 3)?;
    dig(&|is_down| player.mouse(if is_down { "mousePressed" } else { "mouseReleased" }, hole))?;
    let after = player.look("dug", 3)?;
    let [idle, dug] = [second_hole, hole].map(|pixel| difference([&before, &after], pixel, 8));
    ensure!(
        dug > 4.0 && dug > 2.0 * idle,
        "the pixels changed by {dug:.1}, and by {idle:.1} beside it"
    );
    dig(&|is_down| player.touch(is_down.then_some(second_hole)))
}

fn hashes_agree(player: &Player, script: &str, native: &Value) -> Result<()> {
    player.read("watched.isFlowing = true")?;
    player.read("(await import('./tidewright.js')).default({ module_or_path: 'tidewright_bg.wasm' }).then(() => 0)")?;
    let report = player.ask("run", script.into())?;
    let is_same = |field| {
        native
            .pointer(field)
            .is_some_and(|value| !value.is_null() && report.pointer(field) == Some(value))
    };
    let is_right = ["/hash", "/ticks", "/drift_quanta", "/life/hash"].into_iter().all(is_same);
    ensure!(is_right, "here {report}\nnatively {native}");
    let has_lived = report["skipped_steps"] == 0 && report["life"]["population"].as_u64() > Some(0);
    ensure!(has_lived, "a step was refused, or no glim is alive: {report}");
    let modules = report["life"]["modules"].as_array().context("there are no modules")?;
    let runs = |module: &Value| module["id"] == "disease" && module["on"] == true;
    ensure!(modules.iter().any(runs), "the Rhai module is not running: {modules:?}");
    Ok(())
}

fn looks_differ(player: &Player) -> Result<()> {
    let first = player.status()?["look"].take();
    let (mut look, mut last) = (first.clone(), player.look("dug-twice", 1)?);
    for count in 1.. {
        player.tap("KeyL")?;
        look = player.until_status("look", |now| *now != look)?;
        let picture = player.look(&format!("look-{}", look.as_str().unwrap_or_default()), 1)?;
        let change = difference([&last, &picture], pixel_at([0.5; 2]), 40);
        ensure!(change > 4.0, "the look {look} changed the pixels by only {change:.1}");
        last = picture;
        if look == first {
            ensure!(count == 9, "there are {count} looks");
            break;
        }
    }
    Ok(())
}

fn photographs(player: &Player) -> Result<()> {
    let [width, height] = SIZE.map(|side| side * PIXEL_RATIO);
    let screen = player.look("photographed", 2)?;
    player.tap("KeyP")?;
    player.click(&format!("{width} × {height}"))?;
    player.read("watched.isPainted = true")?;
    player.click("Take the photograph")?;
    let photograph = image::open(player.download("tidewright-", ".png")?)?.into_rgb8();
    player.read("watched.isPainted = false")?;
    ensure!(photograph.dimensions() == (width, height), "it is {:?}", photograph.dimensions());
    let change = difference([&photograph, &screen], pixel_at([0.5; 2]), 40);
    ensure!(change < 12.0, "it differs from the screen by {change:.1}");
    player.tap("Escape")
}

/// The beach is a Living Shore from here on, so that is what is saved and reloaded.
fn invites_glims(player: &Player) -> Result<()> {
    player.until_status("screen", |screen| screen == "Beach")?;
    player.tap("Escape")?;
    player.click("Invite the glims")?;
    let first = player.until_status("life_ticks", Value::is_u64)?.as_u64();
    player.until_status("life_ticks", |ticks| ticks.as_u64() > first)?;
    player.look("glims", 1).map(drop)
}

fn stays_offline(player: &Player, requests: usize) -> Result<()> {
    let later = player.server.requests() - requests;
    ensure!(later == 0, "the server had {later} more requests");
    let asked = player.read("performance.getEntriesByType('resource').map(({ name }) => name)")?;
    let is_own = |url: &Value| url.as_str().is_some_and(|url| url.starts_with(&player.server.url));
    ensure!(asked.as_array().is_some_and(|urls| urls.iter().all(is_own)), "it asked for {asked}");
    Ok(())
}

fn keeps_a_save(player: &Player) -> Result<()> {
    player.tap("KeyL")?;
    player.tap("Escape")?;
    player.click("Save or load")?;
    player.click("Save this beach")?;
    player.find("Saved “")?;
    player.until_true("!(await import('./shelf.js')).isBehind()")?;
    let (before, saved_m3) = (player.status()?, pail_m3(player)?);

    player.read("sessionStorage.skippedMs = 60_000")?;
    player.open(GRID)?;
    ensure!(player.status()?["look"] == before["look"], "the look was forgotten");
    player.read("watched.isFlowing = true")?;
    player.click("Continue")?;
    player.click("Back to the shore")?;
    player.until_status("screen", |screen| screen == "Beach")?;
    let lived = player.status()?["life_ticks"].take();
    let owed = before["life_ticks"].as_u64().context("there were no glims")? + TICKS_A_MINUTE;
    ensure!(lived.as_u64() >= Some(owed), "the glims are at tick {lived}, and not yet at {owed}");
    until_pail(player, saved_m3)
}

fn takes_drops(player: &Player, save: &Path, report: &Value) -> Result<()> {
    player.drop_file(&save.with_extension("toml"))?;
    player.find("From the desktop.toml: ")?;
    player.drop_file(save)?;
    until_pail(player, report["sand_m3"]["pail"].as_f64().context("no pail")?)?;
    player.tap("Escape")?;
    player.click("Save or load")?;
    player.click("Download the save")?;
    let downloaded = std::fs::read(player.download("beach-", ".tide")?)?;
    ensure!(downloaded.get(..8) == std::fs::read(save)?.get(..8), "the download is not a save");
    player.click("Export a heightmap")?;
    player.drop_file(&player.download("beach-", ".png")?)?;
    player.find("New ground").map(drop)
}

fn recovers(player: &Player) -> Result<()> {
    let held_m3 = pail_m3(player)?;
    // Unlike a real loss, this unmaps buffers before it is announced, so no frame may come between.
    player.read("(watched.held = watched.devices[0].lost, watched.devices[0].destroy())")?;
    player.tap("KeyL")?;
    player.find("has been started again")?;
    until_pail(player, held_m3)
}
