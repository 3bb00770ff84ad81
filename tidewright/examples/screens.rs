//! Plays through the game's screens with no window, and draws each at 1280 x 720 and 2560 x 1440.
//!
//! `cargo run --release --example screens -- FOLDER`

#[path = "../tests/it/player.rs"]
mod player;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use glam::Vec2;
use image::codecs::jpeg::JpegEncoder;
use tidewright::camera::Orbit;
use tidewright::gpu::Gpu;
use tidewright::life::Life;
use tidewright::play::{Input, Launch, Screen};
use tidewright::save::{Folder, Library};
use tidewright::settings::{Memory, Storage};
use winit::keyboard::KeyCode::{self, *};

use self::player::{FRAME, PRESS, Player, RELEASE};

#[derive(Parser)]
struct Options {
    /// Where to write the pictures
    folder: PathBuf,
    /// The parts to play
    #[arg(default_values = ["menus", "novena", "sandbox", "shore"])]
    parts: Vec<Part>,
    /// Cells along a side of the beach
    #[arg(long)]
    grid: Option<u32>,
    /// Draws only at 1280 x 720
    #[arg(long)]
    small: bool,
    /// For the ending: a folder whose newest save has passed the ninth tide
    #[arg(long)]
    saves: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Menus,
    Novena,
    Sandbox,
    Shore,
    Ending,
}

struct Tour<'o> {
    player: Player,
    options: &'o Options,
}

impl Tour<'_> {
    fn shoot(&mut self, name: &str) {
        let is_slow = self.player.gpu.quality().is_modest;
        for size in [[2560, 1440], [1280, 720]].into_iter().skip(self.options.small.into()) {
            self.player.resize(size, 1.0);
            self.player.act(&[], 8);
            let file = self.options.folder.join(format!("{}-{name}.jpg", size[1]));
            let file = std::fs::File::create(file).expect("the folder can be written");
            let encoder = JpegEncoder::new_with_quality(std::io::BufWriter::new(file), 72);
            let picture = self.player.look(if is_slow { 1 } else { 16 });
            picture.write_with_encoder(encoder).expect("the disk has room");
        }
    }

    /// Opens a screen by its button, draws it, and goes back.
    fn visit(&mut self, button: &str, name: &str) {
        self.player.click(button);
        self.shoot(name);
        self.player.tap(Escape, 4);
    }

    fn keys(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| _ = self.player.tap(key, 1));
    }

    fn stroke(&mut self, path: &[[f32; 2]], frames_a_leg: u32) {
        self.player.point_at(path[0].into(), 3);
        self.player.act(&[PRESS], 1);
        for leg in path.windows(2) {
            for frame in 1..=frames_a_leg {
                let share = frame as f32 / frames_a_leg as f32;
                self.player.point_at(Vec2::from(leg[0]).lerp(leg[1].into(), share), 1);
            }
        }
        self.player.act(&[RELEASE], 2);
    }

    /// Casts the mould from the pail at each x and z, on sand that is so high already.
    fn cast(&mut self, places: &[[f32; 3]]) {
        for &[x, z, lift_m] in places {
            self.player.point_above([x, z].into(), lift_m, 4);
            self.player.tap(KeyF, 4);
        }
    }

    fn look_from(&mut self, distance_m: f32, yaw: f32, pitch: f32) {
        let play = self.player.app.play_mut().expect("a beach is on screen");
        play.set_orbit(Orbit { target: [0.0, 3.0].into(), distance_m, yaw, pitch });
        self.player.act(&[], 2);
    }

    fn begin(&mut self, mode: &str, name: &str) {
        self.player.click(mode);
        self.shoot(name);
        self.player.click("Go down");
        self.player.wait_for_beach();
        self.player.act(&[], 8);
    }

    fn menus(&mut self) {
        self.shoot("menu");
        self.visit("How to play", "help");
        self.player.click("Settings");
        self.shoot("settings");
        self.player.click("Sound and play");
        self.shoot("sound");
        self.visit("Change the keys", "keys");
    }

    fn novena(&mut self) {
        self.begin("The Novena", "novena");
        self.shoot("briefing");
        self.player.act(&[Input::PointerLeft], 1);
        self.player.tap(Enter, 4);
        self.shoot("lesson");
        self.player.click("Skip");
        self.look_from(16.0, 0.0, 50.0);
        self.keys(&[BracketRight; 2]);
        self.stroke(
            &[[7.0, 2.0], [6.2, 5.5], [3.0, 7.8], [-3.0, 7.8], [-6.2, 5.5], [-7.0, 2.0]],
            130,
        );
        self.keys(&[Digit5]);
        self.cast(&[[-3.0, 4.6, 0.0], [3.0, 4.6, 0.0], [-3.0, 1.6, 0.0], [3.0, 1.6, 0.0]]);
        self.keys(&[Digit5, BracketRight, BracketRight, BracketRight, BracketRight, BracketRight]);
        self.cast(&[[0.0, 3.7, 0.0]]);
        self.keys(&[Digit5]);
        self.cast(&[[0.0, 1.2, 0.0]]);
        self.keys(&[Digit5; 8]);
        self.cast(&[[0.0, 3.7, 0.95]]);
        self.keys(&[Digit3]);
        self.stroke(
            &[[-3.0, 2.2], [-3.0, 5.4], [3.0, 5.4], [3.0, 2.2], [0.0, 3.0], [-3.0, 2.2]],
            30,
        );
        self.look_from(13.0, 18.0, 21.0);
        self.player.point_at([1.6, -1.0].into(), 1);
        self.shoot("ebb");
        self.keys(&[KeyR, KeyR]);
        self.player.act(&[Input::PointerLeft], 560);
        self.shoot("flood");
        self.keys(&[Escape]);
        self.shoot("pause");
        self.keys(&[Escape]);
        while self.player.app.screen() != Screen::Summary {
            self.player.frame(4 * FRAME, None);
        }
        self.player.act(&[], 30);
        self.shoot("summary");
        self.visit("Read it", "primer");
    }

    fn sandbox(&mut self) {
        self.begin("Endless Sand", "beaches");
        self.player.click("Skip");
        self.player.click("The sea");
        self.look_from(13.0, 0.0, 50.0);
        self.player.tap(Digit6, 4);
        self.player.click("Battlements");
        self.stroke(&[[-3.5, 3.0], [3.5, 3.0]], 50);
        self.keys(&[Digit5]);
        self.cast(&[[-3.5, 3.0, 0.8], [3.5, 3.0, 0.8], [0.0, 5.0, 0.0]]);
        self.keys(&[Digit0; 4]);
        for [x, z] in [[-1.8, 1.6], [1.8, 1.6]] {
            self.player.point_at([x, z].into(), 4);
            self.player.act(&[PRESS, RELEASE], 2);
        }
        let dial =
            self.player.find("09:").or(self.player.find("10:")).expect("the dial shows the time");
        self.player.act(&[Input::Pointer(dial + Vec2::new(36.0, 9.0))], 1);
        self.player.act(&[PRESS, RELEASE, Input::PointerLeft], 2);
        self.look_from(12.0, -20.0, 13.0);
        self.shoot("sandbox");
        self.keys(&[KeyP]);
        self.shoot("photo");
        self.player.tap(Escape, 2);
        self.player.tap(Escape, 4);
        self.player.click("Save or load");
        self.player.click("Save this beach");
        self.player.look(2);
        self.player.settle();
        self.shoot("saves");
        self.player.tap(Escape, 4);
        self.player.click("Watch the replay");
        self.player.settle();
        self.player.act(&[], 260);
        self.shoot("replay");
    }

    fn shore(&mut self) {
        self.player.click("The Living Shore");
        self.player.click("Go down");
        self.player.wait_for_beach();
        self.player.act(&[Input::PointerLeft], 12);
        self.shoot("shore");
        self.life().live(Duration::from_secs(5400));
        self.keys(&[KeyV; 6]);
        self.player.act(&[], 60);
        self.player.tap(KeyN, 4);
        self.player.type_in("Marmalade");
        self.shoot("naming");
        self.player.tap(Enter, 4);
        self.keys(&[KeyT, KeyT, KeyK]);
        self.player.act(&[], 30);
        self.shoot("glim");
        self.player.act(&[], 80);
        self.keys(&[KeyG, KeyG]);
        self.player.act(&[Input::Pointer(Vec2::new(640.0, 400.0))], 3);
        self.player.act(&[PRESS, RELEASE, Input::Wheel(-4.0)], 60);
        self.shoot("prank");
        self.player.act(&[Input::PointerLeft], 1);
        self.keys(&[Digit1, KeyI]);
        self.player.act(&[], 70);
        self.shoot("director");
        self.life().come_back(Duration::from_secs(900));
        while self.player.find("What you missed").is_none() {
            self.player.act(&[], 1);
        }
        self.shoot("missed");
        self.player.tap(Enter, 4);
        self.visit("Chronicle", "chronicle");
        self.visit("Species", "species");
        self.player.click("Design");
        for offer in ["Swimming", "Swimming", "Glow", "Boldness"] {
            self.player.click(offer);
        }
        self.shoot("designer");
        self.keys(&[Escape, F1]);
        self.shoot("glims-help");
    }

    fn life(&mut self) -> &mut Life {
        self.player.app.play_mut().expect("a beach is on screen").world_mut().life_mut()
    }

    fn ending(&mut self) {
        self.player.click("Continue");
        self.player.settle();
        self.player.act(&[], 30);
        self.shoot("won");
        self.player.click("Watch the water go");
        self.player.act(&[], 320);
        self.shoot("ending");
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (options, gpu) = (Options::parse(), Gpu::headless()?);
    std::fs::create_dir_all(&options.folder)?;
    for part in &options.parts {
        let (storage, scratch) = (Memory::default(), tempfile::tempdir()?);
        storage.write("settings.toml", format!("quality = '{:?}'", gpu.preset()).as_bytes())?;
        let mut player = Player::new(&gpu, storage, Launch { setup: None, grid: options.grid });
        let saves = options.saves.clone().unwrap_or(scratch.path().into());
        player.app.keep_games_in(Library::new(Folder(saves)));
        player.settle();
        player.act(&[], 12);
        let mut tour = Tour { player, options: &options };
        match part {
            Part::Menus => tour.menus(),
            Part::Novena => tour.novena(),
            Part::Sandbox => tour.sandbox(),
            Part::Shore => tour.shore(),
            Part::Ending => tour.ending(),
        }
    }
    Ok(())
}
