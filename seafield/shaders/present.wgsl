// Copies the shaded picture into the caller's pass.

@group(0) @binding(0) var colour: texture_2d<f32>;
@group(0) @binding(1) var depth: texture_2d<f32>;

struct Fragment {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn whole_screen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn colour_and_depth(@builtin(position) position: vec4f) -> Fragment {
    return Fragment(textureLoad(colour, vec2u(position.xy), 0), textureLoad(depth, vec2u(position.xy), 0).x);
}

@fragment
fn colour_only(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(colour, vec2u(position.xy), 0);
}
