// What the mesh and the shading share.

const SEA_OCTAVES = 6u;
// The mesh reaches this far from the eye. Beyond it the sea is a plane.
const SEA_REACH_M = 2048.0;
// No water looks deeper than this.
const SEA_ABYSS_M = 500.0;
// The foam that lies between the breakers of the Gerstner sea.
const SEA_SURF_LACE = 0.17;

// One scale of ripples.
struct SeaOctave {
    // The way that it travels, of unit length.
    heading: vec2f,
    scroll: vec2f,
    // The cosine and sine of its phase.
    turn: vec2f,
    // Root-mean-square slope.
    slope: f32,
}

struct SeaFrame {
    // Both work on offsets from the eye, which keeps their precision far from the origin.
    clip_from_offset: mat4x4f,
    ray_from_pixel: mat3x3f,
    eye: vec3f,
    // A patch is split when the eye is nearer than this many of its widths.
    split_widths: f32,
    absorption: vec3f,
    // The narrowest patch's cell.
    finest_m: f32,
    shallow_colour: vec3f,
    murk: f32,
    deep_colour: vec3f,
    // 0 in a breeze, 1 in a gale.
    whitecaps: f32,
    silt_colour: vec3f,
    // Wraps every 1,000 s, so anything that it moves must repeat in that time.
    clock_s: f32,
    // Distance along the view axis is `depth_terms.y / (depth + depth_terms.x)`.
    depth_terms: vec2f,
    pixels: vec2f,
    octaves: array<SeaOctave, SEA_OCTAVES>,
}

// None is a uniform buffer: Mesa 22.3 crashes on a shader with more than three, and the hooks need theirs.
@group(1) @binding(0) var<storage> sea_stored_frame: SeaFrame;
@group(1) @binding(1) var<storage> sea_stored_waves: SeaWaves;
@group(1) @binding(2) var<storage> sea_stored_field: SeaField;
@group(1) @binding(3) var sea_clamped: sampler;
@group(1) @binding(4) var sea_tiled: sampler;
@group(1) @binding(5) var sea_ripple_tile: texture_2d<f32>;
@group(1) @binding(6) var sea_foam_tile: texture_2d<f32>;
@group(1) @binding(7) var sea_field_heights: texture_2d<f32>;
@group(1) @binding(8) var sea_field_flow: texture_2d<f32>;
@group(1) @binding(9) var sea_field_surface: texture_2d<f32>;
@group(1) @binding(10) var sea_field_marks: texture_2d<f32>;
@group(1) @binding(11) var sea_field_drift: texture_2d<f32>;
// Only the mesh binds this, since the shading has no room for another texture.
@group(0) @binding(0) var sea_chart: texture_2d_array<f32>;

var<private> sea_frame: SeaFrame;
var<private> sea_waves: SeaWaves;
var<private> sea_field: SeaField;

// Each kernel calls this first. Within a branch, Mesa 22.3 reads a storage buffer again for each
// pixel, which more than doubles its time.
fn sea_load() {
    sea_frame = sea_stored_frame;
    sea_waves = sea_stored_waves;
    sea_field = sea_stored_field;
}

// 1 where the water is the simulation's, 0 where it is the Gerstner sea.
fn sea_simulated_share(point: vec2f) -> f32 {
    let inside = vec4f(point - sea_field.origin, sea_field.origin + sea_field.size_m - point);
    let shares = smoothstep(vec4f(0.0), vec4f(1.0), inside / max(sea_field.bands_m, vec4f(1e-3)));
    return shares.x * shares.y * shares.z * shares.w;
}

fn sea_field_at(map: texture_2d<f32>, point: vec2f) -> vec4f {
    return textureSampleLevel(map, sea_clamped, (point - sea_field.origin) / sea_field.size_m, 0.0);
}

fn sea_field_cell_m() -> f32 {
    return sea_field.size_m.x / f32(textureDimensions(sea_field_heights).x);
}

fn sea_field_ground_m(point: vec2f) -> f32 {
    let cells = vec2f(textureDimensions(sea_field_heights));
    let index = clamp((point - sea_field.origin) / sea_field.size_m * cells, vec2f(0.0), cells - 1.0);
    return textureLoad(sea_field_heights, vec2i(index), 0).x;
}
