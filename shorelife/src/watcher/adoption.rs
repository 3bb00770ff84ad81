//! Glims that a watcher has named, and the news of them.

use serde::{Deserialize, Serialize};

use super::Whom;
use super::chronicle::sentence;
use super::limits::{Cooldown, living_glim, tidy_name, too_many};
use super::shared_tide::fill;
use crate::{
    Context, Event, Id, Info, Look, Modifier, Module, Name, Outcome, Refusal, Registrar, Stat, name,
};

/// The mark of an adopted glim, and the event.
pub const ADOPTED: Name = name!("adopted");

const MOST_NOTICES: usize = 30;
const POINTS: u32 = 15;

/// Up to three glims, with notices of all that is told of them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Adoption {
    pets: Vec<Pet>,
    notices: Vec<Notice>,
    /// Until an adoption fills the Shared Tide again.
    wait: Cooldown,
}

/// An adopted glim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pet {
    /// Which.
    pub glim: Id,
    /// The watcher's name for it.
    pub name: String,
}

/// Something in a [`Pet`]'s life.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    /// One more than the last's.
    pub number: u64,
    /// When.
    pub tick: u64,
    /// Whose.
    pub glim: Id,
    /// What.
    pub text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Naming {
    glim: Id,
    name: String,
}

impl Module for Adoption {
    fn info() -> Info {
        Info::new(name!("adoption"), &[], "A watcher names up to three glims, and hears of them.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.setting(Cooldown::setting("adoptions that fill the tide", [0.0, 10.0, 600.0]));
        to.stat(Stat::mark(ADOPTED));
        to.command(name!("adopt"), Self::adopt);
        to.command(name!("release"), Self::release);
        to.on_news(Self::note);
        to.system(1, Self::keep_up);
    }
}

impl Adoption {
    /// The most at a time.
    pub const MOST: usize = 3;

    /// Those that are adopted, the first first.
    pub fn pets(&self) -> &[Pet] {
        &self.pets
    }

    /// The last thirty notices, oldest first.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Whether a glim is adopted.
    pub fn has(&self, glim: Id) -> bool {
        self.pets.iter().any(|pet| pet.glim == glim)
    }

    fn adopt(
        &mut self,
        context: &mut Context,
        Naming { glim, name }: Naming,
    ) -> Result<(), Refusal> {
        living_glim(context, glim)?;
        let (name, was) = (tidy_name(&name)?, context.name(glim));
        if let Some(pet) = self.pets.iter_mut().find(|pet| pet.glim == glim) {
            pet.name.clone_from(&name);
        } else if self.pets.len() >= Self::MOST {
            return Err(too_many("adopted glims", self.pets.len() + 1, Self::MOST));
        } else {
            let renamed = if name == was { String::new() } else { format!(", and named {name}") };
            let text = format!("{was} is adopted{renamed}.");
            context.emit(Event::about(ADOPTED, glim).told(0.5, text));
            self.pets.push(Pet { glim, name: name.clone() });
            mark(context, glim, 1.0);
            if self.wait.begin(context).is_ok() {
                fill(context, POINTS);
            }
        }
        context.get_mut::<Look>(glim).into_iter().for_each(|look| look.name.clone_from(&name));
        Ok(())
    }

    fn release(&mut self, context: &mut Context, Whom { glim }: Whom) -> Result<(), Refusal> {
        if !self.has(glim) {
            return Err(Refusal::Invalid("that glim is not adopted".into()));
        }
        self.pets.retain(|pet| pet.glim != glim);
        mark(context, glim, 0.0);
        Ok(())
    }

    fn note(&mut self, _: &mut Context, event: &Event) -> Outcome {
        let mut concerned = [event.subject, event.other, event.third].into_iter().flatten();
        if let Some(glim) = concerned.find(|&id| self.has(id)) {
            let number = self.notices.last().map_or(1, |last| last.number + 1);
            self.notices.push(Notice { number, tick: event.tick, glim, text: sentence(event) });
            self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES));
        }
        Ok(())
    }

    /// Frees the places of the dead, and marks the living again if the module has been off.
    fn keep_up(&mut self, context: &mut Context) -> Outcome {
        self.pets.retain(|pet| context.is_alive(pet.glim));
        for &Pet { glim, .. } in &self.pets {
            if context.stat(glim, ADOPTED) == 0.0 {
                mark(context, glim, 1.0);
            }
        }
        Ok(())
    }
}

fn mark(context: &mut Context, glim: Id, value: f32) {
    context.modify(glim, Modifier::add(ADOPTED, ADOPTED, value));
}
