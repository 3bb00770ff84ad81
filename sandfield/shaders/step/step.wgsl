// One step of sand and water, in one pass over the awake tiles.
//
// What crosses a cell's two high faces is worked out once and handed to its neighbours, so a transfer
// is one integer that one cell loses and another gains. The row and the column before a tile do only
// that, for the tile's low sides. How invocations share a tile is up to `at_once.wgsl` or `by_rows.wgsl`.

// A bit for each of the workgroup's tiles that is awake.
var<workgroup> awake_tiles: atomic<u32>;

// Whether each workgroup has only one tile, which spares a GPU the loop.
override ONE_TILE: bool = false;

fn disturbed(tile: vec2<i32>) -> bool {
    return sand_since(atomicLoad(&sand_books.tiles[sand_tile_index(clamp(tile, vec2(0), sand.tiles - 1))].stirred), sand.awake_since);
}

// Which of a tile and its two neighbours along x must be stepped for its sake, as three bits.
// A tile is stepped if it or a neighbour has been stirred in this tick or the last. Other workgroups
// may stir one while this looks, but a tile that wakes a step early only finds nothing to do.
fn woken_by(tile: vec2<i32>) -> u32 {
    let on_edge = tile.xxyy == vec4(0, sand.tiles.x - 1, 0, sand.tiles.y - 1);
    let is_driven = (sand.wake_all != 0u) | any(on_edge & (sand.edge_kinds == vec4(SAND_SEA)));
    let is_stirred = disturbed(tile - vec2(0, 1)) | disturbed(tile) | disturbed(tile + vec2(0, 1));
    return select(2u * u32(is_driven), 7u, is_stirred);
}

// Each workgroup looks after a run of up to 14 tiles in a row, so a sleeping tile costs one invocation.
@compute @workgroup_size(INVOCATIONS)
fn step(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) slot: u32) {
    let first = vec2<i32>(vec2(group.x * sand.tile_run, row_of_tiles(group.y)));
    if slot == 0u { atomicStore(&awake_tiles, 0u); }
    workgroupBarrier();
    if slot < sand.tile_run + 2u && first.y < sand.tiles.y {
        let run = min(sand.tile_run, u32(sand.tiles.x - first.x));
        atomicOr(&awake_tiles, extractBits(woken_by(first + vec2(i32(slot) - 1, 0)) << slot, 2u, run));
    }
    var awake = workgroupUniformLoad(&awake_tiles);
    if awake == 0u { return; }
    // Mesa 22.3 would run the body of a `for` once more, for nothing.
    loop {
        step_tile(first + vec2(select(i32(firstTrailingBit(awake)), 0, ONE_TILE), 0), slot);
        awake &= awake - 1u;
        continuing { break if ONE_TILE || awake == 0u; }
    }
}
