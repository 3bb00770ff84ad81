// One tick of the grains that carry sand: birth, flight and landing, with the books kept.

// Up to 16. Several slots to an invocation spread the cost of a workgroup's sums.
override SLOTS_EACH: u32;

// What has left the air in this workgroup, as the sums of the volumes' low and high 16 bits.
var<workgroup> fallen: array<atomic<u32>, 2>;

// What a source asks for its first `count` grains.
fn asked_for(source: Source, count: u32) -> vec2<u32> {
    return sand_wide_add(sand_wide_mul(count, source.each), vec2(min(count, source.extra), 0u));
}

// Moves all that an emitter can afford into the air, less what a whole pool could not seat.
fn fund(source: Source) {
    let taken = sand_can_give(source.account, source.promised, source.wanted);
    let seated = sand_can_give(source.account, source.promised, asked_for(source, source.count));
    sand_debit(source.account, taken);
    sand_credit(tick.air, seated, moisture_from(source));
    sand_credit(tick.returns[NO_ROOM], sand_wide_sub(taken, seated), sand_account_moisture(source.account));
}

// Grains are paid for in their order, so an account that runs dry thins the stream.
fn load_of(source: Source, number: u32) -> u32 {
    let promised = sand_wide_add(source.promised, asked_for(source, number));
    return sand_can_give(source.account, promised, vec2(source.each + u32(number < source.extra), 0u)).x;
}

fn halves(volume: u32) -> vec2<u32> {
    return vec2(volume & 0xffffu, volume >> 16u);
}

// Returns the `halves` of what left the air.
fn step_slot(offset: u32) -> vec2<u32> {
    let slot = slot_at(tick.grains, offset);
    let elders = tick.grains.length - tick.grains.born;
    // A software adapter pays for each word that it loads, and a GPU for each wait.
    if SLOTS_EACH > 2u && offset < elders && particles[slot].load == 0u { return vec2(0u); }
    var grain = particles[slot];
    var time = WHOLE;
    var left_air = vec2(0u);
    if offset >= elders {
        let source = tick.sources[source_of(tick.grains, offset - elders)];
        let number = offset - elders - source.first;
        let load = load_of(source, number);
        if grain.load != 0u {
            sand_credit(tick.returns[NO_ROOM], vec2(load, 0u), sand_account_moisture(source.account));
            left_air = halves(load);
        } else {
            let clump = clump_of(source, number);
            grain = particle_of(source, clump, number, moisture_from(source));
            grain.load = load;
            time = clump.time;
        }
    }
    if grain.load == 0u { return left_air; }

    var fate = LANDED;
    // Mesa 22 compiles a shader afresh for a branch on a uniform alone, so the load joins in.
    if (tick.grounded & grain.load) == 0u { fate = fly(&grain, time); }
    if !sand_contains(cell_of(grain.position)) { fate = OFF_FIELD; }
    if fate == FLYING && grain_age(grain) >= tick.lifetime { fate = TOO_OLD; }
    if fate == FLYING {
        particles[slot] = grain;
        return left_air;
    }
    if fate == LANDED {
        land(grain);
    } else {
        sand_credit(tick.returns[fate], vec2(grain.load, 0u), i32(grain.matter & 32767u));
    }
    particles[slot].load = 0u;
    return left_air + halves(grain.load);
}

@compute @workgroup_size(GROUP)
fn step_grains(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) local: u32) {
    clear_bin(local);
    if local < 2u { atomicStore(&fallen[local], 0u); }
    workgroupBarrier();

    if group.x == 0u && local < tick.grains.end_source { fund(tick.sources[local]); }
    var left_air = vec2(0u);
    // Newest first: births are the longest work, and the oldest slots are mostly empty.
    let end = min((group.x + 1u) * GROUP * SLOTS_EACH, tick.grains.length);
    for (var back = group.x * GROUP * SLOTS_EACH + local; back < end; back += GROUP) {
        left_air += step_slot(tick.grains.length - 1u - back);
    }
    if any(left_air != vec2(0u)) {
        atomicAdd(&fallen[0], left_air.x);
        atomicAdd(&fallen[1], left_air.y);
    }
    workgroupBarrier();

    empty_bin(local);
    if local == 0u {
        let total = sand_wide_add(vec2(atomicLoad(&fallen[0]), 0u), sand_wide_mul(atomicLoad(&fallen[1]), 65536u));
        if any(total != vec2(0u)) { sand_debit(tick.air, total); }
    }
}
