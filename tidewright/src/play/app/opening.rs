//! Changes the beach that is on screen, and how finely it is made.

use super::trial::{Finding, Trial};
use super::{App, Request, backdrop};
use crate::camera::Orbit;
use crate::content::{Mode, Pace};
use crate::gpu::Preset;
use crate::play::{Play, Screen};
use crate::world::Setup;
use crate::{Command, Error, Result, World};

/// A beach that is about to be shown.
pub enum Opening {
    /// The one behind the menu.
    Menu,
    New(Setup),
    World(Box<World>),
}

impl App {
    /// Puts the present beach away. The next is laid out once a frame has said so.
    pub(super) fn prepare(&mut self, opening: Opening) {
        if !matches!(opening, Opening::Menu) {
            self.left = None;
        } else if !self.shell.is_in_game() {
            // The menu's pages stay open while its beach is laid out again.
            (self.play, self.opening) = (None, Some(opening));
            return;
        }
        self.shell.begin(Screen::Menu);
        (self.play, self.opening) = (None, Some(opening));
    }

    pub(super) fn open_if_due(&mut self, is_drawn: bool) -> Result<()> {
        let Some(opening) = self.opening.take_if(|_| self.shown == Some(Screen::Opening)) else {
            return Ok(());
        };
        if !matches!(opening, Opening::Menu) {
            self.shell.begin(Screen::Beach);
        }
        let opened = self.lay_out_beach(opening, is_drawn);
        // A preset that the GPU cannot hold must not stop the next launch too.
        if let (Err(Error::Gpu(_)), Some(lower)) = (&opened, self.gpu.preset().lower()) {
            self.shell.settings.quality = lower;
            self.shell.save();
        }
        self.show(opened?);
        Ok(())
    }

    fn lay_out_beach(&self, opening: Opening, is_drawn: bool) -> Result<Play> {
        let (setup, first, orbit) = match opening {
            Opening::World(world) => return Ok(Play::new(&self.gpu, *world)),
            Opening::Menu => (backdrop::setup(), backdrop::castle(), backdrop::ORBIT),
            Opening::New(setup) if setup.mode == Mode::Novena => {
                (setup, Vec::new(), Orbit::default())
            }
            Opening::New(setup) => {
                (setup, vec![vec![Command::Pace(Pace::Steady)]], Orbit::default())
            }
        };
        let grid = self.grid.unwrap_or(self.gpu.quality().grid);
        let mut play = Play::new(&self.gpu, World::new(&self.gpu, setup, grid)?);
        play.set_orbit(orbit);
        play.raise_surf(first, is_drawn.then_some(self.format))?;
        Ok(play)
    }

    fn show(&mut self, mut play: Play) {
        (play.pointer, play.size) = (self.pointer, self.viewport.pixels());
        self.play = Some(play);
        self.shell.curtain = 1.0;
    }

    /// Does what the screens have asked. The answer is whether to go on.
    pub(super) fn obey(&mut self) -> Result<bool> {
        match self.shell.request.take() {
            Some(Request::Start(setup)) => self.prepare(Opening::New(setup)),
            Some(Request::Continue) => {
                if let Some(play) = self.left.take() {
                    self.shell.begin(Screen::Beach);
                    self.show(play);
                }
            }
            Some(Request::Menu) => {
                self.left = self.play.take();
                self.prepare(Opening::Menu);
            }
            Some(Request::Quit) => return Ok(false),
            None => {}
        }
        Ok(true)
    }

    /// Follows the quality setting. While that is Auto, it times the frames that are drawn.
    pub(super) fn suit_quality(&mut self, drawn_s: Option<f32>) -> Result<()> {
        let mut wanted = self.shell.settings.quality;
        if let (Preset::Auto, Some(trial)) = (wanted, &mut self.trial) {
            let is_fair = self.play.is_some() && self.grid.is_none() && !self.shell.is_in_game();
            let timed = drawn_s.filter(|_| is_fair);
            wanted = match timed.and_then(|seconds| trial.frame(self.gpu.preset(), seconds)) {
                Some(Finding::Try(preset)) => preset,
                Some(Finding::Keep(preset)) => {
                    self.shell.settings.quality = preset;
                    preset
                }
                None => self.gpu.preset(),
            };
        } else {
            self.trial = (wanted == Preset::Auto).then(Trial::default);
        }
        self.gpu = self.gpu.with(wanted);
        let Some(play) = self.play.as_mut().filter(|play| play.gpu.preset() != self.gpu.preset())
        else {
            return Ok(());
        };
        if self.shell.is_in_game() {
            (play.gpu, play.renderer) = (self.gpu.clone(), None);
        } else {
            self.prepare(Opening::Menu);
        }
        Ok(())
    }
}
