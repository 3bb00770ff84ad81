//! The whole program, less its window.

mod backdrop;
mod dropped;
mod keeping;
mod opening;
mod routing;
mod shell;
mod trial;

use std::collections::HashSet;
use std::time::Duration;

use glam::Vec2;

use self::opening::Opening;
pub(super) use self::shell::{Request, Shell};
use self::trial::Trial;
use super::touch::Fingers;
use super::ui::{self, Interface, Manner, Words};
use super::{Play, Screen, Viewport, screens};
use crate::Result;
use crate::gpu::Gpu;
use crate::noise::smoothstep;
use crate::render::{self, HandOn, Relay, Renderer, Start};
use crate::settings::{Progress, Settings, Storage};
use crate::threads::Begun;
use crate::world::Setup;

/// After a stall, nothing that is timed moves on by more than this.
const LONGEST_FRAME_S: f32 = 0.25;
/// A picture that has stopped goes on being refined for so many frames, and longer in photo mode.
const SETTLING_FRAMES: [u32; 2] = [12, 96];

/// How the program was asked to start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Launch {
    /// A game to go straight into, past the menu.
    pub setup: Option<Setup>,
    /// Cells along a side, in place of the preset's.
    pub grid: Option<u32>,
}

/// What the game waits for after a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Another frame, as soon as the display wants one.
    Frame,
    /// Input. Nothing moves until it comes.
    Input,
    /// Nothing: it is over.
    Quit,
}

/// Give it [input](Self::input), and ask it for [frames](Self::frame).
pub struct App {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    grid: Option<u32>,
    shell: Shell,
    interface: Interface,
    /// The beach on screen. There is none while the next is being laid out.
    play: Option<Play>,
    /// A game that was left for the menu.
    left: Option<Play>,
    /// The renderer of the last beach on screen, until the next takes it.
    spare: Option<Renderer>,
    /// The first beach's renderer, while it is being compiled.
    coming: Option<Begun<Result<Renderer>>>,
    opening: Option<Opening>,
    /// Whether the quality has changed since the game's beach was laid out.
    is_regrid_due: bool,
    /// While the quality is Auto.
    trial: Option<Trial>,
    viewport: Viewport,
    pointer: Option<Vec2>,
    fingers: Fingers,
    held: HashSet<winit::keyboard::KeyCode>,
    /// The screen that the last frame showed.
    shown: Option<Screen>,
    manner: Manner,
    /// The frames since anything moved.
    still_frames: u32,
}

impl App {
    /// Starts a game that draws into textures of `format`, which take sRGB-encoded values as they
    /// are. It shows nothing until it is given a [`Viewport`].
    pub fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        storage: impl Storage + 'static,
        launch: Launch,
    ) -> Self {
        let shell = Shell::new(Box::new(storage));
        Self {
            gpu: gpu.with(shell.settings.quality),
            format,
            grid: launch.grid,
            shell,
            interface: Interface::new(gpu, format),
            play: None,
            left: None,
            spare: None,
            coming: None,
            opening: Some(launch.setup.map_or(Opening::Menu, Opening::New)),
            is_regrid_due: false,
            trial: None,
            viewport: Viewport { size: [0; 2], scale: 1.0 },
            pointer: None,
            fingers: Fingers::default(),
            held: HashSet::new(),
            shown: None,
            manner: Manner::default(),
            still_frames: 0,
        }
    }

    /// Opens the speakers. A browser allows it only after a click.
    pub fn start_sound(&mut self) {
        self.shell.sound.start();
    }

    /// Shows the player a warning.
    pub fn warn(&mut self, warning: String) {
        self.shell.notices.warn(warning);
    }

    /// Takes note that the system has taken the window out of the full screen.
    pub fn leave_full_screen(&mut self) {
        self.shell.settings.full_screen = false;
    }

    /// Opens a screen over the present one, as its button would.
    pub fn open(&mut self, screen: Screen) {
        self.shell.open(screen);
    }

    /// The screen that is up.
    pub fn screen(&self) -> Screen {
        self.play.as_ref().map_or(Screen::Opening, |play| self.shell.screen(&play.world))
    }

    /// The beach on screen, unless one is being laid out.
    pub fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    /// The same, for asking it questions.
    pub fn play_mut(&mut self) -> Option<&mut Play> {
        self.play.as_mut()
    }

    /// The player's settings.
    pub fn settings(&self) -> &Settings {
        &self.shell.settings
    }

    pub(crate) fn set_look(&mut self, look: render::Look) {
        self.shell.settings.look = look;
    }

    /// What the player has done so far.
    pub fn progress(&self) -> &Progress {
        &self.shell.progress
    }

    /// All the text that the last frame showed.
    pub fn words(&self) -> Vec<Words> {
        self.interface.words()
    }

    /// The shape that the pointer should have.
    pub fn cursor(&self) -> winit::window::CursorIcon {
        match self.interface.cursor {
            egui::CursorIcon::PointingHand => winit::window::CursorIcon::Pointer,
            egui::CursorIcon::Text => winit::window::CursorIcon::Text,
            _ => winit::window::CursorIcon::Default,
        }
    }

    /// Plays a frame that comes `elapsed` after the last, and submits it. It is drawn into `output`,
    /// if there is one, whose size must be the viewport's [drawn size](Viewport::drawn_size).
    pub fn frame(&mut self, elapsed: Duration, output: Option<&wgpu::TextureView>) -> Result<Next> {
        if self.viewport.size.contains(&0) {
            return Ok(Next::Input);
        }
        // Polling only hands over the answers that are ready.
        _ = self.gpu.device.poll(wgpu::PollType::Poll);
        self.gpu.check()?;
        self.open_if_due(output.is_some())?;
        let seconds = elapsed.as_secs_f32().min(LONGEST_FRAME_S);
        let gestures = self.fingers.advance(seconds);
        self.follow(gestures);
        self.lay_out(seconds);
        if !self.keep(seconds)? || !self.obey()? {
            return Ok(Next::Quit);
        }

        let (gpu, mut relay, mut encoder) =
            (self.gpu.clone(), Relay::default(), self.gpu.encoder());
        let advanced = self.advance(&mut encoder, elapsed, seconds);
        let sun = self.play.as_ref().map(|play| play.world.sun());
        let night = sun.map_or(0.0, |sun| smoothstep(4.0, -8.0, sun.elevation));
        let interface = output.map(|output| self.interface.paint(&gpu, output, night));
        let hand_on = &mut |encoder: &mut _| relay.hand_on(&gpu, encoder);
        let drawn = output.map_or(Ok(()), |output| self.draw(&mut encoder, output, hand_on));
        // What was recorded before an error must run too, or the last autosave would be torn.
        relay.submit(&gpu, encoder, interface);
        self.gpu.check()?;
        drawn.and(advanced)?.into_iter().try_for_each(|cells| self.regrid(cells))?;
        self.suit_quality(output.map(|_| elapsed.as_secs_f32()))?;
        // A slider that is being dragged is not written down at every step.
        if !self.interface.is_dragging() {
            self.shell.save();
        }
        Ok(self.next())
    }

    fn lay_out(&mut self, seconds: f32) {
        let (screen, is_motion_reduced) = (self.screen(), self.shell.settings.reduced_motion);
        self.manner.screen_s += seconds;
        self.manner.is_motion_reduced = is_motion_reduced;
        if self.shell.is_running() && !is_motion_reduced {
            self.manner.time_s = (self.manner.time_s + seconds) % ui::MOTION_PERIOD_S;
        }
        if self.shown.replace(screen) != Some(screen) {
            (self.manner.screen_s, self.still_frames) = (0.0, 0);
            self.play.iter_mut().for_each(|play| screens::enter(screen, play));
        }
        let Self { shell, play, .. } = self;
        shell.has_left_game = self.left.is_some();
        shell.notices.advance(seconds);
        let scale = shell.settings.interface_scale;
        self.interface.lay_out(
            &self.gpu,
            (self.viewport, scale),
            (seconds, self.manner),
            |context| {
                screens::show(context, screen, shell, play.as_mut());
            },
        );
        if let Some(cue) = self.interface.cue {
            self.shell.sound.cue(cue);
        }
    }

    /// The answer is a grid that a replay's beach must now be carried over to.
    fn advance(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        elapsed: Duration,
        seconds: f32,
    ) -> Result<Option<u32>> {
        let (screen, shell) = (self.screen(), &mut self.shell);
        shell.sound.set_volumes(shell.settings.volumes());
        let Some(play) = &mut self.play else { return Ok(None) };
        if play.settings != *shell.settings {
            play.settings = shell.settings.clone();
        }
        play.size = self.viewport.pixels();
        play.is_over_interface = self.pointer.is_some_and(|pixel| self.interface.covers(pixel));
        let covered = ui::SHORE_WIDTH * self.viewport.point_pixels(shell.settings.interface_scale);
        screens::pose(screen, play, covered, self.manner.time_s);
        play.steer(seconds);
        let mut new_grid = None;
        if shell.is_in_game() && shell.is_running() {
            play.attend();
        } else {
            play.attendance.seen_ms = None;
        }
        if screen == Screen::Replay {
            new_grid = shell.saves.play_back(play, encoder, elapsed, &mut shell.sound)?;
        } else if shell.is_running() && play.is_catching_up() {
            play.catch_up(elapsed);
        } else if shell.is_running() {
            play.run(encoder, elapsed, &mut shell.sound)?;
        }
        play.read(encoder)?;
        shell.watch(play).map(|()| new_grid)
    }

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
        hand_on: HandOn,
    ) -> Result<()> {
        let is_marked = matches!(self.screen(), Screen::Beach | Screen::Briefing);
        let Some(play) = &mut self.play else {
            render::begin_pass(encoder, "tidewright.blank", Some(output), None, Start::Clear);
            return Ok(());
        };
        hand_on(encoder);
        play.draw(encoder, (output, self.format), is_marked && !self.shell.is_hidden, hand_on)
    }

    fn next(&mut self) -> Next {
        let is_steered = |play: &Play| !play.steering.is_settled() || !play.held.is_empty();
        let is_moving = self.shell.is_running()
            || self.shell.is_busy()
            || self.interface.is_restless()
            || self.manner.arrived(0.0) < 1.0
            || self.play.as_ref().is_none_or(is_steered);
        self.still_frames = if is_moving { 0 } else { self.still_frames.saturating_add(1) };
        let wanted = SETTLING_FRAMES[usize::from(self.screen() == Screen::Photo)];
        if self.still_frames < wanted { Next::Frame } else { Next::Input }
    }
}
