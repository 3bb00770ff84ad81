// What crosses a cell's two high faces, and what that and its neighbours' crossings make of the cell.

const STEEP_CROSSING: i32 = 512;

// A cell's own results.
struct Outgoing {
    faces: vec2<i32>,
    sand_memory: i32,
    surge: i32,
    // Water; then sand in the top 22 bits, a steep flag, and the sand's moisture in 9 bits.
    x: vec2<i32>,
    z: vec2<i32>,
}

fn sand_crossing(flux: i32, a: Bank, b: Bank) -> i32 {
    return (flux << 10u) | (moisture_of(select(b.skin, a.skin, flux > 0)) >> 6u);
}

// Which of a cell's high faces are on the grid's edge.
fn outer_faces(cell: vec2<i32>) -> vec2<bool> {
    return vec2<u32>(cell) >= vec2<u32>(sand.size - 1);
}

struct Flows {
    x: Flow,
    z: Flow,
    // What the bed feels of the water here, to the east and to the north.
    surges: vec3<i32>,
    speeds: vec3<i32>,
}

fn cross_water(cell: vec2<i32>, south: Site, row: Row, north_row: Row) -> Flows {
    let own = row.own;
    let east = row.east;
    let north = north_row.own;
    var flow_x = Flow();
    var flow_z = Flow();
    var surges = vec3(0);
    var speeds = vec3(0);
    let outer = outer_faces(cell);
    if ((own.column.y | east.column.y | north.column.y) != 0) | any(outer) {
        surges = (vec3(own.stir.surge, east.stir.surge, north.stir.surge) * felt_near_sea(cell)) >> vec3(8u);
        speeds = vec3(own.stir.speed, east.stir.speed, north.stir.speed);
        flow_x = flow_across(FaceView(
            row.west, own.column, east.column, row.beyond, own.faces.y,
            vec4(own.faces.x, east.faces.y, south.faces.y, north.faces.y), vec4(own.faces.zw, east.faces.zw),
            vec3(own.discharges.xy, east.discharges.y), vec4(own.discharges.zw, east.discharges.zw),
            own.stir, east.stir,
        ));
        flow_z = flow_across(FaceView(
            south.column, own.column, north.column, north_row.north, own.faces.w,
            vec4(own.faces.z, north.faces.w, row.west_face, east.faces.w), vec4(own.faces.xy, north.faces.xy),
            vec3(own.discharges.zw, north.discharges.w), vec4(own.discharges.xy, north.discharges.xy),
            own.stir, north.stir,
        ));
    }
    // A loop, so that a software adapter, which runs both sides of a branch, runs one copy and not two.
    for (var left = outer; any(left); left = vec2(false, all(left))) {
        let along_x = left.x;
        let at = select(cell.yx, cell, along_x);
        let pair = select(own.faces.zw, own.faces.xy, along_x);
        let high = i32(at.x >= 0);
        let flow = flow_at_edge(
            select(2, 0, along_x) + high, 1 - 2 * high, at.y, select(sand.size.x, sand.size.y, along_x),
            own.column, speed_of(pair.y), speed_of(pair.x),
        );
        if along_x { flow_x = flow; } else { flow_z = flow; }
    }
    return Flows(flow_x, flow_z, surges, speeds);
}

fn cross_sand(cell: vec2<i32>, row: Row, north: Site, soil: Soil, east_soil: Soil, north_soil: Soil, flows: Flows) -> Outgoing {
    let own = row.own;
    let east = row.east;
    let drops = own.column.x - vec2(east.column.x, north.column.x);
    let sideways = (own.slopes.yx + vec2(east.slopes.y, north.slopes.x)) >> vec2(2u);
    let steep = vec2(is_steep(drops.x, sideways.x), is_steep(drops.y, sideways.y));
    var sand_words = select(vec2(0), vec2(STEEP_CROSSING), steep);
    var memory = 0;
    if any(steep) | ((flows.surges.x | flows.surges.y | flows.surges.z) != 0) {
        let bank = bank_at(own.column, soil, flows.surges.x, flows.speeds.x);
        let bank_east = bank_at(east.column, east_soil, flows.surges.y, flows.speeds.y);
        let bank_north = bank_at(north.column, north_soil, flows.surges.z, flows.speeds.z);
        let last = vec2((soil.memory << 16u) >> 16u, soil.memory >> 16u) << vec2(rules.slide_memory_shift);
        let across_x = sand_across(bank, bank_east, sideways.x, flows.x, last.x);
        let across_z = sand_across(bank, bank_north, sideways.y, flows.z, last.y);
        // Sand never leaves the grid.
        let flux = select(vec2(across_x.x, across_z.x), vec2(0), outer_faces(cell));
        sand_words |= vec2(sand_crossing(flux.x, bank, bank_east), sand_crossing(flux.y, bank, bank_north));
        // On bare rock nothing slides, however much would.
        let slid = select(vec2(across_x.y, across_z.y), vec2(0), flux == vec2(0));
        let kept = (slid + ((1 << rules.slide_memory_shift) >> 1u)) >> vec2(rules.slide_memory_shift);
        memory = (kept.x & 0xffff) | (kept.y << 16u);
    }
    return Outgoing(vec2(flows.x.face, flows.z.face), memory, flows.surges.x, vec2(flows.x.flux, sand_words.x), vec2(flows.z.flux, sand_words.y));
}

// What some cells of one tile have to tell the books.
struct News {
    // Zero if they are at rest.
    changes: i32,
    // The water that entered the grid through them, and that left it.
    traded: vec2<i32>,
}

fn report(tile: vec2<i32>, news: News) {
    if news.changes != 0 { sand_stir(tile); }
    if (news.traded.x | news.traded.y) != 0 {
        sand_count(SAND_ENTERED, vec2(u32(news.traded.x), 0u));
        sand_count(SAND_LEFT, vec2(u32(news.traded.y), 0u));
    }
}

// Writes the cell's next state.
fn update_cell(cell: vec2<i32>, own: Site, soil: Soil, out: Outgoing, from_x: vec2<i32>, from_z: vec2<i32>) -> News {
    let words = vec4(from_x.y, from_z.y, out.x.y, out.z.y);
    let gains = (words >> vec4(10u)) * vec4(1, 1, -1, -1);
    let column = own.column + vec2(gains.x + gains.y + gains.z + gains.w, from_x.x + from_z.x - out.x.x - out.z.x);

    var skin = (soil.skin & ~STEEP) | (((words.x | words.y | words.z | words.w) & STEEP_CROSSING) << 21u);
    let arriving = max(gains, vec4(0));
    let amount = arriving.x + arriving.y + arriving.z + arriving.w;
    // Sand that falls into water is saturated by the time it lands.
    let moistures = (words | vec4(select(0, 511, own.column.y >= STANDING_WATER))) & vec4(511);
    let wetter = dot(arriving, moistures - (moisture_of(skin) >> 6u));
    if wetter != 0 {
        let layer = max(min(soil.depth + amount, MIXING_DEPTH), amount);
        skin = with_moisture(skin, moisture_of(skin) + sand_mul_div(wetter, 64, layer));
    }
    if (own.column.y >= STANDING_WATER) & ((skin & ~STEEP) != SAND_FULL) {
        skin = drench(skin, out.surge, soil.exposure);
    }

    let index = sand_index(cell);
    next_columns[index] = column;
    next_faces[index] = out.faces;
    next_skins[index] = vec2(skin, out.sand_memory);
    // Steady flow counts as change, since only some steps brake it.
    let changes = (column ^ own.column) | out.faces | own.faces.yw | vec2(skin ^ soil.skin, out.sand_memory ^ soil.memory);
    return News(changes.x | changes.y | amount, traded_at_edge(cell, vec4(from_x.x, -out.x.x, from_z.x, -out.z.x)));
}
