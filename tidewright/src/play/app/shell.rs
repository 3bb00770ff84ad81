//! What the screens share: the way back through them, the player's records, notices and sound.

use crate::content::story::{PAIL_ENTRY, PRIMER, SPIRE_ENTRY};
use crate::content::{Tool, Verdict};
use crate::play::lesson::LESSON;
use crate::play::saves::{Saves, Viewer, Wish};
use crate::play::screens::{Darkroom, Notices, Pages};
use crate::play::{Play, Screen, advice};
use crate::settings::{Kept, Progress, Settings, Storage};
use crate::sound::{Cue, Sound};
use crate::world::{Phase, Setup};
use crate::{Result, World};

/// The height of a dripped spire that opens its entry.
const SPIRE_M: f32 = 2.0;

/// What a screen may ask that changes the beach on show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Start(Setup),
    /// Goes back to the game that was left for the menu, or else to the newest save.
    Continue,
    Menu,
    Quit,
}

pub struct Shell {
    storage: Box<dyn Storage>,
    pub settings: Kept<Settings>,
    pub progress: Kept<Progress>,
    pub sound: Sound,
    pub notices: Notices,
    pub pages: Pages,
    pub darkroom: Darkroom,
    pub request: Option<Request>,
    pub saves: Saves,
    pub has_left_game: bool,
    /// Whether the interface is hidden, to leave the beach alone.
    pub is_hidden: bool,
    /// From 1 to 0, as the paper that hid the laying out of a beach fades.
    pub curtain: f32,
    /// Whether the verdict on show beat an earlier one, once it has been recorded.
    pub is_new_best: Option<bool>,
    /// The menu, the beach or a replay, then each screen that was opened over it.
    stack: Vec<Screen>,
    /// The objectives that have been met in this ebb, a bit each.
    met: u32,
}

impl Shell {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        let ((settings, first), (progress, second)) =
            (Kept::load(&*storage), Kept::load(&*storage));
        let mut notices = Notices::default();
        first.into_iter().chain(second).for_each(|fault| notices.warn(fault));
        Self {
            storage,
            settings,
            progress,
            sound: Sound::default(),
            notices,
            pages: Pages::default(),
            darkroom: Darkroom::default(),
            request: None,
            saves: Saves::default(),
            has_left_game: false,
            is_hidden: false,
            curtain: 0.0,
            is_new_best: None,
            stack: vec![Screen::Menu],
            met: 0,
        }
    }

    /// The screen that is up over a world.
    pub fn screen(&self, world: &World) -> Screen {
        match (self.top(), world.phase()) {
            (Screen::Beach, Phase::Briefing) => Screen::Briefing,
            (Screen::Beach, Phase::Over) => Screen::Summary,
            (Screen::Beach, _) if world.life().absence().is_some() => Screen::Away,
            (top, _) => top,
        }
    }

    fn top(&self) -> Screen {
        self.stack[self.stack.len() - 1]
    }

    pub fn is_learning(&self) -> bool {
        self.progress.lessons < LESSON.len()
    }

    pub fn is_in_game(&self) -> bool {
        self.stack[0] == Screen::Beach
    }

    pub fn is_at_menu(&self) -> bool {
        self.stack[0] == Screen::Menu
    }

    fn is_filming(&self) -> bool {
        self.saves.viewer.as_ref().is_some_and(Viewer::is_filming)
    }

    /// Whether time passes on the beach.
    pub fn is_running(&self) -> bool {
        match (self.top(), &self.saves.viewer) {
            (Screen::Replay, Some(viewer)) => viewer.is_playing(),
            _ if self.darkroom.is_exposing() => false,
            (top, _) => {
                self.is_at_menu() || matches!(top, Screen::Beach | Screen::Ending | Screen::Almanac)
            }
        }
    }

    /// Whether something needs frames even if the beach is still.
    pub fn is_busy(&self) -> bool {
        self.notices.is_showing() || self.darkroom.is_busy() || self.saves.is_busy()
    }

    /// Closes every screen, and shows the menu or the beach.
    pub fn begin(&mut self, screen: Screen) {
        (self.stack, self.is_hidden) = (vec![screen], false);
    }

    pub fn open(&mut self, screen: Screen) {
        self.is_hidden = false;
        // There is one camera, and a time-lapse has it.
        if screen != Screen::Photo || !self.is_filming() {
            self.stack.push(screen);
        }
    }

    pub fn back(&mut self) {
        self.is_hidden = false;
        self.stack.truncate((self.stack.len() - 1).max(1));
    }

    pub fn escape(&mut self) {
        self.sound.cue(Cue::Back);
        match self.top() {
            _ if self.is_hidden => self.is_hidden = false,
            Screen::Beach => self.open(Screen::Pause),
            Screen::Replay => self.saves.wish = Some(Wish::StopWatching),
            _ => self.back(),
        }
    }

    /// Writes whichever records have changed.
    pub fn save(&mut self) {
        let saved = [self.settings.save(&*self.storage), self.progress.save(&*self.storage)];
        saved
            .into_iter()
            .filter_map(std::result::Result::err)
            .for_each(|fault| self.notices.warn(fault));
    }

    /// Notes what the player has achieved by this frame.
    pub fn watch(&mut self, play: &mut Play) -> Result<()> {
        let renderer = play.renderer.as_mut().filter(|_| !self.is_filming());
        self.darkroom.develop(renderer, &mut self.notices)?;
        if !self.is_in_game() {
            return Ok(());
        }
        if LESSON.get(self.progress.lessons).is_some_and(|step| (step.done)(play) >= 1.0) {
            self.progress.lessons += 1;
            self.sound.cue(Cue::Notice);
        }
        let has_poured =
            [Tool::Pail, Tool::Rampart, Tool::Drip].map(|tool| play.deeds.seconds(tool));
        let is_empty = has_poured != [0.0; 3] && advice::lacks_sand(Tool::Pail, &play.readings);
        let is_tall = play.deeds.spire_m(&play.world) >= SPIRE_M;
        for (entry, is_earned) in [(PAIL_ENTRY, is_empty), (SPIRE_ENTRY, is_tall)] {
            if is_earned && self.progress.open_entry(entry) {
                self.notices.say(format!("A hidden page of the Primer: {}", PRIMER[entry].title));
                self.sound.cue(Cue::Notice);
            }
        }
        self.watch_objectives(play);
        self.is_new_best = match (play.world.verdict(), self.is_new_best) {
            (Some(verdict), None) => Some(self.record(&verdict)),
            (verdict, known) => verdict.and(known),
        };
        Ok(())
    }

    fn watch_objectives(&mut self, Play { world, readings, .. }: &Play) {
        let objectives = world.objectives(readings.tally);
        let met = objectives.iter().fold(0, |bits, objective| bits << 1 | u32::from(objective.met));
        let is_ebb = matches!(world.phase(), Phase::Ebb { .. });
        if is_ebb && met & !self.met != 0 {
            self.sound.cue(Cue::Objective);
        }
        self.met = if is_ebb { self.met | met } else { met };
    }

    fn record(&mut self, &Verdict { number, passed, grade, remembrance, .. }: &Verdict) -> bool {
        // A tide that is failed opens its entry too, for that is when advice is wanted.
        self.progress.open_entry(usize::from(number) - 1);
        if passed {
            self.progress.lessons = LESSON.len();
        }
        passed && self.progress.record(number, grade, remembrance)
    }
}
