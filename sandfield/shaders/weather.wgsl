// The slow processes. They visit every cell on a fixed schedule, asleep or not, so that sleeping
// cannot change the result. Water is exchanged on every visit. Moisture changes on one colour of a
// chequerboard at a time, which lets a cell read its neighbours' in place.

// How high moisture climbs: 0.4 m.
const CAPILLARY_RISE: i32 = 419430;

// Rain, seepage, soaking and evaporation in this tile.
var<workgroup> exchanged: array<atomic<u32>, 4>;

fn exchange(which: u32, amount: i32) -> i32 {
    if amount > 0 { atomicAdd(&exchanged[which - SAND_RAINED], u32(amount)); }
    return amount;
}

fn exchange_water(cell: Cell) -> i32 {
    var water = cell.water;
    water += exchange(SAND_RAINED, select(0, rules.rain, water < WATER_LIMIT));
    if cell.ground > cell.bed {
        // Darcy's law: the flow follows the head, up to a quarter of a metre of it.
        let head = min(abs(rules.table - cell.ground - water), 1 << 18u);
        let share = head >> 3u;
        if rules.table > cell.ground + water {
            water += exchange(SAND_SEEPED, select(0, min(sand_part(rules.seep, share), head), water < WATER_LIMIT));
        } else {
            // Suction draws water into dry sand eight times as fast as it sinks through wet.
            let thirst = 32768 - moisture_of(cell.skin) * 7 / 8;
            water -= exchange(SAND_SOAKED, min(sand_part(rules.soak, (share * thirst) >> 15u), min(water, head)));
        }
    }
    return water - exchange(SAND_EVAPORATED, min(rules.evaporation, water));
}

fn wicked_from(neighbour: vec2<i32>, cell: Cell) -> i32 {
    if !sand_contains(neighbour) { return 0; }
    let index = sand_index(neighbour);
    if abs(columns[index].x - cell.ground) > CAPILLARY_RISE { return 0; }
    // Water that the pores cannot hold drains down rather than sideways.
    return min(moisture_of(skins[index].x), FLOODED_FROM) - min(moisture_of(cell.skin), FLOODED_FROM);
}

fn weathered_moisture(at: vec2<i32>, cell: Cell) -> i32 {
    let old = moisture_of(cell.skin);
    if cell.water >= STANDING_WATER { return old; }
    let along = vec2(rules.wick_cells, 0);
    let wicked = wicked_from(at - along, cell) + wicked_from(at + along, cell) + wicked_from(at - along.yx, cell) + wicked_from(at + along.yx, cell);
    var moisture = old + (wicked * rules.wick_share) / 32768 - rules.drying;
    if old > FLOODED_FROM { moisture -= min(rules.draining, old - FLOODED_FROM); }
    if old < FLOODED_FROM { moisture += min(rules.rain_wetting, FLOODED_FROM - old); }
    // The water table keeps sand damp from 0.4 m above it, and saturated from 0.3 m below.
    let sunk = clamp(rules.table + CAPILLARY_RISE - cell.ground, 0, 1 << 20u);
    let kept = min((sunk * 1463) >> 15u, SAND_FULL);
    return max(moisture, min(kept, old + rules.table_wetting));
}

// Salt and fines left at the contacts bind sand as it dries, up to a crust's strength.
fn set_as_it_dries(cell: ptr<function, Cell>, moisture: i32) {
    let lost = moisture_of((*cell).skin) - moisture;
    let gain = (lost * 2 * clamp((moisture - DAMP_FROM) * 4, 0, 32768) + 16384) >> 15u;
    if gain <= 0 || moisture > FLOODED_FROM { return; }
    // A thin cover is not worth weakening a packed core for.
    if packing_of((*cell).skin) > rules.set_packing && (*cell).ground - (*cell).core < MIXING_DEPTH { return; }
    merge_cover(cell, 0);
    (*cell).skin = with_packing((*cell).skin, min(packing_of((*cell).skin) + gain, rules.set_packing));
}

// How far a cell stands above both of two opposite neighbours, and above the lower.
fn standing(at: vec2<i32>, ground: i32, offset: vec2<i32>) -> vec2<i32> {
    let drops = ground - vec2(columns[sand_index(at - offset)].x, columns[sand_index(at + offset)].x);
    return vec2(min(drops.x, drops.y), max(drops.x, drops.y));
}

// A column buckles at a height that grows as its radius to the power 2/3 (Pakpour et al. 2012).
// It must stand free along two axes: along one, the cell is only a corner or a rim.
fn overloaded(at: vec2<i32>, cell: Cell) -> bool {
    let strength = 16384 + packing_of(cell.skin) / 2;
    let depth = cell.ground - cell.bed;
    let cliff = sand_part(rules.tallest_cliff, strength);
    for (var index = 0; index < 8; index++) {
        let ring = rules.rings[index];
        let column = max(sand_part(ring.z, strength), ring.w);
        if depth <= min(column, cliff) { break; }
        let a = standing(at, cell.ground, vec2(ring.x, 0));
        let b = standing(at, cell.ground, vec2(0, ring.x));
        let c = standing(at, cell.ground, vec2(ring.y, ring.y));
        let d = standing(at, cell.ground, vec2(ring.y, -ring.y));
        let free = dot(vec4<i32>(vec4(a.x, b.x, c.x, d.x) > vec4(column)), vec4(1));
        if free >= 2 && depth > column { return true; }
        if min(max(max(a.y, b.y), max(c.y, d.y)) - ring.w, depth) > cliff { return true; }
    }
    return false;
}

fn weather_cell(at: vec2<i32>, tile: vec2<i32>) {
    let index = sand_index(at);
    let old = load_cell(index);
    var cell = old;
    cell.water = exchange_water(old);
    if ((at.x + at.y) & 1) == sand.weather_colour {
        let moisture = clamp(weathered_moisture(at, old), 0, SAND_FULL);
        set_as_it_dries(&cell, moisture);
        cell.skin = with_moisture(cell.skin, moisture);
        let flooded = max(moisture - FLOODED_FROM, 0);
        cell.skin = with_packing(cell.skin, packing_of(cell.skin) - ((rules.slaking * flooded) >> 12u));
        if (cell.skin & STEEP) != 0 && packing_of(cell.skin) > 0 && overloaded(at, cell) {
            cell.skin = with_packing(cell.skin, 0);
        }
    }
    if packing_of(cell.skin) == 0 { cell.core = cell.bed; }

    let restructured = cell.core != strata[index].y;
    let aged = cell.skin != old.skin || restructured;
    if cell.water != old.water { columns[index].y = cell.water; }
    if restructured { strata[index].y = cell.core; }
    if cell.skin != old.skin {
        // A tile that sleeps on must find the same state in both halves.
        skins[index].x = cell.skin;
        next_skins[index].x = cell.skin;
    }
    if cell.water != old.water || (aged && (cell.water != 0 || (cell.skin & STEEP) != 0)) {
        sand_stir(tile);
    } else if aged {
        atomicStore(&sand_books.tiles[sand_tile_index(tile)].weathered, sand.epoch);
    }
}

@compute @workgroup_size(16, 16)
fn weather(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>, @builtin(local_invocation_index) slot: u32) {
    let tile = vec2<i32>(group.xy);
    let at = cell_in_tile(tile, local.xy);
    if sand_contains(at) { weather_cell(at, tile); }
    workgroupBarrier();
    if slot < 4u {
        let amount = atomicLoad(&exchanged[slot]);
        if amount != 0u { sand_count(SAND_RAINED + slot, vec2(amount, 0u)); }
    }
    if all(tile == vec2(0)) && sand.weather_colour == 0 && slot < sand.account_count {
        let account = sand_books.accounts[slot];
        sand_books.accounts[slot].moisture = max(account.moisture - ((rules.drying * account.exposure) >> 3u), 0);
    }
}
