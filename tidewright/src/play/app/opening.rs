//! Changes the beach that is on screen, and how finely it is made.

use super::trial::{Finding, Trial};
use super::{App, Next, Request, backdrop};
use crate::camera::Orbit;
use crate::content::{Mode, Pace};
use crate::gpu::Preset;
use crate::play::saves::Wish;
use crate::play::{Play, Screen};
use crate::save::{Key, Save};
use crate::threads::{Begun, at_once};
use crate::world::{Phase, Setup, State, beach_grid};
use crate::{Command, Error, Renderer, Result, World};

/// A beach that is about to be shown.
pub enum Opening {
    /// The one behind the menu.
    Menu,
    New(Setup),
    /// A saved game, and the autosave that it goes on in, if not a new one.
    Saved(Box<Save>, Option<Key>),
    /// The game or the replay that was on screen, on another grid or device.
    State(Box<State>, Orbit),
    /// The start of the replay that is being watched.
    Replay,
}

impl App {
    /// Begins a new game, as its page's button would.
    pub(crate) fn start(&mut self, setup: Setup) {
        self.shell.request = Some(Request::Start(setup));
    }

    /// Takes the beach off the screen, and keeps its renderer for the next.
    pub(super) fn put_away(&mut self) -> Option<Play> {
        let mut play = self.play.take()?;
        self.spare = play.renderer.take();
        play.attendance.seen_ms = Some(crate::save::now_ms());
        Some(play)
    }

    /// Puts the present beach away. The next is laid out once a frame has said so.
    pub(super) fn prepare(&mut self, opening: Opening) {
        self.put_away();
        if matches!(opening, Opening::New(_) | Opening::Saved(..)) {
            (self.left, self.shell.saves.viewer) = (None, None);
        } else if matches!(opening, Opening::Menu) && !self.shell.is_in_game() {
            // The menu's pages stay open while its beach is laid out again.
            self.opening = Some(opening);
            return;
        }
        self.shell.begin(Screen::Menu);
        self.opening = Some(opening);
    }

    pub(super) fn open_if_due(&mut self, is_drawn: bool) -> Result<()> {
        if is_drawn && self.shown.is_none() {
            self.begin_compiling();
        }
        let Some(opening) = self.opening.take_if(|_| self.shown == Some(Screen::Opening)) else {
            return Ok(());
        };
        if !matches!(opening, Opening::Menu) {
            let is_replay = self.shell.saves.viewer.is_some();
            self.shell.begin(if is_replay { Screen::Replay } else { Screen::Beach });
        }
        let is_from_file = matches!(opening, Opening::Saved(..) | Opening::Replay);
        let opened = self.lay_out_beach(opening, is_drawn);
        // A preset that the GPU cannot hold must not stop the next launch too.
        if let (Err(Error::Gpu(_)), Some(lower)) = (&opened, self.gpu.preset().lower()) {
            self.shell.settings.quality = lower;
            self.shell.save();
        }
        match opened {
            Err(fault) if is_from_file && self.gpu.check().is_ok() => {
                self.shell.notices.warn(format!("That beach cannot be laid out: {fault}"));
                self.shell.saves.viewer = None;
                self.shell.begin(Screen::Menu);
                self.prepare(Opening::Menu);
            }
            opened => self.show(opened?)?,
        }
        Ok(())
    }

    /// Gives the beach's shaders a head start on the interface's, which the first frame waits for.
    fn begin_compiling(&mut self) {
        let (gpu, cells, format) = (self.gpu.clone(), self.wanted_grid(), self.format);
        self.coming = Begun::new(move || {
            let grid = beach_grid(cells)?;
            at_once! {
                let renderer = Renderer::blank(&gpu, grid, format);
                let _flight = gpu.flight();
                let _toys = gpu.toy_kernel();
            }
            renderer
        });
    }

    fn lay_out_beach(&mut self, opening: Opening, is_drawn: bool) -> Result<Play> {
        let (setup, first, orbit) = match opening {
            Opening::Saved(save, autosave) => {
                let (world, camera) = (World::restore(&self.gpu, &save.state), save.label.camera());
                let seen_ms = Some(save.label.saved_ms);
                self.shell.saves.resume(*save, autosave);
                let mut play = self.take_up(world?, camera);
                play.attendance.seen_ms = seen_ms;
                return Ok(play);
            }
            Opening::State(state, camera) => {
                return Ok(self.take_up(World::restore(&self.gpu, &state)?, camera));
            }
            Opening::Replay => {
                let viewer = self.shell.saves.viewer.as_mut().expect("a replay has its viewer");
                let (world, camera) = (viewer.rewind(&self.gpu)?, viewer.camera);
                return Ok(self.take_up(world, camera));
            }
            Opening::Menu => (backdrop::setup(), backdrop::castle(), backdrop::ORBIT),
            Opening::New(setup) if setup.mode == Mode::Novena => {
                (setup, Vec::new(), Orbit::default())
            }
            Opening::New(setup) => {
                (setup, vec![vec![Command::Pace(Pace::Steady)]], Orbit::default())
            }
        };
        if self.shell.is_in_game() {
            self.shell.saves.begin(&setup);
        }
        let (gpu, cells, format) = (&self.gpu, self.wanted_grid(), self.format);
        let grid = beach_grid(cells)?;
        let (spare, coming) = (self.spare.take_if(|_| is_drawn), self.coming.take());
        let renderer = || {
            let kept = coming.map(Begun::wait).transpose()?.or(spare);
            let suitable = kept.filter(|kept| kept.suits(gpu, grid));
            suitable.map_or_else(|| Renderer::blank(gpu, grid, format), Ok)
        };
        at_once! {
            let world = World::new(gpu, setup, cells);
            let renderer = is_drawn.then(renderer);
        }
        let mut play = self.take_up(world?, orbit);
        play.renderer = renderer.transpose()?;
        play.raise_surf(first)?;
        play.introduce_glims();
        Ok(play)
    }

    fn take_up(&self, world: World, camera: Orbit) -> Play {
        let mut play = Play::new(&self.gpu, world);
        play.set_orbit(camera);
        play
    }

    pub(super) fn wanted_grid(&self) -> u32 {
        self.grid.unwrap_or(self.gpu.quality().grid)
    }

    fn show(&mut self, mut play: Play) -> Result<()> {
        let grid = play.world.field().grid();
        if let Some(coming) = self.coming.take() {
            self.spare = Some(coming.wait()?);
        }
        if let Some(mut spare) = self.spare.take().filter(|spare| spare.suits(&play.gpu, grid)) {
            spare.turn_to(&play.world)?;
            play.renderer = Some(spare);
        }
        // A clock that is already running waits until the player is ready.
        let is_timed =
            matches!(play.world.phase(), Phase::Ebb { left: Some(_) } | Phase::Flood { .. });
        if is_timed && self.shell.is_in_game() {
            self.shell.open(Screen::Pause);
        }
        if self.shell.is_in_game() {
            play.world.prepare_captures();
            play.attend();
        }
        (play.pointer, play.size) = (self.pointer, self.viewport.pixels());
        self.play = Some(play);
        self.shell.curtain = 1.0;
        Ok(())
    }

    /// Does what the screens have asked. The answer is whether to go on.
    pub(super) fn obey(&mut self) -> Result<bool> {
        if self.shell.request.is_some() {
            self.autosave()?;
        }
        match self.shell.request.take() {
            Some(Request::Start(setup)) => self.prepare(Opening::New(setup)),
            Some(Request::Continue) => {
                if let Some(play) = self.left.take() {
                    self.shell.begin(Screen::Beach);
                    self.put_away();
                    self.show(play)?;
                } else if let Some(card) = self.shell.saves.newest() {
                    self.shell.saves.wish = Some(Wish::Load(card.key.clone()));
                }
            }
            Some(Request::Menu) => {
                self.left = self.put_away();
                self.prepare(Opening::Menu);
            }
            Some(Request::Quit) => return Ok(self.close()? != Next::Quit),
            None => {}
        }
        Ok(true)
    }

    /// Follows the quality setting. While that is Auto, it times the frames that are drawn.
    pub(super) fn suit_quality(&mut self, drawn_s: Option<f32>) -> Result<()> {
        let mut wanted = self.shell.settings.quality;
        if let (Preset::Auto, Some(trial)) = (wanted, &mut self.trial) {
            let is_fair = self.play.is_some() && self.grid.is_none() && self.shell.is_at_menu();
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
        // Not while the settings are open: each preset that was tried would blur the castle.
        if self.shell.is_in_game() && self.shell.is_running() && self.is_regrid_due {
            let grid = self.play.as_ref().map(|play| play.world.field().grid().size().x);
            self.is_regrid_due = grid.is_none();
            if grid != Some(self.wanted_grid()) {
                self.regrid(self.wanted_grid())?;
            }
        }
        let Some(play) = self.play.as_mut().filter(|play| play.gpu.preset() != self.gpu.preset())
        else {
            return Ok(());
        };
        if !self.shell.is_at_menu() {
            (play.gpu, play.renderer) = (self.gpu.clone(), None);
            self.is_regrid_due = true;
        } else {
            self.prepare(Opening::Menu);
        }
        Ok(())
    }
}
