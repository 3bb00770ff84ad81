// Follows the simulated ground: copies the heights that changed, then rebakes their slopes.

// The height in 2^-13 m, then eight bits of cover.
@group(0) @binding(3) var untouched: texture_2d<i32>;
@group(0) @binding(4) var heights: texture_storage_2d<r32float, read_write>;
@group(0) @binding(5) var field_heights: texture_2d<f32>;
@group(0) @binding(6) var smoothed_out: texture_storage_2d<r32float, write>;
@group(0) @binding(7) var shape_out: texture_storage_2d<rgba16float, write>;

// A smaller change cannot be seen, even in the gloss of wet sand.
const VISIBLE_M = 0.0002;
// A smaller change in one frame, such as the surf makes everywhere, need not move a shadow at once.
const SUDDEN_M = 0.004;
// The share of the way from its edge to its middle over which the field fades in.
const FADE = 0.0625;
const RELIGHT_TURNS = 32u;
const LIGHT_CREEPS = 1u;
const LIGHT_JUMPED = 2u;

// Height in metres, and cover.
fn untouched_at(texel: vec2i) -> vec2f {
    let word = textureLoad(untouched, texel, 0).x;
    return vec2(f32(word >> 8u) / 8192.0, f32(word & 255) / 255.0);
}

fn field_height_m(uv: vec2f) -> f32 {
    let size = vec2i(textureDimensions(field_heights));
    let at = clamp(uv * vec2f(size) - 0.5, vec2(0.0), vec2f(size - 1));
    if all(size == vec2i(2.0 * sand_view.centre_half_texels)) {
        return textureLoad(field_heights, vec2i(at + 0.5), 0).x;
    }
    let low = min(vec2i(at), size - 2);
    let share = at - vec2f(low);
    let near = vec2(textureLoad(field_heights, low, 0).x, textureLoad(field_heights, low + vec2(1, 0), 0).x);
    let far = vec2(textureLoad(field_heights, low + vec2(0, 1), 0).x, textureLoad(field_heights, low + 1, 0).x);
    let between = mix(near, far, share.y);
    return mix(between.x, between.y, share.x);
}

@compute @workgroup_size(8, 8)
fn take_heights(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy) + vec2i(0.5 * sand_view.texels - sand_view.centre_half_texels);
    let uv = (vec2f(id.xy) + 0.5) / (2.0 * sand_view.centre_half_texels);
    var height = field_height_m(uv);
    // Changes fade out toward any surroundings, so the field never shows a step.
    let half_m = sand_field_half_m();
    let inset = sand_inset_m((2.0 * uv - 1.0) * half_m) / (FADE * min(half_m.x, half_m.y));
    if inset < 1.0 && texel.x != i32(id.x) {
        height = mix(untouched_at(texel).x, height, smoothstep(0.0, 1.0, inset));
    }
    let change_m = abs(height - textureLoad(heights, texel).x);
    if change_m > VISIBLE_M {
        textureStore(heights, texel, vec4(height));
        let light = select(LIGHT_OWED, STALE_LIGHT, change_m > SUDDEN_M);
        atomicOr(&tiles[tile_index(texel / SAND_TILE_TEXELS)].moved, STALE_SHAPE | light);
    }
}

// A moved tile changes its neighbours' slopes, the occlusion round it and the shadows behind it.
@compute @workgroup_size(8, 8)
fn mark_stale(@builtin(global_invocation_id) id: vec3u) {
    let tile = vec2i(id.xy);
    if any(tile >= tiles_across()) {
        return;
    }
    let index = tile_index(tile);
    var stale = (atomicLoad(&tiles[index].stale) & LIGHT_OWED) | (u32(sand_view.sun_motion == LIGHT_CREEPS) * LIGHT_OWED);
    for (var n = 0; n < 9; n++) {
        stale |= atomicLoad(&tiles[tile_index(tile + vec2(n % 3, n / 3) - 1)].moved);
    }
    let centre = sand_world_from_chart((vec2f(tile) + 0.5) * f32(SAND_TILE_TEXELS));
    if sand_inset_m(centre) > -4.0 {
        let tile_m = f32(SAND_TILE_TEXELS) * sand_view.texel_m.x;
        let shadow_m = min(2.5 * length(sand_view.to_sun.xz) / max(sand_view.to_sun.y, 0.01), 10.0);
        let sunward = normalize(sand_view.to_sun.xz + 1e-6);
        // The bound depends on the thread: Mesa 22.3 recompiles for each value of a uniform one.
        for (var along = centre + sunward * tile_m; distance(along, centre) < shadow_m + tile_m; along += sunward * tile_m) {
            for (var side = -1.0; side <= 1.0; side += 1.0) {
                let caster = along + vec2(-sunward.y, sunward.x) * side * 0.7 * tile_m;
                stale |= atomicLoad(&tiles[tile_at(caster)].moved) & ~STALE_SHAPE;
            }
        }
    }
    let has_turn = (id.x + 7u * id.y) % RELIGHT_TURNS == sand_view.relight_turn % RELIGHT_TURNS;
    if ((stale & STALE_LIGHT) != 0u) | (has_turn & ((stale & LIGHT_OWED) != 0u)) | (sand_view.sun_motion == LIGHT_JUMPED) {
        stale = (stale | STALE_LIGHT) & ~LIGHT_OWED;
    }
    atomicStore(&tiles[index].stale, stale);
    if (stale & STALE_LIGHT) != 0u {
        list_tile(STALE_LIGHT, id.xy);
    }
    if (stale & STALE_SHAPE) != 0u {
        list_tile(STALE_SHAPE, id.xy);
        atomicStore(&tiles[index].bend, 0);
        atomicStore(&tiles[index].top, -2000000000);
        atomicStore(&tiles[index].bottom, 2000000000);
    }
}

fn height_at(texel: vec2i) -> f32 {
    return textureLoad(heights, clamp(texel, vec2(0), vec2i(sand_view.texels) - 1)).x;
}

fn height_row(texel: vec2i) -> vec3f {
    return vec3(height_at(texel - vec2(1, 0)), height_at(texel), height_at(texel + vec2(1, 0)));
}

// A wall that runs askew to the grid is a staircase in plan. This is how far to move a texel toward
// the heights along its contour. A greater move than `limit_m` is a true corner, and is not made.
fn unstepping_m(texel: vec2i, here_m: f32, limit_m: f32) -> f32 {
    // The bounds depend on the thread, so that Mesa 22.3 can skip the loops.
    let reach = select(0, 3, limit_m > 0.0);
    // The way uphill is judged from further off than a stair is long.
    var uphill = vec2(1e-6);
    for (var n = 0; n < 16 * reach; n++) {
        let offset = vec2(n + n / 24) / vec2(1, 7) % vec2(7) - 3;
        uphill += vec2f(offset) * exp(-0.17 * f32(dot(offset, offset))) * (height_at(texel + offset) - here_m);
    }
    let is_along_x = abs(uphill.y) > abs(uphill.x);
    let ahead = select(vec2(0, 1), vec2(1, 0), is_along_x);
    let rises = select(uphill.yx, uphill, is_along_x);
    let swerve = -rises.x / rises.y;
    // These weights pass a parabola unchanged (Savitzky and Golay 1964), so a tower does not shrink.
    var miss_m = 0.0;
    let last = reach * 4 / 3;
    for (var steps = -last; steps <= last; steps++) {
        let aside = swerve * f32(steps);
        let low = texel + ahead * steps + ahead.yx * i32(floor(aside));
        miss_m += (mix(height_at(low), height_at(low + ahead.yx), fract(aside)) - here_m) * f32(59 - 5 * steps * steps) / 231.0;
    }
    return miss_m * saturate(2.0 - abs(miss_m) / (limit_m + 1e-9));
}

// One workgroup to a tile, and four texels to a thread.
@compute @workgroup_size(8, 8)
fn bake_shape(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let tile = vec2i(listed_tile(STALE_SHAPE, group.x));
    let index = tile_index(tile);
    var most = vec3(0.0, -1e3, -1e3);
    for (var n = 0; n < 4; n++) {
        let texel = SAND_TILE_TEXELS * tile + 2 * vec2i(local.xy) + vec2(n & 1, n >> 1u);
        let near = height_row(texel - vec2(0, 1));
        let here = height_row(texel);
        let far = height_row(texel + vec2(0, 1));
        // Scharr's weights (2000) turn evenly with the slope, so round walls shade round.
        let weights = vec3(3.0, 10.0, 3.0) / 32.0;
        let across = vec3(near.z - near.x, here.z - here.x, far.z - far.x);
        let rise_m = vec2(dot(weights, across), dot(weights, far - near));
        let slope = rise_m / sand_spacing_m(sand_world_from_chart(vec2f(texel) + 0.5));
        let steep = smoothstep(0.8, 1.6, length(slope));
        // Low walls keep more of their corners, since their stairs show less.
        let step_m = max(max(abs(here.x - here.y), abs(here.z - here.y)), max(abs(near.y - here.y), abs(far.y - here.y)));
        let limit_m = mix(0.25 * length(rise_m), 0.5 * step_m, smoothstep(5.0, 8.0, step_m / sand_view.texel_m.x));
        let lows = min(min(near, here), far);
        let highs = max(max(near, here), far);
        let smoothed_m = here.y + unstepping_m(texel, here.y, steep * limit_m);
        textureStore(smoothed_out, texel, vec4(clamp(smoothed_m, min(min(lows.x, lows.y), lows.z), max(max(highs.x, highs.y), highs.z))));
        let before = untouched_at(texel);
        let worked = smoothstep(0.004, 0.05, abs(here.y - before.x));
        textureStore(shape_out, texel, vec4(slope, here.y, worked - before.y));

        let second = vec3(here.x + here.z - 2.0 * here.y, near.y + far.y - 2.0 * here.y, 0.5 * (across.z - across.x));
        // `sand_form` sharpens the edges of steep ground.
        let bend = length(second) * (1.0 + 2.0 * steep) * inverseSqrt(1.0 + dot(slope, slope));
        most = max(most, vec3(bend, here.y, -here.y));
    }
    atomicMax(&tiles[index].bend, i32(most.x * FIXED));
    atomicMax(&tiles[index].top, i32(most.y * FIXED));
    atomicMin(&tiles[index].bottom, i32(-most.z * FIXED));
    atomicStore(&tiles[index].moved, 0u);
}
