//! The compiled kernels.

use std::sync::{Arc, OnceLock};

use wgpu::{BindGroupLayout, ComputePipeline};

use crate::gpu::{self, READ, SLIDING_UNIFORM, UNIFORM, WRITE};
use crate::{surface, wgsl};

/// The solver's kernels, compiled for one device. Any number of fields share one, and cloning it is cheap.
#[derive(Clone)]
pub struct Solver(pub(crate) Arc<Kernels>);

pub(crate) struct Layouts {
    pub state: BindGroupLayout,
    pub next: BindGroupLayout,
    pub edits: BindGroupLayout,
    pub inbox: BindGroupLayout,
    pub exchange: BindGroupLayout,
    pub query: BindGroupLayout,
    pub surface: BindGroupLayout,
    pub undo: BindGroupLayout,
}

pub(crate) struct Kernels {
    pub device: wgpu::Device,
    pub layouts: Layouts,
    /// About how many workgroups share a step: enough to fill the adapter, since idle ones cost too.
    pub step_groups: u32,
    step_source: &'static str,
    /// For workgroups with a run of tiles, and with one. Each is compiled when a field first needs it.
    steps: [OnceLock<ComputePipeline>; 2],
    /// Likewise compiled when first needed.
    undo: OnceLock<[ComputePipeline; 3]>,
    pub weather: ComputePipeline,
    pub take: ComputePipeline,
    pub share_out: ComputePipeline,
    pub give: ComputePipeline,
    pub settle: ComputePipeline,
    pub absorb: ComputePipeline,
    pub probe: ComputePipeline,
    pub census: ComputePipeline,
    pub survey: ComputePipeline,
    pub cast_rays: ComputePipeline,
    pub gather: ComputePipeline,
    pub scatter: ComputePipeline,
    pub refresh_surface: ComputePipeline,
}

impl Layouts {
    fn new(device: &wgpu::Device) -> Self {
        Self {
            state: gpu::layout(
                device,
                "sandfield.state",
                &[UNIFORM, UNIFORM, WRITE, WRITE, WRITE, WRITE, WRITE],
            ),
            next: gpu::layout(
                device,
                "sandfield.next",
                &[WRITE, WRITE, WRITE, SLIDING_UNIFORM, UNIFORM],
            ),
            edits: gpu::layout(device, "sandfield.edits", &[READ, READ]),
            inbox: gpu::layout(device, "sandfield.inbox", &[WRITE]),
            exchange: gpu::layout(device, "sandfield.exchange", &[UNIFORM, READ, WRITE, WRITE]),
            undo: gpu::layout(device, "sandfield.undo", &[WRITE; 3]),
            query: gpu::layout(device, "sandfield.query", &[UNIFORM, READ, WRITE]),
            surface: surface::layout(device),
        }
    }
}

impl Kernels {
    pub fn undo(&self) -> &[ComputePipeline; 3] {
        let groups = [&self.layouts.state, &self.layouts.undo];
        self.undo.get_or_init(|| {
            compile(&self.device, wgsl::UNDO, &[], groups, ["measure", "push", "pop"])
        })
    }

    pub fn step(&self, tile_run: u32) -> &ComputePipeline {
        let one_tile = tile_run == 1;
        self.steps[usize::from(one_tile)].get_or_init(|| {
            let (constants, groups) =
                ([("ONE_TILE", f64::from(one_tile))], [&self.layouts.state, &self.layouts.next]);
            let [step] = compile(&self.device, self.step_source, &constants, groups, ["step"]);
            step
        })
    }
}

impl Solver {
    /// Compiles the kernels, which is slow, so make one and share it. The device needs no features,
    /// and no more than WebGPU's default limits.
    pub fn new(device: &wgpu::Device) -> Self {
        Self::tuned_for(device, device.adapter_info().device_type)
    }

    /// As [`new`](Self::new), with the step that suits another type of adapter. That changes the
    /// speed and never the result, and lets a test on a software adapter run what a GPU runs.
    pub fn tuned_for(device: &wgpu::Device, adapter: wgpu::DeviceType) -> Self {
        let layouts = Layouts::new(device);
        let (state, next, edits) = (&layouts.state, &layouts.next, &layouts.edits);
        let software = adapter == wgpu::DeviceType::Cpu;
        let singles = [
            (wgsl::WEATHER, next, "weather"),
            (wgsl::ABSORB, &layouts.inbox, "absorb"),
            (wgsl::SURFACE, &layouts.surface, "refresh_surface"),
        ];
        let single = |(source, own, entry)| compile(device, source, &[], [state, own], [entry]);
        let edit = ["take", "share_out", "give", "settle"];
        let query = ["probe", "census", "survey", "cast_rays", "gather", "scatter"];
        let (singles, (edit, query)) = gpu::both(
            || gpu::each(singles, single),
            || {
                gpu::both(
                    || compile(device, wgsl::EDIT, &[], [state, edits], edit),
                    || compile(device, wgsl::QUERY, &[], [state, &layouts.query], query),
                )
            },
        );
        let [[weather], [absorb], [refresh_surface]] = singles;
        let [take, share_out, give, settle] = edit;
        let [probe, census, survey, cast_rays, gather, scatter] = query;
        Self(Arc::new(Kernels {
            device: device.clone(),
            layouts,
            step_groups: if software { 64 } else { 8192 },
            step_source: if software { wgsl::STEP_BY_ROWS } else { wgsl::STEP_AT_ONCE },
            steps: Default::default(),
            undo: OnceLock::new(),
            weather,
            take,
            share_out,
            give,
            settle,
            absorb,
            probe,
            census,
            survey,
            cast_rays,
            gather,
            scatter,
            refresh_surface,
        }))
    }

    /// The device that the kernels were compiled for.
    pub fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    /// The layout of bind group 1 in a pipeline that links [`wgsl::EXCHANGE`]. It takes three storage buffers.
    pub fn exchange_layout(&self) -> &BindGroupLayout {
        &self.0.layouts.exchange
    }
}

fn compile<const N: usize>(
    device: &wgpu::Device,
    source: &str,
    constants: &[(&str, f64)],
    groups: [&BindGroupLayout; 2],
    entries: [&str; N],
) -> [ComputePipeline; N] {
    let label = format!("sandfield.{}", entries[0]);
    let module = gpu::shader(device, &label, source);
    let layout = gpu::pipeline_layout(device, &label, &groups);
    gpu::each(entries, |entry| {
        // The step writes every shared word before it reads it.
        let zero_initialize_workgroup_memory = entry != "step";
        let options =
            wgpu::PipelineCompilationOptions { zero_initialize_workgroup_memory, constants };
        gpu::kernel(device, &module, entry, Some(&layout), options)
    })
}
