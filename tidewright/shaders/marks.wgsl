// The campaign's marks, laid on whatever the scene shows: the line that the tide will reach, and the
// limit of the beach that scores.

struct Levels {
    high_water_m: f32,
    reach_m: f32,
}

@group(1) @binding(0) var<uniform> levels: Levels;
// The untouched beach over the simulated square: its slope along x and z, and its height.
@group(1) @binding(1) var beach: texture_2d<f32>;
@group(2) @binding(0) var scene_depth: texture_2d<f32>;

const WATER_INK = vec3(0.0, 0.17, 0.55);
const REACH_INK = vec3(0.62, 0.04, 0.015);
const DASHES_PER_M = 1.6;

@vertex
fn cover_screen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// A line `half_width` pixels either side of 0, with a pale rim that shows on wet sand and in shade.
fn inked(pixels: f32, half_width: f32, ink: vec3f) -> vec4f {
    let line = saturate(half_width + 0.5 - abs(pixels));
    let rim = 0.35 * saturate(half_width + 1.7 - abs(pixels));
    return mix(vec4(rim * vec3(0.95), rim), vec4(ink, 1.0), line);
}

@fragment
fn draw_marks(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(scene_depth));
    let depth = max(textureLoad(scene_depth, vec2u(pixel.xy), 0).x, 1e-7);
    let seen = frame.world_from_clip * vec4((2.0 * pixel.xy / size - 1.0) * vec2(1.0, -1.0), depth, 1.0);
    let point = seen.xyz / seen.w;
    let texels = vec2f(textureDimensions(beach));
    let texel_m = 2.0 * sand_field_half_m() / texels;
    let place = clamp(point.xz / texel_m + 0.5 * texels, vec2(0.0), texels - 0.5);
    let untouched = textureLoad(beach, vec2u(place), 0).xyz;
    let untouched_m = untouched.z + dot(untouched.xy, (fract(place) - 0.5) * texel_m);

    // Each mark is where one of these is 0. Across a silhouette they jump, so their change from one
    // pixel to the next is held to what a surface could do.
    let pixel_m = frame.pixel_m * distance(point, frame.eye);
    let above = vec2(point.y - levels.high_water_m, (untouched_m - levels.reach_m) / max(length(untouched.xy), 0.01));
    let most = pixel_m * vec2(1.5, 9.0);
    let across = clamp(dpdx(above), -most, most);
    let down = clamp(dpdy(above), -most, most);
    // The scene is jittered, and these are not.
    let jitter = 0.5 * frame.jitter * size;
    let pixels = (above + across * jitter.x - down * jitter.y) / max(sqrt(across * across + down * down), vec2(1e-7));
    let is_wall = smoothstep(0.3, 0.5, length(vec2(across.x, down.x)) / pixel_m);
    let weight = max(size.y / 900.0, 0.85);

    // On a wall the line is unbroken, and what the tide will cover is washed with blue.
    let dash = saturate(0.5 + (0.31 - abs(fract(point.x * DASHES_PER_M) - 0.5)) / (pixel_m * DASHES_PER_M));
    var water = inked(pixels.x, 1.6 * weight, WATER_INK) * max(dash, is_wall);
    water += vec4(WATER_INK, 1.0) * (1.0 - water.a) * 0.25 * f32(above.x < 0.0) * saturate(1.0 + above.x / mix(0.025, 0.25, is_wall));
    // The wash is on the side that scores.
    var reach = inked(pixels.y, 1.5 * weight, REACH_INK);
    reach += vec4(REACH_INK, 1.0) * (1.0 - reach.a) * 0.2 * f32(above.y < 0.0) * saturate(1.0 + above.y / 0.7) * (1.0 - is_wall);

    let is_ground = 1.0 - smoothstep(0.04, 0.08, (point.y - ground_height_m(point.xz)) * ground_normal(point.xz).y);
    let strength = 0.96 * is_ground * smoothstep(0.0, 3.0, sand_inset_m(point.xz));
    return mix(reach, vec4(water.rgb / max(water.a, 1e-4), 1.0), water.a) * strength * vec4(vec3(mix(1.0, 0.5, frame.night)), 1.0);
}
