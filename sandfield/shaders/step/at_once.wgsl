// A tile's step for a GPU: 16 x 16 invocations, one for each cell.
//
// NVIDIA's compiler fits it in 80 registers, which leaves room for three workgroups on a core. Small
// changes can tip it past that and cost an eighth, so time them.

const INVOCATIONS: u32 = 256u;

var<workgroup> crossing_x: array<vec2<i32>, INVOCATIONS>;
var<workgroup> crossing_z: array<vec2<i32>, INVOCATIONS>;

fn row_of_tiles(group: u32) -> u32 {
    return group;
}

fn step_tile(tile: vec2<i32>, slot: u32) {
    let cell = tile * SAND_TILE + vec2<i32>(vec2(slot & 15u, slot >> 4u)) - 1;
    let last = row_before(cell);
    let row = row_after(last, cell);
    let next = row_after(row, cell + vec2(0, 1));
    let flows = cross_water(cell, last.own, row, next);
    // Read only now, since the water needs every register.
    let soil = soil_at(cell, row.own);
    let east_soil = soil_at(cell + vec2(1, 0), row.east);
    let north_soil = soil_at(cell + vec2(0, 1), next.own);
    let out = cross_sand(cell, row, next.own, soil, east_soil, north_soil, flows);
    crossing_x[slot] = out.x;
    crossing_z[slot] = out.z;
    workgroupBarrier();
    let from_x = crossing_x[(slot - 1u) & 255u];
    let from_z = crossing_z[(slot - 16u) & 255u];
    if !ONE_TILE { workgroupBarrier(); }
    if ((slot & 15u) != 0u) & (slot >= 16u) & all(cell < sand.size) {
        report(tile, update_cell(cell, row.own, soil, out, from_x, from_z));
    }
}
