//! The compiled kernels.

use sandfield::Solver;
use sandfield::gpu::{self, UNIFORM, WRITE};
use wgpu::{BindGroupLayout, ComputePipeline};

use crate::wgsl;

/// The flight kernels, compiled for one device. Any number of pools share them, and cloning is cheap.
#[derive(Clone, Debug)]
pub struct Kernels {
    pub(crate) device: wgpu::Device,
    layout: BindGroupLayout,
    no_spray: wgpu::TextureView,
    /// The slots that one invocation of `step_grains` takes.
    pub(crate) slots_each: u32,
    pub(crate) step_grains: ComputePipeline,
    pub(crate) search_surf: ComputePipeline,
    pub(crate) step_motes: ComputePipeline,
}

impl Kernels {
    /// Compiles the kernels for the solver's device, which needs no more than WebGPU's default limits.
    pub fn new(solver: &Solver) -> Self {
        let device = solver.device();
        let spray_map = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let layout = gpu::layout(device, "grains.flight", &[UNIFORM, WRITE, spray_map, WRITE]);
        let groups = [&layout, solver.exchange_layout()];
        // A barrier is dear in software. How slots are grouped never changes the result.
        let software = device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        let slots_each: u32 = if software { 16 } else { 2 };
        let constants = [("SLOTS_EACH", slots_each.into())];
        let for_motes = ["search_surf", "step_motes"];
        let ([step_grains], [search_surf, step_motes]) = gpu::both(
            || compile(device, &wgsl::flight(wgsl::GRAINS), &groups, &constants, ["step_grains"]),
            || compile(device, &wgsl::flight(wgsl::MOTES), &groups, &[], for_motes),
        );
        let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::empty());
        let no_spray = gpu::describe_texture("grains.no_spray", [1, 1], format, usage);
        let no_spray = device.create_texture(&no_spray).create_view(&Default::default());
        Self {
            device: device.clone(),
            layout,
            no_spray,
            slots_each,
            step_grains,
            search_surf,
            step_motes,
        }
    }

    pub(crate) fn bind(
        &self,
        buffers: [&wgpu::Buffer; 3],
        spray_map: Option<&wgpu::TextureView>,
    ) -> wgpu::BindGroup {
        let spray_map = wgpu::BindingResource::TextureView(spray_map.unwrap_or(&self.no_spray));
        let [tick, particles, sites] = buffers.map(wgpu::Buffer::as_entire_binding);
        let resources = [tick, particles, spray_map, sites];
        gpu::bind(&self.device, "grains.flight", &self.layout, resources)
    }
}

pub(crate) fn compile<const N: usize>(
    device: &wgpu::Device,
    source: &str,
    groups: &[&BindGroupLayout],
    constants: &[(&str, f64)],
    entries: [&str; N],
) -> [ComputePipeline; N] {
    let label = format!("grains.{}", entries[0]);
    let module = gpu::shader(device, &label, source);
    let layout = gpu::pipeline_layout(device, &label, groups);
    // The kernels clear what they share, a word to each invocation, which is quicker.
    let options =
        wgpu::PipelineCompilationOptions { zero_initialize_workgroup_memory: false, constants };
    gpu::each(entries, |entry| gpu::kernel(device, &module, entry, Some(&layout), options.clone()))
}
