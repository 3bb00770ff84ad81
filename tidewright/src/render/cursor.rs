//! Draws the tool's ring and the ghost of a cast.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use sandfield::render::grid_indices;
use wgpu::BufferUsages;

use super::parts::{self, Bindings, COLOUR, Depth, Drawing};
use super::{Overlay, scene};
use crate::command::Cast;
use crate::content::{Merlons, Mould};
use crate::gpu::Gpu;

const RING_SEGMENTS: u16 = 160;
const GHOST_COLOUR: Vec3 = Vec3::new(0.45, 1.0, 1.3);

pub fn shader() -> String {
    scene::link(&[include_str!("../../shaders/cursor.wgsl")])
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct CursorUniform {
    pub centre: Vec3,
    pub radius_m: f32,
    pub colour: Vec3,
    pub height_m: f32,
    pub turn: Vec2,
    pub ring_segments: f32,
    pub padding: f32,
}

struct Mark {
    pipeline: wgpu::RenderPipeline,
    indices: wgpu::Buffer,
}

pub struct Cursor {
    uniform: wgpu::Buffer,
    relief: wgpu::Texture,
    /// Whose relief the texture holds.
    shown: Cell<Option<(&'static Mould, Merlons)>>,
    bindings: Bindings,
    ring: Mark,
    ghost: Mark,
}

impl Cursor {
    pub fn new(Gpu { device, .. }: &Gpu, scene: &wgpu::BindGroupLayout) -> Self {
        let label = "tidewright.cursor";
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let uniform = parts::buffer(device, label, &[CursorUniform::default()], usage);
        let relief = device.create_texture(&parts::describe_texture(
            label,
            [Mould::SAMPLES; 2],
            wgpu::TextureFormat::R32Float,
            wgpu::TextureUsages::COPY_DST,
        ));
        let view = relief.create_view(&Default::default());
        let bindings = vec![
            (parts::UNIFORM, uniform.as_entire_binding()),
            (parts::UNFILTERED, parts::view(&view)),
        ];
        let bindings = Bindings::new(device, label, bindings);

        let module = &parts::shader(device, label, &shader());
        let layout = Some(&parts::pipeline_layout(device, label, &[scene, &bindings.layout]));
        let mark = |[vertex, fragment]: [&str; 2], depth, cull, indices: Vec<u16>| {
            let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let fragment = Some((fragment, wgpu::ColorTargetState { blend, ..COLOUR.into() }));
            Mark {
                pipeline: Drawing { module, layout, vertex, fragment, vertices: None, cull, depth }
                    .build(device),
                indices: parts::buffer(device, label, &indices, BufferUsages::INDEX),
            }
        };
        let ribbon = (0..RING_SEGMENTS)
            .flat_map(|segment| [0, 1, 2, 2, 1, 3].map(|corner| 2 * segment + corner));
        let samples = Mould::SAMPLES as u16;
        Self {
            ring: mark(["place_ring", "shade_ring"], Depth::Ignored, None, ribbon.collect()),
            ghost: mark(
                ["place_ghost", "shade_ghost"],
                Depth::Solid,
                Some(wgpu::Face::Back),
                grid_indices(samples - 1, samples).collect(),
            ),
            uniform,
            relief,
            shown: Cell::new(None),
            bindings,
        }
    }

    fn show(&self, queue: &wgpu::Queue, Cast { mould, merlons, .. }: Cast) {
        if self.shown.replace(Some((mould, merlons))) != Some((mould, merlons)) {
            let bytes_per_row = Some(4 * Mould::SAMPLES);
            queue.write_texture(
                self.relief.as_image_copy(),
                bytemuck::cast_slice(&mould.relief(merlons)),
                wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
                self.relief.size(),
            );
        }
    }

    /// Draws over the finished scene, whose bind group must be set at 0.
    pub fn draw(&self, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass, overlay: &Overlay) {
        overlay.ghost.inspect(|ghost| self.show(queue, ghost.cast));
        let (mark, uniform) = match (overlay.ghost, overlay.ring) {
            (Some(ghost), _) => (
                &self.ghost,
                CursorUniform {
                    centre: ghost.foot,
                    radius_m: ghost.cast.radius.get(),
                    colour: GHOST_COLOUR,
                    height_m: ghost.cast.height.get(),
                    turn: Vec2::from_angle(ghost.turn.to_radians()),
                    ..Default::default()
                },
            ),
            (None, Some(ring)) => (
                &self.ring,
                CursorUniform {
                    centre: Vec3::new(ring.centre.x, 0.0, ring.centre.y),
                    radius_m: ring.radius_m,
                    colour: ring.colour,
                    ring_segments: RING_SEGMENTS.into(),
                    ..Default::default()
                },
            ),
            (None, None) => return,
        };
        queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));
        pass.set_pipeline(&mark.pipeline);
        pass.set_bind_group(1, &self.bindings.group, &[]);
        pass.set_index_buffer(mark.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..(mark.indices.size() / 2) as u32, 0, 0..1);
    }
}
