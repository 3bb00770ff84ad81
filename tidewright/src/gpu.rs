//! Finds an adapter, and chooses how much to ask of it.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

/// Why the GPU cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    /// Nothing can run the game's shaders.
    #[cfg_attr(target_arch = "wasm32", error("this browser offers no usable graphics adapter"))]
    #[cfg_attr(
        not(target_arch = "wasm32"),
        error(
            "no usable graphics adapter was found. Tidewright needs Vulkan, Metal or DirectX 12; on \
         Debian and Ubuntu, `cargo xtask setup` installs Mesa's Vulkan drivers, which also work \
         without a GPU"
        )
    )]
    NoAdapter,
    /// The adapter would not start.
    #[error("the graphics adapter {name} cannot run Tidewright: {cause}")]
    NoDevice {
        /// The adapter.
        name: String,
        /// What wgpu said.
        cause: wgpu::RequestDeviceError,
    },
    /// The device ran out of memory, was lost, or refused a command.
    #[error("the graphics device failed: {0}")]
    Failed(String),
}

/// How finely to simulate and draw.
#[derive(Clone, Copy, Debug)]
pub struct Quality {
    /// Cells along a side of the beach.
    pub grid: u32,
    /// The most pixels that a window's scene is drawn at; a larger window stretches it.
    pub most_pixels: u32,
    /// The most ticks in a frame. Past that the game slows down, and keeps its frame rate.
    pub most_ticks: u32,
    /// Whether to spare it the finest filtering, reflections and clouds.
    pub is_modest: bool,
}

/// A named [`Quality`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    /// Whichever suits the adapter.
    Auto,
    /// For a software adapter.
    Low,
    /// For an old or integrated GPU.
    Medium,
    /// For most.
    High,
    /// For the fastest.
    Ultra,
}

impl Preset {
    /// The next coarser one.
    pub fn lower(self) -> Option<Self> {
        [Self::High, Self::Medium, Self::Low].into_iter().find(|&lower| lower < self)
    }

    fn quality(self) -> Quality {
        let (grid, most_pixels, most_ticks, is_modest) = match self {
            Self::Low => (256, 800 * 450, 10, true),
            Self::Medium => (512, 1600 * 900, 4, false),
            Self::Auto | Self::High => (1024, 2560 * 1440, 3, false),
            Self::Ultra => (1536, 3840 * 2160, 3, false),
        };
        Quality { grid, most_pixels, most_ticks, is_modest }
    }

    /// Whether its largest texture and buffer are within a device's limits.
    fn fits(self, limits: &wgpu::Limits) -> bool {
        let grid = self.quality().grid;
        let bytes = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
        2 * grid <= limits.max_texture_dimension_2d && 32 * u64::from(grid * grid) <= bytes
    }
}

/// The simulation's kernels. They are compiled once, so only the first beach waits for them.
#[derive(Default)]
struct Kernels {
    solver: OnceLock<sandfield::Solver>,
    flight: OnceLock<grains::Kernels>,
    toys: OnceLock<wgpu::ComputePipeline>,
}

/// An open device.
#[derive(Clone)]
pub struct Gpu {
    /// The adapter that it is on.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    preset: Preset,
    failure: Arc<OnceLock<String>>,
    kernels: Arc<Kernels>,
}

impl Gpu {
    /// Opens the best adapter, with no window. `WGPU_BACKEND` and `WGPU_POWER_PREF` narrow the choice.
    pub fn headless() -> Result<Self, GpuError> {
        let instance = Self::instance(wgpu::InstanceDescriptor::new_without_display_handle());
        pollster::block_on(Self::open(&instance, None))
    }

    /// An instance with the game's flags, and then the environment's.
    pub(crate) fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        // Every indirect call counts tiles or particles that our own kernels have listed, and
        // checking one costs a pass of its own.
        descriptor.flags -= wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
        wgpu::Instance::new(descriptor.with_env())
    }

    /// Opens the best adapter that can present to `surface`.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|_| GpuError::NoAdapter)?;
        let offered = adapter.limits();
        Self::on(adapter, offered).await
    }

    /// Opens an adapter, asking no more of it than `offered`.
    pub async fn on(adapter: wgpu::Adapter, offered: wgpu::Limits) -> Result<Self, GpuError> {
        // WebGPU's defaults hold the default grid; larger grids and pictures take what there is.
        let required_limits = wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            ..wgpu::Limits::default().or_worse_values_from(&offered).using_resolution(offered)
        };
        // The default takes memory from the driver 256 MB at a time.
        let memory_hints = wgpu::MemoryHints::MemoryUsage;
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                required_limits,
                memory_hints,
                ..Default::default()
            })
            .await
            .map_err(|cause| GpuError::NoDevice { name: adapter.get_info().name, cause })?;

        // Only the first failure is kept: the rest follow from it.
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, cause| {
            _ = on_loss.set(format!("it was lost ({cause})"))
        });
        Ok(Self { adapter, device, queue, preset: Preset::Auto, failure, kernels: Arc::default() }
            .with(Preset::Auto))
    }

    /// The same device at a preset, or at the finest below it that the device's limits allow.
    pub fn with(&self, wanted: Preset) -> Self {
        let wanted = match (wanted, self.adapter.get_info().device_type) {
            (Preset::Auto, wgpu::DeviceType::Cpu) => Preset::Low,
            (Preset::Auto, _) => Preset::High,
            _ => wanted,
        };
        let limits = self.device.limits();
        let mut presets = std::iter::successors(Some(wanted), |preset| preset.lower());
        let preset = presets.find(|preset| preset.fits(&limits)).unwrap_or(Preset::Low);
        Self { preset, ..self.clone() }
    }

    /// The preset in use, which is never [`Preset::Auto`].
    pub fn preset(&self) -> Preset {
        self.preset
    }

    /// What is asked of this adapter.
    pub fn quality(&self) -> Quality {
        self.preset.quality()
    }

    pub(crate) fn solver(&self) -> &sandfield::Solver {
        self.kernels.solver.get_or_init(|| sandfield::Solver::new(&self.device))
    }

    pub(crate) fn flight(&self) -> &grains::Kernels {
        self.kernels.flight.get_or_init(|| grains::Kernels::new(self.solver()))
    }

    pub(crate) fn toy_kernel(&self) -> &wgpu::ComputePipeline {
        self.kernels.toys.get_or_init(|| crate::world::toy_kernel(self.solver()))
    }

    /// Whether anything has gone wrong so far.
    pub fn check(&self) -> Result<(), GpuError> {
        self.failure.get().map_or(Ok(()), |cause| Err(GpuError::Failed(cause.clone())))
    }

    /// An empty encoder.
    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Blocks until all that was submitted has run. No window may call this in a frame.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.wait_for(None)
    }

    /// Ends when all that was submitted has run. It blocks, except in a browser, which cannot.
    pub(crate) async fn finished(&self) -> Result<(), GpuError> {
        let (done, finished) = futures_channel::oneshot::channel();
        self.queue.on_submitted_work_done(move || _ = done.send(()));
        self.wait()?;
        _ = finished.await;
        self.check()
    }

    pub(crate) fn wait_for(
        &self,
        submission_index: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), GpuError> {
        let waited = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        self.check()?;
        waited.map(drop).map_err(|cause| GpuError::Failed(cause.to_string()))
    }
}
