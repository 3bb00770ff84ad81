//! Shades the ground from its depth, each tile of the screen by the shortest kernel that will do.

use sandfield::gpu::{READ, WRITE, both, each};
use wgpu::{BindGroupLayout, BufferUsages, ComputePipeline, Device, TextureView};

use crate::render::parts::{self, Bindings, COLOUR, FILTERED, Kernel, UNFILTERED, view};

/// In the order of the kinds of `sort.wgsl`.
const KERNELS: [&str; 5] =
    ["shade_deep", "shade_gentle", "shade_steep", "shade_lamplit", "shade_rocky"];
const DISPATCH_BYTES: u64 = 16;
const HEADER_BYTES: u64 = KERNELS.len() as u64 * DISPATCH_BYTES;
const DAMP_BINS: u32 = 256;
const LABEL: &str = "tidewright.ground_colour";

pub struct Shading {
    scene: wgpu::BindGroup,
    /// One row: the shore's moisture by height.
    damp: TextureView,
    measure_damp: Kernel,
    sort: ComputePipeline,
    shade: [ComputePipeline; KERNELS.len()],
    layouts: [BindGroupLayout; 2],
}

/// What depends on the size of the picture.
pub struct Canvas {
    sorted: wgpu::Buffer,
    sort: Kernel,
    shading: wgpu::BindGroup,
}

impl Shading {
    pub fn new(device: &Device, module: &wgpu::ShaderModule, scene: &Bindings) -> Self {
        let written = wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: COLOUR,
            view_dimension: wgpu::TextureViewDimension::D2,
        };
        let pipeline = |(entry, own): (&str, &BindGroupLayout)| {
            let layout = parts::pipeline_layout(device, LABEL, &[&scene.layout, own]);
            parts::compute_pipeline(device, module, entry, Some(&layout))
        };
        let storage = wgpu::TextureUsages::STORAGE_BINDING;
        let damp = parts::texture(device, "tidewright.damp", [DAMP_BINS, 1], COLOUR, storage);
        let measuring = Bindings::new(device, LABEL, vec![(written, view(&damp))]);
        let sorting = parts::layout(device, LABEL, [UNFILTERED, WRITE]);
        let shading = parts::layout(device, LABEL, [UNFILTERED, READ, FILTERED, written]);
        let first = [("measure_damp", &measuring.layout), ("sort_tiles", &sorting)];
        let (shade, [measure_damp, sort]) = both(
            || each(KERNELS.map(|entry| (entry, &shading)), pipeline),
            || each(first, pipeline),
        );
        Self {
            scene: scene.group.clone(),
            measure_damp: Kernel {
                pipeline: measure_damp,
                groups: vec![scene.group.clone(), measuring.group],
                workgroups: [DAMP_BINS / 64, 1],
            },
            sort,
            shade,
            layouts: [sorting, shading],
            damp,
        }
    }

    /// Prepares to shade into `colour`, a storage texture, from `depth`.
    pub fn canvas(&self, device: &Device, colour: &TextureView, depth: &TextureView) -> Canvas {
        let tiles = parts::workgroups_over(colour);
        let sorted = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(LABEL),
            size: HEADER_BYTES + 4 * KERNELS.len() as u64 * u64::from(tiles[0] * tiles[1]),
            usage: BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let bound = [view(depth), sorted.as_entire_binding(), view(&self.damp), view(colour)];
        let [sorting, shading] = [(0, 2), (1, 4)].map(|(layout, count)| {
            parts::bind_group(device, LABEL, &self.layouts[layout], (0..count).zip(bound.clone()))
        });
        let sort = Kernel {
            pipeline: self.sort.clone(),
            groups: vec![self.scene.clone(), sorting],
            workgroups: tiles.map(|tiles| tiles.div_ceil(8)),
        };
        Canvas { sorted, sort, shading }
    }

    /// Colour is left as it was where there is no ground.
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder, canvas: &Canvas) {
        encoder.clear_buffer(&canvas.sorted, 0, Some(HEADER_BYTES));
        let mut pass = sandfield::gpu::begin(encoder, LABEL);
        self.measure_damp.run(&mut pass);
        canvas.sort.run(&mut pass);
        pass.set_bind_group(0, &self.scene, &[]);
        pass.set_bind_group(1, &canvas.shading, &[]);
        for (kind, pipeline) in (0..).zip(&self.shade) {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups_indirect(&canvas.sorted, kind * DISPATCH_BYTES);
        }
    }
}
