// Turns simulated water into what the picture needs, and carries foam and silt along with it.

@group(0) @binding(0) var<storage, read_write> field: SeaField;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var heights: texture_2d<f32>;
@group(0) @binding(3) var flow: texture_2d<f32>;
@group(0) @binding(4) var old_marks: texture_2d<f32>;
@group(0) @binding(5) var old_drift: texture_2d<f32>;
@group(0) @binding(6) var new_marks: texture_storage_2d<rgba16float, write>;
@group(0) @binding(7) var new_drift: texture_storage_2d<rgba16float, write>;
@group(0) @binding(8) var surface: texture_storage_2d<rgba16float, write>;

const GRAVITY = 9.81;
const CYCLE_S = 2.4;
// A solver spreads a bore's front over about this many cells.
const FRONT_CELLS = 3.0;
const DRAINING_S = 4.0;
const SETTLING_S = 5.0;

@compute @workgroup_size(1)
fn advance_clock() {
    field.cycle = fract(field.cycle + field.step_s / CYCLE_S);
}

// Ground height and water depth.
fn cell_at(index: vec2i) -> vec2f {
    return textureLoad(heights, clamp(index, vec2i(0), vec2i(textureDimensions(heights)) - 1), 0).xy;
}

// 1 where water is deep enough to have a level of its own, 0 where it only clings to a slope.
fn standing(depth_m: f32, drop_m: f32) -> f32 {
    return smoothstep(0.3, 1.0, depth_m / (0.002 + 0.7 * drop_m));
}

// 0 to 1. A bore breaks when its step is over a quarter of the depth, on a grid of any size.
fn breaking(depth_m: f32, rise: f32, cell_m: f32) -> f32 {
    let depth = depth_m + 0.004;
    let step_m = rise * max(FRONT_CELLS * cell_m, 0.3) / sqrt(GRAVITY * depth);
    return smoothstep(0.17, 0.55, step_m / depth) * smoothstep(0.01, 0.12, rise);
}

@compute @workgroup_size(8, 8)
fn carry(@builtin(global_invocation_id) id: vec3u) {
    let texels = textureDimensions(new_marks);
    if any(id.xy >= texels) {
        return;
    }
    let cells = vec2f(textureDimensions(heights));
    let uv = (vec2f(id.xy) + 0.5) / vec2f(texels);
    let index = vec2i(uv * cells);
    let stride = vec2i(round(cells / vec2f(texels)));
    let cell_m = field.size_m / cells;
    let span_m = 2.0 * cell_m * vec2f(stride);

    let here = cell_at(index);
    let around = mat4x2f(
        cell_at(index - vec2i(stride.x, 0)),
        cell_at(index - vec2i(0, stride.y)),
        cell_at(index + vec2i(stride.x, 0)),
        cell_at(index + vec2i(0, stride.y)),
    );
    let grounds = transpose(around)[0];
    let depths = transpose(around)[1];
    let level = here.x + here.y;
    let lowest = min(min(grounds.x, grounds.y), min(grounds.z, grounds.w));
    let weight = standing(here.y, max(here.x - lowest, 0.0));
    // Water meets a bank level: ground that stands out of it does not tilt it.
    let levels = select(grounds + depths, min(grounds + depths, vec4f(level)), grounds > vec4f(level));
    let ground_slope = (grounds.zw - grounds.xy) / span_m;
    let slope = mix(ground_slope, (levels.zw - levels.xy) / span_m, weight);
    textureStore(surface, id.xy, vec4f(slope, weight * level, weight));

    let water = textureSampleLevel(flow, linear, uv, 0.0);
    let wet = smoothstep(0.0003, 0.002, water.z);
    let velocity = water.xy * wet;
    let speed = length(velocity);
    let dt = field.step_s;
    let upstream = uv - velocity * dt / field.size_m;
    let carried = textureSampleLevel(old_marks, linear, upstream, 0.0);

    let bore = breaking(water.z, water.w, cell_m.x) * weight * smoothstep(0.08, 0.4, speed + water.w);
    let wall = smoothstep(0.3, 1.1, length(ground_slope)) * weight;
    let impact = wall * smoothstep(0.15, 0.8, water.w);
    // A sheet that is running up the sand pushes a rim of bubbles before it.
    let rim = wet * (1.0 - smoothstep(0.005, 0.014, water.z)) * smoothstep(0.004, 0.03, water.w) * smoothstep(0.04, 0.2, speed);
    // Thick froth collapses quickly, lace lingers, and stranded bubbles soon burst.
    let fading = 0.19 + 2.0 * carried.x * carried.x + 0.9 * (1.0 - smoothstep(0.001, 0.012, water.z));
    var foam = carried.x * exp(-fading * dt);
    foam += max(max(max(bore, impact), 0.75 * rim * weight) - foam, 0.0) * (1.0 - exp(-22.0 * dt));

    let scour = smoothstep(0.5, 2.2, speed) / (1.0 + 6.0 * water.z * water.z);
    // Any movement leaves a trace, which tells the open sea from a still pool.
    let stirred = max(max(scour, 0.7 * bore), 0.06 * smoothstep(0.01, 0.08, speed)) * wet;
    var silt = carried.y * exp(-dt / SETTLING_S);
    silt += max(stirred - silt, 0.0) * (1.0 - exp(-2.5 * dt));

    let gloss = max(wet, textureLoad(old_marks, id.xy, 0).z * exp(-dt / DRAINING_S));
    let wave_speed = sqrt(GRAVITY * water.z);
    let spray = wave_speed * max(1.6 * impact, 0.6 * bore * smoothstep(0.08, 0.3, water.z));
    textureStore(new_marks, id.xy, vec4f(foam, silt, gloss, spray));

    // Each layer remembers where its water was when the layer was laid.
    let drift = textureSampleLevel(old_drift, linear, upstream, 0.0) - velocity.xyxy * dt;
    let is_fresh = fract(field.cycle + vec2f(0.0, 0.5)) < vec2f(dt / CYCLE_S);
    textureStore(new_drift, id.xy, select(drift, vec4f(0.0), is_fresh.xxyy));
}
