// Copies the shaded tiles into the caller's pass.

@group(0) @binding(0) var colour: texture_2d<f32>;
@group(0) @binding(1) var depth: texture_2d<f32>;

struct Fragment {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

// `run` is as `sort.wgsl` lists it.
@vertex
fn cover_run(@builtin(vertex_index) index: u32, @location(0) run: u32) -> @builtin(position) vec4f {
    let tile = vec2u(run & 0xfffu, (run >> 12u) & 0xfffu) + vec2u((index & 1u) * (run >> 24u), index >> 1u);
    let uv = min(vec2f(tile * SEA_TILE_PIXELS) / vec2f(textureDimensions(colour)), vec2f(1.0));
    return vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}

@fragment
fn colour_and_depth(@builtin(position) position: vec4f) -> Fragment {
    return Fragment(textureLoad(colour, vec2u(position.xy), 0), textureLoad(depth, vec2u(position.xy), 0).x);
}

@fragment
fn colour_only(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(colour, vec2u(position.xy), 0);
}
