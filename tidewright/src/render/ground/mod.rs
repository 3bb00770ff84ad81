//! Draws the ground: the simulated sand and the scenery round it, as one surface.

mod bake;
mod chart;
mod detail;
mod mesh;
mod props;

use glam::Vec3;

use self::bake::Bake;
pub use self::bake::Maps;
use self::mesh::Tiles;
pub use self::mesh::grid_indices;
use self::props::Mesh;
use super::parts::{self, Bindings, COLOUR, Depth, Drawing};
use super::scene;
use crate::content::Coast;
use crate::gpu::Gpu;

/// While the sun creeps, each tile is lit afresh once in this many frames.
const RELIGHT_PERIOD: u32 = 48;
/// A sun that has moved further than this in a frame has jumped, and everything is lit at once.
const JUMP_RADIANS: f32 = 0.02;

fn shader(grazing_bias: f32) -> String {
    let own = [
        &format!("const GRAZING_BIAS = {grazing_bias:.2};\n"),
        include_str!("../../../shaders/ground/detail.wgsl"),
        include_str!("../../../shaders/ground/material.wgsl"),
        include_str!("../../../shaders/ground/surface.wgsl"),
        include_str!("../../../shaders/ground/props.wgsl"),
    ];
    scene::link(&own)
}

pub struct Ground {
    bake: Bake,
    details: Bindings,
    tiles: Tiles,
    surface: wgpu::RenderPipeline,
    props: Vec<(wgpu::RenderPipeline, Mesh)>,
    lit_from: Vec3,
    frames: u32,
    relights_left: u32,
}

impl Ground {
    pub fn new(
        gpu: &Gpu,
        coast: &Coast,
        field: &sandfield::Surface,
        maps: &Maps,
        frame: &wgpu::Buffer,
        scene: &wgpu::BindGroupLayout,
    ) -> Self {
        let (device, label) = (&gpu.device, "tidewright.ground");
        // Anisotropic filtering would triple a software adapter's frame; finer mips stand in for it.
        let (anisotropy, grazing_bias) = if gpu.quality().is_modest { (1, -1.2) } else { (4, 0.0) };
        let details = detail::bindings(device, &gpu.queue, anisotropy);
        let module = &parts::shader(device, label, &shader(grazing_bias));
        let layout = Some(&parts::pipeline_layout(device, label, &[scene, &details.layout]));
        let pipeline = |stages, vertices, cull| {
            Drawing {
                module,
                layout,
                stages,
                vertices: Some(vertices),
                cull,
                target: COLOUR.into(),
                depth: Depth::Solid,
            }
            .build(device)
        };
        let back = Some(wgpu::Face::Back);
        let boulders = Mesh::boulders(device, coast).map(|mesh| {
            (pipeline(["place_boulder", "shade_boulder"], props::BOULDER_VERTICES, back), mesh)
        });
        let grass = Mesh::grass(device, coast)
            .map(|mesh| (pipeline(["place_blade", "shade_flat"], props::STREWN, None), mesh));
        let pebbles = Mesh::pebbles(device, coast)
            .map(|mesh| (pipeline(["place_pebble", "shade_flat"], props::STREWN, None), mesh));
        let tiles = Tiles::new(device, maps.chart.tiles_across());
        Self {
            bake: Bake::new(device, frame, maps, [field.heights(), field.skin()], &tiles),
            surface: pipeline(["place_surface", "shade_surface"], mesh::INSTANCES, back),
            props: [boulders, grass, pebbles].into_iter().flatten().collect(),
            details,
            tiles,
            lit_from: Vec3::ZERO,
            frames: 0,
            relights_left: 0,
        }
    }

    /// Which tiles this frame lights afresh for the sun's sake, as a turn and a period. A turn
    /// that is not less than the period means none.
    pub fn relight(&mut self, light_direction: Vec3) -> (u32, u32) {
        let moved =
            std::mem::replace(&mut self.lit_from, light_direction).distance(light_direction);
        if moved > JUMP_RADIANS {
            return (0, 1);
        }
        self.frames = (self.frames + 1) % RELIGHT_PERIOD;
        self.relights_left =
            if moved > 0.0 { RELIGHT_PERIOD } else { self.relights_left.saturating_sub(1) };
        (if self.relights_left > 0 { self.frames } else { RELIGHT_PERIOD }, RELIGHT_PERIOD)
    }

    /// Brings the maps and the mesh up to date with the field's surface and the frame.
    pub fn prepare(&self, encoder: &mut wgpu::CommandEncoder) {
        self.bake.encode(encoder);
    }

    /// The scene's bind group must be set at 0.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(1, &self.details.group, &[]);
        for (pipeline, mesh) in &self.props {
            pass.set_pipeline(pipeline);
            mesh.draw(pass);
        }
        pass.set_pipeline(&self.surface);
        self.tiles.draw(pass);
    }
}

#[cfg(test)]
mod tests {
    use testkit::{Shader, assert_layout};

    use super::chart::Chart;
    use super::*;

    #[test]
    fn shaders_are_valid_and_match_rust() {
        let drawing = Shader::validate("ground", &shader(0.0));
        assert_layout!(drawing, "Chart", Chart { texels, centre_half_texels, texel_m, growth });
        let [shape, _, choose] = bake::SHADERS.map(|source| Shader::validate("bake", source));
        assert_eq!(shape.layout("Tile").0, size_of_val(&bake::NEW_TILE));
        assert_layout!(
            choose,
            "Draw",
            wgpu::util::DrawIndexedIndirectArgs {
                index_count,
                instance_count,
                first_index,
                base_vertex,
                first_instance
            }
        );
    }
}
