//! The watcher's modules, in a small world whose events a test can stage.

mod deeds;
mod records;
mod tides;

use serde::{Deserialize, Serialize};
use shorelife::glam::Vec2;
use shorelife::watcher::Wish;
use shorelife::words::GLIM;
use shorelife::*;

/// A module that the watcher's know nothing of.
#[derive(Default, Serialize, Deserialize)]
struct Stage;

#[derive(Serialize, Deserialize)]
enum Cue {
    Tell(Box<Event>),
    /// Sets a stat of every glim.
    Set(Name, f32),
    SetWorld(Name, f32),
    Kill(Id, Option<Id>),
}

impl Module for Stage {
    fn info() -> Info {
        Info::new(name!("stage"), &[], "Does as a test says.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.command(name!("cue"), |_, context, cue| {
            match cue {
                Cue::Tell(event) => context.emit(*event),
                Cue::Set(stat, to) => {
                    context.all(GLIM).iter().for_each(|&id| context.set(id, stat, to))
                }
                Cue::SetWorld(stat, to) => context.set_world(stat, to),
                Cue::Kill(id, killer) => context.kill(id, name!("fate"), killer),
            }
            Ok(())
        });
    }
}

struct Shore(World);

impl Shore {
    fn with(mut modules: Vec<Blueprint>) -> Self {
        modules.push(Blueprint::of::<Stage>());
        let mut world = World::new(3, Box::new(Island::sized(3, 96).unwrap()), &modules).unwrap();
        world.run(2);
        Self(world)
    }

    /// With glims, and nothing that hunts them.
    fn new() -> Self {
        let mut modules = standard_modules();
        modules.retain(|module| !["wildlife", "sharks"].contains(&module.id().as_str()));
        Self::with(modules)
    }

    fn cue(&mut self, cue: Cue) {
        self.0.command(&Command::new(name!("cue"), cue)).unwrap();
    }

    fn tell(&mut self, event: Event) {
        self.cue(Cue::Tell(event.into()));
    }

    /// Holds that a wish which is refused changes nothing.
    #[track_caller]
    fn wish(&mut self, wish: Wish) -> Result<(), Refusal> {
        let before = self.0.hash();
        match self.0.command(&wish.into()) {
            Ok(()) => Ok(()),
            Err(Error::Refused(refusal)) if self.0.hash() == before => Err(refusal),
            Err(error) => panic!("`{error}` is no refusal, or changed the world"),
        }
    }

    fn wait(&mut self, seconds: f32) {
        self.0.run(ticks(seconds));
    }

    fn of<M: Module>(&self) -> &M {
        self.0.module().unwrap()
    }

    fn glim(&self, index: usize) -> Id {
        self.0.context().all(GLIM)[index]
    }

    fn card(&self, id: Id) -> Card {
        self.0.card(id).unwrap()
    }

    fn at(&self, id: Id) -> Vec2 {
        self.card(id).body.at
    }
}
