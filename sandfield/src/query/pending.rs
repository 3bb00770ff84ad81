//! Answers that are on their way back from the GPU.

use std::ops::Range;
use std::sync::mpsc::{Receiver, channel};

use super::Pool;
use crate::error::Error;

type Decode<T> = Box<dyn FnOnce(&[&[u8]]) -> Result<T, Error> + Send + Sync>;

/// An answer that arrives after its encoder is submitted and the device has been polled.
///
/// It describes the field as it was at the call, however late it is taken.
#[must_use = "the answer is lost unless it is taken"]
pub struct Pending<T> {
    /// Each staging buffer, and how much of it is the answer.
    parts: Vec<(wgpu::Buffer, usize)>,
    mapped: Receiver<Result<(), wgpu::BufferAsyncError>>,
    awaited: usize,
    failure: Option<wgpu::BufferAsyncError>,
    pool: Pool,
    decode: Option<Decode<T>>,
}

impl<T> Pending<T> {
    /// Copies ranges of buffers out, to be given to `decode` in the same order.
    pub(crate) fn new(
        device: &wgpu::Device,
        pool: &Pool,
        encoder: &mut wgpu::CommandEncoder,
        sources: &[(&wgpu::Buffer, Range<u64>)],
        decode: impl FnOnce(&[&[u8]]) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Self {
        let (report, mapped) = channel();
        let copy = |(source, range): &(&wgpu::Buffer, Range<u64>)| {
            let bytes = range.end - range.start;
            let staging = pool.take(device, bytes);
            encoder.copy_buffer_to_buffer(source, range.start, &staging, 0, bytes);
            let report = report.clone();
            // The receiver is gone if nobody wants the answer any more.
            encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |result| {
                drop(report.send(result))
            });
            (staging, bytes as usize)
        };
        let parts = sources.iter().map(copy).collect();
        Self {
            parts,
            mapped,
            awaited: sources.len(),
            failure: None,
            pool: pool.clone(),
            decode: Some(Box::new(decode)),
        }
    }

    /// Whether [`try_take`](Self::try_take) would answer. A large answer takes a while to copy, so
    /// ask this in a frame and take it on another thread.
    pub fn has_arrived(&mut self) -> bool {
        while self.awaited > 0
            && let Ok(mapping) = self.mapped.try_recv()
        {
            self.awaited -= 1;
            self.failure = self.failure.take().or(mapping.err());
        }
        self.awaited == 0
    }

    /// The answer, once, if it has arrived. It never waits.
    pub fn try_take(&mut self) -> Option<Result<T, Error>> {
        let decode = self.has_arrived().then(|| self.decode.take())??;
        Some(self.read(decode))
    }

    /// Blocks until the answer arrives. Its encoder must have been submitted. A browser cannot block.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait(mut self, device: &wgpu::Device) -> Result<T, Error> {
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(lost)?;
        // Another thread's poll may be the one that is running the callbacks.
        for _ in 0..self.awaited {
            let patience = std::time::Duration::from_secs(60);
            self.mapped
                .recv_timeout(patience)
                .map_err(|_| lost("the encoder was not submitted"))?
                .map_err(lost)?;
        }
        let decode = self.decode.take().ok_or_else(|| lost("the answer was taken already"))?;
        self.read(decode)
    }

    fn read(&mut self, decode: Decode<T>) -> Result<T, Error> {
        self.failure.take().map_or(Ok(()), |failure| Err(lost(failure)))?;
        let views = self.parts.iter().map(|(buffer, _)| buffer.get_mapped_range(..).map_err(lost));
        let views = views.collect::<Result<Vec<_>, _>>()?;
        let bytes: Vec<&[u8]> =
            views.iter().zip(&self.parts).map(|(view, (_, length))| &view[..*length]).collect();
        let answer = decode(&bytes);
        drop(views);
        for (buffer, _) in self.parts.drain(..) {
            buffer.unmap();
            self.pool.give_back(buffer);
        }
        answer
    }
}

fn lost(cause: impl ToString) -> Error {
    Error::DeviceLost(cause.to_string())
}
