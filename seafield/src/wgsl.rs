//! WGSL for your own shaders. Link by concatenation: `[seafield::wgsl::WAVES, own].concat()`.

/// `sea_surface(point, spacing_m) -> SeaSurface`, the GPU's [`Sea::surface`](crate::Sea::surface),
/// and `sea_normal(slope)`. It works in any stage. The including shader declares, at any binding:
///
/// | Declaration | Bind |
/// |---|---|
/// | `var<uniform> sea_waves: SeaWaves` | [`GpuSea::waves`](crate::GpuSea::waves) |
/// | `var sea_chart: texture_2d_array<f32>` | [`GpuSea::chart`](crate::GpuSea::chart) |
pub const WAVES: &str = include_str!("../shaders/shared/waves.wgsl");

/// `sea_marks(marks, sampler, origin, size_m, point) -> SeaMarks`, which reads
/// [`Shore::marks`](crate::Shore::marks): foam, stirred sand, draining water and spray.
pub const MARKS: &str = include_str!("../shaders/shared/marks.wgsl");

/// `struct SeaPixel`, which the hook `sea_light_finish` receives. The renderer links it itself; you
/// need it only to use the same hooks in another shader.
pub const PIXEL: &str = include_str!("../shaders/shared/pixel.wgsl");

/// A ready-made [`Lighting::wgsl`](crate::Lighting::wgsl): a fixed afternoon sun, a clear sky and
/// haze, with no bindings. It needs [`PIXEL`], and is also the model to copy for your own.
pub const DAYLIGHT: &str = include_str!("../shaders/shared/daylight.wgsl");
