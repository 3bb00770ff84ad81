//! Copies of GPU memory that wait in main memory, and can be put back without waiting.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use wgpu::{Buffer, BufferUsages, CommandEncoder};

use crate::error::Error;
use crate::field::Field;
use crate::gpu::{self, Uploader};
use crate::query::{Pending, Pool};

/// A tick takes in one page, so this bounds what a frame has to copy.
const PAGE_BYTES: u64 = 1 << 19;
/// More is not put back through the uploader, which would keep its buffers for ever.
const MOST_UPLOADED: u64 = 12 << 20;

#[derive(Clone)]
enum Page {
    /// At the start of this buffer, until its read-back has been taken in.
    Gpu(Buffer),
    Cpu(Arc<Vec<u8>>),
}

fn lock(page: &Mutex<Page>) -> MutexGuard<'_, Page> {
    page.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A page, and which of the bytes of which range it holds.
#[derive(Clone)]
struct Part {
    range: usize,
    bytes: Range<u64>,
    page: Arc<Mutex<Page>>,
}

impl Part {
    fn len(&self) -> u64 {
        self.bytes.end - self.bytes.start
    }
}

/// What [`Field::stow`] has copied. It moves to main memory in the ticks that follow, so a long
/// history takes almost none of the GPU's. Cloning is cheap.
#[derive(Clone, Default)]
pub struct Stowed {
    parts: Vec<Part>,
    ranges: usize,
}

impl Stowed {
    /// How much it holds.
    pub fn bytes(&self) -> u64 {
        self.parts.iter().map(Part::len).sum()
    }
}

/// A page on its way to main memory.
struct Moving {
    page: Weak<Mutex<Page>>,
    buffer: Buffer,
    copy: Pending<Vec<u8>>,
}

pub(crate) struct Porter {
    /// Oldest first.
    moving: VecDeque<Moving>,
    buffers: Pool,
    uploader: Uploader,
}

impl Porter {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffers = Pool::new("sandfield.stowed", BufferUsages::COPY_SRC);
        Self { moving: VecDeque::new(), buffers, uploader: Uploader::of(device, PAGE_BYTES) }
    }

    /// Takes in the oldest page, if it has arrived.
    pub fn take_in(&mut self) -> Option<()> {
        let copy = self.moving.front_mut()?.copy.try_take()?;
        let Moving { page, buffer, .. } = self.moving.pop_front()?;
        // After a failure the page stays where it is.
        let bytes = copy.ok()?;
        page.upgrade().inspect(|page| *lock(page) = Page::Cpu(Arc::new(bytes)));
        self.buffers.give_back(buffer);
        Some(())
    }
}

impl Field {
    /// Sets byte ranges of your own buffers aside, such as the state of an
    /// [`exchange`](Self::exchange) kernel. They need `COPY_SRC`.
    pub fn stow(
        &mut self,
        encoder: &mut CommandEncoder,
        sources: &[(&Buffer, Range<u64>)],
    ) -> Stowed {
        while self.porter.take_in().is_some() {}
        let mut parts = Vec::new();
        for (range, (source, whole)) in sources.iter().enumerate() {
            for start in whole.clone().step_by(PAGE_BYTES as usize) {
                let length = PAGE_BYTES.min(whole.end - start);
                let buffer = self.porter.buffers.take(self.solver.device(), length);
                encoder.copy_buffer_to_buffer(source, start, &buffer, 0, length);
                let copy =
                    self.read_back(encoder, &[(&buffer, 0..length)], |read| Ok(read[0].to_vec()));
                #[allow(clippy::arc_with_non_send_sync, reason = "only a browser's is not Send")]
                let page = Arc::new(Mutex::new(Page::Gpu(buffer.clone())));
                self.porter.moving.push_back(Moving { page: Arc::downgrade(&page), buffer, copy });
                let first = start - whole.start;
                parts.push(Part { range, bytes: first..first + length, page });
            }
        }
        Stowed { parts, ranges: sources.len() }
    }

    /// Writes each range that was stowed to a buffer, at an offset. They need `COPY_DST`. Ranges
    /// past the last target are left out.
    pub fn unstow(
        &mut self,
        encoder: &mut CommandEncoder,
        stowed: &Stowed,
        targets: &[(&Buffer, u64)],
    ) {
        let is_small = stowed.bytes() <= MOST_UPLOADED;
        for part in &stowed.parts {
            let Some(&(target, offset)) = targets.get(part.range) else { break };
            let offset = offset + part.bytes.start;
            let source = match &*lock(&part.page) {
                Page::Gpu(buffer) => buffer.clone(),
                Page::Cpu(bytes) if is_small => {
                    self.porter.uploader.write(encoder, target, offset, bytes);
                    continue;
                }
                Page::Cpu(bytes) => {
                    let usage = BufferUsages::COPY_SRC;
                    gpu::buffer_of(self.solver.device(), "sandfield.restore", bytes, usage)
                }
            };
            encoder.copy_buffer_to_buffer(&source, 0, target, offset, part.len());
        }
        self.porter.uploader.finish(encoder);
    }

    /// As [`read_back`](Self::read_back), for the ranges that were stowed.
    pub fn read_stowed<T>(
        &self,
        encoder: &mut CommandEncoder,
        stowed: &Stowed,
        decode: impl FnOnce(&[&[u8]]) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Pending<T> {
        let (mut held, mut buffers) = (Vec::new(), Vec::new());
        for part in &stowed.parts {
            match lock(&part.page).clone() {
                Page::Cpu(bytes) => held.push((part.range, Some(bytes))),
                Page::Gpu(buffer) => {
                    held.push((part.range, None));
                    buffers.push((buffer, part.len()));
                }
            }
        }
        let sources: Vec<_> = buffers.iter().map(|(buffer, bytes)| (buffer, 0..*bytes)).collect();
        let mut ranges = vec![Vec::new(); stowed.ranges];
        self.read_back(encoder, &sources, move |read| {
            let mut read = read.iter().copied();
            for (range, bytes) in &held {
                let page = bytes.as_deref().map(Vec::as_slice).or_else(|| read.next());
                ranges[*range].extend_from_slice(page.unwrap_or_default());
            }
            decode(&ranges.iter().map(Vec::as_slice).collect::<Vec<_>>())
        })
    }
}
