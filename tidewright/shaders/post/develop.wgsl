// The last pass: the look's `finish`, then the air's layer, grain and dither. `source` is the
// anti-aliased picture, and `other` its glow.

@group(1) @binding(8) var developed: texture_storage_2d<rgba8unorm, write>;

// A pixel of the finished picture. What `finish` draws by it stays on the paper as the camera moves.
struct Print {
    uv: vec2f,
    // In paper units, and the size of the paper in them.
    paper: vec2f,
    size: vec2f,
    // What `paint` gave here.
    colour: vec3f,
    // Bloom and sun shafts.
    glow: vec3f,
    night: f32,
}

// The display colour of something that was painted in `ink`.
fn printed(colour: vec3f) -> vec3f {
    return sqrt(max(colour * controls.exposure, vec3(0.0)));
}

fn source_pixel(pixel: vec2i) -> vec3f {
    return textureLoad(source, on_screen(pixel), 0).rgb;
}

// The picture, with the crispness that anti-aliasing takes. The limit keeps edges from ringing.
fn sharpened(print: Print) -> vec3f {
    let pixel = vec2i(print.uv * source_size());
    let beside = source_pixel(pixel - vec2(1, 0)) + source_pixel(pixel + vec2(1, 0));
    let around = dot(beside + source_pixel(pixel - vec2(0, 1)) + source_pixel(pixel + vec2(0, 1)), 0.25 * POST_LUMA);
    return print.colour * (1.0 + clamp(0.7 * (1.0 - around / max(dot(print.colour, POST_LUMA), 1e-4)), -0.07, 0.07));
}

// The picture, blurred over a radius in paper units.
fn softened(print: Print, uv: vec2f, radius: f32) -> vec3f {
    const TAPS = 8.0;
    var sum = vec3(0.0);
    for (var tap = 0.0; tap < TAPS; tap += 1.0) {
        sum += source_at(uv + radius * disc_point(tap, TAPS, 0.0) / print.size).rgb;
    }
    return sum / TAPS;
}

@compute @workgroup_size(8, 8)
fn develop(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    let uv = pixel / source_size();
    let here = on_screen(vec2i(id.xy));
    let glow = 0.058 * other_at(uv).rgb;
    let print = Print(uv, pixel / paper_unit(), source_size() / paper_unit(), source_pixel(here), glow, controls.night);
    var colour = finish(print);

    let air = textureLoad(air_layer, here, 0);
    if air.a > 0.002 {
        // Mixed as light, or a thin veil of spray would all but vanish.
        let over = filmed(air.rgb / air.a + glow, uv);
        colour = sqrt(mix(colour * colour, over * over, saturate(air.a)));
    }

    // Grain is strongest in the middle tones, and changes 24 times a second.
    let reel = floor(24.0 * controls.time_s) % 256.0;
    let grain = dot(noise(0.7 * print.paper + reel * vec2(71.0, 113.0)).xy, vec2(1.0)) - 1.0;
    let brightness = saturate(dot(colour, POST_LUMA));
    colour += controls.grain * grain * (0.02 + 0.4 * brightness * (1.0 - brightness));
    // Dither hides banding in the sky.
    textureStore(developed, id.xy, vec4(colour + (pixel_dither(pixel) - 0.5) / 255.0, 1.0));
}
