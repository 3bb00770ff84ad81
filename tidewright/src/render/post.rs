//! From scene light to the finished picture: bloom, the filmic curve and anti-aliasing.

use wgpu::{BindingResource, Device, RenderPipeline, TextureFormat, TextureUsages, TextureView};

use super::parts::{self, COLOUR, Depth, Drawing, Start};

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
    develop: RenderPipeline,
    smooth_edges: RenderPipeline,
    sampler: wgpu::Sampler,
    sky_exposure: wgpu::Buffer,
}

/// The passes for one size of scene.
pub struct Chain(Vec<Link>);

struct Link {
    pipeline: RenderPipeline,
    sources: wgpu::BindGroup,
    /// `None` is the caller's output.
    target: Option<TextureView>,
    start: Start,
}

impl Post {
    /// The output takes sRGB-encoded values, so `format` must not encode them again.
    pub fn new(device: &Device, format: TextureFormat) -> Self {
        let module = &parts::shader(device, "tidewright.post", SHADER);
        let pipeline = |entry, target| {
            let stages = ["cover", entry];
            Drawing {
                module,
                layout: None,
                stages,
                vertices: None,
                cull: None,
                target,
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
            develop: pipeline("develop", DEVELOPED.into()),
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
        let target = |label, size, format| {
            parts::texture(device, label, size, format, TextureUsages::RENDER_ATTACHMENT)
        };
        let bloom: Vec<_> = (0..BLOOM_LEVELS)
            .map(|level| {
                target("tidewright.bloom", size.map(|side| side.div_ceil(4 << level)), COLOUR)
            })
            .collect();
        let developed = target("tidewright.developed", size, DEVELOPED);
        let link = |pipeline: &RenderPipeline,
                    sources: &[&TextureView],
                    target: Option<&TextureView>,
                    start| {
            let textures = [0, 2].into_iter().zip(sources.iter().map(|source| parts::view(source)));
            let grade =
                (*pipeline == self.develop).then(|| (3, self.sky_exposure.as_entire_binding()));
            let bindings =
                textures.chain([(1, BindingResource::Sampler(&self.sampler))]).chain(grade);
            let sources = parts::bind_group(
                device,
                "tidewright.post",
                &pipeline.get_bind_group_layout(0),
                bindings,
            );
            Link { pipeline: pipeline.clone(), sources, target: target.cloned(), start }
        };
        let mut links = vec![link(&self.gather, &[scene], Some(&bloom[0]), Start::Clear)];
        let pairs = bloom.windows(2);
        links.extend(
            pairs.clone().map(|pair| link(&self.blur, &[&pair[0]], Some(&pair[1]), Start::Clear)),
        );
        links.extend(
            pairs
                .rev()
                .map(|pair| link(&self.blur_and_add, &[&pair[1]], Some(&pair[0]), Start::Keep)),
        );
        links.push(link(&self.develop, &[scene, &bloom[0]], Some(&developed), Start::Clear));
        links.push(link(&self.smooth_edges, &[&developed], None, Start::Clear));
        Chain(links)
    }
}

impl Chain {
    /// The output may be larger than the scene, which is then stretched over it.
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder, output: &TextureView) {
        for link in &self.0 {
            let target = link.target.as_ref().unwrap_or(output);
            let mut pass = parts::begin_pass(encoder, "tidewright.post", target, None, link.start);
            pass.set_pipeline(&link.pipeline);
            pass.set_bind_group(0, &link.sources, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
