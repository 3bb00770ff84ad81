// What a query is asked, and where it answers.

struct Query {
    // The cells that a survey covers, from `low` to just before `high`.
    low: vec2<i32>,
    high: vec2<i32>,
    count: u32,
    since: u32,
    // A survey counts as raised what lies above this, where the baseline is below `reach`.
    above: i32,
    reach: i32,
    has_baseline: u32,
    everything: u32,
}

@group(1) @binding(0) var<uniform> query: Query;
@group(1) @binding(1) var<storage, read> questions: array<u32>;
@group(1) @binding(2) var<storage, read_write> answers: array<atomic<u32>>;

const CELL_WORDS: u32 = 8u;

fn cell_words(index: u32) -> array<vec2<i32>, 4> {
    return array(columns[index], faces[index], skins[index], strata[index]);
}

fn answer_with_cell(first: u32, index: u32) {
    var pairs = cell_words(index);
    for (var pair = 0u; pair < 4u; pair++) {
        atomicStore(&answers[first + 2u * pair], u32(pairs[pair].x));
        atomicStore(&answers[first + 2u * pair + 1u], u32(pairs[pair].y));
    }
}

// Copies out the cells whose indices are asked for.
@compute @workgroup_size(64)
fn probe(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < query.count { answer_with_cell(id.x * CELL_WORDS, questions[id.x]); }
}
