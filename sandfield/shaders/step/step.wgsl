// One step of sand and water, in one pass over the awake tiles.
//
// Each invocation works out what crosses its cell's two high faces and hands that to its
// neighbours, so a transfer is one integer that one cell loses and another gains. The first row and
// column of its 16 x 16 do only that, for the tile's low sides.

// Water; then sand in the top 22 bits, a steep flag, and the sand's moisture in 9 bits.
var<workgroup> crossing_x: array<vec2<i32>, 256>;
var<workgroup> crossing_z: array<vec2<i32>, 256>;
// A bit for each of the workgroup's tiles that is awake.
var<workgroup> awake_tiles: atomic<u32>;

// Whether each workgroup has only one tile. Without the loop the kernel needs fewer registers, and
// runs a sixth faster on an H100.
override ONE_TILE: bool = false;

const STEEP_CROSSING: i32 = 512;

// A cell's own results, kept over the barrier.
struct Outgoing {
    column: vec2<i32>,
    old_faces: vec2<i32>,
    faces: vec2<i32>,
    old_skins: vec2<i32>,
    sand_memory: i32,
    surge: i32,
    x: vec2<i32>,
    z: vec2<i32>,
}

fn sand_crossing(flux: i32, a: Bank, b: Bank) -> i32 {
    return (flux << 10u) | (moisture_of(select(b.skin, a.skin, flux > 0)) >> 6u);
}

fn cross_faces(cell: vec2<i32>) -> Outgoing {
    // Columns and rows from one before the cell to two after it, as offsets into the buffers.
    let x = vec4<u32>(clamp(cell.x + vec4(-1, 0, 1, 2), vec4(0), vec4(sand.size.x - 1)));
    let z = vec4<u32>(clamp(cell.y + vec4(-1, 0, 1, 2), vec4(0), vec4(sand.size.y - 1)) * sand.size.x);
    let here = z.y + x.y;
    let own = columns[here];
    let west = columns[z.y + x.x];
    let east = columns[z.y + x.z];
    let south = columns[z.x + x.y];
    let north = columns[z.z + x.y];
    let old = faces[here];

    var flow_x = Flow();
    var flow_z = Flow();
    var stir = Stir();
    var stir_east = Stir();
    var stir_north = Stir();
    let outer = (cell < vec2(0)) | (cell >= sand.size - 1);
    if (own.y | east.y | north.y) != 0 || any(outer) {
        let masks = low_face_masks(cell);
        let faces_west = faces[z.y + x.x] & vec2(masks.x, -1);
        let faces_south = faces[z.x + x.y] & vec2(-1, masks.y);
        let faces_east = faces[z.y + x.z];
        let faces_north = faces[z.z + x.y];
        let south_of_east = faces[z.x + x.z].y & masks.y;
        let west_of_north = faces[z.z + x.x].x & masks.x;
        let felt = felt_near_sea(cell);
        stir = stir_in(own.y, vec4(faces_west.x, old.x, faces_south.y, old.y), felt);
        stir_east = stir_in(east.y, vec4(old.x, faces_east.x, south_of_east, faces_east.y), felt);
        stir_north = stir_in(north.y, vec4(west_of_north, faces_north.x, old.y, faces_north.y), felt);
        if !outer.x {
            flow_x = flow_across(FaceView(
                west, own, east, columns[z.y + x.w], old.x,
                vec4(faces_west.x, faces_east.x, faces_south.x, faces_north.x),
                vec4(faces_south.y, old.y, south_of_east, faces_east.y),
                stir, stir_east,
            ));
        } else if cell.x < sand.size.x {
            let high = i32(cell.x >= 0);
            flow_x = flow_at_edge(high, 1 - 2 * high, cell.y, sand.size.y, own, speed_of(old.x), speed_of(faces_west.x));
        }
        if !outer.y {
            flow_z = flow_across(FaceView(
                south, own, north, columns[z.w + x.y], old.y,
                vec4(faces_south.y, faces_north.y, faces_west.y, faces_east.y),
                vec4(faces_west.x, old.x, west_of_north, faces_north.x),
                stir, stir_north,
            ));
        } else if cell.y < sand.size.y {
            let high = i32(cell.y >= 0);
            flow_z = flow_at_edge(2 + high, 1 - 2 * high, cell.x, sand.size.x, own, speed_of(old.y), speed_of(faces_south.y));
        }
    }

    let drops = own.x - vec2(east.x, north.x);
    let diagonal = columns[z.z + x.z].x;
    let sideways = vec2(
        twice_slope(south.x, own.x, north.x) + twice_slope(columns[z.x + x.z].x, east.x, diagonal),
        twice_slope(west.x, own.x, east.x) + twice_slope(columns[z.z + x.x].x, north.x, diagonal),
    ) >> vec2(2u);
    let steep = vec2(is_steep(drops.x, sideways.x), is_steep(drops.y, sideways.y));
    let old_skins = skins[here];
    var sand_words = select(vec2(0), vec2(STEEP_CROSSING), steep);
    var memory = 0;
    if any(steep) || (stir.surge | stir_east.surge | stir_north.surge) != 0 {
        let bank = bank_at(own, strata[here], old_skins.x, stir);
        let bank_east = bank_at(east, strata[z.y + x.z], skins[z.y + x.z].x, stir_east);
        let bank_north = bank_at(north, strata[z.z + x.y], skins[z.z + x.y].x, stir_north);
        let last = vec2((old_skins.y << 16u) >> 16u, old_skins.y >> 16u) << vec2(rules.slide_memory_shift);
        let across_x = sand_across(bank, bank_east, sideways.x, flow_x, last.x);
        let across_z = sand_across(bank, bank_north, sideways.y, flow_z, last.y);
        // Sand never leaves the grid.
        let flux = select(vec2(across_x.x, across_z.x), vec2(0), outer);
        sand_words |= vec2(sand_crossing(flux.x, bank, bank_east), sand_crossing(flux.y, bank, bank_north));
        // On bare rock nothing slides, however much would.
        let slid = select(vec2(across_x.y, across_z.y), vec2(0), flux == vec2(0));
        let kept = (slid + ((1 << rules.slide_memory_shift) >> 1u)) >> vec2(rules.slide_memory_shift);
        memory = (kept.x & 0xffff) | (kept.y << 16u);
    }
    return Outgoing(
        own, old, vec2(flow_x.face, flow_z.face), old_skins, memory, stir.surge,
        vec2(flow_x.flux, sand_words.x), vec2(flow_z.flux, sand_words.y),
    );
}

fn update_cell(cell: vec2<i32>, own: Outgoing, from_x: vec2<i32>, from_z: vec2<i32>) {
    let index = u32(cell.y * sand.size.x + cell.x);
    let words = vec4(from_x.y, from_z.y, own.x.y, own.z.y);
    let gains = (words >> vec4(10u)) * vec4(1, 1, -1, -1);
    let column = own.column + vec2(gains.x + gains.y + gains.z + gains.w, from_x.x + from_z.x - own.x.x - own.z.x);

    if any(vec2<u32>(cell - 1) >= vec2<u32>(sand.size - 2)) {
        if cell.x == 0 { count_inflow(from_x.x); }
        if cell.y == 0 { count_inflow(from_z.x); }
        if cell.x == sand.size.x - 1 { count_inflow(-own.x.x); }
        if cell.y == sand.size.y - 1 { count_inflow(-own.z.x); }
    }

    var skin = (own.old_skins.x & ~STEEP) | (((words.x | words.y | words.z | words.w) & STEEP_CROSSING) << 21u);
    let arriving = max(gains, vec4(0));
    let amount = arriving.x + arriving.y + arriving.z + arriving.w;
    // Sand that falls into water is saturated by the time it lands.
    let moistures = (words | vec4(select(0, 511, own.column.y >= STANDING_WATER))) & vec4(511);
    let wetter = dot(arriving, moistures - (moisture_of(skin) >> 6u));
    if wetter != 0 {
        let layer = max(min(own.column.x - strata[index].x + amount, MIXING_DEPTH), amount);
        skin = with_moisture(skin, moisture_of(skin) + sand_mul_div(wetter, 64, layer));
    }
    if own.column.y >= STANDING_WATER && (skin & ~STEEP) != SAND_FULL {
        skin = drench(skin, own.surge, max(own.column.x - strata[index].y, 0));
    }

    next_columns[index] = column;
    next_faces[index] = own.faces;
    next_skins[index] = vec2(skin, own.sand_memory);
    // Steady flow counts as change, since only some steps brake it.
    let changes = (column ^ own.column) | own.faces | own.old_faces | (vec2(skin, own.sand_memory) ^ own.old_skins);
    if (changes.x | changes.y | amount) != 0 { sand_stir(vec2<i32>(vec2<u32>(cell) / u32(SAND_TILE))); }
}

fn disturbed(tile: vec2<i32>) -> bool {
    return sand_since(atomicLoad(&sand_books.tiles[sand_tile_index(clamp(tile, vec2(0), sand.tiles - 1))].stirred), sand.awake_since);
}

// A tile is stepped if it or a neighbour has been stirred in this tick or the last. Other workgroups
// may stir one while this looks, but a tile that wakes a step early only finds nothing to do.
fn is_awake(tile: vec2<i32>) -> bool {
    let on_edge = vec4(tile.x == 0, tile.x == sand.tiles.x - 1, tile.y == 0, tile.y == sand.tiles.y - 1);
    let x = vec2(1, 0);
    let z = vec2(0, 1);
    return (sand.wake_all != 0u) | any(on_edge & (sand.edge_kinds == vec4(SAND_SEA)))
        | disturbed(tile - x - z) | disturbed(tile - z) | disturbed(tile + x - z)
        | disturbed(tile - x) | disturbed(tile) | disturbed(tile + x)
        | disturbed(tile - x + z) | disturbed(tile + z) | disturbed(tile + x + z);
}

// Each workgroup looks after a run of up to 32 tiles in a row, so a sleeping tile costs one invocation.
@compute @workgroup_size(256)
fn step(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) slot: u32) {
    let first = vec2<i32>(vec2(group.x * sand.tile_run, group.y));
    if slot == 0u { atomicStore(&awake_tiles, 0u); }
    workgroupBarrier();
    let candidate = first + vec2(i32(slot), 0);
    if slot < sand.tile_run && candidate.x < sand.tiles.x && is_awake(candidate) { atomicOr(&awake_tiles, 1u << slot); }
    for (var awake = workgroupUniformLoad(&awake_tiles); awake != 0u; awake = select(awake & (awake - 1u), 0u, ONE_TILE)) {
        let tile = first + vec2(i32(firstTrailingBit(awake)), 0);
        let cell = tile * SAND_TILE + vec2<i32>(vec2(slot & 15u, slot >> 4u)) - 1;
        let own = cross_faces(cell);
        crossing_x[slot] = own.x;
        crossing_z[slot] = own.z;
        workgroupBarrier();
        let from_x = crossing_x[(slot - 1u) & 255u];
        let from_z = crossing_z[(slot - 16u) & 255u];
        workgroupBarrier();
        if (slot & 15u) != 0u && slot >= 16u && all(cell < sand.size) { update_cell(cell, own, from_x, from_z); }
    }
}
