// Everything that the crate's own passes read. Outputs start at binding 10. Lengths are in km.

const PI = 3.14159265;

struct Air {
    rayleigh_scattering: vec3f,
    rayleigh_height: f32,
    mie_scattering: vec3f,
    mie_height: f32,
    mie_extinction: vec3f,
    ground_radius: f32,
    mie_asymmetry: vec3f,
    top_radius: f32,
    ozone_absorption: vec3f,
    ozone_peak: f32,
    ground_albedo: vec3f,
    ozone_half_width: f32,
}

struct Light {
    direction: vec3f,
    angular_radius: f32,
    // Above the atmosphere, pre-exposed.
    irradiance: vec3f,
    // Whether its glow in the air is bright enough to be worth a sky-view table.
    glows: u32,
}

struct Frame {
    sun: Light,
    moon: Light,
    key: Light,
    // High clouds keep the sun after the ground has lost it.
    cloud_light: Light,
    stars_from_world: mat3x3f,
    airglow: vec3f,
    exposure: f32,
    cumulus_offset: vec2f,
    cirrus_offset: vec2f,
    cumulus_cover: f32,
    cumulus_base: f32,
    cirrus_cover: f32,
    cirrus_height: f32,
    shadow_strength: f32,
    moon_lit: f32,
    starlight: f32,
    twinkle_phase: f32,
    filter_strength: f32,
    filter_onset: f32,
    filter_gain: f32,
    moon_radiance: f32,
    near_albedo: vec3f,
    cumulus_threshold: f32,
}

@group(0) @binding(0) var<uniform> air: Air;
@group(0) @binding(1) var<uniform> frame: Frame;
@group(0) @binding(2) var clamped: sampler;
@group(0) @binding(3) var tiled: sampler;
@group(0) @binding(4) var transmittance_table: texture_2d<f32>;
@group(0) @binding(5) var scattering_table: texture_2d<f32>;
@group(0) @binding(6) var sky_view_table: texture_2d_array<f32>;
@group(0) @binding(7) var weather: texture_2d<f32>;
@group(0) @binding(8) var volume_noise: texture_3d<f32>;
@group(0) @binding(9) var dome: texture_2d<f32>;

// rgb: the sky through the graduated filter. a: the filter's gain.
fn dome_at(direction: vec3f) -> vec4f {
    return textureSampleLevel(dome, clamped, sky_dome_from_direction(direction), 0.0);
}

// Whether a uniform `amount` is above zero. The ray does not change the answer, but Mesa 22's
// software driver recompiles a shader every frame if a branch depends on uniforms alone.
fn present(amount: f32, ray: vec3f) -> bool {
    return amount * (2.0 + ray.y) > 0.0;
}

fn luminance(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}

// Three uniform numbers in [0, 1) for a lattice point. Jarzynski and Olano 2020, "pcg3d".
fn hash(cell: vec3i) -> vec3f {
    var v = bitcast<vec3u>(cell) * 1664525u + 1013904223u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v ^= v >> vec3u(16u);
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return vec3f(v >> vec3u(8u)) / 16777216.0;
}

// Point `index` of `count`, spread evenly over the unit square (a Fibonacci lattice).
fn even_point(index: u32, count: u32) -> vec2f {
    return vec2f((f32(index) + 0.5) / f32(count), fract(f32(index) * 0.618034 + 0.25));
}

// The unit vector at height `y` and an azimuth measured from +x towards +z.
fn direction_at(y: f32, azimuth: f32) -> vec3f {
    let level = sqrt(max(1.0 - y * y, 0.0));
    return vec3f(level * cos(azimuth), y, level * sin(azimuth));
}
