// A triangle over the whole target, and the picture that is read to fill it.

@group(0) @binding(0) var source: texture_2d<f32>;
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

fn read(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, linear, uv, 0.0);
}

fn source_texel() -> vec2f {
    return 1.0 / vec2f(textureDimensions(source));
}

// The mean of four filtered reads, `texels` away on the diagonals.
fn read_around(uv: vec2f, texels: f32) -> vec4f {
    let step = vec3(source_texel(), -source_texel().x) * texels;
    return 0.25 * (read(uv + step.xy) + read(uv - step.xy) + read(uv + step.zy) + read(uv - step.zy));
}
