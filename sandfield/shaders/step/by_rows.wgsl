// A tile's step for a software adapter, which pays for each word that it loads: an invocation for each
// of 16 columns, so what it has read for one row serves the next too. That slows a GPU.

const INVOCATIONS: u32 = 16u;

var<workgroup> crossing_x: array<vec2<i32>, INVOCATIONS>;

// Mesa gives each thread one stretch of the workgroups, and what is awake lies together, so the rows
// are dealt out. An odd number of them is dispatched, which makes this reach each one.
fn row_of_tiles(group: u32) -> u32 {
    return 8u * group % u32(sand.tiles.y | 1);
}

fn step_tile(tile: vec2<i32>, slot: u32) {
    let first = tile * SAND_TILE - 1;
    let x = first.x + i32(slot);
    var z = first.y;
    let last = row_before(vec2(x, z));
    var south = last.own;
    var row = row_after(last, vec2(x, z));
    var soil = soil_at(vec2(x, z), row.own);
    var from_z = vec2(0);
    var news = News();
    loop {
        let cell = vec2(x, z);
        let next = row_after(row, cell + vec2(0, 1));
        let flows = cross_water(cell, south, row, next);
        let east_soil = soil_at(cell + vec2(1, 0), row.east);
        let north_soil = soil_at(cell + vec2(0, 1), next.own);
        let out = cross_sand(cell, row, next.own, soil, east_soil, north_soil, flows);
        crossing_x[slot] = out.x;
        workgroupBarrier();
        let from_x = crossing_x[(slot - 1u) & 15u];
        workgroupBarrier();
        if all(cell > first) & (cell.x < sand.size.x) {
            let more = update_cell(cell, row.own, soil, out, from_x, from_z);
            news = News(news.changes | more.changes, news.traded + more.traded);
        }
        from_z = out.z;
        south = row.own;
        row = next;
        soil = north_soil;
        z++;
        continuing { break if z > min(first.y + SAND_TILE, sand.size.y - 1); }
    }
    report(tile, news);
}
