//! Draws the ground: the simulated sand and the scenery round it, as one surface.

mod bake;
mod chart;
mod detail;
mod mesh;
mod props;

use glam::Vec3;
use wgpu::TextureView;

pub use self::bake::Maps;
use self::mesh::Tiles;
pub use self::mesh::grid_indices;
use self::props::Mesh;
use super::parts::{self, Bindings, COLOUR, Depth, Drawing, Kernel, Start};
use super::scene;
use crate::content::Coast;
use crate::gpu::Gpu;

/// A light that has moved further than this in a frame has jumped.
const JUMP_RADIANS: f32 = 0.02;

fn shader() -> String {
    scene::link(&[
        include_str!("../../../shaders/ground/mesh.wgsl"),
        include_str!("../../../shaders/ground/detail.wgsl"),
        include_str!("../../../shaders/ground/material.wgsl"),
        include_str!("../../../shaders/ground/surface.wgsl"),
        include_str!("../../../shaders/ground/props.wgsl"),
    ])
}

/// How the light has moved since the last frame. `shape.wgsl` has the same numbers.
pub enum Motion {
    Still = 0,
    /// Each tile is lit afresh in its turn.
    Creeps = 1,
    /// Every tile is lit afresh at once.
    Jumped = 2,
}

pub struct Ground {
    bake: Vec<Kernel>,
    scene: wgpu::BindGroup,
    details: wgpu::BindGroup,
    tiles: Tiles,
    place: wgpu::RenderPipeline,
    shade: wgpu::ComputePipeline,
    props: Vec<(wgpu::RenderPipeline, Mesh)>,
    lit_from: Vec3,
}

impl Ground {
    pub fn new(
        gpu: &Gpu,
        coast: &Coast,
        field: &sandfield::Surface,
        maps: &Maps,
        frame: &wgpu::Buffer,
        scene: &Bindings,
    ) -> Self {
        let (device, label) = (&gpu.device, "tidewright.ground");
        let details = detail::bindings(device, &gpu.queue);
        let module = &parts::shader(device, label, &shader());
        let layout =
            Some(&parts::pipeline_layout(device, label, &[&scene.layout, &details.layout]));
        let pipeline = |vertex, fragment: Option<&str>, vertices, cull| {
            let fragment = fragment.map(|entry| (entry, COLOUR.into()));
            Drawing {
                module,
                layout,
                vertex,
                fragment,
                vertices: Some(vertices),
                cull,
                depth: Depth::Solid,
            }
            .build(device)
        };
        let back = Some(wgpu::Face::Back);
        let props = [
            (
                Mesh::boulders(device, coast),
                "place_boulder",
                "shade_boulder",
                props::BOULDER_VERTICES,
                back,
            ),
            (Mesh::grass(device, coast), "place_blade", "shade_flat", props::STREWN, None),
            (Mesh::pebbles(device, coast), "place_pebble", "shade_flat", props::STREWN, None),
        ];
        let props = props.into_iter().filter_map(|(mesh, vertex, fragment, vertices, cull)| {
            mesh.map(|mesh| (pipeline(vertex, Some(fragment), vertices, cull), mesh))
        });
        let written = wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: COLOUR,
            view_dimension: wgpu::TextureViewDimension::D2,
        };
        let targets = parts::layout(device, label, [parts::UNFILTERED, written]);
        let shading =
            parts::pipeline_layout(device, label, &[&scene.layout, &details.layout, &targets]);
        let tiles = Tiles::new(device, maps.chart.tiles_across());
        Self {
            bake: bake::kernels(device, frame, maps, [field.heights(), field.skin()], &tiles),
            place: pipeline("place_surface", None, mesh::INSTANCES, back),
            shade: parts::compute_pipeline(device, module, "shade_surface", Some(&shading)),
            props: props.collect(),
            scene: scene.group.clone(),
            details: details.group,
            tiles,
            lit_from: Vec3::ZERO,
        }
    }

    /// Notes where this frame's light comes from.
    pub fn light_from(&mut self, direction: Vec3) -> Motion {
        match std::mem::replace(&mut self.lit_from, direction).distance(direction) {
            0.0 => Motion::Still,
            ..JUMP_RADIANS => Motion::Creeps,
            _ => Motion::Jumped,
        }
    }

    /// The kernel that shades into `colour`, a storage texture, from `depth`.
    pub fn shading(
        &self,
        device: &wgpu::Device,
        colour: &TextureView,
        depth: &TextureView,
    ) -> Kernel {
        let targets = (0..).zip([depth, colour].map(parts::view));
        let targets = parts::bind_group(
            device,
            "tidewright.ground",
            &self.shade.get_bind_group_layout(2),
            targets,
        );
        Kernel {
            pipeline: self.shade.clone(),
            groups: vec![self.scene.clone(), self.details.clone(), targets],
            workgroups: parts::workgroups_over(colour),
        }
    }

    /// Brings the maps up to date with the field's surface, then clears `depth` and draws the
    /// surface. Colour is left as it was where there is no ground.
    pub fn draw_surface(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        depth: &TextureView,
        shading: &Kernel,
    ) {
        parts::compute(encoder, "tidewright.bake", &self.bake);
        let mut pass =
            parts::begin_pass(encoder, "tidewright.ground_depth", None, Some(depth), Start::Clear);
        self.bind(&mut pass);
        pass.set_pipeline(&self.place);
        self.tiles.draw(&mut pass);
        drop(pass);
        parts::compute(encoder, "tidewright.ground_colour", std::slice::from_ref(shading));
    }

    pub fn draw_props(&self, pass: &mut wgpu::RenderPass) {
        self.bind(pass);
        for (pipeline, mesh) in &self.props {
            pass.set_pipeline(pipeline);
            mesh.draw(pass);
        }
    }

    fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, &self.scene, &[]);
        pass.set_bind_group(1, &self.details, &[]);
    }
}

#[cfg(test)]
mod tests {
    use testkit::{Shader, assert_layout};

    use super::chart::Chart;
    use super::*;

    #[test]
    fn shaders_are_valid_and_match_rust() {
        let drawing = Shader::validate("ground", &shader());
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
