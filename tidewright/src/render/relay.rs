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
    /// Offers `record`, and the finishing of its encoder, to another thread, unless the machine is
    /// modest: a software adapter needs every core itself.
    pub fn begin(
        gpu: &Gpu,
        record: impl FnOnce() -> CommandEncoder + wgpu::WasmNotSend + 'static,
    ) -> Self {
        let progress: Progress = (Some(Box::new(record)), None);
        #[allow(clippy::arc_with_non_send_sync, reason = "only a browser's is not Send")]
        let shared = Arc::new(Mutex::new(progress));
        if !gpu.quality().is_modest {
            let offered = Self(shared.clone());
            threads::offer(move || offered.finished(|_| ()));
        }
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
        self.0.push(Leg::begin(gpu, move || recorded));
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

#[cfg(test)]
mod tests {
    use sandfield::gpu::{STORAGE_USAGE, buffer, buffer_of};

    use super::*;
    use crate::gpu::Preset;

    #[test]
    fn legs_run_in_their_order_whichever_thread_finishes_them() {
        let first = Gpu::headless().unwrap();
        for gpu in [Preset::Low, Preset::Medium].map(|preset| first.with(preset)) {
            // Each leg passes a word one place on, so it arrives only if none is early.
            let start = buffer_of(&gpu.device, "start", &[7_u32], STORAGE_USAGE);
            let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
            let end = buffer(&gpu.device, "end", 4, usage);
            let mut places = vec![start];
            places.extend((0..8).map(|_| buffer(&gpu.device, "place", 4, STORAGE_USAGE)));
            let mut last = gpu.encoder();
            last.copy_buffer_to_buffer(&places[8], 0, &end, 0, 4);
            last.map_buffer_on_submit(&end, wgpu::MapMode::Read, .., Result::unwrap);
            let last = Leg::begin(&gpu, move || last);
            let (mut relay, mut encoder) = (Relay::default(), gpu.encoder());
            for pair in places.windows(2) {
                relay.hand_on(&gpu, &mut encoder);
                encoder.copy_buffer_to_buffer(&pair[0], 0, &pair[1], 0, 4);
            }
            relay.submit(&gpu, encoder, Some(last));
            gpu.wait().unwrap();
            assert_eq!(*end.get_mapped_range(..).unwrap(), 7_u32.to_le_bytes());
        }
    }
}
