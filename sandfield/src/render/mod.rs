//! Draws a field as sand. This is the feature `render`.
//!
//! A [`Terrain`] follows a [`Surface`](crate::Surface): it bakes slopes, soft shadows and occlusion
//! for the tiles that change, and chooses each tile's level of detail. A [`Renderer`] draws it in
//! plain daylight, or draws its depth alone for you to shade with [`wgsl::MATERIAL`].
//!
//! ```
//! use sandfield::glam::Vec2;
//! use sandfield::render::*;
//! use sandfield::*;
//!
//! fn start(device: &wgpu::Device, queue: &wgpu::Queue, surface: &Surface) -> Result<(Terrain, Renderer), Error> {
//!     let ground = |at: Vec2| Untouched::bare(Metres(f64::from(-at.y / 20.0)));
//!     let terrain = Terrain::new(device, queue, surface, &Landscape { ground: &ground, reach: Metres(300.0) })?;
//!     let colour = Some(wgpu::TextureFormat::Rgba8UnormSrgb);
//!     let renderer = Renderer::new(&terrain, Target { colour, ..Target::DEPTH_ONLY });
//!     Ok((terrain, renderer))
//! }
//!
//! /// Call it after `Surface::update`.
//! fn frame(
//!     encoder: &mut wgpu::CommandEncoder,
//!     (terrain, renderer): &mut (Terrain, Renderer),
//!     view: &View,
//!     pass: &wgpu::RenderPassDescriptor,
//! ) -> Result<(), Error> {
//!     terrain.prepare(encoder, view)?;
//!     renderer.draw(&mut encoder.begin_render_pass(pass));
//!     Ok(())
//! }
//! ```

mod bake;
mod chart;
mod detail;
mod mesh;
mod patterns;
mod renderer;
mod terrain;
mod texels;
mod view;
pub mod wgsl;

pub use chart::{Landscape, Untouched};
pub use mesh::grid_indices;
pub use renderer::{Renderer, Target};
pub use terrain::Terrain;
pub use view::View;
