// Sorts the screen's tiles into wet and dry, then shades the one kind and copies the other. A branch
// would do on a GPU, but Mesa 22.3's software driver runs both sides of every branch.

const SEA_TILE_PIXELS = 8u;
// Tiles are dispatched in rows of this many, as one dimension could not hold them all.
const SEA_TILES_PER_ROW = 64u;

// For the wet tiles and then the dry: the size of their dispatch, and their count.
struct SeaSorting {
    dispatches: array<array<atomic<u32>, 4>, 2>,
    // Wet and dry tiles by turns, each as its column and row in 16 bits.
    tiles: array<u32>,
}

struct SeaSorted {
    dispatches: array<vec4u, 2>,
    tiles: array<u32>,
}

@group(2) @binding(5) var sea_shaded_colour: texture_storage_2d<rgba16float, write>;
@group(2) @binding(6) var sea_shaded_depth: texture_storage_2d<r32float, write>;
@group(2) @binding(7) var<storage, read_write> sea_sorting: SeaSorting;
@group(2) @binding(8) var<storage> sea_sorted: SeaSorted;

// A tile is probed at its corners, which catch any shoreline that crosses it, and once in each
// remaining row and column, which catches a slit one pixel wide. Only a speck can be missed.
@compute @workgroup_size(8, 8)
fn sea_sort(@builtin(global_invocation_id) id: vec3u) {
    sea_load();
    let corner = vec2f(id.xy * SEA_TILE_PIXELS) + 0.5;
    if any(corner > sea_frame.pixels) {
        return;
    }
    var gloss = 0.0;
    for (var probe = 0u; probe < 10u && gloss <= SEA_LEAST_GLOSS; probe++) {
        let within = select(vec2u(probe, 3u * probe % 7u), 7u * vec2u(probe & 1u, probe / 8u % 2u), probe == 0u || probe > 6u);
        let pixel = min(corner + vec2f(within), sea_frame.pixels - 0.5);
        gloss = sea_water(pixel, sea_hit(pixel, sea_ray(pixel), sea_scene_range(pixel))).gloss;
    }
    let kind = u32(gloss <= SEA_LEAST_GLOSS);
    let place = atomicAdd(&sea_sorting.dispatches[kind][3], 1u);
    atomicMax(&sea_sorting.dispatches[kind][1], place / SEA_TILES_PER_ROW + 1u);
    sea_sorting.tiles[2u * place + kind] = id.x | (id.y << 16u);
}

// An invocation's pixel, which is off the screen if it has none.
fn sea_sorted_pixel(kind: u32, group: vec2u, local: vec2u) -> vec2f {
    let place = group.y * SEA_TILES_PER_ROW + group.x;
    let count = sea_sorted.dispatches[kind].w;
    let tile = select(0xffffffffu, sea_sorted.tiles[2u * min(place, count - 1u) + kind], place < count);
    return vec2f(vec2u(tile & 0xffffu, tile >> 16u) * SEA_TILE_PIXELS + local) + 0.5;
}

@compute @workgroup_size(SEA_TILE_PIXELS, SEA_TILE_PIXELS)
fn sea_shade_wet(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    sea_load();
    let pixel = sea_sorted_pixel(0u, group.xy, local.xy);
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

@compute @workgroup_size(SEA_TILE_PIXELS, SEA_TILE_PIXELS)
fn sea_copy_dry(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    sea_load();
    let pixel = sea_sorted_pixel(1u, group.xy, local.xy);
    if all(pixel < sea_frame.pixels) {
        textureStore(sea_shaded_colour, vec2u(pixel), textureLoad(sea_scene_colour, vec2u(pixel), 0));
        textureStore(sea_shaded_depth, vec2u(pixel), textureLoad(sea_scene_depth, vec2u(pixel), 0));
    }
}
