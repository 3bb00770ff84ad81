// One slot of a pool. Everything in it is an integer, so that it flies alike on every GPU.

const GRAIN_STREAM = 0u;
const GRAIN_CLOD = 1u;
const GRAIN_BLOB = 2u;
const GRAIN_DROP = 3u;
const GRAIN_DUST = 4u;
const GRAIN_MIST = 5u;

// Ages are in sixteenths of a tick.
const GRAIN_TICK = 16u;
const GRAIN_BOUNCED = 0x8000u;

struct GrainParticle {
    // x and z in 2^-16 cells from the grid's low corner; y in 2^-20 m.
    position: vec3<i32>,
    // The quanta that a grain carries, or the age at which a weightless particle ends. 0 if the slot is free.
    load: u32,
    // Velocity along x and z, 16 bits each, in 2^-16 m a tick.
    drift: u32,
    // Velocity along y; then age.
    fall: u32,
    // Moisture in 15 bits, `GRAIN_BOUNCED`, then drag in 2^-8 a metre.
    matter: u32,
    // Size in 8 bits; its place in its stream or clump, 5 bits an axis; that clump's tone in 6; kind in 3.
    look: u32,
}

fn grain_velocity(particle: GrainParticle) -> vec3<i32> {
    return vec3<i32>(vec3(particle.drift << 16u, particle.fall << 16u, particle.drift)) >> vec3(16u);
}

fn grain_age(particle: GrainParticle) -> u32 {
    return particle.fall >> 16u;
}

fn grain_kind(particle: GrainParticle) -> u32 {
    return particle.look >> 29u;
}

// In metres. `origin_m` and `cell_m` are the grid's.
fn grain_position_m(particle: GrainParticle, origin_m: vec2<f32>, cell_m: f32) -> vec3<f32> {
    let across = origin_m + vec2<f32>(particle.position.xz) * (cell_m / 65536.0);
    return vec3(across.x, f32(particle.position.y) / 1048576.0, across.y);
}

fn grain_velocity_m_s(particle: GrainParticle) -> vec3<f32> {
    return vec3<f32>(grain_velocity(particle)) * (60.0 / 65536.0);
}

fn grain_age_s(particle: GrainParticle) -> f32 {
    return f32(grain_age(particle)) / f32(60u * GRAIN_TICK);
}

// From 0 to 1.
fn grain_moisture(particle: GrainParticle) -> f32 {
    return f32(particle.matter & 32767u) / 32767.0;
}

// The radius at which it is drawn.
fn grain_radius_m(particle: GrainParticle) -> f32 {
    return exp2(f32(particle.look & 255u) / 16.0 - 14.0);
}

// The PCG hash (Jarzynski and Olano 2020).
fn grain_hash(value: u32) -> u32 {
    let state = value * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}
