//! Draws what the interface has laid out. It may do so on any thread.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use egui::epaint::{ClippedShape, Primitive};
use egui::{Color32, Context};

use crate::gpu::Gpu;
use crate::render::{self, Start};

/// What white becomes at night, so that the paper does not glare.
const LAMPLIGHT: Color32 = Color32::from_rgb(222, 208, 192);

/// Clones share its pipeline, buffers and textures.
#[derive(Clone)]
pub struct Painter {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    /// It is compiled in the first frame, once the beach's shaders have been begun.
    renderer: Arc<OnceLock<Mutex<egui_wgpu::Renderer>>>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { gpu: gpu.clone(), format, renderer: Arc::default() }
    }

    pub fn renderer(&self) -> MutexGuard<'_, egui_wgpu::Renderer> {
        let compile =
            || egui_wgpu::Renderer::new(&self.gpu.device, self.format, Default::default());
        self.renderer
            .get_or_init(|| compile().into())
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Records `shapes` over `output`. `night` is from 0 to 1.
    pub fn paint(
        &self,
        (context, shapes): (&Context, &[ClippedShape]),
        output: &wgpu::TextureView,
        night: f32,
    ) -> wgpu::CommandEncoder {
        let pixels_per_point = context.pixels_per_point();
        let size_in_pixels = [output.texture().width(), output.texture().height()];
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point };
        let mut meshes = context.tessellate(shapes.to_vec(), pixels_per_point);
        let light = Color32::WHITE.lerp_to_gamma(LAMPLIGHT, night);
        for clipped in meshes.iter_mut().filter(|_| night > 0.0) {
            if let Primitive::Mesh(mesh) = &mut clipped.primitive {
                mesh.vertices.iter_mut().for_each(|vertex| vertex.color = vertex.color * light);
            }
        }
        let (mut renderer, mut encoder) = (self.renderer(), self.gpu.encoder());
        renderer.update_buffers(&self.gpu.device, &self.gpu.queue, &mut encoder, &meshes, &screen);
        let pass = render::begin_pass(
            &mut encoder,
            "tidewright.interface",
            Some(output),
            None,
            Start::Keep,
        );
        renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
        encoder
    }
}
