//! Hands out slots in turn, and knows which of them can still be in use.
//!
//! It runs on the CPU and never hears from the GPU. So a grain's slot follows from the calls alone,
//! and a tick visits only the slots that were handed out within a lifetime.

use std::collections::VecDeque;

use bytemuck::{Pod, Zeroable};

/// `Window` of `shaders/flight/tick.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub(crate) struct Window {
    pub base: u32,
    pub capacity: u32,
    pub start: u32,
    pub length: u32,
    pub born: u32,
    pub first_source: u32,
    pub end_source: u32,
    pub unused: u32,
}

/// The slots handed out in one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub(crate) struct Batch {
    pub slots: u32,
    /// After this many more ticks, its particles are certain to be gone.
    pub ticks_left: u32,
}

/// An idle ring is the same as a new one, whatever it has been through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ring {
    pub capacity: u32,
    /// The next slot to hand out.
    pub head: u32,
    /// Oldest first.
    pub batches: VecDeque<Batch>,
}

impl Ring {
    pub fn new(capacity: u32) -> Self {
        Self { capacity, ..Self::default() }
    }

    pub fn is_idle(&self) -> bool {
        self.batches.is_empty()
    }

    /// The slots that may be in use, for a ring whose first slot is `base`.
    pub fn window(&self, base: u32) -> Window {
        let handed_out: u64 = self.batches.iter().map(|batch| u64::from(batch.slots)).sum();
        let length = handed_out.min(self.capacity.into()) as u32;
        let start = (self.head + self.capacity - length) % self.capacity.max(1);
        Window { base, capacity: self.capacity, start, length, ..Window::default() }
    }

    /// Hands out up to `capacity` slots for particles that live at most `ticks`, and returns the
    /// window that this tick must visit.
    pub fn tick(&mut self, base: u32, born: u32, ticks: u32) -> Window {
        if born > 0 {
            self.head = (self.head + born) % self.capacity;
            // The tick of a particle's birth may add nothing to its age.
            self.batches.push_back(Batch { slots: born, ticks_left: ticks + 1 });
        }
        let window = Window { born, ..self.window(base) };
        for batch in &mut self.batches {
            batch.ticks_left = batch.ticks_left.saturating_sub(1);
        }
        while self.batches.pop_front_if(|batch| batch.ticks_left == 0).is_some() {}
        if self.is_idle() {
            self.head = 0;
        }
        window
    }
}
