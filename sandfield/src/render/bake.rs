//! The maps that the ground is drawn from. Only tiles that changed are baked again.

use glam::UVec2;
use rayon::prelude::*;
use wgpu::{BindingResource, Device, TextureFormat, TextureUsages, TextureView};

use self::Workgroups::{Fixed, Listed};
use super::chart::Chart;
use super::mesh::Tiles;
use super::wgsl;
use crate::gpu;

/// WGSL's `Tile`, as it starts: moved, so that the first frame bakes it.
pub const NEW_TILE: [u32; 5] = [3, 0, 0, 0, 0];

/// Textures over the whole [`Chart`]. `terrain.wgsl` says what the last three hold.
pub struct Maps {
    /// Height and cover, packed as `shape.wgsl` says.
    untouched: TextureView,
    /// The field's heights as they were last baked.
    taken: TextureView,
    pub heights: TextureView,
    pub shape: TextureView,
    pub light: TextureView,
    tiles: wgpu::Buffer,
}

impl Maps {
    pub fn new(device: &Device, chart: &Chart) -> Self {
        let map = |label, format| {
            let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_DST;
            let descriptor = gpu::describe_texture(label, chart.size(), format, usage);
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let tile_bytes = size_of_val(&NEW_TILE) as u64 * u64::from(chart.tiles().element_product());
        Self {
            untouched: map("sandfield.untouched", TextureFormat::R32Sint),
            taken: map("sandfield.taken", TextureFormat::R32Float),
            heights: map("sandfield.smoothed", TextureFormat::R32Float),
            shape: map("sandfield.shape", TextureFormat::Rgba16Float),
            light: map("sandfield.light", TextureFormat::Rgba16Float),
            tiles: gpu::buffer(device, "sandfield.tiles", tile_bytes, gpu::STORAGE_USAGE),
        }
    }

    /// Starts again from a landscape's survey. The next frame bakes every tile.
    pub fn lay(&self, queue: &wgpu::Queue, survey: &[[f32; 2]]) {
        let pack = |&[height, cover]: &[f32; 2]| {
            let word = ((height * 8192.0).round() as i32) << 8 | (cover * 255.0).round() as i32;
            (word as u32, height.to_bits())
        };
        let (untouched, heights): (Vec<_>, Vec<_>) = survey.par_iter().map(pack).unzip();
        for (map, texels) in [(&self.untouched, &untouched), (&self.taken, &heights)] {
            let (map, bytes) = (map.texture(), bytemuck::cast_slice(texels));
            let bytes_per_row = Some(bytes.len() as u32 / map.height());
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
            queue.write_texture(map.as_image_copy(), bytes, layout, map.size());
        }
        let tiles = vec![NEW_TILE; self.tiles.size() as usize / size_of_val(&NEW_TILE)];
        queue.write_buffer(&self.tiles, 0, bytemuck::cast_slice(&tiles));
    }
}

pub struct Kernel {
    pub pipeline: wgpu::ComputePipeline,
    pub group: wgpu::BindGroup,
    pub workgroups: Workgroups,
}

pub enum Workgroups {
    Fixed(UVec2),
    /// One for each tile of a list, whose dispatch is so many bytes into the listing.
    Listed(u64),
}

/// The size of `Listing::dispatches` in `tiles.wgsl`.
pub const DISPATCHES_BYTES: u64 = 32;

/// Room to list every tile twice, in a multiple of 16 bytes.
pub fn listing(device: &Device, chart: &Chart) -> wgpu::Buffer {
    let bytes = DISPATCHES_BYTES + 16 * u64::from(chart.tiles().element_product().div_ceil(2));
    gpu::buffer(
        device,
        "sandfield.listing",
        bytes,
        gpu::STORAGE_USAGE | wgpu::BufferUsages::INDIRECT,
    )
}

/// What the kernels read, besides the maps.
pub struct Sources<'a> {
    pub view: &'a wgpu::Buffer,
    pub listing: &'a wgpu::Buffer,
    pub field_heights: &'a TextureView,
    pub clamped: &'a wgpu::Sampler,
}

/// The kernels that bring the maps and the mesh up to date, in order.
pub fn kernels(
    device: &Device,
    chart: &Chart,
    sources: &Sources,
    maps: &Maps,
    mesh: &Tiles,
) -> Vec<Kernel> {
    let common = [sources.view, &maps.tiles, sources.listing].map(wgpu::Buffer::as_entire_binding);
    let module = |source| gpu::shader(device, "sandfield.bake", source);
    let view = BindingResource::TextureView;
    let shape = [&maps.untouched, &maps.taken, sources.field_heights, &maps.heights, &maps.shape];
    let shape = (module(wgsl::SHAPE), shape.map(view).to_vec());
    let light = [view(&maps.shape), BindingResource::Sampler(sources.clamped), view(&maps.light)];
    let light = (module(wgsl::LIGHT), light.to_vec());
    let choose = [&mesh.draws, &mesh.chosen].map(wgpu::Buffer::as_entire_binding);
    let choose = (module(wgsl::CHOOSE), choose.to_vec());

    // A layout that is taken from the shader has only the bindings that its entry point uses.
    let kernel = |((module, own), entry, used, workgroups): (&(_, Vec<_>), &str, &[u32], _)| {
        let label = format!("sandfield.{entry}");
        let pipeline = gpu::kernel(device, module, entry, None, Default::default());
        let bindings = (0..).zip(common.iter().chain(own).cloned());
        let bindings = bindings.filter(|(binding, _)| used.contains(binding));
        let group =
            gpu::bind_numbered(device, &label, &pipeline.get_bind_group_layout(0), bindings);
        Kernel { pipeline, group, workgroups }
    };
    let thread_per_tile = chart.tiles().map(|tiles| tiles.div_ceil(8));
    let kernels: [(_, _, &[u32], _); 6] = [
        (&shape, "take_heights", &[0, 1, 3, 4, 5], Fixed(chart.centre / 8)),
        (&shape, "mark_stale", &[0, 1, 2], Fixed(thread_per_tile)),
        (&shape, "bake_shape", &[0, 1, 2, 3, 4, 6, 7], Listed(0)),
        (&light, "bake_light", &[0, 1, 2, 3, 4, 5], Listed(DISPATCHES_BYTES / 2)),
        (&choose, "clear_draws", &[3], Fixed(UVec2::ONE)),
        (&choose, "choose_tiles", &[0, 1, 3, 4], Fixed(thread_per_tile)),
    ];
    gpu::each(kernels, kernel).into()
}
