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
    let chance = (WHOLE - i32(particle.matter & 32767u)) / 4;
    if grain_kind(particle) > GRAIN_CLOD || speed < LEAST_BOUNCE || random_share(&random) >= chance { return false; }
    let cell = cell_of(particle.position);
    let drops = vec2(
        sand_column(cell - vec2(1, 0)).x - sand_column(cell + vec2(1, 0)).x,
        sand_column(cell - vec2(0, 1)).x - sand_column(cell + vec2(0, 1)).x,
    );
    let steepest = max(sand_length(drops), 2 * sand.cell);
    let downhill = vec2(sand_mul_div(drops.x, 7168, steepest), sand_mul_div(drops.y, 7168, steepest));
    let course = vec3(downhill.x, 4500, downhill.y) + random_in_ball(&random) * vec3(3, 2, 3) / 16;
    *velocity = vec3((*velocity).x, 0, (*velocity).z) / 4 + parts(vec3(speed), course);
    return true;
}

struct Path {
    position: vec3<i32>,
    velocity: vec3<i32>,
    // The way gone in one step: less than a cell along x and along z.
    stride: vec3<i32>,
    // The ground and the water under `position`.
    column: vec2<i32>,
    struck: bool,
}

fn step_along(path: ptr<function, Path>, axis: vec3<bool>) {
    let next = (*path).position + select(vec3(0), (*path).stride, axis);
    let ahead = sand_column(cell_of(next));
    if ahead.x <= max((*path).position.y, (*path).column.x) {
        (*path).position = next;
        (*path).column = ahead;
    } else {
        // A low step is part of a slope. From a wall, a grain drops to the foot.
        (*path).struck |= ahead.x - (*path).column.x <= sand.cell;
        (*path).velocity = select((*path).velocity, (*path).velocity / -8, axis);
        (*path).stride = select((*path).stride, vec3(0), axis);
    }
}

// Moves a particle on by a share of a tick, and says what became of it.
//
// It goes at most a cell at a time, and along one axis at a time, so it meets every column on its
// way: even a diagonal wall one cell thick has no gap.
fn fly(particle: ptr<function, GrainParticle>, time: i32) -> u32 {
    let start = (*particle).position;
    let column = sand_column(cell_of(start));
    let before = grain_velocity(*particle);
    let after = clamp(accelerated(before, (*particle).matter >> 16u, time), vec3(-TOP_SPEED), vec3(TOP_SPEED));
    let moved = ((before + after) * time + WHOLE) >> vec3(16u);
    let whole_way = vec3(sand_part(tick.cells_per_metre, moved.x), moved.y * 16, sand_part(tick.cells_per_metre, moved.z));
    let halvings = u32(firstLeadingBit(abs(whole_way.x) | abs(whole_way.z) | 32768) - 15);

    var path = Path(start, after, whole_way >> vec3(halvings), column, false);
    for (var left = 1u << halvings; left > 0u && !path.struck; left--) {
        step_along(&path, vec3(true, false, false));
        step_along(&path, vec3(false, false, true));
        path.position.y += path.stride.y;
        // What is rising is lifted by a rising surface, not caught by it.
        path.struck |= path.position.y <= path.column.x + path.column.y && path.velocity.y <= 0;
    }
    (*particle).position = vec3(path.position.x, max(path.position.y, path.column.x + path.column.y), path.position.z);

    var fate = FLYING;
    var velocity = path.velocity;
    if path.struck {
        if path.column.y > max(tick.deep_water, FILM) {
            fate = IN_WATER;
        } else if path.column.y <= FILM && bounces(*particle, &velocity) {
            (*particle).matter |= GRAIN_BOUNCED;
        } else {
            fate = LANDED;
        }
    }
    set_motion(particle, velocity, grain_age(*particle) + (u32(time) >> 11u));
    return fate;
}
