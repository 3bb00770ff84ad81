//! Paces frames as a window would, and sums up what they took.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use web_time::{Duration, Instant};

use crate::Result;
use crate::cli::Bench;
use crate::gpu::Gpu;

/// Frames that are drawn before any is timed, while drivers compile and tables fill.
const WARMING_FRAMES: u32 = 3;
const SOFTWARE_FRAMES: u32 = 12;

pub type Shares = BTreeMap<String, f64>;

#[derive(Serialize)]
pub struct Timings {
    adapter: String,
    grid: u32,
    size: [u32; 2],
    pub frames: u32,
    /// The median time from one frame to the next, with the processor at most one frame ahead.
    frame_ms: f64,
    p99_ms: f64,
    worst_ms: f64,
    /// The median time that the processor takes to record and submit one.
    cpu_ms: f64,
    /// The median of each part, when it is recorded and waited for alone.
    pub passes_ms: Shares,
    /// The most that the device had allocated after any frame, where the driver says, less
    /// `transfer_mb`.
    gpu_memory_mb: Option<f64>,
    /// The most in the buffers that carry uploads and read-backs, which lie in main memory.
    transfer_mb: Option<f64>,
    /// The GPU's memory at its fullest, by the labels of the buffers and textures.
    holders_mb: Shares,
    /// The time from asking for a device until each stage of the launch was over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch: Option<Launch>,
}

#[derive(Serialize)]
pub struct Launch {
    pub device_ms: f64,
    /// The first frame that shows the beach behind the menu has been drawn.
    pub menu_ms: f64,
    /// From asking for a new game there to the first frame of its beach.
    pub new_game_ms: f64,
}

pub fn ms(time: Duration) -> f64 {
    1e3 * time.as_secs_f64()
}

pub fn percentile_ms(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    ms(times[(times.len() * percent).div_ceil(100) - 1])
}

/// What a device has allocated at one moment.
struct Memory {
    holders_mb: Shares,
    own_mb: f64,
    transfer_mb: f64,
}

impl Memory {
    fn of(gpu: &Gpu) -> Option<Self> {
        let (mut holders_mb, mut transfer_mb) = (Shares::new(), 0.0);
        for allocation in gpu.device.generate_allocator_report()?.allocations {
            let (name, mb) = (allocation.name, allocation.size as f64 / 1e6);
            if name.contains("Staging") || name.ends_with(".readback") {
                transfer_mb += mb;
            } else {
                *holders_mb.entry(name).or_default() += mb;
            }
        }
        let own_mb = holders_mb.values().sum();
        holders_mb.retain(|_, mb| *mb >= 1.0);
        Some(Self { holders_mb, own_mb, transfer_mb })
    }

    /// The larger of each figure.
    fn most(self, other: Self) -> Self {
        let transfer_mb = self.transfer_mb.max(other.transfer_mb);
        Self { transfer_mb, ..if self.own_mb >= other.own_mb { self } else { other } }
    }
}

impl Timings {
    /// Times as many frames as the options ask, or else the `usual` number. Each call of `frame`
    /// submits one, given its number.
    pub fn of(
        gpu: &Gpu,
        (options, usual): (&Bench, u32),
        mut frame: impl FnMut(u32) -> Result<()>,
    ) -> Result<Self> {
        let adapter = gpu.adapter.get_info();
        let is_software = adapter.device_type == wgpu::DeviceType::Cpu;
        let frames = options.frames.unwrap_or(if is_software { SOFTWARE_FRAMES } else { usual });
        let (mut whole, mut cpu, mut last_submitted) = (Vec::new(), Vec::new(), None);
        let mut fullest: Option<Memory> = None;
        let mut last_ended = Instant::now();
        for number in 0..WARMING_FRAMES + frames {
            let began = Instant::now();
            frame(number)?;
            cpu.push(began.elapsed());
            fullest = fullest.into_iter().chain(Memory::of(gpu)).reduce(Memory::most);
            if let Some(earlier) = last_submitted.replace(gpu.queue.submit([])) {
                gpu.wait_for(Some(earlier))?;
            }
            whole.push(std::mem::replace(&mut last_ended, Instant::now()).elapsed());
        }
        let [whole, cpu] = [&mut whole, &mut cpu].map(|all| &mut all[WARMING_FRAMES as usize..]);
        Ok(Self {
            adapter: adapter.name,
            grid: options.grid.cells.unwrap_or(gpu.quality().grid),
            size: options.size,
            frames,
            frame_ms: percentile_ms(whole, 50),
            p99_ms: percentile_ms(whole, 99),
            worst_ms: percentile_ms(whole, 100),
            cpu_ms: percentile_ms(cpu, 50),
            passes_ms: Shares::new(),
            gpu_memory_mb: fullest.as_ref().map(|memory| memory.own_mb),
            transfer_mb: fullest.as_ref().map(|memory| memory.transfer_mb),
            holders_mb: fullest.map(|memory| memory.holders_mb).unwrap_or_default(),
            launch: None,
        })
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { adapter, grid, size: [width, height], frames, .. } = self;
        writeln!(out, "{frames} frames of {width}x{height}, on {grid}² cells, on {adapter}")?;
        let Self { frame_ms, p99_ms, worst_ms, cpu_ms, .. } = self;
        write!(out, "Frame        {frame_ms:.2} ms; 99th percentile {p99_ms:.2}; ")?;
        writeln!(out, "worst {worst_ms:.2}; processor {cpu_ms:.2}")?;
        self.passes_ms.iter().try_for_each(|(name, ms)| writeln!(out, "  {name:<13}{ms:8.2}"))?;
        if let Some(Launch { device_ms, menu_ms, new_game_ms }) = self.launch {
            writeln!(out, "Launch       {menu_ms:.0} ms, of which the device took {device_ms:.0}")?;
            writeln!(out, "New game     {new_game_ms:.0} ms")?;
        }
        self.gpu_memory_mb.zip(self.transfer_mb).map_or(Ok(()), |(own, transfer)| {
            writeln!(
                out,
                "GPU memory   {own:.0} MB, and {transfer:.0} MB of main memory for transfers"
            )
        })
    }
}
