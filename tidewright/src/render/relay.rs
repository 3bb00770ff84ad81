//! Submits a frame in legs, which other threads make ready while the next is being recorded.
//!
//! wgpu checks and encodes an encoder's passes only when it is finished, which takes longer than
//! recording them.

use std::sync::{Arc, Mutex, PoisonError};

use wgpu::{CommandBuffer, CommandEncoder};

use crate::gpu::Gpu;
use crate::threads;

trait Record: FnOnce() -> CommandEncoder + wgpu::WasmNotSend {}
impl<F: FnOnce() -> CommandEncoder + wgpu::WasmNotSend> Record for F {}

/// A job until some thread has done it, and then its commands.
type Progress = (Option<Box<dyn Record>>, Option<CommandBuffer>);

/// A part of a frame.
pub struct Leg(Arc<Mutex<Progress>>);

impl Leg {
    /// Offers `record`, and the finishing of its encoder, to another thread.
    pub fn begin(record: impl FnOnce() -> CommandEncoder + wgpu::WasmNotSend + 'static) -> Self {
        let progress: Progress = (Some(Box::new(record)), None);
        #[allow(clippy::arc_with_non_send_sync, reason = "only a browser's is not Send")]
        let shared = Arc::new(Mutex::new(progress));
        let offered = Self(shared.clone());
        threads::offer(move || offered.finished(|_| ()));
        Self(shared)
    }

    /// Finishes it here, or waits for the thread that has begun to.
    fn finished<T>(&self, then: impl FnOnce(&mut Option<CommandBuffer>) -> T) -> T {
        let (record, commands) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(record) = record.take() {
            *commands = Some(record().finish());
        }
        then(commands)
    }
}

/// The legs of a frame so far.
#[derive(Default)]
pub struct Relay(Vec<Leg>);

impl Relay {
    /// Takes what has been recorded, and leaves `encoder` empty.
    pub fn hand_on(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder) {
        let recorded = std::mem::replace(encoder, gpu.encoder());
        self.0.push(Leg::begin(move || recorded));
    }

    /// Submits at once every leg in its order, the `rest` of the recording, and a `last` leg.
    pub fn submit(self, gpu: &Gpu, rest: CommandEncoder, last: Option<Leg>) {
        let take = |leg: &Leg| leg.finished(Option::take).expect("a leg's thread has panicked");
        // The other threads begin with the oldest, so this one begins with the newest.
        let mut commands = vec![rest.finish()];
        commands.extend(self.0.iter().rev().map(take));
        commands.reverse();
        commands.extend(last.as_ref().map(take));
        gpu.queue.submit(commands);
    }
}
