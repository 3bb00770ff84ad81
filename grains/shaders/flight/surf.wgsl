// Finds where spray rises. Surf covers a few hundredths of a beach, so each tick one kernel looks
// everywhere, and the strongest finds compete for a few sites that bursts then start from.

// Covers the field. Its alpha is the speed at which spray leaves, in m/s.
@group(0) @binding(2) var spray_map: texture_2d<f32>;
// Cleared before each search. A site holds a find's score in its high 16 bits, and its number.
@group(0) @binding(3) var<storage, read_write> sites: array<atomic<u32>, SITES>;

const SITES = 64u;
// The search takes one sample from each square of a grid this many squares across.
const SQUARES = 128u;

// From 0 to 1 across the field.
fn sample_point(sample: u32) -> vec2<f32> {
    let jitter = unpack2x16unorm(grain_hash(sample ^ tick.sources[tick.motes.first_source].seed));
    return (vec2<f32>(vec2(sample % SQUARES, sample / SQUARES)) + 0.999 * jitter) / f32(SQUARES);
}

fn spray_speed_at(at: vec2<f32>) -> f32 {
    return min(textureLoad(spray_map, vec2<u32>(at * vec2<f32>(textureDimensions(spray_map))), 0).a, 8.0);
}

@compute @workgroup_size(GROUP)
fn search_surf(@builtin(global_invocation_id) id: vec3<u32>) {
    let at = sample_point(id.x);
    var random = id.x ^ bitcast<u32>(at.x + at.y);
    let score = spray_speed_at(at) - 0.6 - f32(random_share(&random)) * (1.5 / 32768.0);
    if score > 0.0 { atomicMax(&sites[next_random(&random) % SITES], ((u32(score * 8000.0) + 1u) << 16u) | id.x); }
}

// Moves a clump to a site, and says whether there is surf there. Spray leaves down the slope of
// the surface: ahead of a bore, and back from a wall. It leaves faster than the map says, or it
// would never clear the foam.
fn finds_surf(clump: ptr<function, Clump>, burst: u32) -> bool {
    let site = atomicLoad(&sites[burst % SITES]);
    if site == 0u { return false; }
    var random = (*clump).lot;
    let at = sample_point(site & 0xffffu);
    let point = vec2<i32>(at * vec2<f32>(sand.size) * 65536.0);
    let around = surfaces_around(point, 65536);
    let drops = vec2<f32>(around.xz - around.yw);
    let ahead = drops / (length(drops) + 0.1 * f32(sand.cell));
    let course = vec3(0.6 * ahead.x, 1.0, 0.6 * ahead.y) + vec3<f32>(random_in_ball(&random)) * (0.45 / 32768.0);
    (*clump).position = vec3(point.x, surface_at(point) + PUDDLE, point.y);
    (*clump).velocity = vec3<i32>(course * (1.0 + 1.3 * spray_speed_at(at)) * (65536.0 / 60.0));
    return true;
}
