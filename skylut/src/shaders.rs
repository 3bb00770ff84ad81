//! The crate's own shaders, each linked with what it needs.

/// A linked shader and its name in a GPU capture.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub label: &'static str,
    pub wgsl: &'static str,
}

impl Source {
    pub fn compile(self, device: &wgpu::Device) -> wgpu::ShaderModule {
        device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(self.label),
            source: wgpu::ShaderSource::Wgsl(self.wgsl.into()),
        })
    }
}

macro_rules! link {
    ($name:literal $(, $needs:literal)*) => {
        Source {
            label: concat!("skylut.", $name),
            wgsl: concat!(
                include_str!("../shaders/bindings.wgsl"),
                $(include_str!(concat!("../shaders/", $needs, ".wgsl")),)*
                include_str!(concat!("../shaders/", $name, ".wgsl")),
            ),
        }
    };
}

pub(crate) const NOISE: Source = link!("noise");
pub(crate) const TRANSMITTANCE: Source = link!("transmittance", "air");
pub(crate) const SCATTERING: Source = link!("scattering", "air");
pub(crate) const SKY_VIEW: Source = link!("sky_view", "air");
pub(crate) const DOME: Source = link!("dome", "shared/dome", "air", "clouds");
pub(crate) const REFLECTIONS: Source = link!("reflections", "shared/dome");
pub(crate) const IRRADIANCE: Source = link!("irradiance", "shared/dome", "air", "clouds");
pub(crate) const VIEW_CLOUDS: Source = link!("view_clouds", "shared/dome", "air", "clouds", "view");
pub(crate) const BACKGROUND: Source = link!("background", "shared/dome", "air", "space", "view");
#[cfg(not(target_arch = "wasm32"))]
pub(crate) const PANORAMA: Source = link!("panorama", "shared/dome", "air", "clouds", "space");
