//! The maps that the ground is drawn from. Only tiles that changed are baked again.

use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, Device, TextureFormat, TextureUsages, TextureView};

use super::chart::Chart;
use super::mesh::Tiles;
use crate::content::Coast;
use crate::render::parts::{self, Kernel, view};

macro_rules! kernel_source {
    ($file:literal) => {
        concat!(
            include_str!("../../../shaders/frame.wgsl"),
            include_str!("../../../shaders/ground/chart.wgsl"),
            include_str!("../../../shaders/ground/tiles.wgsl"),
            include_str!(concat!("../../../shaders/ground/", $file)),
        )
    };
}

pub const SHADERS: [&str; 3] =
    [kernel_source!("shape.wgsl"), kernel_source!("light.wgsl"), kernel_source!("choose.wgsl")];

const DAMP_BINS: u32 = 256;

/// WGSL's `Tile`, as it starts: moved, so that the first frame bakes it.
pub const NEW_TILE: [u32; 5] = [3, 0, 0, 0, 0];

/// Textures over the whole [`Chart`], but for `damp`.
pub struct Maps {
    pub chart: Chart,
    pub chart_uniform: wgpu::Buffer,
    /// Untouched height and grass cover.
    untouched: TextureView,
    /// Exact height.
    pub heights: TextureView,
    /// Slope along x and z, height, and how worked the sand is (or, negated, the grass cover).
    pub shape: TextureView,
    /// Share of the sun, height of the shadow, share of the sky, convexity.
    pub light: TextureView,
    /// One row: the shore's moisture by height.
    pub damp: TextureView,
    pub sampler: wgpu::Sampler,
}

impl Maps {
    pub fn new(device: &Device, queue: &wgpu::Queue, coast: &Coast, grid: u32) -> Self {
        let chart = Chart::new(grid);
        let size = [chart.side(); 2];
        let filled = |label, format, usage, data: &[f32]| {
            let descriptor = parts::describe_texture(label, size, format, usage);
            let texture = device.create_texture_with_data(
                queue,
                &descriptor,
                Default::default(),
                bytemuck::cast_slice(data),
            );
            texture.create_view(&Default::default())
        };
        let storage = TextureUsages::STORAGE_BINDING;
        let baked =
            |label, size| parts::texture(device, label, size, TextureFormat::Rgba16Float, storage);
        let survey = chart.survey(coast);
        let heights: Vec<f32> = survey.iter().map(|&[height, _]| height).collect();
        Self {
            chart,
            chart_uniform: parts::buffer(
                device,
                "tidewright.chart",
                &[chart],
                BufferUsages::UNIFORM,
            ),
            untouched: filled(
                "tidewright.untouched",
                TextureFormat::Rg32Float,
                TextureUsages::empty(),
                survey.as_flattened(),
            ),
            heights: filled("tidewright.heights", TextureFormat::R32Float, storage, &heights),
            shape: baked("tidewright.shape", size),
            light: baked("tidewright.light", size),
            damp: baked("tidewright.damp", [DAMP_BINS, 1]),
            sampler: parts::linear_sampler(device),
        }
    }
}

/// The kernels that bring the maps and the mesh up to date, in order. `field` is the simulated
/// ground's heights and skin.
pub fn kernels(
    device: &Device,
    frame: &wgpu::Buffer,
    maps: &Maps,
    field: [&TextureView; 2],
    mesh: &Tiles,
) -> Vec<Kernel> {
    let across = maps.chart.tiles_across();
    let tiles = vec![NEW_TILE; (across * across) as usize];
    let tiles = parts::buffer(device, "tidewright.tiles", &tiles, BufferUsages::STORAGE);
    let common = [frame, &maps.chart_uniform, &tiles].map(wgpu::Buffer::as_entire_binding);
    let [shape, light, choose] =
        SHADERS.map(|source| parts::shader(device, "tidewright.bake", source));
    let shape = (
        &shape,
        [&maps.untouched, &maps.heights, field[0], field[1], &maps.shape, &maps.damp]
            .map(view)
            .to_vec(),
    );
    let light = (
        &light,
        vec![view(&maps.shape), BindingResource::Sampler(&maps.sampler), view(&maps.light)],
    );
    let choose = (&choose, vec![mesh.draws.as_entire_binding(), mesh.chosen.as_entire_binding()]);

    // A layout that is taken from the shader has only the bindings that its entry point uses.
    let kernel = |(module, own): &(&wgpu::ShaderModule, Vec<BindingResource>),
                  entry,
                  used: &[u32],
                  workgroups| {
        let pipeline = parts::compute_pipeline(device, module, entry, None);
        let all = (0..).zip(common.iter().chain(own).cloned());
        let used = all.filter(|(binding, _)| used.contains(binding));
        let bindings = parts::bind_group(device, entry, &pipeline.get_bind_group_layout(0), used);
        Kernel { pipeline, groups: vec![bindings], workgroups }
    };
    let thread_per_tile = [across.div_ceil(8); 2];
    vec![
        kernel(&shape, "take_heights", &[1, 2, 3, 4, 5], [maps.chart.centre_side() / 8; 2]),
        kernel(&shape, "measure_damp", &[1, 3, 5, 6, 8], [DAMP_BINS / 64, 1]),
        kernel(&shape, "mark_stale", &[0, 1, 2], thread_per_tile),
        kernel(&shape, "bake_shape", &[1, 2, 3, 4, 7], [across; 2]),
        kernel(&light, "bake_light", &[0, 1, 2, 3, 4, 5], [across; 2]),
        kernel(&choose, "clear_draws", &[3], [1, 1]),
        kernel(&choose, "choose_tiles", &[0, 1, 2, 3, 4], thread_per_tile),
    ]
}
