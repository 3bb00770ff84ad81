// Bloom by a chain of halved pictures (Bjørge 2015).

// Only what is brighter than sunlit sand blooms, so the picture stays crisp. The cap keeps one
// glint from flashing as it crosses a pixel.
@fragment
fn gather_highlights(screen: Screen) -> @location(0) vec4f {
    let colour = clamp(read_around(screen.uv, 1.0).rgb, vec3(0.0), vec3(24.0));
    let peak = max(colour.r, max(colour.g, colour.b));
    return vec4(colour * peak * peak / (peak * peak + 3.0), 1.0);
}

@fragment
fn blur(screen: Screen) -> @location(0) vec4f {
    return mix(read_around(screen.uv, 1.0), read(screen.uv), 0.25);
}
