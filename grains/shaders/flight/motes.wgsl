// One tick of the weightless particles. They read the field, and write only their own slots.

// What an effect needs in order to appear.
const NEEDS_LAND = 1u;
const NEEDS_WATER = 2u;
// Sand in its account, and then that sand dry.
const NEEDS_SAND = 4u;
const NEEDS_DRY = 8u;
const NEEDS_SURF = 16u;

// 2 cm.
const PUDDLE: i32 = 20972;

fn appears(source: Source, clump: Clump, moisture: i32) -> bool {
    let flooded = sand_column(cell_of(clump.position)).y > PUDDLE;
    let stocked = sand_can_give(source.account, vec2(0u), vec2(1u, 0u)).x != 0u;
    // Dust thins with moisture, and is gone at two thirds.
    let dry = 3 * moisture / 2 <= i32(clump.lot >> 17u);
    let met = select(NEEDS_LAND, NEEDS_WATER, flooded) | select(0u, NEEDS_SAND, stocked) | select(0u, NEEDS_DRY, dry);
    return (source.needs & ~(met | NEEDS_SURF)) == 0u;
}

fn step_mote(offset: u32) {
    let slot = slot_at(tick.motes, offset);
    let elders = tick.motes.length - tick.motes.born;
    if offset < elders && particles[slot].load == 0u { return; }
    var mote = particles[slot];
    var time = WHOLE;
    if offset >= elders {
        let source = tick.sources[source_of(tick.motes, offset - elders)];
        let number = offset - elders - source.first;
        var clump = clump_of(source, number);
        let placed = (source.needs & NEEDS_SURF) == 0u || finds_surf(&clump, number / source.clump);
        let moisture = moisture_from(source);
        // Nothing is lost with a weightless particle, so in a full ring the newcomer wins.
        if placed && appears(source, clump, moisture) {
            mote = particle_of(source, clump, number, moisture);
            mote.load = source.each - grain_hash(clump.lot + number) % (source.each / 2u);
            time = clump.time;
        }
    }
    if mote.load == 0u { return; }

    if fly(&mote, time) != FLYING {
        // Dust and mist roll along the surface until they fade.
        if grain_kind(mote) < GRAIN_DUST { mote.load = 0u; }
        set_motion(&mote, grain_velocity(mote) * vec3(1, 0, 1), grain_age(mote));
    }
    if grain_age(mote) >= mote.load { mote.load = 0u; }
    particles[slot] = mote;
}

@compute @workgroup_size(GROUP)
fn step_motes(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < tick.motes.length { step_mote(id.x); }
}
