//! A scene and a shore made on the CPU, for the GPU tests and the benchmarks.

use half::f16;
use seafield::glam::camera::rh::{proj::directx::perspective_infinite_reverse, view::look_at_mat4};
use seafield::glam::{UVec2, Vec2, Vec3, Vec4};
use seafield::wgpu::{self, TextureFormat, TextureUsages, TextureView};
use seafield::{
    Detail, GpuSea, Lighting, Metres, RendererDescriptor, Sea, SeaRenderer, Shore, ShoreDescriptor,
    Target, View, Water,
};
use testkit::gpu;

pub const NEAR: f32 = 0.1;

pub fn texture(size: UVec2, format: TextureFormat) -> TextureView {
    let copies = if format.has_depth_aspect() {
        TextureUsages::COPY_SRC
    } else {
        TextureUsages::COPY_SRC | TextureUsages::COPY_DST
    };
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT | copies,
        view_formats: &[],
    };
    gpu().device.create_texture(&descriptor).create_view(&Default::default())
}

pub fn read(view: &TextureView) -> Vec<Vec4> {
    let texels: Vec<[f16; 4]> = gpu().read_texture(view.texture());
    texels.into_iter().map(|texel| texel.map(f16::to_f32).into()).collect()
}

/// One cell of stand-in simulated water.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub ground: f32,
    pub depth: f32,
    pub velocity: Vec2,
    pub rise: f32,
}

/// A square of stand-in simulated water, centred on the origin.
pub struct Pond {
    pub shore: Shore,
    heights: TextureView,
    flow: TextureView,
    side: f32,
}

impl Pond {
    pub fn new(cells: u32, side: f32) -> Self {
        let [heights, flow] = [TextureFormat::Rg32Float, TextureFormat::Rgba16Float]
            .map(|format| texture(UVec2::splat(cells), format));
        let (size, bands) = (Vec2::splat(side), [Metres(side / 12.0); 4]);
        let descriptor =
            ShoreDescriptor { heights: &heights, flow: &flow, origin: -0.5 * size, size, bands };
        Self { shore: Shore::new(&gpu().device, &descriptor).unwrap(), heights, flow, side }
    }

    pub fn fill(&self, cell: impl Fn(Vec2) -> Cell) {
        let size = self.flow.texture().size();
        let centre = |i: u32| {
            ((UVec2::new(i % size.width, i / size.width).as_vec2() + 0.5) / size.width as f32 - 0.5)
                * self.side
        };
        let cells: Vec<Cell> = (0..size.width * size.height).map(centre).map(cell).collect();
        let heights: Vec<_> = cells.iter().map(|cell| [cell.ground, cell.depth]).collect();
        let flow = cells.iter().map(|cell| {
            [cell.velocity.x, cell.velocity.y, cell.depth, cell.rise].map(f16::from_f32)
        });
        let flow: Vec<_> = flow.collect();
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(8 * size.width),
            rows_per_image: None,
        };
        for (view, bytes) in [
            (&self.heights, bytemuck::cast_slice(&heights)),
            (&self.flow, bytemuck::cast_slice(&flow)),
        ] {
            gpu().queue.write_texture(view.texture().as_image_copy(), bytes, layout, size);
        }
    }
}

/// A camera, the scene of `stage.wgsl` as it sees it, and a renderer to put the sea on that.
pub struct Stage {
    pub renderer: SeaRenderer,
    pub view: View,
    pub output: TextureView,
    output_depth: TextureView,
    scene: [TextureView; 2],
}

impl Stage {
    pub fn new(
        size: UVec2,
        sea: &GpuSea,
        shore: Option<&Shore>,
        lighting: Lighting<'_>,
        detail: Detail,
    ) -> Self {
        let formats = [TextureFormat::Rgba16Float, TextureFormat::Depth32Float];
        let [scene, [output, output_depth]] =
            [formats; 2].map(|pair| pair.map(|format| texture(size, format)));
        let target = Target { colour: formats[0], depth: Some(formats[1]), sample_count: 1 };
        let descriptor = RendererDescriptor { sea, shore, lighting, target, detail };
        let mut renderer = SeaRenderer::new(&gpu().device, &gpu().queue, &descriptor).unwrap();
        renderer.set_scene(&gpu().device, &scene[0], &scene[1]).unwrap();
        let clip_from_view = perspective_infinite_reverse(0.9, size.x as f32 / size.y as f32, NEAR);
        let view = View { view_from_world: Default::default(), clip_from_view };
        Self { renderer, view, output, output_depth, scene }
    }

    /// Aims the camera, and draws the scene: the plane y = `height - z * fall`, and a red wall
    /// 2 m tall across z = `wall`.
    pub fn set(&mut self, eye: Vec3, target: Vec3, [height, fall, wall]: [f32; 3]) {
        self.view.view_from_world = look_at_mat4(eye, target, Vec3::Y);
        let matrix = (self.view.clip_from_view * self.view.view_from_world)
            .to_cols_array()
            .map(|value| format!("{value:?}"))
            .join(",");
        let constants = format!(
            "const CAMERA = mat4x4f({matrix}); const SCENE = vec3f({height:?}, {fall:?}, {wall:?});"
        );
        let source = wgpu::ShaderSource::Wgsl((constants + include_str!("stage.wgsl")).into());
        let module = &gpu()
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = gpu().device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: TextureFormat::Depth32Float,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(TextureFormat::Rgba16Float.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        gpu().run(|encoder| {
            for [colour, depth] in [self.scene.each_ref(), [&self.output, &self.output_depth]] {
                let mut pass = begin(encoder, colour, depth, true);
                pass.set_pipeline(&pipeline);
                pass.draw(0..6, 0..2);
            }
        });
    }

    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, sea: &Sea) {
        self.renderer.prepare(&gpu().queue, encoder, sea, &self.view, &Water::CLEAR, None).unwrap();
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder) {
        self.renderer.draw(&mut begin(encoder, &self.output, &self.output_depth, false));
    }

    /// The colour of each pixel, and its place in the world if it has one.
    pub fn render(&mut self, sea: &Sea) -> Vec<(Vec3, Option<Vec3>)> {
        gpu().run(|encoder| {
            self.prepare(encoder, sea);
            self.draw(encoder);
        });
        let (width, height) = (self.output.texture().width(), self.output.texture().height());
        let world_from_clip =
            (self.view.clip_from_view.as_dmat4() * self.view.view_from_world.as_dmat4()).inverse();
        let place = |(i, depth): (u32, f32)| {
            let uv = (UVec2::new(i % width, i / width).as_vec2() + 0.5)
                / UVec2::new(width, height).as_vec2();
            let clip = Vec3::new(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, depth);
            (depth > 0.0).then(|| world_from_clip.project_point3(clip.as_dvec3()).as_vec3())
        };
        let places = (0..).zip(gpu().read_texture(self.output_depth.texture())).map(place);
        read(&self.output).into_iter().map(Vec4::truncate).zip(places).collect()
    }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &TextureView,
    depth: &TextureView,
    clears: bool,
) -> wgpu::RenderPass<'a> {
    fn operations<V: Default>(clears: bool) -> wgpu::Operations<V> {
        let load = if clears { wgpu::LoadOp::default() } else { wgpu::LoadOp::Load };
        wgpu::Operations { load, ..Default::default() }
    }
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: operations(clears),
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(operations(clears)),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
