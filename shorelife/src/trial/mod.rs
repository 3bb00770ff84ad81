//! Tries a module on copies of a world, and leaves the world itself alone.

mod difference;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};

use self::difference::Watch;
pub use self::difference::{Change, Difference};
use crate::{Blueprint, Error, Habitat, Name, Snapshot, World};

/// Two forks of a world, one with a module installed, that run for the same time.
///
/// Dropping it cancels it.
pub struct Trial {
    ticks: u64,
    shared: Arc<Shared>,
    /// The work, if no thread has it.
    here: Option<Box<Result<Forks, Error>>>,
}

struct Shared {
    /// Until a thread takes it.
    start: Mutex<Option<Start>>,
    ticks_run: AtomicU64,
    result: Mutex<Option<Result<Difference, Error>>>,
}

/// All that a trial needs, in a form that can go to another thread.
struct Start {
    snapshot: Snapshot,
    habitat: Box<dyn Habitat>,
    modules: Vec<Blueprint>,
    candidate: Blueprint,
    ticks: u64,
}

struct Forks {
    module: Name,
    /// Without the module, and with it.
    watches: [Watch; 2],
    ticks_left: u64,
}

fn take<T>(held: &Mutex<Option<T>>) -> Option<T> {
    held.lock().ok()?.take()
}

impl Start {
    fn fork(self) -> Result<Forks, Error> {
        let restore = || World::restore(&self.snapshot, self.habitat.fork(), &self.modules);
        let [without, mut with] = [restore()?, restore()?];
        let module = self.candidate.id();
        with.install(self.candidate)?;
        let watches = [without, with].map(|world| Watch::new(world, self.ticks));
        Ok(Forks { module, watches, ticks_left: self.ticks })
    }
}

impl Shared {
    /// Runs one tick of each fork, or leaves the result. It returns whether there is more to do.
    fn step(&self, forks: &mut Result<Forks, Error>) -> bool {
        let result = match forks {
            Ok(Forks { watches, ticks_left: left @ 1.., .. }) => {
                watches.iter_mut().for_each(Watch::tick);
                *left -= 1;
                self.ticks_run.fetch_add(1, Ordering::Relaxed);
                return true;
            }
            Ok(Forks { module, watches, .. }) => Ok(Difference::between(*module, watches)),
            Err(error) => Err(error.clone()),
        };
        self.result.lock().into_iter().for_each(|mut held| *held = Some(result.clone()));
        false
    }
}

fn work(shared: &Weak<Shared>) -> Option<()> {
    let mut forks = take(&shared.upgrade()?.start)?.fork();
    while shared.upgrade()?.step(&mut forks) {}
    Some(())
}

impl Trial {
    /// Begins one of so many ticks on a thread of its own, or [in slices](Self::in_slices) if none
    /// can be had. If the world has the module already, it tries the new text against the old.
    pub fn begin(world: &World, module: Blueprint, ticks: u64) -> Self {
        let mut trial = Self::prepare(world, module, ticks);
        let shared = Arc::downgrade(&trial.shared);
        if std::thread::Builder::new().name("trial".into()).spawn(move || work(&shared)).is_err() {
            trial.keep_here();
        }
        trial
    }

    /// Begins one that runs only within [`poll`](Self::poll). Its result is the same.
    pub fn in_slices(world: &World, module: Blueprint, ticks: u64) -> Self {
        let mut trial = Self::prepare(world, module, ticks);
        trial.keep_here();
        trial
    }

    fn prepare(world: &World, candidate: Blueprint, ticks: u64) -> Self {
        let (snapshot, habitat) = (world.snapshot(), world.habitat().fork());
        let start = Start { snapshot, habitat, modules: world.blueprints(), candidate, ticks };
        let (ticks_run, result) = Default::default();
        let shared = Arc::new(Shared { start: Mutex::new(Some(start)), ticks_run, result });
        Self { ticks, shared, here: None }
    }

    fn keep_here(&mut self) {
        self.here = take(&self.shared.start).map(|start| Box::new(start.fork()));
    }

    /// How far it has got, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.shared.ticks_run.load(Ordering::Relaxed) as f32 / self.ticks.max(1) as f32
    }

    /// Gives the result, once, when there is one. The error is the one that installing would give.
    ///
    /// A trial in slices first runs a tick, and then more for as long as `has_time` says so.
    pub fn poll(
        &mut self,
        mut has_time: impl FnMut() -> bool,
    ) -> Option<Result<Difference, Error>> {
        while let Some(forks) = &mut self.here {
            if !self.shared.step(forks) {
                self.here = None;
            } else if !has_time() {
                break;
            }
        }
        take(&self.shared.result)
    }
}

impl std::fmt::Debug for Trial {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.debug_struct("Trial").field("progress", &self.progress()).finish_non_exhaustive()
    }
}
