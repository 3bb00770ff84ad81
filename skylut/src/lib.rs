// rustdoc copies no files, so this link stands in for the README's own.
#![doc = concat!("[picture]: data:image/jpeg;base64,", include_str!("picture.base64"), "\n")]
#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod atmosphere;
mod background;
mod bake;
mod conditions;
mod day_cycle;
mod error;
mod exposure;
mod kernel;
#[cfg(not(target_arch = "wasm32"))]
mod panorama;
mod shaders;
mod sky;
mod tables;
mod uniforms;
mod units;

pub use atmosphere::{Atmosphere, Mie, Ozone, Rayleigh};
pub use background::{Background, Target, View};
pub use bake::Rebuilt;
pub use conditions::{CloudLayer, Clouds, Conditions, Moon};
pub use day_cycle::DayCycle;
pub use error::InputError;
pub use exposure::Exposure;
#[cfg(not(target_arch = "wasm32"))]
pub use panorama::{Contents, ExportError, Panorama};
pub use sky::Sky;
pub use units::{Degrees, Hours, Lux, Metres, PerMetre, Seconds, azimuth, direction, elevation};
pub use {glam, wgpu};

/// WGSL for your own shaders. Link it by concatenation.
pub mod wgsl {
    /// The sky's light, for vertex, fragment and compute shaders.
    ///
    /// Your shader declares `const SKY_GROUP = N;`, and you set
    /// [`Sky::bind_group`](crate::Sky::bind_group) at index `N`. Directions are unit vectors with y
    /// up, and colours are linear and pre-exposed.
    ///
    /// | Function | Gives | Texture reads |
    /// |---|---|---|
    /// | `sky_light_direction() -> vec3f` | towards the sun, or the moon at night | 0 |
    /// | `sky_light_colour() -> vec3f` | white paper that faces that light: irradiance / π | 0 |
    /// | `sky_ambient(normal) -> vec3f` | white paper under sky, clouds and ground | 0 |
    /// | `sky_radiance(direction) -> vec3f` | the cloudless sky | 1 |
    /// | `sky_reflection(direction, roughness) -> vec3f` | sky and clouds, blurred; no sun | 1 |
    /// | `sky_cloud_shadow(position_m) -> f32` | the share of the key light that arrives | 1 |
    /// | `sky_haze(colour, direction, distance_m) -> vec3f` | `colour` seen through that much air | 1 |
    /// | `sky_exposure() -> f32` | the factor from cd/m² | 0 |
    ///
    /// A matte surface is:
    ///
    /// ```wgsl
    /// let key = sky_light_colour() * saturate(dot(normal, sky_light_direction()));
    /// let colour = albedo * (key * sky_cloud_shadow(position) + sky_ambient(normal));
    /// ```
    pub const LIGHTING: &str = concat!(
        include_str!("../shaders/shared/dome.wgsl"),
        include_str!("../shaders/shared/lighting.wgsl"),
    );
}
