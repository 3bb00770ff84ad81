// Short ways to ask sandfield's terrain about the ground.

// The height anywhere, scenery included, to about 2 mm on the beach.
fn ground_height_m(point: vec2f) -> f32 {
    return sand_shape(point).height_m;
}

// Without ripples or grain.
fn ground_normal(point: vec2f) -> vec3f {
    let slope = sand_shape(point).slope;
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// How much of the sun reaches a point on or above the ground.
fn ground_sunlight(point: vec3f) -> f32 {
    return sand_sunlight(point);
}
