//! A bulldozer that pushes snow and leaves tracks, in a window with its own device and shader.
//!
//! `cargo run --release -p sandfield --example bulldozer`
//!
//! It drives itself until you take over: the arrows steer, and Space holds the blade up.

mod dozer;
mod screen;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use sandfield::*;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

use dozer::{Controls, Dozer};
use screen::Screen;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / sandfield::TICKS_PER_SECOND as u64);

struct Game {
    screen: Screen,
    field: Field,
    surface: Surface,
    dozer: Dozer,
    simulated_until: Instant,
}

impl Game {
    fn new(events: &ActiveEventLoop) -> Result<Self> {
        let window = Window::default_attributes().with_title("Arrows steer; Space lifts the blade");
        let window = Arc::new(events.create_window(window)?);
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::InstanceDescriptor::new_with_display_handle_from_env(display);
        let instance = wgpu::Instance::new(instance);
        let canvas = instance.create_surface(window.clone())?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&canvas), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

        // There is no water, so the solver may take its longest steps.
        let grid = Grid::new(320, 320, Metres(0.07))?;
        let config = Config { deepest_water: Metres(0.2), ..grid.into() };
        let mut field = Field::new(&Solver::new(&device), config, |at| {
            let depth = Metres((0.4 + 0.16 * noise::fractal(at / 7.0, 3, 1)).into());
            Column::sand(depth, depth)
        })?;
        field.set_material(Material { mobility: SquareMetresPerSecond(1.0), ..Material::SNOW })?;
        let (surface, dozer) = (Surface::new(&field)?, Dozer::new(&mut field)?);
        let screen = Screen::new(window, canvas, &adapter, (device, queue), &surface)?;
        Ok(Self { screen, field, surface, dozer, simulated_until: Instant::now() })
    }

    fn frame(&mut self, keys: Option<&HashSet<KeyCode>>) -> Result<()> {
        let mut encoder = self.screen.device.create_command_encoder(&Default::default());
        // A slow machine drops time, so that it never falls further behind.
        let now = Instant::now();
        self.simulated_until = self.simulated_until.max(now - 12 * TICK);
        while self.simulated_until < now {
            self.simulated_until += TICK;
            let controls = keys.map_or(self.dozer.autopilot(), Controls::from_keys);
            self.dozer.tick(&mut encoder, &mut self.field, controls)?;
        }
        self.surface.update(&mut encoder, &mut self.field)?;
        self.screen.show(encoder, self.field.grid(), &self.dozer);
        Ok(())
    }
}

struct App {
    game: Result<Option<Game>>,
    /// The keys that are down; `None` until one has been.
    keys: Option<HashSet<KeyCode>>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.game = Game::new(events).map(Some).inspect_err(|_| events.exit());
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.game) {
            (WindowEvent::CloseRequested, _) => events.exit(),
            (WindowEvent::KeyboardInput { event, .. }, _) => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                let keys = self.keys.get_or_insert_default();
                _ = if event.state.is_pressed() { keys.insert(key) } else { keys.remove(&key) };
            }
            (WindowEvent::RedrawRequested, Ok(Some(game))) => {
                if let Err(cause) = game.frame(self.keys.as_ref()) {
                    self.game = Err(cause);
                    events.exit();
                }
            }
            _ => {}
        }
    }
}

fn main() -> Result<()> {
    let mut app = App { game: Ok(None), keys: None };
    EventLoop::new()?.run_app(&mut app)?;
    app.game.map(drop)
}
