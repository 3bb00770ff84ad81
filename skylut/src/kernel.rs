//! A compute pipeline with everything that it binds.

use crate::tables::{Input, Tables};

#[derive(Debug)]
pub(crate) struct Kernel {
    pub pipeline: wgpu::ComputePipeline,
    bind_group: wgpu::BindGroup,
}

impl Kernel {
    /// The layout comes from the shader, so `inputs` and `own` must be exactly what it uses.
    pub fn new(
        device: &wgpu::Device,
        pipeline: wgpu::ComputePipeline,
        tables: &Tables,
        inputs: &[Input],
        own: &[wgpu::BindingResource],
    ) -> Self {
        let bind_group = tables.bind(device, &pipeline.get_bind_group_layout(0), inputs, own);
        Self { pipeline, bind_group }
    }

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
