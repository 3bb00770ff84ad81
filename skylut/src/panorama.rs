//! The whole sky as a latitude-longitude picture on the CPU.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use wgpu::BufferUsages;

use crate::kernel::{self, Kernel};
use crate::shaders;
use crate::sky::Sky;
use crate::tables::{self, Input};
use crate::uniforms::Known;
use crate::units::{Lux, azimuth, elevation};

/// The widest picture that fits WebGPU's default limit on a storage buffer, as a power of two.
const MAX_WIDTH: u32 = 4096;

/// Where `SkyLight` keeps its `colour`.
pub(crate) const LIGHT_COLOUR_OFFSET: u64 = size_of::<Known>() as u64;

/// What an exported picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Air, clouds, sun, moon and stars. The sun's disc carries its true energy.
    Everything,
    /// Air and clouds, for a renderer that adds [`Panorama::key_light`] as a light of its own.
    SkyOnly,
}

/// Why a picture could not be exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The width is odd, zero or too large.
    #[error("the width is {requested}, but must be an even number from 2 to {limit}")]
    Width {
        /// The width that was asked for.
        requested: u32,
        /// The greatest width.
        limit: u32,
    },
    /// There is nothing to export yet.
    #[error("the sky has never been updated")]
    NeverUpdated,
    /// The device failed.
    #[error("the picture could not be read back: {0}")]
    ReadBack(#[source] Box<dyn std::error::Error + Send + Sync>),
}

/// A latitude-longitude picture in cd/m², not pre-exposed.
///
/// The zenith is at the top and the horizon across the middle. The centre looks along +z, and
/// azimuth grows to the right.
#[derive(Clone, Debug, PartialEq)]
pub struct Panorama {
    width: u32,
    pixels: Vec<Vec3>,
    key_light: Lux,
}

impl Sky {
    /// Renders the sky of the last submitted update, `width` by `width / 2` pixels, at most 4096 wide.
    ///
    /// It submits work of its own and waits for it, so it is not for use in a frame, and does not
    /// exist on the web.
    pub fn export(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        width: u32,
        contents: Contents,
    ) -> Result<Panorama, ExportError> {
        if !(2..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(2) {
            return Err(ExportError::Width { requested: width, limit: MAX_WIDTH });
        }
        let exposure = self.frame().ok_or(ExportError::NeverUpdated)?.exposure;
        let pixel_bytes = size_of::<Vec3>() as u64;
        let bytes = u64::from(width * width / 2) * pixel_bytes;
        let buffer = |size, usage| tables::buffer(device, "skylut.panorama", size, usage);
        let picture = buffer(bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let staging = buffer(pixel_bytes + bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let request = buffer(8, BufferUsages::STORAGE | BufferUsages::COPY_DST);
        let with_space = u32::from(contents == Contents::Everything);
        queue.write_buffer(&request, 0, bytemuck::bytes_of(&[width, with_space]));
        let pipeline = self.panorama.get_or_init(|| shaders::PANORAMA.compute(device, "main"));
        let inputs = [&Input::CLOUDS[..], &[Input::VolumeNoise, Input::ClearDome]].concat();
        let own = [&self.tables.light, &picture, &request].map(wgpu::Buffer::as_entire_binding);
        let render = Kernel::new(device, pipeline.clone(), &self.tables, &inputs, &own);

        let mut encoder = device.create_command_encoder(&Default::default());
        let groups = [width.div_ceil(8), width.div_ceil(16), 1];
        render.dispatch(&mut kernel::begin(&mut encoder, "skylut.panorama"), groups);
        let light = &self.tables.light;
        encoder.copy_buffer_to_buffer(light, LIGHT_COLOUR_OFFSET, &staging, 0, pixel_bytes);
        encoder.copy_buffer_to_buffer(&picture, 0, &staging, pixel_bytes, bytes);
        queue.submit([encoder.finish()]);

        let mut pixels = read(device, &staging).map_err(ExportError::ReadBack)?;
        let key_light = Lux(pixels.remove(0) * PI / exposure);
        Ok(Panorama { width, pixels, key_light })
    }
}

fn read(
    device: &wgpu::Device,
    staging: &wgpu::Buffer,
) -> Result<Vec<Vec3>, Box<dyn std::error::Error + Send + Sync>> {
    let (mapped, is_mapped) = std::sync::mpsc::channel();
    staging.map_async(wgpu::MapMode::Read, .., move |result| {
        let _ = mapped.send(result);
    });
    device.poll(wgpu::PollType::wait_indefinitely())?;
    is_mapped.recv()??;
    Ok(bytemuck::cast_slice(&staging.get_mapped_range(..)?).to_vec())
}

impl Panorama {
    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels: half the width.
    pub fn height(&self) -> u32 {
        self.width / 2
    }

    /// Linear radiance, row by row from the top.
    pub fn pixels(&self) -> &[Vec3] {
        &self.pixels
    }

    /// The key light on a surface that faces it, at the ground and with no cloud in the way.
    pub fn key_light(&self) -> Lux {
        self.key_light
    }

    /// The radiance towards `direction`, interpolated between pixels.
    pub fn sample(&self, direction: Vec3) -> Vec3 {
        let degrees = Vec2::new(azimuth(direction).0 + 90.0, 90.0 - elevation(direction).0);
        let at = degrees * self.width as f32 / 360.0 - 0.5;
        let (corner, part) = (at.floor().as_ivec2(), at - at.floor());
        let (width, height) = (self.width as i32, self.height() as i32);
        let pixel = |dx: i32, dy: i32| {
            let row = (corner.y + dy).clamp(0, height - 1);
            self.pixels[(row * width + (corner.x + dx).rem_euclid(width)) as usize]
        };
        let row = |dy| pixel(0, dy).lerp(pixel(1, dy), part.x);
        row(0).lerp(row(1), part.y)
    }

    /// Writes a Radiance `.hdr` file, with every pixel multiplied by `scale`: 1 keeps cd/m², and
    /// [`Sky::exposure`] gives what most viewers expect.
    #[cfg(feature = "hdr")]
    pub fn write_hdr(&self, writer: impl std::io::Write, scale: f32) -> std::io::Result<()> {
        let pixels: Vec<_> = self.pixels.iter().map(|&p| image::Rgb((p * scale).into())).collect();
        image::codecs::hdr::HdrEncoder::new(writer)
            .encode(&pixels, self.width as usize, self.height() as usize)
            .map_err(std::io::Error::other)
    }
}
