// Reads the `heights` texture of a `Surface`. `at` is in cells from the grid's low corner:
// (world.xz - origin) / cell size.

// Ground height and water depth in metres, in the nearest cell on the grid.
fn sand_heights_in(heights: texture_2d<f32>, cell: vec2<i32>) -> vec2<f32> {
    return textureLoad(heights, clamp(cell, vec2(0), vec2<i32>(textureDimensions(heights)) - 1), 0).xy;
}

struct SandHeights {
    ground_m: f32,
    water_m: f32,
    // How much the ground rises across one cell, along x and along z.
    rise_m: vec2<f32>,
}

// Interpolates between the centres of the four nearest cells.
fn sand_heights_at(heights: texture_2d<f32>, at: vec2<f32>) -> SandHeights {
    let low = vec2<i32>(floor(at - 0.5));
    let blend = at - 0.5 - vec2<f32>(low);
    let a = sand_heights_in(heights, low);
    let b = sand_heights_in(heights, low + vec2(1, 0));
    let c = sand_heights_in(heights, low + vec2(0, 1));
    let d = sand_heights_in(heights, low + vec2(1, 1));
    let near = mix(a, b, blend.x);
    let far = mix(c, d, blend.x);
    let both = mix(near, far, blend.y);
    return SandHeights(both.x, both.y, vec2(mix(b.x - a.x, d.x - c.x, blend.y), far.x - near.x));
}
