// What every post pass binds. `render/post/chain.rs` says which picture is which in each.

struct Controls {
    // From this frame's device coordinates and depth to the last frame's, both without jitter.
    last_from_clip: mat4x4f,
    jitter_pixels: vec2f,
    sun_uv: vec2f,
    // The least share of the picture that this frame takes from those before.
    share: f32,
    // How many ticks have passed since the last frame.
    ticks: f32,
    // The radius that the horizon is blurred by, and the depth that is sharp.
    blur_pixels: f32,
    focus_depth: f32,
    // Distance along the view's axis is this over the depth.
    near_m: f32,
    exposure: f32,
    // How dark the world really is.
    sky_exposure: f32,
    night: f32,
    bloom: f32,
    shafts: f32,
    grain: f32,
    // Still if the player wants less motion.
    time_s: f32,
    // How much of a toy's or a creature's past is forgotten in each tick.
    liveliness: f32,
}

// A look's `paint` must not read this: it would be a fourth uniform buffer, which crashes Mesa 22.3.
@group(1) @binding(0) var<uniform> controls: Controls;
@group(1) @binding(1) var post_clamped: sampler;
@group(1) @binding(2) var post_tiled: sampler;
@group(1) @binding(3) var white_noise: texture_2d<f32>;
@group(1) @binding(4) var source: texture_2d<f32>;
@group(1) @binding(5) var other: texture_2d<f32>;
@group(1) @binding(6) var depths: texture_2d<f32>;
@group(1) @binding(7) var air_layer: texture_2d<f32>;
// A store outside it does nothing, so no pass checks its bounds.
@group(1) @binding(8) var output: texture_storage_2d<rgba16float, write>;

const POST_LUMA = vec3(0.2126, 0.7152, 0.0722);
const POST_TURN = 6.2831853;

fn source_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, post_clamped, uv, 0.0);
}

fn other_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(other, post_clamped, uv, 0.0);
}

fn source_size() -> vec2f {
    return vec2f(textureDimensions(source));
}

fn on_screen(pixel: vec2i) -> vec2i {
    return clamp(pixel, vec2(0), vec2i(textureDimensions(depths)) - 1);
}

fn depth_at(pixel: vec2i) -> f32 {
    return textureLoad(depths, on_screen(pixel), 0).x;
}

fn output_uv(id: vec3u) -> vec2f {
    return (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(output));
}

// The mean of four filtered reads, `texels` away on the diagonals.
fn source_around(uv: vec2f, texels: f32) -> vec4f {
    let step = vec3(1.0, 1.0, -1.0) * texels / source_size().xyx;
    return 0.25 * (source_at(uv + step.xy) + source_at(uv - step.xy) + source_at(uv + step.zy) + source_at(uv - step.zy));
}

// From 0 to 1: interleaved gradient noise (Jimenez 2014).
fn pixel_dither(pixel: vec2f) -> f32 {
    return fract(52.982918 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// Point `index` of `count`, spread evenly over the unit disc (Vogel 1979).
fn disc_point(index: f32, count: f32, turn: f32) -> vec2f {
    let angle = 2.3999632 * index + POST_TURN * turn;
    return sqrt((index + 0.5) / count) * vec2(cos(angle), sin(angle));
}
