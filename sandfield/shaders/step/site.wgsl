// What is read and worked out about a cell, once for all the faces that need it.

// A cell, as its faces see it.
struct Site {
    // On the low x, high x, low z and high z sides.
    faces: vec4<i32>,
    discharges: vec4<i32>,
    column: vec2<i32>,
    // Twice the ground's, along x and z.
    slopes: vec2<i32>,
    stir: Stir,
}

// What only the sand's faces need of a cell.
struct Soil {
    depth: i32,
    cover: i32,
    skin: i32,
    exposure: i32,
    // The sand that last slid across its high faces.
    memory: i32,
}

fn soil_at(cell: vec2<i32>, site: Site) -> Soil {
    let layers = strata[sand_index(cell)];
    let words = skins[sand_index(cell)];
    let cover = max(site.column.x - layers.y, 0);
    return Soil(site.column.x - layers.x, cover, words.x, exposure_of(words.x, cover), words.y);
}

// An invocation's cell in one row, and what lies round it.
struct Row {
    own: Site,
    east: Site,
    // Columns: before the cell along x, two after it, and after it and its east neighbour along z.
    west: vec2<i32>,
    beyond: vec2<i32>,
    north: vec2<i32>,
    north_east: vec2<i32>,
    // The west neighbour's high-z face.
    west_face: i32,
}

fn row_offset(z: i32) -> u32 {
    return u32(clamp(z, 0, sand.size.y - 1) * sand.size.x);
}

// `grounds` are the west, east and north neighbours'. `own` holds the cell's two high faces.
fn site_after(south: Site, column: vec2<i32>, grounds: vec3<i32>, west_face: i32, own: vec2<i32>, south_mask: i32) -> Site {
    let around = vec4(west_face, own.x, south.faces.w & south_mask, own.y);
    let discharges = vec4(discharge_of(west_face), discharge_of(own.x), south.discharges.w & south_mask, discharge_of(own.y));
    let slopes = vec2(twice_slope(grounds.x, column.x, grounds.y), twice_slope(south.column.x, column.x, grounds.z));
    return Site(around, discharges, column, slopes, stir_in(column.y, around, discharges));
}

// The row of `cell`, from the one before.
fn row_after(last: Row, cell: vec2<i32>) -> Row {
    // From one before the cell to two after it.
    let x = vec4<u32>(clamp(cell.x + vec4(-1, 0, 1, 2), vec4(0), vec4(sand.size.x - 1)));
    let here = row_offset(cell.y) + x;
    let ahead = row_offset(cell.y + 1) + x;
    let masks = low_face_masks(cell);
    let west = columns[here.x];
    let beyond = columns[here.w];
    let north = columns[ahead.y];
    let north_east = columns[ahead.z];
    let west_faces = faces[here.x];
    let own_faces = faces[here.y];
    let own = site_after(last.own, last.north, vec3(west.x, last.north_east.x, north.x), west_faces.x & masks.x, own_faces, masks.y);
    let east = site_after(last.east, last.north_east, vec3(last.north.x, beyond.x, north_east.x), own_faces.x, faces[here.z], masks.y);
    return Row(own, east, west, beyond, north, north_east, west_faces.y);
}

// Enough of the row before `cell` to make the next one whole. A compiler drops what goes unused.
fn row_before(cell: vec2<i32>) -> Row {
    return row_after(row_after(Row(), cell - vec2(0, 2)), cell - vec2(0, 1));
}
