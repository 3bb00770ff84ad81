//! The game in a player's hands. It knows of no window, so tests play it too.
//!
//! An [`App`] is the whole program: screens, settings and sound. It shows one [`Play`], which is a
//! beach with a camera over it and a tool in hand.

mod adorn;
mod advice;
mod aim;
mod app;
mod away;
mod cadence;
mod controls;
mod guide;
mod hand;
mod hud;
mod input;
mod lesson;
mod life;
mod picture;
mod readings;
mod saves;
mod screens;
mod skyline;
mod steering;
mod touch;
mod ui;

use std::collections::HashSet;
use std::time::Duration;

use glam::{Vec2, Vec3, Vec3Swizzles};
use wgpu::CommandEncoder;

pub use self::app::{App, Launch, Next};
use self::controls::Drag;
use self::hand::Hand;
pub use self::input::{Input, Viewport};
use self::lesson::Deeds;
pub use self::readings::Readings;
pub use self::screens::Screen;
use self::steering::Steering;
pub use self::ui::Words;
use crate::camera::{Orbit, View};
use crate::clock::Clock;
use crate::content::Tool;
use crate::gpu::Gpu;
use crate::render::Photo;
use crate::settings::Settings;
use crate::sound::{Cue, Listener, Sound};
use crate::{Command, Renderer, Result, World};

/// The shore's water starts still. This much is played unseen, so that the game opens on surf.
const OPENING_TICKS: u64 = 360;
/// The ticks between the steps of the foam in that time.
const OPENING_STRIDE: u32 = 10;

/// A world, its picture, and the state of the player's controls.
pub struct Play {
    gpu: Gpu,
    world: World,
    /// It is made when it is first needed.
    renderer: Option<Renderer>,
    clock: Clock,
    readings: Readings,
    attendance: away::Attendance,
    settings: Settings,
    hand: Hand,
    watch: life::Watch,
    carried: Option<adorn::Carried>,
    steering: Steering,
    deeds: Deeds,
    /// Commands for the next tick.
    queued: Vec<Command>,
    held: HashSet<winit::keyboard::KeyCode>,
    drag: Option<Drag>,
    /// The window's size and the pointer's place, in pixels.
    size: Vec2,
    pointer: Option<Vec2>,
    is_over_interface: bool,
    /// Whether the screen lets the player work, or only look.
    is_hands_on: bool,
    /// Where the pointer meets the ground, and how far that is above the untouched beach.
    pointed: Option<Vec3>,
    lift_m: f32,
    photo: Option<Photo>,
    /// Photo mode's own field of view.
    lens_degrees: Option<f32>,
    /// The tick on which the tide was last called too soon.
    hasty_call: Option<u64>,
}

impl Play {
    /// Takes up a world as it stands.
    fn new(gpu: &Gpu, world: World) -> Self {
        Self {
            gpu: gpu.clone(),
            renderer: None,
            world,
            clock: Clock::default(),
            readings: Readings::default(),
            attendance: away::Attendance::default(),
            settings: Settings::default(),
            hand: Hand::default(),
            watch: life::Watch::default(),
            carried: None,
            steering: Steering::default(),
            deeds: Deeds::default(),
            queued: Vec::new(),
            held: HashSet::new(),
            drag: None,
            size: Vec2::ONE,
            pointer: None,
            is_over_interface: false,
            is_hands_on: false,
            pointed: None,
            lift_m: 0.0,
            photo: None,
            lens_degrees: None,
            hasty_call: None,
        }
    }

    /// Gives a new beach its `first` commands, a list to a tick. If it has a renderer, it then
    /// plays on unseen while surf and foam gather.
    fn raise_surf(&mut self, first: Vec<Vec<Command>>) -> Result<()> {
        let mut first = first.into_iter();
        let ticks = if self.renderer.is_some() { OPENING_TICKS } else { first.len() as u64 };
        let mut stride = |encoder: &mut CommandEncoder, world: &mut World| {
            let is_due = world.ticks() < ticks;
            for _ in (0..OPENING_STRIDE).filter(|_| is_due) {
                world.tick(encoder, &first.next().unwrap_or_default())?;
            }
            Ok(is_due)
        };
        if let Some(renderer) = &mut self.renderer {
            return renderer.turn_to_running(&mut self.world, stride);
        }
        let mut encoder = self.gpu.encoder();
        while stride(&mut encoder, &mut self.world)? {}
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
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
        self.pointed.filter(|point| aim::within_reach(point.xz()) == point.xz())
    }

    /// Where the player looks from.
    pub fn orbit(&self) -> Orbit {
        self.steering.shown()
    }

    /// Puts the camera somewhere, at once.
    pub fn set_orbit(&mut self, orbit: Orbit) {
        self.steering = Steering::at(orbit.clamped());
    }

    /// The camera as it is drawn.
    pub fn view(&self) -> View {
        let aspect = self.size.x / self.size.y;
        self.options().framed(self.steering.view(&self.world, aspect))
    }

    /// The pixel of the window at which a point is drawn.
    pub fn pixel_of(&self, point: Vec3) -> Vec2 {
        let device = self.view().clip_from_world().project_point3(point);
        0.5 * self.size * Vec2::new(1.0 + device.x, 1.0 - device.y)
    }

    /// Records the ticks that `elapsed` brings.
    fn run(
        &mut self,
        encoder: &mut CommandEncoder,
        elapsed: Duration,
        sound: &mut Sound,
    ) -> Result<()> {
        let ticks = self.clock.advance(elapsed, self.gpu.quality().most_ticks);
        if ticks > 0 {
            self.carry_toy();
        }
        let mut by_hand =
            self.hand.commands(ticks, self.is_shifted(), self.is_mould_full()).into_iter();
        for _ in 0..ticks {
            self.queued.extend(by_hand.next().into_iter().flatten());
            self.deeds.note(&self.queued, &self.world);
            sound.heed(&self.queued);
            self.queued
                .iter()
                .filter_map(|command| self.cue(command))
                .for_each(|cue| sound.cue(cue));
            self.world.tick(encoder, &self.queued)?;
            self.queued.clear();
        }
        self.listen(encoder, sound);
        Ok(())
    }

    fn listen(&mut self, encoder: &mut CommandEncoder, sound: &mut Sound) {
        let Readings { stores, tally, .. } = self.readings;
        let listener =
            Listener { view: self.view(), pail: stores.pail, remembrance: tally.remembrance };
        sound.update(encoder, &mut self.world, &listener);
    }

    fn cue(&self, command: &Command) -> Option<Cue> {
        match command {
            Command::Undo if self.world.can_undo() => Some(Cue::Undo),
            Command::Redo if self.world.can_redo() => Some(Cue::Redo),
            Command::Undo | Command::Redo => Some(Cue::Refuse),
            _ => None,
        }
    }

    /// Takes in what has come back from the GPU, and asks again.
    fn read(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        let ray = self.ray();
        self.readings.update(&mut self.world, encoder, ray)
    }

    fn ray(&self) -> Option<[Vec3; 2]> {
        let is_free = self.drag.is_none() && (self.hand.is_held() || !self.is_over_interface);
        let offset = self.carried.map_or(Vec2::ZERO, |carried| carried.offset);
        self.pointer.filter(|_| is_free).map(|pixel| self.ray_through(pixel + offset))
    }

    fn ray_through(&self, pixel: Vec2) -> [Vec3; 2] {
        let view = self.view();
        [view.eye, view.ray(pixel / self.size)]
    }

    fn take_aim(&mut self) {
        let coast = self.world.coast();
        // Pat and Water leave the ground's shape alone, so they can follow it in mid-stroke.
        if !self.hand.is_working() || matches!(self.hand.tool, Tool::Pat | Tool::Water) {
            self.lift_m = self.readings.hit.map_or(0.0, |hit| hit.y - coast.height_m(hit.xz()));
        }
        self.pointed =
            self.ray().and_then(|[eye, along]| aim::meet(coast, self.lift_m, eye, along));
        if let Some(point) = self.pointed {
            self.hand.drag(aim::within_reach(point.xz()));
        }
    }

    /// The share of the mould that is filled.
    fn mould_filled(&self) -> f64 {
        self.hand.cast().filled(self.readings.stores.mould.volume_m3)
    }

    fn is_mould_full(&self) -> bool {
        self.mould_filled() >= 1.0
    }
}
