// One step of sand and water, in one pass over the awake tiles.
//
// Each invocation works out what crosses its cell's two high faces and hands that to its
// neighbours, so a transfer is one integer that one cell loses and another gains. The first row and
// column of the workgroup do only that, for the tile's low sides.

// Water; then sand in the top 22 bits, a steep flag, and the sand's moisture in 9 bits.
var<workgroup> crossing_x: array<vec2<i32>, 256>;
var<workgroup> crossing_z: array<vec2<i32>, 256>;
var<workgroup> listed_tile: u32;

const NO_TILE: u32 = 0xffffffffu;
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

fn remember(flux: i32) -> i32 {
    return (sign(flux) * (abs(flux) >> rules.slide_memory_shift)) & 0xffff;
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
        stir = stir_in(own.y, vec4(faces_west.x, old.x, faces_south.y, old.y));
        stir_east = stir_in(east.y, vec4(old.x, faces_east.x, south_of_east, faces_east.y));
        stir_north = stir_in(north.y, vec4(west_of_north, faces_north.x, old.y, faces_north.y));
        if !outer.x {
            flow_x = flow_across(FaceView(
                west, own, east, columns[z.y + x.w], old.x,
                vec4(faces_west.x, faces_east.x, faces_south.x, faces_north.x),
                vec4(faces_south.y, old.y, south_of_east, faces_east.y),
                vec2(stir.rise, stir_east.rise), vec4(stir.squeeze, stir_east.squeeze),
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
                vec2(stir.rise, stir_north.rise), vec4(stir.squeeze, stir_north.squeeze),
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
    ) / 4;
    let steep = vec2(is_steep(drops.x, sideways.x), is_steep(drops.y, sideways.y));
    let old_skins = skins[here];
    var sand_words = select(vec2(0), vec2(STEEP_CROSSING), steep);
    var memory = 0;
    if any(steep) || (old_skins.y | stir.surge | stir_east.surge | stir_north.surge) != 0 {
        let bank = bank_at(here, own, stir);
        let bank_east = bank_at(z.y + x.z, east, stir_east);
        let bank_north = bank_at(z.z + x.y, north, stir_north);
        let last = vec2((old_skins.y << 16u) >> 16u, old_skins.y >> 16u) << vec2(rules.slide_memory_shift);
        // Sand never leaves the grid.
        let flux = select(vec2(
            sand_across(bank, bank_east, sideways.x, flow_x, last.x),
            sand_across(bank, bank_north, sideways.y, flow_z, last.y),
        ), vec2(0), outer);
        sand_words |= vec2(sand_crossing(flux.x, bank, bank_east), sand_crossing(flux.y, bank, bank_north));
        memory = remember(flux.x) | (remember(flux.y) << 16u);
    }
    return Outgoing(
        own, old, vec2(flow_x.face, flow_z.face), old_skins, memory, stir.surge,
        vec2(flow_x.flux, sand_words.x), vec2(flow_z.flux, sand_words.y),
    );
}

fn update_cell(cell: vec2<i32>, tile: vec2<i32>, own: Outgoing, from_x: vec2<i32>, from_z: vec2<i32>) {
    let index = u32(cell.y * sand.size.x + cell.x);
    let words = vec4(from_x.y, from_z.y, own.x.y, own.z.y);
    let gains = (words >> vec4(10u)) * vec4(1, 1, -1, -1);
    let column = own.column + vec2(gains.x + gains.y + gains.z + gains.w, from_x.x + from_z.x - own.x.x - own.z.x);

    if cell.x == 0 { count_inflow(from_x.x); }
    if cell.y == 0 { count_inflow(from_z.x); }
    if cell.x == sand.size.x - 1 { count_inflow(-own.x.x); }
    if cell.y == sand.size.y - 1 { count_inflow(-own.z.x); }

    var skin = (own.old_skins.x & ~STEEP) | (((words.x | words.y | words.z | words.w) & STEEP_CROSSING) << 21u);
    let arriving = max(gains, vec4(0));
    let amount = arriving.x + arriving.y + arriving.z + arriving.w;
    if (amount | own.column.y) != 0 {
        let layers = strata[index];
        if amount > 0 {
            let moisture = sand_mul_div(dot(arriving, words & vec4(511)), 64, amount);
            skin = with_moisture(skin, blend(moisture_of(skin), moisture + (moisture >> 9u), new_share(amount, own.column.x - layers.x)));
        }
        skin = drench(skin, own.column.y, own.surge, max(own.column.x - layers.y, 0));
    }

    next_columns[index] = column;
    next_faces[index] = own.faces;
    next_skins[index] = vec2(skin, own.sand_memory);
    // Steady flow counts as change, since the first step of a tick brakes it and the others do not.
    let changes = (column ^ own.column) | own.faces | own.old_faces | (vec2(skin, own.sand_memory) ^ own.old_skins);
    if (changes.x | changes.y | amount) != 0 { sand_stir(tile); }
}

@compute @workgroup_size(16, 16)
fn step(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_id) local: vec3<u32>,
    @builtin(local_invocation_index) slot: u32,
) {
    // Striding over the list costs less than an indirect dispatch, which wgpu validates on the GPU.
    for (var entry = group.x; ; entry += groups.x) {
        if slot == 0u {
            listed_tile = NO_TILE;
            if entry < atomicLoad(&sand_books.awake_count) { listed_tile = sand_books.tiles[entry].awake_entry; }
        }
        let name = workgroupUniformLoad(&listed_tile);
        if name == NO_TILE { break; }
        let tile = sand_named_tile(name);
        let cell = tile * SAND_TILE + vec2<i32>(local.xy) - 1;
        let own = cross_faces(cell);
        crossing_x[slot] = own.x;
        crossing_z[slot] = own.z;
        workgroupBarrier();
        if all(local.xy > vec2(0u)) && all(cell < sand.size) {
            update_cell(cell, tile, own, crossing_x[slot - 1u], crossing_z[slot - 16u]);
        }
    }
}
