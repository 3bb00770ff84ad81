//! Water that somebody else simulates, and the foam, silt and wet sand that it leaves.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use super::resources::{self, FILTERED, MUTABLE, SAMPLER, UNFILTERED};
use crate::error::{Error, within};
use crate::units::{Metres, Seconds};

const SOURCE: &str =
    concat!(include_str!("../../shaders/field.wgsl"), include_str!("../../shaders/shore.wgsl"));
/// Foam is tracked no finer than this. Its lace comes from a tile.
const MOST_TEXELS: u32 = 512;

/// A rectangle of shallow water from any solver. In both textures, texel (i, j) is the cell whose
/// centre is at `origin + (i + 0.5, j + 0.5) * size / texels`, with i along x and j along z.
#[derive(Clone, Copy, Debug)]
pub struct ShoreDescriptor<'a> {
    /// `Rg32Float`: the ground's height and the water's depth, m.
    pub heights: &'a wgpu::TextureView,
    /// `Rgba16Float`: velocity along x and z (m/s), depth (m), and the surface's rate of rise (m/s).
    pub flow: &'a wgpu::TextureView,
    /// The corner with the least x and z.
    pub origin: Vec2,
    /// The extent along x and z, m.
    pub size: Vec2,
    /// How far in from the -x, -z, +x and +z sides the Gerstner sea fades into this water.
    pub bands: [Metres; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct FieldUniform {
    origin: Vec2,
    size_m: Vec2,
    bands_m: [f32; 4],
    step_s: f32,
    cycle: f32,
    padding: [f32; 2],
}

/// What the renderer reads of a shore.
#[derive(Clone)]
pub(super) struct ShoreMaps {
    pub field: wgpu::Buffer,
    pub heights: wgpu::TextureView,
    pub flow: wgpu::TextureView,
    /// Slope along x and z, level times weight, and weight: 1 under standing water.
    pub surface: wgpu::TextureView,
    pub marks: wgpu::TextureView,
    /// For two layers of foam, the way back to where the water was when the layer was laid.
    pub drift: wgpu::TextureView,
    pub bounds: [Vec2; 2],
    /// The same without the bands.
    pub inner_bounds: [Vec2; 2],
}

impl ShoreMaps {
    /// A shore with no area.
    pub fn none(device: &wgpu::Device) -> Self {
        let label = "seafield.no_shore";
        let blank = resources::texture(
            device,
            label,
            [1, 1],
            TextureFormat::Rgba16Float,
            TextureUsages::empty(),
        );
        Self {
            field: resources::buffer(
                device,
                label,
                size_of::<FieldUniform>(),
                BufferUsages::STORAGE,
            ),
            heights: blank.clone(),
            flow: blank.clone(),
            surface: blank.clone(),
            marks: blank.clone(),
            drift: blank,
            bounds: [Vec2::INFINITY, Vec2::NEG_INFINITY],
            inner_bounds: [Vec2::INFINITY, Vec2::NEG_INFINITY],
        }
    }
}

/// Follows a simulated shore: makes foam at its bores, carries foam and stirred sand with its flow,
/// and lets the sand that it leaves drain. Nothing here feeds back into the simulation.
pub struct Shore {
    pub(super) maps: ShoreMaps,
    /// Where a step writes the marks and the drift.
    next: [wgpu::TextureView; 2],
    group: wgpu::BindGroup,
    advance_clock: wgpu::ComputePipeline,
    carry: wgpu::ComputePipeline,
}

impl std::fmt::Debug for Shore {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Shore").finish_non_exhaustive()
    }
}

impl Shore {
    /// A shore with no foam on it yet.
    ///
    /// # Errors
    /// If a texture has the wrong format or cannot be bound, or a length is out of range.
    pub fn new(device: &wgpu::Device, descriptor: &ShoreDescriptor<'_>) -> Result<Self, Error> {
        let &ShoreDescriptor { heights, flow, origin, size, bands } = descriptor;
        let cells = resources::readable("heights", heights, "Rg32Float", |format| {
            format == TextureFormat::Rg32Float
        })?;
        resources::readable("flow", flow, "Rgba16Float", |format| {
            format == TextureFormat::Rgba16Float
        })?;
        for axis in 0..2 {
            within("the shore's origin", origin[axis], -1e6..=1e6)?;
            within("the shore's size", size[axis], 1e-3..=1e6)?;
        }
        bands.iter().try_for_each(|band| within("a band", band.0, 0.0..=1e6))?;

        let uniform = FieldUniform {
            origin,
            size_m: size,
            bands_m: bands.map(|band| band.0),
            ..Zeroable::zeroed()
        };
        let field = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("seafield.field"),
            contents: bytemuck::bytes_of(&uniform),
            usage: BufferUsages::STORAGE | BufferUsages::COPY_DST,
        });
        let texels = cells.map(|cells| cells.div_ceil(cells.div_ceil(MOST_TEXELS)));
        let usage =
            TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let map =
            |label| resources::texture(device, label, texels, TextureFormat::Rgba16Float, usage);
        let band = |side: usize| Vec2::new(bands[side].0, bands[side + 1].0).max(Vec2::splat(1e-3));
        let maps = ShoreMaps {
            field,
            heights: heights.clone(),
            flow: flow.clone(),
            surface: map("seafield.surface"),
            marks: map("seafield.marks"),
            drift: map("seafield.drift"),
            bounds: [origin, origin + size],
            inner_bounds: [origin + band(0), origin + size - band(2)],
        };
        let next = ["seafield.next_marks", "seafield.next_drift"].map(map);

        let label = "seafield.shore";
        let written = resources::written(TextureFormat::Rgba16Float);
        let types =
            [MUTABLE, SAMPLER, UNFILTERED, FILTERED, FILTERED, FILTERED, written, written, written];
        let layout = resources::layout(device, label, wgpu::ShaderStages::COMPUTE, &types);
        let sampler = resources::sampler(device, wgpu::AddressMode::ClampToEdge);
        let textures = [heights, flow, &maps.marks, &maps.drift, &next[0], &next[1], &maps.surface];
        let bound = [maps.field.as_entire_binding(), BindingResource::Sampler(&sampler)];
        let bound = bound.into_iter().chain(textures.map(BindingResource::TextureView));
        let group = resources::bind_group(device, label, &layout, bound);

        let module = resources::shader(device, label, SOURCE);
        let layout = resources::pipeline_layout(device, label, &[Some(&layout)]);
        let [advance_clock, carry] =
            resources::kernels(device, &layout, &module, ["advance_clock", "carry"]);
        Ok(Self { maps, next, group, advance_clock, carry })
    }

    /// Reads the simulation as it is now and moves the foam on by `elapsed`, which is held to
    /// between 0 and 0.25 s. Call it after the solver and before drawing, with 0 while paused.
    ///
    /// Steps that share a submission all take the last one's `elapsed`. Foam lives for about 10 s.
    pub fn step(&self, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder, elapsed: Seconds) {
        let step_s = if elapsed.0 > 0.0 { elapsed.0.min(0.25) as f32 } else { 0.0 };
        let offset = offset_of!(FieldUniform, step_s) as u64;
        queue.write_buffer(&self.maps.field, offset, bytemuck::bytes_of(&step_s));

        let size = self.maps.marks.texture().size();
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("seafield.shore"),
            timestamp_writes: None,
        });
        pass.set_bind_group(0, &self.group, &[]);
        pass.set_pipeline(&self.advance_clock);
        pass.dispatch_workgroups(1, 1, 1);
        pass.set_pipeline(&self.carry);
        pass.dispatch_workgroups(size.width.div_ceil(8), size.height.div_ceil(8), 1);
        drop(pass);
        // Copying, where swapping would do, keeps `marks` one texture for the caller's bind groups.
        for (from, to) in self.next.iter().zip([&self.maps.marks, &self.maps.drift]) {
            encoder.copy_texture_to_texture(
                from.texture().as_image_copy(),
                to.texture().as_image_copy(),
                size,
            );
        }
    }

    /// Forgets the foam and the stirred sand, as for a new scene.
    pub fn clear(&self, queue: &wgpu::Queue) {
        let size = self.maps.marks.texture().size();
        let zeros = vec![0; 8 * size.width as usize * size.height as usize];
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(8 * size.width),
            ..Default::default()
        };
        for map in [&self.maps.marks, &self.maps.drift] {
            queue.write_texture(map.texture().as_image_copy(), &zeros, layout, size);
        }
        queue.write_buffer(&self.maps.field, offset_of!(FieldUniform, cycle) as u64, &[0; 4]);
    }

    /// A filterable `Rgba16Float` map of the rectangle, at most 512²: foam (0 to 1), stirred sand
    /// (0 to 1), gloss of draining sand (0 to 1) and the speed of spray (m/s).
    /// [`wgsl::MARKS`](crate::wgsl::MARKS) reads it.
    pub fn marks(&self) -> &wgpu::TextureView {
        &self.maps.marks
    }
}

#[cfg(test)]
mod tests {
    use testkit::{Shader, assert_layout};

    use super::*;

    #[test]
    fn uniform_matches_the_shader() {
        let shader = Shader::validate("shore", SOURCE);
        assert_layout!(shader, "SeaField", FieldUniform { origin, size_m, bands_m, step_s, cycle });
    }
}
