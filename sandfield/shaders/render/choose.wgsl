// Gives each tile in view as many triangles as its bends need on screen, and lists it to be drawn.

struct Draw {
    index_count: u32,
    instance_count: atomic<u32>,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

// A tile of level n has 2^n squares along a side.
const LEVELS = 7;
const ERROR_PIXELS = 0.5;
const VEILED_ERROR_PIXELS = 6.0;
// Smaller triangles add nothing to an outline.
const SMALLEST_PIXELS = 2.0;

@group(0) @binding(3) var<storage, read_write> draws: array<Draw, LEVELS>;
// For each level, the tiles as (x and z, own level and the four neighbours').
@group(0) @binding(4) var<storage, read_write> chosen: array<vec2u>;

struct Bounds {
    low: vec3f,
    high: vec3f,
}

fn bounds(tile: vec2i) -> Bounds {
    let index = tile_index(tile);
    let low = sand_world_from_chart(vec2f(tile * SAND_TILE_TEXELS));
    let high = sand_world_from_chart(vec2f((tile + 1) * SAND_TILE_TEXELS));
    let bottom = f32(atomicLoad(&tiles[index].bottom)) / FIXED;
    return Bounds(vec3(low.x, bottom, low.y), vec3(high.x, tile_top_m(index), high.y));
}

fn level(tile: vec2i) -> u32 {
    let box = bounds(tile);
    let pixel_m = sand_view.pixel_m * max(distance(sand_view.eye, clamp(sand_view.eye, box.low, box.high)), 6.0 * sand_view.texel_m.x);
    let bend = f32(atomicLoad(&tiles[tile_index(tile)].bend)) / FIXED;
    // A chord across s texels misses the curve by bend * s^2 / 8.
    let error_pixels = select(ERROR_PIXELS, VEILED_ERROR_PIXELS, box.high.y < sand_view.veiled_m);
    let wanted = f32(SAND_TILE_TEXELS) * sqrt(bend / (8.0 * error_pixels * pixel_m));
    let size = box.high - box.low;
    let affordable = max(size.x, size.z) / (SMALLEST_PIXELS * pixel_m);
    return u32(clamp(min(ceil(log2(wanted + 1e-3)), floor(log2(affordable))), 0.0, f32(LEVELS - 1)));
}

fn is_in_view(box: Bounds) -> bool {
    let rows = transpose(sand_view.clip_from_world);
    var planes = array(rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]);
    var inside = box.high.y > sand_view.lowest_m;
    for (var n = 0; n < 4; n++) {
        // The margin covers a wall that begins in the next tile.
        let margin = vec3(0.0, 32.0 * sand_view.texel_m.x, 0.0);
        let corner = select(box.low - margin, box.high + margin, planes[n].xyz > vec3(0.0));
        inside = inside && dot(planes[n], vec4(corner, 1.0)) >= 0.0;
    }
    return inside;
}

@compute @workgroup_size(LEVELS)
fn clear_draws(@builtin(local_invocation_index) index: u32) {
    atomicStore(&draws[index].instance_count, 0u);
}

@compute @workgroup_size(8, 8)
fn choose_tiles(@builtin(global_invocation_id) id: vec3u) {
    let tile = vec2i(id.xy);
    if any(tile >= tiles_across()) || !is_in_view(bounds(tile)) {
        return;
    }
    let own = level(tile);
    let levels = own | (level(tile - vec2(1, 0)) << 4u) | (level(tile + vec2(1, 0)) << 8u)
        | (level(tile - vec2(0, 1)) << 12u) | (level(tile + vec2(0, 1)) << 16u);
    let slot = own * u32(tiles_across().x * tiles_across().y) + atomicAdd(&draws[own].instance_count, 1u);
    chosen[slot] = vec2(id.x | (id.y << 16u), levels);
}
