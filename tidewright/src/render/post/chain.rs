//! The pictures that the post passes go through, and the order of the passes.

use std::cell::OnceCell;

use wgpu::{Device, TextureUsages, TextureView};

use super::pipelines::{DEVELOPED, Inputs, Pass, Pipelines};
use crate::render::Look;
use crate::render::parts::{self, COLOUR, Kernel};

/// The bloom's first picture is a quarter of the scene's size, and each further one is half again.
const BLOOM_LEVELS: u32 = 5;

/// Which passes a frame needs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Route {
    pub look: Look,
    pub is_still: bool,
    pub is_defocused: bool,
    pub has_shafts: bool,
    /// The two histories take turns to be written.
    pub is_odd: bool,
}

impl Route {
    /// Whether the look's `paint` runs, and takes in what is in the air. The default look's changes
    /// nothing, so its moving picture goes without.
    pub fn is_painted(self) -> bool {
        self.is_still || self.look != Look::default()
    }
}

/// A route's passes, before and after the cursor is drawn.
pub struct Passes {
    pub join: Vec<Kernel>,
    pub develop: Vec<Kernel>,
}

/// The pictures for one size of scene.
pub struct Chain {
    device: Device,
    colour: TextureView,
    depth: TextureView,
    air: TextureView,
    painted: OnceCell<TextureView>,
    histories: [TextureView; 2],
    /// For each level, the blur on the way down and the sum on the way up.
    bloom: Vec<[TextureView; 2]>,
    shafts: [TextureView; 2],
    pub developed: TextureView,
}

fn written(device: &Device, size: [u32; 2], format: wgpu::TextureFormat) -> TextureView {
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
    parts::texture(device, "tidewright.post", size, format, usage)
}

fn extent(picture: &TextureView) -> [u32; 2] {
    [picture.texture().width(), picture.texture().height()]
}

impl Chain {
    pub fn new(device: &Device, [colour, depth, air]: [&TextureView; 3]) -> Self {
        let size = extent(colour);
        let pair = |shrink: u32| {
            [(); 2].map(|()| written(device, size.map(|side| side.div_ceil(shrink)), COLOUR))
        };
        Self {
            device: device.clone(),
            colour: colour.clone(),
            depth: depth.clone(),
            air: air.clone(),
            painted: OnceCell::new(),
            histories: pair(1),
            bloom: (0..BLOOM_LEVELS).map(|level| pair(4 << level)).collect(),
            shafts: pair(4),
            developed: written(device, size, DEVELOPED),
        }
    }

    pub fn passes(&self, pipelines: &mut Pipelines, route: Route) -> Passes {
        let mut kernel = |pass, [source, other]: [&TextureView; 2], output: &TextureView| {
            let inputs = Inputs { source, other, depth: &self.depth, air: &self.air };
            pipelines.kernel(pass, inputs, output)
        };
        let [last, joined] = [route.is_odd, !route.is_odd].map(|n| &self.histories[usize::from(n)]);

        let (mut join, mut scene) = (Vec::new(), &self.colour);
        if route.is_painted() {
            let painted = self.painted.get_or_init(|| written(&self.device, extent(scene), COLOUR));
            join.push(kernel(Pass::Paint(route.look), [scene; 2], painted));
            scene = painted;
        }
        if route.is_defocused {
            join.push(kernel(Pass::Common("defocus"), [scene; 2], &self.colour));
            scene = &self.colour;
        }
        let joining = if route.is_still { "average" } else { "follow" };
        join.push(kernel(Pass::Common(joining), [scene, last], joined));

        let [first, sum] = &self.bloom[0];
        let mut develop = vec![kernel(Pass::Common("gather_highlights"), [joined; 2], first)];
        for pair in self.bloom.windows(2) {
            develop.push(kernel(Pass::Common("halve"), [&pair[0][0]; 2], &pair[1][0]));
        }
        let mut glow = &self.bloom[self.bloom.len() - 1][0];
        for [blurred, sum] in self.bloom.iter().rev().skip(1) {
            develop.push(kernel(Pass::Common("double_and_add"), [glow, blurred], sum));
            glow = sum;
        }
        if route.has_shafts {
            let [sky, streaks] = &self.shafts;
            develop.push(kernel(Pass::Common("gather_sky"), [joined; 2], sky));
            develop.push(kernel(Pass::Common("streak"), [sky; 2], streaks));
            develop.push(kernel(Pass::Common("streak_and_add"), [streaks, sum], sky));
            glow = sky;
        }
        develop.push(kernel(Pass::Develop(route.look), [joined, glow], &self.developed));
        Passes { join, develop }
    }
}
