// What the surf has left at a point of a simulated shore.

struct SeaMarks {
    // The share of the surface under foam, 0 to 1.
    foam: f32,
    // Sand stirred into the water, 0 to 1.
    silt: f32,
    // 1 under water, falling to 0 as the sand drains.
    gloss: f32,
    // How fast spray leaves a breaker or a wall here, m/s. Mostly 0.
    spray_m_per_s: f32,
}

// `linear` filters and clamps; `origin` and `size_m` are those of the `ShoreDescriptor`.
fn sea_marks(marks: texture_2d<f32>, linear: sampler, origin: vec2f, size_m: vec2f, point: vec2f) -> SeaMarks {
    let texel = textureSampleLevel(marks, linear, (point - origin) / size_m, 0.0);
    return SeaMarks(texel.x, texel.y, texel.z, texel.w);
}
