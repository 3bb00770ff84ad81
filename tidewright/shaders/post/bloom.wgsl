// Bloom by a chain of halved pictures (Bjørge 2015).

// Only what is brighter than sunlit sand blooms, so the picture stays crisp. The cap keeps one
// glint from flashing as it crosses a pixel.
@compute @workgroup_size(8, 8)
fn gather_highlights(@builtin(global_invocation_id) id: vec3u) {
    let colour = clamp(source_around(output_uv(id), 1.0).rgb, vec3(0.0), vec3(24.0));
    let peak = max(colour.r, max(colour.g, colour.b));
    textureStore(output, id.xy, vec4(colour * controls.bloom * peak * peak / (peak * peak + 3.0), 1.0));
}

fn blurred(uv: vec2f) -> vec4f {
    return mix(source_around(uv, 1.0), source_at(uv), 0.25);
}

@compute @workgroup_size(8, 8)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    textureStore(output, id.xy, blurred(output_uv(id)));
}

// `other` is this level's own blur.
@compute @workgroup_size(8, 8)
fn double_and_add(@builtin(global_invocation_id) id: vec3u) {
    textureStore(output, id.xy, blurred(output_uv(id)) + other_at(output_uv(id)));
}
