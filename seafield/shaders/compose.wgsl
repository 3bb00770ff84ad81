// Shades the tiles of one kind.

// `SeaSorting`, once it is complete.
struct SeaSorted {
    dispatches: array<vec4u, SEA_KINDS>,
    draw: vec4u,
    standing: array<u32, SEA_ZONES * SEA_ZONES>,
    tiles: array<u32>,
}

@group(2) @binding(5) var sea_shaded_colour: texture_storage_2d<rgba16float, write>;
@group(2) @binding(6) var sea_shaded_depth: texture_storage_2d<r32float, write>;
@group(2) @binding(8) var<storage> sea_sorted: SeaSorted;

// An invocation's pixel, which is off the screen if it has none.
fn sea_sorted_pixel(group: vec2u, local: vec2u) -> vec2f {
    let place = group.y * SEA_TILES_PER_ROW + group.x;
    let count = sea_sorted.dispatches[SEA_KIND].w;
    let tile = select(0xffffffu, sea_sorted.tiles[(SEA_KINDS + 1u) * min(place, count - 1u) + SEA_KIND], place < count);
    return vec2f(vec2u(tile & 0xfffu, tile >> 12u) * SEA_TILE_PIXELS + local) + 0.5;
}

@compute @workgroup_size(SEA_TILE_PIXELS, SEA_TILE_PIXELS)
fn sea_shade_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    sea_load();
    let pixel = sea_sorted_pixel(group.xy, local.xy);
    if any(pixel > sea_frame.pixels) {
        return;
    }
    var colour = textureLoad(sea_scene_colour, vec2u(pixel), 0);
    var depth = textureLoad(sea_scene_depth, vec2u(pixel), 0).x;
    let ray = sea_ray(pixel);
    let hit = sea_hit(pixel, ray, sea_range(depth));
    let water = sea_water(pixel, hit);
    if water.gloss > SEA_LEAST_GLOSS {
        let shaded = sea_shade(water, hit, pixel, ray, colour.rgb);
        colour = vec4f(mix(colour.rgb, shaded.rgb, smoothstep(SEA_LEAST_GLOSS, 0.2, water.gloss)), select(colour.a, shaded.a, water.cover > 0.5));
        if hit.sunk_m > 0.0 && water.cover > 0.5 {
            depth = sea_frame.depth_terms.y / hit.range - sea_frame.depth_terms.x;
        }
    }
    textureStore(sea_shaded_colour, vec2u(pixel), colour);
    textureStore(sea_shaded_depth, vec2u(pixel), vec4f(depth));
}
