// Lays the sand that another crate's kernel has dropped in the inbox.

@group(1) @binding(0) var<storage, read_write> inbox: array<vec2<u32>>;

fn absorb_cell(index: u32) {
    let landed = inbox[index];
    if all(landed == vec2(0u)) { return; }
    inbox[index] = vec2(0u);
    if landed.x == 0u { return; }
    var cell = load_cell(index);
    let moisture = min(sand_wide_share(vec2(min(landed.y >> 1u, landed.x), 0u), vec2(landed.x, 0u)) >> 5u, SAND_FULL);
    let amount = min(landed.x, u32(max(SAND_CEILING - cell.ground, 0)));
    if amount < landed.x { sand_credit(sand.spill_account, vec2(landed.x - amount, 0u), moisture); }
    if (landed.y & 1u) != 0u && cell.water < STANDING_WATER {
        // Slurry sheds its spare water as it lands, and suction locks the grains.
        lay_sand(&cell, i32(amount), min(moisture, FLOODED_FROM), (rules.slurry_packing * grip(min(moisture, FLOODED_FROM))) >> 15u);
    } else {
        lay_sand(&cell, i32(amount), moisture, 0);
    }
    store_cell(index, cell);
}

@compute @workgroup_size(16, 16)
fn absorb(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>) {
    let count = atomicLoad(&sand_books.landed_count);
    for (var entry = group.x; entry < count; entry += groups.x) {
        let tile = sand_named_tile(sand_books.tiles[entry].landed_entry);
        let at = cell_in_tile(tile, local.xy);
        if sand_contains(at) { absorb_cell(sand_index(at)); }
        if all(local.xy == vec2(0u)) {
            atomicStore(&sand_books.tiles[sand_tile_index(tile)].landed, 0u);
            sand_stir(tile);
        }
    }
}
