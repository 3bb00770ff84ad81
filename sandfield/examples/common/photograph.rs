//! Draws a headless field with `sandfield::render`, and waits for the pixels.

use image::RgbaImage;
use sandfield::render::{Landscape, Renderer, Target, Terrain, View};
use sandfield::wgpu::{self, TextureFormat, TextureUsages};
use sandfield::{Headless, Surface};

const COLOUR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const SAMPLES: u32 = 4;

/// `width` must be a multiple of 64, so that the rows need no padding.
pub fn photograph(
    field: &mut Headless,
    landscape: &Landscape,
    view: &View,
    width: u32,
) -> anyhow::Result<RgbaImage> {
    let mut surface = Surface::new(field)?;
    let mut terrain = Terrain::new(field.solver().device(), field.queue(), &surface, landscape)?;
    let target = Target { colour: Some(COLOUR), sample_count: SAMPLES, ..Target::DEPTH_ONLY };
    let renderer = Renderer::new(&terrain, target);

    let device = field.solver().device().clone();
    let size = wgpu::Extent3d { width, height: view.height, depth_or_array_layers: 1 };
    let attachment = |format, sample_count, usage| {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | usage,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    };
    let [colour, depth] =
        [COLOUR, target.depth].map(|format| attachment(format, SAMPLES, TextureUsages::empty()));
    let resolved = attachment(COLOUR, 1, TextureUsages::COPY_SRC);
    let pixels = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4 * u64::from(width * view.height),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    // The colour that distant ground fades to.
    let [r, g, b] = (2.5 * view.skylight).as_dvec3().to_array();
    let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });

    field.record(|field, encoder| {
        surface.update(encoder, field)?;
        terrain.prepare(encoder, view)?;
        renderer.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &colour,
                depth_slice: None,
                resolve_target: Some(&resolved),
                ops: wgpu::Operations { load, ..Default::default() },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        }));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        let into = wgpu::TexelCopyBufferInfo { buffer: &pixels, layout };
        encoder.copy_texture_to_buffer(resolved.texture().as_image_copy(), into, size);
        encoder.map_buffer_on_submit(&pixels, wgpu::MapMode::Read, .., drop);
        Ok(())
    })?;
    let bytes = pixels.get_mapped_range(..)?.to_vec();
    RgbaImage::from_raw(width, view.height, bytes).ok_or(anyhow::anyhow!("too few pixels"))
}
