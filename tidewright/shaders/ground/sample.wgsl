// The baked ground, for anything that is drawn on it or over it. Needs `chart.wgsl`, and the
// bindings that `scene.wgsl` declares.

// Smooth in slope as well as height: a quadratic B-spline through the texels.
fn ground_smooth_height_m(texel: vec2f) -> f32 {
    let middle = clamp(vec2i(texel), vec2(1), vec2(i32(chart.texels) - 2));
    let t = saturate(texel - vec2f(middle));
    let before = 0.5 * (1.0 - t) * (1.0 - t);
    let after = 0.5 * t * t;
    let weights = mat3x2(before, 1.0 - before - after, after);
    var height = 0.0;
    for (var z = 0; z < 3; z++) {
        for (var x = 0; x < 3; x++) {
            height += weights[x].x * weights[z].y * textureLoad(ground_heights, middle + vec2(x, z) - 1, 0).x;
        }
    }
    return height;
}

// The height anywhere, scenery included, to about 2 mm on the beach.
fn ground_height_m(point: vec2f) -> f32 {
    return textureSampleLevel(ground_shape, ground_clamped, chart_uv(point), 0.0).z;
}

// Without ripples or grain.
fn ground_normal(point: vec2f) -> vec3f {
    let slope = textureSampleLevel(ground_shape, ground_clamped, chart_uv(point), 0.0).xy;
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// The share of the sky that the ground sees.
fn ground_openness(point: vec2f) -> f32 {
    return textureSampleLevel(ground_light, ground_clamped, chart_uv(point), 0.0).z;
}

// How much of the sun reaches a point on or above the ground.
fn ground_sunlight(point: vec3f) -> f32 {
    let light = textureSampleLevel(ground_light, ground_clamped, chart_uv(point.xz), 0.0);
    return max(light.x, smoothstep(-0.3, 0.0, point.y - light.y));
}

// How moist the shore is at a height, where nobody has worked it.
fn ground_shore_moisture(height_m: f32) -> f32 {
    return textureSampleLevel(ground_damp, ground_clamped, vec2((height_m - DAMP_LOW_M) / DAMP_SPAN_M, 0.5), 0.0).x;
}
