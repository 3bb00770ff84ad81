// Finds what each tile of the screen needs, and lists the wet ones by kind.

struct SeaSorting {
    // For each kind, the size of its dispatch and its count.
    dispatches: array<array<atomic<u32>, 4>, SEA_KINDS>,
    // The draw that covers the wet tiles, with an instance for each run of them.
    draw: array<atomic<u32>, 4>,
    // For each zone, the ranges at which anything stands out of the water there or further up the screen.
    standing: array<atomic<u32>, SEA_ZONES * SEA_ZONES>,
    // The kinds and then the runs by turns. Each is a column and a row in 12 bits, and a run's length.
    tiles: array<u32>,
}

@group(2) @binding(7) var<storage, read_write> sea_sorting: SeaSorting;
// Each tile's needs, and above them the ranges that its reflections may reach. 0 where it is dry.
@group(2) @binding(9) var<storage, read_write> sea_survey: array<u32>;

const SEA_LONGEST_RUN = 16u;
// A ripple turns a reflection aside by no more zones than this.
const SEA_STRAY_ZONES = 2u;

fn sea_tiles() -> vec2u {
    return (vec2u(sea_frame.pixels) + SEA_TILE_PIXELS - 1u) / SEA_TILE_PIXELS;
}

fn sea_zone(tile: vec2u) -> vec2u {
    return tile * SEA_ZONES / sea_tiles();
}

// Sets of ranges take the upper 22 bits of a word, four to an octave from 2 m.
fn sea_range_bit(range: f32) -> u32 {
    return (SEA_EVERYTHING + 1u) << u32(clamp(4.0 * log2(range) - 4.0, 0.0, 21.0));
}

// What the water near a pixel may need. The margins allow for what lies between the probes.
fn sea_needs(water: SeaWater, hit: SeaHit, ray: vec3f) -> u32 {
    let point = sea_frame.eye.xz + hit.offset.xz;
    let share = sea_simulated_share(point);
    let distance = length(hit.offset);
    let footprint = sea_footprint(ray, hit.range);
    let blur_m = 0.95 * footprint.blur_m;
    let measures_m = vec3f(1.05 * distance + SEA_RIPPLE_HEAD_START_M, SEA_ABYSS_M, blur_m);
    let lee = sea_octave(SEA_CAPPED_OCTAVE, true, point, footprint, measures_m).w;
    let foam = max(water.foam, sea_whitecap(1.1 * lee * sea_ruffle(water, point, footprint)));
    let reach = 2u * sea_range_bit(hit.range + sea_reflection_reach_m(hit.range)) - sea_range_bit(0.97 * hit.range);
    return select(0u, SEA_GERSTNER, share < 1.0)
        | select(0u, SEA_SIMULATED, share > 0.0)
        | select(0u, SEA_SHEET, hit.sunk_m <= 0.0 || water.cover < 1.0)
        | select(0u, SEA_FOAM, foam > 0.75 * SEA_LEAST_FOAM)
        | select(0u, SEA_BILLOWS, foam > 0.95 * SEA_FRESH_FOAM)
        | select(0u, SEA_CAUSTICS, sea_caustic_strength(water, blur_m) > 0.5 * SEA_LEAST_CAUSTICS)
        | select(0u, SEA_SHORTEST, sea_octave_shown(0, measures_m) > 0.0)
        | select(0u, SEA_LONG, sea_octave_shown(SEA_CAPPED_OCTAVE, measures_m) > 0.0)
        | select(0u, SEA_LONGEST, sea_octave_shown(5, measures_m) > 0.0)
        | select(0u, reach, distance < SEA_FURTHEST_MIRROR_M && SEA_REFLECTION_STEPS > 0u);
}

// A tile is probed at its corners, which catch any shoreline that crosses it, and once in each
// remaining row and column, which catches a slit one pixel wide. Only a speck can be missed.
@compute @workgroup_size(8, 8)
fn sea_survey_tiles(@builtin(global_invocation_id) id: vec3u) {
    sea_load();
    let corner = vec2f(id.xy * SEA_TILE_PIXELS) + 0.5;
    let furthest_m = SEA_FURTHEST_MIRROR_M + sea_reflection_reach_m(SEA_FURTHEST_MIRROR_M);
    var needs = 0u;
    var standing = 0u;
    var is_wet = false;
    var probe = 0u;
    loop {
        let within = select(vec2u(probe, 3u * probe % 7u), 7u * vec2u(probe & 1u, probe / 8u % 2u), probe == 0u || probe > 6u);
        let pixel = min(corner + vec2f(within), sea_frame.pixels - 0.5);
        let ray = sea_ray(pixel);
        let hit = sea_hit(pixel, ray, sea_scene_range(pixel));
        let water = sea_water(pixel, hit);
        let is_glossy = water.gloss > SEA_LEAST_GLOSS;
        is_wet |= is_glossy;
        needs |= select(SEA_SHEET, sea_needs(water, hit, ray), is_glossy);
        standing |= select(0u, sea_range_bit(hit.range), hit.sunk_m <= 0.0 && water.cover < 0.5 && hit.range < furthest_m);
        continuing {
            probe++;
            break if probe == 10u;
        }
    }
    if all(id.xy < sea_tiles()) {
        sea_survey[id.y * sea_tiles().x + id.x] = select(0u, needs, is_wet);
        // Whoever finds a zone marked leaves those below it to the thread that marked it.
        let zone = sea_zone(id.xy);
        for (var row = zone.y; row < SEA_ZONES && standing != 0u; row++) {
            standing &= ~atomicOr(&sea_sorting.standing[row * SEA_ZONES + zone.x], standing);
        }
    }
}

fn sea_list(list: u32, place: u32, tile: vec2u, run: u32) {
    sea_sorting.tiles[(SEA_KINDS + 1u) * place + list] = tile.x | (tile.y << 12u) | (run << 24u);
}

@compute @workgroup_size(8, 8)
fn sea_sort_tiles(@builtin(global_invocation_id) id: vec3u) {
    sea_load();
    let tiles = sea_tiles();
    let index = id.y * tiles.x + id.x;
    if any(id.xy >= tiles) || sea_survey[index] == 0u {
        return;
    }
    let zone = sea_zone(id.xy);
    var standing = 0u;
    for (var near = zone.x - min(zone.x, SEA_STRAY_ZONES); near <= min(zone.x + SEA_STRAY_ZONES, SEA_ZONES - 1u); near++) {
        standing |= atomicLoad(&sea_sorting.standing[zone.y * SEA_ZONES + near]);
    }
    let needs = (sea_survey[index] & SEA_EVERYTHING) | select(0u, SEA_MIRROR, (sea_survey[index] & standing) != 0u);
    var kind = 0u;
    while (SEA_ABILITIES[kind] & needs) != needs {
        kind++;
    }
    let place = atomicAdd(&sea_sorting.dispatches[kind][3], 1u);
    atomicMax(&sea_sorting.dispatches[kind][1], place / SEA_TILES_PER_ROW + 1u);
    sea_list(kind, place, id.xy, 0u);

    if id.x % SEA_LONGEST_RUN == 0u || sea_survey[index - 1u] == 0u {
        let most = min(SEA_LONGEST_RUN - id.x % SEA_LONGEST_RUN, tiles.x - id.x);
        var run = 1u;
        while run < most && sea_survey[index + run] != 0u {
            run++;
        }
        sea_list(SEA_KINDS, atomicAdd(&sea_sorting.draw[1], 1u), id.xy, run);
    }
}
