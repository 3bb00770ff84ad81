// Anti-aliasing: joins a jittered frame, `source`, to the frames before it, `other`.

// Brighter than this, one sample would outweigh all the others of its pixel.
const BRIGHTEST_SAMPLE = 48.0;
// The share that each frame takes where nothing moves.
const CALM_SHARE = 0.1;
// Beyond this nothing moves by much of a pixel in a frame, and nothing is uncovered.
const REMOTE_M = 120.0;
// The history's alpha for such a pixel.
const WAS_REMOTE = -0.05;

// A NaN would stay in the history for ever.
fn sample_at(pixel: vec2i) -> vec4f {
    let sample = textureLoad(source, on_screen(pixel), 0);
    return vec4(select(vec3(0.0), min(sample.rgb, vec3(BRIGHTEST_SAMPLE)), sample.rgb > vec3(0.0)), sample.a);
}

// A still picture is the plain mean of its samples.
@compute @workgroup_size(8, 8)
fn average(@builtin(global_invocation_id) id: vec3u) {
    let mean = mix(textureLoad(other, on_screen(vec2i(id.xy)), 0).rgb, sample_at(vec2i(id.xy)).rgb, controls.share);
    // Some GPUs truncate to half precision, which would darken the picture a little with each sample.
    let rounded = (bitcast<vec3u>(mean) + 0x1000u) & vec3(0xffffe000u);
    textureStore(output, id.xy, vec4(bitcast<vec3f>(rounded), 0.0));
}

// Frames are mixed on a scale like the display's, or bright edges would stay jagged (Karis 2014).
fn compressed(light: vec3f) -> vec3f {
    return light / (1.0 + max(light.r, max(light.g, light.b)));
}

fn expanded(colour: vec3f) -> vec3f {
    return colour / (1.0 - max(colour.r, max(colour.g, colour.b)));
}

// Catmull and Rom's filter, from the five reads that matter (Jimenez 2016). It stays sharp however
// often the picture is moved.
fn history_at(uv: vec2f) -> vec4f {
    let size = source_size();
    let centre = floor(uv * size - 0.5) + 0.5;
    let t = uv * size - centre;
    let before = t * (t * (1.0 - 0.5 * t) - 0.5);
    let after = t * t * (0.5 * t - 0.5);
    let inner = 1.0 - before - after;
    let middle = (centre + t * (0.5 + t * (2.0 - 1.5 * t)) / inner) / size;
    let low = (centre - 1.0) / size;
    let high = (centre + 2.0) / size;
    let weights = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
    let sides = mat4x4(other_at(vec2(low.x, middle.y)), other_at(vec2(high.x, middle.y)), other_at(vec2(middle.x, low.y)), other_at(vec2(middle.x, high.y)));
    let here = other_at(middle);
    return vec4((sides * weights + here * inner.x * inner.y).rgb / (dot(weights, vec4(1.0)) + inner.x * inner.y), here.a);
}

// Nothing says how waves, toys and grass have moved, so their past is soon forgotten: this much in
// each tick. Far things cross fewer pixels.
fn restlessness(kinds: u32, range_m: f32, is_silhouette: bool) -> f32 {
    const SOLID = (1u << KIND_GRASS) - 1u;
    const WATER = 1u << KIND_WATER;
    // A tower's edge stays where it is, whatever the sea does behind it.
    let flows = (kinds & WATER) != 0u && !(is_silhouette && kinds != WATER);
    let stirs = (kinds & ~(SOLID | WATER)) != 0u;
    return max(0.42 * f32(flows), 0.18 * f32(stirs)) * (1.0 - smoothstep(20.0, REMOTE_M, range_m));
}

// A moving picture. The history's alpha is how restless the pixel was.
@compute @workgroup_size(8, 8)
fn follow(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    // A Gaussian round the pixel's true centre, which takes the jitter out of this frame.
    let aside = mat3x2(-1.0 - controls.jitter_pixels, -controls.jitter_pixels, 1.0 - controls.jitter_pixels);
    let weights = mat3x2(exp(-3.2 * aside[0] * aside[0]), exp(-3.2 * aside[1] * aside[1]), exp(-3.2 * aside[2] * aside[2]));
    var sum = vec4(0.0);
    var low = vec3(1.0);
    var high = vec3(0.0);
    var kinds = 0u;
    for (var y = 0; y < 3; y++) {
        for (var x = 0; x < 3; x++) {
            let sample = sample_at(pixel + vec2(x, y) - 1);
            let colour = compressed(sample.rgb);
            sum += weights[x].x * weights[y].y * vec4(colour, 1.0);
            low = min(low, colour);
            high = max(high, colour);
            kinds |= 1u << facts_unpacked(sample.a).x;
        }
    }
    let now = sum.rgb / sum.a;

    // An edge moves with whatever is in front.
    let corners = vec4(depth_at(pixel - 1), depth_at(pixel + vec2(1, -1)), depth_at(pixel + vec2(-1, 1)), depth_at(pixel + 1));
    let depth = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), depth_at(pixel));
    let is_silhouette = any(corners < vec4(0.95 * depth));
    let range_m = controls.near_m / max(depth, 1e-9);
    let is_remote = range_m > REMOTE_M;
    let last = controls.last_from_clip * vec4((output_uv(id) - 0.5) * vec2(2.0, -2.0), depth, 1.0);
    let uv = 0.5 + vec2(0.5, -0.5) * last.xy / max(last.w, 1e-6);
    let history = history_at(saturate(uv));
    let remembered = compressed(max(history.rgb, vec3(0.0)));
    // Clouds are marched coarsely, so one frame's neighbours say too little about what they may be.
    let slack = 0.12 * f32(is_remote && history.a < 0.98 * WAS_REMOTE);
    let plausible = clamp(remembered, low - slack, high + slack);

    let restless = restlessness(kinds, range_m, is_silhouette);
    // Where something restless has just left, nothing of it may stay.
    let kept = 1.0 - min(max(restless, 4.0 * (history.a - restless - 0.03)), 0.95);
    let is_new = f32(any(uv != saturate(uv)));
    let share = max(max(CALM_SHARE, controls.share), max(is_new, 1.0 - pow(kept * 0.96, controls.ticks)));
    textureStore(output, id.xy, vec4(expanded(mix(plausible, now, share)), select(restless, WAS_REMOTE, is_remote)));
}
