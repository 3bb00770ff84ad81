@group(0) @binding(0) var<uniform> sea_waves: SeaWaves;
@group(0) @binding(1) var sea_chart: texture_2d_array<f32>;
@group(0) @binding(2) var<storage, read_write> slots: array<mat2x4f>;

@compute @workgroup_size(1)
fn ask(@builtin(global_invocation_id) id: vec3u) {
    let surface = sea_surface(slots[id.x][0].xy, 0.0);
    slots[id.x] = mat2x4f(vec4f(sea_normal(surface.slope), surface.height_m), vec4f(surface.velocity, surface.breaking));
}
