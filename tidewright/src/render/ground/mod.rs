//! Draws the ground: sandfield's terrain, with the scenery on it and round it.

mod props;
mod shading;

use glam::{Mat4, Vec3};
use sandfield::render::{Landscape, Target, Terrain, Untouched, View};
use sandfield::{Fraction, Metres, Surface};
use wgpu::TextureView;

use self::props::Mesh;
pub use self::shading::Canvas;
use self::shading::Shading;
use super::parts::{self, Bindings, COLOUR, Depth, Drawing, Start};
use super::{Shot, scene};
use crate::gpu::Gpu;
use crate::{Result, World};

/// How far the scenery reaches beyond the simulated square.
const SCENERY: Metres = Metres(1400.0);
/// No light comes back from deeper in the sea.
const SUNK_M: f32 = 11.0;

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

/// The world's sand, in its coast.
pub fn terrain(gpu: &Gpu, world: &World, surface: &Surface) -> Result<Terrain> {
    let coast = world.coast();
    let ground = &|point| {
        let height_m = coast.height_m(point);
        let cover = Fraction(coast.grass(point, height_m).into());
        Untouched { height: Metres(height_m.into()), cover }
    };
    Ok(Terrain::new(&gpu.queue, world.field(), surface, &Landscape { ground, reach: SCENERY })?)
}

pub struct Ground {
    terrain: Terrain,
    mesh: sandfield::render::Renderer,
    pub shading: Shading,
    scene: wgpu::BindGroup,
    props: Vec<(wgpu::RenderPipeline, Mesh)>,
    clip_from_world: Mat4,
}

impl Ground {
    pub fn new(
        Gpu { device, .. }: &Gpu,
        world: &World,
        terrain: Terrain,
        scene: &Bindings,
    ) -> Self {
        let (label, coast) = ("tidewright.ground", world.coast());
        let module = &parts::shader(device, label, &shader());
        let layout = Some(&parts::pipeline_layout(device, label, &[&scene.layout]));
        let prop = |mesh: Option<Mesh>, vertex, fragment, vertices, cull| {
            let (fragment, vertices) = (Some((fragment, COLOUR.into())), Some(vertices));
            let drawing =
                Drawing { module, layout, vertex, fragment, vertices, cull, depth: Depth::Solid };
            mesh.map(|mesh| (drawing.build(device), mesh))
        };
        let strewn = |mesh, vertex| prop(mesh, vertex, "shade_flat", props::STREWN, None);
        let (boulders, back) = (Mesh::boulders(device, coast), Some(wgpu::Face::Back));
        let props = [
            prop(boulders, "place_boulder", "shade_boulder", props::BOULDER_VERTICES, back),
            strewn(Mesh::grass(device, coast), "place_blade"),
            strewn(Mesh::pebbles(device, coast), "place_pebble"),
            strewn(Mesh::wrack(device, coast), "place_weed"),
        ];
        Self {
            mesh: sandfield::render::Renderer::new(&terrain, Target::DEPTH_ONLY),
            shading: Shading::new(device, module, scene),
            props: props.into_iter().flatten().collect(),
            scene: scene.group.clone(),
            clip_from_world: Mat4::IDENTITY,
            terrain,
        }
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
        for (pipeline, mesh) in &self.props {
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
