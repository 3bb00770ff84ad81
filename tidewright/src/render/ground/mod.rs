//! Draws the ground: sandfield's terrain, with the scenery on it and round it.

mod props;
mod shading;

use glam::{Mat4, Vec3};
use sandfield::gpu::each;
use sandfield::render::{Landscape, Target, Terrain, Untouched, View};
use sandfield::{Fraction, Metres, Surface};
use wgpu::TextureView;

use self::props::Mesh;
pub use self::shading::Canvas;
use self::shading::Shading;
use super::parts::{self, Bindings, COLOUR, Depth, Drawing, Start};
use super::{Shot, scene};
use crate::content::Coast;
use crate::gpu::Gpu;
use crate::threads::at_once;
use crate::{Result, World};

/// How far the scenery reaches beyond the simulated square.
const SCENERY: Metres = Metres(1400.0);
/// No light comes back from deeper in the sea.
const SUNK_M: f32 = 11.0;
/// No trough lays bare what is deeper than this.
const VEILED_M: f32 = 1.5;

fn shader() -> String {
    scene::link(&[
        include_str!("../../../shaders/ground/shade.wgsl"),
        include_str!("../../../shaders/ground/rock.wgsl"),
        include_str!("../../../shaders/ground/damp.wgsl"),
        include_str!("../../../shaders/ground/sort.wgsl"),
        include_str!("../../../shaders/ground/surface.wgsl"),
        include_str!("../../../shaders/ground/props.wgsl"),
    ])
}

/// A surface's terrain, with level ground round it until it is [given a coast](Ground::turn_to).
pub fn terrain(gpu: &Gpu, surface: &Surface) -> Result<Terrain> {
    let landscape = Landscape { ground: &|_| Untouched::bare(Metres(0.0)), reach: SCENERY };
    Ok(Terrain::new(&gpu.device, &gpu.queue, surface, &landscape)?)
}

pub struct Ground {
    terrain: Terrain,
    mesh: sandfield::render::Renderer,
    pub shading: Shading,
    scene: wgpu::BindGroup,
    /// Boulders, grass, pebbles and wrack.
    prop_pipelines: [wgpu::RenderPipeline; 4],
    props: [Option<Mesh>; 4],
    clip_from_world: Mat4,
}

impl Ground {
    pub fn new(Gpu { device, .. }: &Gpu, terrain: Terrain, scene: &Bindings) -> Self {
        let label = "tidewright.ground";
        let module = &parts::shader(device, label, &shader());
        let layout = Some(&parts::pipeline_layout(device, label, &[&scene.layout]));
        let prop = |(vertex, fragment, vertices, cull)| {
            let (fragment, vertices) = (Some((fragment, COLOUR.into())), Some(vertices));
            Drawing { module, layout, vertex, fragment, vertices, cull, depth: Depth::Solid }
                .build(device)
        };
        let strewn = |vertex| (vertex, "shade_flat", props::STREWN, None);
        let boulder =
            ("place_boulder", "shade_boulder", props::BOULDER_VERTICES, Some(wgpu::Face::Back));
        let kinds = [boulder, strewn("place_blade"), strewn("place_pebble"), strewn("place_weed")];
        at_once! {
            let shading = Shading::new(device, module, scene);
            let prop_pipelines = each(kinds, prop);
            let mesh = sandfield::render::Renderer::new(&terrain, Target::DEPTH_ONLY);
        }
        Self {
            props: Default::default(),
            scene: scene.group.clone(),
            clip_from_world: Mat4::IDENTITY,
            mesh,
            shading,
            prop_pipelines,
            terrain,
        }
    }

    /// Surveys a coast, and strews it.
    pub fn turn_to(&mut self, Gpu { device, queue, .. }: &Gpu, coast: &Coast) -> Result<()> {
        let ground = |point| {
            let height_m = coast.height_m(point);
            let cover = Fraction(coast.grass(point, height_m).into());
            Untouched { height: Metres(height_m.into()), cover }
        };
        let kinds = [Mesh::boulders, Mesh::grass, Mesh::pebbles, Mesh::wrack];
        at_once! {
            let surveyed = self.terrain.set_ground(queue, &ground);
            let props = each(kinds, |make| make(device, coast));
        }
        self.props = props;
        Ok(surveyed?)
    }

    /// Brings the terrain up to date with the field's surface and the light.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &World,
        shot: &Shot,
        to_sun: Vec3,
    ) -> Result<()> {
        self.clip_from_world = shot.view.clip_from_world();
        let view = View {
            to_sun,
            lowest: Metres((world.sea().level_m - SUNK_M).into()),
            veiled: Metres((world.sea().level_m - VEILED_M).into()),
            is_still: shot.options.photo.is_some(),
            ..View::new(shot.view.view_from_world, shot.view.clip_from_view, shot.size[1])
        };
        Ok(self.terrain.prepare(encoder, &view)?)
    }

    /// Clears `depth` and draws the surface. Colour is left as it was where there is no ground.
    pub fn draw_surface(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        depth: &TextureView,
        canvas: &Canvas,
    ) {
        let label = "tidewright.ground_depth";
        self.mesh.draw(&mut parts::begin_pass(encoder, label, None, Some(depth), Start::Clear));
        self.shading.encode(encoder, canvas);
    }

    pub fn draw_props(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, &self.scene, &[]);
        for (pipeline, mesh) in self.prop_pipelines.iter().zip(&self.props) {
            let Some(mesh) = mesh else { continue };
            pass.set_pipeline(pipeline);
            mesh.draw(pass, self.clip_from_world);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shader_is_valid() {
        testkit::Shader::validate("ground", &super::shader());
    }
}
