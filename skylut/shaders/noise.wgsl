// Bakes the tiling noise that clouds, the Milky Way and the moon are made of. It runs once.

@group(0) @binding(10) var weather_output: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(10) var volume_output: texture_storage_3d<rgba8unorm, write>;

fn tiled_hash(cell: vec3f, period: vec3f, seed: i32) -> vec3f {
    return hash(vec3i(cell - period * floor((cell + 0.5) / period)) + seed * 1021);
}

// Gradient noise within about ±0.7 (Perlin 2002), repeating `period` times over the unit cube.
// With `corners` 4 it is noise in the plane z = 0.
fn gradient_noise(unit: vec3f, period: vec3f, corners: u32, seed: i32) -> f32 {
    let cell = floor(unit * period);
    let inside = unit * period - cell;
    let fade = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
    var sum = 0.0;
    for (var i = 0u; i < corners; i++) {
        let corner = vec3f(vec3u(i, i >> 1u, i >> 2u) & vec3u(1u));
        let weight = mix(1.0 - fade, fade, corner);
        let slope = 2.0 * tiled_hash(cell + corner, period, seed) - 1.0;
        sum += weight.x * weight.y * weight.z * dot(slope, inside - corner);
    }
    return sum;
}

fn fractal(unit: vec3f, period: vec3f, corners: u32, octaves: i32, gain: f32, seed: i32) -> f32 {
    var sum = 0.0;
    for (var i = 0; i < octaves; i++) {
        sum += pow(gain, f32(i)) * gradient_noise(unit, period * f32(1 << u32(i)), corners, seed + i);
    }
    return sum;
}

fn plane_fractal(uv: vec2f, period: vec2f, octaves: i32, gain: f32, seed: i32) -> f32 {
    return fractal(vec3f(uv, 0.0), vec3f(period, 1.0), 4u, octaves, gain, seed);
}

// The squared distance, in cells, to the nearest of a set of scattered points (Worley 1996).
fn cellular(unit: vec3f, period: f32, seed: i32) -> f32 {
    let cell = floor(unit * period);
    var nearest = 1.0;
    for (var i = 0; i < 27; i++) {
        let other = cell + vec3f(vec3i(i % 3, i / 3 % 3, i / 9) - 1);
        let offset = other + tiled_hash(other, vec3f(period), seed) - unit * period;
        nearest = min(nearest, dot(offset, offset));
    }
    return nearest;
}

// Round hills of mixed heights, up to 1: one thermal in each cell.
fn thermals(uv: vec2f, period: f32, seed: i32) -> f32 {
    let cell = floor(uv * period);
    var highest = -1.0;
    for (var i = 0; i < 9; i++) {
        let other = cell + vec2f(vec2i(i % 3, i / 3) - 1);
        let random = tiled_hash(vec3f(other, 0.0), vec3f(period), seed);
        let distance = length(vec3f(other + random.xy - uv * period, 0.15));
        highest = max(highest, 1.15 - 0.45 * random.z - distance);
    }
    return highest;
}

// r: where cumulus grows. g, b, a: cirrus from its finest fibres to its banks.
@compute @workgroup_size(8, 8)
fn bake_weather(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(weather_output));
    let cumulus = 0.14 + 0.46 * thermals(uv, 11.0, 1) + 0.2 * thermals(uv, 31.0, 2)
        + 0.24 * plane_fractal(uv, vec2f(4.0), 5, 0.6, 3);

    let swirl = vec2f(plane_fractal(uv, vec2f(3.0), 3, 0.45, 10), plane_fractal(uv, vec2f(3.0), 4, 0.42, 20));
    let combed = uv + swirl * vec2f(0.06, 0.075);
    let fibres = plane_fractal(combed, vec2f(18.0, 44.0), 3, 0.85, 30);
    let streaks = plane_fractal(combed, vec2f(5.0, 12.0), 4, 0.65, 40);
    let banks = plane_fractal(uv, vec2f(2.0, 4.0), 3, 0.5, 50);
    textureStore(weather_output, id.xy, vec4f(cumulus, 0.5 + 0.7 * vec3f(fibres, streaks, banks)));
}

// r: billows. g: soft fractal. b: distance to the nearest of many pits. a: white noise.
@compute @workgroup_size(4, 4, 4)
fn bake_volume(@builtin(global_invocation_id) id: vec3u) {
    let unit = (vec3f(id) + 0.5) / vec3f(textureDimensions(volume_output));
    let pits = cellular(unit, 9.0, 61);
    let billows = 1.03 - 0.75 * cellular(unit, 4.0, 60) - 0.42 * pits - 0.24 * cellular(unit, 19.0, 62);
    let soft = 0.5 + 0.6 * fractal(unit, vec3f(4.0), 8u, 4, 0.6, 70);
    textureStore(volume_output, id, vec4f(billows, soft, sqrt(pits), hash(vec3i(id)).x));
}
