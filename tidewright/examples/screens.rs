//! Draws every screen of the game, with no window.
//!
//! `cargo run --release --example screens -- FOLDER [WIDTH HEIGHT [GRID]]`

#[path = "../tests/it/player.rs"]
mod player;

use std::path::PathBuf;

use glam::vec2;
use image::codecs::jpeg::JpegEncoder;
use tidewright::gpu::Gpu;
use tidewright::play::{Input, Launch, Screen};
use tidewright::save::{Folder, Library};
use tidewright::settings::{Memory, Storage};
use winit::keyboard::KeyCode;

use self::player::{PRESS, Player, RELEASE};

struct Tour {
    player: Player,
    folder: PathBuf,
    taken: u32,
}

impl Tour {
    fn shoot(&mut self, name: &str) {
        self.player.act(&[], 14);
        self.taken += 1;
        let frames = if self.player.gpu.quality().is_modest { 1 } else { 24 };
        let file = self.folder.join(format!("{:02}-{name}.jpg", self.taken));
        let file = std::fs::File::create(file).expect("the folder can be written");
        let encoder = JpegEncoder::new_with_quality(std::io::BufWriter::new(file), 90);
        self.player.look(frames).write_with_encoder(encoder).expect("the disk has room");
    }

    /// Opens a screen by its button, draws it, and goes back.
    fn visit(&mut self, button: &str, name: &str) {
        self.player.click(button);
        self.shoot(name);
        self.player.tap(KeyCode::Escape, 4);
    }

    fn stroke(&mut self, tool: KeyCode, path: &[[f32; 2]], frames: u32) {
        self.player.tap(tool, 1);
        self.player.point_at(path[0].into(), 3);
        self.player.act(&[PRESS], 1);
        for leg in path.windows(2) {
            for frame in 1..=frames {
                let [from, to] = [leg[0], leg[1]].map(glam::Vec2::from);
                self.player.point_at(from.lerp(to, frame as f32 / frames as f32), 1);
            }
        }
        self.player.act(&[RELEASE], 2);
    }

    fn cast(&mut self, at: [f32; 2]) {
        self.player.point_at(at.into(), 4);
        self.player.tap(KeyCode::KeyF, 4);
    }

    fn menus(&mut self) {
        self.shoot("menu");
        self.visit("How to play", "help");
        self.player.click("Settings");
        self.shoot("settings");
        self.player.click("Sound and play");
        self.shoot("sound");
        self.visit("Change the keys", "keys");
        self.player.tap(KeyCode::Escape, 4);
        self.visit("Slack Water", "beaches");
    }

    fn novena(&mut self) {
        self.player.click("The Novena");
        self.shoot("novena");
        self.player.click("Go down");
        self.player.wait_for_beach();
        self.shoot("briefing");
        self.player.click("Begin");
        self.player.point_at(vec2(-2.0, 2.0), 1);
        self.shoot("lesson");
        self.player.click("Skip");
        let ditch = [[5.5, 3.0], [4.5, 6.0], [2.0, 7.6], [-2.0, 7.6], [-4.5, 6.0], [-5.5, 3.0]];
        self.stroke(KeyCode::Digit1, &ditch, 110);
        self.player.tap(KeyCode::Digit5, 1);
        for at in [
            [0.0, 5.2],
            [-1.8, 4.8],
            [1.8, 4.8],
            [-3.0, 3.4],
            [3.0, 3.4],
            [-1.0, 3.2],
            [1.0, 3.2],
            [0.0, 5.2],
        ] {
            self.cast(at);
        }
        self.player.point_at(vec2(-4.0, 0.5), 1);
        self.shoot("ebb");
        self.player.tap(KeyCode::KeyR, 620);
        self.shoot("flood");
        self.player.tap(KeyCode::Escape, 1);
        self.shoot("pause");
        self.player.tap(KeyCode::Escape, 1);
        while self.player.app.screen() != Screen::Summary {
            self.player.act(&[], 40);
        }
        self.player.act(&[], 30);
        self.shoot("summary");
        self.visit("Read it", "primer");
        self.player.app.open(Screen::Ending);
        self.player.act(&[], 320);
        self.shoot("ending");
        self.player.click("Menu");
        self.player.wait_for_beach();
    }

    fn sandbox(&mut self) {
        self.player.click("Endless Sand");
        self.player.click("Go down");
        self.player.wait_for_beach();
        self.player.click("The sea");
        self.player.tap(KeyCode::Digit6, 4);
        self.player.click("Battlements");
        self.stroke(KeyCode::Digit6, &[[-3.5, 3.0], [3.5, 3.0]], 50);
        self.player.tap(KeyCode::Digit5, 1);
        [[-3.5, 3.0], [3.5, 3.0], [0.0, 5.0]].into_iter().for_each(|at| self.cast(at));
        self.player.tap(KeyCode::Digit0, 4);
        self.player.point_at(vec2(0.0, 5.2), 4);
        self.player.act(&[PRESS, RELEASE, Input::PointerLeft], 1);
        self.shoot("sandbox");
        self.player.tap(KeyCode::KeyP, 1);
        self.shoot("photo");
        self.player.tap(KeyCode::Escape, 1);
    }

    fn saves(&mut self) {
        self.player.tap(KeyCode::Escape, 4);
        self.player.click("Save or load");
        self.player.click("Save this beach");
        self.player.settle();
        self.shoot("saves");
        self.player.click("Replay");
        self.player.settle();
        self.player.act(&[], 30);
        self.shoot("replay");
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("name a folder for the pictures")?);
    let numbers = arguments.map(|number| number.parse()).collect::<Result<Vec<u32>, _>>()?;
    std::fs::create_dir_all(&folder)?;
    let (gpu, storage) = (Gpu::headless()?, Memory::default());
    storage.write("settings.toml", format!("quality = '{:?}'", gpu.preset()).as_bytes())?;
    let mut player =
        Player::new(&gpu, storage, Launch { setup: None, grid: numbers.get(2).copied() });
    player.resize(numbers.first_chunk().copied().unwrap_or([1280, 720]), 1.0);
    let saves = tempfile::tempdir()?;
    player.app.keep_games_in(Library::new(Folder(saves.path().into())));
    let mut tour = Tour { player, folder, taken: 0 };
    tour.menus();
    tour.novena();
    tour.sandbox();
    tour.saves();
    Ok(())
}
