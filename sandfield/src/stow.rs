//! Copies of GPU memory that wait in main memory, and can be put back without waiting.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use wgpu::{Buffer, BufferUsages, CommandEncoder};

use crate::error::Error;
use crate::field::Field;
use crate::gpu::{self, Uploader};
use crate::query::{Pending, Pool};

/// A tick moves one page for each 2^20 cells, so this bounds what a frame has to copy.
const PAGE_BYTES: u64 = 1 << 19;

#[derive(Clone)]
enum Page {
    /// At the start of this buffer, until its read-back has been taken in.
    Gpu(Buffer),
    /// Without the zeros at its end, which are most of a record that has room to spare.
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

/// A page that is still on the GPU.
struct Leaving {
    page: Weak<Mutex<Page>>,
    buffer: Buffer,
    bytes: u64,
}

/// Moves pages to main memory a few at a time, so that a few read-back buffers serve any number.
pub(crate) struct Porter {
    /// Those not yet asked for, and those on their way. Oldest first.
    waiting: VecDeque<Leaving>,
    moving: VecDeque<(Leaving, Pending<Vec<u8>>)>,
    /// No more than this pool keeps may wait, or go back through the uploader, which keeps its buffers.
    buffers: Pool,
    uploader: Uploader,
}

impl Porter {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            waiting: VecDeque::new(),
            moving: VecDeque::new(),
            buffers: Pool::new("sandfield.stowed", BufferUsages::COPY_SRC),
            uploader: Uploader::of(device, PAGE_BYTES),
        }
    }

    /// Lets it keep the buffers for so many bytes, if that is more than it does.
    pub fn make_room(&mut self, bytes: u64) {
        self.buffers.most_free_bytes = self.buffers.most_free_bytes.max(bytes);
    }

    /// Takes in the oldest page, if it has arrived.
    fn take_in(&mut self) -> Option<()> {
        let copy = self.moving.front_mut()?.1.try_take()?;
        let (Leaving { page, buffer, .. }, _) = self.moving.pop_front()?;
        // After a failure the page stays where it is.
        let bytes = copy.ok()?;
        page.upgrade().inspect(|page| *lock(page) = Page::Cpu(Arc::new(bytes)));
        self.buffers.give_back(buffer);
        Some(())
    }

    /// Frees the waiting pages that nobody holds any more, and says how many bytes are left.
    fn weed(&mut self) -> u64 {
        self.waiting.retain(|Leaving { page, buffer, .. }| {
            let is_held = page.strong_count() > 0;
            if !is_held {
                self.buffers.give_back(buffer.clone());
            }
            is_held
        });
        self.waiting.iter().map(|leaving| leaving.bytes).sum()
    }
}

fn without_last_zeros(bytes: &[u8]) -> Vec<u8> {
    const ZEROS: [u8; 4096] = [0; 4096];
    let blocks = bytes.chunks(ZEROS.len()).rposition(|block| !ZEROS.starts_with(block));
    bytes[..blocks.map_or(0, |last| bytes.len().min((last + 1) * ZEROS.len()))].to_vec()
}

impl Field {
    /// A tick's share of moving pages to main memory.
    pub(crate) fn move_stowed(&mut self, encoder: &mut CommandEncoder) {
        self.porter.weed();
        for _ in 0..self.grid().cell_count().div_ceil(1 << 20) {
            self.porter.take_in();
            self.send_for_page(encoder);
        }
    }

    /// Starts the oldest waiting page on its way, and says how many bytes it has.
    fn send_for_page(&mut self, encoder: &mut CommandEncoder) -> Option<u64> {
        let leaving = self.porter.waiting.pop_front()?;
        let (source, bytes) = (&leaving.buffer, leaving.bytes);
        let copy =
            self.read_back(encoder, &[(source, 0..bytes)], |read| Ok(without_last_zeros(read[0])));
        self.porter.moving.push_back((leaving, copy));
        Some(bytes)
    }

    /// Sets byte ranges of your own buffers aside, such as the state of an
    /// [`exchange`](Self::exchange) kernel. They need `COPY_SRC`.
    pub fn stow(
        &mut self,
        encoder: &mut CommandEncoder,
        sources: &[(&Buffer, Range<u64>)],
    ) -> Stowed {
        while self.porter.take_in().is_some() {}
        // Ticks may be too few to keep up, and the GPU's memory must not fill.
        let mut waiting = self.porter.weed();
        while waiting > self.porter.buffers.most_free_bytes {
            waiting -= self.send_for_page(encoder).unwrap_or(waiting);
        }
        let mut parts = Vec::new();
        for (range, (source, whole)) in sources.iter().enumerate() {
            for start in whole.clone().step_by(PAGE_BYTES as usize) {
                let length = PAGE_BYTES.min(whole.end - start);
                let buffer = self.porter.buffers.take(self.solver.device(), length);
                encoder.copy_buffer_to_buffer(source, start, &buffer, 0, length);
                #[allow(clippy::arc_with_non_send_sync, reason = "only a browser's is not Send")]
                let page = Arc::new(Mutex::new(Page::Gpu(buffer.clone())));
                self.porter.waiting.push_back(Leaving {
                    page: Arc::downgrade(&page),
                    buffer,
                    bytes: length,
                });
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
        let is_small = stowed.bytes() <= self.porter.buffers.most_free_bytes;
        for part in &stowed.parts {
            let Some(&(target, offset)) = targets.get(part.range) else { break };
            let offset = offset + part.bytes.start;
            match &*lock(&part.page) {
                Page::Gpu(buffer) => {
                    encoder.copy_buffer_to_buffer(buffer, 0, target, offset, part.len())
                }
                Page::Cpu(bytes) => {
                    let kept = bytes.len() as u64;
                    encoder.clear_buffer(target, offset + kept, Some(part.len() - kept));
                    if is_small {
                        self.porter.uploader.write(encoder, target, offset, bytes);
                    } else if kept > 0 {
                        let source = gpu::staged(self.solver.device(), bytes);
                        encoder.copy_buffer_to_buffer(&source, 0, target, offset, kept);
                    }
                }
            }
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
                Page::Cpu(bytes) => held.push((part.range, part.bytes.end, Some(bytes))),
                Page::Gpu(buffer) => {
                    held.push((part.range, part.bytes.end, None));
                    buffers.push((buffer, part.len()));
                }
            }
        }
        let sources: Vec<_> = buffers.iter().map(|(buffer, bytes)| (buffer, 0..*bytes)).collect();
        let mut ranges = vec![Vec::new(); stowed.ranges];
        self.read_back(encoder, &sources, move |read| {
            let mut read = read.iter().copied();
            for (range, end, bytes) in &held {
                let page = bytes.as_deref().map(Vec::as_slice).or_else(|| read.next());
                ranges[*range].extend_from_slice(page.unwrap_or_default());
                ranges[*range].resize(*end as usize, 0);
            }
            decode(&ranges.iter().map(Vec::as_slice).collect::<Vec<_>>())
        })
    }
}
