//! Times the parts of a frame by running each to its end, which works on any adapter.

use web_time::{Duration, Instant};

use crate::gpu::Gpu;

/// The wall time of each part, from the start of its recording to the end of its work.
pub(crate) struct Laps {
    gpu: Gpu,
    began: Instant,
    pub times: Vec<(&'static str, Duration)>,
}

impl Laps {
    pub fn start(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), began: Instant::now(), times: Vec::new() }
    }

    /// Ends a part, if the frame is being timed: it submits what is in `encoder`, and blocks.
    pub fn end(laps: &mut Option<Self>, encoder: &mut wgpu::CommandEncoder, name: &'static str) {
        let Some(Self { gpu, began, times }) = laps else { return };
        gpu.queue.submit([std::mem::replace(encoder, gpu.encoder()).finish()]);
        // A failed device is found at the frame's end.
        _ = gpu.wait();
        times.push((name, std::mem::replace(began, Instant::now()).elapsed()));
    }
}
