// What both kernels are told about a tick. Speeds are in 2^-16 m a tick, and shares in 2^-15.

// The slots of a ring that may be in use, oldest first. The last `born` are offered to newcomers.
struct Window {
    base: u32,
    capacity: u32,
    start: u32,
    length: u32,
    born: u32,
    first_source: u32,
    end_source: u32,
    unused: u32,
}

// An emitter or an effect. Particles leave it in clumps, which share a place, a time and a course.
struct Source {
    start: vec3<i32>,
    // Where its particles begin among the tick's newcomers.
    first: u32,
    end: vec3<i32>,
    // How many of them have a slot to ask for.
    count: u32,
    velocity: vec3<i32>,
    // The most by which a clump's velocity differs from that.
    spread: i32,
    // What earlier emitters ask of the same account, and what this one does.
    promised: vec2<u32>,
    wanted: vec2<u32>,
    // Every particle's load, and how many carry one more.
    each: u32,
    extra: u32,
    account: u32,
    wetting: i32,
    // The mouth's radius in 2^-16 cells, and the outward speed at its rim.
    radius: i32,
    flare: i32,
    // A clump's radius, in 2^-16 cells and in 2^-20 m.
    clump_radius: vec2<i32>,
    clump: u32,
    // The most by which a particle's velocity differs from its clump's.
    fray: i32,
    drag: u32,
    look: u32,
    footing: u32,
    needs: u32,
    seed: u32,
    // Clumps start up to this far above the mouth, in 2^-20 m.
    depth: i32,
}

// What a source's heights are measured from.
const FROM_DATUM = 0u;
const FROM_AROUND = 1u;
const FROM_BENEATH = 2u;

struct Tick {
    grains: Window,
    motes: Window,
    wind: vec3<i32>,
    // In 2^-15.
    cells_per_metre: i32,
    lifetime: u32,
    deep_water: i32,
    // All ones to bring every grain down where it is.
    grounded: u32,
    air: u32,
    // The accounts, by fate.
    returns: vec4<u32>,
    sources: array<Source, 128>,
}

@group(0) @binding(0) var<uniform> tick: Tick;
@group(0) @binding(1) var<storage, read_write> particles: array<GrainParticle>;

const WHOLE: i32 = 32768;
const GROUP = 256u;

fn slot_at(window: Window, offset: u32) -> u32 {
    let ahead = window.start + offset;
    return window.base + select(ahead, ahead - window.capacity, ahead >= window.capacity);
}

fn parts(values: vec3<i32>, shares: vec3<i32>) -> vec3<i32> {
    return vec3(sand_part(values.x, shares.x), sand_part(values.y, shares.y), sand_part(values.z, shares.z));
}

fn next_random(state: ptr<function, u32>) -> u32 {
    *state = grain_hash(*state);
    return *state;
}

fn random_share(state: ptr<function, u32>) -> i32 {
    return i32(next_random(state) >> 17u);
}

// A point of the unit ball, or of the level unit disc if `axes.y` is 0.
fn random_within(state: ptr<function, u32>, axes: vec3<i32>) -> vec3<i32> {
    for (var attempt = 0; attempt < 12; attempt++) {
        let bits = (vec3(next_random(state)) >> vec3(0u, 10u, 20u)) & vec3(1023u);
        let point = (2 * vec3<i32>(bits) - 1023) * axes;
        if dot(point, point) < 1 << 20u { return point * 32; }
    }
    return vec3(0);
}

fn random_in_ball(state: ptr<function, u32>) -> vec3<i32> {
    return random_within(state, vec3(1));
}
