//! A game in a player's hands: input, tools, camera and interface. It knows of no window, so tests
//! play it too.

mod adorn;
mod advice;
mod aim;
mod guide;
mod hand;
mod hud;
mod input;
mod readings;
mod steering;

use std::collections::HashSet;
use std::time::Duration;

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};

use self::hand::Hand;
pub use self::hud::fonts;
use self::input::Drag;
pub use self::input::Input;
pub use self::readings::Readings;
use self::steering::Steering;
use crate::camera::View;
use crate::clock::Clock;
use crate::content::Tool;
use crate::gpu::Gpu;
use crate::render::{Ghost, Overlay, Ring, Shot};
use crate::world::{Phase, Setup};
use crate::{Command, Renderer, Result, World};

/// The shore's water starts still. This much is played unseen, so that the game opens on surf.
const OPENING_TICKS: u64 = 360;
/// The ticks between the steps of the foam in that time.
const OPENING_STRIDE: u32 = 10;

/// A world, its picture, and the state of the player's controls.
pub struct Play {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    world: World,
    renderer: Renderer,
    clock: Clock,
    readings: Readings,
    hand: Hand,
    carried: Option<adorn::Carried>,
    steering: Steering,
    /// Commands for the next tick.
    queued: Vec<Command>,
    held: HashSet<winit::keyboard::KeyCode>,
    drag: Option<Drag>,
    /// The window's size and the pointer's place, in pixels.
    size: Vec2,
    pointer: Option<Vec2>,
    /// The parts of the window that the interface takes clicks in.
    covered: Vec<egui::Rect>,
    /// The point that the tool works at, and how far that is above the untouched beach.
    aim: Option<Vec3>,
    lift_m: f32,
    is_paused: bool,
    shows_hud: bool,
}

impl Play {
    /// Begins a game that will be drawn into textures of `format`.
    pub fn new(gpu: &Gpu, setup: Setup, grid: u32, format: wgpu::TextureFormat) -> Result<Self> {
        let mut world = World::new(gpu, setup, grid)?;
        let mut renderer = Renderer::new(gpu, &world, format)?;
        while world.ticks() < OPENING_TICKS {
            let mut encoder = gpu.encoder();
            (0..OPENING_STRIDE).try_for_each(|_| world.tick(&mut encoder, &[]))?;
            renderer.follow(&mut encoder, &mut world)?;
            gpu.queue.submit([encoder.finish()]);
        }
        Ok(Self {
            gpu: gpu.clone(),
            format,
            renderer,
            world,
            clock: Clock::default(),
            readings: Readings::default(),
            hand: Hand::default(),
            carried: None,
            steering: Steering::default(),
            queued: vec![Command::Begin { is_timed: true }],
            held: HashSet::new(),
            drag: None,
            size: Vec2::ONE,
            pointer: None,
            covered: Vec::new(),
            aim: None,
            lift_m: 0.0,
            is_paused: false,
            shows_hud: true,
        })
    }

    /// The world that is being played.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The same, for asking it questions.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The figures that the interface shows.
    pub fn readings(&self) -> &Readings {
        &self.readings
    }

    /// The point that the tool would work at.
    pub fn aim(&self) -> Option<Vec3> {
        self.aim
    }

    /// Whether the game stands still until the player does something.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Records the ticks that `elapsed` brings, for a window of `size` pixels.
    pub fn advance(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        elapsed: Duration,
        size: [u32; 2],
    ) -> Result<()> {
        self.size = glam::UVec2::from(size).max(glam::UVec2::ONE).as_vec2();
        if self.is_paused {
            return Ok(());
        }
        self.steering.advance(elapsed.as_secs_f32().min(0.25), &self.held, self.is_shifted());
        self.take_aim();
        let ticks = self.clock.advance(elapsed, self.gpu.quality().most_ticks);
        if ticks > 0 {
            self.carry_toy();
        }
        let mut by_hand =
            self.hand.commands(ticks, self.is_shifted(), self.is_mould_full()).into_iter();
        for _ in 0..ticks {
            self.queued.extend(by_hand.next());
            self.world.tick(encoder, &self.queued)?;
            self.queued.clear();
        }
        let ray = self.ray();
        self.readings.update(&mut self.world, encoder, ray)
    }

    /// Records the picture of the beach, which covers `output`.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
    ) -> Result<()> {
        let scale =
            (self.gpu.quality().most_pixels as f32 / self.size.element_product()).sqrt().min(1.0);
        let size = (self.size * scale).ceil().as_uvec2().into();
        let shot = Shot {
            view: self.view(),
            size,
            lag_s: self.clock.until_next_s(),
            overlay: self.overlay(),
            options: Default::default(),
        };
        self.renderer.render(encoder, &mut self.world, &shot, output)
    }

    /// Lays out the interface, and does what its buttons ask. The answer is whether to play on.
    pub fn interface(&mut self, ui: &egui::Ui) -> Result<bool> {
        match hud::show(ui, self) {
            Some(hud::Request::CallTide) => self.queued.push(Command::CallTide),
            Some(hud::Request::NextTide) => {
                self.queued.extend([Command::NextTide, Command::Begin { is_timed: true }])
            }
            Some(hud::Request::Resume) => self.is_paused = false,
            Some(hud::Request::Restart) => {
                let setup = Setup { tide: self.world.tide(), ..self.world.setup() };
                let fresh =
                    Self::new(&self.gpu, setup, self.world.field().grid().size().x, self.format)?;
                *self = Self { size: self.size, pointer: self.pointer, ..fresh };
            }
            Some(hud::Request::Quit) => return Ok(false),
            None => {}
        }
        Ok(true)
    }

    fn view(&self) -> View {
        self.steering.shown.view(
            self.world.coast(),
            self.world.sea().level_m,
            self.size.x / self.size.y,
        )
    }

    fn ray(&self) -> Option<[Vec3; 2]> {
        let is_free = self.drag.is_none() && (self.hand.is_held() || !self.is_over_hud());
        let view = self.view();
        let offset = self.carried.map_or(Vec2::ZERO, |carried| carried.offset);
        let through = |pixel| [view.eye, view.ray((pixel + offset) / self.size)];
        self.pointer.filter(|_| is_free).map(through)
    }

    fn take_aim(&mut self) {
        let coast = self.world.coast();
        // Pat and Water leave the ground's shape alone, so they can follow it in mid-stroke.
        if !self.hand.is_working() || matches!(self.hand.tool, Tool::Pat | Tool::Water) {
            self.lift_m = self.readings.hit.map_or(0.0, |hit| hit.y - coast.height_m(hit.xz()));
        }
        let met = self
            .ray()
            .and_then(|[origin, direction]| aim::meet(coast, self.lift_m, origin, direction));
        self.aim = met.filter(|point| aim::within_reach(point.xz()) == point.xz());
        if let Some(point) = met {
            self.hand.drag(aim::within_reach(point.xz()));
        }
    }

    fn is_mould_full(&self) -> bool {
        self.hand.cast().filled(self.readings.stores.mould.volume_m3) >= 1.0
    }

    fn overlay(&self) -> Overlay {
        let (tool, aim) = (self.hand.tool, self.aim.filter(|_| self.shows_hud && !self.is_paused));
        let is_casting = tool == Tool::Mould && self.is_mould_full() && !self.hand.is_working();
        let colour = match tool {
            _ if advice::lacks_sand(tool, &self.readings) => vec3(0.9, 0.08, 0.04),
            Tool::Mould => vec3(0.05, 0.45, 0.8),
            _ => Vec3::splat(1.6),
        };
        let radius_m = match tool {
            Tool::Mould => self.hand.cast().scoop_radius_m(),
            Tool::Adorn => 0.5 * self.hand.settings().radius_m,
            _ => self.hand.settings().radius_m,
        };
        let ring = |aim: Vec3| Ring { centre: aim.xz(), radius_m, colour };
        let is_building = self.shows_hud && matches!(self.world.phase(), Phase::Ebb { .. });
        Overlay {
            ring: aim.filter(|_| !is_casting).map(|aim| self.toy_ring().unwrap_or(ring(aim))),
            ghost: aim.filter(|_| is_casting).map(|foot| Ghost {
                cast: self.hand.cast(),
                foot,
                turn: self.hand.turn,
            }),
            high_water_m: self.world.high_water_m().filter(|_| is_building),
        }
    }
}
