//! The maps that the ground is drawn from. Only tiles that changed are baked again.

use glam::UVec2;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, Device, TextureFormat, TextureUsages, TextureView};

use self::Workgroups::{Fixed, Listed};
use super::chart::Chart;
use super::mesh::Tiles;
use super::wgsl;
use crate::gpu;

/// WGSL's `Tile`, as it starts: moved, so that the first frame bakes it.
pub const NEW_TILE: [u32; 5] = [3, 0, 0, 0, 0];

/// Textures over the whole [`Chart`]. `terrain.wgsl` says what the last three hold.
pub struct Maps {
    /// Height and cover.
    untouched: TextureView,
    /// The field's heights as they were last baked.
    taken: TextureView,
    pub heights: TextureView,
    pub shape: TextureView,
    pub light: TextureView,
}

impl Maps {
    pub fn new(device: &Device, queue: &wgpu::Queue, size: UVec2, survey: &[[f32; 2]]) -> Self {
        let describe = |label, format| {
            gpu::describe_texture(label, size, format, TextureUsages::STORAGE_BINDING)
        };
        let filled = |label, format, texels: &[f32]| {
            let (order, bytes) = (Default::default(), bytemuck::cast_slice(texels));
            let texture =
                device.create_texture_with_data(queue, &describe(label, format), order, bytes);
            texture.create_view(&Default::default())
        };
        let baked = |label, format| {
            device.create_texture(&describe(label, format)).create_view(&Default::default())
        };
        let heights: Vec<f32> = survey.iter().map(|&[height, _]| height).collect();
        Self {
            untouched: filled(
                "sandfield.untouched",
                TextureFormat::Rg32Float,
                survey.as_flattened(),
            ),
            taken: filled("sandfield.taken", TextureFormat::R32Float, &heights),
            heights: baked("sandfield.smoothed", TextureFormat::R32Float),
            shape: baked("sandfield.shape", TextureFormat::Rgba16Float),
            light: baked("sandfield.light", TextureFormat::Rgba16Float),
        }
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
    let tiles = vec![NEW_TILE; chart.tiles().element_product() as usize];
    let tiles = gpu::buffer_of(device, "sandfield.tiles", &tiles, BufferUsages::STORAGE);
    let common = [sources.view, &tiles, sources.listing].map(wgpu::Buffer::as_entire_binding);
    let module = |source| gpu::shader(device, "sandfield.bake", source);
    let view = BindingResource::TextureView;
    let shape = [&maps.untouched, &maps.taken, sources.field_heights, &maps.heights, &maps.shape];
    let shape = (module(wgsl::SHAPE), shape.map(view).to_vec());
    let light = [view(&maps.shape), BindingResource::Sampler(sources.clamped), view(&maps.light)];
    let light = (module(wgsl::LIGHT), light.to_vec());
    let choose = [&mesh.draws, &mesh.chosen].map(wgpu::Buffer::as_entire_binding);
    let choose = (module(wgsl::CHOOSE), choose.to_vec());

    // A layout that is taken from the shader has only the bindings that its entry point uses.
    let kernel = |(module, own): &(_, Vec<BindingResource>), entry, used: &[u32], workgroups| {
        let label = format!("sandfield.{entry}");
        let pipeline = gpu::kernel(device, module, entry, None, Default::default());
        let bindings = (0..).zip(common.iter().chain(own).cloned());
        let bindings = bindings.filter(|(binding, _)| used.contains(binding));
        let group =
            gpu::bind_numbered(device, &label, &pipeline.get_bind_group_layout(0), bindings);
        Kernel { pipeline, group, workgroups }
    };
    let thread_per_tile = chart.tiles().map(|tiles| tiles.div_ceil(8));
    vec![
        kernel(&shape, "take_heights", &[0, 1, 3, 4, 5], Fixed(chart.centre / 8)),
        kernel(&shape, "mark_stale", &[0, 1, 2], Fixed(thread_per_tile)),
        kernel(&shape, "bake_shape", &[0, 1, 2, 3, 4, 6, 7], Listed(0)),
        kernel(&light, "bake_light", &[0, 1, 2, 3, 4, 5], Listed(DISPATCHES_BYTES / 2)),
        kernel(&choose, "clear_draws", &[3], Fixed(UVec2::ONE)),
        kernel(&choose, "choose_tiles", &[0, 1, 3, 4], Fixed(thread_per_tile)),
    ]
}
