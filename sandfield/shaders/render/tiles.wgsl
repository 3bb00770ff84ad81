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
