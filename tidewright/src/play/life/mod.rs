//! The watcher of a Living Shore: a bar beside the tools, a glim's card, and the almanac.

pub mod almanac;
pub mod bar;
mod camera;
pub mod card;
pub mod chronicle;
mod designer;
mod flight;
pub mod help;
mod icons;
pub mod modules;
pub mod naming;
mod pointing;
mod portrait;
mod species;
pub mod tidings;
mod wording;

use shorelife::watcher::{Prank, Wish};
use shorelife::words::GLIM;
use shorelife::{Card, Id};

use self::camera::{Camera, Lead};
pub use self::pointing::name_tag;
use super::Play;
use crate::content::Tool;
use crate::settings::Action;

/// What a watcher can hold in place of a tool.
#[derive(Clone, Copy, PartialEq)]
pub enum Means {
    Eye,
    Treat,
    Prank,
}

/// The state of the watcher's controls.
pub struct Watch {
    means: Option<Means>,
    prank: Prank,
    /// The glim whose card is open.
    chosen: Option<Id>,
    /// Its name, which outlives it.
    chosen_name: String,
    camera: Camera,
    tab: almanac::Tab,
    is_chronicle_brief: bool,
    held_chronicle: Option<chronicle::Held>,
    draft: designer::Draft,
    modules: modules::Panel,
    /// What is in the field of the naming screen.
    name: String,
    /// Why the last wish was refused, until that has been said.
    refusal: Option<String>,
    heard: Option<tidings::Heard>,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            means: Some(Means::Eye),
            prank: Prank::default(),
            chosen: None,
            chosen_name: String::new(),
            camera: Camera::default(),
            tab: almanac::Tab::default(),
            is_chronicle_brief: false,
            held_chronicle: None,
            draft: designer::Draft::default(),
            modules: modules::Panel::default(),
            name: String::new(),
            refusal: None,
            heard: None,
        }
    }
}

impl Play {
    /// The glim whose card is open.
    pub fn chosen(&self) -> Option<Id> {
        self.watch.chosen
    }

    pub(super) fn has_glims(&self) -> bool {
        self.world.life().has_glims()
    }

    /// What is held in place of a tool, if anything is.
    pub(super) fn means(&self) -> Option<Means> {
        self.watch.means.filter(|_| self.has_glims())
    }

    /// Takes up a tool, whose options take the place of any glim's card.
    pub(super) fn take_up(&mut self, tool: Tool) {
        self.hand.take_up(tool);
        self.watch.means = None;
        self.watch.camera.leave(Lead::Director);
        self.choose(None);
    }

    fn take_means(&mut self, means: Means) {
        self.carried = None;
        self.hand.release();
        self.watch.means = Some(means);
        if means == Means::Prank {
            self.choose(None);
        }
    }

    fn shore(&self) -> &shorelife::World {
        self.world.life().shore()
    }

    fn card(&self) -> Option<Card> {
        self.shore().card(self.watch.chosen?)
    }

    fn choose(&mut self, glim: Option<Id>) {
        if std::mem::replace(&mut self.watch.chosen, glim) != glim {
            self.watch.camera.leave(Lead::Chosen);
        }
    }

    /// Opens a glim's card, and follows it.
    fn visit(&mut self, glim: Id) {
        self.choose(Some(glim));
        self.watch.camera.take(Lead::Chosen);
    }

    /// The answer is whether it was granted.
    fn wish(&mut self, wish: Wish) -> bool {
        let refusal = self.world.life_mut().obey(wish.into()).err();
        self.watch.refusal = refusal.as_ref().map(wording::refusal);
        refusal.is_none()
    }

    /// Lets the director show a new shore's tribes, which land out of the usual view.
    pub(super) fn introduce_glims(&mut self) {
        if self.has_glims() {
            self.watch.camera.take(Lead::Director);
        }
    }

    /// Closes the card, as Escape should before it pauses. The answer is whether it was open.
    pub(super) fn dismiss(&mut self) -> bool {
        let was_open = self.watch.chosen.is_some();
        self.choose(None);
        was_open
    }

    /// Does an action if it is the watcher's. The answer is whether it was.
    pub(super) fn act_as_watcher(&mut self, action: Action) -> bool {
        let (means, chosen) = (self.means(), self.watch.chosen);
        match (action, action.tool()) {
            _ if !self.has_glims() => return false,
            (_, Some(tool)) if means.is_some() || chosen.is_some() => self.take_up(tool),
            (Action::CastAgain, _) if means.is_some() => {}
            (Action::Watch, _) if means == Some(Means::Eye) => self.visit_next(),
            (Action::Watch, _) => self.take_means(Means::Eye),
            (Action::Treat, _) if means == Some(Means::Treat) => self.use_means(Means::Treat),
            (Action::Treat, _) => self.take_means(Means::Treat),
            (Action::Prank, _) if means == Some(Means::Prank) && chosen.is_none() => {
                self.watch.prank = super::screens::step(Prank::ALL, self.watch.prank, 1);
            }
            (Action::Prank, _) => self.take_means(Means::Prank),
            (Action::Poke, _) => {
                let glim = chosen.or_else(|| self.glim_under_pointer());
                glim.into_iter().for_each(|glim| _ = self.wish(Wish::Poke { glim }));
            }
            (Action::Follow, _) if chosen.is_some() => self.watch.camera.toggle(Lead::Chosen),
            (Action::Director, _) => self.watch.camera.toggle(Lead::Director),
            _ => return false,
        }
        true
    }

    /// Goes on to the next glim in order of age, or with Shift back.
    fn visit_next(&mut self) {
        let glims = self.shore().context().all(GLIM);
        let steps = if self.is_shifted() { -1 } else { 1 };
        let next = match self.watch.chosen.filter(|chosen| glims.contains(chosen)) {
            Some(chosen) => Some(super::screens::step(glims.iter().copied(), chosen, steps)),
            None => glims.first().copied(),
        };
        next.into_iter().for_each(|glim| self.visit(glim));
    }
}
