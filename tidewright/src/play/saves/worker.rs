//! Does slow jobs away from the frame, one at a time and in their order.

use std::sync::mpsc::{Receiver, Sender, channel};

#[cfg(not(target_arch = "wasm32"))]
type Job<T> = Box<dyn FnOnce() -> T + Send>;

pub struct Worker<T> {
    #[cfg(not(target_arch = "wasm32"))]
    jobs: Sender<Job<T>>,
    /// A browser has no threads, so there a job is done at once.
    #[cfg(target_arch = "wasm32")]
    done: Sender<T>,
    outcomes: Receiver<T>,
    unfinished: usize,
}

#[cfg(not(target_arch = "wasm32"))]
impl<T: Send + 'static> Worker<T> {
    pub fn new() -> Self {
        let ((jobs, queue), (done, outcomes)) = (channel::<Job<T>>(), channel());
        std::thread::spawn(move || queue.into_iter().for_each(|job| _ = done.send(job())));
        Self { jobs, outcomes, unfinished: 0 }
    }

    pub fn run(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.unfinished += usize::from(self.jobs.send(Box::new(job)).is_ok());
    }
}

#[cfg(target_arch = "wasm32")]
impl<T> Worker<T> {
    pub fn new() -> Self {
        let (done, outcomes) = channel();
        Self { done, outcomes, unfinished: 0 }
    }

    pub fn run(&mut self, job: impl FnOnce() -> T) {
        self.unfinished += usize::from(self.done.send(job()).is_ok());
    }
}

impl<T> Worker<T> {
    /// The jobs whose outcomes have not been taken.
    pub fn unfinished(&self) -> usize {
        self.unfinished
    }

    /// The next outcome, if it is there or, when it `waits`, once it is.
    pub fn take(&mut self, waits: bool) -> Option<T> {
        let outcome = match self.unfinished {
            0 => None,
            _ if waits => self.outcomes.recv().ok(),
            _ => self.outcomes.try_recv().ok(),
        };
        outcome.inspect(|_| self.unfinished -= 1)
    }
}
