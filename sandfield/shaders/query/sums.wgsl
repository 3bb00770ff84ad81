// Sums over many cells. Each tile adds up the halves of its cells' values, then adds that to a
// 64-bit answer; sums commute, so the order does not matter.

const SUMS: u32 = 7u;

var<workgroup> halves: array<atomic<u32>, 2u * SUMS>;

fn tally(sum: u32, value: i32) {
    if value == 0 { return; }
    atomicAdd(&halves[2u * sum], u32(value) & 0xffffu);
    atomicAdd(&halves[2u * sum + 1u], u32(value) >> 16u);
}

fn hand_in(sum: u32) {
    if sum >= SUMS { return; }
    let high = atomicLoad(&halves[2u * sum + 1u]);
    let total = sand_wide_add(vec2(atomicLoad(&halves[2u * sum]), 0u), vec2(high << 16u, high >> 16u));
    if all(total == vec2(0u)) { return; }
    let before = atomicAdd(&answers[2u * sum], total.x);
    atomicAdd(&answers[2u * sum + 1u], total.y + u32(before + total.x < before));
}

// Two lanes of a multiply and xor-shift hash, each feeding the other.
fn absorb_words(state: vec2<u32>, words: vec2<i32>) -> vec2<u32> {
    var mixed = (state ^ vec2<u32>(words)) * vec2(0x9e3779b1u, 0x85ebca6bu);
    mixed ^= mixed >> vec2(15u, 13u);
    mixed.x += mixed.y;
    mixed.y += mixed.x * 0xc2b2ae35u;
    return mixed ^ (mixed >> vec2(16u));
}

// Sand, water, and the two lanes of the hash.
@compute @workgroup_size(16, 16)
fn census(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>, @builtin(local_invocation_index) slot: u32) {
    let at = cell_in_tile(vec2<i32>(group.xy), local.xy);
    if sand_contains(at) {
        let pairs = cell_words(sand_index(at));
        var hash = absorb_words(vec2(1u, 2u), at);
        hash = absorb_words(absorb_words(hash, pairs[0]), pairs[1]);
        hash = absorb_words(absorb_words(hash, pairs[2]), pairs[3]);
        hash = absorb_words(hash, vec2(0));
        tally(0u, pairs[0].x - pairs[3].x);
        tally(1u, pairs[0].y);
        tally(2u, i32(hash.x));
        tally(3u, i32(hash.y));
    }
    workgroupBarrier();
    hand_in(slot);
}

// Sand, water, raised, raised and packed, dug, water in what was dug, cells; then the peak.
@compute @workgroup_size(16, 16)
fn survey(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>, @builtin(local_invocation_index) slot: u32) {
    let at = cell_in_tile(query.low / SAND_TILE + vec2<i32>(group.xy), local.xy);
    if all(at >= query.low) && all(at < query.high) {
        let index = sand_index(at);
        let cell = load_cell(index);
        var baseline = cell.bed;
        if query.has_baseline != 0u { baseline = i32(questions[2u * index]); }
        if baseline < query.reach {
            let foot = max(max(baseline, cell.bed), query.above);
            let dug = max(baseline - cell.ground, 0);
            tally(0u, cell.ground - cell.bed);
            tally(1u, cell.water);
            tally(2u, max(cell.ground - foot, 0));
            tally(3u, sand_part(max(cell.core - foot, 0), packing_of(cell.skin)));
            tally(4u, dug);
            tally(5u, min(dug, cell.water));
            tally(6u, 1);
            if cell.ground > foot && cell.ground - baseline >= i32(query.count) {
                atomicMax(&answers[2u * SUMS], u32(cell.ground + 2 * SAND_CEILING));
            }
        }
    }
    workgroupBarrier();
    hand_in(slot);
}
