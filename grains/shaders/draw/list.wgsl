// Lists the slots worth drawing, in the rings' order. An order that came from a race would make
// overlapping sprites flicker.

const GRAIN_BATCH = 64u;

// One bit for each candidate.
@group(0) @binding(0) var<storage, read_write> grain_marks: array<u32>;
// How many bits are set in each batch of those words.
@group(0) @binding(1) var<storage, read_write> grain_counts: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read_write> grain_list: array<u32>;
@group(0) @binding(3) var<storage, read_write> grain_draw: vec4<u32>;

// Every slot of the windows is a candidate twice: for a shadow, and for itself.
fn grain_candidate_count() -> u32 {
    return 2u * (grain_view.motes.w + grain_view.grains.w);
}

// Shadows come first, then weightless particles, so that sand is drawn over its own dust.
fn grain_candidate(candidate: u32) -> u32 {
    let slots = grain_candidate_count() / 2u;
    let index = select(candidate - slots, candidate, candidate < slots);
    let is_mote = index < grain_view.motes.w;
    let ring = select(grain_view.grains, grain_view.motes, is_mote);
    let ahead = ring.z + select(index - grain_view.motes.w, index, is_mote);
    return (ring.x + select(ahead, ahead - ring.y, ahead >= ring.y)) | select(0u, GRAIN_SHADOW, candidate < slots);
}

fn grain_is_drawn(entry: u32) -> bool {
    let slot = entry & ~GRAIN_SHADOW;
    if grain_particles[slot].load == 0u { return false; }
    // Only sand casts a shadow.
    if entry != slot && (grain_view.shadow == 0.0 || grain_kind(grain_particles[slot]) > GRAIN_BLOB) { return false; }
    return grain_sprite(entry, grain_particles[slot]).opacity > 0.01 * grain_view.faintest;
}

@compute @workgroup_size(GRAIN_BATCH)
fn mark(@builtin(global_invocation_id) id: vec3<u32>) {
    var marks = 0u;
    for (var index = 32u * id.x; index < min(32u * id.x + 32u, grain_candidate_count()); index++) {
        if grain_is_drawn(grain_candidate(index)) { marks |= 1u << (index & 31u); }
    }
    grain_marks[id.x] = marks;
    if marks != 0u { atomicAdd(&grain_counts[id.x / GRAIN_BATCH], countOneBits(marks)); }
}

@compute @workgroup_size(GRAIN_BATCH)
fn gather(@builtin(global_invocation_id) id: vec3<u32>) {
    var marks = grain_marks[id.x];
    if marks == 0u && id.x != 0u { return; }
    // The first invocation has nothing before it, so it counts everything for the draw.
    let batches = select(id.x / GRAIN_BATCH, (grain_candidate_count() - 1u) / (32u * GRAIN_BATCH) + 1u, id.x == 0u);
    var place = 0u;
    for (var batch = 0u; batch < batches; batch++) { place += atomicLoad(&grain_counts[batch]); }
    if id.x == 0u {
        grain_draw = vec4(3u * place, 1u, 0u, 0u);
        place = 0u;
    }
    for (var word = id.x - id.x % GRAIN_BATCH; word < id.x; word++) { place += countOneBits(grain_marks[word]); }
    for (; marks != 0u; marks &= marks - 1u) {
        grain_list[place] = grain_candidate(32u * id.x + firstTrailingBit(marks));
        place++;
    }
}
