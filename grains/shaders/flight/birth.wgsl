// Makes a particle from its number alone, so that no result depends on which invocation runs first.

// The source of one of a tick's newcomers.
fn source_of(window: Window, newcomer: u32) -> u32 {
    var index = window.first_source;
    while newcomer >= tick.sources[index].first + tick.sources[index].count { index++; }
    return index;
}

fn moisture_from(source: Source) -> i32 {
    return min(sand_account_moisture(source.account) + source.wetting, SAND_FULL);
}

fn surface_at(point: vec2<i32>) -> i32 {
    let column = sand_column(point >> vec2(16u));
    return column.x + column.y;
}

fn surfaces_around(point: vec2<i32>, radius: i32) -> vec4<i32> {
    let step = vec2(radius, 0);
    return vec4(surface_at(point - step), surface_at(point + step), surface_at(point - step.yx), surface_at(point + step.yx));
}

// A young heap shoots up faster than sand leaves the mouth, so a mouth that rode on its tip would
// tear the stream. It keeps its height over the surroundings, and half of it over what is beneath.
fn lifted(centre: vec3<i32>, radius: i32) -> i32 {
    let under = surfaces_around(centre.xz, radius);
    let round = surfaces_around(centre.xz, 4 * radius);
    let highest = max(max(max(under.x, under.y), max(under.z, under.w)), surface_at(centre.xz));
    return max(min(min(round.x, round.y), min(round.z, round.w)) + centre.y, highest + centre.y / 2);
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
    if source.footing == FROM_AROUND {
        position.y = lifted(centre, source.radius);
    } else if source.footing == FROM_BENEATH {
        position.y += surface_at(position.xz);
    }
    position.y += sand_part(source.depth, random_share(&random));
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
    // A blob tapers upward, like a drop.
    let girth = select(WHOLE, (2 * WHOLE - inside.y) / 3, kind == GRAIN_BLOB);
    particle.position = clump.position + parts(source.clump_radius.xyx, parts(inside, vec3(girth, WHOLE, girth)));
    particle.matter = u32(moisture) | (drag << 16u);
    particle.look = size | (place.x << 8u) | (place.y << 13u) | (place.z << 18u) | ((clump.lot & 63u) << 23u) | (kind << 29u);
    set_motion(&particle, clump.velocity + parts(vec3(fray), random_in_ball(&random)), 0u);
    return particle;
}
