// The sky, the island and the buoy: everything but the sea. The island's wet sand and the buoy's
// line of floats read the waves through `sea_surface`.

struct Scene {
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    world_from_buoy: mat4x4f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<uniform> sea_waves: SeaWaves;
@group(0) @binding(2) var sea_chart: texture_2d_array<f32>;

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) albedo: vec3f,
}

// Instance 0 is the island, 1 the buoy, and the rest are small copies of it that float by themselves.
@vertex
fn solid(@builtin(instance_index) instance: u32, @location(0) local: vec3f, @location(1) normal: vec3f, @location(2) albedo: vec3f) -> Vertex {
    var out = Vertex(vec4f(0.0), local, normal, albedo);
    if instance == 0u {
        let dryness = smoothstep(0.3, 0.7, (local.y - sea_waves.level_m) / (sea_waves.swell_height_m + 0.1));
        out.albedo *= mix(0.68, 1.0, dryness);
    } else if instance == 1u {
        out.position = (scene.world_from_buoy * vec4f(local, 1.0)).xyz;
        out.normal = (scene.world_from_buoy * vec4f(normal, 0.0)).xyz;
    } else {
        let mooring = scene.world_from_buoy[3].xz + vec2f(2.4, -0.9) * f32(instance - 1u);
        out.position = local * vec3f(0.3, 0.12, 0.3) + vec3f(mooring.x, sea_surface(mooring, 0.0).height_m, mooring.y);
    }
    out.clip = scene.clip_from_world * vec4f(out.position, 1.0);
    return out;
}

@fragment
fn lit(in: Vertex) -> @location(0) vec4f {
    let sun = sea_light_direct(in.position) * saturate(dot(normalize(in.normal), sea_light_direction()));
    return vec4f(in.albedo * (sun + sea_light_ambient(in.position)), 1.0);
}

@vertex
fn backdrop(@builtin(vertex_index) index: u32) -> Vertex {
    let corner = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    let clip = vec4f(corner, 0.0, 1.0);
    return Vertex(clip, (scene.world_from_clip * clip).xyz, vec3f(0.0), vec3f(0.0));
}

@fragment
fn sky(in: Vertex) -> @location(0) vec4f {
    return vec4f(sea_light_sky(normalize(in.position), 0.0), 1.0);
}
