//! From scene light to the finished picture: bloom, the filmic curve and anti-aliasing.

use wgpu::{BindingResource, Device, RenderPipeline, TextureFormat, TextureUsages, TextureView};

use super::parts::{self, COLOUR, Depth, Drawing, Kernel, Start};

pub(super) const SHADER: &str = concat!(
    include_str!("../../shaders/post/screen.wgsl"),
    include_str!("../../shaders/post/bloom.wgsl"),
    include_str!("../../shaders/post/develop.wgsl"),
    include_str!("../../shaders/post/edges.wgsl"),
);

/// The bloom's first picture is a quarter of the scene's size, and each further one is half again.
const BLOOM_LEVELS: u32 = 5;
const DEVELOPED: TextureFormat = TextureFormat::Rgba8Unorm;

pub struct Post {
    gather: RenderPipeline,
    blur: RenderPipeline,
    blur_and_add: RenderPipeline,
    develop: wgpu::ComputePipeline,
    smooth_edges: RenderPipeline,
    sampler: wgpu::Sampler,
    sky_exposure: wgpu::Buffer,
}

/// The passes for one size of scene.
pub struct Chain {
    bloom: Vec<(Link, TextureView, Start)>,
    develop: Kernel,
    smooth_edges: Link,
}

/// A pass that reads one picture and covers another.
struct Link {
    pipeline: RenderPipeline,
    source: wgpu::BindGroup,
}

impl Post {
    /// The output takes sRGB-encoded values, so `format` must not encode them again.
    pub fn new(device: &Device, format: TextureFormat) -> Self {
        let module = &parts::shader(device, "tidewright.post", SHADER);
        let pipeline = |entry, target| {
            let (vertex, fragment) = ("cover", Some((entry, target)));
            Drawing {
                module,
                layout: None,
                vertex,
                fragment,
                vertices: None,
                cull: None,
                depth: Depth::Absent,
            }
            .build(device)
        };
        let add = wgpu::BlendComponent {
            dst_factor: wgpu::BlendFactor::One,
            ..wgpu::BlendComponent::REPLACE
        };
        let blend = Some(wgpu::BlendState { color: add, alpha: wgpu::BlendComponent::REPLACE });
        Self {
            gather: pipeline("gather_highlights", COLOUR.into()),
            blur: pipeline("blur", COLOUR.into()),
            blur_and_add: pipeline("blur", wgpu::ColorTargetState { blend, ..COLOUR.into() }),
            develop: parts::compute_pipeline(device, module, "develop", None),
            smooth_edges: pipeline("smooth_edges", format.into()),
            sampler: parts::linear_sampler(device),
            sky_exposure: device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("tidewright.sky_exposure"),
                size: size_of::<f32>() as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
        }
    }

    /// Tells the grade how dark the world really is.
    pub fn adapt(&self, queue: &wgpu::Queue, sky: &skylut::Sky) {
        queue.write_buffer(&self.sky_exposure, 0, bytemuck::bytes_of(&sky.exposure()));
    }

    pub fn chain(&self, device: &Device, scene: &TextureView, size: [u32; 2]) -> Chain {
        let label = "tidewright.post";
        let level = |level: u32| {
            let size = size.map(|side| side.div_ceil(4 << level));
            parts::texture(device, label, size, COLOUR, TextureUsages::RENDER_ATTACHMENT)
        };
        let levels: Vec<_> = (0..BLOOM_LEVELS).map(level).collect();
        let developed =
            parts::texture(device, label, size, DEVELOPED, TextureUsages::STORAGE_BINDING);
        let sampler = BindingResource::Sampler(&self.sampler);
        let link = |pipeline: &RenderPipeline, source| {
            let bindings = (0..).zip([parts::view(source), sampler.clone()]);
            let source =
                parts::bind_group(device, label, &pipeline.get_bind_group_layout(0), bindings);
            Link { pipeline: pipeline.clone(), source }
        };
        let mut bloom = vec![(link(&self.gather, scene), levels[0].clone(), Start::Clear)];
        for pair in levels.windows(2) {
            bloom.push((link(&self.blur, &pair[0]), pair[1].clone(), Start::Clear));
        }
        for pair in levels.windows(2).rev() {
            bloom.push((link(&self.blur_and_add, &pair[1]), pair[0].clone(), Start::Keep));
        }
        let [scene, glow, out] = [scene, &levels[0], &developed].map(parts::view);
        let bindings =
            (0..).zip([scene, sampler.clone(), glow, self.sky_exposure.as_entire_binding(), out]);
        let develop = Kernel {
            pipeline: self.develop.clone(),
            groups: vec![parts::bind_group(
                device,
                label,
                &self.develop.get_bind_group_layout(0),
                bindings,
            )],
            workgroups: parts::workgroups_over(&developed),
        };
        Chain { bloom, develop, smooth_edges: link(&self.smooth_edges, &developed) }
    }
}

impl Link {
    fn encode(&self, encoder: &mut wgpu::CommandEncoder, target: &TextureView, start: Start) {
        let mut pass = parts::begin_pass(encoder, "tidewright.post", Some(target), None, start);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.source, &[]);
        pass.draw(0..3, 0..1);
    }
}

impl Chain {
    /// The output may be larger than the scene, which is then stretched over it.
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder, output: &TextureView) {
        self.bloom.iter().for_each(|(link, target, start)| link.encode(encoder, target, *start));
        parts::compute(encoder, "tidewright.develop", std::slice::from_ref(&self.develop));
        self.smooth_edges.encode(encoder, output, Start::Clear);
    }
}
