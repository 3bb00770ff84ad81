// Anti-aliasing: joins a jittered frame, `source`, to the frames before it, `other`.

// Brighter than this, one sample would outweigh all the others of its pixel.
const BRIGHTEST_SAMPLE = 48.0;
// The share that each frame takes where nothing moves.
const CALM_SHARE = 0.1;
// Beyond this nothing moves by much of a pixel in a frame, and nothing is uncovered.
const REMOTE_M = 120.0;
// The history's alpha for such a pixel.
const WAS_REMOTE = -0.05;
// The pixels that one invocation of `follow` joins.
const STRIP = vec2(2, 8);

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
// often the picture is moved. On a texel's centre, as under a still camera, the first read is all.
fn history_at(uv: vec2f) -> vec4f {
    let size = source_size();
    let centre = floor(uv * size - 0.5) + 0.5;
    let t = uv * size - centre;
    let before = t * (t * (1.0 - 0.5 * t) - 0.5);
    let after = t * t * (0.5 * t - 0.5);
    let inner = 1.0 - before - after;
    let middle = centre + t * (0.5 + t * (2.0 - 1.5 * t)) / inner;
    let reads = select(5u, 1u, all(abs(t - 0.5) > vec2(0.498)));
    var sum = vec4(0.0);
    var restless = 0.0;
    var n = 0u;
    // Tested at its end, or Mesa 22.3 would go round once more.
    loop {
        let is_before = vec2(n) == vec2(1u, 3u);
        let is_after = vec2(n) == vec2(2u, 4u);
        let read = other_at(select(select(middle, centre - 1.0, is_before), centre + 2.0, is_after) / size);
        let weights = select(select(inner, before, is_before), after, is_after);
        sum += weights.x * weights.y * vec4(read.rgb, 1.0);
        restless = select(restless, read.a, n == 0u);
        n++;
        if n == reads { break; }
    }
    return vec4(sum.rgb / sum.a, restless);
}

// Nothing says how waves, toys and grass have moved, so their past is soon forgotten: this much in
// each tick. Far things cross fewer pixels.
fn restlessness(kinds: u32, range_m: f32, is_silhouette: bool) -> f32 {
    const SOLID = (1u << KIND_GRASS) - 1u;
    const WATER = 1u << KIND_WATER;
    const LIVELY = (1u << KIND_TOY) | (1u << KIND_FLAME);
    // A tower's edge stays where it is, whatever the sea does behind it.
    let flows = (kinds & WATER) != 0u && !(is_silhouette && kinds != WATER);
    let stirs = (kinds & ~(SOLID | WATER)) != 0u;
    let stirring = select(0.18, controls.liveliness, (kinds & LIVELY) != 0u);
    return max(0.42 * f32(flows), stirring * f32(stirs)) * (1.0 - smoothstep(20.0, REMOTE_M, range_m));
}

// What three pixels side by side show, or three such rows.
struct Around {
    // Weighted by a Gaussian round the pixel's true centre, which takes the jitter out of this frame.
    mean: vec3f,
    low: vec3f,
    high: vec3f,
    kinds: u32,
    depths: vec3f,
}

fn gaussian(jitter: f32) -> vec3f {
    let aside = vec3(-1.0, 0.0, 1.0) - jitter;
    let weights = exp(-3.2 * aside * aside);
    return weights / (weights.x + weights.y + weights.z);
}

fn alone(pixel: vec2i) -> Around {
    let sample = sample_at(pixel);
    let colour = compressed(sample.rgb);
    return Around(colour, colour, colour, 1u << facts_unpacked(sample.a).x, vec3(depth_at(pixel)));
}

fn together(a: Around, b: Around, c: Around, weights: vec3f) -> Around {
    let mean = mat3x3(a.mean, b.mean, c.mean) * weights;
    let depths = vec3(a.depths.y, b.depths.y, c.depths.y);
    return Around(mean, min(min(a.low, b.low), c.low), max(max(a.high, b.high), c.high), a.kinds | b.kinds | c.kinds, depths);
}

// The two rows of three that are centred on a pixel and on the one to its right.
fn rows_at(pixel: vec2i, weights: vec3f) -> array<Around, 2> {
    let left = alone(pixel);
    let right = alone(pixel + vec2(1, 0));
    return array(together(alone(pixel - vec2(1, 0)), left, right, weights), together(left, right, alone(pixel + vec2(2, 0)), weights));
}

// A moving picture. An invocation walks down a strip, so that it reads each sample about once.
@compute @workgroup_size(8, 8)
fn follow(@builtin(global_invocation_id) id: vec3u) {
    let across = gaussian(controls.jitter_pixels.x);
    let down = gaussian(controls.jitter_pixels.y);
    let corner = vec2i(id.xy) * STRIP;
    var above = rows_at(corner - vec2(0, 1), across);
    var here = rows_at(corner, across);
    var pixel = corner;
    loop {
        let below = rows_at(pixel + vec2(0, 1), across);
        join(pixel, above[0], here[0], below[0], down);
        join(pixel + vec2(1, 0), above[1], here[1], below[1], down);
        above = here;
        here = below;
        pixel.y++;
        if pixel.y == corner.y + STRIP.y { break; }
    }
}

// The history's alpha is how restless the pixel was.
fn join(pixel: vec2i, above: Around, here: Around, below: Around, weights: vec3f) {
    let now = together(above, here, below, weights);
    // An edge moves with whatever is in front.
    let corners = vec4(above.depths.xz, below.depths.xz);
    let depth = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), here.depths.y);
    let is_silhouette = any(corners < vec4(0.95 * depth));
    let range_m = controls.near_m / max(depth, 1e-9);
    let is_remote = range_m > REMOTE_M;
    let last = controls.last_from_clip * vec4(((vec2f(pixel) + 0.5) / source_size() - 0.5) * vec2(2.0, -2.0), depth, 1.0);
    let uv = 0.5 + vec2(0.5, -0.5) * last.xy / max(last.w, 1e-6);
    let history = history_at(saturate(uv));
    let remembered = compressed(max(history.rgb, vec3(0.0)));
    // Clouds are marched coarsely, so one frame's neighbours say too little about what they may be.
    let slack = 0.12 * f32(is_remote && history.a < 0.98 * WAS_REMOTE);
    let plausible = clamp(remembered, now.low - slack, now.high + slack);

    let restless = restlessness(now.kinds, range_m, is_silhouette);
    // Where something restless has just left, nothing of it may stay.
    let kept = 1.0 - min(max(restless, 4.0 * (history.a - restless - 0.03)), 0.95);
    let is_new = f32(any(uv != saturate(uv)));
    let share = max(max(CALM_SHARE, controls.share), max(is_new, 1.0 - pow(kept * 0.96, controls.ticks)));
    textureStore(output, pixel, vec4(expanded(mix(plausible, now.mean, share)), select(restless, WAS_REMOTE, is_remote)));
}
