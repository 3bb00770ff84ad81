//! The post passes' shaders. All of them bind the same things, as `post/stage.wgsl` names them.

use std::collections::HashMap;

use sandfield::gpu::{both, each};
use wgpu::util::DeviceExt;
use wgpu::{BindGroupLayout, ComputePipeline, TextureFormat, TextureView};

use super::controls::Controls;
use crate::gpu::Gpu;
use crate::noise::Random;
use crate::render::parts::{
    self, Bindings, COLOUR, FILTERED, Kernel, SAMPLER, UNFILTERED, UNIFORM,
};
use crate::render::{Look, scene};
use crate::threads::Begun;

pub const DEVELOPED: TextureFormat = TextureFormat::Rgba8Unorm;
const NOISE_TEXELS: u32 = 256;
const LABEL: &str = "tidewright.post";
const STAGE: &str = include_str!("../../../shaders/post/stage.wgsl");

/// The passes that are the same in every look.
pub fn common_shader() -> String {
    let own = concat!(
        include_str!("../../../shaders/facts.wgsl"),
        include_str!("../../../shaders/post/defocus.wgsl"),
        include_str!("../../../shaders/post/join.wgsl"),
        include_str!("../../../shaders/post/bloom.wgsl"),
        include_str!("../../../shaders/post/shafts.wgsl"),
    );
    [STAGE, own].concat()
}

pub fn look_shader(look: Look) -> String {
    let shared = concat!(
        include_str!("../../../shaders/post/film.wgsl"),
        include_str!("../../../shaders/post/develop.wgsl"),
        include_str!("../../../shaders/looks/shared/subject.wgsl"),
        include_str!("../../../shaders/looks/shared/reading.wgsl"),
        include_str!("../../../shaders/looks/shared/marks.wgsl"),
        include_str!("../../../shaders/looks/shared/backdrop.wgsl"),
    );
    scene::link(&[STAGE, shared, look.wgsl()])
}

/// An entry point.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pass {
    Common(&'static str),
    /// Draws the scene again in a look's style.
    Paint(Look),
    /// Turns light into the colours of the display.
    Develop(Look),
}

impl Pass {
    /// The pixels that one invocation writes.
    fn pixels_each(self) -> [u32; 2] {
        match self {
            // `STRIP` in `join.wgsl`.
            Self::Common("follow") => [2, 8],
            _ => [1, 1],
        }
    }
}

/// The common passes of a moving picture.
const USUAL: [&str; 7] = [
    "follow",
    "gather_highlights",
    "halve",
    "double_and_add",
    "gather_sky",
    "streak",
    "streak_and_add",
];

/// The pictures that a pass reads. Which it needs is said beside its entry point.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub source: &'a TextureView,
    pub other: &'a TextureView,
    pub depth: &'a TextureView,
    pub air: &'a TextureView,
}

/// Compiles a pass that is not [`USUAL`] when it is first wanted, so that nobody waits for a look
/// that they never choose.
pub struct Pipelines {
    device: wgpu::Device,
    pub controls: wgpu::Buffer,
    pub clamped: wgpu::Sampler,
    tiled: wgpu::Sampler,
    noise: TextureView,
    scene: Bindings,
    /// Stands in for the scene in the passes that do not light anything.
    nothing: Bindings,
    /// For passes that write light, and for the one that writes the display's colours.
    layouts: [BindGroupLayout; 2],
    modules: HashMap<Option<Look>, wgpu::ShaderModule>,
    compiled: HashMap<Pass, ComputePipeline>,
    coming: HashMap<Pass, Option<Begun<ComputePipeline>>>,
}

impl Pipelines {
    pub fn new(Gpu { device, queue, .. }: &Gpu, scene: &Bindings) -> Self {
        let layout = |format| {
            let written = wgpu::BindingType::StorageTexture {
                access: wgpu::StorageTextureAccess::WriteOnly,
                format,
                view_dimension: wgpu::TextureViewDimension::D2,
            };
            let fixed = [UNIFORM, SAMPLER, SAMPLER, FILTERED];
            let pictures = [FILTERED, FILTERED, UNFILTERED, UNFILTERED, written];
            parts::layout(device, LABEL, fixed.into_iter().chain(pictures))
        };
        let mut random = Random(9);
        let noise: Vec<_> =
            (0..4 * NOISE_TEXELS.pow(2)).map(|_| (256.0 * random.next()) as u8).collect();
        let unused = wgpu::TextureUsages::empty();
        let square = parts::describe_texture(LABEL, [NOISE_TEXELS; 2], DEVELOPED, unused);
        let noise = device.create_texture_with_data(queue, &square, Default::default(), &noise);
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let mut pipelines = Self {
            device: device.clone(),
            controls: parts::buffer(device, LABEL, &[Controls::default()], usage),
            clamped: parts::linear_sampler(device),
            tiled: device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            noise: noise.create_view(&Default::default()),
            scene: Bindings { layout: scene.layout.clone(), group: scene.group.clone() },
            nothing: Bindings::new(device, LABEL, Vec::new()),
            layouts: [COLOUR, DEVELOPED].map(layout),
            modules: HashMap::new(),
            compiled: HashMap::new(),
            coming: HashMap::new(),
        };
        let compile = |module: &_, pass| (pass, pipelines.compile(module, pass));
        let (common, develop) = both(
            || {
                let module = pipelines.module(None);
                (each(USUAL.map(Pass::Common), |pass| compile(&module, pass)), module)
            },
            || {
                let module = pipelines.module(Some(Look::default()));
                (compile(&module, Pass::Develop(Look::default())), module)
            },
        );
        pipelines.compiled.extend(common.0.into_iter().chain([develop.0]));
        pipelines.modules.extend([(None, common.1), (Some(Look::default()), develop.1)]);
        pipelines
    }

    fn module(&self, look: Option<Look>) -> wgpu::ShaderModule {
        parts::shader(&self.device, LABEL, &look.map_or_else(common_shader, look_shader))
    }

    /// A pass's look, its entry point, its first bind group and the layout of its second.
    fn needs(&self, pass: Pass) -> (Option<Look>, &'static str, &Bindings, &BindGroupLayout) {
        match pass {
            Pass::Common(entry) => (None, entry, &self.nothing, &self.layouts[0]),
            Pass::Paint(look) => (Some(look), "repaint", &self.scene, &self.layouts[0]),
            Pass::Develop(look) => (Some(look), "develop", &self.nothing, &self.layouts[1]),
        }
    }

    fn compile(&self, module: &wgpu::ShaderModule, pass: Pass) -> ComputePipeline {
        let (_, entry, first, layout) = self.needs(pass);
        let groups = parts::pipeline_layout(&self.device, LABEL, &[&first.layout, layout]);
        parts::compute_pipeline(&self.device, module, entry, Some(&groups))
    }

    /// Begins to compile a look's passes on other threads, unless they are in hand.
    pub fn foresee(&mut self, look: Look) {
        for pass in [Pass::Paint(look), Pass::Develop(look)] {
            if !self.compiled.contains_key(&pass) && !self.coming.contains_key(&pass) {
                let (device, (_, entry, first, layout)) = (self.device.clone(), self.needs(pass));
                let groups = parts::pipeline_layout(&device, LABEL, &[&first.layout, layout]);
                let begun = Begun::new(move || {
                    let module = parts::shader(&device, LABEL, &look_shader(look));
                    parts::compute_pipeline(&device, &module, entry, Some(&groups))
                });
                self.coming.insert(pass, begun);
            }
        }
    }

    /// A pass that fills `output`.
    pub fn kernel(&mut self, pass: Pass, inputs: Inputs, output: &TextureView) -> Kernel {
        self.compiled.extend(self.coming.remove(&pass).flatten().map(|begun| (pass, begun.wait())));
        if !self.compiled.contains_key(&pass) {
            let look = self.needs(pass).0;
            let module = self.modules.remove(&look).unwrap_or_else(|| self.module(look));
            self.compiled.insert(pass, self.compile(&module, pass));
            self.modules.insert(look, module);
        }
        let (device, (_, _, first, layout)) = (&self.device, self.needs(pass));
        let Inputs { source, other, depth, air } = inputs;
        let resources = std::iter::once(self.controls.as_entire_binding())
            .chain([&self.clamped, &self.tiled].map(wgpu::BindingResource::Sampler))
            .chain([&self.noise, source, other, depth, air, output].map(parts::view));
        let group = parts::bind_group(device, LABEL, layout, (0..).zip(resources));
        let ([across, down], [wide, tall]) = (parts::workgroups_over(output), pass.pixels_each());
        Kernel {
            pipeline: self.compiled[&pass].clone(),
            groups: vec![first.group.clone(), group],
            workgroups: [across.div_ceil(wide), down.div_ceil(tall)],
        }
    }
}
