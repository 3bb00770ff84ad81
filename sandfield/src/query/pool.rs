//! Buffers that are used again, so that a frame's queries create nothing.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wgpu::{Buffer, BufferUsages};

use crate::gpu;

const LARGEST: u64 = 1 << 20;
const SMALLEST: u64 = 256;

/// The free buffers of one usage. Clones share them.
#[derive(Clone)]
pub(crate) struct Pool {
    label: &'static str,
    usage: BufferUsages,
    free: Arc<Mutex<Vec<Buffer>>>,
    /// What a burst leaves beyond this is freed.
    pub most_free_bytes: u64,
    /// One large size that is kept too.
    reserved_bytes: u64,
    least_bytes: u64,
}

impl Pool {
    /// Its buffers can be copied into, and have `usage` besides.
    pub fn new(label: &'static str, usage: BufferUsages) -> Self {
        Self {
            label,
            usage: usage | BufferUsages::COPY_DST,
            free: Arc::default(),
            most_free_bytes: 12 << 20,
            reserved_bytes: 0,
            least_bytes: SMALLEST,
        }
    }

    /// Another pool for the same use, whose buffers all hold so many bytes, with `count` of them free.
    pub fn of_one_size(&self, device: &wgpu::Device, count: usize, bytes: u64) -> Self {
        let mut pool = Self { least_bytes: bytes, ..Self::new(self.label, self.usage) };
        pool.reserve(device, count, bytes);
        pool
    }

    /// Sees that so many buffers of one size are free, and keeps that size from now on.
    pub fn reserve(&mut self, device: &wgpu::Device, count: usize, bytes: u64) {
        let buffers: Vec<_> = (0..count).map(|_| self.take(device, bytes)).collect();
        self.reserved_bytes = buffers.first().map_or(0, Buffer::size);
        self.free().extend(buffers);
    }

    /// A buffer of at least so many bytes.
    pub fn take(&self, device: &wgpu::Device, bytes: u64) -> Buffer {
        let bytes = bytes.max(self.least_bytes);
        let size = if bytes > LARGEST { bytes } else { bytes.next_power_of_two() };
        let mut free = self.free();
        let fitting = (0..free.len()).filter(|&index| {
            (size..=(8 * size).min(LARGEST).max(size)).contains(&free[index].size())
        });
        match fitting.min_by_key(|&index| free[index].size()) {
            Some(index) => free.swap_remove(index),
            None => gpu::buffer(device, self.label, size, self.usage),
        }
    }

    pub fn give_back(&self, buffer: Buffer) {
        let mut free = self.free();
        let held: u64 = free.iter().map(Buffer::size).filter(|&size| size <= LARGEST).sum();
        let is_kept = buffer.size() < LARGEST / 2 || buffer.size() == self.reserved_bytes;
        if is_kept || (buffer.size() <= LARGEST && held < self.most_free_bytes) {
            free.push(buffer);
        }
    }

    fn free(&self) -> MutexGuard<'_, Vec<Buffer>> {
        self.free.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
