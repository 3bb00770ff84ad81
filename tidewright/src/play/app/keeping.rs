//! Sees that no beach is lost: to a load, to another quality, to quitting, or with the device.

use super::opening::Opening;
use super::{App, Interface, Next, Request};
use crate::Result;
use crate::gpu::Gpu;
use crate::play::Screen;
use crate::play::saves::{Ready, Viewer, Wish};
use crate::save::{Library, Save};

impl App {
    /// Keeps the player's games in a library. Until it has one, they last only as long as it does.
    pub fn keep_games_in(&mut self, library: Library) {
        self.shell.saves.keep_in(library);
    }

    /// Whether a save is being written or read.
    pub fn is_saving(&self) -> bool {
        self.shell.saves.is_busy()
    }

    /// Writes down what must not be lost, and waits until that is done. The answer is to quit,
    /// unless the game could not be saved and the player has yet to be asked.
    pub fn close(&mut self) -> Result<Next> {
        self.shell.save();
        self.autosave()?;
        while self.shell.saves.is_busy() {
            self.gpu.wait()?;
            self.shell.saves.collect(&mut self.shell.notices, true)?;
        }
        let is_lost = self.shell.saves.is_at_risk() && self.screen() != Screen::Discard;
        if is_lost && self.play.is_some() {
            self.hold_back(Ready::Quit);
            return Ok(Next::Frame);
        }
        Ok(Next::Quit)
    }

    /// Begins to save whatever has been built since the last save, for a page that may be closed
    /// and cannot wait. The answer is whether any work is not safe yet.
    pub fn save_work(&mut self) -> Result<bool> {
        self.shell.save();
        let game = if self.shell.is_in_game() { &self.play } else { &self.left };
        let has_lived = game.as_ref().is_some_and(|play| self.shell.saves.has_lived_on(play));
        if game.as_ref().is_some_and(|play| self.shell.saves.has_new_work(play)) {
            self.autosave()?;
        }
        let is_unsafe = self.is_saving() || self.shell.saves.is_at_risk();
        // Glims make up for whatever time is not saved, so nobody is held back for theirs.
        if has_lived && !is_unsafe {
            self.autosave()?;
        }
        Ok(is_unsafe)
    }

    /// Moves the saves on while there are no frames. The answer is whether more is left to do.
    pub fn tend_saves(&mut self) -> Result<bool> {
        self.keep(0.0).map(|_| self.is_saving())
    }

    /// Goes on with another device, from the last save of the game in hand.
    pub fn recover(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) {
        let is_in_game = self.shell.is_in_game();
        let setup = self.play.take().map(|play| play.world.setup()).filter(|_| is_in_game);
        (self.gpu, self.format) = (gpu.with(self.shell.settings.quality), format);
        (self.interface, self.shown, self.left) = (Interface::new(gpu, format), None, None);
        (self.spare, self.coming) = (None, None);
        self.shell.begin(Screen::Menu);
        let save = self.shell.saves.salvage(&mut self.shell.notices).filter(|_| is_in_game);
        let mut news = "The graphics device was lost, and has been started again.".to_owned();
        let saved = save.map(|Save { label, state }| {
            news += " This is the beach as it was last saved.";
            Opening::State(Box::new(state), label.camera())
        });
        self.opening = Some(saved.or(setup.map(Opening::New)).unwrap_or(Opening::Menu));
        self.is_regrid_due = true;
        self.shell.notices.warn(news);
    }

    /// Saves the game in hand, whether it is on screen or was left.
    pub(crate) fn autosave(&mut self) -> Result<()> {
        let game = if self.shell.is_in_game() { &mut self.play } else { &mut self.left };
        game.iter_mut().try_for_each(|play| self.shell.saves.autosave(play))
    }

    /// Carries the beach on screen over to a grid of so many cells.
    pub(super) fn regrid(&mut self, cells: u32) -> Result<()> {
        // Its autosave is pictured with the last frame, so the renderer is taken only afterwards.
        let asked = self.play.iter_mut().try_for_each(|play| self.shell.saves.regrid(play, cells));
        self.put_away();
        asked
    }

    /// Autosaves on time, does what the screens have asked of the saves, and shows what is ready.
    /// The answer is whether to go on.
    pub(super) fn keep(&mut self, seconds: f32) -> Result<bool> {
        let (is_in_game, is_running) = (self.shell.is_in_game(), self.shell.is_running());
        if let Some(play) = self.play.as_mut().filter(|_| is_in_game) {
            self.shell.saves.advance(play, seconds, is_running)?;
        }
        let granted = self.shell.saves.wish.take().map_or(Ok(None), |wish| self.grant(wish))?;
        let collected = self.shell.saves.collect(&mut self.shell.notices, false)?;
        let is_at_risk = self.shell.saves.is_at_risk() && granted.is_none();
        match collected.or(granted) {
            Some(ready @ Ready::Game(..)) if is_at_risk => self.hold_back(ready),
            Some(Ready::Game(save, autosave)) => self.prepare(Opening::Saved(save, autosave)),
            Some(Ready::Regridded(state, camera)) => {
                self.opening = Some(Opening::State(Box::new((*state)?), camera));
            }
            Some(Ready::Replay(mut viewer)) if self.shell.saves.viewer.is_none() => {
                viewer.is_from_game = self.shell.is_in_game();
                self.left = self.put_away().filter(|_| viewer.is_from_game).or(self.left.take());
                self.shell.saves.viewer = Some(*viewer);
                self.prepare(Opening::Replay);
            }
            Some(Ready::Quit) => return Ok(false),
            _ => {}
        }
        Ok(true)
    }

    fn grant(&mut self, wish: Wish) -> Result<Option<Ready>> {
        if matches!(wish, Wish::Load(_) | Wish::Watch(_)) {
            self.autosave()?;
        }
        let (grid, saves) = (self.wanted_grid(), &mut self.shell.saves);
        match (wish, &mut self.play) {
            (Wish::Load(key), _) => saves.load(key, grid),
            (Wish::Delete(key), _) => saves.delete(key),
            (Wish::Watch(Some(key)), _) => saves.watch(key),
            (Wish::Discard, _) => return Ok(saves.held.take()),
            (Wish::Save(name), Some(play)) => saves.save_as(play, &name)?,
            (Wish::Export(format), Some(play)) => saves.export_beach(play, format)?,
            (Wish::Watch(None), Some(play)) => {
                match Viewer::new(play.world.recording(), &play.world.setup(), play.orbit()) {
                    Ok(viewer) => return Ok(Some(Ready::Replay(Box::new(viewer)))),
                    Err(fault) => self.shell.notices.warn(fault.to_string()),
                }
            }
            (Wish::Rewind, Some(play)) => {
                saves.viewer.iter_mut().for_each(|viewer| viewer.camera = play.orbit());
                self.prepare(Opening::Replay);
            }
            (Wish::StopWatching, Some(_)) => {
                if saves.viewer.take().is_some_and(|viewer| viewer.is_from_game) {
                    self.shell.request = Some(Request::Continue);
                } else {
                    self.shell.begin(Screen::Menu);
                    self.shell.open(Screen::Saves);
                    self.prepare(Opening::Menu);
                }
            }
            (_, None) => {}
        }
        Ok(None)
    }

    fn hold_back(&mut self, ready: Ready) {
        self.shell.saves.held = Some(ready);
        self.shell.open(Screen::Discard);
    }
}
