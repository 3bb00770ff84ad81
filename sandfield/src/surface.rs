//! A field as float textures, for drawing.

use bytemuck::{Pod, Zeroable};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::error::{Error, check_count};
use crate::field::Field;
use crate::gpu::{self, UNIFORM_USAGE};
use crate::grid::Grid;
use crate::patch::Mark;

/// `Refresh` of `shaders/surface.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Refresh {
    pub since: u32,
    pub everything: u32,
    pub metres_per_second: f32,
    pub steps_per_second: f32,
}

pub(crate) fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let [heights, halves] = [TextureFormat::Rg32Float, TextureFormat::Rgba16Float].map(|format| {
        wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format,
            view_dimension: wgpu::TextureViewDimension::D2,
        }
    });
    gpu::layout(device, "sandfield.surface", &[gpu::UNIFORM, heights, halves, halves])
}

/// Float textures of a field, with one texel for each cell and 24 bytes a cell in all.
///
/// Texel `(i, j)` is centred at `grid.origin() + (i + 0.5, j + 0.5) * grid.cell()`.
pub struct Surface {
    grid: Grid,
    heights: TextureView,
    flow: TextureView,
    skin: TextureView,
    refresh: wgpu::Buffer,
    group: wgpu::BindGroup,
    updated: Option<Mark>,
}

impl Surface {
    /// Textures for a field's grid. They are blank until the first [`update`](Self::update).
    pub fn new(field: &Field) -> Result<Self, Error> {
        Self::for_grid(field.solver.device(), field.grid())
    }

    /// The same, before there is a field.
    pub fn for_grid(device: &wgpu::Device, grid: Grid) -> Result<Self, Error> {
        let longest = device.limits().max_texture_dimension_2d;
        check_count(
            "cells along a texture's side",
            grid.size().max_element() as usize,
            longest as usize,
        )?;
        let texture = |label, format| {
            let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
            let descriptor = gpu::describe_texture(label, grid.size(), format, usage);
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let heights = texture("sandfield.heights", TextureFormat::Rg32Float);
        let flow = texture("sandfield.flow", TextureFormat::Rgba16Float);
        let skin = texture("sandfield.skin", TextureFormat::Rgba16Float);
        let refresh =
            gpu::buffer(device, "sandfield.refresh", size_of::<Refresh>() as u64, UNIFORM_USAGE);
        let resources = std::iter::once(refresh.as_entire_binding())
            .chain([&heights, &flow, &skin].map(wgpu::BindingResource::TextureView));
        let group = gpu::bind(device, "sandfield.surface", &layout(device), resources);
        Ok(Self { grid, heights, flow, skin, refresh, group, updated: None })
    }

    /// Rewrites the tiles that have changed since the last update. Any field with the same grid will do.
    pub fn update(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        field: &mut Field,
    ) -> Result<(), Error> {
        if field.grid() != self.grid {
            return Err(Error::OtherGrid("surface"));
        }
        let refresh = Refresh {
            since: self.updated.map_or(0, |mark| mark.epoch),
            everything: self.updated.is_none_or(|mark| field.all_changed_since(mark)).into(),
            metres_per_second: field.scale.speed_unit() as f32,
            steps_per_second: field.scale.step_seconds().recip() as f32,
        };
        field.uploader.write(encoder, &self.refresh, 0, &[refresh]);
        let mut pass = field.begin(encoder, "sandfield.surface");
        pass.set_bind_group(1, &self.group, &[]);
        gpu::dispatch(&mut pass, &field.solver.0.refresh_surface, self.grid.tiles());
        self.updated = Some(field.mark());
        Ok(())
    }

    /// The cells that its texels stand for.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// `Rg32Float`, unfilterable: the ground's height and the water's depth, in metres.
    /// [`wgsl::SAMPLE`](crate::wgsl::SAMPLE) interpolates it.
    pub fn heights(&self) -> &TextureView {
        &self.heights
    }

    /// `Rgba16Float`: the water's velocity along x and z, its depth, and how fast its surface rises,
    /// in metres and seconds.
    pub fn flow(&self) -> &TextureView {
        &self.flow
    }

    /// `Rgba16Float`: moisture, the packing that shows through any loose cover, and the sand's depth in metres.
    pub fn skin(&self) -> &TextureView {
        &self.skin
    }
}
