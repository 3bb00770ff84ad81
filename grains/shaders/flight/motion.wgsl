// Flight under gravity, drag and wind, and collision with the field's columns.

// 9.81 m/s² in 2^-16 m a tick squared.
const GRAVITY: i32 = 179;
// 24 m/s along each axis, which keeps the square of a speed through the air within 31 bits.
const TOP_SPEED: i32 = 26214;
// 1.5 m/s.
const LEAST_BOUNCE: i32 = 1638;
// Water shallower than 4 mm is only a film on the ground.
const FILM: i32 = 4096;

// The first four index `tick.returns`.
const OFF_FIELD = 0u;
const IN_WATER = 1u;
const TOO_OLD = 2u;
const NO_ROOM = 3u;
const LANDED = 4u;
const FLYING = 5u;

fn set_motion(particle: ptr<function, GrainParticle>, velocity: vec3<i32>, age: u32) {
    let words = vec3<u32>(clamp(velocity, vec3(-TOP_SPEED), vec3(TOP_SPEED))) & vec3(0xffffu);
    (*particle).drift = words.x | (words.z << 16u);
    (*particle).fall = words.y | (age << 16u);
}

fn cell_of(position: vec3<i32>) -> vec2<i32> {
    return position.xz >> vec2(16u);
}

fn speed_of(velocity: vec3<i32>) -> i32 {
    let half = velocity / 2;
    return 2 * sand_sqrt(u32(dot(half, half)));
}

// Drag grows as the square of the speed through the air. `time` is a share of a tick.
fn accelerated(velocity: vec3<i32>, drag: u32, time: i32) -> vec3<i32> {
    let through_air = velocity - tick.wind;
    let loss = i32(min((drag * u32(speed_of(through_air) >> 1u)) >> 8u, u32(WHOLE)));
    let lost = (through_air * ((loss * time) >> 15u) + 16384) >> vec3(15u);
    return velocity - lost - vec3(0, (GRAVITY * time) >> 15u, 0);
}

// Some dry grains hop on, mostly downhill.
fn bounces(particle: GrainParticle, velocity: ptr<function, vec3<i32>>) -> bool {
    var random = u32(particle.position.x) ^ grain_hash(u32(particle.position.z) + particle.fall);
    let speed = speed_of(*velocity);
    let chance = (WHOLE - i32(particle.matter & 32767u)) / 3;
    if grain_kind(particle) > GRAIN_CLOD || speed < LEAST_BOUNCE || random_share(&random) >= chance { return false; }
    let cell = cell_of(particle.position);
    let drops = vec2(
        sand_column(cell - vec2(1, 0)).x - sand_column(cell + vec2(1, 0)).x,
        sand_column(cell - vec2(0, 1)).x - sand_column(cell + vec2(0, 1)).x,
    );
    let downhill = clamp(drops, vec2(-2 * sand.cell), vec2(2 * sand.cell)) * 256 / sand.cell * 20;
    let course = vec3(downhill.x, 4500, downhill.y) + random_in_ball(&random) * vec3(3, 2, 3) / 16;
    *velocity = vec3((*velocity).x, 0, (*velocity).z) / 4 + parts(vec3(speed), course);
    return true;
}

// Moves a particle on by a share of a tick, and says what became of it.
//
// It goes at most a cell at a time, and along one axis at a time, so it meets every column on its
// way: even a diagonal wall one cell thick has no gap.
fn fly(particle: ptr<function, GrainParticle>, time: i32) -> u32 {
    let before = grain_velocity(*particle);
    var velocity = clamp(accelerated(before, (*particle).matter >> 16u, time), vec3(-TOP_SPEED), vec3(TOP_SPEED));
    let moved = (before + velocity) * time / (2 * WHOLE);
    let whole_way = vec3(sand_part(tick.cells_per_metre, moved.x), moved.y * 16, sand_part(tick.cells_per_metre, moved.z));
    let halvings = u32(firstLeadingBit(abs(whole_way.x) | abs(whole_way.z) | 32768) - 15);
    var stride = whole_way >> vec3(halvings);

    var position = (*particle).position;
    var column = sand_column(cell_of(position));
    var struck = false;
    for (var left = 1u << halvings; left > 0u && !struck; left--) {
        for (var axis = 0; axis < 2; axis++) {
            let along = vec3(axis == 0, false, axis == 1);
            let next = position + select(vec3(0), stride, along);
            if any(cell_of(next) != cell_of(position)) {
                let ahead = sand_column(cell_of(next));
                if ahead.x > position.y {
                    // A low step is part of a slope. From a wall, a grain drops to the foot.
                    struck |= ahead.x - column.x <= sand.cell;
                    velocity = select(velocity, velocity / -8, along);
                    stride = select(stride, vec3(0), along);
                    continue;
                }
                column = ahead;
            }
            position = next;
        }
        position.y += stride.y;
        // What is rising is lifted by a rising surface, not caught by it.
        struck |= position.y <= column.x + column.y && velocity.y <= 0;
    }
    position.y = max(position.y, column.x + column.y);
    (*particle).position = position;

    var fate = FLYING;
    if struck {
        if column.y > max(tick.deep_water, FILM) {
            fate = IN_WATER;
        } else if column.y <= FILM && bounces(*particle, &velocity) {
            (*particle).matter |= GRAIN_BOUNCED;
        } else {
            fate = LANDED;
        }
    }
    set_motion(particle, velocity, grain_age(*particle) + (u32(time) >> 11u));
    return fate;
}
