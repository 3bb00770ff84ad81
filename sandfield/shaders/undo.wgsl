// A stack of states. The top one is kept whole. Each record turns a state into the one beneath it:
// for every block of cells and each of five values, the least difference, then what each cell adds
// to that, in as few bits as the block needs.

const BLOCK: u32 = 16u;
// A block's first word in the record, its five widths, and its five least differences.
const HEADING_WORDS: u32 = 7u;
// Water is kept to a millimetre.
const WATER_SHIFT: u32 = 10u;
// With this many bits dropped, every difference is zero.
const MOST_DROPPED: u32 = 30u;

struct Record {
    // The still sea when a state is brought back, and whether that has moved since it was kept.
    sea_level: i32,
    has_sea_moved: u32,
    claimed_words: atomic<u32>,
    dropped_bits: atomic<u32>,
    // The words that the cells need, by the number of low bits dropped from all but the ground.
    needs: array<atomic<u32>, MOST_DROPPED + 2u>,
    words: array<u32>,
}

// The top state's ground and water; its skin word and core.
@group(1) @binding(0) var<storage, read_write> top_columns: array<vec2<i32>>;
@group(1) @binding(1) var<storage, read_write> top_skins: array<vec2<i32>>;
@group(1) @binding(2) var<storage, read_write> record: Record;

struct Values {
    ground: i32,
    // Water, moisture, packing and core.
    rest: vec4<i32>,
}

fn field_values(index: u32) -> Values {
    let cell = load_cell(index);
    return Values(cell.ground, vec4(cell.water >> WATER_SHIFT, moisture_of(cell.skin), packing_of(cell.skin), cell.core));
}

fn top_values(index: u32) -> Values {
    let column = top_columns[index];
    let skin = top_skins[index];
    return Values(column.x, vec4(column.y, moisture_of(skin.x), packing_of(skin.x), skin.y));
}

fn set_top(index: u32, values: Values) {
    let core = min(max(values.rest.w, strata[index].x), values.ground);
    top_columns[index] = vec2(values.ground, max(values.rest.x, 0));
    top_skins[index] = vec2(with_packing(with_moisture(0, values.rest.y), values.rest.z), core);
}

fn difference(index: u32) -> Values {
    let top = top_values(index);
    let now = field_values(index);
    return Values(top.ground - now.ground, top.rest - now.rest);
}

fn blocks() -> vec2<u32> {
    return (vec2<u32>(sand.size) + BLOCK - 1u) / BLOCK;
}

fn cell_of_block(block: u32, number: u32) -> vec2<i32> {
    let across = blocks().x;
    return vec2<i32>(vec2(block % across, block / across) * BLOCK + vec2(number % BLOCK, number / BLOCK));
}

struct Spread {
    least: Values,
    most: Values,
}

fn spread_in(block: u32) -> Spread {
    var least = difference(sand_index(cell_of_block(block, 0u)));
    var most = least;
    for (var number = 1u; number < BLOCK * BLOCK; number++) {
        let change = difference(sand_index(cell_of_block(block, number)));
        least = Values(min(least.ground, change.ground), min(least.rest, change.rest));
        most = Values(max(most.ground, change.ground), max(most.rest, change.rest));
    }
    return Spread(least, most);
}

fn coarse(rest: vec4<i32>, dropped: u32) -> vec4<i32> {
    return (rest + ((1 << dropped) >> 1u)) >> vec4(dropped);
}

struct Widths {
    ground: u32,
    rest: vec4<u32>,
}

fn widths_for(spread: Spread, dropped: u32) -> Widths {
    let rest = coarse(spread.most.rest, dropped) - coarse(spread.least.rest, dropped);
    return Widths(32u - countLeadingZeros(u32(spread.most.ground - spread.least.ground)), 32u - countLeadingZeros(vec4<u32>(rest)));
}

fn words_for(widths: Widths) -> u32 {
    return (widths.ground + dot(widths.rest, vec4(1u))) * (BLOCK * BLOCK / 32u);
}

// The next bit of the record that this invocation writes or reads.
var<private> place: vec2<u32>;

fn advance(width: u32) {
    place = vec2(place.x + ((place.y + width) >> 5u), (place.y + width) & 31u);
}

// The record starts cleared, and a block's words are its own.
fn put(value: i32, width: u32) {
    if value != 0 {
        record.words[place.x] |= u32(value) << place.y;
        if place.y + width > 32u { record.words[place.x + 1u] = u32(value) >> (32u - place.y); }
    }
    advance(width);
}

fn take(width: u32) -> i32 {
    var bits = 0u;
    if width > 0u { bits = record.words[place.x] >> place.y; }
    if place.y + width > 32u { bits |= record.words[place.x + 1u] << (32u - place.y); }
    advance(width);
    return i32(bits & ((1u << width) - 1u));
}

@compute @workgroup_size(32)
fn measure(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= blocks().x * blocks().y { return; }
    let spread = spread_in(id.x);
    for (var dropped = 0u; dropped < MOST_DROPPED; dropped++) {
        atomicAdd(&record.needs[dropped], words_for(widths_for(spread, dropped)));
    }
}

// Where a block's words lie depends on who claims first. What they hold does not.
@compute @workgroup_size(32)
fn push(@builtin(global_invocation_id) id: vec3<u32>) {
    let count = blocks().x * blocks().y;
    if id.x >= count { return; }
    let room = arrayLength(&record.words) - count * HEADING_WORDS;
    var dropped = 0u;
    while atomicLoad(&record.needs[dropped]) > room { dropped++; }
    atomicStore(&record.dropped_bits, dropped);

    let spread = spread_in(id.x);
    let widths = widths_for(spread, dropped);
    let least = Values(spread.least.ground, coarse(spread.least.rest, dropped));
    place = vec2(count * HEADING_WORDS + atomicAdd(&record.claimed_words, words_for(widths)), 0u);
    let heading = id.x * HEADING_WORDS;
    record.words[heading] = place.x;
    record.words[heading + 1u] = widths.ground | dot(widths.rest, vec4(1u << 5u, 1u << 10u, 1u << 15u, 1u << 20u));
    record.words[heading + 2u] = u32(least.ground);
    for (var value = 0u; value < 4u; value++) { record.words[heading + 3u + value] = u32(least.rest[value]); }

    for (var number = 0u; number < BLOCK * BLOCK; number++) {
        let at = cell_of_block(id.x, number);
        if !sand_contains(at) { continue; }
        let index = sand_index(at);
        let change = difference(index);
        let rest = coarse(change.rest, dropped) - least.rest;
        put(change.ground - least.ground, widths.ground);
        put(rest.x, widths.rest.x);
        put(rest.y, widths.rest.y);
        put(rest.z, widths.rest.z);
        put(rest.w, widths.rest.w);
        set_top(index, field_values(index));
    }
}

// The sea belongs to the clock, which does not go back, so it keeps its surface. Other water does.
fn water_brought_back(now: Cell, then: Values) -> i32 {
    let is_sea = then.ground < record.sea_level && then.rest.x > 0 && now.water >= STANDING_WATER;
    if !is_sea && record.has_sea_moved == 0u {
        return select(then.rest.x << WATER_SHIFT, now.water, then.rest.x == now.water >> WATER_SHIFT);
    }
    let under_surface = now.ground + now.water - then.ground;
    let under_sea = select(0, record.sea_level - then.ground, now.water >= STANDING_WATER);
    return max(min(under_surface, max(now.water, under_sea)), 0);
}

// Returns the water that this adds.
fn bring_back(at: vec2<i32>, then: Values) -> i32 {
    let index = sand_index(at);
    let now = load_cell(index);
    let skin = with_packing(with_moisture(now.skin, then.rest.y), then.rest.z);
    let cell = Cell(then.ground, water_brought_back(now, then), now.bed, then.rest.w, skin);
    if any(vec4(cell.ground, cell.water, cell.core, cell.skin) != vec4(now.ground, now.water, now.core, now.skin)) {
        store_cell(index, cell);
        sand_stir(at / SAND_TILE);
    }
    if cell.ground != now.ground { skins[index].y = 0; }
    if cell.water == 0 && now.water != 0 { faces[index] = vec2(0); }
    return cell.water - now.water;
}

@compute @workgroup_size(32)
fn pop(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= blocks().x * blocks().y { return; }
    let heading = id.x * HEADING_WORDS;
    let packed = record.words[heading + 1u];
    let widths = Widths(packed & 31u, (vec4(packed) >> vec4(5u, 10u, 15u, 20u)) & vec4(31u));
    var least = Values(i32(record.words[heading + 2u]), vec4(0));
    for (var value = 0u; value < 4u; value++) { least.rest[value] = i32(record.words[heading + 3u + value]); }
    let dropped = vec4(atomicLoad(&record.dropped_bits));
    place = vec2(record.words[heading], 0u);

    var poured = vec2(0u);
    var drained = vec2(0u);
    for (var number = 0u; number < BLOCK * BLOCK; number++) {
        let at = cell_of_block(id.x, number);
        if !sand_contains(at) { continue; }
        let top = top_values(sand_index(at));
        let added = bring_back(at, top);
        poured = sand_wide_add(poured, vec2(select(0u, u32(abs(added)), added > 0), 0u));
        drained = sand_wide_add(drained, vec2(select(0u, u32(abs(added)), added < 0), 0u));

        let ground = least.ground + take(widths.ground);
        var rest = least.rest;
        rest.x += take(widths.rest.x);
        rest.y += take(widths.rest.y);
        rest.z += take(widths.rest.z);
        rest.w += take(widths.rest.w);
        set_top(sand_index(at), Values(top.ground + ground, top.rest + (rest << dropped)));
    }
    sand_count(SAND_POURED, poured);
    sand_count(SAND_DRAINED, drained);
}
