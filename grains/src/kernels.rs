//! The compiled kernels.

use sandfield::Solver;
use sandfield::gpu::{self, UNIFORM, WRITE};
use wgpu::{BindGroupLayout, ComputePipeline};

use crate::wgsl;

/// The flight kernels, compiled for one device. Any number of pools share them, and cloning is cheap.
#[derive(Clone)]
pub struct Kernels {
    pub(crate) layout: BindGroupLayout,
    pub(crate) step_grains: ComputePipeline,
    pub(crate) step_motes: ComputePipeline,
}

impl Kernels {
    /// Compiles the kernels for the solver's device, which needs no more than WebGPU's default limits.
    pub fn new(solver: &Solver) -> Self {
        let device = solver.device();
        let layout = gpu::layout(device, "grains.flight", &[UNIFORM, WRITE]);
        let groups = [Some(&layout), Some(solver.exchange_layout())];
        let [step_grains] = compile(device, &wgsl::flight(wgsl::GRAINS), &groups, ["step_grains"]);
        let [step_motes] = compile(device, &wgsl::flight(wgsl::MOTES), &groups, ["step_motes"]);
        Self { layout, step_grains, step_motes }
    }
}

pub(crate) fn link(
    device: &wgpu::Device,
    label: &str,
    source: &str,
    groups: &[Option<&BindGroupLayout>],
) -> (wgpu::ShaderModule, wgpu::PipelineLayout) {
    let (label, source) = (Some(label), wgpu::ShaderSource::Wgsl(source.into()));
    let layout =
        wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: groups, immediate_size: 0 };
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    (module, device.create_pipeline_layout(&layout))
}

pub(crate) fn compile<const N: usize>(
    device: &wgpu::Device,
    source: &str,
    groups: &[Option<&BindGroupLayout>],
    entries: [&str; N],
) -> [ComputePipeline; N] {
    let (module, layout) = link(device, &format!("grains.{}", entries[0]), source, groups);
    // The kernels clear what they share, a word to each invocation, which is quicker.
    let options = wgpu::PipelineCompilationOptions {
        zero_initialize_workgroup_memory: false,
        ..Default::default()
    };
    entries.map(|entry| {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(&format!("grains.{entry}")),
            layout: Some(&layout),
            module: &module,
            entry_point: Some(entry),
            compilation_options: options.clone(),
            cache: None,
        })
    })
}
