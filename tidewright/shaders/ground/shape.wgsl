// Follows the simulated ground: copies the heights that changed, then rebakes their slopes.

// Height and grass cover.
@group(0) @binding(3) var untouched: texture_2d<f32>;
@group(0) @binding(4) var heights: texture_storage_2d<r32float, read_write>;
@group(0) @binding(5) var field_heights: texture_2d<f32>;
@group(0) @binding(6) var field_skin: texture_2d<f32>;
@group(0) @binding(7) var shape_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(8) var damp_out: texture_storage_2d<rgba16float, write>;

// A smaller change cannot be seen, even in the gloss of wet sand.
const VISIBLE_M = 0.0002;
// A smaller change in one frame, such as the surf makes everywhere, need not move a shadow at once.
const SUDDEN_M = 0.004;
const RELIGHT_TURNS = 32u;
const LIGHT_CREEPS = 1u;
const LIGHT_JUMPED = 2u;

fn field_height_m(uv: vec2f) -> f32 {
    let size = vec2i(textureDimensions(field_heights));
    let at = clamp(uv * vec2f(size) - 0.5, vec2(0.0), vec2f(size - 1));
    if size.x == i32(2.0 * chart.centre_half_texels) {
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
    let texel = vec2i(id.xy) + i32(0.5 * chart.texels - chart.centre_half_texels);
    let uv = (vec2f(id.xy) + 0.5) / (2.0 * chart.centre_half_texels);
    var height = field_height_m(uv);
    // Changes fade out toward the scenery, so the square never shows a step.
    let inset = chart_inset_m((2.0 * uv - 1.0) * chart_centre_half_m());
    if inset < 1.5 {
        height = mix(textureLoad(untouched, texel, 0).x, height, smoothstep(0.0, 1.5, inset));
    }
    let change_m = abs(height - textureLoad(heights, texel).x);
    if change_m > VISIBLE_M {
        textureStore(heights, texel, vec4(height));
        let light = select(LIGHT_OWED, STALE_LIGHT, change_m > SUDDEN_M);
        atomicOr(&tiles[tile_index(texel / TILE_TEXELS)].moved, STALE_SHAPE | light);
    }
}

// A moved tile changes its neighbours' slopes, the occlusion round it and the shadows behind it.
@compute @workgroup_size(8, 8)
fn mark_stale(@builtin(global_invocation_id) id: vec3u) {
    let tile = vec2i(id.xy);
    if any(tile >= vec2(tiles_across())) {
        return;
    }
    let index = tile_index(tile);
    var stale = (atomicLoad(&tiles[index].stale) & LIGHT_OWED) | (u32(frame.light_motion == LIGHT_CREEPS) * LIGHT_OWED);
    for (var n = 0; n < 9; n++) {
        stale |= atomicLoad(&tiles[tile_index(tile + vec2(n % 3, n / 3) - 1)].moved);
    }
    let centre = world_from_chart((vec2f(tile) + 0.5) * f32(TILE_TEXELS));
    if chart_inset_m(centre) > -4.0 {
        let tile_m = f32(TILE_TEXELS) * chart.texel_m;
        let shadow_m = min(2.5 * length(frame.light_direction.xz) / max(frame.light_direction.y, 0.01), 10.0);
        let sunward = normalize(frame.light_direction.xz + 1e-6);
        // The bound depends on the thread: Mesa 22.3 recompiles for each value of a uniform one.
        for (var along = centre + sunward * tile_m; distance(along, centre) < shadow_m + tile_m; along += sunward * tile_m) {
            for (var side = -1.0; side <= 1.0; side += 1.0) {
                let caster = along + vec2(-sunward.y, sunward.x) * side * 0.7 * tile_m;
                stale |= atomicLoad(&tiles[tile_at(caster)].moved) & ~STALE_SHAPE;
            }
        }
    }
    let has_turn = (id.x + 7u * id.y) % RELIGHT_TURNS == frame.relight_turn % RELIGHT_TURNS;
    if ((stale & STALE_LIGHT) != 0u) | (has_turn & ((stale & LIGHT_OWED) != 0u)) | (frame.light_motion == LIGHT_JUMPED) {
        stale = (stale | STALE_LIGHT) & ~LIGHT_OWED;
    }
    atomicStore(&tiles[index].stale, stale);
    if (stale & STALE_SHAPE) != 0u {
        atomicStore(&tiles[index].bend, 0);
        atomicStore(&tiles[index].top, -2000000000);
        atomicStore(&tiles[index].bottom, 2000000000);
    }
}

fn height_row(texel: vec2i) -> vec3f {
    let last = vec2(i32(chart.texels) - 1);
    return vec3(
        textureLoad(heights, clamp(texel - vec2(1, 0), vec2(0), last)).x,
        textureLoad(heights, clamp(texel, vec2(0), last)).x,
        textureLoad(heights, clamp(texel + vec2(1, 0), vec2(0), last)).x,
    );
}

// One workgroup to a tile, and four texels to a thread.
@compute @workgroup_size(8, 8)
fn bake_shape(@builtin(workgroup_id) tile: vec3u, @builtin(global_invocation_id) id: vec3u) {
    let index = tile_index(vec2i(tile.xy));
    if (atomicLoad(&tiles[index].stale) & STALE_SHAPE) == 0u {
        return;
    }
    var most = vec3(0.0, -1e3, -1e3);
    for (var n = 0; n < 4; n++) {
        let texel = 2 * vec2i(id.xy) + vec2(n & 1, n >> 1u);
        let near = height_row(texel - vec2(0, 1));
        let here = height_row(texel);
        let far = height_row(texel + vec2(0, 1));
        // Scharr's weights (2000) turn evenly with the slope, so round walls shade round.
        let weights = vec3(3.0, 10.0, 3.0) / 32.0;
        let across = vec3(near.z - near.x, here.z - here.x, far.z - far.x);
        let slope = vec2(dot(weights, across), dot(weights, far - near))
            / chart_spacing_m(world_from_chart(vec2f(texel) + 0.5));
        let before = textureLoad(untouched, texel, 0).xy;
        let worked = smoothstep(0.004, 0.05, abs(here.y - before.x));
        textureStore(shape_out, texel, vec4(slope, here.y, worked - before.y));

        let second = vec3(here.x + here.z - 2.0 * here.y, near.y + far.y - 2.0 * here.y, 0.5 * (across.z - across.x));
        let bend = length(second) * inverseSqrt(1.0 + dot(slope, slope));
        most = max(most, vec3(bend, here.y, -here.y));
    }
    atomicMax(&tiles[index].bend, i32(most.x * FIXED));
    atomicMax(&tiles[index].top, i32(most.y * FIXED));
    atomicMin(&tiles[index].bottom, i32(-most.z * FIXED));
    atomicStore(&tiles[index].moved, 0u);
}

// How damp the simulated shore is at each height, so that the scenery's wet line continues it.
@compute @workgroup_size(64)
fn measure_damp(@builtin(global_invocation_id) id: vec3u) {
    let wanted_m = DAMP_LOW_M + DAMP_SPAN_M * (f32(id.x) + 0.5) / f32(textureDimensions(damp_out).x);
    let size = vec2f(textureDimensions(field_skin));
    var sum = vec2(0.0);
    for (var column = 0; column < 12; column++) {
        let from_edge = 0.02 + 0.05 * f32(column / 2);
        var uv = vec2(select(from_edge, 1.0 - from_edge, (column & 1) == 1), 0.5);
        for (var stride = 0.25; stride > 0.0005; stride *= 0.5) {
            let texel = vec2i(0.5 * chart.texels + (2.0 * uv - 1.0) * chart.centre_half_texels);
            uv.y += select(-stride, stride, textureLoad(untouched, texel, 0).x > wanted_m);
        }
        let miss_m = textureLoad(field_heights, vec2i(uv * size), 0).x - wanted_m;
        sum += vec2(textureLoad(field_skin, vec2i(uv * size), 0).x, 1.0) / (0.002 + miss_m * miss_m);
    }
    textureStore(damp_out, vec2(id.x, 0u), vec4(sum.x / sum.y));
}
