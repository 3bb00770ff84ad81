// One cell, as the kernels that change it in place see it.

struct Cell {
    ground: i32,
    water: i32,
    bed: i32,
    core: i32,
    skin: i32,
}

fn load_cell(index: u32) -> Cell {
    let column = columns[index];
    let layers = strata[index];
    // A step never writes the strata, so the core may still reach above ground that has gone.
    return Cell(column.x, column.y, layers.x, min(layers.y, column.x), skins[index].x);
}

fn store_cell(index: u32, cell: Cell) {
    columns[index] = vec2(cell.ground, cell.water);
    strata[index] = vec2(cell.bed, cell.core);
    skins[index].x = cell.skin;
}

// Makes the loose cover part of the core, which it dilutes or, if `packing` is higher, firms.
fn merge_cover(cell: ptr<function, Cell>, packing: i32) {
    let cover = (*cell).ground - (*cell).core;
    if cover == 0 { return; }
    let share = new_share(cover, (*cell).core - (*cell).bed);
    (*cell).skin = with_packing((*cell).skin, blend(packing_of((*cell).skin), packing, share));
    (*cell).core = (*cell).ground;
}

// How well sand of this moisture takes packing, in 2^-15: not when dry, and not when saturated.
fn grip(moisture: i32) -> i32 {
    return clamp(min(moisture - DAMP_FROM, SAND_FULL - moisture) * 8, 0, 32768);
}

fn lay_sand(cell: ptr<function, Cell>, amount: i32, moisture: i32, packing: i32) {
    if amount == 0 { return; }
    let share = new_share(amount, (*cell).ground - (*cell).bed);
    (*cell).skin = with_moisture((*cell).skin, blend(moisture_of((*cell).skin), moisture, share));
    (*cell).ground += amount;
    if packing > 0 { merge_cover(cell, packing); }
}
