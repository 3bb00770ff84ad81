//! The GPU half: the waves for shaders, the simulated shore's foam, and the renderer.

mod frame;
mod patches;
mod pipelines;
mod renderer;
mod resources;
mod settings;
mod shore;
mod sorting;
mod tiles;
mod waves;

pub use renderer::SeaRenderer;
pub use settings::{Detail, Lighting, RendererDescriptor, Target, View, Water};
pub use shore::{Shore, ShoreDescriptor};
pub use waves::GpuSea;
