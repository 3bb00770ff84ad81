// What the baking passes know about each tile of the chart.

struct Tile {
    // What the changes to its heights call for, then what it is due from all causes.
    moved: atomic<u32>,
    stale: atomic<u32>,
    // The sharpest bend, in metres per texel squared, and the range of heights, all times FIXED.
    bend: atomic<i32>,
    top: atomic<i32>,
    bottom: atomic<i32>,
}

const STALE_SHAPE = 1u;
const STALE_LIGHT = 2u;
// The light is a little out, and can wait for the tile's turn.
const LIGHT_OWED = 4u;
const FIXED = 1e6;

@group(0) @binding(0) var<uniform> sand_view: SandView;
@group(0) @binding(1) var<storage, read_write> tiles: array<Tile>;

// The tiles that are to be baked in this frame: first for their shape, then for their light.
struct Listing {
    // The size of each bake's dispatch, padded to four.
    dispatches: array<array<atomic<u32>, 4>, 2>,
    // The two lists by turns, each tile as its column and row in 16 bits.
    tiles: array<u32>,
}

struct Listed {
    dispatches: array<vec4u, 2>,
    tiles: array<u32>,
}

// A kernel either writes the lists, or is dispatched from them.
@group(0) @binding(2) var<storage, read_write> listing: Listing;
@group(0) @binding(2) var<storage> listed: Listed;

// `stale` is STALE_SHAPE or STALE_LIGHT.
fn list_tile(stale: u32, tile: vec2u) {
    let place = atomicAdd(&listing.dispatches[stale - 1u][0], 1u);
    listing.tiles[2u * place + stale - 1u] = tile.x | (tile.y << 16u);
    atomicStore(&listing.dispatches[stale - 1u][1], 1u);
    atomicStore(&listing.dispatches[stale - 1u][2], 1u);
}

fn listed_tile(stale: u32, place: u32) -> vec2u {
    let tile = listed.tiles[2u * place + stale - 1u];
    return vec2(tile & 0xffffu, tile >> 16u);
}

fn tiles_across() -> vec2i {
    return vec2i(sand_view.texels) / SAND_TILE_TEXELS;
}

fn tile_index(tile: vec2i) -> i32 {
    let inside = clamp(tile, vec2(0), tiles_across() - 1);
    return inside.y * tiles_across().x + inside.x;
}

fn tile_at(point: vec2f) -> i32 {
    return tile_index(vec2i(sand_chart_from_world(point)) / SAND_TILE_TEXELS);
}

fn tile_top_m(index: i32) -> f32 {
    return f32(atomicLoad(&tiles[index].top)) / FIXED;
}
