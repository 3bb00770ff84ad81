//! Draws a pool against black, in a fixed light, over ground at height 0.

use grains::glam::camera::rh::{proj::directx::perspective_infinite_reverse, view::look_at_mat4};
use grains::glam::{Mat4, Vec3};
use grains::{Hooks, Pool, Renderer, Target, View, wgpu};
use testkit::gpu;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// The sun is red and stands over +x, and the sky is blue.
const HOOKS: &str = "
    fn grain_light(position: vec3f) -> GrainLight {
        return GrainLight(vec3(0.8, 0.6, 0.0), vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0));
    }
    fn grain_sand_colour(moisture: f32) -> vec3f { return vec3(1.0 - 0.5 * moisture); }
    fn grain_ground_height_m(point: vec2f) -> f32 { return 0.0; }";

pub struct Studio {
    renderer: Renderer,
    hooks: wgpu::BindGroup,
    pub picture: wgpu::TextureView,
}

impl Studio {
    pub fn new(width: u32, height: u32) -> Self {
        let device = &gpu().device;
        let nothing = wgpu::BindGroupLayoutDescriptor { label: None, entries: &[] };
        let layout = &device.create_bind_group_layout(&nothing);
        let target = Target { colour: FORMAT, depth: None, sample_count: 1 };
        let picture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let hooks = wgpu::BindGroupDescriptor { label: None, layout, entries: &[] };
        Self {
            renderer: Renderer::new(device, target, Hooks { wgsl: HOOKS, layout }),
            hooks: device.create_bind_group(&hooks),
            picture: picture.create_view(&Default::default()),
        }
    }

    /// A view along -z, as tall as it is far from its target.
    pub fn view(&self, target: Vec3, distance: f32) -> View {
        let size = self.picture.texture().size();
        let aspect = size.width as f32 / size.height as f32;
        let lens: Mat4 = perspective_infinite_reverse(2.0 * 0.5f32.atan(), aspect, 0.1);
        View::new(lens * look_at_mat4(target + Vec3::Z * distance, target, Vec3::Y), size.height)
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pool: &mut Pool,
        view: &View,
    ) -> Result<bool, grains::Error> {
        let any = self.renderer.prepare(encoder, pool, view)?;
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.picture,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        self.renderer.draw(&mut pass, pool, &self.hooks);
        Ok(any)
    }
}
