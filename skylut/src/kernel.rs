//! A compute pipeline with everything that it binds.

use crate::shaders::Source;
use crate::tables::{Input, Tables};

#[derive(Debug)]
pub(crate) struct Kernel {
    pipeline: wgpu::ComputePipeline,
    bind_group: wgpu::BindGroup,
}

/// Makes kernels over one set of tables.
pub(crate) struct Kernels<'a> {
    pub device: &'a wgpu::Device,
    pub tables: &'a Tables,
    /// Values for the shader's `override` constants.
    pub constants: &'a [(&'a str, f64)],
}

impl Kernels<'_> {
    /// The layout comes from the shader, so `inputs` and `own` must be exactly what it uses.
    pub fn make(
        &self,
        source: Source,
        entry_point: &str,
        inputs: &[Input],
        own: &[wgpu::BindingResource],
    ) -> Kernel {
        let Self { device, tables, constants } = *self;
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(source.label),
            layout: None,
            module: &source.compile(device),
            entry_point: Some(entry_point),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                // Every kernel writes its workgroup memory before it reads it.
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        });
        let bind_group = tables.bind(device, &pipeline.get_bind_group_layout(0), inputs, own);
        Kernel { pipeline, bind_group }
    }
}

impl Kernel {
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass, [x, y, z]: [u32; 3]) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.dispatch_workgroups(x, y, z);
    }
}

pub(crate) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
) -> wgpu::ComputePass<'a> {
    let label = Some(label);
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label, timestamp_writes: None })
}
