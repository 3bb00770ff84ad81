//! A sea round an island, with a floating buoy, drawn to a PNG.
//!
//! `cargo run -p seafield --example island -- --storm --time 12 island.png`

mod scene;
mod shapes;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use seafield::glam::camera::rh::{proj::directx::perspective_infinite_reverse, view::look_at_mat4};
use seafield::glam::{Mat4, Quat, Vec2, Vec3};
use seafield::{
    Bed, Degrees, Detail, GpuSea, Lighting, Metres, RendererDescriptor, Sea, SeaRenderer, SeaState,
    Seconds, Swell, Target, View, Water, wgpu,
};
use wgpu::TextureUsages;

/// Draws a sea round an island.
#[derive(Parser)]
struct Args {
    /// Where to write the picture.
    #[arg(default_value = "island.png")]
    out: PathBuf,
    /// Heavy surf and whitecaps.
    #[arg(long)]
    storm: bool,
    /// The sea's clock, in seconds.
    #[arg(long, default_value_t = 21.0)]
    time: f64,
    /// The camera's height, in metres.
    #[arg(long, default_value_t = 13.0)]
    altitude: f32,
    /// The picture's width in pixels, which is rounded up to a multiple of 64.
    #[arg(long, default_value_t = 1280, value_parser = clap::value_parser!(u32).range(1..=4096))]
    width: u32,
}

const OUTPUT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

fn main() -> Result<()> {
    let args = Args::parse();
    let state = if args.storm {
        SeaState::STORM
    } else {
        SeaState { swell: Swell { height: Metres(0.6), ..SeaState::CALM.swell }, ..SeaState::CALM }
    };
    let state = SeaState { swell: Swell { heading: Degrees(35.0), ..state.swell }, ..state };
    let bed = Bed::from_fn(Vec2::splat(-140.0), Vec2::splat(140.0), Metres(1.75), |at| {
        Metres(shapes::ground(at))
    })?;
    let mut sea = Sea::new(bed, state)?;
    sea.set_time(Seconds(args.time))?;

    // The buoy rides the surface that the CPU query gives, and leans with it.
    let mooring = Vec2::new(29.0, 42.0);
    let surface = sea.surface(mooring);
    let lean = Quat::from_rotation_arc(Vec3::Y, surface.normal);
    let world_from_buoy =
        Mat4::from_rotation_translation(lean, Vec3::new(mooring.x, surface.height.0, mooring.y));

    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let width = args.width.next_multiple_of(64);
    let size = wgpu::Extent3d { width, height: width * 9 / 16, depth_or_array_layers: 1 };
    let [colour, depth, output] = [scene::COLOUR, scene::DEPTH, OUTPUT].map(|format| {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC,
            view_formats: &[],
        };
        device.create_texture(&descriptor).create_view(&Default::default())
    });

    let gpu_sea = GpuSea::new(&device, &queue, &sea);
    let descriptor = RendererDescriptor {
        sea: &gpu_sea,
        shore: None,
        lighting: Lighting::DAYLIGHT,
        target: Target { colour: scene::COLOUR, depth: None, sample_count: 1 },
        detail: Detail::HIGH,
    };
    let mut renderer = SeaRenderer::new(&device, &queue, &descriptor)?;
    renderer.set_scene(&device, &colour, &depth)?;

    // A program that animates would do the rest every frame, after `set_time` and `GpuSea::update`.
    let view = View {
        view_from_world: look_at_mat4(
            Vec3::new(48.0, args.altitude, 52.0),
            Vec3::new(5.0, -3.0, 16.0),
            Vec3::Y,
        ),
        clip_from_view: perspective_infinite_reverse(0.8, 16.0 / 9.0, 0.1),
    };
    let mut encoder = device.create_command_encoder(&Default::default());
    let clip_from_world = view.clip_from_view * view.view_from_world;
    scene::draw(
        &device,
        &mut begin(&mut encoder, &colour, Some(&depth), Default::default()),
        &gpu_sea,
        clip_from_world,
        world_from_buoy,
    );
    renderer.prepare(&queue, &mut encoder, &sea, &view, &Water::CLEAR, None)?;
    renderer.draw(&mut begin(&mut encoder, &colour, None, wgpu::LoadOp::Load));
    wgpu::util::TextureBlitter::new(&device, OUTPUT).copy(&device, &mut encoder, &colour, &output);

    let pixels = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(4 * size.width * size.height),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(4 * size.width),
        rows_per_image: None,
    };
    encoder.copy_texture_to_buffer(
        output.texture().as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &pixels, layout },
        size,
    );
    encoder.map_buffer_on_submit(&pixels, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    image::save_buffer(
        &args.out,
        &pixels.get_mapped_range(..)?,
        size.width,
        size.height,
        image::ColorType::Rgba8,
    )?;
    println!("wrote {}; the buoy is at {:.2} m", args.out.display(), surface.height.0);
    Ok(())
}

/// Begins a pass that clears its depth, if it has one.
fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    depth: Option<&wgpu::TextureView>,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
