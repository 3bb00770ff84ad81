//! The whole game, from its launch, in the hands of a player who never rests.

use glam::{Vec2, vec2};
use web_time::{Duration, Instant};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::timings::{self, Timings, ms};
use crate::Result;
use crate::cli::Bench;
use crate::clock::TICK_RATE;
use crate::content::Mode;
use crate::gpu::Gpu;
use crate::headless::{picture, read_picture, write_png};
use crate::play::{App, Input, Launch, Screen, Viewport};
use crate::settings::Memory;
use crate::world::Setup;

/// Enough presses to fill undo's history.
const FRAMES: u32 = 2400;
/// Each press begins a turn of so many frames, and lasts for two thirds of it.
const TURN_FRAMES: u32 = 30;
/// Six times as often as in play.
const AUTOSAVE_FRAMES: u32 = 600;
/// The keys of the pail, the rampart, the shovel, the drip and the pat.
const TOOLS: [KeyCode; 5] =
    [KeyCode::Digit2, KeyCode::Digit6, KeyCode::Digit1, KeyCode::Digit9, KeyCode::Digit3];

struct Game {
    gpu: Gpu,
    app: App,
    screen: wgpu::TextureView,
}

impl Game {
    fn frame(&mut self) -> Result<()> {
        let tick = Duration::from_secs(1) / TICK_RATE + Duration::from_nanos(1);
        self.app.frame(tick, Some(&self.screen)).map(drop)
    }

    /// Plays until a new beach has been drawn.
    fn await_beach(&mut self) -> Result<()> {
        self.frame()?;
        while self.app.screen() == Screen::Opening {
            self.frame()?;
        }
        Ok(self.gpu.wait()?)
    }
}

/// What the player does before a frame. Every fifth turn ends with two undos and a redo.
fn inputs(frame: u32, size: Vec2) -> Vec<Input> {
    let (turn, within) = (frame / TURN_FRAMES, frame % TURN_FRAMES);
    let tap = |key| vec![Input::Key(key, true), Input::Key(key, false)];
    let is_undone = turn % 5 == 4;
    let mut inputs = match within {
        0 => tap(TOOLS[turn as usize % TOOLS.len()]),
        2 | 22 => vec![Input::Button(MouseButton::Left, within == 2)],
        24 | 26 if is_undone => tap(KeyCode::KeyZ),
        28 if is_undone => tap(KeyCode::KeyY),
        _ => Vec::new(),
    };
    let round = Vec2::from_angle(frame as f32 / 47.0) * (0.6 + 0.4 * (frame as f32 / 311.0).sin());
    inputs.insert(0, Input::Pointer(size * (vec2(0.5, 0.58) + vec2(0.2, 0.12) * round)));
    inputs
}

pub fn run(options: &Bench) -> Result<Timings> {
    let launched = Instant::now();
    let gpu = Gpu::headless()?;
    let device_ms = ms(launched.elapsed());
    let screen = picture::target(&gpu, options.size)?;
    let launch = Launch { setup: None, grid: options.grid.cells };
    let mut app = App::new(&gpu, screen.format(), Memory::default(), launch);
    app.set_look(options.look);
    app.input(Input::Viewport(Viewport { size: options.size, scale: 1.0 }));
    let mut game = Game { gpu: gpu.clone(), app, screen: screen.create_view(&Default::default()) };
    game.await_beach()?;
    let menu_ms = ms(launched.elapsed());

    let asked = Instant::now();
    game.app.start(Setup { mode: Mode::EndlessSand, ..Setup::default() });
    game.await_beach()?;
    let new_game_ms = ms(asked.elapsed());

    let size = glam::UVec2::from(options.size).as_vec2();
    let mut timings = Timings::of(&gpu, (options, FRAMES), |frame| {
        inputs(frame, size).into_iter().for_each(|input| game.app.input(input));
        if frame % AUTOSAVE_FRAMES == AUTOSAVE_FRAMES / 2 + TURN_FRAMES / 2 {
            game.app.autosave()?;
        }
        game.frame()
    })?;
    timings.launch = Some(timings::Launch { device_ms, menu_ms, new_game_ms });
    if let Some(file) = &options.png {
        write_png(file, &read_picture(&gpu, &screen)?)?;
    }
    Ok(timings)
}
