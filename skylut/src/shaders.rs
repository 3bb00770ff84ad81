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

    pub fn compute(self, device: &wgpu::Device, entry_point: &str) -> wgpu::ComputePipeline {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(self.label),
            layout: None,
            module: &self.compile(device),
            entry_point: Some(entry_point),
            compilation_options: wgpu::PipelineCompilationOptions {
                // Every kernel writes its workgroup memory before it reads it.
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        })
    }
}

macro_rules! link {
    ($name:literal $(, $needs:literal)*) => {
        Source {
            label: concat!("skylut.", $name),
            wgsl: concat!(
                include_str!("../shaders/shared/dome.wgsl"),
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
pub(crate) const DOME: Source = link!("dome", "air", "clouds", "cumulus");
pub(crate) const CONVOLVE: Source = link!("convolve", "air", "reflections", "irradiance");
pub(crate) const VIEW_CLOUDS: Source = link!("view_clouds", "air", "clouds", "cumulus", "view");
pub(crate) const BACKGROUND: Source = link!("background", "air", "space", "view");
#[cfg(not(target_arch = "wasm32"))]
pub(crate) const PANORAMA: Source = link!("panorama", "air", "clouds", "cumulus", "space");

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::{SCATTERING_SIZE, SKY_VIEW_SIZE, TRANSMITTANCE_SIZE};

    #[test]
    fn every_linked_shader_is_valid() {
        let tables = [NOISE, TRANSMITTANCE, SCATTERING, SKY_VIEW, DOME, CONVOLVE];
        for source in tables.into_iter().chain([VIEW_CLOUDS, BACKGROUND, PANORAMA]) {
            testkit::Shader::validate(source.label, source.wgsl);
        }
        let shore = [crate::wgsl::LIGHTING, include_str!("../examples/shore/shore.wgsl")];
        testkit::Shader::validate("shore", &shore.concat());
    }

    #[test]
    fn rust_and_wgsl_agree_on_table_sizes() {
        for (name, [width, height, _]) in [
            ("TRANSMITTANCE", TRANSMITTANCE_SIZE),
            ("SCATTERING", SCATTERING_SIZE),
            ("SKY_VIEW", SKY_VIEW_SIZE),
        ] {
            let line = format!("const {name}_SIZE = vec2f({width}.0, {height}.0);");
            assert!(SKY_VIEW.wgsl.contains(&line), "air.wgsl should say {line}");
        }
    }
}
