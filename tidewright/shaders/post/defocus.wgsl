// Blurs one sample of a photograph by its own patch of the lens. Depth of field itself comes from
// moving the eye between samples (Haeberli and Akeley 1990); this only fills the gaps between them.

const DEFOCUS_TAPS = 16.0;

// The radius of the circle of confusion, in pixels.
fn confusion(pixel: vec2f) -> f32 {
    return min(controls.blur_pixels * abs(depth_at(vec2i(pixel)) / controls.focus_depth - 1.0), 0.025 * source_size().y);
}

@compute @workgroup_size(8, 8)
fn defocus(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    let radius = confusion(pixel);
    let turn = pixel_dither(pixel) + controls.jitter_pixels.x;
    var sum = vec4(source_at(pixel / source_size()).rgb, 1.0);
    for (var tap = 0.0; tap < DEFOCUS_TAPS; tap += 1.0) {
        let offset = radius * disc_point(tap, DEFOCUS_TAPS, turn);
        // What is sharp must not spread into the blur beside it.
        let reaches = saturate(confusion(pixel + offset) - length(offset) + 1.0);
        sum += reaches * vec4(source_at((pixel + offset) / source_size()).rgb, 1.0);
    }
    textureStore(output, id.xy, sum / sum.a);
}
