// Calls every function of the lighting module.

const SKY_GROUP = 1;

// xyz: a direction, a normal or a position. w: a roughness, or a distance in km.
@group(0) @binding(0) var<storage, read_write> queries: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> readings: array<Reading>;

struct Reading {
    radiance: vec3f,
    shadow: f32,
    ambient: vec3f,
    exposure: f32,
    reflection: vec3f,
    hazed_white: vec3f,
    light_direction: vec3f,
    light_colour: vec3f,
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let query = queries[id.x];
    let direction = normalize(query.xyz);
    readings[id.x] = Reading(
        sky_radiance(direction),
        sky_cloud_shadow(query.xyz),
        sky_ambient(direction),
        sky_exposure(),
        sky_reflection(direction, query.w),
        sky_haze(vec3f(1.0), direction, 1000.0 * query.w),
        sky_light_direction(),
        sky_light_colour(),
    );
}
