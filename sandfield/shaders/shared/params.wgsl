// What every kernel is told. Heights are in quanta of 2^-20 m. A "drop" is a slope, given as the
// height lost over one cell. A "Courant" speed is in 2^-20 cells a step.

const SAND_TILE: i32 = 15;
const SAND_CEILING: i32 = 128 << 20u;

const SAND_WALL: i32 = 0;
const SAND_SEA: i32 = 2;

struct SandParams {
    size: vec2<i32>,
    tiles: vec2<i32>,
    // By side: low x, high x, low z, high z.
    edge_kinds: vec4<i32>,
    edge_levels: vec4<i32>,
    edge_samples: vec4<i32>,
    // Where each side's sea lies along its axis, in cells: far off if it has none.
    seas: vec4<i32>,
    cell: i32,
    // Where a face's two depths add up to less than this, this tick takes one unit off its speed.
    braked_depth: i32,
    // Stamped on the tiles that change.
    epoch: u32,
    awake_since: u32,
    wake_all: u32,
    // How many tiles each workgroup of a step looks after.
    tile_run: u32,
    // Which colour of the chequerboard the weather visits.
    weather_colour: i32,
    spill_account: u32,
    account_count: u32,
    edit_tile_first: u32,
    edit_tile_count: u32,
    transfer_first: u32,
    transfer_end: u32,
}

// Whether `stamp` was made at or after `epoch`, however often the count has wrapped.
fn sand_since(stamp: u32, epoch: u32) -> bool {
    return i32(stamp - epoch) >= 0;
}

fn sand_contains(cell: vec2<i32>) -> bool {
    return all(vec2<u32>(cell) < vec2<u32>(sand.size));
}

// Where a cell is stored. A cell off the grid gives the nearest one on it.
fn sand_index(cell: vec2<i32>) -> u32 {
    let nearest = clamp(cell, vec2(0), sand.size - 1);
    return u32(nearest.y * sand.size.x + nearest.x);
}

// A tile's name holds its column in the low 16 bits and its row in the high 16.
fn sand_tile_name(tile: vec2<i32>) -> u32 {
    return u32(tile.x | (tile.y << 16u));
}

fn sand_named_tile(name: u32) -> vec2<i32> {
    return vec2<i32>(vec2(name & 0xffffu, name >> 16u));
}

fn sand_tile_index(tile: vec2<i32>) -> u32 {
    return u32(tile.y * sand.tiles.x + tile.x);
}
