// Lists the tiles that something could move in during this tick.

fn disturbed(tile: vec2<i32>) -> bool {
    let on_edge = vec4(tile.x == 0, tile.x == sand.tiles.x - 1, tile.y == 0, tile.y == sand.tiles.y - 1);
    return any(on_edge & (sand.edge_kinds == vec4(SAND_SEA)))
        || sand_since(atomicLoad(&sand_books.tiles[sand_tile_index(tile)].stirred), sand.awake_since);
}

@compute @workgroup_size(16, 4)
fn schedule(@builtin(global_invocation_id) id: vec3<u32>) {
    let tile = vec2<i32>(id.xy);
    if any(tile >= sand.tiles) { return; }
    let low = max(tile - sand.wake_reach, vec2(0));
    let high = min(tile + sand.wake_reach, sand.tiles - 1);
    var awake = sand.wake_all != 0u || disturbed(tile);
    for (var z = low.y; z <= high.y && !awake; z++) {
        for (var x = low.x; x <= high.x; x++) {
            awake |= disturbed(vec2(x, z));
        }
    }
    if awake {
        sand_books.tiles[atomicAdd(&sand_books.awake_count, 1u)].awake_entry = sand_tile_name(tile);
    }
}
