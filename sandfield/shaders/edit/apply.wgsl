// Applies a tick's edits in two passes. `take` does all that needs no sand, and sums what each
// account is asked for. Once the accounts are settled, `give` lays each cell's share of it.

fn wanted_off(edit: Edit, weight: i32, ground: i32) -> i32 {
    let most = sand_part(edit.amount, weight);
    switch edit.kind {
        case DIG: { return most; }
        case LEVEL, CARVE: { return clamp(ground - edit.height, 0, most); }
        case IMPRINT: { return max(ground - (edit.height - most), 0); }
        default: { return 0; }
    }
}

fn wanted_on(edit: Edit, weight: i32, ground: i32) -> i32 {
    let most = sand_part(edit.amount, weight);
    var wanted = 0;
    switch edit.kind {
        case ADD: { wanted = most; }
        case LEVEL, RAISE: { wanted = min(edit.height - ground, most); }
        case STAMP: { wanted = select(0, edit.height + most - ground, weight > 0); }
        default: {}
    }
    return max(min(wanted, SAND_CEILING - ground), 0);
}

fn take_from(cell: ptr<function, Cell>, edit: Edit, weight: i32) {
    let moisture = moisture_of((*cell).skin);
    let taken = min(wanted_off(edit, weight, (*cell).ground), (*cell).ground - (*cell).bed);
    if taken > 0 {
        sand_credit(edit.account, vec2(u32(taken), 0u), moisture);
        (*cell).ground -= taken;
        (*cell).core = min((*cell).core, (*cell).ground);
    }
    let strength = sand_part(edit.amount, weight);
    switch edit.kind {
        case DIG: {
            // A shovel breaks up what it leaves; a blade does not.
            (*cell).skin = with_packing((*cell).skin, packing_of((*cell).skin) - (taken >> 3u));
        }
        case PACK: {
            let share = (strength * grip(moisture)) >> 15u;
            if share > 0 && (*cell).ground > (*cell).bed {
                merge_cover(cell, 0);
                (*cell).skin = with_packing((*cell).skin, blend(packing_of((*cell).skin), SAND_FULL, share));
            }
        }
        case WET: {
            (*cell).skin = with_moisture((*cell).skin, moisture + strength);
        }
        case WATER: {
            let change = sand_within(strength, select((*cell).water, max(WATER_LIMIT - (*cell).water, 0), strength > 0));
            sand_count(select(SAND_DRAINED, SAND_POURED, change > 0), vec2(u32(abs(change)), 0u));
            (*cell).water += change;
        }
        default: {}
    }
}

// The cell and the range of `words` that an invocation works on.
struct Work {
    tile: vec2<i32>,
    at: vec2<i32>,
    first: u32,
    end: u32,
}

fn find_work(group: vec3<u32>, local: vec3<u32>) -> Work {
    let entry = list_position(group);
    if entry >= sand.edit_tile_count { return Work(vec2(0), vec2(-1), 0u, 0u); }
    let first = sand.edit_tile_first + 3u * entry;
    let tile = sand_named_tile(words[first]);
    return Work(tile, cell_in_tile(tile, local.xy), words[first + 1u], words[first + 2u]);
}

@compute @workgroup_size(16, 16)
fn take(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>) {
    let work = find_work(group, local);
    if !sand_contains(work.at) { return; }
    let index = sand_index(work.at);
    var cell = load_cell(index);
    var touched = false;
    for (var word = work.first; word < work.end; word++) {
        let edit = edits[words[word]];
        let weight = edit_weight(edit, work.at);
        if weight > 0 {
            take_from(&cell, edit, weight);
            touched = true;
        }
    }
    if !touched { return; }
    store_cell(index, cell);
    sand_stir(work.tile);

    var ground = cell.ground;
    for (var word = work.first; word < work.end; word++) {
        let edit = edits[words[word]];
        if edit.kind != ADD && edit.kind != RAISE && edit.kind != LEVEL && edit.kind != STAMP { continue; }
        let wanted = wanted_on(edit, edit_weight(edit, work.at), ground);
        if wanted > 0 { sand_count(sand_account_total(edit.account, SAND_DEMAND), vec2(u32(wanted), 0u)); }
        ground += wanted;
    }
}

@compute @workgroup_size(16, 16)
fn give(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>) {
    let work = find_work(group, local);
    if !sand_contains(work.at) { return; }
    let index = sand_index(work.at);
    var cell = load_cell(index);
    let before = cell.ground;
    // The ground as `take` reckoned it, with every demand met.
    var ground = cell.ground;
    for (var word = work.first; word < work.end; word++) {
        let edit = edits[words[word]];
        let wanted = wanted_on(edit, edit_weight(edit, work.at), ground);
        if wanted == 0 { continue; }
        ground += wanted;
        let given = sand_wide_bits(sand_wide_mul(u32(wanted), u32(sand_books.shares[edit.account])), 20u);
        if given < wanted {
            // The neediest cell wins; the index makes the choice the same on every GPU.
            atomicMax(&sand_books.crumb_cells[edit.account], (u32(firstLeadingBit(wanted - given) + 1) << 24u) | index);
        }
        sand_debit(edit.account, vec2(u32(given), 0u));
        let moisture = sand_account_moisture(edit.account);
        lay_sand(&cell, given, moisture, (edit.packing * grip(moisture)) >> 15u);
    }
    if cell.ground != before { store_cell(index, cell); }
}
