// Stretches the developed picture over the output.

@group(0) @binding(0) var developed: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

struct Screen {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Screen {
    let uv = 2.0 * vec2f(vec2(vertex & 1u, vertex >> 1u));
    return Screen(vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

@fragment
fn present(screen: Screen) -> @location(0) vec4f {
    return textureSampleLevel(developed, linear, screen.uv, 0.0);
}
