// Sorts the screen's tiles by the shading that their ground needs, so that each runs the shortest
// kernel that will do. A branch would serve on a GPU, but Mesa 22.3 runs both sides of every branch.

// Each kind can shade all that come before it. `shading.rs` lists their kernels in this order.
const DEEP = 0u;
const GENTLE = 1u;
const STEEP = 2u;
const LAMPLIT = 3u;
const ROCKY = 4u;
const TILE_KINDS = 5u;

const TILE_PIXELS = 8u;
// Tiles are dispatched in rows of this many, as one dimension could not hold them all.
const TILES_PER_ROW = 64u;
// The sea hides the detail of what lies this far under it.
const HIDDEN_M = 2.0;
// No dune is this high, and what is has turf on it.
const UPLAND_M = 8.0;

struct Sorting {
    // For each kind, the size of its dispatch and its count.
    dispatches: array<array<atomic<u32>, 4>, TILE_KINDS>,
    // The kinds by turns, each tile as its column and row in 16 bits.
    tiles: array<u32>,
}

struct Sorted {
    dispatches: array<vec4u, TILE_KINDS>,
    tiles: array<u32>,
}

@group(1) @binding(0) var ground_depth: texture_2d<f32>;
// The sorting has the first of these at binding 1, and the shading has the second.
@group(1) @binding(1) var<storage, read_write> sorting: Sorting;
@group(1) @binding(1) var<storage> sorted: Sorted;

fn depth_at(pixel: vec2u) -> f32 {
    return textureLoad(ground_depth, min(pixel, textureDimensions(ground_depth) - 1u), 0).x;
}

fn point_at(pixel: vec2u, depth: f32) -> vec3f {
    let device = (2.0 * (vec2f(pixel) + 0.5) / vec2f(textureDimensions(ground_depth)) - 1.0) * vec2(1.0, -1.0);
    let point = frame.world_from_clip * vec4(device, max(depth, 1e-7), 1.0);
    return point.xyz / point.w;
}

fn is_near_a_lantern(point: vec3f) -> bool {
    var is_near = false;
    for (var index = 0u; index < MOST_LAMPS && !is_near && stage.lamps[index].w * light_lateness() > 0.0; index++) {
        is_near = distance(stage.lamps[index].xyz, point) < LAMP_REACH_M;
    }
    return is_near;
}

fn kind_at(pixel: vec2u) -> u32 {
    let depth = depth_at(pixel);
    let point = point_at(pixel, depth);
    let shape = sand_shape(point.xz);
    let is_bare = sand_skin(point.xz).z < 0.1 && sand_inset_m(point.xz) > 0.0;
    let is_steep = length(shape.slope) > 0.7 * SAND_GENTLE_SLOPE;
    let is_rocky = is_bare || shape.cover > 0.0 || point.y > UPLAND_M || (is_steep && sand_inset_m(point.xz) < 0.0);
    let kind = select(select(select(GENTLE, STEEP, is_steep), LAMPLIT, is_near_a_lantern(point)), ROCKY, is_rocky);
    return select(kind, DEEP, depth == 0.0 || point.y < frame.sea_level_m - HIDDEN_M);
}

// A tile is probed at its corners and at its nearest ground. What slips between them is still
// shaded, only more plainly.
@compute @workgroup_size(8, 8)
fn sort_tiles(@builtin(global_invocation_id) id: vec3u) {
    let corner = id.xy * TILE_PIXELS;
    var nearest = corner;
    var nearest_depth = 0.0;
    for (var n = 0u; n < TILE_PIXELS * TILE_PIXELS; n++) {
        let pixel = corner + vec2(n % TILE_PIXELS, n / TILE_PIXELS);
        let depth = depth_at(pixel);
        nearest = select(nearest, pixel, depth > nearest_depth);
        nearest_depth = max(depth, nearest_depth);
    }
    if nearest_depth == 0.0 || any(corner >= textureDimensions(ground_depth)) {
        return;
    }
    var kind = DEEP;
    for (var n = 0u; n < 5u; n++) {
        kind = max(kind, kind_at(select(corner + (TILE_PIXELS - 1u) * vec2(n & 1u, n / 2u), nearest, n == 4u)));
    }
    let place = atomicAdd(&sorting.dispatches[kind][3], 1u);
    sorting.tiles[TILE_KINDS * place + kind] = id.x | (id.y << 16u);
    if place % TILES_PER_ROW == 0u {
        atomicStore(&sorting.dispatches[kind][0], TILES_PER_ROW);
        atomicMax(&sorting.dispatches[kind][1], place / TILES_PER_ROW + 1u);
        atomicStore(&sorting.dispatches[kind][2], 1u);
    }
}

// An invocation's pixel, which is off the screen if it has none.
fn sorted_pixel(kind: u32, group: vec2u, local: vec2u) -> vec2u {
    let place = group.y * TILES_PER_ROW + group.x;
    let count = sorted.dispatches[kind].w;
    let tile = select(0xffffffffu, sorted.tiles[TILE_KINDS * min(place, count - 1u) + kind], place < count);
    return vec2(tile & 0xffffu, tile >> 16u) * TILE_PIXELS + local;
}
