// A stack of states. The top one is kept whole. Each record turns a state into the one beneath it:
// for every block of cells and each of five values, the least difference, then what each cell adds
// to that, in as few bits as the block needs.

const BLOCK: u32 = 16u;
// So many invocations share a block. They read neighbouring cells, and each one's 32 fill whole words.
const LANES: u32 = 8u;
const SHARE: u32 = BLOCK * BLOCK / LANES;
const INVOCATIONS: u32 = 64u;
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

fn block_count() -> u32 {
    return blocks().x * blocks().y;
}

// One of an invocation's cells.
fn cell_of(invocation: u32, which: u32) -> vec2<i32> {
    let block = invocation / LANES;
    let number = which * LANES + invocation % LANES;
    let across = blocks().x;
    return vec2<i32>(vec2(block % across, block / across) * BLOCK + vec2(number % BLOCK, number / BLOCK));
}

struct Spread {
    least: Values,
    most: Values,
}

var<workgroup> spreads: array<Spread, INVOCATIONS>;
var<workgroup> first_words: array<u32, INVOCATIONS / LANES>;

fn joined(a: Spread, b: Spread) -> Spread {
    return Spread(
        Values(min(a.least.ground, b.least.ground), min(a.least.rest, b.least.rest)),
        Values(max(a.most.ground, b.most.ground), max(a.most.rest, b.most.rest)),
    );
}

fn spread_at(cell: vec2<i32>) -> Spread {
    let change = difference(sand_index(cell));
    return Spread(change, change);
}

// Of an invocation's whole block. The whole workgroup must call it.
fn spread_in_block(invocation: u32) -> Spread {
    var spread = spread_at(cell_of(invocation, 0u));
    for (var which = 1u; which < SHARE; which++) { spread = joined(spread, spread_at(cell_of(invocation, which))); }
    let slot = invocation % INVOCATIONS;
    spreads[slot] = spread;
    workgroupBarrier();
    for (var other = 1u; other < LANES; other++) { spread = joined(spread, spreads[slot ^ other]); }
    return spread;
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

fn start_share(invocation: u32, first_word: u32, widths: Widths) {
    place = vec2(first_word + invocation % LANES * (words_for(widths) / LANES), 0u);
}

// The record starts cleared, and an invocation's words are its own.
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

@compute @workgroup_size(INVOCATIONS)
fn measure(@builtin(global_invocation_id) id: vec3<u32>) {
    let spread = spread_in_block(id.x);
    if id.x / LANES >= block_count() { return; }
    for (var dropped = id.x % LANES; dropped < MOST_DROPPED; dropped += LANES) {
        atomicAdd(&record.needs[dropped], words_for(widths_for(spread, dropped)));
    }
}

// Where a block's words lie depends on who claims first. What they hold does not.
@compute @workgroup_size(INVOCATIONS)
fn push(@builtin(global_invocation_id) id: vec3<u32>) {
    let count = block_count();
    let block = id.x / LANES;
    let room = arrayLength(&record.words) - count * HEADING_WORDS;
    var dropped = 0u;
    while atomicLoad(&record.needs[dropped]) > room { dropped++; }
    if id.x == 0u { atomicStore(&record.dropped_bits, dropped); }

    let spread = spread_in_block(id.x);
    let widths = widths_for(spread, dropped);
    let least = Values(spread.least.ground, coarse(spread.least.rest, dropped));
    let own = block % (INVOCATIONS / LANES);
    if id.x % LANES == 0u && block < count {
        first_words[own] = count * HEADING_WORDS + atomicAdd(&record.claimed_words, words_for(widths));
        let heading = block * HEADING_WORDS;
        record.words[heading] = first_words[own];
        record.words[heading + 1u] = widths.ground | dot(widths.rest, vec4(1u << 5u, 1u << 10u, 1u << 15u, 1u << 20u));
        record.words[heading + 2u] = u32(least.ground);
        for (var value = 0u; value < 4u; value++) { record.words[heading + 3u + value] = u32(least.rest[value]); }
    }
    workgroupBarrier();

    start_share(id.x, first_words[own], widths);
    for (var which = 0u; which < SHARE; which++) {
        let at = cell_of(id.x, which);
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

@compute @workgroup_size(INVOCATIONS)
fn pop(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x / LANES >= block_count() { return; }
    let heading = id.x / LANES * HEADING_WORDS;
    let packed = record.words[heading + 1u];
    let widths = Widths(packed & 31u, (vec4(packed) >> vec4(5u, 10u, 15u, 20u)) & vec4(31u));
    var least = Values(i32(record.words[heading + 2u]), vec4(0));
    for (var value = 0u; value < 4u; value++) { least.rest[value] = i32(record.words[heading + 3u + value]); }
    let dropped = vec4(atomicLoad(&record.dropped_bits));
    start_share(id.x, record.words[heading], widths);

    var poured = vec2(0u);
    var drained = vec2(0u);
    for (var which = 0u; which < SHARE; which++) {
        let at = cell_of(id.x, which);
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
    if any(poured != vec2(0u)) { sand_count(SAND_POURED, poured); }
    if any(drained != vec2(0u)) { sand_count(SAND_DRAINED, drained); }
}
