// One tick of the weightless particles. They read the field, and write only their own slots.

// What an effect needs in order to appear.
const NEEDS_LAND = 1u;
const NEEDS_WATER = 2u;
// Sand in its account, and then that sand dry.
const NEEDS_SAND = 4u;
const NEEDS_DRY = 8u;
const NEEDS_SURF = 16u;

// Covers the field. Its alpha is the speed at which spray leaves, in m/s.
@group(0) @binding(2) var spray_map: texture_2d<f32>;

// How many places each clump of spray tries. Surf covers a few hundredths of a beach.
const SURF_TRIES = 24;

// 2 cm.
const PUDDLE: i32 = 20972;

// Moves a clump to a random place where there is surf, the likelier the stronger, and says whether
// it found one. Spray leaves down the slope of the surface: ahead of a bore, and back from a wall.
fn finds_surf(clump: ptr<function, Clump>) -> bool {
    var random = (*clump).lot;
    for (var attempt = 0; attempt < SURF_TRIES; attempt++) {
        let at = unpack2x16unorm(next_random(&random)) * 0.9999;
        let speed = textureLoad(spray_map, vec2<u32>(at * vec2<f32>(textureDimensions(spray_map))), 0).a;
        if speed > 0.3 + f32(random_share(&random)) * (3.0 / 32768.0) {
            let point = vec2<i32>(at * vec2<f32>(sand.size) * 65536.0);
            let step = vec2(65536, 0);
            let drops = vec2<f32>(vec2(surface_at(point - step) - surface_at(point + step), surface_at(point - step.yx) - surface_at(point + step.yx)));
            let ahead = drops / (length(drops) + 0.1 * f32(sand.cell));
            let course = vec3(0.5 * ahead.x, 1.0, 0.5 * ahead.y) + vec3<f32>(random_in_ball(&random)) * (0.45 / 32768.0);
            (*clump).position = vec3(point.x, surface_at(point) + PUDDLE, point.y);
            (*clump).velocity = vec3<i32>(course * min(speed, 8.0) * (65536.0 / 60.0));
            return true;
        }
    }
    return false;
}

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
        let placed = (source.needs & NEEDS_SURF) == 0u || finds_surf(&clump);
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
