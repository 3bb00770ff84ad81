// Copies whole tiles out and back in. A record is a tile's name, then its cells row by row.

const RECORD_WORDS: u32 = 1u + CELL_WORDS * u32(SAND_TILE * SAND_TILE);

var<workgroup> claimed_record: u32;

fn word_in_record(local: vec3<u32>) -> u32 {
    return 1u + CELL_WORDS * (local.y * u32(SAND_TILE) + local.x);
}

// The answer is the number of changed tiles, then as many records as there is room for.
@compute @workgroup_size(16, 16)
fn gather(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>, @builtin(local_invocation_index) slot: u32) {
    let tile = vec2<i32>(group.xy);
    if slot == 0u {
        claimed_record = query.count;
        if query.everything != 0u || sand_changed_since(tile, query.since) { claimed_record = atomicAdd(&answers[0], 1u); }
    }
    let record = workgroupUniformLoad(&claimed_record);
    let at = cell_in_tile(tile, local.xy);
    if record >= query.count || !sand_contains(at) { return; }
    let first = 1u + record * RECORD_WORDS;
    if slot == 0u { atomicStore(&answers[first], sand_tile_name(tile)); }
    answer_with_cell(first + word_in_record(local), sand_index(at));
}

fn asked_pair(first: u32) -> vec2<i32> {
    return vec2<i32>(vec2(questions[first], questions[first + 1u]));
}

@compute @workgroup_size(16, 16)
fn scatter(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>) {
    let tile = sand_named_tile(questions[group.x * RECORD_WORDS]);
    let at = cell_in_tile(tile, local.xy);
    if !sand_contains(at) { return; }
    let first = group.x * RECORD_WORDS + word_in_record(local);
    let index = sand_index(at);
    columns[index] = asked_pair(first);
    faces[index] = asked_pair(first + 2u);
    skins[index] = asked_pair(first + 4u);
    strata[index] = asked_pair(first + 6u);
    sand_stir(tile);
}
