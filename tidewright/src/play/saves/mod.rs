//! Keeps the player's games: autosaves, named saves and replays. No frame waits for any of it.

mod card;
mod export;
pub(super) mod screen;
mod viewer;
pub(super) mod viewer_bar;
mod worker;

use std::collections::VecDeque;

pub use self::card::Card;
pub use self::viewer::Viewer;
use self::worker::Worker;
use super::Play;
use super::screens::Notices;
use crate::camera::Orbit;
use crate::export::Format;
use crate::save::{Key, Library, Save};
use crate::world::{Answer, Capture, Setup, State};
use crate::{Error, Result};

/// The seconds of play between autosaves.
const AUTOSAVE_S: f32 = 60.0;
/// A pause is a good time for one too, unless there has just been one.
const PAUSED_AUTOSAVE_S: f32 = 10.0;

/// What a screen may ask.
pub enum Wish {
    Save(String),
    Load(Key),
    Delete(Key),
    /// Replays a save, or else the game in hand.
    Watch(Option<Key>),
    /// Exports the game in hand, in a format or else as a save.
    Export(Option<Format>),
    Rewind,
    StopWatching,
    /// Goes ahead with what is [held back](Saves::held).
    Discard,
}

/// What a job has readied for the program to show.
pub enum Ready {
    /// A saved game, and the autosave that it goes on in, if not a new one.
    Game(Box<Save>, Option<Key>),
    /// The beach that was on screen, on another grid.
    Regridded(Box<Result<State>>, Orbit),
    Replay(Box<Viewer>),
    Quit,
}

enum Outcome {
    Ready(Ready),
    /// A game's bytes, and whether they reached the library.
    Stored {
        game: u32,
        bytes: Vec<u8>,
        is_kept: bool,
    },
    Listed(Vec<Card>),
    News(String),
    Fault(String),
}

trait Job: FnOnce(Option<Capture>) -> Vec<Outcome> + wgpu::WasmNotSend {}
impl<F: FnOnce(Option<Capture>) -> Vec<Outcome> + wgpu::WasmNotSend> Job for F {}

/// A job, and the capture that it waits for.
type Queued = (Option<Answer<Capture>>, Box<dyn Job>);

/// The game in hand, whether it is on screen or was left for the menu.
struct Game {
    number: u32,
    autosave: Key,
    name: String,
    /// Whether a save of that name is this game's, and so is safe to offer to save over.
    owns_name: bool,
    /// The world's deeds and ticks that its autosave holds, if that is known.
    saved: Option<(u64, u64)>,
    is_in_library: bool,
    has_failed: bool,
    unsaved_s: f32,
    /// The last save of it, for when the device is lost.
    latest: Option<Vec<u8>>,
}

pub struct Saves {
    library: Option<Library>,
    /// Newest first.
    pub cards: Vec<Card>,
    pub wish: Option<Wish>,
    /// What would discard work that could not be saved, until the player has answered.
    pub held: Option<Ready>,
    pub viewer: Option<Viewer>,
    page: screen::Page,
    game: Game,
    queue: VecDeque<Queued>,
    worker: Worker<Vec<Outcome>>,
}

impl Game {
    fn new(number: u32, name: String, autosave: Option<Key>) -> Self {
        Self {
            number,
            is_in_library: autosave.is_some(),
            autosave: autosave.unwrap_or_else(Key::new_autosave),
            name,
            owns_name: false,
            saved: None,
            has_failed: false,
            unsaved_s: 0.0,
            latest: None,
        }
    }
}

impl Default for Saves {
    fn default() -> Self {
        Self {
            library: None,
            cards: Vec::new(),
            wish: None,
            held: None,
            viewer: None,
            page: screen::Page::default(),
            game: Game::new(0, String::new(), None),
            queue: VecDeque::new(),
            worker: Worker::new(),
        }
    }
}

fn state_of(capture: Option<Capture>) -> Result<State> {
    capture.expect("the job was queued with a capture").into_state()
}

fn game_on_grid(
    Save { mut label, state }: Save,
    grid: u32,
    autosave: Option<Key>,
) -> Result<Ready> {
    label.grid = grid;
    Ok(Ready::Game(Box::new(Save { label, state: state.on_grid(grid)? }), autosave))
}

fn listing(library: &Library) -> Outcome {
    match library.list() {
        Ok(entries) => Outcome::Listed(entries.into_iter().map(Card::from).collect()),
        Err(cause) => Outcome::Fault(format!("The saves cannot be listed: {cause}")),
    }
}

impl Saves {
    pub fn keep_in(&mut self, library: Library) {
        self.library = Some(library);
        self.with_library(|library| vec![listing(library)]);
    }

    pub fn has_library(&self) -> bool {
        self.library.is_some()
    }

    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty() || self.worker.unfinished() > 0
    }

    /// Whether the game in hand would be lost if it were put down.
    pub fn is_at_risk(&self) -> bool {
        self.game.has_failed
    }

    /// Whether anything has been built in the game in hand since it was last captured.
    pub fn has_new_work(&self, play: &Play) -> bool {
        self.game.saved.is_none_or(|(deeds, _)| deeds != play.world.deeds())
    }

    /// Whether its glims have lived for long enough since then to be worth another save.
    pub fn has_lived_on(&self, play: &Play) -> bool {
        play.world.life().has_glims() && self.game.unsaved_s >= PAUSED_AUTOSAVE_S
    }

    /// The newest save that can be read.
    pub fn newest(&self) -> Option<&Card> {
        self.cards.first().filter(|card| card.is_readable)
    }

    /// Takes a new game in hand.
    pub fn begin(&mut self, setup: &Setup) {
        self.game = Game::new(self.game.number + 1, card::place(setup), None);
    }

    /// Takes a saved one in hand.
    pub fn resume(&mut self, save: Save, autosave: Option<Key>) {
        let (game, saved) = (self.game.number + 1, Some((0, save.label.ticks)));
        let owns_name = autosave.is_none();
        self.game = Game { saved, owns_name, ..Game::new(game, save.label.name.clone(), autosave) };
        self.queue(None, move |_| {
            vec![Outcome::Stored { game, bytes: save.to_bytes(), is_kept: true }]
        });
    }

    /// Autosaves if it is time to.
    pub fn advance(&mut self, play: &mut Play, seconds: f32, is_running: bool) -> Result<()> {
        self.game.unsaved_s += seconds;
        let is_due = self.game.unsaved_s >= if is_running { AUTOSAVE_S } else { PAUSED_AUTOSAVE_S };
        let is_futile = self.game.has_failed && !is_running;
        if is_due && !is_futile && !self.is_busy() { self.autosave(play) } else { Ok(()) }
    }

    /// Saves the game in hand, if it has changed. Merely looking at a beach does not begin an
    /// autosave, which would push another game's out, unless glims live there.
    pub fn autosave(&mut self, play: &mut Play) -> Result<()> {
        let (game, now) = (&mut self.game, (play.world.deeds(), play.world.ticks()));
        game.unsaved_s = 0.0;
        game.is_in_library |= now.0 > 0 || play.world.life().has_glims();
        if game.is_in_library && (game.saved.replace(now) != Some(now) || game.has_failed) {
            let key = game.autosave.clone();
            self.store(play, key)?;
        }
        Ok(())
    }

    pub fn save_as(&mut self, play: &mut Play, name: &str) -> Result<()> {
        (self.game.name, self.game.owns_name) = (crate::save::tidy_name(name), true);
        self.store(play, Key::named(name))
    }

    fn store(&mut self, play: &mut Play, key: Key) -> Result<()> {
        let (library, camera) = (self.library.clone(), play.orbit());
        let (game, name) = (self.game.number, self.game.name.clone());
        // It is asked for first, so it is back by the time that the capture is.
        let picture = play.submit(|play, encoder| play.renderer.as_ref()?.last_picture(encoder));
        self.queue(Some(play.capture()?), move |capture| {
            let label = |state| match picture.and_then(|picture| picture.picture().ok()) {
                Some(picture) => Save::pictured(&name, state, &camera, &picture),
                None => Save::new(&name, state, &camera),
            };
            let bytes = state_of(capture).map(|state| label(state).to_bytes());
            let bytes = match bytes {
                Ok(bytes) => bytes,
                Err(cause) => return vec![Outcome::Fault(format!("Not saved: {cause}"))],
            };
            let stored = library.as_ref().map_or(Ok(()), |library| library.store(&key, &bytes));
            let mut outcomes = vec![Outcome::Stored { game, bytes, is_kept: stored.is_ok() }];
            outcomes.extend(match stored {
                Ok(()) => (!key.is_autosave()).then(|| Outcome::News(format!("Saved “{name}”"))),
                Err(cause) => Some(Outcome::Fault(format!("Not saved: {cause}"))),
            });
            outcomes.extend(library.as_ref().map(listing));
            outcomes
        });
        Ok(())
    }

    /// Reads a save, for a `grid` of so many cells.
    pub fn load(&mut self, key: Key, grid: u32) {
        self.read(key.clone(), move |save| {
            // An autosave is never written over with a resampled copy of itself.
            let autosave = Some(key).filter(|key| key.is_autosave() && save.label.grid == grid);
            game_on_grid(save, grid, autosave)
        });
    }

    /// The same, for a save from outside the library.
    pub fn take_in(&mut self, save: Save, grid: u32) {
        self.queue(None, move |_| {
            let ready = game_on_grid(save, grid, None);
            vec![ready.map_or_else(|cause| Outcome::Fault(cause.to_string()), Outcome::Ready)]
        });
    }

    pub fn watch(&mut self, key: Key) {
        self.read(key, |save| {
            let viewer =
                Viewer::new(save.state.recording(), &save.label.setup, save.label.camera());
            Ok(Ready::Replay(Box::new(viewer?)))
        });
    }

    fn read(&mut self, key: Key, ready: impl FnOnce(Save) -> Result<Ready> + Send + 'static) {
        self.with_library(move |library| {
            let read = library.load(&key).map_err(Error::from);
            match read.and_then(|(save, fault)| Ok((ready(save)?, fault))) {
                Ok((ready, None)) => vec![Outcome::Ready(ready)],
                Ok((ready, Some(fault))) => vec![
                    Outcome::Fault(format!("This is the save before the last, because {fault}.")),
                    Outcome::Ready(ready),
                ],
                Err(cause) => vec![Outcome::Fault(cause.to_string())],
            }
        });
    }

    pub fn delete(&mut self, key: Key) {
        if key == self.game.autosave {
            // The game in hand is saved again before it is put down.
            self.game.saved = None;
        }
        self.with_library(move |library| {
            let fault = library.delete(&key).err().map(|cause| Outcome::Fault(cause.to_string()));
            fault.into_iter().chain([listing(library)]).collect()
        });
    }

    /// Carries a beach over to a `grid` of so many cells.
    pub fn regrid(&mut self, play: &mut Play, grid: u32) -> Result<()> {
        if self.viewer.is_none() {
            // What it was on its own grid keeps its autosave.
            self.autosave(play)?;
            (self.game.autosave, self.game.saved) = (Key::new_autosave(), None);
        }
        let camera = play.orbit();
        self.queue(Some(play.capture()?), move |capture| {
            let state = state_of(capture).and_then(|state| state.on_grid(grid));
            vec![Outcome::Ready(Ready::Regridded(Box::new(state), camera))]
        });
        Ok(())
    }

    /// Gives up on all that a lost device held. The answer is the last save of the game in hand.
    pub fn salvage(&mut self, notices: &mut Notices) -> Option<Save> {
        (self.viewer, self.held) = (None, None);
        self.queue.retain(|(capture, _)| capture.is_none());
        while self.is_busy() {
            _ = self.collect(notices, true);
        }
        let save = Save::read_from(self.game.latest.as_deref()?).ok()?;
        self.game.saved = Some((0, save.label.ticks));
        Some(save)
    }

    /// Passes on the jobs that can begin, and takes in those that have ended. If it `waits`, that
    /// is all that have begun.
    pub fn collect(&mut self, notices: &mut Notices, waits: bool) -> Result<Option<Ready>> {
        while let Some((asked, _)) = self.queue.front_mut() {
            let capture = asked.as_mut().map(Answer::try_take).transpose()?;
            let is_ready = !matches!(capture, Some(None));
            let Some((_, job)) = self.queue.pop_front_if(|_| is_ready) else { break };
            self.worker.run(move || job(capture.flatten()));
        }
        let mut last_ready = None;
        for outcome in std::iter::from_fn(|| self.worker.take(waits)).flatten() {
            match outcome {
                Outcome::Ready(ready) => last_ready = Some(ready),
                Outcome::Stored { game, bytes, is_kept } if game == self.game.number => {
                    (self.game.latest, self.game.has_failed) = (Some(bytes), !is_kept);
                }
                Outcome::Stored { .. } => {}
                Outcome::Listed(cards) => self.cards = cards,
                Outcome::News(news) => notices.say(news),
                Outcome::Fault(fault) => notices.warn(fault),
            }
        }
        Ok(last_ready)
    }

    fn queue(&mut self, capture: Option<Answer<Capture>>, job: impl Job + 'static) {
        self.queue.push_back((capture, Box::new(job)));
    }

    fn with_library(&mut self, job: impl FnOnce(&Library) -> Vec<Outcome> + Send + 'static) {
        if let Some(library) = self.library.clone() {
            self.queue(None, move |_| job(&library));
        }
    }
}

impl Play {
    /// Asks in a submission of its own, so that the answer outlives this `Play`.
    fn submit<T>(&mut self, ask: impl FnOnce(&mut Self, &mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.gpu.encoder();
        let answer = ask(self, &mut encoder);
        self.gpu.queue.submit([encoder.finish()]);
        answer
    }

    fn capture(&mut self) -> Result<Answer<Capture>> {
        self.submit(|play, encoder| play.world.capture(encoder))
    }
}
