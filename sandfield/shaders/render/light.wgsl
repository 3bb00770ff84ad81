// Bakes the sun's shadow and the sky's occlusion for the tiles that are stale.

@group(0) @binding(3) var shape: texture_2d<f32>;
@group(0) @binding(4) var clamped: sampler;
@group(0) @binding(5) var light_out: texture_storage_2d<rgba16float, write>;

// In radians. Three times the real sun's radius: softer shadows make the castle look small and near.
const PENUMBRA = 0.016;

fn height_m(uv: vec2f) -> f32 {
    return textureSampleLevel(shape, clamped, uv, 0.0).z;
}

// Shadows are sought this far above the ground in the field.
const TALLEST_M = 6.0;

// How far off the last thing stands that may shade the workgroup's tile, in centimetres.
var<workgroup> last_caster_cm: atomic<u32>;

// The way to the sun over the ground, the cosine of its height, and how fast its lowest ray climbs.
struct Sunward {
    way: vec2f,
    run: f32,
    rise: f32,
    spread: f32,
    lowest_rise: f32,
}

fn sunward() -> Sunward {
    let run = max(length(sand_view.to_sun.xz), 1e-3);
    let rise = max(sand_view.to_sun.y / run, 0.03);
    let spread = PENUMBRA * (1.0 + rise * rise);
    return Sunward((sand_view.to_sun.xz + 1e-6) / run, run, rise, spread, max(rise - spread, 0.6 * rise));
}

// Each thread looks at one tile on the way to the sun, so that rays over an open beach end soon.
fn seek_casters(tile: vec2u, thread: u32) {
    let sun = sunward();
    let centre = sand_world_from_chart((vec2f(tile) + 0.5) * f32(SAND_TILE_TEXELS));
    let sides = sand_spacing_m(centre);
    let stride_m = 0.7 * f32(SAND_TILE_TEXELS) * max(sides.x, sides.y);
    let along_m = stride_m * f32(thread / 4u);
    let aside_m = (f32(thread % 4u) / 1.5 - 1.0) * (1.5 * stride_m + along_m * PENUMBRA / sun.run);
    let top_m = tile_top_m(tile_at(centre + sun.way * along_m + vec2(-sun.way.y, sun.way.x) * aside_m));
    let lowest_m = f32(atomicLoad(&tiles[tile_index(vec2i(tile))].bottom)) / FIXED - 0.05 - max(sides.x, sides.y);
    let ray_m = lowest_m + (along_m - 2.0 * stride_m) * sun.lowest_rise;
    let is_cut_short = (thread == 255u) & (ray_m < lowest_m + TALLEST_M);
    let is_unbounded = is_cut_short | (sand_inset_m(centre) < 0.0);
    atomicMax(&last_caster_cm, select(u32(top_m > ray_m) * u32(100.0 * (along_m + 2.0 * stride_m)), 1u << 30u, is_unbounded));
}

// The height of the shadow's outer edge over `start`, and how far away its caster is.
fn cast_shadow(start: vec3f, way: vec2f, rise: f32, spacing_m: f32) -> vec2f {
    var edge = vec2(start.y - 0.05 - spacing_m, 0.0);
    var along = spacing_m;
    let highest_m = max(start.y + TALLEST_M, min(30.0 * spacing_m, 90.0));
    let last_m = 0.01 * f32(atomicLoad(&last_caster_cm));
    for (var n = 0; n < 72 && along < last_m && edge.x + along * rise < highest_m; n++) {
        let point = start.xz + way * along;
        let texel = sand_chart_from_world(point);
        let sides = sand_spacing_m(point);
        if tile_top_m(tile_index(vec2i(texel) / SAND_TILE_TEXELS)) - along * rise <= edge.x + 0.02 {
            // Nothing in this tile reaches the ray: go to where it leaves the tile.
            let within = fract(texel / f32(SAND_TILE_TEXELS));
            let exits = select(within, 1.0 - within, way > vec2(0.0)) * f32(SAND_TILE_TEXELS) * sides;
            let lengths = exits / max(abs(way), vec2(1e-4));
            along += min(lengths.x, lengths.y) + 0.3 * spacing_m;
            continue;
        }
        let reaches_m = height_m(texel / sand_view.texels) - along * rise;
        if reaches_m > edge.x {
            edge = vec2(reaches_m, along);
        }
        along += max(min(sides.x, sides.y), 0.03 * along);
    }
    return edge;
}

// How much of the sun a point on the ground sees, and the height of the shadow over it.
fn sunlight(point: vec3f, spacing_m: f32) -> vec2f {
    let sun = sunward();
    let sideways = vec2(-sun.way.y, sun.way.x);
    var sum = vec2(0.0);
    for (var side = -1.0; side <= 1.0; side += 1.0) {
        let start = point + vec3(sideways.x, 0.0, sideways.y) * side * 0.3 * spacing_m;
        let edge = cast_shadow(start, sun.way + sideways * side * PENUMBRA / sun.run, sun.lowest_rise, spacing_m);
        let width_m = 2.0 * sun.spread * edge.y + spacing_m * (0.25 + 0.9 * min(sun.rise, 2.0));
        sum += vec2(1.0 - smoothstep(0.0, width_m, edge.x - point.y - 0.004), edge.x);
    }
    return sum / 3.0;
}

// The share of the sky that the ground leaves open, from horizons in eight directions (Bavoil,
// Sainz and Dimitrov 2008), and the mean height of the ground round about.
fn openness(point: vec3f, normal: vec3f, spacing_m: f32) -> vec2f {
    var hidden = 0.0;
    var around_m = 0.0;
    for (var turn = 0.0; turn < 8.0; turn += 1.0) {
        var horizon = 0.0;
        var reach = 0.06 + spacing_m;
        for (var n = 0.0; n < 4.0; n += 1.0) {
            // Each ring is turned a little, so that a tower does not print eight copies of itself.
            let angle = 0.7854 * (turn + 0.25 * n);
            let offset = vec2(cos(angle), sin(angle)) * reach;
            let there_m = height_m(sand_chart_uv(point.xz + offset));
            let above = dot(normalize(vec3(offset.x, there_m - point.y, offset.y)), normal);
            horizon = max(horizon, above * (1.0 - 0.08 * n));
            hidden += 0.25 * horizon;
            around_m += there_m;
            reach = 2.0 * reach + 0.05;
        }
    }
    return vec2(saturate(1.0 - 1.35 * hidden / 8.0), around_m / 32.0);
}

@compute @workgroup_size(SAND_TILE_TEXELS, SAND_TILE_TEXELS)
fn bake_light(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let tile = listed_tile(STALE_LIGHT, group.x);
    seek_casters(tile, local.y * SAND_TILE_TEXELS + local.x);
    workgroupBarrier();
    let texel = tile * SAND_TILE_TEXELS + local.xy;
    let place = sand_world_from_chart(vec2f(texel) + 0.5);
    let here = textureLoad(shape, texel, 0);
    let point = vec3(place.x, here.z, place.y);
    let sides = sand_spacing_m(place);
    let spacing_m = max(sides.x, sides.y);
    let normal = normalize(vec3(-here.x, 1.0, -here.y));
    textureStore(light_out, texel, vec4(sunlight(point, spacing_m), openness(point, normal, spacing_m)));
}
