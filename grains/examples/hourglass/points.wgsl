// Draws the pool's slots directly, through `grains::wgsl::PARTICLE`.

@group(0) @binding(2) var<storage, read> particles: array<GrainParticle>;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

@vertex
fn place(@builtin(vertex_index) slot: u32) -> Point {
    let particle = particles[slot];
    if particle.load == 0u { return Point(vec4(0.0, 0.0, -1.0, 1.0), vec3(0.0)); }
    let position = grain_position_m(particle, scene.origin_m, scene.cell_m);
    let fast = saturate(length(grain_velocity_m_s(particle)) / 4.0);
    return Point(scene.clip_from_world * vec4(position, 1.0), mix(vec3(0.0, 0.3, 1.0), vec3(1.0, 0.1, 0.0), fast));
}

@fragment
fn paint(point: Point) -> @location(0) vec4f {
    return vec4(point.colour, 1.0);
}
