// Makes a particle from its number alone, so that no result depends on which invocation runs first.

// The source of one of a tick's newcomers.
fn source_of(window: Window, newcomer: u32) -> u32 {
    var index = window.first_source;
    while index + 1u < window.end_source && tick.sources[index + 1u].first <= newcomer { index++; }
    return index;
}

fn surface_at(point: vec2<i32>) -> i32 {
    let column = sand_column(point >> vec2(16u));
    return column.x + column.y;
}

fn highest_around(point: vec2<i32>, radius: i32) -> i32 {
    let step = vec2(radius, 0);
    let along_x = max(surface_at(point - step), surface_at(point + step));
    let along_z = max(surface_at(point - step.yx), surface_at(point + step.yx));
    return max(surface_at(point), max(along_x, along_z));
}

struct Clump {
    position: vec3<i32>,
    velocity: vec3<i32>,
    // Where in the mouth it starts.
    place: vec3<i32>,
    // The share of this tick that is left for it to fly.
    time: i32,
    // Random bits that its particles share.
    lot: u32,
}

fn clump_of(source: Source, number: u32) -> Clump {
    var random = source.seed ^ grain_hash(number / source.clump);
    let time = random_share(&random);
    let place = random_within(&random, vec3(1, 0, 1));
    let centre = source.end + parts(source.start - source.end, vec3(time));
    var position = centre + parts(vec3(source.radius), place);
    if source.footing == FROM_HIGHEST {
        position.y += highest_around(centre.xz, source.radius);
    } else if source.footing == FROM_BENEATH {
        position.y += surface_at(position.xz);
    }
    let velocity = source.velocity + parts(vec3(source.flare), place) + parts(vec3(source.spread), random_in_ball(&random));
    return Clump(position, velocity, place, time, next_random(&random));
}

// The particle has no load yet.
fn particle_of(source: Source, clump: Clump, number: u32, moisture: i32) -> GrainParticle {
    var random = grain_hash(source.seed) + number;
    let inside = random_in_ball(&random);
    let kind = source.look >> 29u;

    // A few grains are far finer than the rest: they lag, stray and blow downwind as a veil.
    var fineness = random_share(&random);
    for (var power = 0; power < 4; power++) { fineness = (fineness * fineness) >> 15u; }
    fineness = select(fineness, 0, kind == GRAIN_BLOB);
    let drag = min(source.drag + ((source.drag * u32(fineness)) >> 12u), 65535u);
    let fray = source.fray + sand_part(2 * source.fray, fineness);
    let size = u32(max(i32(source.look & 255u) - (fineness >> 11u), 0));

    let place = vec3<u32>(select(inside, clump.place, kind == GRAIN_STREAM) + WHOLE) >> vec3(11u);
    var particle = GrainParticle();
    particle.position = clump.position + parts(source.clump_radius.xyx, inside);
    particle.matter = u32(moisture) | (drag << 16u);
    particle.look = size | (place.x << 8u) | (place.y << 13u) | (place.z << 18u) | ((clump.lot & 63u) << 23u) | (kind << 29u);
    set_motion(&particle, clump.velocity + parts(vec3(fray), random_in_ball(&random)), 0u);
    return particle;
}
